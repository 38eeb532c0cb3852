"""The shape of `rules_data/crusade/`, and of a campaign's own copy of it."""

import json
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from crusade.engine.tables import (
    DIE_FACES,
    Agenda,
    Blessing,
    Count,
    Counter,
    Effect,
    Keyworded,
    Mission,
    Points,
    Relic,
    RelicTier,
    Requisition,
    Scar,
    Shift,
    Step,
    TraitTable,
)
from warledger.core.assets import read_rules
from warledger.core.facts import Value
from warledger.core.names import Name, Named, by_id

Broken = Literal["half", "all"]


class ForceRules(Value):
    supply_limit: Points = Field(title="Starting Supply Limit")
    starting_rp: Count = Field(title="Starting RP")
    most_rp: Count = Field(title="Most RP held")
    rp_per_battle: Count = Field(title="RP for each battle")
    catch_up_after: Step = Field(title="Battles behind before a catch-up grant is suggested")


class Rank(Named):
    xp: Count = Field(title="XP")


class Experience(Keyworded):
    per_battle: Count = Field(title="XP for fighting")
    kills_per_xp: Step = Field(title="Kills for 1 XP")
    marked_for_greatness: Count = Field(title="XP when Marked for Greatness")
    marks_per_battle: Count = Field(title="Units marked in each battle")
    cap: Count = Field(title="XP cap")
    outside_progression: tuple[Name, ...] = Field(title="Keywords that gain no XP")
    ranks: tuple[Rank, ...]

    @field_validator("ranks")
    @classmethod
    def _climb(cls, ranks: tuple[Rank, ...]) -> tuple[Rank, ...]:
        if not ranks or ranks[0].xp or any(a.xp >= b.xp for a, b in pairwise(ranks)):
            raise ValueError("the first rank is at 0 XP, and each needs more than the one before")
        return ranks

    def ranks_gained(self, xp: int) -> int:
        return sum(xp >= rank.xp for rank in self.ranks[1:])

    def rank_at(self, xp: int) -> Rank:
        return self.ranks[self.ranks_gained(xp)]


class HonourRules(Value):
    most: Count = Field(title="Most honours")
    most_uncapped: Count = Field(title="Most for a CHARACTER or Legendary Veterans")
    crusade_points: Shift = Field(title="Crusade points for a trait or modification")
    titanic_crusade_points: Shift = Field(title="The same, if TITANIC")
    may_choose: bool = Field(title="Traits and modifications may be chosen")


class OutOfActionRules(Value):
    fails_on: Annotated[int, Field(ge=0, le=DIE_FACES)] = Field(title="Fails on this or less")
    most_scars: Annotated[int, Field(ge=0, le=DIE_FACES)] = Field(title="Most scars")
    scar_crusade_points: Shift = Field(title="Crusade points for a scar")
    may_choose: bool = Field(title="Scars may be chosen")


class Requisitions(Value):
    increase_supply_limit: Requisition
    renowned_heroes: Requisition
    legendary_veterans: Requisition
    rearm_and_resupply: Requisition
    repair_and_recuperate: Requisition
    fresh_recruits: Requisition


class Size(Named):
    points: Annotated[Points, Field(ge=1)] = Field(title="Points")


class UnderdogStep(Named):
    gap: Step = Field(title="Gap in Crusade points")
    blessings: Count = Field(title="Blessings")


class EleventhLimits(Size):
    copies: Step = Field(title="Copies of a datasheet")
    more_copies: Step = Field(title="Copies where more are allowed")
    enhancements: Count = Field(title="Enhancements")
    detachment_points: Count = Field(title="Detachment Points")
    lone_detachment_points: Count = Field(title="Detachment Points for a lone detachment")


class ArmyRules(Keyworded):
    copies: Step = Field(title="Copies of a datasheet")
    more_copies: Step = Field(title="Copies where more are allowed")
    more_copies_for: tuple[Name, ...] = Field(title="Keywords that allow more")
    epic_hero_copies: Step = Field(title="Copies of an EPIC HERO")
    one_faction: bool = Field(title="An army has one faction")
    needs_warlord: bool = Field(title="An army needs a CHARACTER as its Warlord")
    agendas: Count = Field(title="Agendas")
    sizes: tuple[Size, ...]
    underdog: tuple[UnderdogStep, ...]
    eleventh_edition: bool = Field(title="Use the 11th edition army limits")
    eleventh: tuple[EleventhLimits, ...]

    def eleventh_at(self, points_limit: int) -> EleventhLimits | None:
        if not self.eleventh_edition:
            return None
        return next((row for row in self.eleventh if points_limit <= row.points), self.eleventh[-1])


class Scoring(Value):
    win: Shift = Field(title="Campaign points for a victory")
    draw: Shift = Field(title="For a draw")
    loss: Shift = Field(title="For a defeat")
    most_per_chapter: Count = Field(title="Most from battles in one chapter (0 for no cap)")


class Rules(Value):
    force: ForceRules = Field(title="Forces")
    experience: Experience = Field(title="Experience")
    honours: HonourRules = Field(title="Honours")
    out_of_action: OutOfActionRules = Field(title="Out of Action")
    army: ArmyRules = Field(title="Armies")
    scoring: Scoring = Field(title="Standings")
    requisitions: Requisitions = Field(title="Requisitions")
    trait_tables: tuple[TraitTable, ...] = Field(title="Trait tables")
    weapon_modifications: tuple[Effect, ...] = Field(min_length=DIE_FACES, max_length=DIE_FACES)
    relic_tiers: tuple[RelicTier, ...] = Field(title="Relics")
    # The first six are the faces of the die. Any more can only be chosen.
    scars: tuple[Scar, ...] = Field(title="Scars", min_length=DIE_FACES)
    agendas: tuple[Agenda, ...] = Field(title="Agendas")
    blessings: tuple[Blessing, ...] = Field(title="Blessings")
    house_requisitions: tuple[Requisition, ...] = ()
    missions: tuple[Mission, ...] = ()
    counters: tuple[Counter, ...] = ()

    @cached_property
    def table(self) -> dict[str, TraitTable]:
        return by_id(self.trait_tables)

    @cached_property
    def relic(self) -> dict[str, tuple[RelicTier, Relic]]:
        return {relic.id: (tier, relic) for tier in self.relic_tiers for relic in tier.relics}

    @cached_property
    def rank(self) -> dict[str, Rank]:
        return by_id(self.experience.ranks)

    @cached_property
    def scar(self) -> dict[str, Scar]:
        return by_id(self.scars)

    @cached_property
    def requisition(self) -> dict[str, Requisition]:
        own = {key.replace("_", "-"): requisition for key, requisition in self.requisitions}
        return own | by_id(self.house_requisitions)

    @cached_property
    def agenda(self) -> dict[str, Agenda]:
        return by_id(self.agendas)

    @cached_property
    def blessing(self) -> dict[str, Blessing]:
        return by_id(self.blessings)

    @cached_property
    def mission(self) -> dict[str, Mission]:
        return by_id(self.missions)

    @cached_property
    def counter(self) -> dict[str, Counter]:
        return by_id(self.counters)


@cache
def book() -> Rules:
    """The rules as written."""
    return Rules.model_validate(read_rules("crusade"))


@cache
def book_as_json() -> dict[str, Any]:
    return book().model_dump(mode="json", exclude_unset=True)


def from_copy(copy: Mapping[str, Any]) -> Rules:
    """A campaign's rules. Keys that the book has gained since the copy take the book's value."""
    if copy == book_as_json():
        return book()
    return _from_older_copy(json.dumps(copy))


@lru_cache(maxsize=16)
def _from_older_copy(copy: str) -> Rules:
    rules = Rules.model_validate(_overlay(book_as_json(), json.loads(copy)))
    rules = rules.model_copy(update={"agendas": tuple(map(_as_worded_today, rules.agendas))})
    return book() if rules == book() else rules


def _overlay(today: Any, copy: Any) -> Any:
    if isinstance(today, Mapping) and isinstance(copy, Mapping):
        return {**today, **{key: _overlay(today.get(key), value) for key, value in copy.items()}}
    if isinstance(today, list) and isinstance(copy, list):
        return [_overlay(_namesake(entry, today), entry) for entry in copy]
    return copy


def _namesake(entry: Any, others: list[Any]) -> Any:
    def name_of(value: Any) -> Any:
        return value.get("slug", value.get("name")) if isinstance(value, Mapping) else value

    return next((other for other in others if name_of(other) == name_of(entry)), None)


def _as_worded_today(agenda: Agenda) -> Agenda:
    """Mended words reach a running campaign, as long as its Agenda pays what the book's does."""
    today = book().agenda.get(agenda.id)
    return today if today and today.tallies == agenda.tallies else agenda
