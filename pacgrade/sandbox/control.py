"""The messages between the judge and its fork server. No student code can write to this channel."""

import msgspec

from pacgrade.sandbox.confinement import Mechanism
from pacgrade.sandbox.limits import Limits

MESSAGE_BYTES = 4096


class Setup(msgspec.Struct):
    """All that the server is told. Children inherit it, so it holds no secret."""

    mechanism: Mechanism
    limits: Limits
    scratch: str
    module_path: list[str]
    readable: list[str]
    preload: list[str]
    handout: list[str]
    idle_cells: list[str]


class Request(msgspec.Struct):
    """Sent with three pipes it starts a child; without, it ends the child."""

    imports: list[str] = []


class Reply(msgspec.Struct):
    pid: int = 0
    exit_code: int = 0
    cpu_seconds: float = 0.0
