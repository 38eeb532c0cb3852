"""What a campaign asks people to do next, as its pages and the API show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from uuid import UUID

from warledger.models import Seat


@dataclass(frozen=True)
class PlayerTask:
    """One thing that a campaign is waiting for a player to do."""

    seat: Seat
    title: str
    note: str
    # The words on its button.
    label: str
    url: str
    # Whether one press does it, instead of leading to a page.
    post: bool = False


@dataclass(frozen=True)
class Button:
    label: str
    url: str
    # Whether one press does it, instead of leading to a page.
    post: bool = False


class Priority(IntEnum):
    """How pressing a thing on the desk is, most pressing first."""

    ANSWER = auto()  # a player is waiting for the officer's answer
    RULING = auto()  # something counts that may be wrong
    REMINDER = auto()  # a player has something to do, which the officer can do for them
    SET_UP = auto()  # a player has no force or Alliance
    INVITATION = auto()  # a seat has no account


@dataclass(frozen=True)
class DeskItem:
    """One thing on the officer's desk, and the ways to settle it."""

    heading: str
    title: str
    note: str
    buttons: Sequence[Button]
    priority: Priority = Priority.REMINDER
    # The one player whom it is about, if there is one.
    seat_id: UUID | None = None
