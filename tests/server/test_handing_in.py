import http.client
import os
import threading
import time

import pytest
import requests
from desks import work
from server.fake_lms import INSTRUCTOR, LEARNER, SPEC
from server.tool import eventually, field
from support import pacgrade, zipped

from pacgrade.errors import PacgradeError
from pacgrade.server.queueing import FairQueue
from pacgrade.server.web import limits


@pytest.fixture
def settings(campus, lms):
    """Sets top-level settings, and waits until the server has read them."""

    def change(text):
        title = f"Tiny {time.time()}"
        plain = campus.desk.plain_settings.replace('"Tiny"', f'"{title}"')
        campus.desk.settings.write_text(f"{text}\n{plain}")
        eventually(lambda: title in campus.open(lms, "watcher", [""]).text)

    yield change
    change("")


def hand_in(campus, lms, subject, content, **where):
    return campus.tool.upload(campus.open(lms, subject, **where), content)


@pytest.mark.parametrize("rules", ["canvas", "moodle"])
def test_scores_reach_the_lms_and_changes_follow_without_a_new_attempt(campus, new_lms, rules):
    lms = new_lms(rules)
    page = hand_in(campus, lms, "ada", work(5))
    assert "f(50)" in page.text and "Feedback on attempt 1" in page.text
    eventually(lambda: lms.grade("ada") == 6)
    page = campus.tool.upload(page, zipped({"tiny.ipynb": work(60), ".OTTER_LOG": b""}), "x.zip")
    eventually(lambda: lms.grade("ada") == 10)
    assert "f(50)" in campus.tool.press(page, "/assignment", attempt=1).text
    submitted = lms.scores["c1", "ada"]["submission"]
    assert "does not use up" in campus.tool.upload(page, b"%PDF").text
    campus.command(lms, "override", "ada@example.edu", "--points", 9, "--reason", "appeal")
    eventually(lambda: lms.grade("ada") == 9)
    assert lms.scores["c1", "ada"]["submission"] == submitted
    assert len(lms.attempts["c1", "ada"]) == (2 if rules == "canvas" else 0)


def test_a_regrade_is_passed_back_and_a_broken_check_clears_nothing(campus, lms):
    hand_in(campus, lms, "ada", work(60))
    eventually(lambda: lms.grade("ada") == 10)
    campus.desk.change_checks("assert student.f(50) == 50", "student.f(70) / 0")
    try:
        with pytest.raises(PacgradeError, match="no grade has changed"):
            campus.command(lms, "regrade --yes")
        eventually(lambda: "checks have changed" in campus.open(lms, "t", [INSTRUCTOR]).text)
        assert lms.grade("ada") == 10
        campus.desk.change_checks("student.f(70) / 0", "assert student.f(70) == 70")
        campus.command(lms, "regrade --yes")
        eventually(lambda: lms.grade("ada") == 6)
    finally:
        campus.desk.change_checks("f(70) == 70", "f(50) == 50")
    assert len(lms.attempts["c1", "ada"]) == 1
    eventually(lambda: "checks have changed" in campus.open(lms, "t", [INSTRUCTOR]).text)


def test_staff_see_the_roster_the_report_and_what_has_not_arrived(campus, lms):
    lms.members = [{"user_id": name, "roles": ["Learner"], "name": f"<{name}>"} for name in "abc"]
    lms.members += [{"user_id": "ada", "roles": [LEARNER]}, {"user_id": "t", "roles": [INSTRUCTOR]}]
    page, staff = campus.open(lms, "ada"), campus.open(lms, "t", [INSTRUCTOR])
    assert staff.text.count("missing") == 4 and "&lt;c&gt;" in staff.text
    lms.failing = 2
    campus.tool.upload(page, work())
    eventually(lambda: "Ada, 10: http" in campus.tool.press(staff, "/staff").text)
    lms.failing = 0
    eventually(lambda: "Ada, 10" not in campus.tool.press(staff, "/staff").text)
    assert lms.grade("ada") == 10
    assert "Class report for 4 students" in campus.tool.press(staff, "/staff/report").text
    assert (
        "f is right" in campus.tool.press(staff, "/staff/feedback", student="ada@example.edu").text
    )


def test_a_link_with_no_line_item_gets_one(campus, lms):
    campus.open(lms, "t", [INSTRUCTOR])
    claims = lms.claims("ada", [LEARNER], "tiny")
    del claims[f"{SPEC}lti-ags/claim/endpoint"]["lineitem"]
    campus.tool.upload(campus.tool.launch(lms, claims), work())
    eventually(lambda: lms.grade("ada") == 10)
    assert [item["resourceLinkId"] for item in lms.line_items] == ["l1"]


def test_courses_and_institutions_with_the_same_ids_stay_apart(campus, new_lms):
    one, other = new_lms(), new_lms()
    places = [(one, "c1", 100), (one, "c2", 5), (other, "c1", 0)]
    for lms, course, cap in places:
        assert "attempt 2" not in hand_in(campus, lms, "ada", work(cap), course=course).text
    eventually(lambda: [lms.grade("ada", course) for lms, course, _ in places] == [10, 6, 0])


def test_no_student_reaches_anothers_work_or_the_staffs_pages(campus, lms):
    ada = hand_in(campus, lms, "ada", work(5))
    # Names and addresses are often the student's own to edit.
    same_address = lms.claims("eve", [LEARNER], "tiny") | {
        "email": "ada@example.edu",
        "name": "Ada",
    }
    eve = campus.tool.launch(lms, same_address)
    assert "f(50)" not in campus.tool.press(eve, "/assignment", attempt=1, student="ada").text
    for path in ("/staff", "/staff/report", "/staff/feedback", "/staff/publish"):
        assert campus.tool.press(eve, path, student="ada@example.edu").status_code == 403
    forged = field(ada, "session").partition(".")[0] + "." + field(eve, "session").partition(".")[2]
    assert campus.tool.post("/assignment", {"session": forged}).status_code == 400
    for path in ("/demo/instructor", "/", "/docs"):
        assert requests.get(campus.tool.url + path).status_code == 404
    handout = campus.tool.press(eve, "/handout").content
    assert handout == campus.desk.assignment.student_copy.read_bytes()


def test_the_limit_on_attempts_holds_against_repeats_and_races(campus, lms, settings):
    late = "due = 2020-01-01T00:00:00, late_percent = 1, late_max_percent = 10"
    settings(f"policy = {{ max_attempts = 2, {late} }}")
    page = campus.open(lms, "ada")
    for _ in range(2):
        assert "used 1 of 2" in campus.tool.upload(page, work()).text
    statuses = []

    def send(cap):
        statuses.append(campus.tool.upload(page, work(cap)).status_code)

    racers = [threading.Thread(target=send, args=[cap]) for cap in range(1, 5)]
    for step in ("start", "join"):
        for racer in racers:
            getattr(racer, step)()
    assert sorted(statuses) == [200, 403, 403, 403]
    eventually(lambda: lms.grade("ada") == 5)


@pytest.mark.parametrize("visibility", ["after_published", "after_due_date"])
def test_held_back_scores_show_nowhere_until_released(campus, lms, settings, visibility):
    settings(f'feedback = "{visibility}"\npolicy.due = 2999-01-01T00:00:00')
    page = hand_in(campus, lms, "ada", zipped({"a.ipynb": work(5), "b.ipynb": work(0)}))
    assert "a.ipynb 6" not in page.text
    assert "has not released" in page.text and "f(50)" not in page.text and "<td>6" not in page.text
    time.sleep(2.5)
    assert lms.scores == {}
    if visibility == "after_published":
        campus.tool.press(campus.open(lms, "t", [INSTRUCTOR]), "/staff/publish")
    else:
        settings(f'feedback = "{visibility}"\npolicy.due = 2020-01-01T00:00:00')
    eventually(lambda: lms.grade("ada") == 6)
    assert "f(50)" in campus.tool.press(page, "/assignment").text
    after_publishing = campus.command(lms, "show").partition("published the scores")[2]
    assert "the settings were edited" not in after_publishing


def test_size_and_rate_are_limited_before_the_body_is_read(campus, lms):
    for path, size in ("/upload", 101 * 2**20), ("/lti/login", 2**20):
        connection = http.client.HTTPConnection("127.0.0.1", campus.tool.port, timeout=30)
        connection.request("POST", path, headers={"Content-Length": str(size)})
        assert connection.getresponse().status == 413
        connection.close()
    page = campus.open(lms, "ada")
    statuses = [campus.tool.upload(page, b"x").status_code for _ in range(limits.MAX_UPLOADS + 1)]
    assert statuses == [200] * limits.MAX_UPLOADS + [429]
    assert hand_in(campus, lms, "bo", work()).status_code == 200


def test_one_students_queue_cannot_starve_the_class():
    queue = FairQueue()
    for job in ("a1", "a2", "a3", "b1", "c1", "a1"):
        queue.put(job[0], job)
    taken = [queue.take(0) for _ in range(4)]
    assert [turn and turn.job for turn in taken] == ["a1", "b1", "c1", None]
    queue.finish(taken[0])
    assert queue.take(0).job == "a2"


def test_an_upload_is_graded_and_posted_after_a_crash(campus, lms):
    page = campus.open(lms, "ada")
    campus.tool.upload(campus.open(lms, "bo"), work(5))
    lms.failing = 2
    slow = work().replace(b"def f", b"import time; time.sleep(1.5)\\ndef f")

    def send():
        with pytest.raises(requests.ConnectionError):
            campus.tool.upload(page, slow)

    sender = threading.Thread(target=send)
    sender.start()
    eventually(lambda: "safely stored" in campus.tool.press(page, "/assignment").text)
    campus.tool.stop(kill=True)
    sender.join()
    lms.failing = 0
    campus.tool.start()
    eventually(lambda: (lms.grade("ada"), lms.grade("bo")) == (10, 6))
    assert "Feedback on attempt 1" in campus.tool.press(page, "/assignment").text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "public https address"),
        (["--demo"], "--demo takes no"),
        ([], "Another `pacgrade serve`"),
    ],
)
def test_it_refuses_to_start_unsafely(campus, options, cause):
    done = pacgrade(
        "serve", "--port", 0, "--course", campus.desk.root, "--out", campus.out, *options
    )
    assert done.returncode == 2 and cause in done.stderr


def test_it_does_not_start_without_a_sandbox(campus, tmp_path):
    def without_landlock():
        import pyseccomp

        rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        rules.add_rule(pyseccomp.ERRNO(38), 444)
        rules.load()

    places = ["--course", campus.desk.root, "--out", tmp_path]
    done = pacgrade("serve", "--port", 0, *places, preexec_fn=without_landlock, env=os.environ)
    assert done.returncode == 2 and "Nothing was graded" in done.stderr
