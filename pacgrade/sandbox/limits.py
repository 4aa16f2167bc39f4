"""What one submission may use."""

from typing import Annotated

import msgspec

Seconds = Annotated[float, msgspec.Meta(gt=0, le=3600)]
Megabytes = Annotated[int, msgspec.Meta(gt=0)]

MB = 2**20


class Limits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The [limits] table of assignment.toml. Seconds are CPU time, plus time spent asleep."""

    check_seconds: Seconds = 4.0
    """For all the calls of one check."""
    statement_seconds: Seconds = 2.0
    """For one top-level statement. Past it the statement is stopped and the next one runs."""
    notebook_seconds: Seconds = 20.0
    """For all top-level statements. Past it each further one gets `retry_seconds`."""
    retry_seconds: Seconds = 0.25
    """In place of the above, inside a function that has already run out of time or memory."""
    memory_mb: Megabytes = 512
    """Beyond what Python and the preloaded modules take."""
    disk_mb: Megabytes = 64
    """For all files in the scratch folder."""
    threads: Annotated[int, msgspec.Meta(gt=0)] = 64
