"""What a reader of the ledger is not shown.

Anyone can read what happened in a published campaign, but only its members see people's reasons.
"""

from collections.abc import Iterable
from copy import copy

from warledger.access import Role
from warledger.ledger.games import game_of
from warledger.models import Entry

# The fields of any game's facts that hold someone's reasons.
PRIVATE_FIELDS = ("reason", "note")
WITHHELD = "reason shown only to members"


def without_reasons(role: Role, entries: Iterable[Entry]) -> list[Entry]:
    if role.seat:
        return list(entries)
    return [_for_a_stranger(entry) for entry in entries]


def without_secrets(role: Role, entries: list[Entry]) -> list[Entry]:
    """As `without_reasons`, and also without what the game keeps secret for now."""
    game = game_of(role.campaign)
    story = [game.read(entry.payload, entry.format) for entry in entries]
    shown = [copy(entry) for entry in entries]
    for entry, fact, seen in zip(
        shown, story, game.corrections.as_seen_by(role, story), strict=True
    ):
        if seen is not fact:
            entry.payload = seen.model_dump(mode="json")
            entry.format = game.format
    return without_reasons(role, shown)


def lines_withheld(role: Role, kind: str) -> set[str]:
    """The ids of the facts of a kind whose reasons this reader may not see in a history."""
    if role.seat:
        return set()
    fact_ids = role.campaign.entries.filter(kind=kind).values_list("fact", flat=True)
    return {str(fact_id) for fact_id in fact_ids}


def _for_a_stranger(entry: Entry) -> Entry:
    shown = copy(entry)
    shown.reason = ""
    for field in PRIVATE_FIELDS:
        if reason := entry.payload.get(field):
            shown.payload = shown.payload | {field: WITHHELD}
            # A summary quotes the reason last.
            before, quoted, after = shown.summary.rpartition(reason)
            if quoted:
                shown.summary = f"{before}{WITHHELD}{after}"
    return shown
