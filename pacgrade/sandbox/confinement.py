"""Shuts a child in, by the best means that the system offers. Fork server and child side."""

import enum
import os
import resource
import sys
import types
from pathlib import Path

from pacgrade.sandbox import linux
from pacgrade.sandbox.limits import MB, Limits

_OPEN_FILES = 64
# A range that Linux distributions give to no account.
_FIRST_SPARE_UID, _SPARE_UIDS = 61184, 4000
_SEATBELT_RULES = ("(deny process-fork)", "(deny process-exec*)", "(deny signal (target others))")


class Mechanism(enum.Enum):
    LANDLOCK = "Landlock and seccomp"
    USER = "an unprivileged user and seccomp"
    SEATBELT = "Seatbelt"
    NONE = "nothing"


def best_mechanism() -> Mechanism:
    if sys.platform == "darwin":
        return Mechanism.SEATBELT
    if sys.platform == "linux" and linux.has_landlock():
        return Mechanism.LANDLOCK
    return Mechanism.USER if sys.platform == "linux" and os.geteuid() == 0 else Mechanism.NONE


class Confinement:
    """Made in the fork server, which does here all that need not be done for each child."""

    def __init__(self, mechanism: Mechanism, readable: list[str], scratch: str, limits: Limits):
        self._mechanism = mechanism
        self._readable = readable
        self._scratch = scratch
        self._limits = limits
        self._uid = _FIRST_SPARE_UID + os.getpid() % _SPARE_UIDS
        self._memory = linux.MemoryGauge() if sys.platform == "linux" else None
        uses_seccomp = mechanism in (Mechanism.LANDLOCK, Mechanism.USER)
        self._filter = linux.compile_filter() if uses_seccomp else None
        if mechanism is Mechanism.USER:
            os.chown(scratch, self._uid, self._uid)
        elif mechanism is Mechanism.LANDLOCK:
            # Inherited by every child. There is one at a time, and scratch is emptied between.
            self._restrict_files()
            linux.drop_capabilities()

    def resource_limits(self) -> dict[int, int]:
        return {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_FSIZE: self._limits.disk_mb * MB,
            resource.RLIMIT_NOFILE: _OPEN_FILES,
            **(self._memory.limits(self._limits.memory_mb * MB) if self._memory else {}),
        }

    def enter(self, resource_limits: dict[int, int]) -> None:
        """Called in a new child, before it is sent any student code."""
        os.setsid()
        for kind, limit in resource_limits.items():
            ceiling = resource.getrlimit(kind)[1]
            lowest = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
            resource.setrlimit(kind, (lowest, lowest))
        if self._mechanism is Mechanism.SEATBELT:
            self._restrict_files(*_SEATBELT_RULES)
        elif self._mechanism is Mechanism.USER:
            os.setgroups([])
            os.setgid(self._uid)
            os.setuid(self._uid)
        if sys.platform == "linux":
            linux.die_with_parent()  # After setuid, which would clear it.
        if self._filter:
            linux.load_filter(self._filter)

    def _restrict_files(self, *platform_rules: str) -> None:
        # Its audit log is not used, and would add a quarter of a second to every start.
        sys.modules["nono_py.audit"] = types.ModuleType("nono_py.audit")
        import nono_py as nono

        allowed = nono.CapabilitySet()
        for path in self._readable:
            allow = allowed.allow_path if Path(path).is_dir() else allowed.allow_file
            allow(path, nono.AccessMode.READ)
        allowed.allow_path(self._scratch, nono.AccessMode.READ_WRITE)
        allowed.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
        if self._filter is None:
            allowed.block_network()
        for rule in platform_rules:
            allowed.platform_rule(rule)
        nono.apply(allowed)
