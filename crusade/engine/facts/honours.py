"""Facts about Battle Honours."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, NonNegativeInt

from crusade.engine.facts.base import CardFact, Die
from warledger.core.facts import Value
from warledger.core.names import Name, Prose


class Trait(Value):
    kind: Literal["trait"] = "trait"
    table: str
    roll: Die | None = None


class WeaponModification(Value):
    kind: Literal["weapon-modification"] = "weapon-modification"
    weapon: str
    rolls: tuple[Die, Die] | None = None


class RelicChoice(Value):
    kind: Literal["relic"] = "relic"
    relic: str
    weapon: str = ""
    name: str = ""


class AwardChoice(Value):
    kind: Literal["award"] = "award"
    award: str
    weapon: str = ""


class OwnHonour(Value):
    """One that the rules lack, in its player's words."""

    kind: Literal["own"] = "own"
    name: Name
    effect: Prose = ""


Pick = Annotated[
    Trait | WeaponModification | RelicChoice | AwardChoice, Field(discriminator="kind")
]
AnyPick = Annotated[
    Trait | WeaponModification | RelicChoice | AwardChoice | OwnHonour, Field(discriminator="kind")
]


class HonourTaken(CardFact):
    """The honour takes this fact's id. Its dice are missing only in a preview."""

    kind: Literal["honour-taken"] = "honour-taken"
    pick: Pick
    by_app: bool = False
    # The faces were picked, as a house rule may allow, and not rolled.
    chosen: bool = False
    # Which of the unit's awards its dice belong to, so that choosing again finds the same ones.
    award: NonNegativeInt = 0
    replaces: UUID | None = None
    # An officer's gift, which unlike an honour taken early leaves the next rank's honour open.
    unearned: bool = False


class HonourDeclined(CardFact):
    kind: Literal["honour-declined"] = "honour-declined"
