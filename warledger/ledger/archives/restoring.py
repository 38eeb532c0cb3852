"""Makes a new campaign from an archive, in transactions too short to keep anyone waiting.

Until `hand_over`, the campaign is private and no seat in it has an account, so nobody can see it.
One that is never handed over is discarded: at once, or after a kill when a server next starts.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from threading import Lock
from typing import IO, Any
from uuid import UUID, uuid4, uuid5

from django.db import DataError, IntegrityError, OperationalError, transaction
from django.utils import timezone
from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python
from rest_framework.exceptions import Throttled

from warledger.access import Actor
from warledger.core.bounds import batches
from warledger.core.facts import Refused
from warledger.ledger.archives import folding, reading
from warledger.ledger.archives.document import ArchivedEntry, Head, bad, damaged, first_faults
from warledger.ledger.game_facts import LaterFormat
from warledger.ledger.games import game_of
from warledger.models import Campaign, Entry, Prize, Seat
from warledger.models.event_day import with_only_tables

ROWS_AT_ONCE = 200
SECONDS_IN_LINE = 5

_restoring = Lock()


@contextmanager
def restoring(
    *, actor: Actor, file: IO[bytes], finish: Callable[[Campaign], None] | None = None
) -> Iterator[Campaign]:
    """A whole campaign with new ids, which is discarded unless the block hands it over.

    `finish` adds what came beside the document, before the next archive has its turn.
    """
    actor.require_campaign_creator()
    with TemporaryFile() as entries:
        head = reading.read(file, entries)
        entries.seek(0)
        campaign = Campaign(id=uuid4(), restoring_since=timezone.now(), **dict(head.campaign))
        campaign.stored_event_day = with_only_tables(head.table_names)
        try:
            with _one_at_a_time():
                with _naming_the_damage():
                    _fill(campaign, head, entries)
                if finish:
                    finish(campaign)
            yield campaign
        finally:
            # If the database is out of reach, the next start sees to it.
            with suppress(OperationalError):
                discard(campaign.pk)


def hand_over(*, actor: Actor, campaign: Campaign) -> Campaign:
    """The reader takes the chief's seat and no other."""
    with transaction.atomic():
        campaign.seats.filter(is_officer=True).update(account=actor.require_campaign_creator())
        campaign.restoring_since = None
        campaign.save(update_fields=["restoring_since"])
    return campaign


def discard(campaign_id: UUID) -> None:
    """Delete a campaign that was never handed over, a few rows at a time."""
    unfinished = Campaign.objects.filter(pk=campaign_id, restoring_since__isnull=False)
    if not unfinished.exists():
        return
    for relation in Campaign._meta.related_objects:
        # The other rows point at seats, which go with the campaign itself.
        if relation.related_model is not Seat:
            table = relation.field.model._default_manager
            rows = table.filter(**{relation.field.name: campaign_id}).values_list("pk", flat=True)
            for some in batches(list(rows), ROWS_AT_ONCE):
                table.filter(pk__in=some).delete()
    unfinished.delete()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several would take all of a worker's threads, and its memory."""
    if not _restoring.acquire(timeout=SECONDS_IN_LINE):
        raise Throttled(60, "Another archive is being restored.")
    try:
        yield
    finally:
        _restoring.release()


@contextmanager
def _naming_the_damage() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise damaged(first_faults(error)) from error
    except LaterFormat as error:
        raise bad(str(error)) from error
    except Refused as error:
        raise damaged(str(error)) from error
    except (LookupError, ValueError, OverflowError, IntegrityError, DataError) as error:
        raise bad("The archive is damaged: its parts do not fit together.") from error


def _fill(campaign: Campaign, head: Head, entries: IO[bytes]) -> None:
    game = game_of(campaign)
    game.rules_in_force(campaign)
    words = _with_new_ids(game.words.model_validate(head.words), campaign)
    seats = _seats(campaign, head)

    campaign.save(force_insert=True)
    for some_seats in batches(seats.values(), ROWS_AT_ONCE):
        with transaction.atomic():
            Seat.objects.bulk_create(some_seats)
    Prize.objects.bulk_create(
        Prize(
            campaign=campaign,
            seat=seats[prize.seat_id],
            position=position,
            **prize.model_dump(exclude={"seat_id"}),
        )
        for position, prize in enumerate(head.prizes)
    )
    for some in batches((_entry(campaign, line, seats) for line in entries), ROWS_AT_ONCE):
        with transaction.atomic():
            Entry.objects.bulk_create(some)
        campaign.last_sequence = max(campaign.last_sequence, *(entry.sequence for entry in some))
    campaign.save(update_fields=["last_sequence"])

    game.restore_words(campaign, words, lambda: folding.make_rows(campaign))
    game.rules_in_force(campaign)


def _seats(campaign: Campaign, head: Head) -> dict[UUID, Seat]:
    """By the ids that they have in the archive."""
    (chief,) = (seat for seat in head.seats if seat.is_chief and not seat.removed)
    return {
        seat.id: Seat(
            id=new_id(seat.id, campaign),
            campaign=campaign,
            is_officer=seat is chief,
            **seat.model_dump(exclude={"id"}),
        )
        for seat in head.seats
    }


def _entry(campaign: Campaign, line: bytes, seats: dict[UUID, Seat]) -> Entry:
    entry = ArchivedEntry.model_validate_json(line)
    try:
        fact = game_of(campaign).read(entry.payload, entry.format)
    except ValidationError as error:
        raise bad(f"In entry {entry.sequence:,}: {first_faults(error)}") from error
    return Entry(
        campaign=campaign,
        fact=new_id(fact.id, campaign),
        subject=new_id(fact.subject, campaign) if fact.subject else None,
        kind=fact.kind,
        payload=_with_new_ids(fact, campaign),
        seat=seats[entry.seat_id],
        for_seats=[str(seats[seat].pk) for seat in entry.for_seats],
        format=game_of(campaign).format,
        **entry.model_dump(exclude={"payload", "format", "seat_id", "for_seats"}),
    )


def new_id(old: UUID, campaign: Campaign) -> UUID:
    """Made from the campaign's own id, so that none can point into another campaign."""
    return uuid5(campaign.pk, old.hex)


def _with_new_ids(value: BaseModel, campaign: Campaign) -> Any:
    """As JSON data. An id is known by its type, so a name that looks like one stays as it is."""

    def renewed(part: Any) -> Any:
        if isinstance(part, dict):
            return {renewed(key): renewed(inner) for key, inner in part.items()}
        if isinstance(part, list | tuple | set | frozenset):
            return [renewed(inner) for inner in part]
        return new_id(part, campaign) if isinstance(part, UUID) else part

    return to_jsonable_python(renewed(value.model_dump()))
