"""The statistical assertions' calibration, and the power of homework 1's checks.

python -m benchmarks.false_alarms
"""

from dataclasses import replace

import numpy as np
from msgspec import structs

from benchmarks.classes import workshop
from pacgrade.authoring import trials
from pacgrade.checks.mismatch import StatisticalMismatch
from pacgrade.checks.statistics import Statistics
from pacgrade.course import Course
from pacgrade.grading.known import Assembler
from pacgrade.grading.pool import Pool
from pacgrade.theory import gap_distribution

RUNS, SEEDS = 20_000, 20
SIMULATION = """
def simulate_gap(h, c, n, sizes, trials, rng):
    p = true_error(h, c, n)
    cube = np.array([[k >> i & 1 for i in range(n)] for k in range(2**n)])
    def error(points): return np.mean(points[:, list(h)].all(1) != points[:, list(c)].all(1))
    return {{m: {gaps} for m in sizes}}
"""
EACH = "[{} for _ in range(trials)]".format
ANSWERS = {
    "a right answer": EACH("abs(error(rng.random((m, n)) < 0.5) - p)"),
    "a coin of bias 0.45": EACH("abs(error(rng.random((m, n)) < 0.45) - p)"),
    "a reused sample": "[abs(error(rng.random((m, n)) < 0.5) - p)] * trials",
    "without replacement": EACH("abs(error(rng.choice(cube, m, replace=m > 2**n)) - p)"),
    "a signed gap": EACH("error(rng.random((m, n)) < 0.5) - p"),
    "a normal approximation": "abs(rng.normal(0, (p * (1 - p) / m) ** 0.5, trials))",
}


def calibrate(budget: float) -> None:
    rng, alarms, law = np.random.default_rng(0), 0, gap_distribution(0.125, 25)
    for _ in range(RUNS):
        stats, gaps = Statistics(budget), np.abs(rng.binomial(25, 0.125, (2, 400)) / 25 - 0.125)
        try:
            stats.assert_distribution(gaps[0], law)
            stats.assert_independent(gaps[0])
            stats.assert_independent(*gaps)
            stats.assert_failure_rate(rng.binomial(400, 0.05), 400, 0.05)
        except StatisticalMismatch:
            alarms += 1
    print(f"budget {budget:g}: {alarms / RUNS:.5f} of {RUNS:,} right answers failed")


def power() -> None:
    hw1, caught = Course.shipped().assignment("hw1"), dict.fromkeys(ANSWERS, 0)
    work = [
        trials.Trial(name, Assembler(hw1).assemble([SIMULATION.format(gaps=gaps)]), "gap")
        for name, gaps in ANSWERS.items()
    ]
    for seed in range(SEEDS):
        course = replace(hw1.course, settings=structs.replace(hw1.course.settings, seed=seed))
        with Pool(replace(hw1, course=course)) as pool:
            for trial, failure in pool.map(trials.first_failure, work):
                caught[trial.name] += failure is not None
    for name, count in caught.items():
        print(f"{name}: loses points under {count} of {SEEDS} seeds")


if __name__ == "__main__":
    with workshop():
        for level in (0.1, 0.01, 0.001):
            calibrate(level)
        power()
