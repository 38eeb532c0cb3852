"""The things that the rules list, and that an officer's house rules can add to."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from warledger.core.facts import Value
from warledger.core.names import Name, Named, Prose, slugify

DIE_FACES = 6
Bar = Literal["mark", "enhancement", "attachment"]
Count = Annotated[int, Field(ge=0, le=999)]
Step = Annotated[int, Field(ge=1, le=999)]
Shift = Annotated[int, Field(ge=-999, le=999)]
Points = Annotated[int, Field(ge=0, le=99_999)]


class Reward(Value):
    """Everything that a house rule can do to the sums."""

    xp: Shift = Field(0, title="XP for the unit")
    rp: Shift = Field(0, title="Requisition Points")
    supply: Points = Field(0, title="Supply Limit")
    extra_marks: Count = Field(0, title="Extra Marked for Greatness picks")
    free_honours: Count = Field(0, title="Free Battle Honours for the unit")
    counter: Annotated[Prose, Field(max_length=100)] = Field("", title="A counter")
    counter_change: Shift = Field(0, title="Change to that counter", validate_default=True)

    @field_validator("counter_change")
    @classmethod
    def _goes_with_a_counter(cls, change: int, info: ValidationInfo) -> int:
        if "counter" in info.data and bool(info.data["counter"]) != bool(change):
            raise ValueError("give both a counter and its change, or neither")
        return change

    def __str__(self) -> str:
        amounts = [
            (self.xp, "XP"),
            (self.rp, "RP"),
            (self.supply, "supply"),
            (self.extra_marks, "Marked for Greatness"),
            (self.free_honours, "Battle Honour"),
            (self.counter_change, self.counter),
        ]
        return ", ".join(f"{amount:+} {what}" for amount, what in amounts if amount)


class Effect(Named):
    effect: Prose = Field("", title="What it does")
    reward: Reward = Field(Reward(), title="Effects")


class Keyworded(Value):
    @field_validator(
        "keywords",
        "only_for",
        "not_for",
        "more_copies_for",
        "outside_progression",
        check_fields=False,
    )
    @classmethod
    def _upper_case(cls, keywords: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(keyword.upper() for keyword in keywords)


class TraitTable(Named, Keyworded):
    keywords: tuple[Name, ...] = Field((), title="For units with any of these keywords")
    traits: tuple[Effect, ...] = Field(title="Trait", max_length=DIE_FACES)

    @field_validator("traits")
    @classmethod
    def _fills_a_die(cls, traits: tuple[Effect, ...]) -> tuple[Effect, ...]:
        if not traits or DIE_FACES % len(traits):
            raise ValueError("a table has 6 traits, or 1, 2 or 3 that share the die evenly")
        return traits

    @property
    def faces(self) -> list[Effect]:
        """The trait that each face of the die gives."""
        return [self.traits[face * len(self.traits) // DIE_FACES] for face in range(DIE_FACES)]


class Relic(Effect, Keyworded):
    only_for: tuple[Name, ...] = Field((), title="Only for these keywords")
    not_for: tuple[Name, ...] = Field((), title="Not for these keywords")
    is_weapon: bool = Field(False, title="Replaces a weapon")


class RelicTier(Named):
    rank: str
    crusade_points: Shift = Field(title="Crusade points")
    relics: tuple[Relic, ...]


class Scar(Effect):
    out_of_action: Shift = Field(0, title="Modifier to Out of Action tests")
    bars: tuple[Bar, ...] = Field((), title="Rules out")


class Requisition(Effect):
    rp: Count = Field(1, title="Price in RP")
    grows_with: Literal["honours", "enhancements"] | None = Field(None, title="Price grows with")
    step: Step = Field(1, title="So many of those add 1 RP")
    most_rp: Count | None = Field(None, title="Highest price")
    between_battles: bool = Field(False, title="Only between battles")


class Tally(Keyworded):
    slug: str = ""
    ask: Name = Field(title="Question for each unit")
    xp: Count = Field(0, title="XP")
    every: Step = Field(1, title="For every so many")
    most: Step | None = Field(None, title="Most for one unit")
    most_in_army: Step | None = Field(None, title="Most for the army")
    most_per_opponent: Step | None = Field(None, title="Most for each opposing army")
    must_survive: bool = Field(False, title="The unit must survive")
    part_of: str | None = None
    not_for: tuple[Name, ...] = Field((), title="Not for these keywords")
    reward: Reward = Field(Reward(), title="Other effects")

    @property
    def key(self) -> str:
        return slugify(self.slug or self.ask)


class Agenda(Named):
    effect: Prose = Field("", title="What it does")
    tallies: tuple[Tally, ...] = Field(title="Question", max_length=3)

    @field_validator("tallies")
    @classmethod
    def _distinct(cls, tallies: tuple[Tally, ...]) -> tuple[Tally, ...]:
        keys = [tally.key for tally in tallies]
        if not keys:
            raise ValueError("an Agenda needs at least one question")
        if len(set(keys)) < len(keys):
            raise ValueError("two of its questions are the same")
        for tally in tallies:
            if tally.part_of and tally.part_of not in keys:
                raise ValueError(f"“{tally.ask}” is part of a question that the Agenda lacks")
        return tallies


class Blessing(Effect):
    extra_agendas: Count = Field(0, title="Extra Agendas")
    survivor_xp: Count = Field(0, title="XP for each unit that survives")
    rp_for_half_broken: Count = Field(0, title="RP if half the enemy units are broken")
    rp_for_all_broken: Count = Field(0, title="RP if all are")


class Mission(Effect):
    reward: Reward = Field(Reward(), title="Victor bonus")


class Counter(Named):
    effect: Prose = Field("", title="What it counts")
    on: Literal["force", "unit"] = Field("force", title="Kept on each")
    most: Step | None = Field(None, title="Highest value")
