"""An officer's changes to the rules, and to the campaign's chapters."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from crusade.engine import facts, house_rules
from crusade.engine.house_rules import KINDS, NOT_A_PACK, BadPack, Fault, Pack
from crusade.engine.rules import from_copy
from crusade.engine.settings import Setting, settings
from crusade.engine.tables import Counter
from crusade.models import Chapter, pack_of
from crusade.services.ledger import writing
from warledger.access import Actor
from warledger.core.bounds import load_json
from warledger.core.facts import Refused
from warledger.core.text import decode
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign

MAX_BYTES = 1_000_000
CHAT_FENCE = re.compile(r"^```\w*", re.MULTILINE)
# Ahead of every other fact, whose places are all above 0.
THE_START = -1.0


@dataclass(frozen=True)
class Difference:
    setting: Setting
    book: Any
    ours: Any


def differences(campaign: Campaign) -> list[Difference]:
    book, changed = from_copy(campaign.rules), pack_of(campaign).settings
    return [
        Difference(s, s.read(book), changed[key]) for key, s in settings().items() if key in changed
    ]


def additions(campaign: Campaign) -> list[dict[str, Any]]:
    pack = pack_of(campaign)
    return [
        {"kind": kind, "title": Pack.model_fields[kind].title, "things": getattr(pack, kind)}
        for kind in KINDS
    ]


def change(
    *,
    actor: Actor,
    campaign: Campaign,
    edit: Callable[[Pack], object],
    from_the_start: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[Pack]:
    """`edit` makes the new pack, as JSON data, from the one in force once the lock is held."""
    with writing(actor, campaign.pk, None, options) as writer:
        writer.role.require_officer()
        pack, book = house_rules.read(edit(writer.state.pack)), from_copy(campaign.rules)
        differing = {
            key: value
            for key, value in pack.settings.items()
            if value != settings()[key].read(book)
        }
        pack = pack.model_copy(update={"settings": differing})
        fact = facts.HouseRulesSet(id=writer.new_id(), pack=pack)
        if from_the_start:
            writer.write(fact, "House rules changed, from the start of the campaign", THE_START)
            for earlier in writer.facts_of(facts.HouseRulesSet):
                writer.void(earlier.id)
        elif pack != writer.state.pack:
            writer.write(fact, "House rules changed")
        return (
            writer.commit().map(lambda _: pack).showing(writer.state.pack.as_json(), pack.as_json())
        )


def with_pack(data: object) -> Callable[[Pack], object]:
    return lambda pack: pack.plus(house_rules.read(data, pack.counters)).as_json()


def read_file(data: bytes, counters: tuple[Counter, ...]) -> Pack:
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
    return house_rules.read(document, counters)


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
        base = max(
            [before.rules.force.supply_limit, *(earlier.base_supply for earlier in before.chapters)]
        )
        if 0 < base_supply < base:
            raise Refused.outright(
                "base-goes-down", f"The base supply is {base:,}, and never goes down."
            )
        writer.write(chapter, f"A new chapter began: {name}")
        return writer.commit().map(lambda books: books.chapters[chapter.id])
