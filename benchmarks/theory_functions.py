"""Each name of pacgrade.theory, at a homework's size and at ten times that.

python -m benchmarks.theory_functions
"""

import inspect
import timeit
from functools import partial
from typing import Any

import numpy as np

from pacgrade import theory


def calls(scale: int) -> dict[str, Any]:
    rng, m = np.random.default_rng(scale), 500 * scale
    bits, x = rng.integers(2, size=(m, 10)), rng.random(m)
    examples = [(row, int(row[0] and row[1])) for row in bits]
    signed = [(row - 0.5, int(row[0])) for row in bits]
    unit, square = [(0.1, 0.3), (0.5, 0.9)], (0.2, 0.6, 0.1, 0.7)
    usual = {
        **{"n": 10, "m": m, "k": 3, "r": 3, "d": 10, "p": 0.3, "depth": 3, "noise": 0.1},
        **{"epsilon": 0.1 / scale, "delta": 0.05, "error": 0.125, "max_k": 10, "target_size": 3},
        **{"hypothesis_class_size": 3**m, "n_coins": 1000 * scale, "levels": [5] * m},
        **{"examples": examples, "stream": examples, "mistake_bound": 11, "best_mistakes": m},
        **{"x": x, "labels": (x > 0.5) ^ (rng.random(m) < 0.1), "n_train": m // 2},
        **{"points": rng.random((m, 2)), "rectangle": square, "intervals": unit},
        **{"table": rng.integers(2, size=(30 * scale, 10)), "columns": [0, 1, 2]},
        **{"hypothesis": {0, 1}, "concept": {0, 1, 2}, "sample_sizes": [10, m], "n_trials": m},
        **{"rng": rng, "stump": theory.Stump(0, 0.5, 1), "training_errors": [0.2] * 10},
        **{"failure_probability": lambda size: 0.99**size, "domain": (0, 1, 0, 1)},
        **{"predict": lambda point: point[0] and point[1], "update": print},
    }
    special = {
        "growth_function": {"m": 5},
        "intervals_error": {"hypothesis": unit, "concept": unit[:1]},
        "is_shattered_by_boxes": {"points": rng.random((4 * scale, 2 * scale))},
        "perceptron_bound": {"examples": signed, "separator": np.eye(10)[0]},
        "rectangle_error": {"hypothesis": square, "concept": (0, 0.5, 0, 0.5)},
    }

    def play(learner: Any, stream: list) -> None:
        for point, label in stream:
            learner.predict(point)
            learner.update(point, label)

    columns = [(column % 10, usual["table"][0, column % 10]) for column in range(m)]
    found = {
        "ERMLearner": lambda: theory.ERMLearner(10).learn(examples),
        "FindS": lambda: play(theory.FindS(10), examples),
        "Halving": lambda: play(theory.Halving(usual["table"]), columns),
        "Perceptron": lambda: play(theory.Perceptron(10), signed),
        "WeightedMajority": lambda: play(theory.WeightedMajority(10), examples),
        "Winnow": lambda: play(theory.Winnow(10), examples),
    }
    for name in theory.__all__:
        if inspect.isfunction(function := getattr(theory, name)):
            values = usual | special.get(name, {})
            wanted = inspect.signature(function).parameters.keys() & values.keys()
            found[name] = partial(function, **{key: values[key] for key in wanted})
    return found


if __name__ == "__main__":
    times = [
        {name: 1000 * min(timeit.repeat(call, number=1, repeat=3)) for name, call in each.items()}
        for each in (calls(1), calls(10))
    ]
    for name in sorted(times[1], key=times[1].get, reverse=True):
        print(f"{name:40} {times[0][name]:9.3f} ms {times[1][name]:9.3f} ms")
