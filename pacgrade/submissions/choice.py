"""Finds the real notebook among everything that a student handed in."""

from collections.abc import Iterable
from typing import NamedTuple

from pacgrade.results import Status
from pacgrade.submissions.archives import unpack
from pacgrade.submissions.files import File, Refusal, too_large, unreadable
from pacgrade.submissions.handout import Handout
from pacgrade.submissions.notebooks import Notebook, read_notebook

MAX_TIED_NOTEBOOKS = 20


class Choice(NamedTuple):
    notebooks: list[Notebook]
    """Those that answer the most questions. More than one is a tie."""
    passed_over: list[str]
    is_untouched: bool


def choose_notebooks(files: Iterable[File], handout: Handout) -> Choice:
    """Raises `Refusal` where none of the files is an attempt at the assignment."""
    ranked: list[tuple[tuple[int, bool], Notebook]] = []
    refusals: list[Refusal] = []
    # Those of files that, by their names, are what the student meant to hand in.
    lost_work: list[Refusal] = []
    for file in unpack(files):
        try:
            if isinstance(file, Refusal):
                raise file
            notebook = read_notebook(file)
            if not handout.is_for(notebook):
                raise Refusal(Status.WRONG_NOTEBOOK, _describe_stranger(notebook, handout))
            ranked.append(
                ((len(handout.answered_names(notebook)), not notebook.is_script), notebook)
            )
        except Refusal as refusal:
            is_meant = isinstance(file, Refusal) or ".ipynb" in file.name.lower()
            # Its traceback would keep the whole file in memory.
            (lost_work if is_meant else refusals).append(refusal.with_traceback(None))

    best = max((rank for rank, _ in ranked), default=(0, False))
    damaged = [refusal for refusal in lost_work if refusal.status is not Status.WRONG_NOTEBOOK]
    if not ranked or (damaged and best[0] == 0):
        raise next(iter(damaged + lost_work + refusals), unreadable("it holds no files"))
    distinct: dict[tuple[str, ...], Notebook] = {}
    for rank, notebook in ranked:
        if rank == best:
            distinct.setdefault(tuple(cell.source for cell in notebook.code_cells), notebook)
    if len(distinct) > MAX_TIED_NOTEBOOKS:
        raise too_large(f"it holds more than {MAX_TIED_NOTEBOOKS} versions of the notebook")
    passed_over = [f"{other.file} answers no more" for rank, other in ranked if rank < best]
    passed_over += (refusal.message for refusal in damaged)
    return Choice(list(distinct.values()), passed_over, is_untouched=best[0] == 0)


def _describe_stranger(notebook: Notebook, handout: Handout) -> str:
    if notebook.claimed_assignment not in ("", handout.assignment):
        return f"{notebook.file} is for another assignment, not {handout.assignment}"
    return f"{notebook.file} defines nothing that {handout.assignment} asks for"
