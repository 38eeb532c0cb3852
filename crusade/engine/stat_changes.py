"""What an honour or a scar does to a unit's stats, and the sums on printed characteristics."""

import re
from typing import Annotated, Literal

from pydantic import Field

from warledger.core.facts import Value
from warledger.core.names import Name
from warledger.core.stats import MELEE, WeaponProfile

MODEL_CHARACTERISTICS = ("M", "T", "Sv", "W", "Ld", "OC")
WEAPON_CHARACTERISTICS = ("range", "A", "skill", "S", "AP", "D")
MOST_GAINED = 10

Steps = Annotated[int, Field(ge=-99, le=99)]

# `4`, `-1`, `6"` or `3+`. A minimum Move, such as `20+"`, is not among them.
_NUMBER = re.compile(r'(-?\d+)(["+]?)')
# `D6` or `2D6+1`.
_DICE = re.compile(r"(\d*D\d+)([+-]\d+)?")


class StatChanges(Value):
    """Only what always applies. A number says how much better it makes one: -1 is 1 worse."""

    M: Steps = Field(0, title="Move better by", description="A negative number makes it worse.")
    T: Steps = Field(0, title="Toughness better by")
    Sv: Steps = Field(0, title="Save better by")
    W: Steps = Field(0, title="Wounds better by")
    Ld: Steps = Field(0, title="Leadership better by")
    OC: Steps = Field(0, title="Objective Control better by")
    save: Annotated[int, Field(ge=2, le=6)] | None = Field(
        None, title="Save set to", description="2 for a 2+. Modifiers then apply to it."
    )
    leadership: Annotated[int, Field(ge=4, le=9)] | None = Field(
        None, title="Leadership set to", description="5 for a 5+. Modifiers then apply to it."
    )
    invulnerable: Annotated[int, Field(ge=2, le=6)] | None = Field(
        None, title="Invulnerable save", description="5 for a 5+. A better one stays."
    )
    abilities: tuple[Name, ...] = Field((), title="Abilities gained", max_length=MOST_GAINED)
    range: Steps = Field(0, title="Range better by")
    A: Steps = Field(0, title="Attacks better by")
    skill: Steps = Field(0, title="BS or WS better by")
    S: Steps = Field(0, title="Strength better by")
    AP: Steps = Field(0, title="AP better by")
    D: Steps = Field(0, title="Damage better by")
    weapon_keywords: tuple[Name, ...] = Field(
        (), title="Weapon keywords gained", max_length=MOST_GAINED
    )
    # An honour that is given to one weapon changes only that one.
    weapons: Literal["all", "ranged", "melee"] = Field("all", title="Which weapons")
    models: Literal["all", "character"] = Field("all", title="Which models")

    def set_to(self, characteristic: str) -> str:
        """What takes the place of a printed characteristic, or nothing."""
        roll = {"Sv": self.save, "Ld": self.leadership}.get(characteristic)
        return f"{roll}+" if roll else ""

    def covers(self, profile: WeaponProfile) -> bool:
        """A weapon with no Range is not known to be either ranged or melee."""
        if self.weapons == "ranged":
            return profile.range not in (MELEE, "-")
        return self.weapons == "all" or profile.is_melee


class Bounds(Value):
    """How far modifiers can take a characteristic."""

    least: int | None = None
    most: int | None = None
    lower_is_better: bool = False


def improved(printed: str, steps: int, bounds: Bounds) -> str:
    """A characteristic made some steps better. `-`, `*`, `N/A` and `20+"` never change."""
    change = -steps if bounds.lower_is_better else steps
    if dice := _DICE.fullmatch(printed):
        bonus = int(dice[2] or 0) + change
        return f"{dice[1]}{bonus:+}" if bonus else dice[1]
    number = _NUMBER.fullmatch(printed)
    if number is None:
        return printed
    before = int(number[1])
    after = before + change
    # One that is printed beyond a bound is not pulled back to it.
    if bounds.least is not None:
        after = max(after, min(bounds.least, before))
    if bounds.most is not None:
        after = min(after, max(bounds.most, before))
    return f"{after}{number[2]}"


def with_invulnerable(printed: str, save: int) -> str:
    """A model's invulnerable saves, once it gains one against all attacks."""
    saves = [part.strip() for part in printed.split(",") if part.strip()]
    as_good = {f"{roll}+" for roll in range(save + 1)}
    if as_good.intersection(saves):
        return printed
    better = [part for part in saves if part[0].isdecimal() and int(part[0]) < save]
    return ", ".join([f"{save}+", *better])
