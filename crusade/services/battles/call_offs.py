"""Calling off a battle that nobody has reported. Nobody loses their work to another's whim."""

from collections.abc import Iterator
from uuid import uuid4

from django.shortcuts import get_object_or_404

from crusade.engine import facts
from crusade.models import Battle, BattleSide
from crusade.services.battles import tally_sheets
from crusade.services.battles.sides import notify_players, require_taking_part
from crusade.services.ledger import writing
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger.locks import locked
from warledger.ledger.writes import COMMIT


def call_off(*, actor: Actor, battle: Battle) -> bool:
    """Call it off, or if others must agree, ask them. Says whether it is now off."""
    with writing(actor, battle.campaign_id, [], COMMIT) as writer:
        battle = _under_way(writer.role, battle)
        if must_agree(writer.role, battle):
            own = [side.pk for side in battle.armies if writer.role.holds(side.seat_id)]
            battle.sides.filter(pk__in=own).update(calls_off=True)
            return False
        fact = facts.BattleCalledOff(
            id=uuid4(),
            title=str(battle),
            played_on=battle.played_on,
            counted=tuple(line for side in battle.armies for line in _counted(side)),
        )
        writer.write(fact, f"Called off: {battle}")
        writer.commit()
        notify_players(writer.role, battle, f"{writer.role.seat} called off {battle}.")
        battle.delete()
        return True


def play_on(*, actor: Actor, battle: Battle) -> None:
    """Turn down a request to call the battle off, or take one back."""
    with locked(battle.campaign_id) as campaign:
        _under_way(actor.role_in(campaign), battle).sides.update(calls_off=False)


def must_agree(role: Role, battle: Battle) -> list[BattleSide]:
    """The other players' sides that have mustered, and have not asked for it themselves."""
    mustered = battle.sides.filter(
        plan__isnull=False, calls_off=False, void=False, force__seat__removed=False
    )
    return [side for side in mustered.select_related("force") if not role.acts_for(side.seat_id)]


def _under_way(role: Role, battle: Battle) -> Battle:
    battle = get_object_or_404(Battle, pk=battle.pk)
    require_taking_part(role, battle)
    if battle.recorded:
        raise Refused.outright("already-reported", "A reported battle can only be voided.")
    return battle


def _counted(side: BattleSide) -> Iterator[str]:
    """A side's tallies in words, so that the log keeps what the battle's rows lose."""
    if not (side.force and side.plan and side.draft):
        return
    sheet = tally_sheets.TallySheet(side, side.force)
    marks = sheet.reading.cells
    for unit in sheet.units:
        cells = [unit.kills, unit.destroyed, *unit.tallies]
        counts = [f"{cell.label}: {marks[cell.name]}" for cell in cells if marks.get(cell.name)]
        if counts:
            yield f"{side}, {unit.card.name}. {'; '.join(counts)}"
