"""A battle before it is reported: the opponent, the muster, Blessings and secret Agendas.

All of it is a draft on the battle's rows. Nothing here touches the ledger.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404

from crusade.engine import doubts, facts, muster, orders
from crusade.engine.state import Force
from crusade.models import Battle, BattleSide, CrusadeCard, OrderOfBattle, rules_of
from crusade.services import dates, matching, secrecy
from crusade.services.ledger import card_in, read
from warledger.access import Actor, Role
from warledger.core.facts import Problem, Refused
from warledger.ledger.locks import locked
from warledger.models import NAME_LENGTH
from warledger.people.services import notices
from warledger.rosters import Roster


@dataclass(frozen=True)
class Odds:
    """Two armies' Crusade points, and the Blessings that the gap gives the first."""

    own: int
    opponent: int | None
    blessings: int


def arrange(
    *,
    actor: Actor,
    force: OrderOfBattle,
    opponent: OrderOfBattle | None = None,
    guest: str = "",
    guest_crusade_points: int | None = None,
    ally: OrderOfBattle | None = None,
    second_opponent: OrderOfBattle | None = None,
    points_limit: int,
    mission: str = "",
    played_on: date | None = None,
    insist: bool = False,
) -> Battle:
    """With an `ally` it is doubles, the opponents being a team. Otherwise each fights alone."""
    opponents = [other for other in (opponent, second_opponent) if other]
    forces = [force, *([ally] if ally else []), *opponents]
    if not (opponents or guest):
        raise Refused.outright("opponent-needed", "Choose another force, or else name a guest.")
    if len(set(forces)) < len(forces) or any(f.campaign_id != force.campaign_id for f in forces):
        raise Refused.outright("opponent-needed", "Each side is a different force in the campaign.")
    with locked(force.campaign_id) as campaign:
        actor.role_in(campaign).require_acts_for(force.seat_id)
        day = played_on or campaign.today()
        unlikely = list(doubts.about_date(day, campaign.today(), doubts.LATEST_PLANNED))
        if unlikely and not insist:
            raise Refused(unlikely)
        tonight = campaign.battles.filter(dates.same_evening(campaign, day), recorded=False)
        # Two players who each set up tonight's game mean the same battle.
        for begun in tonight.filter(points_limit=points_limit, sides__force=force).listed():
            if not guest and {side.force_id for side in begun.armies} == {f.pk for f in forces}:
                return Battle.objects.get(pk=begun.pk)
        battle = campaign.battles.create(points_limit=points_limit, played_on=day, mission=mission)
        for position, fighter in enumerate(forces):
            team = int(fighter in opponents) + 1 if ally else None
            battle.sides.create(position=position, force=fighter, name=fighter.name, team=team)
        if guest:
            battle.sides.create(
                position=len(forces),
                name=guest,
                team=2 if ally else None,
                stated_crusade_points=guest_crusade_points,
            )
        return battle


def takes_part(role: Role, battle: Battle) -> bool:
    return any(role.acts_for(side.seat_id) for side in battle.armies)


def require_taking_part(role: Role, battle: Battle) -> None:
    if not takes_part(role, battle):
        raise PermissionDenied("Only the battle’s players or the Crusade officer can do that.")


def notify_players(role: Role, battle: Battle, text: str) -> None:
    for seat_id in {side.seat_id for side in battle.armies}:
        if seat_id:
            notices.send(role, seat_id, text)


def unreported(side: BattleSide) -> tuple[BattleSide, OrderOfBattle]:
    """The side as it is stored now, which must still have its half to report."""
    sides = BattleSide.objects.filter(battle=side.battle_id, void=False).select_related(
        "battle", "force"
    )
    armies = list(sides.defer("force__history", "force__flags"))
    fresh = next((army for army in armies if army.pk == side.pk), None)
    if fresh is None or fresh.force is None:
        raise Http404
    battle = fresh.battle
    battle.armies = armies
    for army in armies:
        army.battle = battle
    if battle.void:
        raise Refused.outright("battle-void", "This battle is void.")
    if fresh.reported:
        raise Refused.outright("already-reported", f"{fresh} has already reported this battle.")
    return fresh, fresh.force


@contextmanager
def drafting(actor: Actor, side: BattleSide) -> Iterator[tuple[Role, BattleSide, OrderOfBattle]]:
    with locked(side.battle.campaign_id) as campaign:
        role = actor.role_in(campaign)
        role.require_acts_for(side.seat_id)
        yield role, *unreported(side)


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
        state = read(force)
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
        _save(side, plan)
        for opponent in side.opponents:
            _review_blessings(opponent)


def _review_blessings(side: BattleSide) -> None:
    """A side that chose its orders before an opponent mustered may turn out to be the Underdog."""
    plan = side.muster
    if isinstance(plan, facts.Plan) and (chosen := plan.orders):
        rules = rules_of(side.battle.campaign)
        had = orders.blessings_allowed(rules, chosen.crusade_points, chosen.opponent_crusade_points)
        side.blessings_due = odds(side).blessings > had
        side.save(update_fields=["blessings_due"])


def muster_from_list(*, actor: Actor, side: BattleSide, roster: Roster) -> list[str]:
    """Muster the cards that an army list's units match. Gives the units that match none."""
    _, force = unreported(side)
    fielded = [index for index, unit in enumerate(roster.units) if not unit.benched]
    matched = matching.match(roster.units, read(force).serving, fielded)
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
    state = read(side.force)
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


def still_serving(state: Force, side: BattleSide) -> list[facts.Fielded]:
    serving = {card.id for card in state.serving}
    return [unit for unit in (side.muster.units if side.muster else ()) if unit.card in serving]


def crusade_points(side: BattleSide) -> int | None:
    """An army's total: live while it is only mustered, frozen once it has its orders."""
    army = side.muster
    if army is None:
        return side.stated_crusade_points
    if army.orders:
        return army.orders.crusade_points
    cards = CrusadeCard.objects.filter(pk__in=[unit.card for unit in army.units], fate="")
    return sum(cards.values_list("crusade_points", flat=True))


def odds(side: BattleSide, stated: int | None = None) -> Odds:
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
        standing = odds(side, opponent_crusade_points)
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
        _save(side, plan.model_copy(update={"orders": chosen}))


def require_muster(side: BattleSide) -> facts.Plan:
    if not isinstance(side.muster, facts.Plan):
        raise Refused.outright("not-mustered", "Muster the army first.")
    return side.muster


def require_no_secret(role: Role, side: BattleSide) -> None:
    secrecy.Secrecy(role).require_none(side)


def _save(side: BattleSide, plan: facts.Plan) -> None:
    side.plan = plan.model_dump(mode="json")
    side.save(update_fields=["plan", "blessings_due"])
