"""Shares written answers among markers: for each, a page to read and a sheet to fill in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

from pacgrade.errors import PacgradeError
from pacgrade.files import write_atomically
from pacgrade.gradebook.marks import COLUMNS
from pacgrade.gradebook.standings import Standings
from pacgrade.gradebook.students import Student
from pacgrade.reports.feedback import feedback_file_name
from pacgrade.reports.pages import template
from pacgrade.results import AnswerCell
from pacgrade.tables.cells import Cell
from pacgrade.tables.writing import write_table


class Paper(NamedTuple):
    """One attempt's unmarked answers. A group's is marked once."""

    student: Student
    attempt: int
    answers: dict[str, list[AnswerCell]]


def split_marking(
    standings: Standings, markers: Mapping[str, Sequence[str]], *, by_section: bool, again: bool
) -> dict[Path, int]:
    """`markers` may name each one's sections. Returns each sheet, and how many students it has.

    Each split gets a folder of its own, so no sheet that someone is filling in is overwritten.
    """
    book, name = standings.book, standings.assignment.name
    if not standings.rules.written:
        raise PacgradeError(f"{name} has no written questions.")
    with book.database.lock(f"marking-{name}"):
        handed_out = set() if again else book.setting(name, "papers", set[int]) or set()
        papers = _unmarked(standings, handed_out)
        if by_section or any(markers.values()):
            shares = _by_section(papers, markers)
        else:
            shares = {marker: [] for marker in markers}
            for paper, marker in zip(papers, cycle(markers)):
                shares[marker].append(paper)
        rounds = (book.folder / name / "marking" / str(number) for number in count(1))
        folder = next(path for path in rounds if not path.exists())
        sheets = {_write(standings, folder, m, own): len(own) for m, own in shares.items() if own}
        book.remember(name, "papers", handed_out | {paper.attempt for paper in papers})
    return sheets


def _unmarked(standings: Standings, handed_out: set[int]) -> list[Paper]:
    papers: dict[int, Paper] = {}
    for student, standing in standings.rows():
        if standing.outstanding and standing.counted and (result := standings.result(standing)):
            attempt = standing.counted.attempt.id
            answers = {name: result.written.get(name, []) for name in standing.outstanding}
            if attempt not in handed_out:
                papers.setdefault(attempt, Paper(student, attempt, answers))
    return list(papers.values())


def _by_section(
    papers: list[Paper], markers: Mapping[str, Sequence[str]]
) -> dict[str, list[Paper]]:
    """A section that nobody was given goes whole, largest first, to whoever has least."""
    sizes = Counter(paper.student.section.casefold() for paper in papers)
    owners = {section.casefold(): m for m, sections in markers.items() for section in sections}
    if papers and set(sizes) == {""}:
        raise PacgradeError("Nobody has a section. Grade with a roster that has a Section column.")
    if papers and (unknown := owners.keys() - sizes.keys()):
        raise PacgradeError(
            f"Section {min(unknown)!r} has nothing to mark. These do: {', '.join(sorted(sizes))}."
        )
    for section, _ in sizes.most_common():
        loads = {m: sum(sizes[s] for s in owners if owners[s] == m) for m in markers}
        owners.setdefault(section, min(loads, key=loads.__getitem__))
    return {m: [p for p in papers if owners[p.student.section.casefold()] == m] for m in markers}


def _write(standings: Standings, folder: Path, marker: str, papers: list[Paper]) -> Path:
    page, questions = folder / feedback_file_name(marker), standings.rules.written
    sheet = page.with_suffix(".csv")
    html = template("marking.html").render(
        assignment=standings.assignment,
        marker=marker,
        sheet=sheet.name,
        questions=questions,
        papers=papers,
    )
    write_atomically(page, html.encode())
    rows: list[Sequence[Cell]] = [
        (paper.student.key, question.name, question.max_points, None, "", marker, paper.attempt)
        for question in questions
        for paper in papers
        if question.name in paper.answers
    ]
    write_table(sheet, [COLUMNS, *rows])
    return sheet
