from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from webapp.core.days import NoSuchDay, check_day, local_day


@pytest.mark.parametrize(
    ("instant", "zone", "day"),
    [
        # The same time in UTC, on the days before and after the clocks change.
        ("2026-03-28T22:30Z", "Europe/Berlin", "2026-03-28"),
        ("2026-03-29T22:30Z", "Europe/Berlin", "2026-03-30"),
        ("2026-11-01T04:30Z", "America/New_York", "2026-11-01"),
        ("2026-11-02T04:30Z", "America/New_York", "2026-11-01"),
    ],
)
def test_the_day_follows_the_wall_calendar_when_clocks_change(instant, zone, day):
    assert local_day(datetime.fromisoformat(instant), ZoneInfo(zone)).isoformat() == day


def test_a_date_opens_when_it_begins_somewhere_on_earth():
    with pytest.raises(NoSuchDay, match="2 June 2026 has not begun"):
        check_day(date(2026, 6, 2), datetime.fromisoformat("2026-06-01T09:59:59Z"))
    check_day(date(2026, 6, 2), datetime.fromisoformat("2026-06-01T10:00:00Z"))


def test_the_archive_has_a_first_day():
    with pytest.raises(NoSuchDay, match="begin on 1 January 2020"):
        check_day(date(2019, 12, 31), datetime.fromisoformat("2026-06-01T00:00Z"))
