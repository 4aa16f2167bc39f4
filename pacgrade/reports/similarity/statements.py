"""Reduces code to the shapes of its statements, which renaming and reformatting leave alone.

Regular expressions that never backtrack do the reading, so broken or hostile code costs no more
than its length. Python's own parser rejects the first and can be made to stall by the second.
"""

import builtins
import keyword
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_COMMENT_OR_STRING = re.compile(
    r"""\#[^\n]*
    | \"\"\"[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*(?:\"\"\")?
    | '''[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*(?:''')?
    | "[^"\\\n]*(?:\\.[^"\\\n]*)*"?
    | '[^'\\\n]*(?:\\.[^'\\\n]*)*'?""",
    re.VERBOSE | re.DOTALL,
)
_OPERATOR = r"(?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])=?"
_TOKEN = re.compile(rf'[bBfFrRuU]{{0,2}}"|\.?\d[\d_.]*(?:[eE][-+]?\d+)?|\w+|{_OPERATOR}|\S')
_DEFINITION = re.compile(r"\s*(?:async\s+)?(?:def|class)\s")
_KEYWORDS = frozenset(keyword.kwlist)
_BUILTINS = frozenset(dir(builtins))
_BLOCK_WORDS = frozenset(
    ["if", "elif", "else", "for", "while", "with", "try", "except", "finally", "def", "class"]
)
# The handout dictates signatures; the rest is idle, and the easiest thing to add to a copy.
_IGNORED_STARTS = frozenset(
    ["def", "class", "async", "import", "from", "pass", "print", "@", "%", "!"]
)
_AUGMENTED = frozenset(f"{sign}=" for sign in [*"+-*/%&|^@", "**", "//", "<<", ">>"])
_MIRRORED = {">": "<", ">=": "<="}
_LAYOUT = frozenset("(),\\")
_DEPTH = {**dict.fromkeys("([{", 1), **dict.fromkeys(")]}", -1)}


class Statement(NamedTuple):
    shape: int
    """A hash, which means nothing to another process."""
    size: int
    """In tokens."""
    lines: range


class Block(NamedTuple):
    """A function, or what stands before a cell's first. Lines count from 0."""

    lines: range
    statements: list[Statement]


def read_blocks(source: str) -> list[Block]:
    blocks, start, end = [], 0, 0
    statements: list[Statement] = []
    for text, lines in _logical_lines(source):
        if _DEFINITION.match(text):
            blocks.append(Block(range(start, end), statements))
            start, statements = lines.start, []
        for shape, size in _shapes(text):
            statements.append(Statement(shape, size, lines))
        end = lines.stop
    blocks.append(Block(range(start, end), statements))
    return [block for block in blocks if block.statements]


def _logical_lines(source: str) -> Iterator[tuple[str, range]]:
    lines = _COMMENT_OR_STRING.sub(_blank, source).split("\n")
    start = depth = 0
    for end, line in enumerate(lines, 1):
        count = line.count
        depth += count("(") + count("[") + count("{") - count(")") - count("]") - count("}")
        if (depth <= 0 and not line.endswith("\\")) or end == len(lines):
            if text := " ".join(lines[start:end]).strip():
                yield text, range(start, end)
            start, depth = end, 0


def _blank(match: re.Match[str]) -> str:
    """Nothing for a comment; one quotation mark, on as many lines, for a string."""
    return "" if match[0][0] == "#" else '"' + "\\\n" * match[0].count("\n") + " "


@lru_cache(maxsize=4096)
def _shapes(text: str) -> tuple[tuple[int, int], ...]:
    shapes = (
        _shape(tokens)
        for tokens in _split(_TOKEN.findall(text))
        if tokens and tokens[0] not in _IGNORED_STARTS
    )
    return tuple((hash(shape), len(shape)) for shape in shapes if shape not in ((), ('"',)))


def _split(tokens: list[str]) -> Iterator[list[str]]:
    """`if a: b; c: int = 0` is three statements, and the last has no annotation."""
    if ":" not in tokens and ";" not in tokens:
        yield tokens
        return
    statement: list[str] = []
    depth, is_annotation, has_lambda = 0, False, False
    for token in tokens:
        depth += _DEPTH.get(token, 0)
        has_lambda |= token == "lambda"
        is_colon = token == ":" and not depth and bool(statement) and not has_lambda
        if token == ";" or (is_colon and statement[0] in _BLOCK_WORDS):
            yield statement
            statement, is_annotation, has_lambda = [], False, False
            continue
        is_annotation = is_colon or (is_annotation and token != "=")
        if not is_annotation:
            statement.append(token)
    yield statement


def _shape(tokens: list[str]) -> tuple[str, ...]:
    """The tokens in no order, so that `b > a` is `a < b`. Of a chosen name only its uses count."""
    uses: dict[str, int] = {}
    fixed: list[str] = []
    is_expanded, before = False, ""
    for place, token in enumerate(tokens):
        if token in _LAYOUT:
            continue
        if token.isidentifier() and token not in _KEYWORDS and not _is_library_call(tokens, place):
            uses[token] = uses.get(token, 0) + 1
        elif token[-1] == '"':
            fixed += ['"'] * (not before.endswith('"'))
        elif token in _AUGMENTED and not is_expanded:
            is_expanded = True
            uses = {name: 2 * count for name, count in uses.items()}
            fixed += ["=", *fixed, token[:-1]]
        else:
            fixed.append(_MIRRORED.get(token, token))
        before = token
    return tuple(sorted(fixed + [f"#{count}" for count in uses.values() for _ in range(count)]))


def _is_library_call(tokens: list[str], place: int) -> bool:
    if tokens[place + 1 : place + 2] != ["("]:
        return False
    if place > 1 and tokens[place - 1] == ".":
        return tokens[place - 2] != "self"
    return tokens[place] in _BUILTINS
