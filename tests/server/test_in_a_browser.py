from contextlib import closing

import pytest
import requests
from playwright.sync_api import expect
from server.independent_lms import IndependentLms
from server.tool import Tool, eventually
from support import answered, pacgrade

pytest_plugins = ["browsers"]
expect.set_options(timeout=30_000)

WRONG = "def hoeffding_bound(m, delta): return np.sqrt(np.log(1 / delta) / (2 * m))"


@pytest.fixture(scope="module")
def lms(hw1, tmp_path_factory):
    out = tmp_path_factory.mktemp("served")
    tool = Tool("--course", hw1.course.root, "--out", out, "--jobs", 1)
    try:
        with closing(IndependentLms(tool.url)) as lms:
            assert pacgrade("lti", "register", *lms.registration(), "--out", out).returncode == 0
            lms.tool_url = tool.url
            yield lms
    finally:
        tool.stop()


def visit(page, lms, user):
    page.goto(f"{lms.url}/course?as={user}")
    return page.frame_locator("iframe")


def test_from_deep_link_to_posted_score_with_third_party_cookies_blocked(page, lms, hw1):
    ordinary = {"name": "ordinary", "value": "1", "secure": True, "sameSite": "None"}
    page.context.add_cookies([ordinary | {"domain": "127.0.0.1", "path": "/"}])
    sent = []
    page.on("request", lambda request: sent.append(request))
    visit(page, lms, "teacher").get_by_role("button", name="Homework 1").click()
    expect(page.frame_locator("iframe").get_by_text("Added Homework 1")).to_be_visible()
    assert lms.item["lineItem"]["scoreMaximum"] == 100
    [launch] = [request for request in sent if request.url.endswith("/lti/launch")]
    assert "ordinary" not in launch.all_headers()["cookie"]

    tool = visit(page, lms, "ada")
    with page.expect_download() as download:
        tool.get_by_role("button", name="Download the handout").click()
    assert download.value.path().read_bytes() == hw1.student_copy.read_bytes()
    file = {"name": "hw1 (1).ipynb", "mimeType": "application/json", "buffer": answered(hw1, WRONG)}
    tool.get_by_label("Your notebook").set_input_files(file)
    tool.get_by_role("button", name="Hand in").click()
    expect(tool.locator(".score")).to_have_text("95 of 100")
    expect(tool.get_by_text("Hint.")).to_be_visible()
    eventually(lambda: lms.scores)
    assert [(score["userId"], score["scoreGiven"]) for score in lms.scores] == [("ada", 95)]

    tool = visit(page, lms, "teacher")
    expect(tool.get_by_role("row", name="Absent")).to_contain_text("missing")
    with page.expect_popup() as report:
        tool.get_by_role("button", name="Class report").click()
    expect(report.value.get_by_text("The one-sided bound")).to_be_visible()


@pytest.mark.parametrize("offers_storage", [True, False])
def test_a_frame_that_keeps_no_cookie_at_all(page, lms, offers_storage):
    lms.item = {"url": f"{lms.tool_url}/lti/launch?assignment=hw1"}
    lms.offers_storage = offers_storage

    def forget_cookies(request, launch=lms._launch):
        del lms._launch  # Only this once: a new window does keep them.
        return launch(request).replace("document.forms[0].submit()", "") + "<p>Paused</p>"

    lms._launch = forget_cookies
    tool = visit(page, lms, "bo")
    expect(tool.get_by_text("Paused")).to_be_visible()
    page.context.clear_cookies()
    tool.locator("form").evaluate("form => form.submit()")
    if not offers_storage:
        with page.expect_popup() as window:
            tool.get_by_role("button", name="Open in a new window").click()
        tool = window.value
    expect(tool.get_by_role("button", name="Hand in")).to_be_visible()


def test_the_demonstration_has_both_roles_and_no_lti(page):
    tool = Tool("--demo", "--jobs", 1)
    try:
        assert requests.get(f"{tool.url}/lti/keys").status_code == 404
        assert requests.get(tool.url, headers={"Host": "other.example.edu"}).status_code == 400
        page.goto(tool.url)
        with page.expect_download() as download:
            page.get_by_role("link", name="a notebook with mistakes").click()
        page.get_by_role("link", name="Be a student").click()
        page.get_by_label("Your notebook").set_input_files(download.value.path())
        page.get_by_role("button", name="Hand in").click()
        expect(page.get_by_text("Hint.").first).to_be_visible()
        page.goto(f"{tool.url}/demo/instructor")
        expect(page.get_by_role("row")).to_have_count(14)
    finally:
        tool.stop()
