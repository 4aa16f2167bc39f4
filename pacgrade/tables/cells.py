"""One cell as text, and back."""

import re
from datetime import datetime, time

Cell = str | float | None

# A sign alone, or a signed number, is no formula.
_FORMULA = r"(?![-+][\d.,]*\Z)(?:\s*[-=+@＝＋－＠]|[\t\r])"
_NEEDS_QUOTE = re.compile(f"'*{_FORMULA}")
_HAS_QUOTE = re.compile(f"'+{_FORMULA}")


def quoted(text: str) -> str:
    """With a leading ' if a spreadsheet would run it."""
    return f"'{text}" if _NEEDS_QUOTE.match(text) else text


def unquoted(text: str) -> str:
    return text[1:].strip() if _HAS_QUOTE.match(text) else text


def cell_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, float):
        return format_number(value)
    return "" if value is None else str(value)


def format_number(number: float) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".")


def parse_number(text: str) -> float:
    """7.5, 7,5 or 1,000.00. Raises `ValueError`, with a message for the user, for all else."""
    plain = re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", text.strip()).replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain):
        raise ValueError(f"the comma in {text!r} could mark thousands or decimals")
    if re.fullmatch(r"[-+]?\d{1,3}((,\d{3})+\.|(\.\d{3})+,)\d+", plain):
        plain = re.sub(r"[.,](?=.*[.,])", "", plain)
    if not re.fullmatch(r"[-+]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?", plain):
        raise ValueError(f"{text!r} is not a number")
    return float(plain.replace(",", "."))
