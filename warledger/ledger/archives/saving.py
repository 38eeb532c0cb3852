import json
from io import BytesIO
from typing import Any

from warledger.access import Actor
from warledger.core.facts import Value
from warledger.ledger.archives.document import (
    FORMAT,
    VERSION,
    ArchivedEntry,
    ArchivedSeat,
    Head,
    Settings,
)
from warledger.ledger.games import game_of
from warledger.ledger.locks import locked
from warledger.models import Campaign

ENTRIES_AT_ONCE = 200


def save(*, actor: Actor, campaign: Campaign, ensure_ascii: bool = True) -> bytes:
    actor.role_in(campaign).require_officer()
    with locked(campaign.pk, even_frozen=True) as campaign:
        head = {
            "format": FORMAT,
            "version": VERSION,
            "campaign": {name: getattr(campaign, name) for name in Settings.model_fields},
            "seats": list(campaign.seats.values(*ArchivedSeat.model_fields)),
            "words": game_of(campaign).archive_words(campaign),
        }
    # An entry never changes, so those up to that moment can be read without the lock.
    entries = campaign.entries.filter(sequence__lte=campaign.last_sequence)

    def as_json(shape: type[Value], data: Any) -> bytes:
        part = shape.model_validate(data).model_dump(mode="json")
        return json.dumps(part, ensure_ascii=ensure_ascii, separators=(",", ":")).encode()

    archive = BytesIO()
    archive.write(as_json(Head, head).removesuffix(b"}") + b',"entries":[')
    separator = b"\n"
    for entry in entries.values(*ArchivedEntry.model_fields).iterator(ENTRIES_AT_ONCE):
        archive.write(separator + as_json(ArchivedEntry, entry))
        separator = b",\n"
    archive.write(b"]}\n")
    return archive.getvalue()
