"""Finds each student's closest match, at a cost for each that does not grow with the class."""

import math
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

import msgspec

from pacgrade.course import Assignment
from pacgrade.grading.known import Assembler
from pacgrade.reports.similarity.excerpts import Excerpt, side_by_side
from pacgrade.reports.similarity.marks import MarkReader, weight
from pacgrade.results import OwnCell
from pacgrade.submissions.handout import Handout

MAX_CHARACTERS = 100_000
"""Of one student's own code. An answer to homework 1 has about 4,000."""

# Amounts are in tokens. benchmarks/similarity.py measures what these let by.
_UNUSUAL_PART = 90
_SHARE_OF_WHOLE = 0.85
_UNUSUAL_IN_WHOLE = 12
_SHORTEST_WHOLE = 120
_SHARE_OF_MASTER = 0.7
# Many students do not arrive at this much of the same code, and at nothing else, by chance.
_SHORTEST_RING = 300

_VISITS = 300
_VISITS_A_MARK = 30
_CANDIDATES = 4


class Match(NamedTuple):
    student: str
    other: str | None
    """None is the master."""
    amount: int
    """The tokens in common."""
    share: float
    """Of the master's code, or of the code of the student who wrote less."""
    unusual: float
    """The tokens in common, each counting for less the more students have it."""


class _Work(NamedTuple):
    group: str
    marks: "array[int]"
    amount: int
    packed_cells: bytes


class Comparison:
    """Add every student, then ask for `matches`, and then for `excerpts` of any of them."""

    def __init__(self, handout: Iterable[str], master: Sequence[OwnCell]) -> None:
        self._reader = MarkReader(handout)
        self._master_cells = master
        self._master = frozenset(self._reader.marks(master))
        self._works: dict[str, _Work] = {}
        self._evidence: dict[int, float] = {}
        self.cut_short: list[str] = []
        """The students with more code than is compared."""

    @classmethod
    def of(cls, assignment: Assignment) -> Self:
        handout, answers = Handout.load(assignment), Assembler(assignment).master_answers
        master = sorted({(handout.stubs[name].number, answers[name]) for name in answers})
        return cls(
            (cell.source for cell in handout.notebook.code_cells),
            [OwnCell(*cell) for cell in master],
        )

    @property
    def most_holders(self) -> int:
        """What more students than this have written is common, and is no evidence."""
        return max(2, math.isqrt(len(self._works)))

    def add(self, student: str, cells: Sequence[OwnCell], group: str = "") -> None:
        if sum(len(cell.source) for cell in cells) > MAX_CHARACTERS:
            self.cut_short.append(student)
            cells = list(_within_limit(cells))
        if marks := self._reader.marks(cells):
            packed = zlib.compress(msgspec.msgpack.encode(cells), 1)
            self._works[student] = _Work(group, array("q", marks), _amount(marks), packed)

    def matches(self) -> list[Match]:
        """The strongest first. A group's work is compared once, under its first member."""
        distinct = {
            (work.group, work.marks.tobytes()) if work.group else student: student
            for student, work in sorted(self._works.items(), reverse=True)
        }
        self._works = {student: self._works[student] for student in sorted(distinct.values())}
        most = self.most_holders
        self._evidence = {
            mark: weight(mark) * (1 - math.log(max(1, count - 1), most))
            for mark, count in self._count_sources().items()
            if count <= most
        }
        found = list(self._master_copies())
        # Two who copied the master are no evidence against each other.
        for mark in self._master:
            self._evidence.pop(mark, None)
        found += self._pairs()
        return sorted(found, key=lambda match: (-match.unusual, -match.amount, match.student))

    def excerpts(self, match: Match) -> list[Excerpt]:
        """All that is alike where nearly everything is, and otherwise only what is unusual."""
        if match.other is None:
            other, evidence = self._master_cells, self._master
        else:
            other = self._cells(match.other)
            evidence = frozenset(self._works[match.other].marks)
            if match.share < _SHARE_OF_WHOLE:
                evidence = frozenset(filter(self._evidence.get, evidence))
        left = list(self._reader.passages(self._cells(match.student)))
        return side_by_side(left, self._reader.passages(other), evidence)

    def _cells(self, student: str) -> list[OwnCell]:
        packed = zlib.decompress(self._works[student].packed_cells)
        return msgspec.msgpack.decode(packed, type=list[OwnCell])

    def _count_sources(self) -> Counter[int]:
        """How many hold each mark. A ring counts once, or it would make its own code common."""
        alike = defaultdict(list)
        for work in self._works.values():
            alike[hash(frozenset(work.marks))].append(work)
        largest_ring = max(4, len(self._works) // 3)
        sources: Counter[int] = Counter()
        for works in alike.values():
            is_ring = works[0].amount >= _SHORTEST_RING and len(works) <= largest_ring
            for work in works[:1] if is_ring else works:
                sources.update(work.marks)
        return sources

    def _is_unusual_part(self, unusual: float) -> bool:
        """In a small class even the obvious is rare, so it takes more."""
        return unusual >= _UNUSUAL_PART * (1 + 6 / len(self._works))

    def _master_copies(self) -> Iterator[Match]:
        """Most of the master, however many have copied it; or a part that few others have."""
        whole = _amount(self._master)
        for student, work in self._works.items():
            shared = self._master.intersection(work.marks)
            amount, unusual = _amount(shared), self._unusual(shared)
            is_most = amount >= max(_SHORTEST_WHOLE, _SHARE_OF_MASTER * whole)
            if is_most or self._is_unusual_part(unusual):
                yield Match(student, None, amount, amount / whole, unusual)

    def _pairs(self) -> Iterable[Match]:
        index: defaultdict[int, list[str]] = defaultdict(list)
        for student, work in self._works.items():
            for mark in filter(self._evidence.get, work.marks):
                index[mark].append(student)
        pairs = {}
        for student, work in self._works.items():
            marks = [mark for mark in work.marks if len(index.get(mark, ())) > 1]
            if self._unusual(marks) < _UNUSUAL_IN_WHOLE:
                continue
            marks.sort(key=lambda mark: len(index[mark]))
            own = set(work.marks)
            for other in self._candidates(student, marks, index):
                shared = own.intersection(self._works[other].marks)
                amount, unusual = _amount(shared), self._unusual(shared)
                share = amount / min(work.amount, self._works[other].amount)
                is_whole = share >= _SHARE_OF_WHOLE and amount >= _SHORTEST_WHOLE
                if (is_whole and unusual >= _UNUSUAL_IN_WHOLE) or self._is_unusual_part(unusual):
                    first, second = sorted((student, other))
                    pairs[first, second] = Match(first, second, amount, share, unusual)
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

    def _unusual(self, marks: Iterable[int]) -> float:
        return math.fsum(self._evidence.get(mark, 0) for mark in marks)


def _amount(marks: Iterable[int]) -> int:
    return sum(map(weight, marks))


def _within_limit(cells: Sequence[OwnCell]) -> Iterator[OwnCell]:
    """The longest cells give way, so that pasted data does not crowd out the answers."""
    room = MAX_CHARACTERS
    for cell in sorted(cells, key=lambda cell: len(cell.source)):
        if room > 0:
            yield OwnCell(cell.number, cell.source[:room])
        room -= len(cell.source)
