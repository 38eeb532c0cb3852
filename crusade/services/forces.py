from collections.abc import Iterable
from statistics import median_low
from typing import Any
from uuid import uuid4

from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.services.ledger import writing, writing_for
from warledger.access import Actor
from warledger.campaigns.services import descriptions
from warledger.core.facts import Refused
from warledger.core.names import name_key
from warledger.ledger.locks import locked
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Seat


def found(
    *,
    actor: Actor,
    seat: Seat,
    name: str,
    faction: str = "",
    lore: str = "",
    options: WriteOptions = COMMIT,
) -> WriteResult[OrderOfBattle]:
    if seat.campaign.system != "crusade":
        raise Refused.outright("not-a-crusade", "Only a Crusade campaign has Orders of Battle.")
    force = OrderOfBattle(campaign=seat.campaign, seat=seat, name=name, faction=faction, lore=lore)
    with writing(actor, seat.campaign_id, [force.pk], options) as writer:
        writer.role.require_acts_for(seat.pk)
        if not options.dry_run:
            force.save()
        writer.write(facts.ForceFounded(id=force.pk, force=force.pk), f"{name} joined the Crusade")
        outcome = writer.commit().map(lambda books: books.forces[force.pk])
        row = outcome.row
        row.seat, row.name, row.faction, row.lore = seat, name, faction, lore
        return outcome


def edit(
    *, actor: Actor, force: OrderOfBattle, version: int | None, **changes: Any
) -> OrderOfBattle:
    with locked(force.campaign_id) as campaign:
        role = actor.role_in(campaign)
        role.require_acts_for(force.seat_id)
        if "team" in changes:
            role.require_officer()
            changes["team"] = _team_called(changes["team"], force)
        return descriptions.edit(force, version, changes)


def _team_called(name: str, force: OrderOfBattle) -> str:
    """A force joins a team under the team's spelling. One already in it can respell it for all."""
    playing = force.campaign.forces.filter(void=False).only("campaign", "team")
    members = [other for other in playing if name_key(other.team) == name_key(name)]
    if force in members:
        playing.filter(pk__in=[other.pk for other in members if other != force]).update(team=name)
        return name
    return members[0].team if members else name


def disband(
    *, actor: Actor, force: OrderOfBattle, options: WriteOptions = COMMIT
) -> WriteResult[OrderOfBattle]:
    """Void a force that was made by mistake. One with battles is part of others' records."""
    with writing_for(actor, force, options) as (writer, _):
        require_no_battles(force)
        writer.void(force.pk, f"{force} was disbanded")
        return writer.commit().map(lambda books: books.forces[force.pk])


def require_no_battles(force: OrderOfBattle) -> None:
    if force.sides.filter(void=False, battle__void=False).exists():
        raise Refused.outright("force-has-fought", f"{force} has battles, so it stays.")


def battles_behind(force: OrderOfBattle, others: Iterable[OrderOfBattle]) -> int:
    """How far it trails the middle of the other forces, less any grant that it has had."""
    tallies = [other.battle_tally for other in others if other != force]
    return max(0, median_low(tallies or [0]) - force.battle_tally - force.battles_credited)


def catch_up(
    *,
    actor: Actor,
    force: OrderOfBattle,
    battles: int,
    requisition_points: int | None = None,
    xp: int | None = None,
    supply_limit: int = 0,
    options: WriteOptions = COMMIT,
) -> WriteResult[OrderOfBattle]:
    """Make up for missed battles. By default, with the RP and XP of having turned up to them."""
    with writing_for(actor, force, options) as (writer, state):
        writer.role.require_officer()
        rp = (
            battles * state.rules.force.rp_per_battle
            if requisition_points is None
            else requisition_points
        )
        xp = battles * state.rules.experience.per_battle if xp is None else xp
        grant = facts.Adjustment(
            id=uuid4(),
            force=force.pk,
            reason="Catch-up grant",
            requisition_points=rp,
            supply_limit=supply_limit,
            battles_credited=battles,
        )
        writer.write(
            grant,
            f"{force} caught up: {describe({'RP': rp, 'XP a unit': xp, 'supply': supply_limit})}",
        )
        for card in state.serving:
            if xp and card.progresses:
                writer.write(
                    facts.Adjustment(
                        id=uuid4(), force=force.pk, card=card.id, reason=grant.reason, xp=xp
                    )
                )
        return writer.commit().map(lambda books: books.forces[force.pk])


def adjust(
    *,
    actor: Actor,
    force: OrderOfBattle,
    reason: str,
    requisition_points: int = 0,
    supply_limit: int = 0,
    score: int = 0,
    counters: dict[str, int] | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[OrderOfBattle]:
    with writing_for(actor, force, options) as (writer, _):
        writer.role.require_officer()
        adjustment = facts.Adjustment(
            id=writer.new_id(facts.Adjustment),
            force=force.pk,
            score=score,
            counters={slug: change for slug, change in (counters or {}).items() if change},
            reason=reason,
            requisition_points=requisition_points,
            supply_limit=supply_limit,
        )
        amounts = describe(
            {"RP": requisition_points, "Supply Limit": supply_limit, "campaign points": score}
            | adjustment.counters
        )
        writer.write(adjustment, f"{force}: {amounts} ({reason})")
        return writer.commit().map(lambda books: books.forces[force.pk])


def describe(amounts: dict[str, int]) -> str:
    if not any(amounts.values()):
        raise Refused.outright("empty-adjustment", f"Give a change to {' or '.join(amounts)}.")
    return ", ".join(f"{amount:+} {total}" for total, amount in amounts.items() if amount)
