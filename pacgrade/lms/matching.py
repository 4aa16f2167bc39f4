"""Works out whose each attempt is, so that a person keeps one key all term."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from pacgrade.gradebook.records import Doubt
from pacgrade.gradebook.students import IdKind, Student
from pacgrade.lms.identities import Record, Register, name_forms, shares_a_word, squash
from pacgrade.lms.records import Attempt, Enrolment, Person, Platform
from pacgrade.lms.sheets import IDS
from pacgrade.submissions.files import printable


class Matching(NamedTuple):
    students: list[Student]
    """Everyone known, brought up to date. Store these in place of `known`.

    One who is not on the roster and owns no attempt needs no row in any report.
    """
    merged: dict[str, str]
    """Old key to kept key, where two records proved to be one person. Move what the old one has."""
    owners: dict[str, list[str]]
    """Keys by `Attempt.id`: several for a group, and never none.

    A better roster can change them, so store work by attempt and replace its owners on each run.
    """
    missing: list[str]
    """The keys of those on the roster who own none of these attempts."""
    doubts: list[Doubt]


def match_students(
    assignment: str,
    attempts: Sequence[Attempt],
    rosters: Sequence[Enrolment] = (),
    known: Iterable[Student] = (),
) -> Matching:
    """`known` is every student stored for the course. With no `rosters`, the last ones still hold.

    Work that cannot be matched gets a student of its own and a `Doubt`, so it is still graded.
    """
    register = Register(assignment, known)
    listed = enrol(register, _without_foreign_ids(rosters, attempts))
    groups: dict[str, list[Record]] = {}
    for record in register.records:
        if not record.merged_into and (group := record.groups.get(assignment)):
            groups.setdefault(squash(group), []).append(record)
    submitters = {attempt.id: _submitters(register, attempt, groups) for attempt in attempts}
    register.link_by_name(chain(*listed, *submitters.values()))
    students, merged = register.finish()

    owners = {
        attempt: list(dict.fromkeys(record.resolved().key for record in records))
        for attempt, records in submitters.items()
    }
    handed_in = set(chain(*owners.values()))
    enrolled = [student.key for student in students if student.on_roster]
    doubts: dict[str, Doubt] = {}
    for attempt in attempts:
        for record in submitters[attempt.id]:
            is_alone = len(owners[attempt.id]) == 1
            doubt = _doubt(register, attempt, record.resolved(), has_roster=bool(enrolled))
            if doubt and (is_alone or not doubt.is_group):
                doubts.setdefault(doubt.student, doubt)
    missing = [key for key in enrolled if key not in handed_in]
    return Matching(students, merged, owners, missing, list(doubts.values()))


def enrol(register: Register, rosters: Sequence[Sequence[Person]]) -> list[list[Record]]:
    """Put these rosters in place of the last ones."""
    has_groups = any(person.group for person in chain(*rosters))
    for record in register.records if rosters else ():
        record.rosters.clear()
        if has_groups:
            record.groups.pop(register.assignment, None)
    return [
        [register.add(person, roster=number) for person in people]
        for number, people in enumerate(rosters)
    ]


def _without_foreign_ids(
    rosters: Sequence[Enrolment], attempts: Sequence[Attempt]
) -> list[list[Person]]:
    """Another assignment's Moodle worksheet is a good roster, but its participant ids are not."""
    seen = {person.ids.get(IdKind.MOODLE) for attempt in attempts for person in attempt.people}
    seen.discard(None)
    return [
        roster.people
        if not seen
        or any(person.ids.get(IdKind.MOODLE) in seen or person.group for person in roster.people)
        else [p for p in map(_without_moodle_id, roster.people) if p.name or p.email or p.ids]
        for roster in rosters
    ]


def _without_moodle_id(person: Person) -> Person:
    ids = dict(person.ids)
    ids.pop(IdKind.MOODLE, None)
    return replace(person, ids=ids)


def _submitters(
    register: Register, attempt: Attempt, groups: dict[str, list[Record]]
) -> list[Record]:
    records = []
    for person in attempt.people:
        person = replace(person, name=printable(person.name))
        label = person.name or person.ids.get(IdKind.FILE) or person.ids.get(IdKind.LOGIN, "")
        members = [record.resolved() for record in groups.get(squash(label) or "?", [])]
        # Canvas gives one member's id, which has to agree.
        member = register.holder(IdKind.CANVAS, person.ids.get(IdKind.CANVAS, ""))
        if members and (member is None or member in members):
            records += members
            continue
        # In Moodle a group's id looks like a participant's, and can equal one.
        number = person.ids.get(IdKind.MOODLE, "")
        holder = register.holder(IdKind.MOODLE, number)
        if holder and holder.name and person.name and not _is_like(holder.name, person.name):
            person = replace(person, ids={IdKind.MOODLE_GROUP: number})
        records.append(register.add(person))
    return records


def _is_like(name: str, other: str) -> bool:
    return shares_a_word(name, other) or squash(other) in name_forms(name)


def _doubt(
    register: Register, attempt: Attempt, record: Record, *, has_roster: bool
) -> Doubt | None:
    key, person = record.key, attempt.people[0]
    if record.rosters:
        is_canvas = attempt.platform is Platform.CANVAS and person.name and record.name
        if is_canvas and squash(person.name) not in name_forms(record.name):
            message = (
                f"Canvas names the work of {key} {person.name!r}. If that is a group, give a "
                "roster with a Group column, or only this member gets the grade."
            )
            return Doubt(key, message, is_group=True)
        return None
    options = register.options(record)
    if options and (len(options) > 1 or has_roster):
        keys = " or ".join(other.key for other in options)
        rivalry = ", and so could someone else" if len(options) == 1 else ""
        message = f"{key} could be {keys}{rivalry}. {_remedy(record, register.assignment)}"
        return Doubt(key, message)
    if has_roster:
        message = f"{key} matches nobody on the roster. {_remedy(record, register.assignment)}"
        return Doubt(key, message)
    return None


def _remedy(record: Record, assignment: str) -> str:
    if IdKind.CANVAS_ANONYMOUS.within(assignment) in record.ids:
        return "Canvas hides who this is. Download again once anonymous grading has ended."
    if {kind.within(assignment) for kind in (IdKind.MOODLE, IdKind.MOODLE_GROUP)} & set(record.ids):
        return "Give this assignment's grading worksheet as the roster."
    for kind, (column, *_) in IDS.items():
        if value := record.ids.get(kind.within(assignment)):
            return f"To say who it is, put {value!r} in a {column!r} column of the roster."
    return "Add them to the roster."
