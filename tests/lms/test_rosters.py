from datetime import datetime

import openpyxl
import pytest
from lms import builders as b
from lms.builders import ADA, CLASS, write_csv

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import IdKind
from pacgrade.lms.rosters import read_roster
from pacgrade.tables import reading
from pacgrade.tables.cells import parse_number
from pacgrade.tables.reading import read_table
from pacgrade.tables.writing import csv_bytes, write_table

SHEETS = b.SHEETS | {"plain": b.plain_sheet}


def workbook(path, rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this class"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)
    return path


SAVED = {
    "Excel in Germany": lambda p, rows: write_csv(p, rows, "cp1252", delimiter=";"),
    "Unicode text": lambda p, rows: write_csv(p, rows, "utf-16", delimiter="\t"),
    "BOM and old Mac lines": lambda p, rows: write_csv(p, rows, "utf-8-sig", lineterminator="\r"),
    "a title and gaps": lambda p, rows: write_csv(p, [["Name", "CS 1"], [], *rows, [], ["", ""]]),
    "capitals": lambda p, rows: write_csv(p, [[f" {h.upper()} " for h in rows[0]], *rows[1:]]),
    "xlsx": workbook,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("lms", SHEETS)
def test_a_roster_reads_the_same_however_it_is_saved(tmp_path, lms, saved):
    clean = read_roster(write_csv(tmp_path / "clean.csv", SHEETS[lms](CLASS)))
    assert (clean.platform, [p.name for p in clean.people]) == (lms, [w.name for w in CLASS])
    other = read_roster(SAVED[saved](tmp_path / "other", SHEETS[lms](CLASS)))
    assert (other.platform, other.people) == (clean.platform, clean.people)


@pytest.mark.parametrize("name", ["固绊沽获固绊沽获固", "Иван Петров", "Łukasz", "علی\u200cرضا"])
def test_utf8_is_never_taken_for_another_encoding(tmp_path, name):
    rows = b.moodle_sheet([b.Someone(name, "", "x", 9), *CLASS])
    assert read_roster(write_csv(tmp_path / "r.csv", rows)).people[0].name == name


def test_someone_in_two_sections_is_one_person(tmp_path):
    header, row = b.plain_sheet([ADA])
    rows = [header, row, [*row[:3], "B", ""], ["Total", "", "1"]]
    [ada] = read_roster(write_csv(tmp_path / "r.csv", rows)).people
    assert (ada.section, ada.ids) == ("A and B", {IdKind.NUMBER: ADA.number})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,ID\nAda,1\nKim,1", "row 3: row 2 has the same id"),
        ("Name,Email\nAda,a@x.edu\nKim,a@x.edu", "row 3: row 2 has the same id"),
        ("Name,ID\nAda,1.23457E+11", "rounded"),
        ("Name,ID\nQuill, Ada,1", "row 2: it has more cells"),
        ('Name,ID\n"Ada,1\nKim,2', "row 2: a quotation mark"),
        ("Name,Email,e-mail\nAda,a@x.edu,b@x.edu", "two columns"),
        ("Ada,1\nKim,2", "no row of column names"),
        ("", "no row of column names"),
        ("Name,ID\n", "lists no students"),
        ("PK\x03\x04 and no more", "damaged"),
    ],
)
def test_a_faulty_roster_names_the_cause(tmp_path, text, cause):
    (tmp_path / "r.csv").write_text(text)
    with pytest.raises(PacgradeError, match=cause):
        read_roster(tmp_path / "r.csv")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_UNPACKED_BYTES", "MAX_ROWS", "MAX_CELLS"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 3)
    with pytest.raises(PacgradeError, match="over"):
        read_roster(workbook(tmp_path / "r.xlsx", b.plain_sheet(CLASS)))


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_text_survives_a_round_trip(tmp_path, name):
    texts = ["=1+1", "-x", "@a", "+1+1", "-", "-2.5", "007", 'a,"b"\nc', "#N/A", "王明", "'tis"]
    write_table(tmp_path / name, [["key"], *([text] for text in texts)])
    assert [row.at(0) for row in read_table(tmp_path / name, ["KEY"]).rows] == texts


def test_formulas_are_neutralised_and_numbers_are_not():
    cells = ["=1", " @x", "-1+1", "\tx", "-1", -1.5, None]
    assert csv_bytes([cells], bom=False) == b"'=1,' @x,'-1+1,'\tx,-1,-1.5,\r\n"


def test_xlsx_values_become_text(tmp_path):
    rows = [["a", "b", "c", "d"], [7.0, 0.1 + 0.2, datetime(2027, 1, 2), datetime(2027, 1, 2, 9)]]
    [row] = read_table(workbook(tmp_path / "t.xlsx", rows), ["a"]).rows
    assert row.cells == ["7", "0.3", "2027-01-02", "2027-01-02 09:00:00"]


def test_numbers():
    texts = ["7,5", "7.5", "1,000.00", "1.000,50", "0,125", ".5"]
    assert list(map(parse_number, texts)) == [7.5, 7.5, 1000, 1000.5, 0.125, 0.5]
    for text in ("1,000", "nan", "inf", "", "7/10"):
        with pytest.raises(ValueError, match=r"number|thousands"):
            parse_number(text)
