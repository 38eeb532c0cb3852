"""The awards that a game works out from its records, for an officer to give or to ignore."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from warledger.models import Seat

Rival = TypeVar("Rival")


class SuggestedPrize(NamedTuple):
    title: str
    citation: str
    seats: list[Seat]


def best(rivals: Iterable[Rival], score: Callable[[Rival], int]) -> list[Rival]:
    """All who share the highest score, or nobody if that is nothing."""
    scorers = [rival for rival in rivals if score(rival) > 0]
    highest = max(map(score, scorers), default=0)
    return [rival for rival in scorers if score(rival) == highest]
