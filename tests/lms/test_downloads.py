import zipfile
from datetime import UTC, datetime
from functools import partial

import pytest
from lms import builders as b
from lms.builders import ADA, KIM, NOON, ZOE, Work, write_folder, write_zip

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import IdKind
from pacgrade.lms import listings
from pacgrade.lms.downloads import open_downloads
from pacgrade.results import Status
from pacgrade.submissions import files as limits
from pacgrade.submissions.files import Refusal

WORKS = [Work(who, who.login.encode()) for who in (ADA, ZOE, KIM)]
FORMS = {
    **b.DOWNLOADS,
    "moodle old": partial(b.moodle_download, form="old folders"),
    "moodle flat": partial(b.moodle_download, form="flat"),
    "brightspace folders": partial(b.brightspace_download, folders=True),
}
PACKINGS = {
    "zip": lambda to, files: [write_zip(to / "d.zip", files)],
    "unpacked": lambda to, files: [write_folder(to / "d", files)],
    "zipped again on a Mac": lambda to, files: [
        write_zip(to / "d.zip", {f"d/{n}": d for n, d in files.items()} | {"__MACOSX/._d": b""})
    ],
    "zip in a folder": lambda to, files: [write_zip(to / "d.zip", files).parent],
}


def read(paths):
    with open_downloads(paths, "hw1") as found:
        return {a.id: sorted(file.data for file in a.read()) for a in found.attempts}


def attempts(tmp_path, files):
    with open_downloads([write_zip(tmp_path / "d.zip", files)], "hw1") as found:
        return found.attempts


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("form", FORMS)
def test_each_download_gives_each_student_their_own_file(tmp_path, form, packing):
    found = read(PACKINGS[packing](tmp_path, FORMS[form](WORKS)))
    assert sorted(found.values()) == [[b"aquill"], [b"kvale"], [b"z_omarr"]]
    assert {id.partition("/")[0] for id in found} == {form.split()[0]}


@pytest.mark.parametrize("form", ["canvas", "moodle", "blackboard"])
def test_a_shell_glob_reads_as_the_folder_does(tmp_path, form):
    folder = write_folder(tmp_path, FORMS[form](WORKS))
    assert read(list(folder.iterdir())) == read([folder])


@pytest.mark.parametrize(
    ("form", "time"),
    [
        ("canvas", None),
        ("moodle", None),
        ("blackboard", NOON),
        ("brightspace", NOON),
        ("gradescope", NOON.replace(microsecond=123456, tzinfo=UTC)),
    ],
)
def test_a_time_is_given_only_where_the_format_has_one(tmp_path, form, time):
    assert {a.submitted_at for a in attempts(tmp_path, FORMS[form](WORKS))} == {time}


@pytest.mark.parametrize("form", ["blackboard", "brightspace"])
def test_several_attempts_come_in_order_of_time(tmp_path, form):
    times = [datetime(2027, 2, 9, 0, 7), datetime(2027, 2, 9, 21, 26), datetime(2027, 2, 10, 11, 9)]
    found = attempts(tmp_path, FORMS[form]([Work(ADA, b"", at=at) for at in times]))
    assert [attempt.submitted_at for attempt in found] == times


def test_canvas_names(tmp_path):
    names = [
        "quillada_LATE_4001_990001_hw1-1.ipynb",
        "quillada_LATE_4001_990002_1_notes.py",
        "team_1_4002_990003_hw1.ipynb",
        "LATE_anon_acJ4Q_990004_hw1.ipynb",
        "valekim_4003_link.html",
        "王明_4005_990005_2027_02_01_hw.ipynb",
    ]
    found = attempts(tmp_path, dict.fromkeys(names, b""))
    assert {a.id: (a.is_late, a.feedback_name) for a in found} == {
        "canvas/4001/990001+990002": (True, "quillada_4001_990001_feedback.html"),
        "canvas/4002/990003": (False, "team1_4002_990003_feedback.html"),
        "canvas/acJ4Q/990004": (True, "anon_acJ4Q_990004_feedback.html"),
        "canvas/4003/": (False, ""),
        "canvas/4005/990005": (False, "王明_4005_990005_feedback.html"),
    }


@pytest.mark.parametrize(
    "names",
    [
        ["hw1_2027_10_15T09_30_00_123456.zip", "hw1_2027_10_16T09_30_00_123456.zip"],
        ["ada_2027_11_5.ipynb", "kim_2027_11_6.ipynb"],
        ["hw_1_2_ada.ipynb", "hw_1_2_kim.ipynb"],
        ["ada.ipynb", "kim.ipynb", "Ada Quill_1_assignsubmission_file_x.ipynb"],
    ],
)
def test_plain_names_that_resemble_an_lms_stay_plain(tmp_path, names):
    found = read([write_folder(tmp_path, dict.fromkeys(names, b"x"))])
    assert list(found) == sorted(f"file/{name.rpartition('.')[0]}" for name in names)


def test_moodle_anonymous_groups_and_online_text(tmp_path):
    files = {f"Teilnehmer_{n}_assignsubmission_file/a.ipynb": b"" for n in (1, 2)}
    files["Teilnehmer_1_assignsubmission_onlinetext/onlinetext.html"] = b""
    assert [a.people[0].name for a in attempts(tmp_path, files)] == ["", ""]
    [default] = attempts(tmp_path, {"Default group_assignsubmission_file/a.ipynb": b""})
    assert (default.people[0].name, default.feedback_name) == ("Default group", "")


def test_blackboard_receipt_links_a_mangled_file(tmp_path):
    files = b.blackboard_download(WORKS)
    receipt = "HW_1_z_omarr_attempt_2027-02-01-12-05-00.txt"
    files[receipt] = "Naam: Zoë (z_omarr)\n\tBestandsnaam: a81f.ipynb\n".encode()
    found = read([write_zip(tmp_path / "d.zip", files | {"a81f.ipynb": b"mangled"})])
    assert found["blackboard/z_omarr/2027-02-01-12-05-00"] == [b"mangled", b"z_omarr"]


def test_blackboard_without_receipts(tmp_path):
    files = {n: d for n, d in b.blackboard_download(WORKS).items() if not n.endswith(".txt")}
    logins = [a.people[0].ids[IdKind.LOGIN] for a in attempts(tmp_path, files)]
    assert logins == ["aquill", "kvale", "z_omarr"]


def test_a_file_sent_by_email_and_put_into_the_download_is_kept(tmp_path):
    folder = write_folder(tmp_path, b.canvas_download(WORKS) | {"naway.ipynb": b"late"})
    assert read([folder])["file/naway"] == [b"late"]


@pytest.mark.parametrize(
    "names",
    [
        ["class/ada.ipynb", "class/kim.ipynb", "class/zoe.zip"],
        ["ada/hw1.ipynb", "kim/hw1.ipynb", "zoe/work/hw1.ipynb"],
        [f"s{n:02}.ipynb" for n in range(12)],
    ],
)
def test_a_zip_of_a_class_reads_as_its_folder(tmp_path, names):
    files = {name: name.encode() for name in names}
    folder = write_folder(tmp_path / "f", {n.removeprefix("class/"): d for n, d in files.items()})
    assert read([write_zip(tmp_path / "all.zip", files)]) == read([folder])


@pytest.mark.parametrize(
    "names",
    [
        ["hw1.ipynb", "__zip_filename__", ".OTTER_LOG"],
        ["hw1.ipynb", "perceptron.ipynb", "plots.py", "sandbox.ipynb"],
        ["hw1_ada.ipynb", "hw1_ada_final.ipynb", "hw1_ada (2).ipynb"],
        ["a/hw1.ipynb", "b/hw1.ipynb"],
    ],
)
def test_a_students_own_zip_stays_one_submission(tmp_path, names):
    assert list(read([write_zip(tmp_path / "ada.zip", dict.fromkeys(names, b""))])) == ["file/ada"]


def test_a_bomb_or_a_broken_file_stops_only_its_own_attempt(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    path = tmp_path / "d.zip"
    works = [Work(ADA, bytes(2000)), Work(ZOE, b"to be broken"), Work(KIM, b"fine")]
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in b.canvas_download(works).items():
            archive.writestr(name, data)
    path.write_bytes(path.read_bytes().replace(b"to be broken", b"it is broken"))
    with open_downloads([path], "hw1") as found:
        bomb, broken, fine = found.attempts
        for attempt, status in ((bomb, Status.TOO_LARGE), (broken, Status.UNREADABLE)):
            with pytest.raises(Refusal) as refusal:
                attempt.read()
            assert refusal.value.status is status
        assert fine.read()[0].data == b"fine"


def test_a_link_in_an_unpacked_download_is_not_followed(tmp_path):
    (tmp_path / "master.ipynb").write_text("answers")
    (tmp_path / "d").mkdir()
    (tmp_path / "d/quillada_4001_990001_hw1.ipynb").symlink_to(tmp_path / "master.ipynb")
    with pytest.raises(Refusal, match="link"):
        read([tmp_path / "d"])


def test_a_download_cut_short_or_past_its_limit_is_an_error(tmp_path, monkeypatch):
    path = write_zip(tmp_path / "d.zip", b.canvas_download(WORKS))
    with monkeypatch.context() as patch, pytest.raises(PacgradeError, match="too many files"):
        patch.setattr(listings, "MAX_ZIP_DIRECTORY_BYTES", 100)
        read([path])
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(PacgradeError, match="cut short"):
        read([path])
