"""PAC learning, as a library: the reference against which answers are judged."""

from pacgrade.theory.class_sizes import (
    count_conjunctions,
    count_monotone_conjunctions,
    count_stumps,
    overcount_trees,
)
from pacgrade.theory.coins import (
    chebyshev_tail,
    deviation_probability,
    fewest_heads_probabilities,
    hoeffding_tail,
)
from pacgrade.theory.conjunctions import ERMLearner, most_specific_conjunction, true_error
from pacgrade.theory.conversion import online_sample_size, online_to_pac, survival_length
from pacgrade.theory.counting import count_short_conjunctions, count_threshold_stumps, count_trees
from pacgrade.theory.examples import Example
from pacgrade.theory.experts import Halving, WeightedMajority
from pacgrade.theory.failure import (
    elimination_error_distribution,
    least_sufficient_size,
    threshold_sample_size,
)
from pacgrade.theory.find_s import FindS, count_mistakes, worst_case_stream
from pacgrade.theory.gap import (
    binomial_probabilities,
    gap_distribution,
    hoeffding_radius,
    simulate_gap,
)
from pacgrade.theory.intervals import (
    erm_intervals,
    holdout_errors,
    interval_labels,
    intervals_error,
    intervals_sample_error,
)
from pacgrade.theory.linear import Perceptron, Winnow
from pacgrade.theory.mistake_bounds import (
    halving_bound,
    littlestone_dimension,
    perceptron_bound,
    weighted_majority_bound,
    winnow_bound,
)
from pacgrade.theory.noise import best_conjunction, conjunction_mistakes
from pacgrade.theory.rectangles import (
    is_shattered_by_boxes,
    rectangle_error,
    rectangle_labels,
    sample_complexity_rectangles,
    tightest_rectangle,
)
from pacgrade.theory.sample_sizes import (
    counting_lower_bound,
    heuristic_sample_size,
    sample_complexity_agnostic,
    sample_complexity_realizable,
    sample_complexity_uniform_convergence,
)
from pacgrade.theory.shattering import (
    count_labellings,
    growth_function,
    is_shattered,
    largest_shattered_set,
)
from pacgrade.theory.stumps import Stump, best_stump, stump_error
from pacgrade.theory.vc_bounds import sauer_bound, srm_scores, vc_gap_bound, vc_sample_size

__all__ = [
    "ERMLearner",
    "Example",
    "FindS",
    "Halving",
    "Perceptron",
    "Stump",
    "WeightedMajority",
    "Winnow",
    "best_conjunction",
    "best_stump",
    "binomial_probabilities",
    "chebyshev_tail",
    "conjunction_mistakes",
    "count_conjunctions",
    "count_labellings",
    "count_mistakes",
    "count_monotone_conjunctions",
    "count_short_conjunctions",
    "count_stumps",
    "count_threshold_stumps",
    "count_trees",
    "counting_lower_bound",
    "deviation_probability",
    "elimination_error_distribution",
    "erm_intervals",
    "fewest_heads_probabilities",
    "gap_distribution",
    "growth_function",
    "halving_bound",
    "heuristic_sample_size",
    "hoeffding_radius",
    "hoeffding_tail",
    "holdout_errors",
    "interval_labels",
    "intervals_error",
    "intervals_sample_error",
    "is_shattered",
    "is_shattered_by_boxes",
    "largest_shattered_set",
    "least_sufficient_size",
    "littlestone_dimension",
    "most_specific_conjunction",
    "online_sample_size",
    "online_to_pac",
    "overcount_trees",
    "perceptron_bound",
    "rectangle_error",
    "rectangle_labels",
    "sample_complexity_agnostic",
    "sample_complexity_realizable",
    "sample_complexity_rectangles",
    "sample_complexity_uniform_convergence",
    "sauer_bound",
    "simulate_gap",
    "srm_scores",
    "stump_error",
    "survival_length",
    "threshold_sample_size",
    "tightest_rectangle",
    "true_error",
    "vc_gap_bound",
    "vc_sample_size",
    "weighted_majority_bound",
    "winnow_bound",
    "worst_case_stream",
]
