"""The parts of an archive."""

from datetime import date
from typing import Annotated, Any
from uuid import UUID
from zoneinfo import available_timezones

from pydantic import AwareDatetime, Field, FiniteFloat, ValidationError, field_validator

from warledger.core.facts import Refused, Value
from warledger.core.faults import faults
from warledger.ledger.games import GAMES
from warledger.models import NAME_LENGTH, PROSE_LENGTH
from warledger.models.event_day import MOST_TABLES
from warledger.models.prizes import CITATION_LENGTH, MOST_PRIZES

FORMAT = "warledger-archive"
# Every version up to this one can be read.
VERSION = 2
MAX_BYTES = 50_000_000
FAULTS_NAMED = 10

Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]
Ordinal = Annotated[int, Field(ge=1, le=2**30)]


class Settings(Value):
    name: Name
    system: str
    briefing: Annotated[str, Field(max_length=PROSE_LENGTH)]
    app_dice_only: bool
    frozen: bool
    time_zone: str = ""
    rules: dict[str, Any]

    @field_validator("system")
    @classmethod
    def _is_a_game(cls, system: str) -> str:
        if system not in GAMES:
            raise ValueError("this site has no such game")
        return system

    @field_validator("time_zone")
    @classmethod
    def _is_a_zone(cls, zone: str) -> str:
        if zone and zone not in available_timezones():
            raise ValueError("this site knows no such time zone")
        return zone


class ArchivedSeat(Value):
    id: UUID
    name: Name
    is_chief: bool
    removed: bool


class ArchivedPrize(Value):
    seat_id: UUID
    title: Name
    citation: Annotated[str, Field(max_length=CITATION_LENGTH)]
    announced: bool
    given_on: date


class ArchivedEntry(Value):
    sequence: Ordinal
    action: Ordinal
    place: FiniteFloat
    payload: dict[str, Any]
    format: Ordinal
    void: bool
    seat_id: UUID
    for_seats: list[UUID]
    undoes: Ordinal | None
    at: AwareDatetime
    summary: str
    reason: str
    waived: list[str]


class Head(Value):
    """Everything but the `entries`, which are too many to hold at once."""

    format: str
    version: int
    campaign: Settings
    seats: list[ArchivedSeat]
    words: dict[str, Any]
    prizes: Annotated[list[ArchivedPrize], Field(max_length=MOST_PRIZES)] = []
    table_names: Annotated[tuple[Name, ...], Field(max_length=MOST_TABLES)] = ()


def bad(message: str) -> Refused:
    return Refused.outright("bad-archive", message)


def damaged(detail: str) -> Refused:
    return bad(f"The archive is damaged. {detail}")


def first_faults(error: ValidationError) -> str:
    return " ".join(faults(error)[:FAULTS_NAMED])
