"""The war of each campaign book: its rules in `rules_data/crusade/wars/`, and its system here."""

import tomllib
from functools import cache
from importlib import import_module

from crusade.engine.tables.wars import WarRules
from crusade.engine.war.system import WarSystem
from warledger.core.assets import ASSETS

FOLDER = ASSETS / "rules_data" / "crusade" / "wars"


@cache
def books() -> frozenset[str]:
    """The ids of the books that have a war."""
    return frozenset(path.stem for path in FOLDER.glob("*.toml"))


@cache
def rules_of(book_id: str) -> WarRules:
    text = (FOLDER / f"{book_id}.toml").read_text(encoding="utf-8")
    return WarRules.model_validate(tomllib.loads(text))


def system_of(book_id: str) -> type[WarSystem] | None:
    if book_id not in books():
        return None
    system: type[WarSystem] = import_module(f"{__name__}.{book_id.replace('-', '_')}").System
    return system
