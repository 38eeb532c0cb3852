"""Edits to names, lore and settings, which no total depends on and the ledger does not hold."""

from typing import Any, TypeVar

from warledger.core.facts import Refused
from warledger.models import Versioned

D = TypeVar("D", bound=Versioned)


def edit(row: D, version: int | None, changes: dict[str, Any], *, save: bool = True) -> D:
    """Change a row's words, unless someone else has since `version`. Call it under the lock."""
    row.refresh_from_db()
    differing = [field for field, value in changes.items() if getattr(row, field) != value]
    if not differing:
        return row
    if version is not None and version != row.version:
        theirs = "; ".join(f"{name.replace('_', ' ')} “{getattr(row, name)}”" for name in differing)
        message = f"Someone else changed this while you were editing. It now has {theirs}."
        raise Refused.outright("edit-conflict", message)
    for field in differing:
        setattr(row, field, changes[field])
    row.version += 1
    if save:
        row.save(update_fields=[*differing, "version"])
    return row
