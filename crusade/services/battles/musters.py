"""The army that a side takes to a battle.

A muster is a draft on the side's row. It is also a fact if the force's packs act before a battle.
"""

from collections.abc import Sequence
from uuid import UUID

from crusade.engine import facts, muster
from crusade.engine.state import Force
from crusade.models import BattleSide, OrderOfBattle
from crusade.packs import rework
from crusade.services import card_matches, leaders
from crusade.services.battles import steps
from crusade.services.battles.orders import mark_blessings_due
from crusade.services.battles.sides import drafting, reload_unreported, still_serving
from crusade.services.ledger import card_in, read_force, writing_for
from warledger.access import Actor
from warledger.core.facts import Problem, Refused, Severity
from warledger.ledger.writes import COMMIT
from warledger.models import NAME_LENGTH
from warledger.rosters import Roster


def set_muster(
    *,
    actor: Actor,
    side: BattleSide,
    units: Sequence[facts.Fielded],
    warlord: UUID | None = None,
    detachment: str = "",
    detachment_points: Sequence[int] = (),
) -> None:
    """Save the army, and keep its orders. A limit that it breaks is only one of its `warnings`."""
    with drafting(actor, side) as (_, side, force):
        state = read_force(force)
        _require_serving_units(state, units)

        orders = side.muster.orders if side.muster else None
        if orders:
            crusade_points = muster.crusade_points(state, muster.army_of(state, units))
            orders = orders.model_copy(update={"crusade_points": crusade_points})
        plan = facts.Plan(
            units=tuple(units),
            warlord=warlord,
            detachment=detachment,
            detachment_points=tuple(detachment_points),
            orders=orders,
        )
        side.plan = plan.model_dump(mode="json")
        side.save(update_fields=["plan"])

        if state.takes_steps and rework.rules_at(state.rules, "before-battle"):
            with writing_for(actor, force, COMMIT) as (writer, _):
                steps.stage_muster(writer, side, force.pk, plan)
                if writer.staged:
                    writer.commit()

        for opponent in side.opponents:
            mark_blessings_due(opponent)


def _require_serving_units(force: Force, units: Sequence[facts.Fielded]) -> None:
    if not units or len({unit.card for unit in units}) < len(units):
        raise Refused.outright("no-units", "Choose at least one unit, and none of them twice.")
    for unit in units:
        card = card_in(force, unit.card)
        if card.removed:
            message = f"{card.name} is no longer in the Order of Battle."
            raise Refused.outright("unit-removed", message)


def muster_from_list(*, actor: Actor, side: BattleSide, roster: Roster) -> list[str]:
    """Muster the cards that an army list's units match. Gives the names of the other units."""
    _, force = reload_unreported(side)
    fielded = [index for index, unit in enumerate(roster.units) if not unit.benched]
    card_ids = card_matches.match(roster.units, read_force(force).serving, fielded)
    if not card_ids:
        raise Refused.outright("no-units", "No unit of that list is in this Order of Battle.")

    warlords = (card_id for index, card_id in card_ids.items() if roster.units[index].warlord)
    set_muster(
        actor=actor,
        side=side,
        units=[facts.Fielded(card=card_ids[index]) for index in sorted(card_ids)],
        warlord=next(warlords, None),
        detachment=" and ".join(roster.detachments)[:NAME_LENGTH],
    )
    return [roster.units[index].name for index in fielded if index not in card_ids]


def warnings(side: BattleSide) -> list[Problem]:
    plan = side.muster
    if side.force is None or not isinstance(plan, facts.Plan):
        return []
    state = read_force(side.force)
    army = plan.model_copy(update={"units": still_serving(state, side)})
    return problems(side.force, state, army, side.battle.points_limit)


def problems(
    row: OrderOfBattle, force: Force, plan: facts.Plan, points_limit: int
) -> list[Problem]:
    """What would be flagged if this army fought, and any Leader that still waits for a ruling."""
    units = leaders.with_verdicts(row.faction, force, plan.units)
    found = list(muster.problems(force, plan.model_copy(update={"units": units}), points_limit))
    waiting = muster.flagged_pairs(force).keys() - leaders.allowed_pairs(row, force)
    for pair in muster.unlisted_pairs(force, units):
        if pair in waiting:
            message = f"{muster.describe_unlisted(force, pair)} The officer has yet to allow it."
            found.append(Problem(muster.CANNOT_LEAD, message, Severity.WARNING))
    return found


def suggested_army(side: BattleSide, force: Force) -> facts.Plan:
    """The saved muster, or else the last battle's army, or else the whole Order of Battle."""
    army = side.muster or next(reversed(force.halves.values()), None)
    if army is None:
        characters = (card.id for card in force.serving if muster.may_lead(card))
        return facts.Plan(
            units=tuple(facts.Fielded(card=card.id) for card in force.serving),
            warlord=next(characters, None),
        )
    serving = {card.id for card in force.serving}
    return facts.Plan(
        units=tuple(unit for unit in army.units if unit.card in serving),
        warlord=army.warlord,
        detachment=army.detachment,
        detachment_points=army.detachment_points,
    )
