"""A loaded notebook that checks can call, through as many children as it takes. Judge side."""

from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from typing import Any

from pacgrade.sandbox.connection import Unrepeatable
from pacgrade.sandbox.faults import Cause, Missing, Stopped
from pacgrade.sandbox.launcher import Launcher
from pacgrade.sandbox.loading import Incident, Loader
from pacgrade.sandbox.proxies import Call, Function, Handle, Namespace, Target
from pacgrade.sandbox.requests import unshared
from pacgrade.sandbox.transcripts import Ending, Transcripts


class Session:
    def __init__(self, launcher: Launcher, sources: Sequence[str], seed: int) -> None:
        self._launcher = launcher
        self._seed = seed
        self._case = 0
        self._holds_objects = False
        self._loader = Loader(launcher, sources, seed)
        self._child = self._loader.load(self._make_handle)
        self._functions: frozenset[str] = frozenset()
        self._labels_of_case: set[str] = set()
        self._situation: Hashable = None
        self._runaways: set[str] = set()
        self.student = Namespace(self)
        self.calls: list[Call] = []
        """The calls of the current case."""
        self.latest: Call | None = None
        """The call whose result the check took last."""
        self.labels: set[str] = set()
        """What the current check has used, such as `f` or `Learner.predict`."""

    @property
    def incidents(self) -> list[Incident]:
        return self._loader.incidents

    @property
    def spent_seconds(self) -> float:
        return self._child.process.spent_seconds

    @property
    def slowest_statement_seconds(self) -> float:
        return self._loader.slowest_seconds

    @property
    def is_alive(self) -> bool:
        return self._child.process.is_alive or bool(self._child.heard)

    def close(self) -> None:
        self._child.process.close()

    def start_check(self) -> None:
        self._child.heard.clear()
        if not self.is_alive:
            self._child = self._loader.load(self._make_handle)
        self._child.recall_functions()
        # So that no check's luck depends on what ran before it.
        self._child.defer("seed", self._seed)
        suspects = {label.rpartition(".")[2] for label in self._runaways}
        self._child.process.allow(self._launcher.limits.check_seconds, suspects)
        self.labels = set()

    def start_case(self) -> None:
        if self._holds_objects:
            self._child.defer("forget")
            self._holds_objects = False
        self._case += 1
        self.calls, self.latest, self._labels_of_case = [], None, set()
        self._child.transcript = None

    def replay(self, transcripts: Transcripts, case: Hashable, watched: Set[str]) -> bool:
        """Whether the child answers as one did that passed this case.

        If not, or if the case uses a `watched` label, run the check. No call is made twice.
        """
        child = self._child
        if self._runaways:
            return False  # Their calls have a limit of their own.
        self._situation = (case, self._functions, child.deferred)
        ending = child.follow(transcripts.first_steps.get(self._situation))
        if not (
            ending and watched.isdisjoint(ending.labels) and child.process.charge(ending.charge)
        ):
            child.transcript = []
            return False
        child.heard.clear()
        child.deferred = ()
        self.labels |= ending.labels
        self._functions, self._holds_objects = ending.functions, ending.holds_objects
        return True

    def record(self, transcripts: Transcripts) -> None:
        """Keep a case that `replay` did not know, now that it has passed."""
        if self._child.heard:
            raise Unrepeatable
        if exchanges := self._child.transcript:
            labels, charge = frozenset(self._labels_of_case), sum(e.charge for e in exchanges)
            ending = Ending(labels, self._functions, self._holds_objects, charge)
            transcripts.add(self._situation, exchanges, ending)

    def look_up(self, target: Target) -> Any:
        self.labels.add(target.label)
        self._labels_of_case.add(target.label)
        if target.label not in self._functions:
            call = Call(target, None, {})
            reply = self._ask([call], [("look_up", self._number(target), target.name)])[0]
            is_function, call.result = self._child.typed(reply, tuple[bool, Any])
            if not is_function:
                return call.result
            self.calls.pop()
            self.latest = self.calls[-1] if self.calls else None
            self._functions |= {target.label}
        return Function(self, target)

    def call(self, target: Target, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        command = ("call", self._number(target), target.name, [args], kwargs)
        return self._ask([Call(target, args, kwargs)], [command])[0]

    def each(self, target: Target, inputs: Iterable[Iterable[Any]]) -> Iterator[Any]:
        number, batch = self._number(target), object()
        calls = [Call(target, tuple(args), {}, batch) for args in inputs]
        if calls:
            rows = [call.args or () for call in calls]
            self._ask(calls, [("call", number, target.name, part, {}) for part in unshared(rows)])
        return self._results(calls)

    def _results(self, calls: list[Call]) -> Iterator[Any]:
        for call in calls:
            self.latest = call
            yield call.result

    def _ask(self, calls: list[Call], commands: list[tuple[Any, ...]]) -> list[Any]:
        label = calls[0].target.label
        self.calls += calls
        self.latest = calls[-1]
        if not self.is_alive:
            raise RuntimeError("a check went on calling after the student's process was stopped")
        if label in self._runaways:
            self._child.process.shorten()
        try:
            values, fault = self._child.ask(commands, len(calls))
        except Stopped as stop:
            if stop.cause is not Cause.CRASH:
                self._runaways.add(label)
            raise
        finally:
            if called_back := self._child.called_back:
                self._child.called_back = []
                for call in calls:
                    call.called_back = called_back
        for call, value in zip(calls, values, strict=False):
            call.result = value
            if type(value) is Handle:
                value._label = label
        if fault:
            self.latest = calls[len(values)]
            raise Missing(label) if isinstance(fault, Missing) else fault
        return values

    def _number(self, target: Target) -> int | None:
        if target.owner is None:
            return None
        if target.owner._case != self._case:
            raise RuntimeError("a check kept a student's object from one case to the next")
        return target.owner._number

    def _make_handle(self, number: int, kind: str, contents: Any) -> Handle:
        self._holds_objects = True
        return Handle(self, self._case, number, kind[:100], contents)
