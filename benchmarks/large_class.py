"""The commands that follow grading, on a Canvas download of each size.

python -m benchmarks.large_class [SIZE...] [--keep DIR]

Only 100 students are really graded. The rest take one of those results, each with code of their
own, so that the search for similarity has its full work to do.
"""

import argparse
import random
import shutil
from pathlib import Path

from msgspec.structs import replace

from benchmarks.classes import distinct_students, run_pacgrade, workshop
from benchmarks.similarity_classes import as_cells, plain_answers
from pacgrade.authoring import trials
from pacgrade.authoring.synthetic import notebook_bytes
from pacgrade.course import Course
from pacgrade.gradebook.store import Gradebook
from pacgrade.grading.pool import Pool
from pacgrade.lms.downloads import open_downloads
from pacgrade.lms.intake import take_in
from pacgrade.results import Result
from tests.lms import builders


def measure(size: int, folder: Path, graded: list[tuple[bytes, Result]]) -> None:
    people, rng, out = builders.many(size), random.Random(0), folder / "out"
    works = [builders.Work(who, graded[n % len(graded)][0]) for n, who in enumerate(people)]
    download = builders.write_zip(folder / "download.zip", builders.canvas_download(works))
    sheet = builders.write_csv(folder / "sheet.csv", builders.canvas_sheet(people))
    with Gradebook.open(out, create=True) as book, open_downloads([download], "hw1") as found:
        take_in(book, "hw1", found.attempts)
        with book.transaction():
            for number, stored in enumerate(book.waiting("hw1", "")):
                result = graded[number % len(graded)][1]
                book.save_result(stored.id, replace(result, own_cells=as_cells(plain_answers(rng))))
    rerun = ("grade", "hw1", download, "--roster", sheet)
    run_pacgrade(*rerun, "--out", out)
    for label, command in {
        "unchanged rerun, with report and upload": rerun,
        "report with similarity": ("report", "hw1"),
        "export to Canvas": ("export", "hw1", "--to", "canvas", "--sheet", sheet),
        "export to xlsx": ("export", "--to", "xlsx"),
        "show": ("show", "hw1", "user10"),
    }.items():
        print(
            f"{size:,}: {label}: {run_pacgrade(*command, '--out', out).seconds:.1f} s", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[2000, 20_000])
    parser.add_argument("--keep", type=Path, help="where to leave each report")
    arguments, hw1 = parser.parse_args(), Course.shipped().assignment("hw1")
    with workshop() as folder:
        work = [trials.Trial("", student.notebook) for student in distinct_students(hw1, 100)]
        with Pool(hw1) as pool:
            graded = [(notebook_bytes(t.notebook), r) for t, r in pool.map(trials.run, work)]
        for size in arguments.sizes:
            (place := folder / str(size)).mkdir()
            measure(size, place, graded)
            if arguments.keep:
                shutil.copy(place / "out/hw1/report.html", arguments.keep / f"report-{size}.html")


if __name__ == "__main__":
    main()
