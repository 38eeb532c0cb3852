"""A change to one of the core rules' numbers. `crusade.engine.perks` applies it."""

from typing import Annotated, Literal

from pydantic import Field

from crusade.engine.tables.base import Count, PositiveCount, Reference
from crusade.engine.tables.needs import NO_NEEDS, Needs
from warledger.core.facts import Value
from warledger.core.names import OneOf
from warledger.core.words import counted

CoreNumber = Literal[
    "price",
    "supply",
    "xp",
    "battle-xp",
    "kill-xp",
    "mark-xp",
    "starting-xp",
    "out-of-action",
    "relic-rank",
    "enhancements-owed",
    "marks",
    "agendas",
    "book-agendas",
    "codex-agendas",
    "agendas-in-a-slot",
    "blessings",
    "victor-bonuses",
    "rp-per-battle",
    "army-points",
    "army-crusade-points",
]
CORE_NUMBERS: dict[CoreNumber, str] = {
    "price": "RP price",
    "supply": "Supply bought",
    "xp": "XP from any source",
    "battle-xp": "XP for fighting",
    "kill-xp": "XP from Dealers of Death",
    "mark-xp": "XP when Marked for Greatness",
    "starting-xp": "A new unit’s XP",
    "out-of-action": "Out of Action roll",
    "relic-rank": "XP needed for a relic",
    "enhancements-owed": "Enhancements that need no unspent honour",
    "marks": "Units Marked for Greatness",
    "agendas": "Agendas",
    "book-agendas": "Extra Agendas from the book",
    "codex-agendas": "Extra Agendas from the codex",
    "agendas-in-a-slot": "Agendas of an extra slot’s kind",
    "blessings": "Blessings",
    "victor-bonuses": "Times the victor bonus is paid",
    "rp-per-battle": "RP for a battle",
    "army-points": "The army’s points limit",
    "army-crusade-points": "The army’s Crusade points",
}
LABELS = {str(number): label for number, label in CORE_NUMBERS.items()}


class Perk(Value):
    """The number becomes `to`, or else is scaled by `times` and `percent` and then changed `by`.

    An entry's own `perks` apply while it is held or chosen. One that a reward or a step grants
    lasts for its `uses` or its `battles`, whichever run out first, or for good with neither.
    """

    number: Annotated[CoreNumber, OneOf(LABELS)] = Field(title="What it changes")
    by: Annotated[int, Field(ge=-9999, le=9999)] = Field(0, title="By")
    times: Count = Field(1, title="Multiplied by")
    percent: Count = Field(100, title="Scaled to this percentage")
    to: Count | None = Field(None, title="Or set to")
    at_least: Count | None = Field(None, title="Raised to at least")
    # The id of the requisition whose price it changes, or of the relic tier. None is any.
    only: Reference | None = Field(None, title="Only for this requisition")
    needs: Needs = Field(NO_NEEDS, title="Limits")
    stacks: bool = Field(True, title="Counts again for each unit that has it")
    uses: PositiveCount | None = Field(None, title="Uses")
    battles: PositiveCount | None = Field(None, title="Battles")

    def applied_to(self, value: int) -> int:
        if self.to is not None:
            return self.to
        changed = value * self.times * self.percent // 100 + self.by
        return changed if self.at_least is None else max(changed, self.at_least)

    @property
    def change(self) -> str:
        if self.to is not None:
            return f"is {self.to}"
        multiplied = f"× {self.times}" if self.times != 1 else ""
        scaled = f"× {self.percent}%" if self.percent != 100 else ""
        added = f"{self.by:+}" if self.by else ""
        raised = f"is at least {self.at_least}" if self.at_least else ""
        return " ".join(part for part in (multiplied, scaled, added, raised) if part)

    @property
    def duration(self) -> str:
        limits = {"use": self.uses, "battle": self.battles}
        return " or ".join(counted(count, noun) for noun, count in limits.items() if count)
