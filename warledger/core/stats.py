"""The part of a datasheet that is played from: stats, weapon profiles and abilities by name.

Characteristics have the datasheet's own headings, and are text as it prints them: `6"`, `3+`.
"""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from warledger.core.facts import Value
from warledger.core.names import clean_name

MOST_MODELS = 20
MOST_WEAPONS = 100
MOST_ABILITIES = 50
MOST_KEYWORDS = 20
CHARACTERISTIC_LENGTH = 20
MELEE = "Melee"

Characteristic = Annotated[str, Field(max_length=CHARACTERISTIC_LENGTH), AfterValidator(clean_name)]
Label = Annotated[str, Field(max_length=100), AfterValidator(clean_name)]
# Empty when it is not known.
Edition = Literal["10th", "11th", ""]
EDITIONS = ("10th", "11th")
HEADINGS = {
    "M": "M", "T": "T", "Sv": "Sv", "W": "W", "Ld": "Ld", "OC": "OC",
    "invulnerable": "Invulnerable save",
    "range": "Range", "A": "A", "skill": "BS/WS", "S": "S", "AP": "AP", "D": "D",
}  # fmt: skip


class ModelStats(Value):
    name: Label
    M: Characteristic = "-"
    T: Characteristic = "-"
    Sv: Characteristic = "-"
    W: Characteristic = "-"
    Ld: Characteristic = "-"
    OC: Characteristic = "-"
    # Such as `4+`, or `5+ ranged` for one that only ranged attacks allow.
    invulnerable: Characteristic = ""

    @property
    def title(self) -> str:
        return self.name


class WeaponProfile(Value):
    weapon: Label
    # Tells apart the profiles of one weapon: `Supercharge`, `Sweep`.
    mode: Label = ""
    range: Characteristic = "-"
    A: Characteristic = "-"
    skill: Characteristic = "-"
    S: Characteristic = "-"
    AP: Characteristic = "-"
    D: Characteristic = "-"
    keywords: tuple[Label, ...] = Field((), max_length=MOST_KEYWORDS)
    # Given only if it is not the edition of the rest of its stat block.
    edition: Edition = ""

    @property
    def title(self) -> str:
        return f"{self.weapon} – {self.mode}" if self.mode else self.weapon

    @property
    def is_melee(self) -> bool:
        return self.range == MELEE


class StatBlock(Value):
    """It has a profile for every weapon that the unit may take, whichever of them it holds."""

    # The datasheet's name, as the card spells it.
    datasheet: str = Field("", max_length=100)
    edition: Edition = ""
    source: Literal["library", "list", "player"] = "library"
    stats: tuple[ModelStats, ...] = Field((), max_length=MOST_MODELS)
    weapon_profiles: tuple[WeaponProfile, ...] = Field((), max_length=MOST_WEAPONS)
    abilities: tuple[Label, ...] = Field((), max_length=MOST_ABILITIES)
    # Those of the abilities that come with a piece of optional wargear, which has the same name.
    wargear_abilities: tuple[Label, ...] = Field((), max_length=MOST_ABILITIES)
    # What an ordinary model starts with, repeats included. A card with no counts estimates by it.
    standard_weapons: tuple[Label, ...] = Field((), max_length=MOST_WEAPONS)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def named(self, datasheet: str) -> "StatBlock":
        return self.model_copy(update={"datasheet": datasheet})

    @property
    def is_empty(self) -> bool:
        return not (self.stats or self.weapon_profiles or self.abilities)
