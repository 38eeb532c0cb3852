"""The shape of `rules_data/crusade/`, and of a campaign's own copy of it."""

import hashlib
import json
from bisect import bisect_right
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, field_validator

from crusade.engine import upgrades
from crusade.engine.stat_changes import Bounds
from crusade.engine.tables import (
    CORE_NUMBERS,
    DIE_FACES,
    Agenda,
    AsSetting,
    Award,
    Blessing,
    CardEffect,
    CoreNumber,
    Count,
    Counter,
    Described,
    Family,
    Keyworded,
    Keywords,
    Mission,
    Perk,
    Points,
    PositiveCount,
    Relic,
    RelicTier,
    Requisition,
    Reward,
    Scar,
    ScarTable,
    Shift,
    SpecialRule,
    Tracker,
    TraitTable,
    find_named,
)
from warledger.core.assets import read_rules
from warledger.core.facts import Value
from warledger.core.names import RuleEntry, by_id, slugify

# How many of the enemy's units end a battle destroyed or Below Half-strength.
Broken = Literal["half", "all"]
UpToADie = Annotated[int, Field(ge=0, le=DIE_FACES)]


class ForceRules(Value):
    supply_limit: AsSetting[Points] = Field(title="Starting Supply Limit")
    starting_rp: AsSetting[Count] = Field(title="Starting RP")
    most_rp: AsSetting[Count] = Field(title="Most RP held")
    rp_per_battle: AsSetting[Count] = Field(title="RP for each battle")
    catch_up_after: AsSetting[PositiveCount] = Field(
        title="Battles behind before a catch-up grant is suggested"
    )


class Rank(RuleEntry):
    xp: AsSetting[Count] = Field(title="XP")


XP_NEEDED = attrgetter("xp")


class Experience(Keyworded):
    per_battle: AsSetting[Count] = Field(title="XP for fighting")
    kills_per_xp: AsSetting[PositiveCount] = Field(title="Kills for 1 XP")
    marked_for_greatness: AsSetting[Count] = Field(title="XP when Marked for Greatness")
    marks_per_battle: AsSetting[Count] = Field(title="Units marked in each battle")
    cap: AsSetting[Count] = Field(title="XP cap")
    outside_progression: AsSetting[Keywords] = Field(title="Keywords that gain no XP")
    ranks: tuple[Rank, ...]

    @field_validator("ranks")
    @classmethod
    def _climb(cls, ranks: tuple[Rank, ...]) -> tuple[Rank, ...]:
        starts_at_0 = bool(ranks) and ranks[0].xp == 0
        climbs = all(lower.xp < higher.xp for lower, higher in pairwise(ranks))
        if not (starts_at_0 and climbs):
            raise ValueError("the first rank is at 0 XP, and each needs more than the one before")
        return ranks

    def ranks_gained(self, xp: int) -> int:
        return bisect_right(self.ranks, xp, lo=1, key=XP_NEEDED) - 1

    def rank_at(self, xp: int) -> Rank:
        return self.ranks[self.ranks_gained(xp)]


class HonourRules(Value):
    most: AsSetting[Count] = Field(title="Most honours")
    most_uncapped: AsSetting[Count] = Field(title="Most for a CHARACTER or Legendary Veterans")
    crusade_points: AsSetting[Shift] = Field(title="Crusade points for a trait or modification")
    titanic_crusade_points: AsSetting[Shift] = Field(title="The same, if TITANIC")
    may_choose: AsSetting[bool] = Field(title="Traits and modifications may be chosen")


class OutOfActionRules(Value):
    fails_on: AsSetting[UpToADie] = Field(title="Fails on this or less")
    most_scars: AsSetting[UpToADie] = Field(title="Most scars")
    scar_crusade_points: AsSetting[Shift] = Field(title="Crusade points for a scar")
    may_choose: AsSetting[bool] = Field(title="Scars may be chosen")


class Size(RuleEntry):
    points: AsSetting[Annotated[Points, Field(ge=1)]] = Field(title="Points")


class UnderdogGap(RuleEntry):
    gap: AsSetting[PositiveCount] = Field(title="Gap in Crusade points")
    blessings: AsSetting[Count] = Field(title="Blessings")


class EleventhLimits(Size):
    copies: AsSetting[PositiveCount] = Field(title="Copies of a datasheet")
    more_copies: AsSetting[PositiveCount] = Field(title="Copies where more are allowed")
    enhancements: AsSetting[Count] = Field(title="Enhancements")
    detachment_points: AsSetting[Count] = Field(title="Detachment Points")
    lone_detachment_points: AsSetting[Count] = Field(
        title="Detachment Points for a lone detachment"
    )


class ArmyRules(Keyworded):
    copies: AsSetting[PositiveCount] = Field(title="Copies of a datasheet")
    more_copies: AsSetting[PositiveCount] = Field(title="Copies where more are allowed")
    more_copies_for: AsSetting[Keywords] = Field(title="Keywords that allow more")
    epic_hero_copies: AsSetting[PositiveCount] = Field(title="Copies of an EPIC HERO")
    one_faction: AsSetting[bool] = Field(title="An army has one faction")
    needs_warlord: AsSetting[bool] = Field(title="An army needs a CHARACTER as its Warlord")
    agendas: AsSetting[Count] = Field(title="Agendas")
    sizes: tuple[Size, ...]
    underdog: tuple[UnderdogGap, ...]
    eleventh_edition: AsSetting[bool] = Field(title="Use the 11th edition army limits")
    eleventh: tuple[EleventhLimits, ...]

    def eleventh_at(self, points_limit: int) -> EleventhLimits | None:
        if not self.eleventh_edition:
            return None
        large_enough = (row for row in self.eleventh if points_limit <= row.points)
        return next(large_enough, self.eleventh[-1])


class Scoring(Value):
    win: AsSetting[Shift] = Field(title="Campaign points for a victory")
    draw: AsSetting[Shift] = Field(title="For a draw")
    loss: AsSetting[Shift] = Field(title="For a defeat")
    most_per_chapter: AsSetting[Count] = Field(
        title="Most from battles in one chapter (0 for no cap)"
    )

    def points_for(self, result: Literal["win", "draw", "loss"]) -> int:
        return {"win": self.win, "draw": self.draw, "loss": self.loss}[result]


class TieredRelic(NamedTuple):
    tier: RelicTier
    relic: Relic


class Rules(Value):
    """Each title heads a section of settings. Each property finds one kind of entry by its id."""

    force: ForceRules = Field(title="Forces")
    experience: Experience = Field(title="Experience")
    honours: HonourRules = Field(title="Honours")
    out_of_action: OutOfActionRules = Field(title="Out of Action")
    army: ArmyRules = Field(title="Armies")
    scoring: Scoring = Field(title="Standings")
    characteristics: dict[str, Bounds]
    requisitions: dict[str, Requisition] = Field(title="Requisitions")
    trait_tables: tuple[TraitTable, ...] = Field(title="Trait tables")
    weapon_modifications: tuple[CardEffect, ...] = Field(min_length=DIE_FACES, max_length=DIE_FACES)
    relic_tiers: tuple[RelicTier, ...] = Field(title="Relics")
    # The first six are the faces of the die. Any more can only be chosen.
    scars: tuple[Scar, ...] = Field(title="Scars", min_length=DIE_FACES)
    agendas: tuple[Agenda, ...] = Field(title="Agendas")
    blessings: tuple[Blessing, ...] = Field(title="Blessings")
    house_requisitions: tuple[Requisition, ...] = ()
    missions: tuple[Mission, ...] = ()
    counters: tuple[Counter, ...] = ()
    trackers: tuple[Tracker, ...] = ()
    families: tuple[Family, ...] = ()
    awards: tuple[Award, ...] = ()
    scar_tables: tuple[ScarTable, ...] = ()
    special_rules: tuple[SpecialRule, ...] = ()
    # The ids of the published packs in these rules. The club tables are no pack.
    book: str = ""
    codex: str = ""
    # Whether each Agenda of a pack is the `book`'s or the `codex`'s, by its id.
    agenda_sources: dict[str, str] = {}
    # The ids of the packs whose systems run, which include any that the codex extends.
    systems: tuple[str, ...] = ()
    # Those of the codex, for a unit whose card names no faction.
    faction_keywords: Keywords = ()
    # The keywords that the packs give a datasheet, by the slug of its name.
    datasheet_keywords: dict[str, Keywords] = {}
    # The keywords of units that do not progress, and may hold XP, honours and scars all the same.
    keeps_record: Keywords = ()

    def changed(self, **fields: Any) -> "Rules":
        """Not `model_copy`, which would keep the cached properties."""
        return Rules(**{name: getattr(self, name) for name in Rules.model_fields} | fields)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()

    @cached_property
    def takes_steps(self) -> bool:
        return bool(self.systems) or any(agenda.army_questions for agenda in self.agendas)

    @cached_property
    def perked_numbers(self) -> frozenset[CoreNumber]:
        """The core numbers that some entry's own perks change."""
        entries: list[Described] = [*self.special_rules, *self.agendas, *self.blessings]
        entries += [*self.honour.values(), *self.scars]
        return frozenset(perk.number for entry in entries for perk in entry.perks)

    @cached_property
    def honour(self) -> dict[tuple[str, str], CardEffect]:
        """Each trait, relic and award, by the kind of its honour and its id."""
        entries: dict[tuple[str, str], CardEffect] = {}
        entries |= {("trait", trait.id): trait for trait in self.trait.values()}
        entries |= {("relic", relic.id): relic for _, relic in self.relic.values()}
        entries |= {("award", award.id): award for award in self.awards}
        return entries

    @cached_property
    def award(self) -> dict[str, Award]:
        return by_id(self.awards)

    @cached_property
    def family(self) -> dict[str, Family]:
        return by_id(self.families)

    @cached_property
    def tracker(self) -> dict[str, Tracker]:
        return by_id(self.trackers)

    @cached_property
    def table(self) -> dict[str, TraitTable]:
        return by_id(self.trait_tables)

    @cached_property
    def trait(self) -> dict[str, CardEffect]:
        """Of traits that share an id, the one in the first table."""
        return by_id(trait for table in reversed(self.trait_tables) for trait in table.traits)

    @cached_property
    def relic(self) -> dict[str, TieredRelic]:
        return {
            relic.id: TieredRelic(tier, relic) for tier in self.relic_tiers for relic in tier.relics
        }

    @cached_property
    def rank(self) -> dict[str, Rank]:
        return by_id(self.experience.ranks)

    @cached_property
    def scar(self) -> dict[str, Scar]:
        return by_id(self.scars)

    @cached_property
    def requisition(self) -> dict[str, Requisition]:
        return by_id([*self.requisitions.values(), *self.house_requisitions])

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

    def mission_id_for(self, name: str) -> str:
        """For a mission that the rules lack, the id that a house rule of that name would get."""
        mission = find_named(name, self.missions)
        return mission.id if mission else slugify(name)

    def counter_for(self, id_or_name: str) -> Counter | None:
        return self.counter.get(id_or_name) or find_named(id_or_name, self.counters)

    def counter_name(self, counter_id: str) -> str:
        counter = self.counter.get(counter_id)
        return counter.name if counter else counter_id

    def describe_reward(self, reward: Reward) -> str:
        amounts = [
            (reward.xp, "XP"),
            (reward.rp, "RP"),
            (reward.supply, "supply"),
            (reward.extra_marks, "Marked for Greatness"),
            (reward.free_honours, "Battle Honour"),
            (reward.counter_change, self.counter_name(reward.counter)),
        ]
        parts = [f"{amount:+} {what}" for amount, what in amounts if amount]
        if tracker := self.tracker.get(reward.tracker or ""):
            option = by_id(tracker.options).get(reward.option or "")
            parts.append(f"{tracker.name}: {option.name}" if option else tracker.name)
        parts += [f"gains {keyword}" for keyword in reward.keywords]
        parts += map(self.describe_perk, reward.perks)
        return ", ".join(parts)

    def describe_perk(self, perk: Perk) -> str:
        """Such as "RP price of Rearm and Resupply is 0, for 2 uses or 1 battle"."""
        what = CORE_NUMBERS[perk.number]
        if requisition := self.requisition.get(perk.only or ""):
            what += f" of {requisition.name}"
        return (
            f"{what} {perk.change}, for {perk.duration}"
            if perk.duration
            else f"{what} {perk.change}"
        )


@cache
def book() -> Rules:
    """The rules as written."""
    return Rules.model_validate(read_rules("crusade"))


@cache
def book_as_json() -> dict[str, Any]:
    return book().model_dump(mode="json", exclude_unset=True)


@lru_cache(maxsize=16)
def from_copy(copy_as_text: str) -> Rules:
    """The book as a campaign copied it, with today's values for any keys that the copy lacks.

    The copy's names stand, because the campaign's stored histories and flags quote them.
    """
    copy = json.loads(copy_as_text)
    if copy == book_as_json():
        return book()
    rules = Rules.model_validate(_overlay(book_as_json(), upgrades.rules_with_ids(copy)))
    agendas = tuple(_with_todays_effect(agenda) for agenda in rules.agendas)
    rules = rules.changed(agendas=agendas)
    return book() if rules == book() else rules


def _overlay(today: Any, copy: Any) -> Any:
    if isinstance(today, Mapping) and isinstance(copy, Mapping):
        return {**today, **{key: _overlay(today.get(key), value) for key, value in copy.items()}}
    if isinstance(today, list) and isinstance(copy, list):
        return [_overlay(_same_entry(entry, today), entry) for entry in copy]
    return copy


def _same_entry(entry: Any, todays_entries: list[Any]) -> Any:
    if not isinstance(entry, Mapping):
        return None
    entries = (other for other in todays_entries if isinstance(other, Mapping))
    return next((other for other in entries if other["id"] == entry.get("id")), None)


def _with_todays_effect(agenda: Agenda) -> Agenda:
    """A mended description reaches a running campaign, if its Agenda pays what the book's does."""
    today = book().agenda.get(agenda.id)
    if today and _payouts(today) == _payouts(agenda):
        return agenda.model_copy(update={"effect": today.effect})
    return agenda


def _payouts(agenda: Agenda) -> list[dict[str, Any]]:
    return [tally.model_dump(exclude={"ask"}) for tally in agenda.tallies]
