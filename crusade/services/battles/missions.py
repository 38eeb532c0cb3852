"""The mission of a battle that is under way: picked, typed or rolled."""

from uuid import UUID, uuid5

from django.shortcuts import get_object_or_404

from crusade.engine import missions
from crusade.models import Battle, book_of, rules_of
from crusade.services.battles import score_sheets, steps
from crusade.services.battles.sides import notify_players, require_taking_part
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.locks import locked

MISSION_ROLL = "mission"


def choose(
    *, actor: Actor, battle: Battle, mission: str = "", roll_mission: bool = False
) -> Battle:
    with locked(battle.campaign_id) as campaign:
        battle = get_object_or_404(campaign.battles, pk=battle.pk)
        role = actor.role_in(campaign)
        require_taking_part(role, battle)
        if battle.recorded:
            message = "This battle has been reported. An officer can correct its mission."
            raise Refused.outright("already-reported", message)
        if not (roll_mission or may_pick(role, battle)):
            message = (
                f"The app rolled {battle.mission}, and the roll stands. An officer can change it."
            )
            raise Refused.outright("roll-stands", message)

        earlier_id = battle.mission_id
        assign(battle, mission, roll_mission)
        if battle.mission_id != earlier_id:
            score_sheets.refill_reports(battle)
            if campaign.packs:
                steps.follow_mission(actor, battle)
            if earlier_id:
                notify_players(role, battle, f"{role.seat} changed the mission of {battle}.")
        return battle


def may_pick(role: Role, battle: Battle) -> bool:
    return role.is_officer or not battle.mission_roll


def assign(battle: Battle, mission: str, roll_mission: bool) -> None:
    """Give a battle its mission. Call it under the lock."""
    if mission and roll_mission:
        message = "Name a mission or have it rolled, but not both."
        raise Refused.outright("mission-twice", message, "mission")
    battle.mission_roll = []
    if roll_mission:
        rolled = _roll(battle)
        mission = rolled.mission.name
        battle.mission_roll = rolled.steps

    battle.mission_id = rules_of(battle.campaign).mission_id_for(mission)
    briefing = score_sheets.briefing_of(battle)
    battle.mission = briefing.mission.name if briefing else mission
    battle.save(update_fields=["mission", "mission_id", "mission_roll"])


def _roll(battle: Battle) -> missions.RolledMission:
    book = missions.of_book(book_of(battle.campaign))
    if book is None:
        message = "This campaign has no book of missions to roll on."
        raise Refused.outright("no-missions", message, "roll_mission")
    pairing = _pairing(battle)
    rolls = dice.rolls(battle.campaign, pairing, MISSION_ROLL, battle.pk)
    rolled = missions.roll(book, battle.points_limit, rolls)
    dice.spend([pairing], [MISSION_ROLL], battle.pk)
    return rolled


def _pairing(battle: Battle) -> UUID:
    """The dice belong to the forces that meet, so calling a battle off does not get new ones."""
    force_ids = sorted(str(side.force_id) for side in battle.armies if side.force_id)
    return uuid5(battle.campaign_id, " ".join(force_ids))
