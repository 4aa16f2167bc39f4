"""What run_autograder starts: grades the one submission, and writes results.json."""

import argparse
import signal
import time
import traceback
from pathlib import Path
from typing import NoReturn

import msgspec

from pacgrade.course import Assignment, Course
from pacgrade.errors import CourseError
from pacgrade.files import write_atomically
from pacgrade.gradebook.policy import apply_policy
from pacgrade.gradebook.records import Scorecard
from pacgrade.gradebook.rules import Rules
from pacgrade.grading.pool import Pool
from pacgrade.grading.worker import Options
from pacgrade.lms.gradescope.history import Past, read_metadata
from pacgrade.lms.gradescope.results import Json, bare_results, results
from pacgrade.results import Outline, Result, Status
from pacgrade.submissions.discovery import Submission

COURSE, OUTLINE = "course", "outline.json"

# The platform's clock also runs while it fetches the submission.
_SHARE_OF_TIME = 0.85


class _OutOfTime(BaseException):
    pass


def grade_master(assignment: Assignment, *, confined: bool) -> Outline:
    result = _grade(assignment, [assignment.master], Options(confined=confined, alone=True))
    if result.total != result.max_points:
        raise CourseError(
            f"The master does not score full marks. Run `pacgrade verify {assignment.name}`."
        )
    return Outline.of(result)


def grade_submission(root: Path, seconds: float) -> Json:
    assignment, metadata = _assignment(root), read_metadata(root / "submission_metadata.json")
    outline = msgspec.json.decode((root / "source" / OUTLINE).read_bytes(), type=Outline)
    rules, history = Rules.load(assignment, outline), metadata.earlier()
    used = apply_policy(rules, metadata.attempts(history)).attempts_used
    result = None
    if used < (rules.policy.max_attempts or used + 1):
        result = _grade_in_time(assignment, root, seconds)
        history.append(Past(metadata.created_at, Scorecard.of(result)))
        for note in filter(None, (check.staff_note for check in result.checks)):
            print(note)
    standing = apply_policy(rules, metadata.attempts(history))
    written = results(result, standing, rules, assignment.settings.feedback)
    return written | {"extra_data": {"attempts": history}}


def _assignment(root: Path) -> Assignment:
    course = Course.load(root / "source" / COURSE)
    return course.assignment(course.assignment_names()[0])


def _grade(assignment: Assignment, paths: list[Path], options: Options) -> Result:
    # Leaving the pool waits until its worker, and so the student's process, is gone.
    with Pool(assignment, jobs=1, options=options) as pool:
        [(_, result)] = pool.grade([Submission("", tuple(paths))])
    return result


def _grade_in_time(assignment: Assignment, root: Path, seconds: float) -> Result:
    def stop(*details: object) -> NoReturn:
        raise _OutOfTime

    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return _grade(assignment, [root / "submission"], Options(hidden=(root,), alone=True))
    except _OutOfTime:
        cause = f"grading took over {seconds:.0f} s; look for code that never ends"
    except Exception:
        traceback.print_exc()
        cause = "the autograder failed"
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return Result(assignment.name, assignment.settings.title, "", [], Status.GRADER_ERROR, cause)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("root", type=Path)
    parser.add_argument("--timeout", type=float, required=True)
    parser.add_argument("--self-test", action="store_true")
    arguments, started = parser.parse_args(), time.monotonic()
    if arguments.self_test:
        grade_master(_assignment(arguments.root), confined=True)
        return
    try:
        written = grade_submission(arguments.root, arguments.timeout * _SHARE_OF_TIME)
    except Exception:
        traceback.print_exc()
        written = bare_results("The autograder failed. This uses no attempt. Tell your instructor.")
    written["execution_time"] = round(time.monotonic() - started)
    write_atomically(arguments.root / "results" / "results.json", msgspec.json.encode(written))


if __name__ == "__main__":
    main()
