"""Synthetic downloads and sheets in each LMS's format. Every person here is invented.

A download is a dict of names to bytes: give it to `write_zip` or `write_folder`.
"""

import csv
import io
import json
import re
import zipfile
from dataclasses import dataclass
from datetime import datetime

NOON = datetime(2027, 2, 1, 12, 5)


@dataclass(frozen=True)
class Someone:
    given: str
    family: str
    login: str
    serial: int
    section: str = "A"
    group: str = ""

    name = property(lambda self: f"{self.given} {self.family}")
    email = property(lambda self: f"{self.login}@example.edu")
    number = property(lambda self: f"00{700000 + self.serial}")
    canvas_id = property(lambda self: str(4000 + self.serial))

    def participant(self, assignment=1):
        return str(100_000 * assignment + self.serial)


ADA = Someone("Ada", "Quill", "aquill", 1)
ZOE = Someone("Zoë", "O'Marr-Núñez", "z_omarr", 2, "B")
KIM = Someone("Kim", "Vale", "kvale", 3)
OTHER_KIM = Someone("Kim", "Vale", "kvale2", 4, "B")
ABSENT = Someone("Noel", "Away", "naway", 5)
CLASS = [ADA, ZOE, KIM, OTHER_KIM, ABSENT]


def many(count):
    return [Someone(f"Given{n}", f"Family{n}", f"user{n}", n) for n in range(10, 10 + count)]


@dataclass(frozen=True)
class Work:
    who: Someone
    data: bytes
    file: str = "hw1.ipynb"
    at: datetime = NOON
    late: bool = False


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def write_folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def write_csv(path, rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def canvas_download(works, first_attachment=990_000):
    files = {}
    for attachment, work in enumerate(works, first_attachment):
        who = work.who
        name = re.sub(r"\W", "", who.group or who.family + who.given).lower()
        files[f"{name}{'_LATE' * work.late}_{who.canvas_id}_{attachment}_{work.file}"] = work.data
    return files


MOODLE_FORMS = {"folders": "/", "old folders": "_/", "flat": "_"}


def moodle_download(works, form="folders", assignment=1):
    return {
        f"{work.who.name}_{work.who.participant(assignment)}_assignsubmission_file"
        f"{MOODLE_FORMS[form]}{work.file}": work.data
        for work in works
    }


def blackboard_download(works, title="HW_1"):
    files = {}
    for work in works:
        prefix = f"{title}_{work.who.login}_attempt_{work.at:%Y-%m-%d-%H-%M-%S}"
        files[f"{prefix}_{work.file}"] = work.data
        files[f"{prefix}.txt"] = (
            f"Name: {work.who.name} ({work.who.login})\r\nAssignment: {title}\r\n\r\nFiles:\r\n"
            f"\tOriginal filename: {work.file}\r\n\tFilename: {prefix}_{work.file}\r\n"
        ).encode()
    return files


def brightspace_download(works, folders=False, usernames=False):
    files = {"index.html": b"<html></html>"}
    for work in works:
        at, who = work.at, work.who
        time = f"{at:%b} {at.day}, {at.year} {at.hour % 12 or 12}{at:%M %p}"
        name = f"{who.login} {who.name}" if usernames else who.name
        prefix = f"{50000 + who.serial}-8123 - {name} - {time}"
        files[f"{prefix}{'/' if folders else ' - '}{work.file}"] = work.data
    return files


def gradescope_download(works, partners=None):
    """Times are in UTC. `partners` maps a submitter to the rest of their group."""
    files, lines = {}, ["---"]
    for number, work in enumerate(works, 2000):
        files[f"assignment_77_export/submission_{number}/{work.file}"] = work.data
        lines += [f"submission_{number}:", "  :submitters:"]
        for who in [work.who, *(partners or {}).get(work.who, [])]:
            lines += [f"  - :name: {json.dumps(who.name, ensure_ascii=False)}"]
            lines += [f"    :sid: '{who.number}'", f"    :email: {who.email}"]
        lines += [f"  :created_at: {work.at:%Y-%m-%d %H:%M:%S}.123456000 Z", "  :score: 0.0"]
        lines += ["  :results:", "    output: |+", "      :created_at: [", "", "  :history:"]
        lines += ["  - :id: 1", "    :created_at: 2020-01-01 00:00:00.000000000 Z", "..."]
    files["assignment_77_export/submission_metadata.yml"] = "\n".join(lines).encode()
    return files


def canvas_sheet(people, title="HW 1", maximum=100, grades=None):
    """Rows for `write_csv`, as are the other sheets. `grades` has existing cells, by person."""
    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*identity, "Quiz (800)", f"{title} (801)", "Current Score"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "5.00", f"{maximum:.2f}", "(read only)"],
        *(
            [
                *(f"{who.family}, {who.given}", who.canvas_id, who.number, who.login, who.section),
                *("4.00", (grades or {}).get(who, ""), "80.00"),
            ]
            for who in people
        ),
        ["Student, Test", "99999999", "", "ab12" * 10, "A", "", "", ""],
    ]


def moodle_sheet(people, maximum=100, grades=None, comments=None, assignment=1):
    group = ["Group"] * any(who.group for who in people)
    return [
        [
            *("Identifier", "Full name", "Email address", "Status", *group, "Grade"),
            *("Maximum grade", "Grade can be changed", "Last modified (submission)"),
            *("Last modified (grade)", "Feedback comments"),
        ],
        *(
            [
                *(f"Participant {who.participant(assignment)}", who.name, who.email, "Submitted"),
                *[who.group] * len(group),
                *((grades or {}).get(who, ""), f"{maximum:.2f}", "Yes"),
                *("Monday, February 1, 2027, 12:05 PM", "-", (comments or {}).get(who, "")),
            ]
            for who in people
        ),
    ]


def blackboard_sheet(people, title="HW 1", maximum=100, grades=None, comments=None):
    return [
        [
            *("Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"),
            f"{title} [Total Pts: {maximum} Score] |1344236",
            *("Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"),
        ],
        *(
            [
                *(who.family, who.given, who.login, who.number, "2027-02-01 12:05:00", "Yes"),
                *((grades or {}).get(who, ""), "", "", (comments or {}).get(who, ""), ""),
            ]
            for who in people
        ),
    ]


def brightspace_sheet(people, title="HW 1", maximum=100, grades=None):
    return [
        [
            *("OrgDefinedId", "Username", "Last Name", "First Name", "Email"),
            f"{title} Points Grade <Numeric MaxPoints:{maximum} Weight:5>",
            "End-of-Line Indicator",
        ],
        *(
            [
                *(f"#{who.number}", f"#{who.login}", who.family, who.given, who.email),
                *((grades or {}).get(who, ""), "#"),
            ]
            for who in people
        ),
    ]


def plain_sheet(people):
    return [
        ["Name", "Email", "Student ID", "Section", "Group"],
        *([who.name, who.email, who.number, who.section, who.group] for who in people),
    ]


DOWNLOADS = {
    "canvas": canvas_download,
    "moodle": moodle_download,
    "blackboard": blackboard_download,
    "brightspace": brightspace_download,
    "gradescope": gradescope_download,
}
SHEETS = {
    "canvas": canvas_sheet,
    "moodle": moodle_sheet,
    "blackboard": blackboard_sheet,
    "brightspace": brightspace_sheet,
}
