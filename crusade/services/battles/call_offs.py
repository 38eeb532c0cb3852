"""Calling off a battle that nobody has reported.

It deletes the battle's rows, with every muster. So each other player who has mustered must agree,
unless an officer does it, and a fact keeps what had been counted at the table.
"""

from collections.abc import Iterator
from uuid import uuid4

from django.shortcuts import get_object_or_404

from crusade.engine import facts
from crusade.models import Battle, BattleSide
from crusade.services.battles import steps
from crusade.services.battles.sides import notify_players, reload_forces, require_taking_part
from crusade.services.battles.tally_sheets import TallySheet
from crusade.services.ledger import writing
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.locks import locked
from warledger.ledger.writes import COMMIT
from warledger.pictures import services as pictures


def call_off(*, actor: Actor, battle: Battle) -> bool:
    """Call the battle off, or ask the players who must agree. Gives whether it is off."""
    with writing(actor, battle.campaign_id, lambda: reload_forces(battle), COMMIT) as writer:
        role = writer.role
        battle = _require_under_way(role, battle)
        if must_agree(role, battle):
            own_sides = [side.pk for side in battle.armies if role.holds(side.seat_id)]
            battle.sides.filter(pk__in=own_sides).update(calls_off=True)
            return False

        fact = facts.BattleCalledOff(
            id=uuid4(),
            title=str(battle),
            played_on=battle.played_on,
            counted=tuple(line for side in battle.armies for line in _describe_counts(side)),
        )
        writer.write(fact, f"Called off: {battle}")
        steps.void_musters(writer, battle.pk)
        writer.commit()
        notify_players(role, battle, f"{role.seat} called off {battle}.")
        dice.release([battle.pk])
        pictures.discard_all_of(writer.campaign, battle.pk)
        battle.delete()
        return True


def play_on(*, actor: Actor, battle: Battle) -> None:
    """Turn down a request to call the battle off, or take one back."""
    with locked(battle.campaign_id) as campaign:
        battle = _require_under_way(actor.role_in(campaign), battle)
        battle.sides.update(calls_off=False)


def must_agree(role: Role, battle: Battle) -> list[BattleSide]:
    """The other players' sides that have mustered, and have not asked to call it off."""
    mustered = battle.sides.filter(
        plan__isnull=False, calls_off=False, void=False, force__seat__removed=False
    )
    return [side for side in mustered.select_related("force") if not role.acts_for(side.seat_id)]


def _require_under_way(role: Role, battle: Battle) -> Battle:
    """The battle as it is stored now, which must be unreported and one that the role is in."""
    battle = get_object_or_404(Battle, pk=battle.pk)
    require_taking_part(role, battle)
    if battle.recorded:
        raise Refused.outright(
            "already-reported",
            "This battle has been reported, so it cannot be called off. An officer can void it.",
        )
    return battle


def _describe_counts(side: BattleSide) -> Iterator[str]:
    """A line for each unit that has a mark on the side's tally sheet."""
    if not (side.force and side.plan and side.draft):
        return
    sheet = TallySheet(side, side.force)
    marks = sheet.reading.cells
    for unit in sheet.units:
        marked = [cell for cell in unit.cells if marks.get(cell.name)]
        if marked:
            counts = "; ".join(f"{cell.label}: {marks[cell.name]}" for cell in marked)
            yield f"{side}, {unit.card.name}. {counts}"
