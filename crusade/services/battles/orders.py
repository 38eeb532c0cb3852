"""A side's orders: its Agendas, and any Blessings that it has as the Underdog.

Orders are part of the side's muster until it reports. They hold the Crusade points that they were
chosen by. Once a side could have read an opponent's Agendas, it is held to its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from crusade.engine import facts, muster, orders, trackers
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force
from crusade.engine.tables import Agenda, Blessing, CoreNumber
from crusade.models import BattleSide, CrusadeCard, OrderOfBattle, rules_of
from crusade.services import secrecy
from crusade.services.battles.sides import drafting, require_muster
from crusade.services.ledger import read_force
from warledger.access import Actor
from warledger.core.facts import Refused


@dataclass(frozen=True)
class Odds:
    """A side's Crusade points, its strongest opponent's, and the Blessings that it may choose."""

    own: int
    opponent: int | None
    # Those that the gap gives, with the army's perks.
    blessings: int
    is_underdog: bool


@dataclass(frozen=True)
class Choices:
    """What an army may choose from."""

    agendas: list[Agenda]
    blessings: list[Blessing]
    # Not counting those that have an extra slot.
    agendas_allowed: int


def force_in_battle(force: OrderOfBattle, battle_id: UUID) -> Force:
    """Its state, with the role and the like that it has in this one of its battles."""
    state = read_force(force)
    if battle_id in state.set_aside:
        state = state.copy()
        trackers.turn_to_battle(state, battle_id)
    return state


def choices_for(force: Force, units: Sequence[facts.Fielded], blessings: Sequence[str]) -> Choices:
    """`blessings` are those chosen so far, which may allow more Agendas."""
    army = muster.army_of(force, units)
    return Choices(
        agendas=orders.agendas_for(force, army),
        blessings=orders.blessings_offered(force, army),
        agendas_allowed=orders.agendas_allowed(force, army, blessings),
    )


def choices_of(side: BattleSide) -> Choices | None:
    """None unless the side has mustered, and has yet to report."""
    plan = side.muster
    if side.force is None or not isinstance(plan, facts.Plan):
        return None
    blessings = plan.orders.blessings if plan.orders else ()
    return choices_for(force_in_battle(side.force, side.battle_id), plan.units, blessings)


def rules_of_side(side: BattleSide) -> Rules:
    """Its force's rules, without another query for the campaign."""
    return rules_of(side.battle.campaign, side.force.codex_digest if side.force else "")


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
        state = force_in_battle(force, side.battle_id)
        army = muster.army_of(state, plan.units)
        _require_own_agendas(side, state, army, agendas)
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


def _require_own_agendas(
    side: BattleSide, force: Force, army: Sequence[Card], agenda_ids: Sequence[str]
) -> None:
    """Another codex's Agenda does exist, so the refusal says which ones this army has."""
    for agenda_id in agenda_ids:
        if agenda_id not in force.rules.agenda:
            own = ", ".join(agenda.id for agenda in orders.agendas_for(force, army))
            message = f"{side} has no Agenda called “{agenda_id}”. This army’s are {own}."
            raise Refused.outright("unknown-agenda", message)


def mark_blessings_due(side: BattleSide) -> None:
    """Note whether an opponent's muster gives a side more Blessings than it had to choose from."""
    plan = side.muster
    if not isinstance(plan, facts.Plan) or plan.orders is None:
        return
    odds_then = _odds(side, plan.orders.crusade_points, plan.orders.opponent_crusade_points)
    side.blessings_due = odds_for(side).blessings > odds_then.blessings
    side.save(update_fields=["blessings_due"])


def odds_for(side: BattleSide, stated: int | None = None) -> Odds:
    """`stated` is the player's word for the opponent's total, until an opponent musters."""
    return _odds(side, _crusade_points(side) or 0, _opponent_crusade_points(side, stated))


def _odds(side: BattleSide, own: int, opponent: int | None) -> Odds:
    for_the_gap = orders.blessings_allowed(rules_of_side(side), own, opponent)
    blessings = for_the_gap
    if side.muster and (force := _force_if_perked(side, "blessings")):
        army = muster.army_of(force, side.muster.units)
        blessings = orders.blessings_for(force, army, own, opponent)
    return Odds(own, opponent, blessings, is_underdog=for_the_gap > 0)


def _force_if_perked(side: BattleSide, number: CoreNumber) -> Force | None:
    """The force as it goes into the battle. It takes a fold, so it is read only for a perk."""
    if side.force and (side.force.perks or number in rules_of_side(side).perked_numbers):
        return read_force(side.force, before=side.half)
    return None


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
    if force := _force_if_perked(side, "army-crusade-points"):
        serving = [card for card in muster.army_of(force, army.units) if not card.removed]
        return muster.crusade_points(force, serving)
    cards = CrusadeCard.objects.filter(pk__in=[unit.card for unit in army.units], fate="")
    return sum(cards.values_list("crusade_points", flat=True))


def _highest(totals: Iterable[int | None]) -> int | None:
    return max((total for total in totals if total is not None), default=None)
