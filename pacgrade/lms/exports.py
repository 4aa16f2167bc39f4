"""Writes grades as each LMS imports them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import structs

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import IdKind, Student
from pacgrade.lms import blackboard, brightspace, canvas, moodle
from pacgrade.lms.identities import Register
from pacgrade.lms.matching import enrol
from pacgrade.lms.records import Grade, Platform, Target, Upload
from pacgrade.lms.rosters import Roster, read_roster
from pacgrade.lms.uploads import Draft, scored
from pacgrade.tables.cells import Cell
from pacgrade.tables.writing import write_table

_WRITERS = {
    Platform.CANVAS: canvas.write_upload,
    Platform.MOODLE: moodle.write_upload,
    Platform.BLACKBOARD: blackboard.write_upload,
    Platform.BRIGHTSPACE: brightspace.write_upload,
}
_UNSURE = "has a name that does not point to just one row of the sheet"


def export_grades(platform: Platform, grades: Sequence[Grade], target: Target) -> Upload:
    """Give a grade for every student of the course, with None for those who have no score."""
    if platform not in _WRITERS:
        raise PacgradeError(f"Grades can be exported to {', '.join(_WRITERS)}, not {platform}.")
    draft = Draft(target, list(scored(grades)))
    if not draft.lines:
        raise PacgradeError(f"Nobody has a score for {target.assignment}: nothing is exported.")
    roster = read_roster(target.sheet, headings=target.headings) if target.sheet else None
    if roster:
        if roster.platform is not platform:
            kind = "grading worksheet" if platform is Platform.MOODLE else "export of grades"
            raise PacgradeError(f"{target.sheet} is not {platform.title()}'s {kind}.")
        _check_worksheet(draft, roster)
        _find_rows(draft, roster, [grade.student for grade in grades])
    data = _WRITERS[platform](draft, roster.sheet if roster else None)
    if platform in (Platform.CANVAS, Platform.BRIGHTSPACE) and any(g.comment for g in grades):
        draft.notes.append(f"{platform.title()}'s import has no place for comments.")
    written = [line.student.key for line in draft.remaining()]
    return Upload(data, written, draft.left_out, draft.notes)


def _check_worksheet(draft: Draft, roster: Roster) -> None:
    """A worksheet does not name its assignment, and would take these grades by e-mail address."""
    assignment = draft.target.assignment
    listed = {person.ids.get(IdKind.MOODLE) for person in roster.people} - {None}
    ours = {line.student.id(IdKind.MOODLE, assignment) for line in draft.lines} - {""}
    others = {
        value
        for line in draft.lines
        for kind, value in line.student.ids.items()
        if kind.startswith(f"{IdKind.MOODLE}:")
    }
    if listed and listed.isdisjoint(ours) and (ours or listed & others):
        raise PacgradeError(
            f"{draft.target.sheet} is not the worksheet for {assignment}: it has none of its "
            "participant ids. If these are groups, grade again with it as the roster."
        )


def _find_rows(draft: Draft, roster: Roster, students: Sequence[Student]) -> None:
    """Give each line its row of the sheet, by the rules that match downloads to rosters."""
    register = Register(draft.target.assignment, students)
    records = {record.key: record for record in register.records}
    [listed] = enrol(register, [roster.people])
    register.link_by_name(listed)
    places = {record.resolved(): place for place, record in enumerate(listed)}
    claims = Counter(records[line.student.key].resolved() for line in draft.lines)
    for index, line in enumerate(draft.lines):
        record = records[line.student.key].resolved()
        if record not in places:
            is_unsure = any(other in places for other in register.options(record))
            draft.leave_out(line, _UNSURE if is_unsure else "is not in the sheet")
        elif claims[record] > 1:
            draft.leave_out(line, "shares a row of the sheet with another submission")
        else:
            student = structs.replace(line.student, name=record.name, ids=record.ids)
            draft.lines[index] = line._replace(student=student, row=roster.rows[places[record]])


def export_course(
    path: Path, students: Sequence[Student], points: Mapping[str, Mapping[str, float | None]]
) -> None:
    """One row a student and one column an assignment, as CSV or xlsx by the path's ending.

    `points` is by assignment, then by key.
    """
    rows: list[list[Cell]] = [["student", "name", "email", "id", "section", *points]]
    for student in sorted(students, key=lambda student: student.key.casefold()):
        details = (student.name, student.email, student.id(IdKind.NUMBER), student.section)
        rows.append(
            [student.key, *details, *(column.get(student.key) for column in points.values())]
        )
    write_table(path, rows)
