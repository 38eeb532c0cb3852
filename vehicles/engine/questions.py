"""What every resolver is made of. Its fields are the questions that the pages and the API ask."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from vehicles.engine.charts import charts
from vehicles.engine.dice import Pool, Shake, Throw
from warledger.core.facts import Value
from warledger.core.names import OneOf

AVehicle = Annotated[str, OneOf({slug: one.name for slug, one in charts().vehicle.items()})]
Inches = Annotated[float, Field(ge=0, le=240)]
Count = Annotated[int, Field(ge=0, le=99)]
Armour = Annotated[int, Field(ge=0, le=20)]
Notation = Annotated[str, Field(max_length=40, description="O for red, o for white: OO+1.")]
Rolled = Annotated[
    str, Field(max_length=100, description="Such as 3 0 1. Leave it empty and the app rolls.")
]


@dataclass(frozen=True)
class Verdict:
    headline: str
    working: list[str]
    # The outcome as numbers, by name.
    figures: dict[str, float]


class Resolver(Value):
    title: ClassVar[str]

    def resolve(self, shake: Shake) -> Verdict:
        raise NotImplementedError


def melee_of(slug: str) -> Pool:
    melee = charts().vehicle[slug].melee
    return Pool.of(melee) if melee else Pool()


def hits(count: int) -> str:
    return f"{count or 'no'} hit{'' if count == 1 else 's'}"


def against(throw: Throw, armour: int) -> tuple[int, str]:
    """The hits that get through, and the working."""
    through = max(0, throw.total - armour)
    return through, f"{throw}, less armour {armour}, is {hits(through)}."
