"""What a check holds in place of the student's functions and objects. Judge side.

The proxies' own attributes start with an underscore, because every other name is the student's.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from pacgrade.sandbox.requests import stand_in

NO_RESULT: Any = object()


class Target(NamedTuple):
    """A global name, an attribute of an object in the child, or that object itself."""

    owner: "Handle | None"
    name: str | None
    label: str
    """How the handout would name it: `f`, or `Learner.predict` on what `Learner` returned."""


@dataclass(slots=True, eq=False)
class Call:
    target: Target
    args: tuple[Any, ...] | None
    """None where a variable was read."""
    kwargs: dict[str, Any]
    batch: object = None
    result: Any = NO_RESULT
    called_back: Sequence[tuple[object, Any]] = ()
    """The check's functions that were called meanwhile, with what they returned."""


class Remote(Protocol):
    def look_up(self, target: Target) -> Any: ...
    def call(self, target: Target, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any: ...
    def each(self, target: Target, inputs: Iterable[Iterable[Any]]) -> Iterator[Any]: ...


class Function:
    __slots__ = ("_remote", "_target")

    def __init__(self, remote: Remote, target: Target) -> None:
        self._remote = remote
        self._target = target

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._remote.call(self._target, args, kwargs)

    def __reduce__(self) -> Any:
        owner, name, _ = self._target
        return stand_in, (("find", None if owner is None else owner._number, name),)


class Handle:
    """An object that stays in the child. It equals nothing but itself."""

    __slots__ = ("_case", "_contents", "_kind", "_label", "_number", "_remote")

    def __init__(self, remote: Remote, case: int, number: int, kind: str, contents: Any) -> None:
        self._remote = remote
        self._case = case
        self._number = number
        self._kind = self._label = kind
        self._contents = contents

    @property
    def _target(self) -> Target:
        return Target(self, None, f"{self._label}()")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._remote.look_up(Target(self, name, f"{self._label}.{name}"))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._remote.call(self._target, args, kwargs)

    def __bool__(self) -> bool:
        # `assert student.is_prime(7)` must not pass for an arbitrary object.
        return False

    def __reduce__(self) -> Any:
        return stand_in, (("find", self._number, None),)

    def __repr__(self) -> str:
        return f"<{self._kind} object>"


class Namespace:
    """The `student` of a check: each attribute is a global name of the notebook."""

    __slots__ = ("_remote",)

    def __init__(self, remote: Remote) -> None:
        self._remote = remote

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._remote.look_up(Target(None, name, name))

    def each(self, function: Any, inputs: Iterable[Iterable[Any]]) -> Iterator[Any]:
        """Call `function(*arguments)` for each item, in order and in one round trip.

        Every call is made before this returns. Compare the results as you iterate, so that
        feedback can show the call that went wrong.
        """
        if not isinstance(function, Function | Handle):
            raise AssertionError("This should be a function, and is not.")
        return self._remote.each(function._target, inputs)


def contents(value: Any) -> Any:
    """The items of a collection whose class the student wrote; any other value as it is."""
    return value._contents if type(value) is Handle and value._contents is not None else value
