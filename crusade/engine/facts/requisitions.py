"""The purchase of a requisition, with the details that each one needs."""

from typing import Annotated, Literal, get_args
from uuid import UUID

from pydantic import Field, NonNegativeInt, PositiveInt

from crusade.engine.facts.base import ForceFact
from warledger.core.facts import Value


class IncreaseSupplyLimit(Value):
    kind: Literal["increase-supply-limit"] = "increase-supply-limit"


class Enhancement(Value):
    name: str
    points: NonNegativeInt
    upgrade: bool = False
    replaces_weapon: str = ""


class RenownedHeroes(Value):
    kind: Literal["renowned-heroes"] = "renowned-heroes"
    card: UUID
    enhancement: Enhancement
    in_place_of_honour: bool = False


class LegendaryVeterans(Value):
    kind: Literal["legendary-veterans"] = "legendary-veterans"
    card: UUID


class RearmAndResupply(Value):
    kind: Literal["rearm-and-resupply"] = "rearm-and-resupply"
    card: UUID
    weapons: tuple[str, ...]
    weapon_counts: dict[str, PositiveInt] = {}
    wargear: tuple[str, ...]
    points: NonNegativeInt


class RepairAndRecuperate(Value):
    kind: Literal["repair-and-recuperate"] = "repair-and-recuperate"
    card: UUID
    scar: str


class FreshRecruits(Value):
    kind: Literal["fresh-recruits"] = "fresh-recruits"
    card: UUID
    models: PositiveInt
    points: NonNegativeInt
    # What the whole unit carries afterwards. Empty or None if the buyer did not say.
    weapon_counts: dict[str, PositiveInt] = {}
    wargear: tuple[str, ...] | None = None


class HousePurchase(Value):
    """Any requisition that only pays its reward: a house rule's, or one of the book's."""

    kind: Literal["house"] = "house"
    requisition: str
    card: UUID | None = None


# Each `kind` is the id of a requisition in the book.
CardPurchase = (
    RenownedHeroes | LegendaryVeterans | RearmAndResupply | RepairAndRecuperate | FreshRecruits
)


Purchase = Annotated[
    IncreaseSupplyLimit | HousePurchase | CardPurchase, Field(discriminator="kind")
]


# By the id of their requisition.
CARD_PURCHASES: dict[str, type[CardPurchase]] = {
    shape.model_fields["kind"].default: shape for shape in get_args(CardPurchase)
}


class RequisitionBought(ForceFact):
    kind: Literal["requisition-bought"] = "requisition-bought"
    purchase: Purchase
    price: NonNegativeInt
    mid_battle: bool = False

    @property
    def requisition(self) -> str:
        """Its id in the rules."""
        if isinstance(self.purchase, HousePurchase):
            return self.purchase.requisition
        return self.purchase.kind

    @property
    def card(self) -> UUID | None:
        return None if isinstance(self.purchase, IncreaseSupplyLimit) else self.purchase.card
