"""What an archive holds of a Crusade besides its ledger, such as lore and stat blocks."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Annotated, Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Model
from pydantic import AwareDatetime, Field

from crusade.engine import facts
from crusade.models import Battle, BattleSide, Colour, CrusadeCard, OrderOfBattle, StoredStatBlock
from crusade.services import stat_blocks
from crusade.services.battles import steps
from crusade.services.fixtures import archives as fixture_archives
from crusade.services.ledger import read_fact, writing
from crusade.services.secrecy import Secrecy
from warledger.access import Actor, Role
from warledger.core.bounds import batches
from warledger.core.facts import Value
from warledger.core.stats import StatBlock
from warledger.ledger.writes import WriteOptions
from warledger.models import NAME_LENGTH, PROSE_LENGTH, Campaign

ROWS_AT_ONCE = 100

Name = Annotated[str, Field(max_length=NAME_LENGTH)]
Prose = Annotated[str, Field(max_length=PROSE_LENGTH)]


class Force(Value):
    id: UUID
    seat_id: UUID
    name: Name
    faction: Name
    team: Name
    lore: Prose
    # None in an archive without colours.
    colour: Colour | None = None


class SharedStatBlock(Value):
    """Given once, however many cards have a copy of it."""

    content: StatBlock
    # The force of each of those cards, by card.
    cards: dict[UUID, UUID]


class Words(Value):
    forces: list[Force]
    # By card.
    lore: dict[UUID, Prose]
    # The players' narratives, by side.
    stories: dict[UUID, Prose]
    # Each battle's `created`, which sorts the battles of one day.
    battles_begun: dict[UUID, AwareDatetime]
    stat_blocks: list[SharedStatBlock] = []
    schedule: fixture_archives.Schedule = fixture_archives.Schedule()


def note_download(actor: Actor, campaign: Campaign) -> None:
    """If the archive will hold what is secret from anyone, everyone can read that it was taken."""
    if not Secrecy(Role(campaign, seat=None)).hides_anything_in_the_ledger():
        return
    actor.require_full_access("an archive that holds secrets, because that is noted in the log")
    with writing(actor, campaign.pk, [], WriteOptions(even_frozen=True)) as writer:
        summary = "Downloaded the archive, which holds secrets that are not revealed yet"
        writer.write(facts.ArchiveDownloaded(id=uuid4()), summary)
        writer.commit()


def words_of(campaign: Campaign) -> dict[str, Any]:
    forces = campaign.forces.values(*Force.model_fields)
    cards = CrusadeCard.objects.filter(force__campaign=campaign)
    sides = BattleSide.objects.filter(battle__campaign=campaign, battle__recorded=True)
    battles = campaign.battles.filter(recorded=True)
    words = Words(
        forces=[Force.model_validate(force) for force in forces],
        lore=dict(cards.exclude(lore="").values_list("pk", "lore")),
        stories=dict(sides.exclude(story="").values_list("pk", "story")),
        battles_begun=dict(battles.values_list("pk", "created")),
        stat_blocks=_shared_stat_blocks(campaign),
        schedule=fixture_archives.schedule_of(campaign),
    )
    return words.model_dump(mode="json", exclude_defaults=True)


def _shared_stat_blocks(campaign: Campaign) -> list[SharedStatBlock]:
    cards_by_content: dict[str, dict[UUID, UUID]] = defaultdict(dict)
    for row in StoredStatBlock.objects.filter(force__campaign=campaign).iterator(ROWS_AT_ONCE):
        cards_by_content[json.dumps(row.content, sort_keys=True)][row.card] = row.force_id
    return [
        SharedStatBlock(content=StatBlock.model_validate_json(content), cards=cards)
        for content, cards in sorted(cards_by_content.items())
    ]


def restore(campaign: Campaign, archived: Mapping[str, Any], make_rows: Callable[[], None]) -> None:
    """Create the forces, have the ledger make every other row, and put the words on those."""
    words = Words.model_validate(archived)
    if not _forces_in_ledger(campaign) <= {force.id for force in words.forces}:
        raise ValueError("it names a force that it does not describe")
    _create_forces(campaign, words.forces)
    make_rows()
    _fill_column(CrusadeCard, "lore", words.lore)
    _fill_column(BattleSide, "story", words.stories)
    _fill_column(Battle, "created", words.battles_begun)
    _create_stat_blocks(words.stat_blocks)
    stat_blocks.store_missing(campaign)
    fixture_archives.restore(campaign, words.schedule)
    if not campaign.frozen:
        steps.void_musters_without_a_battle(campaign)


def _forces_in_ledger(campaign: Campaign) -> set[UUID]:
    force_ids = set(campaign.entries.values_list("subject", flat=True))
    headers = campaign.entries.filter(kind="battle-fought").values_list("payload", "format")
    for payload, format in headers.iterator(ROWS_AT_ONCE):
        header = read_fact(facts.BattleFought, payload, format)
        force_ids.update(side.force for side in header.sides)
    return {force_id for force_id in force_ids if force_id}


def _create_forces(campaign: Campaign, forces: list[Force]) -> None:
    seats = campaign.seats.in_bulk()
    spare_colours = cycle(Colour)
    rows = (
        OrderOfBattle(
            campaign=campaign,
            seat=seats[force.seat_id],
            colour=force.colour or next(spare_colours),
            **force.model_dump(exclude={"seat_id", "colour"}),
        )
        for force in forces
    )
    for batch in batches(rows, ROWS_AT_ONCE):
        with transaction.atomic():
            OrderOfBattle.objects.bulk_create(batch)


def _create_stat_blocks(shared_blocks: list[SharedStatBlock]) -> None:
    rows = (
        StoredStatBlock.of(force, card, shared.content)
        for shared in shared_blocks
        for card, force in shared.cards.items()
    )
    for batch in batches(rows, ROWS_AT_ONCE):
        StoredStatBlock.objects.bulk_create(batch)


def _fill_column(model: type[Model], column: str, values: Mapping[UUID, object]) -> None:
    rows = (model(pk=pk, **{column: value}) for pk, value in values.items())
    for batch in batches(rows, ROWS_AT_ONCE):
        model._default_manager.bulk_update(batch, [column])
