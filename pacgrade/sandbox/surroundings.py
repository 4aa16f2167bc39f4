"""What notebook code expects around it, with nobody watching. Child side."""

import builtins
import io
import random
import site
import sys
import types
import warnings
from typing import Any

import numpy as np
import numpy.random.bit_generator

from pacgrade.sandbox.magics import Shell


class _Discard(io.TextIOWrapper):
    """Takes any amount of text at no cost."""

    write = staticmethod(len)


class _Inert:
    """Stands for otter and its `grader`: every attribute exists, and every call does nothing."""

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **kwargs: object) -> "_Inert":
        return self


def _nothing(*args: object, **kwargs: object) -> None:
    pass


def furnish() -> Shell:
    """Give the process a fresh `__main__` and Jupyter's extras. Done once, before any fork."""
    # A real module, or dataclasses and pickling misbehave.
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    shell = Shell(vars(main))
    vars(main).update(__builtins__=builtins, grader=_Inert())
    vars(builtins).update(get_ipython=lambda: shell, display=_nothing)
    sys.modules["otter"] = _Inert()  # type: ignore[assignment]
    sys.argv[:] = ["notebook"]
    sys.breakpointhook = _nothing
    site.setquit()
    site.sethelper()
    warnings.simplefilter("ignore")
    _discard_output()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        vars(pyplot).update(show=lambda *args, **kwargs: pyplot.close("all"), pause=_nothing)
    return shell


def _discard_output() -> None:
    sink = sys.stdout = sys.stderr = _Discard(io.FileIO(1, "w", closefd=False), "utf-8")
    real_print = print

    def quiet_print(*values: object, file: Any = None, **options: Any) -> None:
        # Formatting an array takes longer than most answers do, and printing is to be free.
        if (file or sys.stdout) is not sink:
            real_print(*values, file=file, **options)

    vars(builtins)["print"] = quiet_print


def seed_randomness(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)
    # A bare default_rng() ignores both seeds, and takes its entropy from here.
    vars(numpy.random.bit_generator)["randbits"] = random.Random(seed + 1).getrandbits
