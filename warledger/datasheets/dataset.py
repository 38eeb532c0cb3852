"""Reads the `wh40kdc` dataset in less memory than the package's own `raw_data` takes.

A process seldom gets back the memory of small objects, so what is never read is dropped as it is
parsed, and each repeated word is held once.
"""

import json
import sys
from collections.abc import Set
from importlib import resources
from typing import Any

UNREAD_FIELDS = {
    "applies_to",
    "community_notes",
    "effect",
    "external_refs",
    "outline",
    "scope",
    "source_digest",
    "stratagem_ids",
    "unit_ids",
}
UNREAD_COLLECTIONS = {"phase_mappings", "stratagems"}
# The largest fields that only the terrain needs, and that only the datasheets need.
TERRAIN_FIELDS = {"footprint", "pieces"}
DATASHEET_FIELDS = {"game_version", "models", "profiles", "replacement_choice", "tiers"}


def read_dataset(*, without: Set[str]) -> dict[str, list[Any]]:
    """Each collection by its name. It is parsed anew for each caller, and so is theirs to drop."""
    unread = UNREAD_FIELDS | without

    def record(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {
            name: sys.intern(value) if isinstance(value, str) else value
            for name, value in fields
            if name not in unread
        }

    text = resources.files("wh40kdc").joinpath("_bundle.json").read_text(encoding="utf-8")
    dataset = json.loads(text, object_pairs_hook=record)
    return {name: items for name, items in dataset.items() if name not in UNREAD_COLLECTIONS}
