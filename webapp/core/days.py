"""The calendar of the daily puzzles. A day is a date on the player's own wall calendar."""

from datetime import date, datetime, timedelta, timezone, tzinfo

from webapp.core.errors import PegwordError

FIRST_DAY = date(2020, 1, 1)
# Kiribati's Line Islands see each date first.
_EARLIEST_ZONE = timezone(timedelta(hours=14))


class NoSuchDay(PegwordError):
    """A date that has no puzzle, or none yet."""


def local_day(now: datetime, zone: tzinfo | None) -> date:
    """The date in `zone`, or on this machine's clock if the zone is unknown."""
    return now.astimezone(zone).date()


def check_day(day: date, now: datetime) -> None:
    if day > local_day(now, _EARLIEST_ZONE):
        raise NoSuchDay(f"{spell_day(day)} has not begun anywhere on Earth yet.")
    if day < FIRST_DAY:
        raise NoSuchDay(f"The daily puzzles begin on {spell_day(FIRST_DAY)}.")


def spell_day(day: date) -> str:
    """'5 March 2026'."""
    return f"{day.day} {day:%B} {day.year}"
