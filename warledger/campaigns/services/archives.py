"""A campaign as one JSON document, with no credentials, drafts or secrets in it."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from typing import Annotated, Any, Literal
from uuid import UUID, uuid4

from django.db import DataError, IntegrityError, transaction
from pydantic import AwareDatetime, Field, FiniteFloat, ValidationError

from warledger.campaigns.access import Actor
from warledger.campaigns.games import GAMES
from warledger.campaigns.ledger import Ledger, locked
from warledger.campaigns.models import NAME_LENGTH, PROSE_LENGTH, Campaign, Entry, Seat
from warledger.facts import Refused, Value, faults
from warledger.text import decode

FORMAT = "warledger-archive"
VERSION = 1
MAX_BYTES = 50_000_000
FAULTS_NAMED = 10
AN_ID = re.compile(r"(?:urn:uuid:)?\{?[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}\}?", re.IGNORECASE)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]
Sequence = Annotated[int, Field(ge=1, le=2**30)]


class Settings(Value):
    name: Name
    system: str
    briefing: Annotated[str, Field(max_length=PROSE_LENGTH)]
    app_dice_only: bool
    frozen: bool
    rules: dict[str, Any]


class ArchivedSeat(Value):
    id: UUID
    name: Name
    is_chief: bool
    removed: bool


class ArchivedEntry(Value):
    sequence: Sequence
    action: Sequence
    place: FiniteFloat
    payload: dict[str, Any]
    format: Literal[1]
    void: bool
    seat_id: UUID
    for_seats: list[UUID]
    undoes: Sequence | None
    at: AwareDatetime
    summary: str
    reason: str
    waived: list[str]


class Archive(Value):
    format: str
    version: int
    campaign: Settings
    seats: list[ArchivedSeat]
    entries: list[ArchivedEntry]
    words: dict[str, Any]


def write(*, actor: Actor, campaign: Campaign) -> dict[str, Any]:
    actor.role_in(campaign).require_officer()
    with locked(campaign.pk, even_frozen=True) as campaign:
        parts = {
            "campaign": {name: getattr(campaign, name) for name in Settings.model_fields},
            "seats": list(campaign.seats.values(*ArchivedSeat.model_fields)),
            "entries": list(campaign.entries.values(*ArchivedEntry.model_fields)),
            "words": campaign.game.describe(campaign),
        }
    return Archive.model_validate({"format": FORMAT, "version": VERSION, **parts}).model_dump(
        mode="json"
    )


def parse(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise _bad(f"An archive is at most {MAX_BYTES // 1_000_000} MB.")
    try:
        return json.loads(decode(data) or "")
    except (ValueError, RecursionError) as error:
        raise _bad(f"This is not a whole JSON archive: {error}.") from error


def read(*, actor: Actor, data: object) -> Campaign:
    """A new, private campaign with new ids. The reader takes the chief's seat and no other."""
    account = actor.require_campaign_creator()
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise _bad("This is not a Warledger campaign archive.")
    if data.get("version") != VERSION:
        raise _bad(
            f"This site reads archives of version {VERSION}, "
            "and that is of another. Upgrade Warledger."
        )
    try:
        archive = Archive.model_validate(_renamed(data, defaultdict(lambda: str(uuid4()))))
        with transaction.atomic():
            return _restore(archive, account)
    except ValidationError as error:
        raise _bad(f"The archive is damaged. {' '.join(faults(error)[:FAULTS_NAMED])}") from error
    except Refused as error:
        raise _bad(f"The archive is damaged. {error}") from error
    except (
        LookupError,
        ValueError,
        OverflowError,
        RecursionError,
        IntegrityError,
        DataError,
    ) as error:
        raise _bad("The archive is damaged: its parts do not fit together.") from error


def _bad(message: str) -> Refused:
    return Refused.outright("bad-archive", message)


def _renamed(value: Any, ids: dict[UUID, str]) -> Any:
    """Every id replaced, however it is spelled, so that none can point into another campaign."""
    if isinstance(value, dict):
        return {_renamed(key, ids): _renamed(inner, ids) for key, inner in value.items()}
    if isinstance(value, list):
        return [_renamed(inner, ids) for inner in value]
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise ValueError("unstorable text")
    return ids[UUID(value.lower())] if isinstance(value, str) and AN_ID.fullmatch(value) else value


def _restore(archive: Archive, account: Any) -> Campaign:
    game = GAMES[archive.campaign.system]
    last = max((entry.sequence for entry in archive.entries), default=0)
    campaign = Campaign.objects.create(**dict(archive.campaign), last_sequence=last)
    (chief,) = (seat for seat in archive.seats if seat.is_chief and not seat.removed)
    seats = {
        seat.id: Seat(
            campaign=campaign,
            account=account if seat is chief else None,
            is_officer=seat is chief,
            **dict(seat),
        )
        for seat in archive.seats
    }
    Seat.objects.bulk_create(seats.values())
    Entry.objects.bulk_create(_entry(campaign, entry, seats) for entry in archive.entries)

    def project() -> None:
        # What was voided once had rows, and its record pages still need them.
        once = Ledger(game, campaign)
        made: dict[UUID, int] = {}
        undoes: dict[UUID, int | None] = {}
        for fact, action, undone_action in campaign.entries.values_list("fact", "action", "undoes"):
            made.setdefault(fact, action)
            undoes[fact] = undone_action
        undone = {fact for fact, action in made.items() if undoes[fact] == action}
        once.versions = {
            key: replace(v, void=v.void and key in undone) for key, v in once.versions.items()
        }
        once.project().save()
        Ledger(game, campaign).project().save()

    game.restore(campaign, archive.words, project)
    game.rules_in_force(campaign)
    return campaign


def _entry(campaign: Campaign, entry: ArchivedEntry, seats: dict[UUID, Seat]) -> Entry:
    fact = campaign.game.parse(entry.payload)
    return Entry(
        campaign=campaign,
        fact=fact.id,
        subject=fact.subject,
        kind=fact.kind,
        seat=seats[entry.seat_id],
        for_seats=[str(seats[seat].pk) for seat in entry.for_seats],
        **entry.model_dump(exclude={"seat_id", "for_seats"}),
    )
