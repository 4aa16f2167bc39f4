"""Imports checks so that a failed `assert got == expected` keeps both of its values.

pytest's own rewriting keeps only text, and that text quotes the hidden source.
"""

import ast
import contextlib
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from pacgrade.checks.mismatch import RELATIONS, compare

_COMPARE = "_pacgrade_compare"


class _KeepBothSides(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        test = node.test
        if not isinstance(test, ast.Compare) or len(test.ops) > 1:
            return node
        if (relation := type(test.ops[0]).__name__) not in RELATIONS:
            return node
        message = ast.Lambda(
            ast.arguments([], [], None, [], [], None, []), node.msg or ast.Constant("")
        )
        arguments = [test.left, ast.Constant(relation), test.comparators[0], message]
        call = ast.Expr(ast.Call(ast.Name(_COMPARE, ast.Load()), arguments, []))
        return ast.fix_missing_locations(ast.copy_location(call, node))


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        tree = _KeepBothSides().visit(ast.parse(self.get_data(self.path), self.path))
        # Under python -O the remaining asserts would vanish, and everyone would pass.
        code: CodeType = compile(tree, self.path, "exec", dont_inherit=True, optimize=0)
        return code

    def exec_module(self, module: ModuleType) -> None:
        vars(module)[_COMPARE] = compare
        super().exec_module(module)


class _Finder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        origin = spec and spec.origin
        if not spec or not origin or not origin.endswith(".py"):
            return None
        if not Path(origin).is_relative_to(self._folder):
            return None
        spec.loader = _Loader(name, origin)
        return spec


@contextlib.contextmanager
def rewriting_asserts(folder: Path) -> Iterator[None]:
    finder = _Finder(folder)
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
