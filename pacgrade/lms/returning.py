"""Writes what goes back to an LMS from the gradebook: grades to import, and feedback."""

import enum
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from pacgrade.errors import PacgradeError
from pacgrade.files import write_atomically
from pacgrade.gradebook.policy import Flag, Standing, apply_policy
from pacgrade.gradebook.records import Kind
from pacgrade.gradebook.standings import Row, Standings
from pacgrade.lms.exports import export_grades
from pacgrade.lms.feedback import Feedback, write_feedback_zip
from pacgrade.lms.records import Grade, Platform, Target
from pacgrade.lms.uploads import some
from pacgrade.reports.feedback import render_feedback
from pacgrade.reports.publishing import attention, feedback_page
from pacgrade.reports.statement import Statement
from pacgrade.results import Status

_UNREADABLE = (Status.UNREADABLE, Status.TOO_LARGE, Status.WRONG_NOTEBOOK)
_WORTH_A_LOOK = (Flag.PASSED_OVER, Flag.TIME_UNKNOWN, Flag.LATE_UNTIMED, Flag.STALE_OVERRIDE)


class Zero(enum.StrEnum):
    """Whom the instructor may ask to give 0. A grader error is never among them."""

    MISSING = "missing"
    UNREADABLE = "unreadable"


def upload_folder(standings: Standings) -> Path:
    return standings.book.folder / standings.assignment.name / "upload"


def discard_uploads(standings: Standings) -> bool:
    """They are out of date once any grade changes. Says whether there were any."""
    folder = upload_folder(standings)
    paths = [*folder.glob("*-grades.csv"), *folder.glob("*-feedback.zip")]
    for path in paths:
        path.unlink(missing_ok=True)
    return bool(paths)


def points_to_export(
    standings: Standings, rows: Sequence[Row], zero: Collection[Zero]
) -> dict[str, float | None]:
    if Zero.MISSING in zero:
        unmatched = [item for item in attention(standings, rows) if item.heading == "Unmatched"]
        if unmatched:
            raise PacgradeError(
                "Someone who seems to be missing may own unmatched work, so nobody gets 0 yet. "
                f"{unmatched[0].detail} Or set the work aside with `pacgrade adjust --withdraw`."
            )
    return {student.key: _points(standing, zero) for student, standing in rows}


def _points(standing: Standing, zero: Collection[Zero]) -> float | None:
    if standing.total is not None:
        return standing.total
    if not standing.attempts:
        return 0 if Zero.MISSING in zero else None
    scorecards = [attempt.attempt.scorecard for attempt in standing.attempts]
    is_unreadable = all(card and card.status in _UNREADABLE for card in scorecards)
    return 0 if is_unreadable and Zero.UNREADABLE in zero else None


def write_grades(
    standings: Standings,
    rows: Sequence[Row],
    platform: Platform,
    target: Target,
    zero: Collection[Zero] = (),
) -> list[str]:
    """Returns what the instructor should read before uploading."""
    points = points_to_export(standings, rows, zero)
    grades = [
        Grade(student, points[student.key], Statement.of(each, standings.rules).comment)
        for student, each in rows
    ]
    upload = export_grades(platform, grades, target)
    path = upload_folder(standings) / f"{platform}-grades.csv"
    write_atomically(path, upload.data)
    left_out = {
        student.key: f"has no final score ({standing.status.partition(':')[0]})"
        for (student, standing), grade in zip(rows, grades, strict=True)
        if grade.points is None
    }
    notes = [*_left_out(left_out | upload.left_out), *upload.notes]
    for flag in _WORTH_A_LOOK:
        if keys := [student.key for student, standing in rows if flag in standing.flags]:
            notes.append(f"Check first ({flag}): {some(keys)}.")
    if platform is Platform.CANVAS and any(standing.penalty for _, standing in rows):
        notes.append("Late penalties are in it. If Canvas deducts too, set lms_deducts = true.")
    return [f"Upload:   {path} ({len(upload.written):,} grades)", *(f"  {n}" for n in notes)]


def write_feedback(standings: Standings, rows: Sequence[Row], platform: Platform) -> list[str]:
    if platform not in (Platform.CANVAS, Platform.MOODLE):
        return []
    path = upload_folder(standings) / f"{platform}-feedback.zip"
    left_out = write_feedback_zip(path, platform, _pages(standings, rows))
    return [f"Return:   {path}", *(f"  {line}" for line in _left_out(left_out))]


def _pages(standings: Standings, rows: Sequence[Row]) -> Iterator[Feedback]:
    owners = Counter(each.attempt.id for _, standing in rows for each in standing.attempts)
    for student, standing in rows:
        if not (result := standings.result(standing)) or not standing.counted:
            continue
        attempt = standing.counted.attempt
        if owners[attempt.id] == 1:
            page = feedback_page(standings, student, standing, result)
        else:
            # The whole group reads it, so no member's extension, penalty or override may show.
            entries = standings.book.entries(standings.assignment.name, student.key)
            marks = [entry for entry in entries if entry.kind is Kind.MARK]
            shared = apply_policy(standings.rules.without_lateness(), [attempt], marks)
            statement = Statement.of(shared, standings.rules)
            remark = "This is the group's score, before any late penalty or adjustment."
            statement = statement._replace(remarks=[remark, *statement.remarks])
            page = render_feedback("your group", result, statement)
        receipt = attempt.receipt
        yield Feedback(student.key, Platform(receipt.platform), receipt.feedback_name, page)


def _left_out(reasons: dict[str, str]) -> list[str]:
    students: dict[str, list[str]] = {}
    for key, reason in reasons.items():
        students.setdefault(reason, []).append(key)
    return [f"Left out, since each {reason}: {some(keys)}." for reason, keys in students.items()]
