import json
from io import BytesIO
from typing import Any

from warledger.access import Actor
from warledger.core.facts import Value
from warledger.ledger.archives.document import (
    FORMAT,
    VERSION,
    ArchivedEntry,
    ArchivedPrize,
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
        game_of(campaign).note_download(actor, campaign)
        campaign.refresh_from_db(fields=["last_sequence"])
        head = {
            "format": FORMAT,
            "version": VERSION,
            "campaign": {name: getattr(campaign, name) for name in Settings.model_fields},
            "seats": list(campaign.seats.values(*ArchivedSeat.model_fields)),
            "words": game_of(campaign).archive_words(campaign),
            "prizes": list(campaign.prizes.values(*ArchivedPrize.model_fields)),
            "table_names": campaign.event_day.tables,
        }
    # An entry never changes, so those up to that moment can be read without the lock.
    entries = campaign.entries.filter(sequence__lte=campaign.last_sequence)

    # Each database gives back the keys of stored JSON in an order of its own.
    with_sorted_keys = json.JSONEncoder(
        ensure_ascii=ensure_ascii, separators=(",", ":"), sort_keys=True
    ).encode

    def as_json(shape: type[Value], data: Any) -> bytes:
        part = shape.model_validate(data).model_dump(mode="json")
        fields = ",".join(f'"{name}":{with_sorted_keys(value)}' for name, value in part.items())
        return f"{{{fields}}}".encode()

    archive = BytesIO()
    archive.write(as_json(Head, head).removesuffix(b"}") + b',"entries":[')
    separator = b"\n"
    for entry in entries.values(*ArchivedEntry.model_fields).iterator(ENTRIES_AT_ONCE):
        archive.write(separator + as_json(ArchivedEntry, entry))
        separator = b",\n"
    archive.write(b"]}\n")
    return archive.getvalue()
