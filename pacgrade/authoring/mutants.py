"""Small changes to the master's answers, made with mutmut's operators."""

import difflib
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from pacgrade.authoring.master import read_master
from pacgrade.course import Assignment
from pacgrade.errors import CourseError
from pacgrade.grading.known import Assembler
from pacgrade.settings import read_settings
from pacgrade.submissions.handout import Handout, defined_names

if TYPE_CHECKING:
    import libcst

EQUIVALENTS_FILE = "equivalent_mutants.toml"


class Change(NamedTuple):
    """Names a mutant by its lines, so that the name outlasts edits elsewhere."""

    answer: str
    before: str
    after: str

    @property
    def diff(self) -> str:
        return f"in {self.answer}:\n  - {self.before}\n  + {self.after}"


class Mutant(NamedTuple):
    question: str
    change: Change
    source: str


class _Equivalent(msgspec.Struct, forbid_unknown_fields=True):
    answer: str
    before: str
    after: str
    reason: str


class _Equivalents(msgspec.Struct, forbid_unknown_fields=True):
    mutant: list[_Equivalent] = []


def read_equivalents(assignment: Assignment) -> dict[Change, str]:
    """The mutants that the author holds to be right answers, each with the reason."""
    path = assignment.checks_folder / EQUIVALENTS_FILE
    listed = read_settings(path, _Equivalents).mutant if path.exists() else []
    return {Change(entry.answer, entry.before, entry.after): entry.reason for entry in listed}


def make_mutants(assignment: Assignment) -> list[Mutant]:
    stubs, answers = Handout.load(assignment).stubs, Assembler(assignment).master_answers
    mutants: dict[str, Mutant] = {}
    for cell in read_master(assignment.master).cells:
        names = [name for name in defined_names(cell.source) if name in answers]
        if cell.block != "solution" or not cell.question or cell.question.manual or not names:
            continue
        original = answers[names[0]]
        provided = {line.strip() for line in stubs[names[0]].source.split("\n")}
        for source in _mutate(original, cell.place):
            before, after = _changed_lines(original, source)
            if before and not provided.issuperset(before):
                change = Change(names[0], " ".join(before), " ".join(after))
                mutants.setdefault(source, Mutant(cell.question.name, change, source))
    return list(mutants.values())


def _mutate(source: str, place: str) -> Iterator[str]:
    import libcst
    from mutmut.mutation.mutators import mutation_operators

    try:
        module = libcst.parse_module(source)
    except libcst.ParserSyntaxError as error:
        raise CourseError(f"{place}: an answer must be plain Python: {error.message}") from None
    for node in _nodes(module):
        for kind, _, operator in mutation_operators:
            if isinstance(node, kind):
                for replacement in operator(node):
                    yield module.code_for_node(module.deep_replace(node, replacement))


def _nodes(node: "libcst.CSTNode") -> Iterator["libcst.CSTNode"]:
    """All but what cannot change a result: annotations, docstrings and error messages."""
    import libcst

    is_docstring = isinstance(node, libcst.Expr) and isinstance(node.value, libcst.BaseString)
    if not is_docstring and not isinstance(node, libcst.Annotation | libcst.Raise):
        yield node
        for child in node.children:
            yield from _nodes(child)


def _changed_lines(original: str, mutated: str) -> tuple[list[str], list[str]]:
    lines = list(difflib.unified_diff(original.split("\n"), mutated.split("\n"), n=0))[2:]
    before, after = ([line[1:].strip() for line in lines if line[0] == sign] for sign in "-+")
    return before, after
