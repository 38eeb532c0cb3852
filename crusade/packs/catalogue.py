"""The packs that this release comes with. Each is read only when it is used."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

from crusade.engine import published
from crusade.engine.published import PublishedPack
from crusade.engine.rules import Rules
from crusade.steps import System, army_questions
from warledger import datasheets
from warledger.core.assets import ASSETS
from warledger.core.names import slugify

FOLDERS = ("books", "codexes")


class Listed(NamedTuple):
    """What a pack says of itself before its first table."""

    id: str
    name: str
    kind: Literal["book", "codex"]
    summary: str
    factions: list[str]
    path: Path


@cache
def listed() -> dict[str, Listed]:
    """The books and then the codexes, by id."""
    packs = {}
    for folder in FOLDERS:
        for path in sorted((ASSETS / "rules_data" / "crusade" / folder).glob("*.toml")):
            opening, _, _ = path.read_text(encoding="utf-8").partition("\n[")
            head = tomllib.loads(opening)
            factions = head.get("factions", [])
            packs[path.stem] = Listed(
                path.stem, head["name"], head["kind"], head["summary"], factions, path
            )
    return packs


def of_kind(kind: str) -> list[Listed]:
    return [pack for pack in listed().values() if pack.kind == kind]


def codex_for(faction: str) -> Listed | None:
    """The faction's own codex, or else one that lists it, as a parent lists its chapters."""
    known = datasheets.find_faction(faction)
    if known is None:
        return None
    playing = [pack for pack in of_kind("codex") if known.name in pack.factions]
    return min(playing, key=lambda pack: pack.id != slugify(known.name), default=None)


@cache
def copy_of(pack_id: str) -> str:
    """What a ledger keeps of a pack: its lists, added to those of any that it extends."""
    pack = PublishedPack.model_validate(
        tomllib.loads(listed()[pack_id].path.read_text(encoding="utf-8"))
    )
    if pack.extends:
        pack = pack.over(load(pack.extends))
    return pack.as_copy()


def load(pack_id: str) -> PublishedPack:
    return published.from_copy(copy_of(pack_id))


@cache
def system_of(pack_id: str) -> System:
    system: System = import_module(f"crusade.packs.{pack_id.replace('-', '_')}").system
    return system


def systems_in(rules: Rules) -> list[System]:
    """In the order in which they run. An archive may name a pack that this release lacks."""
    known = (pack_id for pack_id in rules.systems if pack_id in listed())
    return [army_questions.system, *map(system_of, known)]
