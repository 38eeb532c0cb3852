"""The published packs: campaign books and codexes, and the rules that they make for a force.

A campaign's ledger keeps a copy of each pack that it uses, as text. So a pack that is mended in a
later release changes no total, until an officer takes the new copy from there on.
"""

import hashlib
from functools import lru_cache
from threading import Lock
from typing import Annotated, Literal

from cachetools import LRUCache, cached
from pydantic import AfterValidator, Field, ValidationError, field_validator

from crusade.engine import house_rules, tables
from crusade.engine.house_rules import Pack
from crusade.engine.house_rules.pack import MOST, with_lists, with_settings
from crusade.engine.rules import Rules
from crusade.engine.settings import Setting, settings_of
from warledger.core.names import Name, Prose, RuleId, by_id, slugify

LONGEST_COPY = 500_000
# Room for every pack, and for some that have been mended.
MOST_CACHED = 48


class PublishedPack(Pack, tables.Keyworded):
    id: RuleId
    name: Name
    kind: Literal["book", "codex"]
    summary: Prose = ""
    # The factions that play it, as the datasheets name them.
    factions: tuple[Name, ...] = Field((), max_length=MOST)
    # The id of a codex whose lists and system it adds to.
    extends: RuleId | None = None
    # The faction keywords of its units.
    keywords: tables.Keywords = Field((), max_length=MOST)
    # Keywords that its rules ask for, and the datasheets that have them without saying so.
    datasheet_keywords: dict[Name, tuple[Name, ...]] = Field({}, max_length=MOST)
    outside_progression: tables.Keywords = Field((), max_length=MOST)
    # Those of them whose units may hold XP, honours and scars that its system gives them.
    keeps_record: tables.Keywords = Field((), max_length=MOST)
    weapon_modifications: tuple[tables.CardEffect, ...] = Field((), max_length=tables.DIE_FACES)
    # What its source has lost, and how it is read where the rules are unclear.
    lost: tuple[Prose, ...] = Field((), max_length=MOST)
    readings: tuple[Prose, ...] = Field((), max_length=MOST)

    @field_validator("weapon_modifications")
    @classmethod
    def _fill_a_die(cls, entries: tuple[tables.CardEffect, ...]) -> tuple[tables.CardEffect, ...]:
        if len(entries) not in (0, tables.DIE_FACES):
            raise ValueError("a pack has six weapon modifications, or none")
        return entries

    @property
    def systems(self) -> tuple[str, ...]:
        return (self.extends, self.id) if self.extends else (self.id,)

    def over(self, parent: "PublishedPack") -> "PublishedPack":
        """With the lists of the codex that it extends."""
        together = parent.plus(self)
        by_keyword = dict(parent.datasheet_keywords)
        for keyword, datasheets in self.datasheet_keywords.items():
            by_keyword[keyword] = by_keyword.get(keyword, ()) + datasheets
        return self.model_copy(
            update={
                **{kind: together.entries(kind) for kind in house_rules.KINDS},
                "trackers": _with_more_options(parent.trackers, self.trackers),
                "keywords": self.keywords or parent.keywords,
                "lost": parent.lost + self.lost,
                "readings": parent.readings + self.readings,
                "datasheet_keywords": by_keyword,
                "outside_progression": parent.outside_progression + self.outside_progression,
                "keeps_record": parent.keeps_record + self.keeps_record,
            }
        )

    def as_copy(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def _with_more_options(
    inherited: tuple[tables.Tracker, ...], added: tuple[tables.Tracker, ...]
) -> tuple[tables.Tracker, ...]:
    """An added tracker with the id of an inherited one gives that one its options."""
    trackers = by_id(inherited)
    for tracker in added:
        first = trackers.get(tracker.id, tracker)
        options = by_id(first.options + tracker.options)
        trackers[tracker.id] = first.model_copy(update={"options": tuple(options.values())})
    return tuple(trackers.values())


@lru_cache(maxsize=MOST_CACHED)
def from_copy(copy: str) -> PublishedPack:
    return PublishedPack.model_validate_json(copy)


@lru_cache(maxsize=MOST_CACHED)
def digest(copy: str) -> str:
    """What rows call a copy. Empty for no pack."""
    return hashlib.sha256(copy.encode()).hexdigest() if copy else ""


def _readable(copy: str) -> str:
    try:
        if copy:
            from_copy(copy)
    except ValidationError as error:
        raise ValueError("this is not a copy of a pack") from error
    return copy


# Empty for no pack.
PackCopy = Annotated[str, Field(max_length=LONGEST_COPY), AfterValidator(_readable)]


def rules_for(core: Rules, book: str, codex: str, house: Pack) -> Rules:
    """The core rules, under copies of a book and a codex, under the house rules."""
    if not (book or codex):
        return house_rules.apply(core, house)
    return _rules_for(core, book, codex, house.model_dump_json())


@cached(LRUCache(2 * MOST_CACHED), key=lambda core, *copies: (core.digest, *copies), lock=Lock())
def _rules_for(core: Rules, book: str, codex: str, house_as_text: str) -> Rules:
    house = Pack.model_validate_json(house_as_text)
    rules = with_settings(core, house)
    if book:
        rules = _with_pack(_without_club_tables(rules), from_copy(book))
    if codex:
        rules = _with_pack(rules, from_copy(codex))
    return with_lists(rules, house)


def settings_under(core: Rules, book: PublishedPack) -> dict[str, Setting]:
    """The core rules' settings, less those of the entries that a book leaves out or replaces."""

    def has_no_effect(setting: Setting) -> bool:
        match setting.path:
            case ("trait_tables" | "agendas" | "blessings", *_) | ("relic_tiers", _, "relics", *_):
                return True
            case ("scars", scar_id, *_):
                return scar_id in by_id(book.scars)
            case ("requisitions", key, *_):
                return core.requisitions[key].id in by_id(book.requisitions)
        return False

    settings = settings_of(core)
    return {key: setting for key, setting in settings.items() if not has_no_effect(setting)}


def _without_club_tables(rules: Rules) -> Rules:
    """The core rules' own scars, modifications and requisitions stay."""
    tiers = tuple(tier.model_copy(update={"relics": ()}) for tier in rules.relic_tiers)
    return rules.changed(trait_tables=(), relic_tiers=tiers, agendas=(), blessings=())


def _with_pack(rules: Rules, pack: PublishedPack) -> Rules:
    by_datasheet = dict(rules.datasheet_keywords)
    for keyword, datasheets in pack.datasheet_keywords.items():
        for slug in map(slugify, datasheets):
            by_datasheet[slug] = (*by_datasheet.get(slug, ()), keyword.upper())
    outside = rules.experience.outside_progression + pack.outside_progression
    return with_lists(rules, pack).changed(
        experience=rules.experience.model_copy(update={"outside_progression": outside}),
        weapon_modifications=pack.weapon_modifications or rules.weapon_modifications,
        systems=rules.systems + pack.systems,
        faction_keywords=pack.keywords or rules.faction_keywords,
        datasheet_keywords=by_datasheet,
        agenda_sources=rules.agenda_sources | {agenda.id: pack.kind for agenda in pack.agendas},
        keeps_record=rules.keeps_record + pack.keeps_record,
        **{pack.kind: pack.id},
    )
