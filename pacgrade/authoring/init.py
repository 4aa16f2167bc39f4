"""Starts a course from the one that comes with pacgrade."""

import secrets
import shutil
from pathlib import Path

from pacgrade.course import COURSE_FOLDERS, Course
from pacgrade.errors import PacgradeError

_SETTINGS = """\
title = "{title}"

# Decides the hidden cases. Keep it, like all of autograder/ and solutions/, from students.
seed = "{seed}"
"""


def init_course(root: Path) -> Course:
    shipped = Course.shipped()
    if taken := [name for name in COURSE_FOLDERS if (root / name).exists()]:
        raise PacgradeError(f"{root / taken[0]} exists already. Nothing was changed.")
    for name in COURSE_FOLDERS:
        litter = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(shipped.root / name, root / name, ignore=litter)
    settings = _SETTINGS.format(title=shipped.settings.title, seed=secrets.token_hex(16))
    (root / "autograder" / "course.toml").write_text(settings, encoding="utf-8")
    return Course.load(root)
