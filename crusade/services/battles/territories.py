"""A battle's territory: choosing it, and what became of it."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.shortcuts import get_object_or_404

from crusade.models import Battle, Territory
from crusade.services.battles.sides import notify_players, require_taking_part
from crusade.services.war import map_history
from crusade.services.war.holdings import require_on_the_map
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.locks import locked
from warledger.models import Campaign


class Stake(NamedTuple):
    """The territory that a battle is fought for."""

    territory: Territory
    # What became of it, or who holds it until the battle is reported. Empty for a void battle.
    sentence: str


def choose(*, actor: Actor, battle: Battle, territory: UUID | None) -> Battle:
    with locked(battle.campaign_id) as campaign:
        battle = get_object_or_404(campaign.battles, pk=battle.pk)
        role = actor.role_in(campaign)
        require_taking_part(role, battle)
        if battle.recorded:
            message = "This battle has been reported. An officer can correct its territory."
            raise Refused.outright("already-reported", message)
        if territory != battle.territory_id:
            require_on_the_map(campaign, territory)
            battle.territory_id = territory
            battle.save(update_fields=["territory"])
            stake = battle.territory or "no territory"
            notify_players(role, battle, f"{role.seat} says that {battle} is for {stake}.")
        return battle


def stake_of(campaign: Campaign, battle: Battle) -> Stake | None:
    return stakes(campaign, [battle]).get(battle.pk)


def stakes(campaign: Campaign, battles: Collection[Battle]) -> dict[UUID, Stake]:
    """By the battle's id. Battles that are for no territory cost no query."""
    territory_ids = {battle.territory_id for battle in battles if battle.territory_id}
    if not territory_ids:
        return {}
    territories = campaign.territories.filter(void=False).in_bulk(territory_ids)
    force_names = dict(campaign.forces.values_list("pk", "name"))
    outcomes: dict[UUID, str] = {}
    for territory in territories.values():
        turns = map_history.turns_of(territory, force_names)
        outcomes |= {turn.fact: turn.sentence for turn in turns}

    by_battle = {}
    for battle in battles:
        if battle.territory_id in territories:
            territory = territories[battle.territory_id]
            sentence = outcomes.get(battle.pk) or _unsettled(battle, territory, force_names)
            by_battle[battle.pk] = Stake(territory, sentence)
    return by_battle


def _unsettled(battle: Battle, territory: Territory, force_names: dict[UUID, str]) -> str:
    if battle.void:
        return ""
    if territory.removed:
        return f"{territory} has left the map, so this battle does not settle it."
    return f"{force_names[territory.holder_id] if territory.holder_id else 'Nobody'} holds it."
