"""Times as instructors type them and students read them."""

import math
import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pacgrade.course import Course
from pacgrade.errors import CourseError, PacgradeError


def course_zone(course: Course, *, required: bool = False) -> tzinfo:
    """Never the machine's zone, which would make a grade depend on where it is worked out."""
    name, settings = course.settings.time_zone, course.root / "autograder" / "course.toml"
    example = 'time_zone = "America/Chicago"'
    if required and not name:
        raise CourseError(f"Due dates need a time zone. Add to {settings} a line like {example}.")
    try:
        return ZoneInfo(name) if name else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise CourseError(f"{settings}: {name!r} is no time zone. Write it as {example}.") from None


def instant(moment: datetime, zone: tzinfo) -> datetime:
    """In UTC: Python subtracts two times of one zone by the clock, blind to summer time."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def parse_time(text: str, zone: tzinfo) -> datetime:
    """ISO 8601. A date alone means the end of that day."""
    text = text.strip()
    try:
        if not re.match(r"(19|2\d)\d\d-\d\d-\d\d", text):
            raise ValueError(text)
        if ":" not in text:
            return instant(datetime.combine(date.fromisoformat(text), time(23, 59, 59)), zone)
        return instant(datetime.fromisoformat(text), zone)
    except ValueError:
        raise PacgradeError(f"Write the time {text!r} as 2027-02-01 or 2027-02-01T23:59.") from None


def format_time(moment: datetime, zone: tzinfo) -> str:
    return f"{instant(moment, zone).astimezone(zone):%Y-%m-%d %H:%M %Z}"


def format_duration(duration: timedelta) -> str:
    hours, minutes = divmod(math.ceil(duration / timedelta(minutes=1)), 60)
    parts = zip((*divmod(hours, 24), minutes), ("d", "h", "min"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count)
