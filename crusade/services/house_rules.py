"""An officer's changes to the rules, and to the campaign's chapters."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from crusade.engine import facts, house_rules, published
from crusade.engine.house_rules import KINDS, NOT_A_PACK, BadPack, Fault, Pack
from crusade.engine.rules import Rules, from_copy
from crusade.engine.settings import Setting, settings_of
from crusade.models import Chapter, book_of, pack_of
from crusade.services import factions, packs
from crusade.services.ledger import writing
from warledger.access import Actor
from warledger.core.bounds import load_json
from warledger.core.facts import Refused
from warledger.core.names import RuleEntry
from warledger.core.text import decode
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign

MAX_BYTES = 1_000_000
# A chat app puts these around a pack that is pasted as code.
CHAT_FENCE = re.compile(r"^```\w*", re.MULTILINE)
# Ahead of every other fact, whose places are all above 0.
THE_START = -1.0

# Makes the new pack, as JSON data, from the one in force once the lock is held.
Edit = Callable[[Pack], object]


@dataclass(frozen=True)
class Difference:
    setting: Setting
    book: Any
    ours: Any


class Additions(NamedTuple):
    """One of the lists of a campaign's own entries."""

    kind: str
    title: str
    things: tuple[RuleEntry, ...]


def settings_in_force(campaign: Campaign) -> dict[str, Setting]:
    """Those that the campaign's book leaves it to change, by key."""
    core = from_copy(campaign.rules_copy)
    if book_of(campaign):
        return published.settings_under(core, packs.book_in_force(campaign))
    return settings_of(core)


def differences(campaign: Campaign) -> list[Difference]:
    book = from_copy(campaign.rules_copy)
    changed = pack_of(campaign).settings
    return [
        Difference(setting, setting.read(book), changed[key])
        for key, setting in settings_in_force(campaign).items()
        if key in changed
    ]


def additions(campaign: Campaign) -> list[Additions]:
    pack = pack_of(campaign)
    return [Additions(kind, Pack.title_of(kind), pack.entries(kind)) for kind in KINDS]


def change(
    *,
    actor: Actor,
    campaign: Campaign,
    edit: Edit,
    from_the_start: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[Pack]:
    with writing(actor, campaign.pk, None, options) as writer:
        writer.role.require_officer()
        current = writer.state.pack
        pack = house_rules.read(edit(current), packs.book_rules(writer.campaign), current)
        pack = _without_the_books_values(pack, from_copy(campaign.rules_copy))

        fact = facts.HouseRulesSet(id=writer.new_id(), pack=pack)
        if from_the_start:
            writer.write(fact, "House rules changed, from the start of the campaign", THE_START)
            for earlier in writer.facts_of(facts.HouseRulesSet):
                writer.void(earlier.id)
        elif pack != current:
            writer.write(fact, "House rules changed")
        if factions.limits_by_faction(pack):
            factions.stage_missing(writer)
        return writer.commit().map(lambda _: pack).showing(current.as_json(), pack.as_json())


def _without_the_books_values(pack: Pack, book: Rules) -> Pack:
    settings = settings_of(book)
    differing = {
        key: value
        for key, value in pack.settings.items()
        if key in settings and value != settings[key].read(book)
    }
    return pack.model_copy(update={"settings": differing})


def with_pack(campaign: Campaign, data: object) -> Edit:
    """The edit that adds a pack, given as JSON data, to the house rules."""

    def edit(current: Pack) -> object:
        addition = house_rules.read_addition(data, packs.book_rules(campaign), current)
        return current.plus(addition).as_json()

    return edit


def read_file(campaign: Campaign, data: bytes) -> Pack:
    """An uploaded pack, which is to be added to a campaign's house rules."""
    if len(data) > MAX_BYTES:
        raise BadPack([Fault("A pack of house rules is at most 1 MB. Is this another file?")])
    text = CHAT_FENCE.sub("", decode(data) or "")
    if not (text.lstrip().startswith("{") or '"format"' in text):
        raise BadPack([Fault(NOT_A_PACK)])
    try:
        document = load_json(text)
    except json.JSONDecodeError as error:
        words = (
            f"The file cannot be read past line {error.lineno}, character {error.colno}. "
            "Look there for a missing or extra comma, bracket or straight quotation mark."
        )
        raise BadPack([Fault(words)]) from error
    except ValueError as error:
        raise BadPack([Fault(f"The file cannot be read: {error}.")]) from error
    except RecursionError as error:
        raise BadPack([Fault(NOT_A_PACK)]) from error
    return house_rules.read_addition(document, packs.book_rules(campaign), pack_of(campaign))


def begin_chapter(
    *,
    actor: Actor,
    campaign: Campaign,
    name: str,
    base_supply: int = 0,
    briefing: str = "",
    options: WriteOptions = COMMIT,
) -> WriteResult[Chapter]:
    with writing(actor, campaign.pk, None, options) as writer:
        writer.role.require_officer()
        chapter = facts.ChapterBegun(
            id=writer.new_id(facts.ChapterBegun),
            name=name,
            base_supply=base_supply,
            briefing=briefing,
        )
        before = writer.state_before()
        earlier_bases = [earlier.base_supply for earlier in before.chapters]
        base = max([before.rules.force.supply_limit, *earlier_bases])
        if 0 < base_supply < base:
            raise Refused.outright(
                "base-goes-down", f"The base supply is {base:,}, and cannot be lowered."
            )
        writer.write(chapter, f"A new chapter began: {name}")
        return writer.commit().map(lambda rows: rows.chapters[chapter.id])
