"""Writes values and calls as Python that a student can paste into the notebook."""

import math
import re
from typing import Any

import numpy as np

from pacgrade.checks.mismatch import Words
from pacgrade.sandbox.frames import is_table, take_apart
from pacgrade.sandbox.proxies import Call, Function, Handle, Target, contents

_SHOWN_CHARACTERS = 1500
_SHOWN_ITEMS = 400
_SHOWN_ANSWERS = 2000


def show(value: Any, most_items: int = _SHOWN_ITEMS) -> str:
    """A value as text for reading, cut short where it is long."""
    text = _Writer(most_items).literal(contents(value))
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + " …"


def script(calls: list[Call]) -> str:
    writer = _Writer(most_items=10**6)
    for batch in {id(call.called_back): call.called_back for call in calls}.values():
        for function, value in batch:
            writer.answers.setdefault(function, []).append(value)
    lines = []
    for call in calls:
        line = writer.call(call)
        if type(call.result) is Handle and call is not calls[-1]:
            line = f"{writer.name(call.result)} = {line}"
        lines.append(line)
    return "\n".join([*writer.stand_ins.values(), *lines])


class _Writer:
    def __init__(self, most_items: int) -> None:
        self._items_left = most_items
        self._names: dict[Handle, str] = {}
        self.answers: dict[object, list[Any]] = {}
        self.stand_ins: dict[object, str] = {}

    def name(self, handle: Handle) -> str:
        words = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z0-9]*", handle._label.rpartition(".")[2])
        base = name = "my_" + "_".join(words).lower()
        count = 1
        while name in self._names.values():
            count += 1
            name = f"{base}_{count}"
        return self._names.setdefault(handle, name)

    def call(self, call: Call) -> str:
        if call.args is None:
            return self._target(call.target)
        named = (f"{key}={self.literal(value)}" for key, value in call.kwargs.items())
        return f"{self._target(call.target)}({', '.join([*map(self.literal, call.args), *named])})"

    def literal(self, value: Any) -> str:
        self._items_left -= 1
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, Words):
            return str(value)
        if isinstance(value, int) and value.bit_length() > 4000:
            return f"<a number of about {round(value.bit_length() * 0.30103)} digits>"
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, list | tuple | set | frozenset | dict):
            return self._collection(value)
        if is_table(value):
            return self._table(*take_apart(value))
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        if isinstance(value, np.random.Generator):
            return "np.random.default_rng()"  # Its seed is not for students.
        if isinstance(value, Handle):
            return self._names.get(value) or repr(value)
        if isinstance(value, Function):
            return self._target(value._target)
        if callable(value):
            return self._stand_in(value)
        try:
            return repr(value)
        except ValueError:  # A fraction of integers too long to print.
            return f"<{type(value).__name__}>"

    def _stand_in(self, function: object) -> str:
        """A check's function is hidden, so its stand-in gives the same answers in turn."""
        if function not in self.stand_ins:
            name, answers = f"given_{len(self.stand_ins) + 1}", self.answers.get(function, [])
            note = "what the grader's function returned to you, in turn"
            if len(answers) > _SHOWN_ANSWERS:
                note += f" (the first {_SHOWN_ANSWERS:,} of {len(answers):,})"
            self.stand_ins[function] = name
            self.stand_ins[function] = (
                f"{name} = lambda *_, answers=iter({self.literal(answers[:_SHOWN_ANSWERS])}): "
                f"next(answers)  # {note}"
            )
        return self.stand_ins[function].partition(" ")[0]

    def _target(self, target: Target) -> str:
        owner = [] if target.owner is None else [self.literal(target.owner)]
        return ".".join(filter(None, [*owner, target.name]))

    def _array(self, array: np.ndarray) -> str:
        if array.size == 0:
            return f"np.zeros({array.shape}, dtype={array.dtype.name!r})"
        is_default = array.dtype.name in ("int64", "float64", "bool")
        dtype = "" if is_default else f", dtype={array.dtype.name!r}"
        return f"np.array({self.literal(array.tolist())}{dtype})"

    def _table(self, is_frame: bool, index: list[Any], names: list[Any], columns: Any) -> str:
        labels = "" if index == list(range(len(index))) else f", index={self.literal(index)}"
        if is_frame:
            return f"pd.DataFrame({self.literal(dict(zip(names, columns, strict=True)))}{labels})"
        return f"pd.Series({self.literal(columns[0])}{labels})"

    def _collection(self, value: Any) -> str:
        is_set = isinstance(value, set | frozenset)
        are_numbers = is_set and all(type(item) is int for item in value)
        parts = []
        for item in sorted(value) if are_numbers else value:
            if self._items_left <= 0:
                parts.append("…")
                break
            tail = f": {self.literal(value[item])}" if isinstance(value, dict) else ""
            parts.append(self.literal(item) + tail)
        inside = ", ".join(parts)
        if isinstance(value, list):
            return f"[{inside}]"
        if isinstance(value, tuple):
            return f"({inside}{',' * (len(value) == 1)})"
        return "set()" if is_set and not value else f"{{{inside}}}"
