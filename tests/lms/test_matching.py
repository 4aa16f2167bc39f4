from dataclasses import replace
from itertools import count

import msgspec
import pytest
from lms import builders as b
from lms.builders import ABSENT, ADA, CLASS, KIM, OTHER_KIM, ZOE, Work

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import Student, StudentFinder
from pacgrade.lms.downloads import open_downloads
from pacgrade.lms.matching import match_students
from pacgrade.lms.rosters import read_roster


def works(*people):
    return [Work(who, who.login.encode()) for who in people]


AMBIGUOUS, UNMATCHED, GROUP = DOUBTS = ("could be", "matches nobody", "If that is a group")


class Term:
    """Keeps the students between runs, as the gradebook does."""

    def __init__(self, folder):
        self.paths, self.known = (folder / str(n) for n in count()), []

    def run(self, assignment, files, *sheets):
        """The owners' keys, by the content of each attempt."""
        rosters = [read_roster(b.write_csv(next(self.paths), rows)) for rows in sheets]
        with open_downloads([b.write_folder(next(self.paths), files)], assignment) as found:
            self.last = match_students(assignment, found.attempts, rosters, self.known)
            stored = msgspec.json.encode(self.last.students)
            self.known = msgspec.json.decode(stored, type=list[Student])
            again = match_students(assignment, found.attempts, rosters, self.known)
            assert again == self.last._replace(merged={}), "a second run changes nothing"
            return {a.read()[0].data.decode(): self.last.owners[a.id] for a in found.attempts}

    def student(self, keys):
        [key] = keys
        return StudentFinder(self.known).find(key)

    @property
    def doubts(self):
        return sorted(kind for d in self.last.doubts for kind in DOUBTS if kind in d.message)


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


@pytest.mark.parametrize("lms", b.DOWNLOADS)
def test_keys_last_through_a_term_in_which_the_roster_comes_late(term, lms):
    def files(number):
        options = {"assignment": number} if lms == "moodle" else {}
        return b.DOWNLOADS[lms](works(ADA, ZOE), **options)

    first = term.run("hw1", files(1))
    assert term.run("hw2", files(2)) == first
    sheet = b.moodle_sheet(CLASS, assignment=3) if lms == "moodle" else None
    assert term.run("hw3", files(3), sheet or b.SHEETS.get(lms, b.plain_sheet)(CLASS)) == first
    assert term.run("hw4", files(4)) == first
    assert (len(term.known), len(term.last.missing), term.doubts) == (5, 3, [])
    assert term.student(first["z_omarr"]).name == ZOE.name


@pytest.mark.parametrize("lms", b.DOWNLOADS)
def test_a_plain_roster_matches_any_download_and_namesakes_stay_apart(term, lms):
    owners = term.run("hw1", b.DOWNLOADS[lms](works(*CLASS[:4])), b.plain_sheet(CLASS))
    assert [term.student(owners[who.login]).email for who in (ADA, ZOE)] == [ADA.email, ZOE.email]
    assert owners["kvale"] != owners["kvale2"]
    emails = [term.student(owners[who.login]).email for who in (KIM, OTHER_KIM)]
    if lms in ("gradescope", "blackboard"):
        assert (emails, term.doubts) == ([KIM.email, OTHER_KIM.email], [])
    else:
        assert (emails, term.doubts) == (["", ""], [AMBIGUOUS] * 2)


def test_brightspace_namesakes_are_told_apart_by_a_username_in_the_file_name(term):
    files = b.brightspace_download(works(KIM, OTHER_KIM), usernames=True)
    owners = term.run("hw1", files, b.brightspace_sheet(CLASS))
    assert owners == {"kvale": ["kvale"], "kvale2": ["kvale2"]}


def test_two_who_claim_one_name_on_the_roster_are_not_guessed(term):
    term.run("hw1", b.brightspace_download(works(KIM, OTHER_KIM)), b.brightspace_sheet([KIM]))
    assert (term.doubts, term.last.missing) == ([AMBIGUOUS] * 2, ["kvale"])


def test_the_remedy_in_the_message_works(term):
    files, sheet = b.brightspace_download(works(OTHER_KIM)), b.brightspace_sheet([KIM, OTHER_KIM])
    [stand_in] = term.run("hw1", files, sheet)["kvale2"]
    assert "put '50004' in a 'Brightspace ID' column" in term.last.doubts[0].message
    sheet = [[*row, id] for row, id in zip(sheet, ["Brightspace ID", "", "50004"], strict=True)]
    assert term.run("hw1", files, sheet) == {"kvale2": ["kvale2"]}
    assert (term.last.merged, term.doubts) == ({stand_in: "kvale2"}, [])


def test_moodle_namesakes_are_joined_up_once_the_worksheets_come(term):
    files = {n: b.moodle_download(works(KIM, OTHER_KIM), assignment=n) for n in (1, 2)}
    first = term.run("hw1", files[1])
    term.run("hw2", files[2])
    assert term.doubts == [AMBIGUOUS] * 2
    for n in (1, 2):
        assert term.run(f"hw{n}", files[n], b.moodle_sheet([KIM, OTHER_KIM], assignment=n)) == first
    assert len(term.known) == 2


def test_moodle_namesakes_once_taken_for_one_person_are_parted(term):
    one, two = b.moodle_download(works(KIM)), b.moodle_download(works(OTHER_KIM), assignment=2)
    term.run("hw1", one)
    term.run("hw2", two)
    first = term.run("hw1", one, b.moodle_sheet(CLASS))
    second = term.run("hw2", two, b.moodle_sheet(CLASS, assignment=2))
    assert term.student(first["kvale"]).email == KIM.email
    assert term.student(second["kvale2"]).email == OTHER_KIM.email
    assert len(term.known) == 5


def test_last_weeks_worksheet_serves_as_a_roster(term):
    owners = term.run("hw2", b.moodle_download(works(ADA), assignment=2), b.moodle_sheet(CLASS))
    assert (owners, term.doubts) == ({"aquill": [ADA.email]}, [])


def test_plain_files_by_login_name_address_or_number(term):
    names = ["hw1_aquill", "O'Marr-Nunez, Zoe", OTHER_KIM.email, ABSENT.number, "Kim Vale", "who"]
    owners = term.run("hw1", {f"{n}.ipynb": n.encode() for n in names}, b.canvas_sheet(CLASS))
    keys = ["aquill", "z_omarr", "kvale2", "naway", "Kim Vale", "who"]
    assert [owners[name] for name in names] == [[key] for key in keys]
    assert term.doubts == [AMBIGUOUS, UNMATCHED]


def test_plain_files_keep_their_names_as_keys(term):
    files = {"ada.ipynb": b"1", "Ada.ipynb": b"2", "kim/hw.ipynb": b"3"}
    first = term.run("hw1", files)
    assert first == {"2": ["Ada"], "1": ["ada-2"], "3": ["kim"]}
    assert term.run("hw2", files) == first


def test_a_roster_of_names_alone(term):
    sheet = [["Name"], *([who.name] for who in CLASS)]
    assert term.run("hw1", b.canvas_download(works(ADA)), sheet) == {"aquill": ["Ada Quill"]}
    assert len(term.last.missing) == 4


def test_a_student_who_drops_is_no_longer_missing_and_a_new_address_keeps_the_key(term):
    files = b.canvas_download(works(ADA))
    first = term.run("hw1", files, b.canvas_sheet([ADA, ABSENT]))
    renamed = replace(ADA, family="Reed", login="areed")
    assert term.run("hw2", b.canvas_download(works(renamed)), b.canvas_sheet([renamed])) == {
        "areed": first["aquill"]
    }
    assert term.last.missing == []


TEAM = [replace(who, group="Team 1") for who in (ADA, ZOE)]


def test_canvas_group_needs_a_roster_with_groups(term):
    files = b.canvas_download(works(TEAM[0]))
    assert term.run("hw1", files, b.canvas_sheet(CLASS)) == {"aquill": ["aquill"]}
    assert term.doubts == [GROUP]
    both = {"aquill": ["aquill", "z_omarr"]}
    assert term.run("hw1", files, b.canvas_sheet(CLASS), b.plain_sheet(TEAM)) == both
    assert (term.run("hw1", files), term.doubts) == (both, [])


def test_a_moodle_group_id_is_not_taken_for_a_participant(term):
    files = {f"Team 1_{KIM.participant()}_assignsubmission_file/hw1.ipynb": b"team"}
    assert term.run("hw1", files, b.moodle_sheet(CLASS)) == {"team": ["Team 1"]}
    assert term.doubts == [UNMATCHED]
    assert term.run("hw1", files, b.moodle_sheet([*TEAM, KIM])) == {"team": [ADA.email, ZOE.email]}


def test_gradescope_group(term):
    files = b.gradescope_download(works(ADA), partners={ADA: [ZOE]})
    assert term.run("hw1", files, b.canvas_sheet(CLASS)) == {"aquill": ["aquill", "z_omarr"]}


@pytest.mark.parametrize(
    ("sheet", "key"), [(b.plain_sheet, ZOE.email), (b.canvas_sheet, ZOE.login)]
)
def test_a_classmates_number_typed_into_gradescope_takes_nobodys_place(term, sheet, key):
    files = b.gradescope_download(works(replace(ZOE, serial=ADA.serial)))
    assert term.run("hw1", files, sheet(CLASS)) == {"z_omarr": [key]}


def test_finding_a_student(term):
    term.run("hw1", b.canvas_download(works(ADA)), b.canvas_sheet(CLASS))
    find = StudentFinder(term.known).find
    assert {find(text).key for text in ("AQuill", "Quill, Ada", "700001", "4001")} == {"aquill"}
    with pytest.raises(PacgradeError, match="kvale or kvale2"):
        find("kim vale")
    with pytest.raises(PacgradeError, match="no student"):
        find("Ada")
