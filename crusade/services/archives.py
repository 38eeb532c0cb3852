"""The words of a Crusade that are outside its ledger, for an archive."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.db.models import Model
from pydantic import AwareDatetime, Field

from crusade.engine import facts
from crusade.models import Battle, BattleSide, CrusadeCard, OrderOfBattle
from warledger.core.bounds import batches
from warledger.core.facts import Value
from warledger.models import NAME_LENGTH, PROSE_LENGTH, Campaign

ROWS_AT_ONCE = 100

Short = Annotated[str, Field(max_length=NAME_LENGTH)]
Long = Annotated[str, Field(max_length=PROSE_LENGTH)]


class Force(Value):
    id: UUID
    seat_id: UUID
    name: Short
    faction: Short
    team: Short
    lore: Long


class Words(Value):
    forces: list[Force]
    lore: dict[UUID, Long]
    stories: dict[UUID, Long]
    battles_begun: dict[UUID, AwareDatetime]


def words_of(campaign: Campaign) -> dict[str, Any]:
    sides = BattleSide.objects.filter(battle__campaign=campaign, battle__recorded=True)
    return Words(
        forces=[
            Force.model_validate(force) for force in campaign.forces.values(*Force.model_fields)
        ],
        lore=dict(
            CrusadeCard.objects.filter(force__campaign=campaign)
            .exclude(lore="")
            .values_list("pk", "lore")
        ),
        stories=dict(sides.exclude(story="").values_list("pk", "story")),
        battles_begun=dict(campaign.battles.filter(recorded=True).values_list("pk", "created")),
    ).model_dump(mode="json")


def restore(campaign: Campaign, described: Mapping[str, Any], project: Callable[[], None]) -> None:
    words = Words.model_validate(described)
    if not _forces_named(campaign) <= {force.id for force in words.forces}:
        raise ValueError("it names a force that it does not describe")
    seats = campaign.seats.in_bulk()
    forces = (
        OrderOfBattle(
            campaign=campaign, seat=seats[force.seat_id], **force.model_dump(exclude={"seat_id"})
        )
        for force in words.forces
    )
    for some in batches(forces, ROWS_AT_ONCE):
        with transaction.atomic():
            OrderOfBattle.objects.bulk_create(some)
    project()
    _fill(CrusadeCard, "lore", words.lore)
    _fill(BattleSide, "story", words.stories)
    _fill(Battle, "created", words.battles_begun)


def _forces_named(campaign: Campaign) -> set[UUID]:
    named = set(campaign.entries.values_list("subject", flat=True))
    headers = campaign.entries.filter(kind="battle-fought").values_list("payload", flat=True)
    for header in headers.iterator(ROWS_AT_ONCE):
        named.update(side.force for side in facts.BattleFought.model_validate(header).sides)
    return {force for force in named if force}


def _fill(model: type[Model], column: str, values: Mapping[UUID, object]) -> None:
    rows = (model(pk=pk, **{column: value}) for pk, value in values.items())
    for some in batches(rows, ROWS_AT_ONCE):
        model._default_manager.bulk_update(some, [column])
