"""Starts a course from the one that comes with pacgrade."""

import secrets
import shutil
from pathlib import Path

from pacgrade.course import COURSE_FOLDERS, Course
from pacgrade.errors import PacgradeError
from pacgrade.files import write_atomically

_SETTINGS = """\
title = "{title}"

# Decides the hidden cases. Keep it, like all of autograder/ and solutions/, from students.
seed = "{seed}"

# Due dates need one.
# time_zone = "America/Chicago"
"""


def init_course(root: Path) -> Course:
    shipped = Course.shipped()
    if taken := [name for name in COURSE_FOLDERS if (root / name).exists()]:
        raise PacgradeError(f"{root / taken[0]} exists already. Nothing was changed.")
    for name in COURSE_FOLDERS:
        litter = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(shipped.root / name, root / name, ignore=litter)
    return write_course_settings(root, shipped.settings.title)


def write_course_settings(root: Path, title: str) -> Course:
    settings = _SETTINGS.format(title=title, seed=secrets.token_hex(16))
    write_atomically(root / "autograder" / "course.toml", settings.encode())
    return Course.load(root)
