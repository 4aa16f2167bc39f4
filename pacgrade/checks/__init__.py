"""What hidden checks import. The marks and fixtures need no import: see docs/authoring.md."""

from pacgrade.checks.forms import (
    as_count,
    as_frame,
    as_index_set,
    as_label,
    as_mapping,
    as_object,
    as_real,
    as_reals,
    as_sequence,
)
from pacgrade.checks.tolerances import ceiling_of, close_to

__all__ = [
    "as_count",
    "as_frame",
    "as_index_set",
    "as_label",
    "as_mapping",
    "as_object",
    "as_real",
    "as_reals",
    "as_sequence",
    "ceiling_of",
    "close_to",
]
