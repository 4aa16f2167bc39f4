"""The confined process: runs a notebook's statements, then serves calls to its names.

Student code shares this process, so the judge believes nothing that it sends.
"""

import builtins
import traceback
from collections.abc import Callable
from os import _exit, read, write
from typing import Any

from pacgrade.sandbox import replies, requests
from pacgrade.sandbox.magics import Shell
from pacgrade.sandbox.statements import Compiler, Statement
from pacgrade.sandbox.surroundings import seed_randomness

# The last value of every reply is one of these, with its details.
DONE, RAISED, MISSING, CALLBACK = range(4)
HEADER_BYTES = 4


class _Undefined(BaseException):
    pass


class Child:
    """The judge's commands are "call", "resume", and each public method but `serve`."""

    def __init__(self, incoming: int, outgoing: int, compiler: Compiler, shell: Shell) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._compiler = compiler
        self._shell = shell
        self._builtins = vars(builtins)
        self._original_builtins = dict(self._builtins)
        self._statements: list[Statement] = []
        self._objects: list[object] = []
        self._is_interruptible = False

    def serve(self) -> Any:
        """Answer requests until one carries the result of a callback."""
        writer = replies.Writer(self._keep)
        tokens, run = writer.tokens, self._run
        while True:
            tokens.clear()
            complete = 0
            try:
                for pickled in requests.split(self._receive()):
                    command = requests.decode(pickled, run)
                    # Each value is read at once: the next call may change it.
                    if command[0] == "call":
                        _, owner, name, rows, kwargs = command
                        for args in rows:
                            writer.write(self.find(owner, name)(*args, **kwargs))
                            complete = len(tokens)
                    elif command[0] == "resume":
                        return command[1:]
                    else:
                        writer.write(run(command))
                        complete = len(tokens)
                tokens += (None, DONE)
                message = writer.finish()
            except BaseException as error:
                too_large = isinstance(error, replies.ReplyTooLarge)
                del tokens[0 if too_large else complete :]
                if isinstance(error, _Undefined):
                    tokens += (None, MISSING)
                else:
                    writer.write(_describe(error))
                    tokens.append(RAISED)
                message = writer.finish()
            self._send(message)

    def interrupt(self, *signal_details: object) -> None:
        if self._is_interruptible:
            raise KeyboardInterrupt

    def compile(self, source: str) -> list[tuple[int, bool]]:
        self._statements = self._compiler.compile(source)
        return [(statement.line, statement.is_import) for statement in self._statements]

    def execute(self, index: int) -> bool:
        """Run a statement of the cell compiled last. Return whether it met a shell command."""
        self._shell.skipped_a_command = False
        try:
            self._is_interruptible = True
            self._statements[index].run(self._shell.user_ns)
        finally:
            self._is_interruptible = False
            # This loop needs them as they were.
            self._builtins.update(self._original_builtins)
        return self._shell.skipped_a_command

    def seed(self, seed: int) -> None:
        seed_randomness(seed)

    def forget(self) -> None:
        self._objects.clear()

    def look_up(self, owner: int | None, name: str) -> tuple[bool, Any]:
        value = self.find(owner, name)
        return (True, None) if callable(value) else (False, value)

    def find(self, owner: int | None, name: str | None) -> Any:
        try:
            if owner is None:
                return self._shell.user_ns[name or ""]
            return self._objects[owner] if name is None else getattr(self._objects[owner], name)
        except (KeyError, AttributeError):
            raise _Undefined from None

    def borrow(self, number: int) -> Callable[..., Any]:
        def function_of_the_check(*args: Any, **kwargs: Any) -> Any:
            writer = replies.Writer(self._keep)
            writer.write((number, args, kwargs))
            writer.tokens.append(CALLBACK)
            self._send(writer.finish())
            value, complaint = self.serve()
            if complaint:
                raise ValueError(complaint)
            return value

        return function_of_the_check

    def _run(self, command: requests.Command) -> Any:
        return getattr(self, command[0])(*command[1:])

    def _keep(self, value: object) -> int:
        self._objects.append(value)
        return len(self._objects) - 1

    def _receive(self) -> bytes:
        message = read(self._incoming, 2**16) or _exit(0)
        missing = HEADER_BYTES + int.from_bytes(message[:HEADER_BYTES]) - len(message)
        if not missing:
            return message[HEADER_BYTES:]
        parts = [message[HEADER_BYTES:]]
        while missing > 0:
            parts.append(read(self._incoming, missing) or _exit(0))
            missing -= len(parts[-1])
        return b"".join(parts)

    def _send(self, message: bytes) -> None:
        rest = framed(message)
        while rest:  # Only a signal cuts a write short.
            rest = rest[write(self._outgoing, rest) :]


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(HEADER_BYTES) + message


def _describe(error: BaseException) -> tuple[str, str, list[tuple[str, int, str]]]:
    frames = [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename.startswith("<cell ")
    ]
    # Lets go of what filled the memory.
    traceback.clear_frames(error.__traceback__)
    try:
        message = str(error)[:1000]
    except BaseException:
        message = ""
    if isinstance(error, SyntaxError):
        message = str(error.msg)
        frames.append((str(error.filename), error.lineno or 1, "<module>"))
    kind = MemoryError if isinstance(error, MemoryError) else type(error)
    return kind.__name__[:100], message, frames[-50:]
