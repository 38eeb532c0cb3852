"""An Order of Battle as a whole: founding, editing and disbanding it, and an officer's grants."""

from collections.abc import Iterable, Mapping
from statistics import median_low
from typing import Any
from uuid import uuid4

from crusade.engine import facts
from crusade.engine.state import Force
from crusade.models import OrderOfBattle
from crusade.services import factions
from crusade.services.ledger import writing, writing_for
from crusade.services.war import teams
from warledger.access import Actor
from warledger.campaigns.services import descriptions
from warledger.core.facts import Refused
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
    colour: str = "",
    last_season: Force | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[OrderOfBattle]:
    """Without a `colour`, the force takes one that the fewest in its campaign wear.

    Given its state `last_season`, it keeps that codex, and waits for its `TrackersCarried`.
    """
    if seat.campaign.system != "crusade":
        raise Refused.outright("not-a-crusade", "Only a Crusade campaign has Orders of Battle.")
    force = OrderOfBattle(campaign=seat.campaign, seat=seat, name=name, faction=faction, lore=lore)
    with writing(actor, seat.campaign_id, [force.pk], options) as writer:
        writer.role.require_acts_for(seat.pk)
        force.colour = colour or seat.campaign.forces.spare_colour()
        if not options.dry_run:
            force.save()
        writer.write(facts.ForceFounded(id=force.pk, force=force.pk), f"{name} joined the Crusade")
        codex = last_season.codex if last_season else factions.codex_copy(writer, faction)
        factions.stage(writer, force, codex, carried_over=bool(last_season))
        result = writer.commit().map(lambda rows: rows.forces[force.pk])

        # These are outside the ledger, so the row of a dry run does not have them.
        result.row.seat = seat
        result.row.name = name
        result.row.faction = faction
        result.row.lore = lore
        result.row.colour = force.colour
        return result


def edit(
    *,
    actor: Actor,
    force: OrderOfBattle,
    version: int | None,
    team: str | None = None,
    **changes: Any,
) -> OrderOfBattle:
    with locked(force.campaign_id) as campaign:
        role = actor.role_in(campaign)
        role.require_acts_for(force.seat_id)
        if team is not None:
            role.require_officer()
        before = OrderOfBattle.objects.get(pk=force.pk)
        force = descriptions.edit(force, version, changes)
        if team not in (None, before.team):
            teams.assign(actor=actor, campaign=campaign, teams={force.pk: team or ""})
        if changes.get("faction", before.faction) != before.faction:
            _change_faction(actor, force)
        return OrderOfBattle.objects.get(pk=force.pk)


def _change_faction(actor: Actor, force: OrderOfBattle) -> None:
    with writing_for(actor, force, COMMIT) as (writer, state):
        # Until some rule asks for it, the faction of a force without that fact is only a word.
        if state.faction is not None or writer.state.codexes:
            factions.stage_change(writer, force, state)
            writer.commit()


def disband(
    *, actor: Actor, force: OrderOfBattle, options: WriteOptions = COMMIT
) -> WriteResult[OrderOfBattle]:
    """Void a force that was made by mistake."""
    with writing_for(actor, force, options) as (writer, _):
        require_no_battles(force)
        writer.void(force.pk, f"{force} was disbanded")
        return writer.commit().map(lambda rows: rows.forces[force.pk])


def require_no_battles(force: OrderOfBattle) -> None:
    """A force with battles cannot be voided, because its opponents' records name it."""
    if force.sides.filter(void=False, battle__void=False).exists():
        raise Refused.outright(
            "force-has-fought", f"{force} has battles, so it cannot be disbanded."
        )


def battles_behind(force: OrderOfBattle, forces: Iterable[OrderOfBattle]) -> int:
    """How far a force trails the median of the others, less the battles already made up to it."""
    tallies = [other.battle_tally for other in forces if other != force]
    median = median_low(tallies) if tallies else 0
    return max(0, median - force.battle_tally - force.battles_credited)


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
        if requisition_points is None:
            requisition_points = battles * state.rules.force.rp_per_battle
        if xp is None:
            xp = battles * state.rules.experience.per_battle

        reason = "Catch-up grant"
        grant = facts.Adjustment(
            id=uuid4(),
            force=force.pk,
            reason=reason,
            requisition_points=requisition_points,
            supply_limit=supply_limit,
            battles_credited=battles,
        )
        amounts = {"RP": requisition_points, "XP a unit": xp, "supply": supply_limit}
        writer.write(grant, f"{force} caught up: {describe_adjustment(amounts)}")
        for card in state.serving:
            if xp and card.progresses:
                writer.write(
                    facts.Adjustment(id=uuid4(), force=force.pk, card=card.id, reason=reason, xp=xp)
                )
        return writer.commit().map(lambda rows: rows.forces[force.pk])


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
            counters=without_zeros(counters or {}),
            reason=reason,
            requisition_points=requisition_points,
            supply_limit=supply_limit,
        )
        amounts = {"RP": requisition_points, "Supply Limit": supply_limit, "campaign points": score}
        changes = describe_adjustment(amounts | adjustment.counters)
        writer.write(adjustment, f"{force}: {changes} ({reason})")
        return writer.commit().map(lambda rows: rows.forces[force.pk])


def describe_adjustment(amounts: Mapping[str, int]) -> str:
    """As "+2 RP, -1 XP", for the log. An adjustment that changes nothing is refused."""
    changed = without_zeros(amounts)
    if not changed:
        raise Refused.outright("empty-adjustment", f"Give a change to {' or '.join(amounts)}.")
    return ", ".join(f"{amount:+} {total}" for total, amount in changed.items())


def without_zeros(amounts: Mapping[str, int]) -> dict[str, int]:
    return {total: amount for total, amount in amounts.items() if amount}
