"""What every resolver is made of. Its fields are the questions that the pages and the API ask."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from vehicles.engine.charts import charts
from vehicles.engine.dice import RollDie, Throw
from warledger.core.facts import Value
from warledger.core.names import OneOf

VEHICLE_NAMES = {vehicle.id: vehicle.name for vehicle in charts().vehicles}
VehicleId = Annotated[str, OneOf(VEHICLE_NAMES)]
Inches = Annotated[float, Field(ge=0, le=240)]
Count = Annotated[int, Field(ge=0, le=99)]
Armour = Annotated[int, Field(ge=0, le=20)]
DiceNotation = Annotated[str, Field(max_length=40, description="O for red, o for white: OO+1.")]
TypedFaces = Annotated[
    str, Field(max_length=100, description="Such as 3 0 1. Leave it empty and the app rolls.")
]


@dataclass(frozen=True)
class Verdict:
    headline: str
    # The sums behind it, a sentence each.
    working: list[str]
    # The result as numbers, by name.
    figures: dict[str, float]


class Resolver(Value):
    """Works out one action of the game, such as a ram, from the answers to its questions."""

    # Its part of the URLs, which never changes.
    id: ClassVar[str]
    title: ClassVar[str]

    def resolve(self, roll_die: RollDie) -> Verdict:
        raise NotImplementedError


def describe_hits(count: int) -> str:
    if count == 1:
        return "1 hit"
    return f"{count or 'no'} hits"


def hits_through_armour(throw: Throw, armour: int) -> tuple[int, str]:
    """The hits that get through, and the working."""
    hits = max(0, throw.total - armour)
    return hits, f"{throw}, less armour {armour}, is {describe_hits(hits)}."
