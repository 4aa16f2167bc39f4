"""Errors that are the user's to mend. The command line prints them without a traceback."""


class PacgradeError(Exception):
    """The message names the cause and, where there is one, the way forward."""


class CourseError(PacgradeError):
    """A fault in a course: its settings, a master notebook, a check or a known answer."""


class SandboxError(PacgradeError):
    """Student code cannot be confined on this machine, so nothing is graded."""
