"""The shape of `rules_data/crusade/`, and of a campaign's own copy of it."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, NonNegativeInt, PositiveInt

from warledger.assets import ASSETS
from warledger.facts import Value

DIE_FACES = 6
Bar = Literal["mark", "enhancement", "attachment"]
Broken = Literal["half", "all"]


@cache
def slugify(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))


class Named(Value):
    name: str

    @property
    def slug(self) -> str:
        return slugify(self.name)


class Effect(Named):
    effect: str


N = TypeVar("N", bound=Named)
D6Table = Annotated[tuple[N, ...], Field(min_length=DIE_FACES, max_length=DIE_FACES)]


def by_slug(things: Iterable[N]) -> dict[str, N]:
    return {thing.slug: thing for thing in things}


class ForceRules(Value):
    supply_limit: NonNegativeInt
    starting_rp: NonNegativeInt
    most_rp: NonNegativeInt
    rp_per_battle: NonNegativeInt


class Rank(Named):
    xp: NonNegativeInt


class Experience(Value):
    per_battle: NonNegativeInt
    kills_per_xp: PositiveInt
    marked_for_greatness: NonNegativeInt
    marks_per_battle: NonNegativeInt
    cap: NonNegativeInt
    outside_progression: tuple[str, ...]
    ranks: tuple[Rank, ...]

    def ranks_gained(self, xp: int) -> int:
        return sum(xp >= rank.xp for rank in self.ranks[1:])

    def rank_at(self, xp: int) -> Rank:
        return self.ranks[self.ranks_gained(xp)]


class HonourRules(Value):
    most: NonNegativeInt
    most_uncapped: NonNegativeInt
    crusade_points: int
    titanic_crusade_points: int


class TraitTable(Named):
    keywords: tuple[str, ...]
    traits: D6Table[Effect]


class Relic(Effect):
    only_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()
    is_weapon: bool = False


class RelicTier(Named):
    rank: str
    crusade_points: int
    relics: tuple[Relic, ...]


class OutOfActionRules(Value):
    fails_on: int
    most_scars: Annotated[int, Field(ge=0, le=DIE_FACES)]
    scar_crusade_points: int


class Scar(Effect):
    out_of_action: int = 0
    bars: tuple[Bar, ...] = ()


class Requisition(Effect):
    rp: NonNegativeInt
    grows_with: Literal["honours", "enhancements"] | None = None
    step: PositiveInt = 1
    most_rp: NonNegativeInt | None = None
    between_battles: bool = False
    supply: NonNegativeInt = 0


class Requisitions(Value):
    increase_supply_limit: Requisition
    renowned_heroes: Requisition
    legendary_veterans: Requisition
    rearm_and_resupply: Requisition
    repair_and_recuperate: Requisition
    fresh_recruits: Requisition


class Size(Named):
    points: PositiveInt


class UnderdogStep(Value):
    gap: PositiveInt
    blessings: NonNegativeInt


class ArmyRules(Value):
    copies: PositiveInt
    more_copies: PositiveInt
    more_copies_for: tuple[str, ...]
    epic_hero_copies: PositiveInt
    agendas: NonNegativeInt
    sizes: tuple[Size, ...]
    underdog: tuple[UnderdogStep, ...]


class Tally(Value):
    slug: str
    ask: str
    xp: NonNegativeInt
    every: PositiveInt = 1
    most: PositiveInt | None = None
    most_in_army: PositiveInt | None = None
    must_survive: bool = False
    part_of: str | None = None
    not_for: tuple[str, ...] = ()


class Agenda(Effect):
    tallies: tuple[Tally, ...]


class Blessing(Effect):
    extra_agendas: NonNegativeInt = 0
    survivor_xp: NonNegativeInt = 0
    rp_for_enemy_broken: dict[Broken, NonNegativeInt] = {}


class Rules(Value):
    force: ForceRules
    experience: Experience
    honours: HonourRules
    trait_tables: tuple[TraitTable, ...]
    weapon_modifications: D6Table[Effect]
    relic_tiers: tuple[RelicTier, ...]
    out_of_action: OutOfActionRules
    scars: D6Table[Scar]
    requisitions: Requisitions
    army: ArmyRules
    agendas: tuple[Agenda, ...]
    blessings: tuple[Blessing, ...]

    @cached_property
    def table(self) -> dict[str, TraitTable]:
        return by_slug(self.trait_tables)

    @cached_property
    def relic(self) -> dict[str, tuple[RelicTier, Relic]]:
        return {relic.slug: (tier, relic) for tier in self.relic_tiers for relic in tier.relics}

    @cached_property
    def rank(self) -> dict[str, Rank]:
        return by_slug(self.experience.ranks)

    @cached_property
    def scar(self) -> dict[str, Scar]:
        return by_slug(self.scars)

    @cached_property
    def requisition(self) -> dict[str, Requisition]:
        return {key.replace("_", "-"): requisition for key, requisition in self.requisitions}

    @cached_property
    def agenda(self) -> dict[str, Agenda]:
        return by_slug(self.agendas)

    @cached_property
    def blessing(self) -> dict[str, Blessing]:
        return by_slug(self.blessings)


@cache
def book() -> Rules:
    """The rules as written."""
    tables: dict[str, Any] = {}
    for path in (ASSETS / "rules_data" / "crusade").glob("*.toml"):
        tables |= tomllib.loads(path.read_text(encoding="utf-8"))
    return Rules.model_validate(tables)


@cache
def book_as_json() -> dict[str, Any]:
    return book().model_dump(mode="json")


def from_copy(copy: Mapping[str, Any]) -> Rules:
    """A campaign's rules. Keys that the book has gained since the copy take the book's value."""
    if copy == book_as_json():
        return book()
    return Rules.model_validate(_overlay(book_as_json(), copy))


def _overlay(defaults: Mapping[str, Any], copy: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in copy.items():
        nested = isinstance(value, Mapping) and key in defaults
        merged[key] = _overlay(defaults[key], value) if nested else value
    return merged
