"""The closed set of things that a step can do. `crusade.engine.effects` applies them."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from crusade.engine.facts.base import Die
from crusade.engine.facts.honours import AnyPick
from crusade.engine.facts.order_of_battle import Profile
from crusade.engine.tables import Keyworded, Keywords, Perk, Reward, Shift, Tracked
from warledger.core.facts import Value
from warledger.core.names import Name, Prose

Amount = Annotated[int, Field(ge=-99_999, le=99_999)]
# Stands for the id of a new honour or unit, until its step gives it one.
NEW_ID = UUID(int=0)


class Explained(Value):
    # Its line in the history.
    why: Prose


class OnCard(Explained):
    card: UUID


class OnCardOrForce(Explained):
    card: UUID | None = None


class Remind(OnCardOrForce):
    kind: Literal["remind"] = "remind"


class Pay(OnCardOrForce):
    kind: Literal["pay"] = "pay"
    reward: Reward
    times: Amount = 1


class GainXP(OnCard):
    kind: Literal["xp"] = "xp"
    amount: Amount
    # For a rule that gives XP to a unit that can otherwise gain none.
    despite_keywords: bool = False


class GainRP(Explained):
    kind: Literal["rp"] = "rp"
    amount: Amount


class RaiseSupply(Explained):
    kind: Literal["supply"] = "supply"
    amount: Amount


class ChangeCounter(OnCardOrForce):
    kind: Literal["counter"] = "counter"
    counter: str
    amount: Amount


class SetTracker(OnCardOrForce):
    kind: Literal["tracker"] = "tracker"
    tracker: str
    value: Tracked


class GrantPerk(OnCardOrForce):
    """With a card, it applies to that unit alone."""

    kind: Literal["perk"] = "perk"
    perk: Perk


class EndPerks(OnCardOrForce):
    """Ends the perks that were granted with this `why`."""

    kind: Literal["end-perks"] = "end-perks"


class GiveHonour(OnCard):
    kind: Literal["give-honour"] = "give-honour"
    id: UUID = NEW_ID
    pick: AnyPick
    # None leaves each of these to the honour's entry.
    takes_slot: bool | None = None
    crusade_points: Shift | None = None
    # For a weapon modification that has three results.
    third_roll: Die | None = None


class TakeHonour(OnCard):
    kind: Literal["take-honour"] = "take-honour"
    honour: UUID


class TakeEnhancement(OnCard):
    kind: Literal["take-enhancement"] = "take-enhancement"


class OweHonours(OnCard):
    """Changes how many honours the unit has to choose."""

    kind: Literal["owe-honours"] = "owe-honours"
    amount: Shift


class GiveScar(OnCard):
    kind: Literal["give-scar"] = "give-scar"
    scar: str


class TakeScar(OnCard):
    kind: Literal["take-scar"] = "take-scar"
    scar: str


class ChangeKeywords(OnCard, Keyworded):
    kind: Literal["keywords"] = "keywords"
    keywords: Keywords
    gained: bool = True


class Mark(OnCard):
    """Marks the unit for Greatness."""

    kind: Literal["mark"] = "mark"


class Spare(OnCard):
    """The Out of Action test that the unit has just failed costs it nothing."""

    kind: Literal["spare"] = "spare"


class SitOut(OnCard):
    """The unit took no part in the battle that is ending, and is left out of its paperwork."""

    kind: Literal["sit-out"] = "sit-out"


class AddUnit(Explained):
    kind: Literal["add-unit"] = "add-unit"
    id: UUID = NEW_ID
    name: Name
    profile: Profile
    # For a unit that takes over the XP of Legendary Veterans.
    legendary_veterans: bool = False


class RemoveUnit(OnCard):
    kind: Literal["remove-unit"] = "remove-unit"


class ReplaceUnit(OnCard):
    """The card takes another datasheet. Other effects say what else it loses."""

    kind: Literal["replace-unit"] = "replace-unit"
    profile: Profile
    keeps_enhancement: bool = False


AnyEffect = (
    Remind
    | Pay
    | GainXP
    | GainRP
    | RaiseSupply
    | ChangeCounter
    | SetTracker
    | GrantPerk
    | EndPerks
    | GiveHonour
    | TakeHonour
    | TakeEnhancement
    | OweHonours
    | GiveScar
    | TakeScar
    | ChangeKeywords
    | Mark
    | Spare
    | SitOut
    | AddUnit
    | RemoveUnit
    | ReplaceUnit
)
Effect = Annotated[AnyEffect, Field(discriminator="kind")]
