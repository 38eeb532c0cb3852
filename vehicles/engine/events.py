"""What can happen to a vehicle in a game. A roster stores these, as JSON."""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from vehicles.engine.charts import NUMBERS
from vehicles.engine.questions import Count
from warledger.core.facts import Value
from warledger.core.names import Name


class Hit(Value):
    kind: Literal["hit"] = "hit"
    hits: Annotated[int, Field(ge=1, le=99)]
    weapons: frozenset[Count] = Field(frozenset(), description="Given up to absorb hits, by index.")
    equipment: frozenset[Count] = Field(
        frozenset(), description="Discarded to absorb hits, by index."
    )


class Fired(Value):
    kind: Literal["fired"] = "fired"
    weapon: Count
    failed: bool = False


class Tended(Value):
    """Clearing a jam, reloading, or what a Damage card does to a weapon."""

    kind: Literal["tended"] = "tended"
    weapon: Count
    to: Literal["ready", "jammed", "destroyed"] = "ready"


class Drew(Value):
    """A Damage card was drawn."""

    kind: Literal["drew"] = "drew"
    card: Name


class Carrying(Value):
    """Everyone who is aboard. It replaces any earlier count."""

    kind: Literal["carrying"] = "carrying"
    normal: Count = Field(0, description="Small models too.")
    heavy: Count = 0
    big: Count = 0
    rhino: bool = False

    @property
    def by_size(self) -> dict[str, int]:
        return {"normal": self.normal, "heavy": self.heavy, "big": self.big}

    @property
    def spaces(self) -> int:
        return sum(count * NUMBERS.spaces[size] for size, count in self.by_size.items())


Event = Annotated[Hit | Fired | Tended | Drew | Carrying, Field(discriminator="kind")]


class AnyEvent(RootModel[Event]):
    pass
