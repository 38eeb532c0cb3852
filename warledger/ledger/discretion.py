"""Publishing a campaign opens what happened in it. People's reasons stay with its members."""

from collections.abc import Iterable
from copy import copy

from warledger.access import Role
from warledger.ledger.games import game_of
from warledger.models import Entry

# The fields of any game's facts that hold someone's reasons.
PRIVATE_FIELDS = ("reason", "note")
WITHHELD = "reason kept for members"


def without_reasons(role: Role, entries: Iterable[Entry]) -> list[Entry]:
    return list(entries if role.seat else map(_for_a_stranger, entries))


def without_secrets(role: Role, entries: list[Entry]) -> list[Entry]:
    """For a reader of the facts themselves, some of which a game keeps secret for a while."""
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
    """The ids of the facts of a kind, if their lines in a history are not for this reader."""
    if role.seat:
        return set()
    return set(map(str, role.campaign.entries.filter(kind=kind).values_list("fact", flat=True)))


def _for_a_stranger(entry: Entry) -> Entry:
    shown = copy(entry)
    shown.reason = ""
    for field in PRIVATE_FIELDS:
        if said := entry.payload.get(field):
            shown.payload = shown.payload | {field: WITHHELD}
            # A summary quotes the reason last.
            before, quoted, after = shown.summary.rpartition(said)
            shown.summary = f"{before}{WITHHELD}{after}" if quoted else shown.summary
    return shown
