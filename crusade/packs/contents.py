"""What a book or a codex holds, for those who read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from crusade.engine import published, tables
from crusade.engine.house_rules.pack import NO_HOUSE_RULES
from crusade.engine.published import PublishedPack
from crusade.engine.rules import Rules, book
from crusade.packs import catalogue
from warledger.core.names import RuleEntry, by_id

E = TypeVar("E", bound=RuleEntry)

# The core rules' own lists, which a campaign plays if it has no published book.
CLUB_TABLES = PublishedPack(
    id="club-tables",
    name="Club tables",
    kind="book",
    summary="Short tables of traits, relics, Agendas and Blessings, for any campaign.",
)


@dataclass(frozen=True)
class Contents:
    """A pack, and some rules that it is part of. A book holds the core lists too."""

    pack: PublishedPack
    rules: Rules

    def own(self, entries: Iterable[E], kind: str) -> list[E]:
        """Those of one of the rules' lists that are this pack's. `kind` names the list."""
        own_ids = by_id(self.pack.entries(kind))
        return [entry for entry in entries if self.pack.kind == "book" or entry.id in own_ids]

    @property
    def weapon_modifications(self) -> tuple[tables.CardEffect, ...]:
        source = self.rules if self.pack.kind == "book" else self.pack
        return source.weapon_modifications

    @property
    def awards(self) -> list[tables.CardEffect]:
        """Every trait, relic, scar and other honour, each once."""
        rules = self.rules
        trait_tables = self.own(rules.trait_tables, "trait_tables")
        awards = [
            *(trait for table in trait_tables for trait in table.traits),
            *self.own((tiered.relic for tiered in rules.relic.values()), "relics"),
            *self.own(rules.awards, "awards"),
            *self.own(rules.scars, "scars"),
            *self.weapon_modifications,
        ]
        return list(by_id(awards).values())

    @property
    def requisitions(self) -> list[tables.Requisition]:
        return [entry for entry in self._purchases if not entry.is_action]

    @property
    def actions(self) -> list[tables.Requisition]:
        return [entry for entry in self._purchases if entry.is_action]

    @property
    def agendas(self) -> list[tables.Agenda]:
        return self.own(self.rules.agendas, "agendas")

    @property
    def blessings(self) -> list[tables.Blessing]:
        return self.own(self.rules.blessings, "blessings")

    @property
    def missions(self) -> list[tables.Mission]:
        return self.own(self.rules.missions, "missions")

    @property
    def special_rules(self) -> list[tables.SpecialRule]:
        return self.own(self.rules.special_rules, "special_rules")

    @property
    def _purchases(self) -> list[tables.Requisition]:
        return self.own(self.rules.requisition.values(), "requisitions")


def every_pack() -> list[PublishedPack | catalogue.Listed]:
    """The books and then the codexes, with none of them loaded."""
    return [*books(), *catalogue.of_kind("codex")]


def books() -> list[PublishedPack | catalogue.Listed]:
    return [*catalogue.of_kind("book"), CLUB_TABLES]


def of_pack(pack_id: str) -> Contents | None:
    """As this release has it, with no house rules."""
    if pack_id == CLUB_TABLES.id:
        return Contents(CLUB_TABLES, book())
    if pack_id not in catalogue.listed():
        return None
    pack = catalogue.load(pack_id)
    copies = {"book": "", "codex": ""} | {pack.kind: catalogue.copy_of(pack_id)}
    return Contents(pack, published.rules_for(book(), house=NO_HOUSE_RULES, **copies))
