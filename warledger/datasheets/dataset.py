"""Reads the `wh40kdc` dataset in less memory than the package's own `raw_data` takes.

A process seldom gets back the memory of small objects, so what is never read is dropped as it is
parsed, and each repeated word is held once.
"""

import json
import sys
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

import ijson

UNREAD_FIELDS = {
    "applies_to",
    "community_notes",
    "effect",
    "external_refs",
    "footprint",
    "outline",
    "pieces",
    "scope",
    "source_digest",
    "stratagem_ids",
    "unit_ids",
}
UNREAD_COLLECTIONS = {"phase_mappings", "stratagems"}


def read_dataset() -> dict[str, list[Any]]:
    """What the datasheets need of each collection, by its name. It is the caller's to drop."""
    dataset = json.loads(_bundle().read_text(encoding="utf-8"), object_pairs_hook=_record)
    return {name: items for name, items in dataset.items() if name not in UNREAD_COLLECTIONS}


def read_collection(name: str) -> Iterator[Any]:
    """The whole of each item of one collection, in turn."""
    with _bundle().open("rb") as file:
        yield from ijson.items(file, f"{name}.item", use_float=True)


def _bundle() -> Traversable:
    """Not a constant, because finding it imports the package, which is slow."""
    return resources.files("wh40kdc") / "_bundle.json"


def _record(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {
        name: sys.intern(value) if isinstance(value, str) else value
        for name, value in fields
        if name not in UNREAD_FIELDS
    }
