"""What is compared: each statement, and each two in a row, that the handout did not give."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pacgrade.reports.similarity.statements import Statement, read_blocks
from pacgrade.results import OwnCell

_WEIGHT_BITS = 6
# One long formula, which two people may well both arrive at, must not be enough.
_HEAVIEST = 24
# `x = 0` is easy to slip in between two statements, or to move.
_SHORTEST_LINK = 4


class Passage(NamedTuple):
    """A function, with the lines that each of its marks covers."""

    cell: OwnCell
    lines: range
    marks: list[tuple[int, range]]


class MarkReader:
    def __init__(self, handout: Iterable[str]) -> None:
        blocks = (block for source in handout for block in read_blocks(source))
        self._given = {statement.shape for block in blocks for statement in block.statements}

    def passages(self, cells: Iterable[OwnCell]) -> Iterator[Passage]:
        for cell in cells:
            for block in read_blocks(cell.source):
                own = [s for s in block.statements if s.shape not in self._given]
                yield Passage(cell, block.lines, list(_marks(own)))

    def marks(self, cells: Iterable[OwnCell]) -> list[int]:
        """Each once, in the order of the code."""
        return list({mark: None for passage in self.passages(cells) for mark, _ in passage.marks})


def weight(mark: int) -> int:
    """About the number of tokens. It is kept in the mark's low bits, to need no table."""
    return mark % (1 << _WEIGHT_BITS)


def _marks(statements: list[Statement]) -> Iterator[tuple[int, range]]:
    before = None
    for statement in statements:
        shape, size, lines = statement
        yield _mark(shape, size), lines
        if size < _SHORTEST_LINK:
            continue
        if before:
            both = hash((before.shape, shape))
            yield _mark(both, (before.size + size) // 4), range(before.lines.start, lines.stop)
        before = statement


def _mark(shape: int, size: int) -> int:
    return shape >> _WEIGHT_BITS << _WEIGHT_BITS | min(size, _HEAVIEST)
