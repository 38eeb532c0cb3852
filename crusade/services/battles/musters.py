from collections.abc import Sequence
from uuid import UUID

from crusade.engine import facts, muster
from crusade.engine.state import Force
from crusade.models import BattleSide
from crusade.services import card_matches
from crusade.services.battles.orders import review_blessings
from crusade.services.battles.sides import drafting, save_plan, still_serving, unreported
from crusade.services.ledger import card_in, read_force
from warledger.access import Actor
from warledger.core.facts import Problem, Refused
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
    """Save the army. The limits that it breaks are `warnings`, and none of them stops it."""
    with drafting(actor, side) as (_, side, force):
        state = read_force(force)
        if not units or len({unit.card for unit in units}) < len(units):
            raise Refused.outright("no-units", "Muster at least one unit, each of them once.")
        for unit in units:
            if (card := card_in(state, unit.card)).removed:
                message = f"{card.name} is no longer in the Order of Battle."
                raise Refused.outright("unit-removed", message)
        chosen = side.muster.orders if side.muster else None
        if chosen:
            own = muster.crusade_points(muster.army_of(state, units))
            chosen = chosen.model_copy(update={"crusade_points": own})
        plan = facts.Plan(
            units=tuple(units),
            warlord=warlord,
            detachment=detachment,
            detachment_points=tuple(detachment_points),
            orders=chosen,
        )
        save_plan(side, plan)
        for opponent in side.opponents:
            review_blessings(opponent)


def muster_from_list(*, actor: Actor, side: BattleSide, roster: Roster) -> list[str]:
    """Muster the cards that an army list's units match. Gives the units that match none."""
    _, force = unreported(side)
    fielded = [index for index, unit in enumerate(roster.units) if not unit.benched]
    matched = card_matches.match(roster.units, read_force(force).serving, fielded)
    if not matched:
        raise Refused.outright("no-units", "No unit of that list is in this Order of Battle.")
    set_muster(
        actor=actor,
        side=side,
        units=[facts.Fielded(card=matched[index]) for index in sorted(matched)],
        warlord=next(
            (card for index, card in matched.items() if roster.units[index].warlord), None
        ),
        detachment=" and ".join(roster.detachments)[:NAME_LENGTH],
    )
    return [roster.units[index].name for index in fielded if index not in matched]


def warnings(side: BattleSide) -> list[Problem]:
    if side.force is None or not isinstance(plan := side.muster, facts.Plan):
        return []
    state = read_force(side.force)
    army = plan.model_copy(update={"units": still_serving(state, side)})
    return list(muster.problems(state, army, side.battle.points_limit))


def starting_point(side: BattleSide, state: Force) -> facts.Plan:
    """The army to tick first: the saved one, else last time's, else the whole Order of Battle."""
    serving = {card.id: card for card in state.serving}
    if army := side.muster or next(reversed(state.halves.values()), None):
        units = tuple(unit for unit in army.units if unit.card in serving)
        return facts.Plan(
            units=units,
            warlord=army.warlord,
            detachment=army.detachment,
            detachment_points=army.detachment_points,
        )
    leaders = (card.id for card in serving.values() if muster.may_lead(card))
    return facts.Plan(
        units=tuple(facts.Fielded(card=pk) for pk in serving), warlord=next(leaders, None)
    )
