"""The things that the rules list, and that an officer's house rules can add to.

Facts and other entries refer to an entry or a question by its `id`, never by its words.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from pydantic import Field, ValidationInfo, field_validator

from crusade.engine.stat_changes import StatChanges
from warledger.core.facts import Value
from warledger.core.names import Name, Prose, RuleEntry, RuleId, by_id, slugify
from warledger.core.stats import WeaponProfile

T = TypeVar("T")
E = TypeVar("E", bound=RuleEntry)

DIE_FACES = 6
MOST_QUESTIONS = 3
Bar = Literal["mark", "enhancement", "attachment"]
Count = Annotated[int, Field(ge=0, le=999)]
PositiveCount = Annotated[int, Field(ge=1, le=999)]
Shift = Annotated[int, Field(ge=-999, le=999)]
Points = Annotated[int, Field(ge=0, le=99_999)]

# Wherever the book gives a value for a field marked `AsSetting`, a campaign can change that value.
# The field's title is the setting's label.
SETTING = object()
AsSetting = Annotated[T, SETTING]


def find_named(text: str, entries: Iterable[E]) -> E | None:
    """The entry that a typed name means. A renamed entry still answers to its first name."""
    slug = slugify(text)
    known = by_id(entries)
    namesakes = (entry for entry in known.values() if slugify(entry.name) == slug)
    return next(namesakes, known.get(slug))


class Reward(Value):
    """Everything that a house rule can do to the sums."""

    xp: AsSetting[Shift] = Field(0, title="XP for the unit")
    rp: AsSetting[Shift] = Field(0, title="Requisition Points")
    supply: AsSetting[Points] = Field(0, title="Supply Limit")
    extra_marks: AsSetting[Count] = Field(0, title="Extra Marked for Greatness picks")
    free_honours: AsSetting[Count] = Field(0, title="Free Battle Honours for the unit")
    # A counter's id.
    counter: Annotated[Prose, Field(max_length=100)] = Field("", title="A counter")
    counter_change: Shift = Field(0, title="Change to that counter", validate_default=True)

    @field_validator("counter_change")
    @classmethod
    def _goes_with_a_counter(cls, change: int, info: ValidationInfo) -> int:
        if "counter" in info.data and bool(info.data["counter"]) != bool(change):
            raise ValueError("give both a counter and its change, or neither")
        return change


class Effect(RuleEntry):
    effect: Prose = Field("", title="What it does")
    reward: Reward = Field(Reward(), title="Effects")


class CardEffect(Effect):
    """An honour or a scar. What its `changes` cannot say is a reminder, in its `effect`."""

    changes: StatChanges = Field(StatChanges(), title="Changes to stats")
    adds_weapon: WeaponProfile | None = None


class Keyworded(Value):
    """A value with lists of keywords, which are stored in capitals."""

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


Keywords = tuple[Name, ...]


class TraitTable(RuleEntry, Keyworded):
    keywords: AsSetting[Keywords] = Field((), title="For units with any of these keywords")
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


class Scar(CardEffect):
    out_of_action: AsSetting[Shift] = Field(0, title="Modifier to Out of Action tests")
    bars: AsSetting[tuple[Bar, ...]] = Field((), title="Rules out")


class Requisition(Effect):
    rp: AsSetting[Count] = Field(1, title="Price in RP")
    grows_with: Literal["honours", "enhancements"] | None = Field(None, title="Price grows with")
    step: AsSetting[PositiveCount] = Field(1, title="So many of those add 1 RP")
    most_rp: AsSetting[Count | None] = Field(None, title="Highest price")
    between_battles: AsSetting[bool] = Field(False, title="Only between battles")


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
    reward: Reward = Field(Reward(), title="Other effects")


class Agenda(RuleEntry):
    effect: Prose = Field("", title="What it does")
    tallies: tuple[Tally, ...] = Field(title="Question", max_length=MOST_QUESTIONS)

    @field_validator("tallies")
    @classmethod
    def _distinct(cls, tallies: tuple[Tally, ...]) -> tuple[Tally, ...]:
        ids = {tally.id for tally in tallies}
        if not ids:
            raise ValueError("an Agenda needs at least one question")
        if len(ids) < len(tallies):
            raise ValueError("two of its questions are the same")
        for tally in tallies:
            if tally.part_of and tally.part_of not in ids:
                raise ValueError(f"“{tally.ask}” is part of a question that the Agenda lacks")
        return tallies


class Blessing(Effect):
    extra_agendas: AsSetting[Count] = Field(0, title="Extra Agendas")
    survivor_xp: AsSetting[Count] = Field(0, title="XP for each unit that survives")
    rp_for_half_broken: AsSetting[Count] = Field(0, title="RP if half the enemy units are broken")
    rp_for_all_broken: AsSetting[Count] = Field(0, title="RP if all are")


class Mission(Effect):
    reward: Reward = Field(Reward(), title="Victor bonus")


class Counter(RuleEntry):
    effect: Prose = Field("", title="What it counts")
    on: Literal["force", "unit"] = Field("force", title="Kept on each")
    most: PositiveCount | None = Field(None, title="Highest value")
