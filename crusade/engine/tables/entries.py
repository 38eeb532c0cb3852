"""The things that the rules list: honours, scars, requisitions, Agendas, Blessings and missions."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from crusade.engine.stat_changes import StatChanges
from crusade.engine.tables.base import (
    DIE_FACES,
    MOST_PARTS,
    AsSetting,
    Count,
    Keyworded,
    Keywords,
    Points,
    PositiveCount,
    Reference,
    Shift,
)
from crusade.engine.tables.needs import NO_NEEDS, Needs
from crusade.engine.tables.perks import Perk
from warledger.core.facts import Value
from warledger.core.names import Name, Prose, RuleEntry, RuleId
from warledger.core.stats import WeaponProfile

MOST_QUESTIONS = 3
Bar = Literal["mark", "enhancement", "attachment"]
# By the counter's id.
CounterPrice = Annotated[dict[RuleId, PositiveCount], Field(max_length=MOST_PARTS)]


class Reward(Keyworded):
    """The effects that an entry has by itself, with no question asked."""

    xp: AsSetting[Shift] = Field(0, title="XP for the unit")
    rp: AsSetting[Shift] = Field(0, title="Requisition Points")
    supply: AsSetting[Points] = Field(0, title="Supply Limit")
    extra_marks: AsSetting[Count] = Field(0, title="Extra Marked for Greatness picks")
    free_honours: AsSetting[Count] = Field(0, title="Free Battle Honours for the unit")
    # A counter's id.
    counter: Reference = Field("", title="A counter")
    counter_change: Shift = Field(0, title="Change to that counter", validate_default=True)
    # A tracker's id, and the option that it gains. A flag needs no option.
    tracker: Reference | None = Field(None, title="A tracker to set")
    option: Reference | None = Field(None, title="Its option")
    keywords: Keywords = Field((), title="Keywords for the unit", max_length=MOST_PARTS)
    perks: tuple[Perk, ...] = Field((), title="Perk", max_length=MOST_PARTS)

    @field_validator("counter_change")
    @classmethod
    def _goes_with_a_counter(cls, change: int, info: ValidationInfo) -> int:
        if "counter" in info.data and bool(info.data["counter"]) != bool(change):
            raise ValueError("give both a counter and its change, or neither")
        return change


class Described(RuleEntry):
    effect: Prose = Field("", title="What it does")
    needs: Needs = Field(NO_NEEDS, title="Limits")
    perks: tuple[Perk, ...] = Field((), title="Perk", max_length=MOST_PARTS)
    # Whether a step of its pack's system works it out, though no rule there is named for it.
    by_step: bool = False


class Rewarding(Described):
    reward: Reward = Field(Reward(), title="Effects")


class SpecialRule(Described):
    """A rule that is always in force, as the Rules page tells it. Its perks always apply."""


class CardEffect(Rewarding):
    """An honour or a scar. What its `changes` cannot say is a reminder, in its `effect`."""

    changes: StatChanges = Field(StatChanges(), title="Changes to stats")
    adds_weapon: WeaponProfile | None = None
    # Other names that list builders give it.
    also_spelled: tuple[Name, ...] = Field((), title="Also spelled", max_length=MOST_PARTS)


class TraitTable(RuleEntry, Keyworded):
    keywords: AsSetting[Keywords] = Field((), title="For units with any of these keywords")
    needs: Needs = Field(NO_NEEDS, title="Limits")
    # Traits that share an id are one trait, in whichever tables they stand.
    traits: tuple[CardEffect, ...] = Field(title="Trait", max_length=DIE_FACES)

    @field_validator("traits")
    @classmethod
    def _fills_a_die(cls, traits: tuple[CardEffect, ...]) -> tuple[CardEffect, ...]:
        if not traits or DIE_FACES % len(traits):
            raise ValueError("a table has 6 traits, or 1, 2 or 3 that share the die evenly")
        return traits

    @property
    def faces(self) -> list[CardEffect]:
        """The trait that each face of the die gives."""
        return [self.traits[face * len(self.traits) // DIE_FACES] for face in range(DIE_FACES)]


class Relic(CardEffect, Keyworded):
    only_for: AsSetting[Keywords] = Field((), title="Only for these keywords")
    not_for: AsSetting[Keywords] = Field((), title="Not for these keywords")
    is_weapon: AsSetting[bool] = Field(False, title="Replaces a weapon")


class RelicTier(RuleEntry):
    # The id of the lowest rank that may bear its relics.
    rank: str
    crusade_points: AsSetting[Shift] = Field(title="Crusade points")
    relics: tuple[Relic, ...]


class Family(RuleEntry):
    """A kind of honour beyond traits, modifications and relics, such as Boons."""

    effect: Prose = Field("", title="What they are")
    most: PositiveCount | None = Field(None, title="Most for one unit")
    counts_as: Literal["trait", "relic"] | None = Field(None, title="Counts as")


class Award(CardEffect):
    """An honour of a family. A system gives it, unless it can be taken `for_rank`."""

    family: Reference = Field(title="Family")
    for_rank: bool = Field(False, title="May be chosen as a rank’s honour")
    price: CounterPrice = {}
    # None is the same as a trait's.
    crusade_points: Shift | None = Field(None, title="Crusade points")
    takes_slot: bool = Field(True, title="Counts towards a unit’s most honours")
    unique: bool = Field(False, title="One in a force")
    permanent: bool = Field(False, title="Never lost to a Devastating Blow, or dropped for room")
    is_weapon: bool = Field(False, title="Given to one weapon")


class Scar(CardEffect):
    out_of_action: AsSetting[Shift] = Field(0, title="Modifier to Out of Action tests")
    bars: AsSetting[tuple[Bar, ...]] = Field((), title="Rules out")
    # None is the same as any scar's.
    crusade_points: Shift | None = Field(None, title="Crusade points")
    takes_slot: bool = Field(True, title="Counts towards a unit’s most scars")
    permanent: bool = Field(False, title="Cannot be repaired")
    # False for one that only a system gives.
    offered: bool = True


class ScarTable(RuleEntry):
    """A die that a unit may roll in place of the core one."""

    needs: Needs = Field(NO_NEEDS, title="Limits")
    # The id of each face's scar. An empty one sends the unit to the core table.
    faces: tuple[Reference, ...] = Field(
        title="Scars",
        description="One for each face, separated by commas. “Core” goes on to the core table.",
        min_length=DIE_FACES,
        max_length=DIE_FACES,
    )

    @field_validator("faces")
    @classmethod
    def _core_is_empty(cls, faces: tuple[str, ...]) -> tuple[str, ...]:
        return tuple("" if face.lower() == "core" else face for face in faces)


class Requisition(Rewarding):
    rp: AsSetting[Count] = Field(1, title="Price in RP")
    grows_with: Literal["honours", "enhancements"] | None = Field(None, title="Price grows with")
    step: AsSetting[PositiveCount] = Field(1, title="So many of those add 1 RP")
    most_rp: AsSetting[Count | None] = Field(None, title="Highest price")
    between_battles: AsSetting[bool] = Field(False, title="Only between battles")
    on: Literal["force", "unit"] = Field("force", title="Bought for")
    price: CounterPrice = {}
    after: Literal["battle", "win"] | None = Field(None, title="Only after a")
    once_a_battle: bool = Field(False, title="Once between two battles")
    # Something that a system lets a player do, which its book does not call a Requisition.
    is_action: bool = False
    # Its step uses an honour that the unit has to choose, so the page for that choice offers it.
    in_place_of_honour: bool = False

    @property
    def waits_for_the_report(self) -> bool:
        """Whether it cannot be bought while its buyer is in a battle."""
        return self.between_battles or self.after is not None


class Tally(Keyworded):
    """A question that an Agenda puts to each unit. Its id is unique within that Agenda."""

    id: RuleId
    ask: Name = Field(title="Question for each unit")
    xp: AsSetting[Count] = Field(0, title="XP")
    every: AsSetting[PositiveCount] = Field(1, title="For every so many")
    most: AsSetting[PositiveCount | None] = Field(None, title="Most for one unit")
    most_in_army: AsSetting[PositiveCount | None] = Field(None, title="Most for the army")
    most_per_opponent: AsSetting[PositiveCount | None] = Field(
        None, title="Most for each opposing army"
    )
    must_survive: AsSetting[bool] = Field(False, title="The unit must survive")
    # The id of another question, whose count this one's cannot pass.
    part_of: str | None = None
    not_for: AsSetting[Keywords] = Field((), title="Not for these keywords")
    needs: Needs = Field(NO_NEEDS, title="Limits")
    reward: Reward = Field(Reward(), title="Other effects, for each unit")


class ArmyQuestion(Value):
    """A question that an Agenda puts once to the army, in the step after the battle."""

    id: RuleId
    ask: Name = Field(title="Question for the army")
    most: PositiveCount = Field(1, title="Highest count (1 for yes or no)")
    every: PositiveCount = Field(1, title="For every so many")
    reward: Reward = Field(Reward(), title="Effects")


class ForceBonus(Value):
    """Paid once, if the units that meet its `needs` count enough for one of the questions."""

    tally: Reference = Field(title="Paid once, for the question")
    at_least: PositiveCount = Field(1, title="Counted at least")
    needs: Needs = Field(NO_NEEDS, title="Limits")
    reward: Reward = Field(Reward(), title="Effects")


class Agenda(Described):
    tallies: tuple[Tally, ...] = Field((), title="Question", max_length=MOST_QUESTIONS)
    bonuses: tuple[ForceBonus, ...] = Field(
        (), title="Reward for the force", max_length=MOST_QUESTIONS
    )
    army_questions: tuple[ArmyQuestion, ...] = Field(
        (), title="Question for the army", max_length=MOST_QUESTIONS
    )
    most_xp: PositiveCount | None = Field(None, title="Most XP for one unit")
    # Such as "Bonus Agenda". An army may take one Agenda of each extra slot, on top of its usual.
    extra_slot: Name | None = Field(None, title="Extra slot")
    # Such as "Attacker Agenda". An army may take only one Agenda of each group.
    group: Name | None = Field(None, title="Only one of the group")
    # False for one that only a system deals.
    offered: bool = True

    @field_validator("tallies")
    @classmethod
    def _distinct(cls, tallies: tuple[Tally, ...]) -> tuple[Tally, ...]:
        ids = {tally.id for tally in tallies}
        if len(ids) < len(tallies):
            raise ValueError("two of its questions are the same")
        for tally in tallies:
            if tally.part_of and tally.part_of not in ids:
                raise ValueError(f"“{tally.ask}” is part of a question that the Agenda lacks")
        return tallies


class Blessing(Rewarding):
    group: Name | None = Field(None, title="Only one of the group")
    extra_agendas: AsSetting[Count] = Field(0, title="Extra Agendas")
    survivor_xp: AsSetting[Count] = Field(0, title="XP for each unit that survives")
    rp_for_half_broken: AsSetting[Count] = Field(0, title="RP if half the enemy units are broken")
    rp_for_all_broken: AsSetting[Count] = Field(0, title="RP if all are")

    @property
    def agendas_given(self) -> int:
        """With those that must be from one pack."""
        reserved = ("book-agendas", "codex-agendas")
        return self.extra_agendas + sum(perk.by for perk in self.perks if perk.number in reserved)


class Mission(Rewarding):
    reward: Reward = Field(Reward(), title="Victor bonus")
