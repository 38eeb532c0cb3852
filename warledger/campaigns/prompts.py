"""What a campaign asks people to do next, as its pages and the API show it."""

from collections.abc import Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class DeskItem:
    """One thing on the officer's desk, and the ways to settle it."""

    heading: str
    title: str
    note: str
    buttons: Sequence[Button]
