"""Lays the alike functions of two notebooks side by side."""

from collections import Counter
from collections.abc import Container, Iterable
from textwrap import dedent
from typing import NamedTuple

from pacgrade.reports.similarity.marks import Passage, weight

_MAX_EXCERPTS = 20
_MAX_LINES = 80
_MAX_WIDTH = 300


class Side(NamedTuple):
    cell: int
    first_line: int
    lines: list[tuple[str, bool]]
    """Each line, and whether it is part of the evidence."""


Excerpt = tuple[Side, Side]


def side_by_side(
    left: list[Passage], others: Iterable[Passage], evidence: Container[int]
) -> list[Excerpt]:
    """Each function on the left beside the one most like it, the most alike first."""
    right = list(others)
    places = {mark: place for place, passage in enumerate(right) for mark, _ in passage.marks}
    amounts: Counter[tuple[int, int]] = Counter()
    for place, passage in enumerate(left):
        for mark in dict(passage.marks):
            if mark in places and mark in evidence:
                amounts[place, places[mark]] += weight(mark)
    partners: dict[int, int] = {}
    for (place, partner), _ in amounts.most_common():
        partners.setdefault(place, partner)
    excerpts = []
    for place, partner in list(partners.items())[:_MAX_EXCERPTS]:
        one, other = left[place], right[partner]
        shared = {mark for mark in dict(one.marks).keys() & dict(other.marks) if mark in evidence}
        excerpts.append((_side(one, shared), _side(other, shared)))
    return excerpts


def _side(passage: Passage, shared: set[int]) -> Side:
    marked = {line for mark, lines in passage.marks if mark in shared for line in lines}
    shown = passage.lines
    if len(shown) > _MAX_LINES:
        shown = range(max(shown.start, min(marked) - 3), shown.stop)[:_MAX_LINES]
    source = passage.cell.source.split("\n")[shown.start : shown.stop]
    texts = dedent("\n".join(line[:_MAX_WIDTH] for line in source)).split("\n")
    lines = [(text, number in marked) for number, text in zip(shown, texts, strict=True)]
    return Side(
        passage.cell.number, shown.start + 1, lines + [("…", False)] * (shown != passage.lines)
    )
