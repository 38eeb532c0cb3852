from django.db.models import Model

from warledger.ledger.games import game_of
from warledger.ledger.locks import locked
from warledger.ledger.reader import Ledger
from warledger.models import Campaign

SHOWN = 80


def differences(campaign: Campaign, *, rebuild: bool = False) -> list[str]:
    """How the stored rows differ from a fresh fold. With `rebuild`, they are made to match."""
    with locked(campaign.pk, even_frozen=True) as campaign:
        rows = Ledger(game_of(campaign), campaign).project()
        if rebuild:
            rows.save()
    return [f"{_name(row)} is missing" for row in rows.added] + [
        f"{_name(change.row)}: {change.field} is {change.before!r:.{SHOWN}}, "
        f"and the ledger says {change.after!r:.{SHOWN}}"
        for change in rows.changes
    ]


def _name(row: Model) -> str:
    return f"{row._meta.verbose_name} “{row}”"
