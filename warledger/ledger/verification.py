"""Checks the ledger's invariant: the stored rows equal a fresh fold."""

from django.db.models import Model

from warledger.ledger.games import game_of
from warledger.ledger.locks import locked
from warledger.ledger.reader import Ledger
from warledger.models import Campaign

CHARACTERS_SHOWN = 80


def differences(campaign: Campaign, *, rebuild: bool = False) -> list[str]:
    """How the stored rows differ from a fresh fold. With `rebuild`, they are made to match."""
    with locked(campaign.pk, even_frozen=True) as campaign:
        rows = Ledger(game_of(campaign), campaign).project()
        if rebuild:
            rows.save()
    missing = [f"{_name(row)} is missing" for row in rows.added]
    changed = [
        f"{_name(change.row)}: {change.field} is {change.before!r:.{CHARACTERS_SHOWN}}, "
        f"and the ledger says {change.after!r:.{CHARACTERS_SHOWN}}"
        for change in rows.changes
    ]
    return missing + changed


def _name(row: Model) -> str:
    return f"{row._meta.verbose_name} “{row}”"
