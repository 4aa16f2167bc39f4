"""PAC learning, as a library: the reference against which answers are judged."""

from pacgrade.theory.class_sizes import (
    count_conjunctions,
    count_monotone_conjunctions,
    count_stumps,
    overcount_trees,
)
from pacgrade.theory.conjunctions import ERMLearner, most_specific_conjunction, true_error
from pacgrade.theory.examples import Example
from pacgrade.theory.find_s import FindS, count_mistakes, worst_case_stream
from pacgrade.theory.gap import (
    binomial_probabilities,
    gap_distribution,
    hoeffding_radius,
    simulate_gap,
)
from pacgrade.theory.sample_sizes import (
    counting_lower_bound,
    heuristic_sample_size,
    sample_complexity_agnostic,
    sample_complexity_realizable,
    sample_complexity_uniform_convergence,
)

__all__ = [
    "ERMLearner",
    "Example",
    "FindS",
    "binomial_probabilities",
    "count_conjunctions",
    "count_mistakes",
    "count_monotone_conjunctions",
    "count_stumps",
    "counting_lower_bound",
    "gap_distribution",
    "heuristic_sample_size",
    "hoeffding_radius",
    "most_specific_conjunction",
    "overcount_trees",
    "sample_complexity_agnostic",
    "sample_complexity_realizable",
    "sample_complexity_uniform_convergence",
    "simulate_gap",
    "true_error",
    "worst_case_stream",
]
