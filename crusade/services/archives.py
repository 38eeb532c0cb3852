"""The words of a Crusade that are outside its ledger, for an archive."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any
from uuid import UUID

from django.db.models import Model
from pydantic import AwareDatetime, Field

from crusade.engine import facts
from crusade.models import Battle, BattleSide, CrusadeCard, OrderOfBattle
from warledger.campaigns.ledger import Ledger
from warledger.campaigns.models import NAME_LENGTH, PROSE_LENGTH, Campaign
from warledger.facts import Value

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


def describe(campaign: Campaign) -> dict[str, Any]:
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
    words, seats = Words.model_validate(described), campaign.seats.in_bulk()
    story = [version.fact for version in Ledger(campaign.game, campaign).versions.values()]
    named = {fact.subject for fact in story} | {
        s.force for f in story if isinstance(f, facts.BattleFought) for s in f.sides
    }
    if named - {None, *(force.id for force in words.forces)}:
        raise ValueError("it names a force that it does not describe")
    OrderOfBattle.objects.bulk_create(
        OrderOfBattle(
            campaign=campaign, seat=seats[force.seat_id], **force.model_dump(exclude={"seat_id"})
        )
        for force in words.forces
    )
    project()
    _fill(CrusadeCard, "lore", words.lore)
    _fill(BattleSide, "story", words.stories)
    _fill(Battle, "created", words.battles_begun)


def _fill(model: type[Model], column: str, values: Mapping[UUID, object]) -> None:
    rows = [model(pk=pk, **{column: value}) for pk, value in values.items()]
    model._default_manager.bulk_update(rows, [column])
