"""Finds each student's closest match, at a cost for each that does not grow with the class."""

import math
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec

from pacgrade.course import Assignment
from pacgrade.grading.known import Assembler
from pacgrade.reports.similarity.excerpts import Excerpt, side_by_side
from pacgrade.reports.similarity.marks import MarkReader, weight
from pacgrade.results import OwnCell
from pacgrade.submissions.handout import Handout

MAX_CHARACTERS = 100_000
"""Of one student's own code. An answer to homework 1 has about 4,000."""

# Amounts are in tokens, weighted by rarity. benchmarks/similarity.py measures what they let by.
_ENOUGH_ALONE = 110
_ENOUGH_WITH_SHARE = 55
_SHARE = 0.5
_SHARE_OF_MASTER = 0.6

_VISITS = 300
_VISITS_A_MARK = 30
_CANDIDATES = 4


class Match(NamedTuple):
    student: str
    other: str | None
    """None is the master."""
    amount: float
    share: float
    """Of the master's code, or of the unusual code of the student who has less."""


class _Work(NamedTuple):
    group: str
    marks: "array[int]"
    packed_cells: bytes


class Comparison:
    """Add every student, then ask for `matches`, and then for `excerpts` of any of them."""

    def __init__(self, assignment: Assignment) -> None:
        handout = Handout.load(assignment)
        self._reader = MarkReader(cell.source for cell in handout.notebook.code_cells)
        answers = Assembler(assignment).master_answers
        cells = {OwnCell(handout.stubs[name].number, answers[name]) for name in answers}
        self._master_cells = sorted(cells, key=lambda cell: (cell.number, cell.source))
        self._master = frozenset(self._reader.marks(self._master_cells))
        self._works: dict[str, _Work] = {}
        self._evidence: dict[int, float] = {}
        self.cut_short: list[str] = []
        """The students with more code than is compared."""

    @property
    def size(self) -> int:
        return len(self._works)

    @property
    def most_holders(self) -> int:
        """What more students than this have written is common, and counts for nothing."""
        return max(2, math.isqrt(self.size))

    def add(self, student: str, cells: Sequence[OwnCell], group: str = "") -> None:
        if sum(len(cell.source) for cell in cells) > MAX_CHARACTERS:
            self.cut_short.append(student)
            cells = list(_within_limit(cells))
        if marks := self._reader.marks(cells):
            packed = zlib.compress(msgspec.msgpack.encode(cells), 1)
            self._works[student] = _Work(group, array("q", marks), packed)

    def matches(self) -> list[Match]:
        """The strongest first. A group's work is compared once, under its first member."""
        distinct = {
            (work.group, work.marks.tobytes()) if work.group else student: student
            for student, work in sorted(self._works.items(), reverse=True)
        }
        self._works = {student: self._works[student] for student in sorted(distinct.values())}
        holders = Counter(chain.from_iterable(work.marks for work in self._works.values()))
        most = self.most_holders
        self._evidence = {
            mark: weight(mark) * (1 - math.log(max(1, count - 1), most))
            for mark, count in holders.items()
            if count <= most
        }
        found = list(self._master_copies())
        # Two who copied the master are no evidence against each other.
        for mark in self._master:
            self._evidence.pop(mark, None)
        found += self._pairs(holders)
        return sorted(found, key=lambda match: (-match.amount, match.student))

    def excerpts(self, match: Match) -> list[Excerpt]:
        left = list(self._reader.passages(self._cells(match.student)))
        if match.other is None:
            return side_by_side(left, self._reader.passages(self._master_cells), self._master)
        return side_by_side(left, self._reader.passages(self._cells(match.other)), self._evidence)

    def _cells(self, student: str) -> list[OwnCell]:
        packed = zlib.decompress(self._works[student].packed_cells)
        return msgspec.msgpack.decode(packed, type=list[OwnCell])

    def _master_copies(self) -> Iterator[Match]:
        """Most of the master, however many have copied it; or a part that few others have."""
        whole = sum(map(weight, self._master))
        for student, work in self._works.items():
            shared = self._master.intersection(work.marks)
            amount = sum(map(weight, shared))
            is_most = amount >= max(_ENOUGH_ALONE, _SHARE_OF_MASTER * whole)
            if is_most or self._amount(shared) >= _ENOUGH_ALONE:
                yield Match(student, None, amount, amount / whole)

    def _pairs(self, holders: Counter[int]) -> Iterable[Match]:
        index: defaultdict[int, list[str]] = defaultdict(list)
        totals, shared_marks = {}, {}
        for student, work in self._works.items():
            unusual = [mark for mark in work.marks if mark in self._evidence]
            totals[student] = self._amount(unusual)
            shared = sorted((m for m in unusual if holders[m] > 1), key=holders.__getitem__)
            if self._amount(shared) >= _ENOUGH_WITH_SHARE:
                shared_marks[student] = array("q", shared)
                for mark in shared:
                    index[mark].append(student)
        pairs = {}
        for student, marks in shared_marks.items():
            own = set(marks)
            for other in self._candidates(student, marks, index):
                amount = self._amount(own.intersection(shared_marks[other]))
                share = amount / min(totals[student], totals[other])
                if amount >= _ENOUGH_ALONE or (amount >= _ENOUGH_WITH_SHARE and share >= _SHARE):
                    first, second = sorted((student, other))
                    pairs[first, second] = Match(first, second, amount, share)
                    break
        return pairs.values()

    def _candidates(
        self, student: str, rarest_first: Sequence[int], index: dict[int, list[str]]
    ) -> list[str]:
        votes: defaultdict[str, float] = defaultdict(float)
        visits = 0
        for mark in rarest_first:
            others, evidence = index[mark][:_VISITS_A_MARK], self._evidence[mark]
            for other in others:
                votes[other] += evidence
            if (visits := visits + len(others)) >= _VISITS:
                break
        votes.pop(student, None)
        group = self._works[student].group
        strangers = [other for other in votes if not group or self._works[other].group != group]
        return sorted(strangers, key=votes.__getitem__, reverse=True)[:_CANDIDATES]

    def _amount(self, marks: Iterable[int]) -> float:
        return math.fsum(self._evidence.get(mark, 0) for mark in marks)


def _within_limit(cells: Sequence[OwnCell]) -> Iterator[OwnCell]:
    """The longest cells give way, so that pasted data does not crowd out the answers."""
    room = MAX_CHARACTERS
    for cell in sorted(cells, key=lambda cell: len(cell.source)):
        if room > 0:
            yield OwnCell(cell.number, cell.source[:room])
        room -= len(cell.source)
