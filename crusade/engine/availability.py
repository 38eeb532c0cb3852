"""When a player can play."""

from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from warledger.core.facts import Value

# Monday is 0, as in `date.weekday`.
Weekday = Annotated[int, Field(ge=0, le=6)]
MOST_ABSENCES = 50


class Absence(Value):
    """Days away, with the first and the last included."""

    first: date
    last: date

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.last < self.first:
            raise ValueError("an absence cannot end before it begins")
        return self

    def covers(self, day: date) -> bool:
        return self.first <= day <= self.last


class Availability(Value):
    # Empty: any day of the week.
    weekdays: Annotated[tuple[Weekday, ...], Field(max_length=7)] = ()
    away: Annotated[tuple[Absence, ...], Field(max_length=MOST_ABSENCES)] = ()

    def is_away(self, day: date) -> bool:
        return any(absence.covers(day) for absence in self.away)

    def can_play(self, day: date) -> bool:
        is_usual_day = not self.weekdays or day.weekday() in self.weekdays
        return is_usual_day and not self.is_away(day)
