from collections.abc import Sequence
from dataclasses import dataclass

from crusade.engine import facts, orders
from crusade.models import BattleSide, CrusadeCard, rules_of
from crusade.services import secrecy
from crusade.services.battles.sides import drafting, require_muster, save_plan
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor
from warledger.core.facts import Refused


@dataclass(frozen=True)
class Odds:
    """Two armies' Crusade points, and the Blessings that the gap gives the first."""

    own: int
    opponent: int | None
    blessings: int


def crusade_points(side: BattleSide) -> int | None:
    """An army's total: live while it is only mustered, frozen once it has its orders."""
    army = side.muster
    if army is None:
        return side.stated_crusade_points
    if army.orders:
        return army.orders.crusade_points
    cards = CrusadeCard.objects.filter(pk__in=[unit.card for unit in army.units], fate="")
    return sum(cards.values_list("crusade_points", flat=True))


def odds_for(side: BattleSide, stated: int | None = None) -> Odds:
    """`stated` stands in for an opponent's total until that army is mustered here."""
    if stated is None and side.muster and side.muster.orders:
        stated = side.muster.orders.opponent_crusade_points
    totals = [
        total
        for other in side.opponents
        if other.muster and (total := crusade_points(other)) is not None
    ]
    given = [
        total for other in side.opponents if (total := other.stated_crusade_points) is not None
    ]
    opponent = max(totals) if totals else stated if stated is not None else max(given, default=None)
    own = crusade_points(side) or 0
    rules = rules_of(side.battle.campaign)
    return Odds(own, opponent, orders.blessings_allowed(rules, own, opponent))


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
        require_no_secret(role, side)
        standing = odds_for(side, opponent_crusade_points)
        chosen = facts.Orders(
            agendas=tuple(agendas),
            blessings=tuple(blessings),
            crusade_points=standing.own,
            opponent_crusade_points=standing.opponent,
        )
        if problems := list(orders.problems(force.rules, chosen)):
            raise Refused(problems)
        binding = secrecy.binding_orders(side)
        if binding and not orders.keeps(force.rules, binding, chosen):
            message = "Both sides have seen the Agendas, so only a Blessing can add to them."
            raise Refused.outright("agendas-revealed", message)
        side.blessings_due = False
        save_plan(side, plan.model_copy(update={"orders": chosen}))


def review_blessings(side: BattleSide) -> None:
    """A side that chose its orders before an opponent mustered may turn out to be the Underdog."""
    plan = side.muster
    if isinstance(plan, facts.Plan) and (chosen := plan.orders):
        rules = rules_of(side.battle.campaign)
        had = orders.blessings_allowed(rules, chosen.crusade_points, chosen.opponent_crusade_points)
        side.blessings_due = odds_for(side).blessings > had
        side.save(update_fields=["blessings_due"])
