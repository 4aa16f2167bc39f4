"""The otter tests in a master: whether students can run them, and whether its answers pass."""

import ast
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pacgrade.authoring.master import Cell, Json, Master
from pacgrade.files import write_atomically

# As in otter.assign.tests_manager.
BEGIN_CONFIG = re.compile(r"(?:.\s*=\s*)?\"{1,3}\s*#\s*BEGIN\s*TEST\s*CONFIG", re.IGNORECASE)
END_CONFIG = re.compile(r"\"{1,3}\s*#\s*END\s*TEST\s*CONFIG", re.IGNORECASE)
HIDDEN = re.compile(r"\s*#.*\bhidden\b", re.IGNORECASE)

RUN_SECONDS = 120


@dataclass(frozen=True)
class PublicCheck:
    cell: Cell
    name: str
    source: str
    """The test function as its author laid it out."""


def read_public_checks(master: Master) -> list[PublicCheck]:
    """Every otter test, refusing those that would not count or that students could not run."""
    checks: list[PublicCheck] = []
    for cell in master.cells:
        if cell.block == "tests":
            check = _read_check(cell)
            if any((c.cell.question, c.name) == (cell.question, check.name) for c in checks):
                raise cell.error(f"a second test named {check.name} would replace the first.")
            checks.append(check)
    return checks


def run_public_checks(master: Master, data: Mapping[str, Path]) -> list[str]:
    """Run the master's code and then its tests in a new process, and describe each failure."""
    job = {
        "cells": [
            (cell.place, _without_experiments(cell))
            for cell in master.cells
            if cell.kind == "code" and cell.block not in ("tests", "prompt")
        ],
        "checks": [(c.cell.place, c.name, c.source) for c in read_public_checks(master)],
    }
    with tempfile.TemporaryDirectory(prefix="pacgrade-") as folder:
        report = Path(folder, "failures.json")
        for name, path in data.items():
            write_atomically(Path(folder, name), path.read_bytes())
        try:
            run = subprocess.run(
                [sys.executable, "-m", "pacgrade.authoring.public_check_runner", report],
                input=json.dumps(job),
                cwd=folder,
                env=os.environ | {"MPLBACKEND": "Agg"},
                capture_output=True,
                text=True,
                errors="replace",
                timeout=RUN_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return [f"{master.path}: its code and public checks ran for over {RUN_SECONDS} s."]
        if not report.exists():
            problem = f"its code ended the process with status {run.returncode}"
            return [f"{master.path}: {problem}. {run.stderr[-500:]}".strip()]
        failures: list[str] = json.loads(report.read_bytes())
        return failures


def _without_experiments(cell: Cell) -> str:
    tree = cell.parse()
    if cell.is_demo:
        tree.body = [statement for statement in tree.body if not isinstance(statement, ast.Expr)]
    return ast.unparse(tree)


def _read_check(cell: Cell) -> PublicCheck:
    if cell.kind != "code":
        raise cell.error("a tests block may hold only code cells.")
    settings, code = _split_settings(cell)
    if settings.get("hidden") or HIDDEN.match(cell.source):
        raise cell.error("a hidden otter test would never run. Make it a check in autograder/.")
    if settings.get("points"):
        raise cell.error("an otter test's points would not count. Give them to a hidden check.")
    for key in ("success_message", "failure_message"):
        # otter pastes the message between double quotes, unescaped.
        if re.search(r'["\\\n]', str(settings.get(key))):
            raise cell.error(
                f"a double quote, backslash or line break in {key} can be a SyntaxError for "
                "students. Leave it out, or put the message in the assert."
            )
    try:
        compile(code, "test", "exec")
    except SyntaxError as error:
        raise cell.error(f"this test would be a SyntaxError for students: {error.msg}.") from None
    match ast.parse(code).body:
        case [ast.FunctionDef(decorator_list=[]) as test, *rest] if len(rest) <= 1:
            return PublicCheck(cell, test.name, ast.get_source_segment(code, test) or "")
    raise cell.error(
        "a test cell holds one plain function, whose parameters name the answers that it tests, "
        "and at most one call of it."
    )


def _split_settings(cell: Cell) -> tuple[Json, str]:
    lines = cell.source.split("\n")
    if not BEGIN_CONFIG.match(lines[0]):
        return {}, cell.source
    for end, line in enumerate(lines):
        if END_CONFIG.match(line):
            return cell.settings("\n".join(lines[1:end])), "\n".join(lines[end + 1 :])
    raise cell.error("'# BEGIN TEST CONFIG' has no '# END TEST CONFIG'.")
