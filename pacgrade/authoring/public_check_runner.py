"""The program that `run_public_checks` starts: a job on stdin, failures to the file it names."""

import inspect
import json
import sys
from pathlib import Path
from types import ModuleType
from typing import Any


def main() -> None:
    report, job = Path(sys.argv[1]), json.load(sys.stdin)
    # A real __main__, as in a notebook: dataclasses and pickle look their module up.
    notebook = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(notebook)
    failures = []
    for place, source in job["cells"]:
        try:
            exec(source, names)
        except Exception as error:
            failures.append(f"{place}: {type(error).__name__}: {error}")
    for place, name, source in job["checks"]:
        try:
            _call_as_otter_does(name, source, names)
        except Exception as error:
            failures.append(f"{place}: {name} fails: {type(error).__name__}: {error}")
    report.write_text(json.dumps(failures))


def _call_as_otter_does(name: str, source: str, names: dict[str, Any]) -> None:
    """A test sees none of the notebook's names but those that its parameters ask for."""
    test_file: dict[str, Any] = {}
    exec(source, test_file)
    parameters = inspect.signature(test_file[name]).parameters
    test_file[name](**{key: names if key == "env" else names.get(key) for key in parameters})


if __name__ == "__main__":
    main()
