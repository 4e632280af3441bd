"""The calendar of the daily puzzles. A day is a date on the player's own wall calendar."""

from datetime import date, datetime, timedelta, timezone

FIRST_DAY = date(2020, 1, 1)
# Kiribati's Line Islands see each date first.
_EARLIEST_ZONE = timezone(timedelta(hours=14))


def latest_day(now: datetime) -> date:
    """The last date that has begun anywhere on Earth."""
    return now.astimezone(_EARLIEST_ZONE).date()


def spell_day(day: date) -> str:
    """'5 March 2026'."""
    return f"{day.day} {day:%B} {day.year}"
