"""Times as instructors type them and students read them."""

import math
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pacgrade.course import Course
from pacgrade.errors import CourseError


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


def format_time(moment: datetime, zone: tzinfo) -> str:
    return f"{instant(moment, zone).astimezone(zone):%Y-%m-%d %H:%M %Z}"


def format_duration(duration: timedelta) -> str:
    hours, minutes = divmod(math.ceil(duration / timedelta(minutes=1)), 60)
    parts = zip((*divmod(hours, 24), minutes), ("d", "h", "min"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count)
