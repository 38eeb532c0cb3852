"""What an officer sets up for a day's play. It is one column of the campaign's row, so that any
page can show it without a query. A player's check-in is a column of their seat."""

from datetime import date, datetime, timedelta
from math import ceil
from typing import Any
from uuid import UUID

from django.utils import timezone

from warledger.core.facts import Value

MOST_TABLES = 200
# A clock that nobody stopped is not shown on the next day of play.
CLOCK_LINGERS = timedelta(hours=6)


class Clock(Value):
    label: str = ""
    ends: datetime
    # While it is paused, the time left is from this moment until `ends`.
    paused_at: datetime | None = None

    @property
    def running(self) -> bool:
        return self.paused_at is None

    @property
    def seconds_left(self) -> int:
        left = self.ends - (self.paused_at or timezone.now())
        return max(0, ceil(left.total_seconds()))

    @property
    def time_left(self) -> str:
        """Such as 2:05:09."""
        minutes, seconds = divmod(self.seconds_left, 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}"

    @property
    def forgotten(self) -> bool:
        return self.running and timezone.now() - self.ends > CLOCK_LINGERS


class Announcement(Value):
    id: UUID
    text: str
    posted: datetime


class EventDay(Value):
    # The names of table 1, table 2 and so on.
    tables: tuple[str, ...] = ()
    last_clock: Clock | None = None
    # Newest first.
    announcements: tuple[Announcement, ...] = ()
    # The day on which check-in was opened, unless it has been closed.
    check_in_opened: date | None = None

    @property
    def clock(self) -> Clock | None:
        if self.last_clock is None or self.last_clock.forgotten:
            return None
        return self.last_clock

    def table_name(self, number: int | None) -> str:
        """Empty for a table with no name."""
        if number and number <= len(self.tables):
            return self.tables[number - 1]
        return ""

    def table_label(self, number: int | None) -> str:
        """Such as "3" or "3 · The Ash Wastes". Empty for a game with no table."""
        if name := self.table_name(number):
            return f"{number} · {name}"
        return str(number or "")


def with_only_tables(names: tuple[str, ...]) -> dict[str, Any]:
    """The stored event day of a new campaign that inherits its tables' names."""
    return EventDay(tables=names).model_dump(mode="json", exclude_defaults=True)
