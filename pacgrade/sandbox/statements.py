"""Compiles a cell into top-level statements, each of which can fail on its own. Child side."""

import __future__

import ast
import inspect
import linecache
from collections.abc import Iterable
from types import CodeType
from typing import Any, NamedTuple

from pacgrade.sandbox.faults import file_name
from pacgrade.sandbox.magics import without_magics

_FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Statement(NamedTuple):
    code: CodeType
    line: int
    is_import: bool

    def run(self, names: dict[str, Any]) -> None:
        outcome = eval(self.code, names)
        if self.code.co_flags & inspect.CO_COROUTINE:
            import asyncio

            asyncio.run(outcome)


class Compiler:
    """Made once, in the fork server, from the handout: most cells come back unchanged."""

    def __init__(self, handout: Iterable[str], idle_cells: Iterable[str]) -> None:
        """In `idle_cells`, all but definitions and imports is only for show, and is never run."""
        self._flags = _FLAGS
        self._idle = {
            ast.dump(node)
            for source in idle_cells
            for node in _parse(source).body
            if not isinstance(node, _IMPORTS + _DEFINITIONS)
        }
        self._compiled: dict[tuple[str, int], tuple[list[Statement], int]] = {}
        for source in handout:
            try:
                self.compile(source)
            except SyntaxError:
                continue  # A stub may be left unfinished on purpose.
        self._flags = _FLAGS

    def compile(self, source: str) -> list[Statement]:
        key = (source, self._flags)
        if key not in self._compiled:
            name = file_name(source)
            linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
            nodes = [node for node in _parse(source).body if not self._is_idle(node)]
            self._compiled[key] = [self._statement(node, name) for node in nodes], self._flags
        statements, self._flags = self._compiled[key]
        return statements

    def _is_idle(self, node: ast.stmt) -> bool:
        if isinstance(node, _IMPORTS + _DEFINITIONS):
            return False
        # Alone, a string would be compiled as the module's docstring.
        is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        return is_constant or ast.dump(node) in self._idle

    def _statement(self, node: ast.stmt, name: str) -> Statement:
        code = compile(ast.Module([node], []), name, "exec", self._flags, dont_inherit=True)
        # As in Jupyter, a future import holds for the rest of the notebook.
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        return Statement(code, node.lineno, isinstance(node, _IMPORTS))


def _parse(source: str) -> ast.Module:
    try:
        return ast.parse(source, file_name(source))
    except SyntaxError:
        return ast.parse(without_magics(source), file_name(source))
