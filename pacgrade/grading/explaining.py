"""Turns a failed case, or a mishap at top level, into what the student is told."""

from itertools import groupby

from pacgrade.checks.mismatch import Mismatch, StatisticalMismatch, Words
from pacgrade.grading.behaviour import canonical
from pacgrade.grading.case_runner import Miss
from pacgrade.grading.scripts import script, show
from pacgrade.results import Failure, Note, Place
from pacgrade.sandbox.faults import Frame, Missing, Raised, Stopped, file_name
from pacgrade.sandbox.loading import Incident, Mishap
from pacgrade.sandbox.proxies import NO_RESULT, Call
from pacgrade.submissions.handout import defined_names
from pacgrade.submissions.notebooks import Notebook

_MOST_NOTES = 30
_MOST_PLACES = 6


class Explainer:
    def __init__(self, notebook: Notebook, incidents: list[Incident]) -> None:
        self._notebook = notebook
        self._code_cells = notebook.code_cells
        self._incidents = incidents
        self._cells_by_file = {file_name(cell.source): cell for cell in self._code_cells}

    def notes(self) -> list[Note]:
        # Refusals first, so that no flood of other notes hides one from the instructor.
        kept = sorted(self._incidents, key=lambda i: i.mishap is not Mishap.REFUSAL)[:_MOST_NOTES]
        return [
            Note(incident.message, self._trace(incident.frames), incident.mishap is Mishap.REFUSAL)
            for incident in sorted(kept, key=lambda incident: (incident.cell, incident.line))
        ]

    def failure(self, miss: Miss) -> Failure:
        error = miss.error
        if isinstance(error, Missing):
            return self._missing(error.name)
        code = script(_calls_to_show(miss))
        if isinstance(error, Raised) and error.kind == "NotImplementedError":
            name = miss.label.partition(".")[0]
            reason = self._why_undefined(name) or Failure(trace=self._trace(error.frames))
            message = f"This is not written yet ({error}). {reason.message}".strip()
            return Failure(message, code, trace=reason.trace)
        if isinstance(error, Raised | Stopped):
            return Failure(str(error), code, trace=self._trace(error.frames))

        result = miss.latest.result if miss.latest else NO_RESULT
        returned = "" if result is NO_RESULT else show(result)
        if isinstance(error, StatisticalMismatch):
            # No single random value is at fault, so a few will do.
            returned = returned and show(result, most_items=10)
            return Failure(str(error), code, returned, expected=error.expected, plot=error.plot)
        if isinstance(error, Mismatch):
            is_plain = not isinstance(error.got, Words) and canonical(error.got) == canonical(
                result
            )
            read_as = "" if is_plain else show(error.got)
            return Failure(
                str(error), code, returned, read_as, error.relation + show(error.expected)
            )
        return Failure(str(error), code, returned)

    def _missing(self, label: str) -> Failure:
        owner, _, name = label.rpartition(".")
        if owner:
            return Failure(f"The object that {owner} returns has no `{name}`.")
        reason = self._why_undefined(name) or Failure("Check the spelling of its name.")
        return Failure(
            f"The notebook does not define `{name}`. {reason.message}", trace=reason.trace
        )

    def _why_undefined(self, name: str) -> Failure | None:
        for incident in reversed(self._incidents):
            cell = self._code_cells[incident.cell]
            lines = cell.source.split("\n")
            failed = lines if incident.mishap is Mishap.SYNTAX else lines[incident.line - 1 :][:1]
            if name in defined_names("\n".join(line.strip() for line in failed)):
                message = f"Its definition in cell {cell.number} did not run: {incident.message}"
                return Failure(message, trace=self._trace(incident.frames))
        for cell in self._notebook.cells:
            if not cell.is_code and name in defined_names(cell.source):
                kind = "Markdown" if cell.kind == "markdown" else "raw"
                return Failure(
                    f"Cell {cell.number} seems to hold it, but is {kind} text, not a code cell."
                )
        return None

    def _trace(self, frames: list[Frame]) -> list[Place]:
        """The text comes from the judge's copy of the notebook, never from the child."""
        places = []
        for (file, line, function), _ in groupby(frames):
            cell = self._cells_by_file.get(file)
            if cell and 0 < line <= len(lines := cell.source.split("\n")):
                name = function[:100] if function.isidentifier() else ""
                places.append(Place(cell.number, line, lines[line - 1].strip()[:300], name))
        return places[-_MOST_PLACES:]


def _calls_to_show(miss: Miss) -> list[Call]:
    if miss.latest is None:
        return miss.calls
    calls, batch = miss.calls[: miss.calls.index(miss.latest) + 1], miss.latest.batch
    if batch and isinstance(miss.error, AssertionError):
        return [call for call in calls if call.batch is not batch or call is miss.latest]
    return calls
