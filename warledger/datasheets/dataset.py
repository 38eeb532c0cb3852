"""Reads the `wh40kdc` dataset in less memory than the package's own `raw_data` takes.

A process seldom gets back the memory of small objects, so what is never read is dropped as it is
parsed, and each repeated word is held once.
"""

import json
import sys
from importlib import resources
from typing import Any

UNREAD_FIELDS = {"community_notes", "effect", "external_refs", "scope", "source_digest"}
UNREAD_COLLECTIONS = {"phase_mappings", "stratagems"}


def read_dataset() -> dict[str, list[Any]]:
    """Each collection by its name. It is parsed anew for each caller, and so is theirs to drop."""
    text = resources.files("wh40kdc").joinpath("_bundle.json").read_text(encoding="utf-8")
    dataset = json.loads(text, object_pairs_hook=_record)
    return {name: items for name, items in dataset.items() if name not in UNREAD_COLLECTIONS}


def _record(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {
        name: sys.intern(value) if isinstance(value, str) else value
        for name, value in fields
        if name not in UNREAD_FIELDS
    }
