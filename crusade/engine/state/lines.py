"""The lines of a history, which explain every total."""

from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from crusade.engine import tables


class Total(StrEnum):
    """The totals that lines add up to, each named as its attribute on `Card` or `Force`."""

    XP = "xp"
    KILLS = "kills"
    BATTLES_FOUGHT = "battles_fought"
    BATTLES_SURVIVED = "battles_survived"
    TIMES_MARKED = "times_marked"
    POINTS = "points"
    CRUSADE_POINTS = "crusade_points"
    REQUISITION_POINTS = "requisition_points"
    SUPPLY_LIMIT = "supply_limit"
    SCORE = "score"
    COUNTERS = "counters"


class Occasion(NamedTuple):
    """The fact being folded, as a history shows it."""

    fact: UUID
    title: str
    battle: UUID | None = None


class Line(NamedTuple):
    """One line of a history: a change to a total, or only a note."""

    occasion: Occasion
    card: UUID | None
    text: str
    total: Total | None = None
    amount: int = 0
    # The counter that it changes, under the name that it had at the time.
    counter: tables.Counter | None = None
