import pytest
from lms.builders import write_csv
from support import pacgrade

from pacgrade.authoring.synthetic import write_demo_class

pytest_plugins = ["browsers"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, hw1):
    root = tmp_path_factory.mktemp("class")
    write_demo_class(hw1, root / "in", 12)
    (root / "in/synthetic-endless-loop.ipynb").unlink()
    listed = [path.stem for path in (root / "in").iterdir() if path.stem != "synthetic-12"]
    rows = [["Username", "Name"], *([key, ""] for key in listed), ["absent", "<img src=x>"]]
    roster = write_csv(root / "roster.csv", rows)
    done = pacgrade(
        "grade",
        "hw1",
        root / "in",
        "--roster",
        roster,
        "--out",
        root / "out",
        "--course",
        hw1.course.root,
    )
    assert done.returncode == 0, done.stderr
    return root / "out/hw1"


@pytest.fixture
def report(page, folder):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder / "report.html").as_uri())
    yield page
    assert all(url.startswith("file:") and url.endswith(".html") for url in requests)


def test_what_needs_attention_comes_first(report):
    assert report.locator("section").first.get_attribute("id") == "attention"
    concerns = report.locator("#attention summary .what").all_inner_texts()
    assert concerns == ["Unreadable", "Unmatched", "Refused by the sandbox", "Untouched", "Missing"]
    assert report.locator("#reteach .finding").count() >= 6
    assert report.locator("img").count() == 0


def test_the_table_sorts_searches_and_links_to_feedback(report):
    report.locator("#roll thead").get_by_text("Score").click()
    scores = report.locator("#roll tbody tr td.number:not(.faint)").all_inner_texts()
    known = [float(score) for score in scores if score]
    assert len(set(known)) > 3 and known in (sorted(known), sorted(known, reverse=True))
    report.get_by_label("Search").fill("untouched")
    [row] = report.locator("#roll tbody tr:visible").all()
    row.get_by_role("link").click()
    assert report.locator(".score").inner_text() == "0 of 100"


def test_pages_fit_a_phone_and_print(report, folder):
    assert report.pdf().startswith(b"%PDF")
    report.set_viewport_size({"width": 360, "height": 700})
    for path in [folder / "report.html", *(folder / "feedback").iterdir()]:
        report.goto(path.as_uri())
        assert report.evaluate("document.documentElement.scrollWidth") <= 360, path.name
