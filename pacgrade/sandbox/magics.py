"""IPython's magics, without a kernel: those that run code do, the rest are harmless. Child side."""

import ast
import re
import sys
from pathlib import Path
from typing import Any

TRANSFORMER_MODULE = "IPython.core.inputtransformer2"

# These run their body once, in the notebook's namespace.
_WRAPPERS = ("time", "capture", "prun", "memit")
_WRAPPER_LINE = re.compile(rf"\A(?:\s*\n)?[ \t]*%%(?:{'|'.join(_WRAPPERS)})\b.*")


def without_magics(source: str) -> str:
    """Translate a cell into Python, keeping each line's number."""
    from IPython.core.inputtransformer2 import TransformerManager

    # Unwrapped here so that the statements of the body still fail one by one.
    while match := _WRAPPER_LINE.match(source):
        source = "\n" * match[0].count("\n") + source[match.end() :]
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    python: str = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
    return "\n" * blank_lines + python


class Shell:
    """What `get_ipython()` returns. Translated magics are calls of its methods."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.user_ns = names
        self.skipped_a_command = False

    def run_line_magic(self, magic: str, line: str) -> Any:
        if magic in _WRAPPERS:
            return self._run(line)
        if magic == "run":
            self._run(Path(line.split()[0]).read_text(encoding="utf-8"))
        elif magic == "pylab":
            self._run("import numpy as np, matplotlib.pyplot as plt\nfrom pylab import *")
        elif magic in ("pip", "conda"):
            self.system(line)
        return None

    def run_cell_magic(self, magic: str, line: str, body: str) -> None:
        # A notebook exported as a script has its wrappers in this form.
        if magic in _WRAPPERS:
            self._run(body)
        elif magic in ("writefile", "file"):
            *options, name = line.split()
            with Path(name).open("a" if "-a" in options else "w", encoding="utf-8") as file:
                file.write(body)
            sys.path_importer_cache.pop(sys.path[0], None)
        elif magic in ("bash", "sh", "script"):
            self.system(body)

    def system(self, command: str) -> list[str]:
        self.skipped_a_command = True
        return []

    getoutput = system

    def _run(self, source: str) -> Any:
        tree = ast.parse(without_magics(source))
        if len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr):
            caller = sys._getframe(2)
            return eval(ast.unparse(tree), self.user_ns, caller.f_locals)
        exec(compile(tree, "<magic>", "exec", dont_inherit=True), self.user_ns)
        return None
