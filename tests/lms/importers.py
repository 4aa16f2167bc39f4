"""Models of what each LMS does with an upload. They use nothing of pacgrade's.

Each takes the upload, the rows of the LMS's own sheet (from `builders`) and its people. It asserts
that the LMS would accept the file and lose nothing, and returns the points set, by person.
"""

import csv
import html
import io
import re
import zipfile


def _rows(data):
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), strict=True)
    assert all(len(row) == len(header) for row in rows)
    return header, [dict(zip(header, row, strict=True)) for row in rows]


def _set(grades, who, cell):
    assert who not in grades, "two rows for one student"
    assert cell, "an empty cell would erase a grade"
    grades[who] = float(cell)


def _text(cell):
    return html.unescape(re.sub(r"<br>", "\n", cell))


def canvas_import(data, sheet, people):
    assert not data.startswith(b"\xef\xbb\xbf")
    header, rows = _rows(data)
    *identity, assignment = header
    assert identity[:2] == ["Student", "ID"] and identity[-1] == "Section"
    assert identity[2:-1] in ([], ["SIS Login ID"], ["SIS User ID", "SIS Login ID"])
    titles = [heading for heading in sheet[0] if re.search(r" \(\d+\)$", heading)]
    assert assignment in titles + [title.rpartition(" (")[0] for title in titles], "a new one"
    by_id, grades = {who.canvas_id: who for who in people}, {}
    for row in rows:
        assert "Points Possible" not in row["Student"], "this row changes the points"
        _set(grades, by_id[row["ID"]], row[assignment])
    return grades


def moodle_import(data, sheet, people, assignment=1, comments=None):
    """`comments` is filled with each student's comment, as text."""
    header, rows = _rows(data)
    assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
    before = {row[0]: dict(zip(sheet[0], row, strict=True)) for row in sheet[1:]}
    by_id, grades = {f"Participant {who.participant(assignment)}": who for who in people}, {}
    for row in rows:
        who, old = by_id[row["Identifier"]], before[row["Identifier"]]
        _set(grades, who, row["Grade"])
        assert 0 <= grades[who] <= float(old["Maximum grade"]), "Moodle would skip it"
        assert old["Grade can be changed"] == "Yes"
        assert row["Last modified (grade)"] == old["Last modified (grade)"]
        comment = _text(row.get("Feedback comments", old["Feedback comments"]))
        assert _text(old["Feedback comments"]) in comment, "a comment would be lost"
        if comments is not None:
            comments[who] = comment
    return grades


def blackboard_import(data, sheet, people, comments=None):
    assert data.decode("utf-8-sig").startswith('"'), "comma files quote their cells"
    header, rows = _rows(data)
    assert set(header) <= set(sheet[0]), "an unknown column becomes a new text column"
    [column] = [heading for heading in header if re.search(r"\|\d+$", heading)]
    before = {row[2]: dict(zip(sheet[0], row, strict=True)) for row in sheet[1:]}
    by_login, grades = {who.login: who for who in people}, {}
    for row in rows:
        who, old = by_login[row["Username"]], before[row["Username"]]["Feedback to Learner"]
        _set(grades, who, row[column])
        comment = _text(row.get("Feedback to Learner", old))
        assert _text(old) in comment, "a comment would be lost"
        if comments is not None:
            comments[who] = comment
    return grades


def brightspace_import(data, sheet, people):
    header, rows = _rows(data)
    *identity, item, end = header
    assert identity and set(identity) <= {"OrgDefinedId", "Username"}
    assert end == "End-of-Line Indicator" and item.endswith(" Points Grade")
    assert item in [heading.partition(" <")[0] for heading in sheet[0]]
    known = {
        "OrgDefinedId": {who.number: who for who in people},
        "Username": {who.login: who for who in people},
    }
    grades = {}
    for row in rows:
        assert row[end] == "#"
        [who] = {known[name][row[name].removeprefix("#")] for name in identity if row[name]}
        _set(grades, who, row[item])
    return grades


IMPORTERS = {
    "canvas": canvas_import,
    "moodle": moodle_import,
    "blackboard": blackboard_import,
    "brightspace": brightspace_import,
}


def canvas_feedback(path, download, people):
    """The file that each person would get. `download` is what Canvas gave out."""

    def ids(name):
        return tuple(part for part in name.split("_") if part.isdigit())[:2]

    by_id, delivered = {who.canvas_id: who for who in people}, {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            user, attachment = ids(name)
            assert "/" not in name and not name.startswith("._")
            assert any(f"_{user}_{attachment}_" in given for given in download)
            delivered[by_id[user]] = archive.read(name)
    return delivered


def moodle_feedback(path, people, assignment=1):
    by_id, delivered = {who.participant(assignment): who for who in people}, {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            folder, file = name.split("/")
            assert not folder.startswith((".", "~")) and not file.startswith((".", "~"))
            _, participant, kind, plugin, _ = folder.split("_")
            assert (kind, plugin) == ("assignsubmission", "file")
            delivered[by_id[participant]] = archive.read(name)
    return delivered
