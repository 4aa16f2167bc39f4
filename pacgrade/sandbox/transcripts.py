"""What was said to children in a case that passed, so that a classmate's is not worked out anew.

A check that depends on nothing but its case and the replies sends the same requests, and reaches
the same verdict, whenever the replies are the same bytes. So the transcripts of one case form a
tree, which the judge walks with no check run and nothing encoded or decoded. The child gets
the requests that it would have got anyway, one at a time. Judge side.
"""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

_MOST_BYTES = 32 * 2**20
_MOST_BYTES_A_CASE = 2**18
_BYTES_A_STEP = 400  # Python's own, for a node and its entry.
# Where answers seldom agree, as random ones do, further branches would only fill the memory.
_MOST_BRANCHES = 16


class Exchange(NamedTuple):
    request: bytes
    reply: bytes
    charge: float
    """What reading the reply costs the child, in seconds."""


class Ending(NamedTuple):
    """What running the case would have left in the session."""

    labels: frozenset[str]
    functions: frozenset[str]
    holds_objects: bool
    charge: float


class Step(NamedTuple):
    request: bytes
    after: dict[bytes, "Step | Ending"]
    """By reply."""


class Transcripts:
    """One worker's, in memory only."""

    def __init__(self) -> None:
        self.first_steps: dict[Hashable, Step] = {}
        self._requests: dict[bytes, bytes] = {}
        self._bytes = 0

    def add(self, case: Hashable, exchanges: Sequence[Exchange], ending: Ending) -> None:
        size = sum(len(request) + len(reply) for request, reply, _ in exchanges)
        if not 0 < size <= _MOST_BYTES_A_CASE or self._bytes > _MOST_BYTES:
            return
        branches: dict[Any, Any] = self.first_steps
        key = case
        for request, reply, _ in exchanges:
            if key not in branches:
                branches[key] = Step(self._kept(request), {})
                self._bytes += _BYTES_A_STEP
            branches, key = branches[key].after, reply
            if reply not in branches:
                if len(branches) >= _MOST_BRANCHES:
                    return
                self._bytes += len(reply)
        branches[key] = ending

    def _kept(self, request: bytes) -> bytes:
        """Right answers differ in form, and are mostly asked the same things afterwards."""
        if request not in self._requests:
            self._requests[request] = request
            self._bytes += len(request)
        return self._requests[request]
