"""How many planted copies similarity finds, and how many honest students it flags.

python -m benchmarks.similarity [--seed N] [--classes N]
"""

import argparse
import random
from collections import defaultdict

from benchmarks.similarity_classes import (
    as_cells,
    master_answers,
    plain_answers,
    renamed,
    reworked,
    styled_answers,
)
from pacgrade.course import Assignment, Course
from pacgrade.reports.similarity.search import Comparison

# Students in styles of their own, and students who write plainly.
CLASSES = [(5, 0), (19, 0), (0, 5), (0, 30), (19, 11), (19, 81), (19, 381), (19, 1981)]


def flagged(assignment: Assignment, students: dict[str, list[str]]) -> set[tuple[str, str | None]]:
    comparison = Comparison.of(assignment)
    for name, sources in students.items():
        comparison.add(name, as_cells(sources))
    return {(match.student, match.other) for match in comparison.matches()}


def trial(assignment: Assignment, styled: int, plain: int, rng: random.Random) -> dict[str, list]:
    """One class as it is, and then again with copies planted in it."""
    honest = {f"styled {n}": s for n, s in enumerate(styled_answers(assignment, rng)[:styled])}
    honest |= {f"plain {n}": plain_answers(rng) for n in range(plain)}
    # Every tenth of them stopped halfway.
    honest |= {f"plain {n}": honest[f"plain {n}"][: rng.randint(2, 6)] for n in range(4, plain, 10)}
    accused = {name for pair in flagged(assignment, honest) for name in pair}
    outcomes: dict[str, list] = {"honest flagged": [name in accused for name in honest]}
    master, copies = master_answers(assignment), {}
    for kind, size in ("styled", styled), ("plain", plain):
        if size:
            first, second, third = (f"{kind} {n}" for n in range(3))
            copies[f"copy of {kind}, renamed"] = first, renamed(honest[first], rng)
            copies[f"copy of {kind}, reworked"] = second, reworked(honest[second], rng)
        if size and kind == "styled":
            own = plain_answers(rng)
            mixed = [*own[:3], *renamed([honest[third][2]], rng), *own[6:]]
            copies["copy of styled, one question"] = third, mixed
    copies["copy of master, renamed"] = None, renamed(master, rng)
    copies["copy of master, reworked"] = None, reworked(master, rng)
    found = flagged(assignment, honest | {name: copy for name, (_, copy) in copies.items()})
    return outcomes | {name: [(name, source) in found] for name, (source, _) in copies.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--classes", type=int, default=20, help="of each size")
    options = parser.parse_args()
    assignment, rng = Course.shipped().assignment("hw1"), random.Random(options.seed)
    for styled, plain in CLASSES:
        totals = defaultdict(list)
        for _ in range(options.classes):
            for name, outcomes in trial(assignment, styled, plain, rng).items():
                totals[name] += outcomes
        print(f"{styled} styled and {plain} plain students")
        for name, outcomes in totals.items():
            print(f"  {name:30} {sum(outcomes):>5} of {len(outcomes)}")


if __name__ == "__main__":
    main()
