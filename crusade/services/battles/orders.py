"""A side's orders: its Agendas, and any Blessings that it has as the Underdog.

Orders are part of the side's muster until it reports. They hold the Crusade points that they were
chosen by. Once a side could have read an opponent's Agendas, it is held to its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crusade.engine import facts, muster, orders
from crusade.models import BattleSide, CrusadeCard, rules_of
from crusade.services import secrecy
from crusade.services.battles.sides import drafting, require_muster
from crusade.services.ledger import read_force
from warledger.access import Actor
from warledger.core.facts import Refused


@dataclass(frozen=True)
class Odds:
    """A side's Crusade points, its strongest opponent's, and the Blessings that the gap gives."""

    own: int
    opponent: int | None
    blessings: int


def give_orders(
    *,
    actor: Actor,
    side: BattleSide,
    agendas: Sequence[str],
    blessings: Sequence[str] = (),
    opponent_crusade_points: int | None = None,
) -> None:
    with drafting(actor, side) as (role, side, force):
        plan = require_muster(side)
        secrecy.require_no_secret(role, side)

        odds = odds_for(side, opponent_crusade_points)
        chosen = facts.Orders(
            agendas=tuple(agendas),
            blessings=tuple(blessings),
            crusade_points=odds.own,
            opponent_crusade_points=odds.opponent,
        )
        state = read_force(force)
        army = muster.army_of(state, plan.units)
        if problems := list(orders.problems(state, army, chosen)):
            raise Refused(problems)
        binding = secrecy.binding_orders(side)
        if binding and not orders.holds_to(state, army, binding, chosen):
            message = (
                "The Agendas are revealed, so they cannot change. Only a Blessing can add one."
            )
            raise Refused.outright("agendas-revealed", message)

        side.plan = plan.model_copy(update={"orders": chosen}).model_dump(mode="json")
        side.blessings_due = False
        side.save(update_fields=["plan", "blessings_due"])


def mark_blessings_due(side: BattleSide) -> None:
    """Note whether an opponent's muster gives a side more Blessings than it had to choose from."""
    plan = side.muster
    if not isinstance(plan, facts.Plan) or plan.orders is None:
        return
    allowed_then = orders.blessings_allowed(
        rules_of(side.battle.campaign),
        plan.orders.crusade_points,
        plan.orders.opponent_crusade_points,
    )
    side.blessings_due = odds_for(side).blessings > allowed_then
    side.save(update_fields=["blessings_due"])


def odds_for(side: BattleSide, stated: int | None = None) -> Odds:
    """`stated` is the player's word for the opponent's total, until an opponent musters."""
    opponent = _opponent_crusade_points(side, stated)
    own = _crusade_points(side) or 0
    rules = rules_of(side.battle.campaign)
    return Odds(own, opponent, orders.blessings_allowed(rules, own, opponent))


def _opponent_crusade_points(side: BattleSide, stated: int | None) -> int | None:
    """From the best source that there is: a muster, the player's word, or a guest's own figure."""
    mustered = [other for other in side.opponents if other.muster]
    if mustered:
        return _highest(_crusade_points(other) for other in mustered)
    if stated is None and side.muster and side.muster.orders:
        stated = side.muster.orders.opponent_crusade_points
    if stated is not None:
        return stated
    return _highest(other.stated_crusade_points for other in side.opponents)


def _crusade_points(side: BattleSide) -> int | None:
    """An army's total follows its cards until it has orders, which fix it."""
    army = side.muster
    if army is None:
        return side.stated_crusade_points
    if army.orders:
        return army.orders.crusade_points
    cards = CrusadeCard.objects.filter(pk__in=[unit.card for unit in army.units], fate="")
    return sum(cards.values_list("crusade_points", flat=True))


def _highest(totals: Iterable[int | None]) -> int | None:
    return max((total for total in totals if total is not None), default=None)
