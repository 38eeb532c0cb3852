"""A pack of house rules, and the rules that it makes of the book."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, Self, get_args

from pydantic import Field

from crusade.engine import tables
from crusade.engine.rules import Rules, book
from crusade.engine.settings import settings_of
from warledger.core.facts import Value
from warledger.core.names import RuleEntry, by_id

# In each list of a pack.
MOST = 200


class HouseRelic(tables.Relic):
    tier: Literal["artificer", "antiquity", "legendary"] = Field("artificer", title="Tier")


class Pack(Value):
    format: Literal[2] = 2
    settings: dict[str, Any] = {}
    counters: tuple[tables.Counter, ...] = Field((), title="Counter", max_length=MOST)
    trackers: tuple[tables.Tracker, ...] = Field((), title="Tracker", max_length=MOST)
    special_rules: tuple[tables.SpecialRule, ...] = Field((), title="Special rule", max_length=MOST)
    missions: tuple[tables.Mission, ...] = Field((), title="Mission", max_length=MOST)
    trait_tables: tuple[tables.TraitTable, ...] = Field((), title="Trait table", max_length=MOST)
    relics: tuple[HouseRelic, ...] = Field((), title="Relic", max_length=MOST)
    families: tuple[tables.Family, ...] = Field((), title="Family of honours", max_length=MOST)
    awards: tuple[tables.Award, ...] = Field((), title="Other honour", max_length=MOST)
    scars: tuple[tables.Scar, ...] = Field((), title="Scar", max_length=MOST)
    scar_tables: tuple[tables.ScarTable, ...] = Field((), title="Scar table", max_length=MOST)
    agendas: tuple[tables.Agenda, ...] = Field((), title="Agenda", max_length=MOST)
    blessings: tuple[tables.Blessing, ...] = Field((), title="Blessing", max_length=MOST)
    requisitions: tuple[tables.Requisition, ...] = Field((), title="Requisition", max_length=MOST)

    @classmethod
    def title_of(cls, kind: str) -> str:
        """What one entry of a list is called."""
        return str(cls.model_fields[kind].title)

    def as_json(self) -> dict[str, Any]:
        return {"format": self.format} | self.model_dump(mode="json", exclude_defaults=True)

    def entries(self, kind: str) -> tuple[RuleEntry, ...]:
        entries: tuple[RuleEntry, ...] = getattr(self, kind)
        return entries

    def plus(self, other: "Pack") -> Self:
        """Both packs. Where they have the same setting or the same id, the other wins."""
        lists = {kind: _merged(self.entries(kind), other.entries(kind)) for kind in KINDS}
        return self.model_copy(update={"settings": self.settings | other.settings, **lists})


# The name of each list in a pack, and the shape of its entries.
KINDS: dict[str, type[RuleEntry]] = {
    name: get_args(field.annotation)[0]
    for name, field in Pack.model_fields.items()
    if name not in ("format", "settings")
}
NO_HOUSE_RULES = Pack()


def entries_in(rules: Rules, kind: str) -> Sequence[RuleEntry]:
    """The entries that one of a pack's lists is added to."""
    if kind == "relics":
        return [tiered.relic for tiered in rules.relic.values()]
    if kind == "requisitions":
        return list(rules.requisition.values())
    entries: tuple[RuleEntry, ...] = getattr(rules, kind)
    return entries


def apply(copy: Rules, pack: Pack) -> Rules:
    """A copy of the book under a pack. An entry with the id of one of the book's replaces it."""
    if pack == NO_HOUSE_RULES:
        return copy
    # Through JSON, so that a pack has the same fields set before it is stored as after.
    pack_as_text = pack.model_dump_json()
    if copy is book():
        return _apply_to_todays_book(pack_as_text)
    return _apply(copy, Pack.model_validate_json(pack_as_text))


@lru_cache(maxsize=64)
def _apply_to_todays_book(pack_as_text: str) -> Rules:
    return _apply(book(), Pack.model_validate_json(pack_as_text))


def _apply(copy: Rules, pack: Pack) -> Rules:
    return with_lists(with_settings(copy, pack), pack)


def with_lists(rules: Rules, pack: Pack) -> Rules:
    lists = {
        kind: _merged(entries_in(rules, kind), pack.entries(kind))
        for kind in KINDS.keys() - {"relics", "requisitions"}
    }
    return rules.changed(
        relic_tiers=tuple(_with_relics(tier, pack) for tier in rules.relic_tiers),
        house_requisitions=_merged(rules.house_requisitions, pack.requisitions),
        **lists,
    )


def with_settings(copy: Rules, pack: Pack) -> Rules:
    dumped = copy.model_dump()
    for key, setting in settings_of(copy).items():
        if key in pack.settings:
            setting.write(dumped, pack.settings[key])
    return Rules.model_validate(dumped)


def _with_relics(tier: tables.RelicTier, pack: Pack) -> tables.RelicTier:
    """A relic that replaces one of the book's may also move it to another tier."""
    replaced = by_id(pack.relics)
    remaining = [relic for relic in tier.relics if relic.id not in replaced]
    added = [relic for relic in pack.relics if relic.tier == tier.id]
    return tier.model_copy(update={"relics": (*remaining, *added)})


def _merged(earlier: Sequence[RuleEntry], later: Sequence[RuleEntry]) -> tuple[RuleEntry, ...]:
    return tuple(by_id([*earlier, *later]).values())
