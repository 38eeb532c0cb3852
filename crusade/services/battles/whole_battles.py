"""A finished battle in one write: recorded whole, or corrected.

The header and the halves that are given are stored together, or none is. A half that is left out
stays as it is, or waits for its player. A corrected half keeps its id, its place in the story and
its dice, so that what was built on it still fits.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied

from crusade.engine import facts, muster
from crusade.engine.battle import result_problems
from crusade.engine.state import Force
from crusade.models import Battle
from crusade.services import leaders
from crusade.services.battles import chronology, plausibility, report_dice, results
from crusade.services.battles.inputs import BattleInput, SideInput
from crusade.services.battles.report_dice import HalfInput
from crusade.services.battles.sides import reload_forces
from crusade.services.fact_descriptions import headline
from crusade.services.ledger import Writer, force_in, writing
from crusade.services.secrecy import require_no_secret
from crusade.services.war import holdings
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign

# By the id of each side, which is that of its half too.
Sides = dict[UUID, SideInput]


def record(
    *, actor: Actor, campaign: Campaign, battle_input: BattleInput, options: WriteOptions = COMMIT
) -> WriteResult[Battle]:
    with writing(actor, campaign.pk, battle_input.force_ids, options) as writer:
        _require_valid_sides(campaign, battle_input)
        if battle_input.before:
            writer.require_correction()
        if battle_input.in_chapter is not None:
            writer.role.require_officer()
        forces = [side.force for side in battle_input.sides if side.force]
        if not any(writer.role.acts_for(force.seat_id) for force in forces):
            raise PermissionDenied("You can report only a battle that your force fought.")

        battle_id = uuid4()
        sides = {uuid4(): _without_opponents_half(writer, side) for side in battle_input.sides}
        _stage(writer, battle_id, sides, battle_input)
        return _commit(writer, battle_id, battle_input.before)


def correct(
    *, actor: Actor, battle: Battle, battle_input: BattleInput, options: WriteOptions
) -> WriteResult[Battle]:
    """Replace a battle, which settles any dispute. Later rolls, picks and prices are kept."""

    def old_and_new_forces() -> list[UUID]:
        return reload_forces(battle) + battle_input.force_ids

    with writing(actor, battle.campaign_id, old_and_new_forces, options) as writer:
        results.require_correctable(writer, battle)
        _require_valid_sides(writer.campaign, battle_input)
        for side in battle.armies:
            require_no_secret(writer.role, side)

        disputes = [side.dispute for side in battle.armies if side.agrees is False]
        results.void_answers(writer, battle)
        if not (battle_input.played_on or battle_input.before):
            battle_input = replace(battle_input, played_on=battle.played_on)
        sides = _with_stored_ids(battle, battle_input.sides)
        _stage(writer, battle.pk, sides, battle_input, summary_prefix="Corrected: ")
        return _commit(writer, battle.pk, battle_input.before).showing(*disputes)


def _require_valid_sides(campaign: Campaign, battle_input: BattleInput) -> None:
    sides = battle_input.sides
    force_ids = battle_input.force_ids
    if any(bool(side.force) == bool(side.guest) for side in sides) or not force_ids:
        raise Refused.outright(
            "sides", "Give each side a force or a guest’s name. At least one needs a force."
        )
    if len(set(force_ids)) < len(force_ids):
        raise Refused.outright("sides", "A force cannot fight itself.")
    if any(side.force and side.force.campaign_id != campaign.pk for side in sides):
        raise Refused.outright("sides", "Every force must belong to the campaign.")
    if any(side.guest and side.units for side in sides):
        raise Refused.outright("sides", "A guest has no Crusade cards to report.")


def _without_opponents_half(writer: Writer, side: SideInput) -> SideInput:
    """A player reports only their own half, and is refused if they give another's units."""
    if side.force is None or writer.role.acts_for(side.force.seat_id):
        return side
    if side.units:
        raise PermissionDenied(f"Leave out the units of {side.force}: its player reports them.")
    return replace(side, units=None)


def _with_stored_ids(battle: Battle, side_inputs: Sequence[SideInput]) -> Sides:
    """Each force keeps its side's id, and the guests keep theirs in order."""
    stored = list(battle.sides.order_by("void", "position"))
    by_force = {side.force_id: side.pk for side in stored}
    guest_ids = (side.pk for side in stored if side.force_id is None)
    sides = {}
    for side in side_inputs:
        side_id = by_force.get(side.force.pk) if side.force else next(guest_ids, None)
        sides[side_id or uuid4()] = side
    return sides


def _stage(
    writer: Writer,
    battle_id: UUID,
    sides: Sides,
    battle_input: BattleInput,
    summary_prefix: str = "",
) -> None:
    header = _header(writer, battle_id, sides, battle_input)
    if problems := list(result_problems(header.sides)):
        raise Refused(problems)
    stored = writer.state.battles.get(battle_id)
    if not (stored and stored.territory == header.territory):
        holdings.require_on_the_map(writer.campaign, header.territory)
    plausibility.require_likely_header(writer, header, battle_input.insist)

    inserted_at = writer.place_before(battle_input.before) if battle_input.before else None
    place = inserted_at or _place_by_date(writer, header, battle_input.in_chapter)
    writer.write(header, summary_prefix + headline(header), place)

    half_inputs = _halves(writer, header, sides, inserted_at)
    halves = [half_input.half for half_input in half_inputs]
    for half_input in half_inputs:
        plausibility.require_fair_claims(
            writer, half_input.force.rules, header, half_input.half, half_input.stored, halves
        )
    report_dice.stage(writer, half_inputs)


def _commit(writer: Writer, battle_id: UUID, before: UUID | None) -> WriteResult[Battle]:
    result = writer.commit().map(lambda rows: rows.battles[battle_id])
    battle = result.row
    if before and not writer.options.dry_run:
        chronology.backdate_creation(battle, before)
    return result.showing(battle.played_on, battle.chapter)


def _header(
    writer: Writer, battle_id: UUID, sides: Sides, battle_input: BattleInput
) -> facts.BattleFought:
    before = battle_input.before
    inserted_on = chronology.day_of(writer.campaign, before) if before else None
    return facts.BattleFought(
        id=battle_id,
        points_limit=battle_input.points_limit,
        mission=battle_input.mission,
        mission_id=_mission_id(writer, battle_id, battle_input.mission),
        played_on=battle_input.played_on or inserted_on or writer.campaign.today(),
        sides=tuple(_header_side(side_id, side) for side_id, side in sides.items()),
        settled=writer.role.is_officer,
        territory=battle_input.territory,
    )


def _mission_id(writer: Writer, battle_id: UUID, mission: str) -> str:
    """A correction that leaves the words alone keeps the mission, even if it has been renamed."""
    stored = writer.state.battles.get(battle_id)
    if stored and stored.mission == mission:
        return stored.mission_id
    return writer.state.rules.mission_id_for(mission)


def _header_side(side_id: UUID, side: SideInput) -> facts.Side:
    return facts.Side(
        id=side_id,
        force=side.force.pk if side.force else None,
        name=side.force.name if side.force else side.guest,
        result=side.result,
        team=side.team,
        victory_points=side.victory_points,
        crusade_points=None if side.units else side.crusade_points,
    )


def _place_by_date(writer: Writer, header: facts.BattleFought, chapter: int | None) -> float:
    """A corrected battle moves only with its date or chapter, and never past its own halves."""
    stored = writer.versions.get(header.id)
    if stored and isinstance(stored.fact, facts.BattleFought):
        same_day = stored.fact.played_on == header.played_on
        if same_day and chapter is None:
            return stored.place
    reported = [side.id for side in header.sides if _stored_half(writer, side.id)]
    first_half = min((writer.versions[half_id].place for half_id in reported), default=writer.end)
    return min(first_half, chronology.place_in_chapter(writer, header.played_on, chapter))


class _Start(NamedTuple):
    """The force just before its half, and the half's place. None is the end of the story."""

    force: Force
    place: float | None


def _halves(
    writer: Writer, header: facts.BattleFought, sides: Sides, inserted_at: float | None
) -> list[HalfInput]:
    starts = {}
    for side_id, side in sides.items():
        if side.force and side.units is not None:
            starts[side_id] = _start_of_half(
                writer, header.id, side_id, side.force.pk, side.units, inserted_at
            )
    totals = {
        side_id: _crusade_points(side, _stored_half(writer, side_id), starts.get(side_id))
        for side_id, side in sides.items()
    }

    halves = []
    for own in header.sides:
        if own.id not in starts:
            continue
        force, place = starts[own.id]
        side = sides[own.id]
        stored = _stored_half(writer, own.id)
        opposing = [totals[other.id] for other in header.opponents_of(own)]
        half = facts.HalfReported(
            id=own.id,
            force=force.id,
            battle=header.id,
            units=_units(side, force, stored),
            warlord=side.warlord,
            detachment=side.detachment,
            orders=_orders(side, totals[own.id], opposing, stored),
            detachment_points=tuple(side.detachment_points),
            enemy_broken=side.enemy_broken,
            bonus_to=side.bonus_to,
        )
        halves.append(HalfInput(half, force, place=place, stored=stored))
    return halves


def _units(
    side: SideInput, force: Force, stored: facts.HalfReported | None
) -> tuple[facts.UnitReport, ...]:
    faction = side.force.faction if side.force else ""
    return leaders.with_verdicts(faction, force, side.units or (), stored.units if stored else ())


def _stored_half(writer: Writer, side_id: UUID) -> facts.HalfReported | None:
    version = writer.versions.get(side_id)
    if version and not version.void and isinstance(version.fact, facts.HalfReported):
        return version.fact
    return None


def _start_of_half(
    writer: Writer,
    battle_id: UUID,
    side_id: UUID,
    force_id: UUID,
    units: Sequence[facts.Fielded],
    inserted_at: float | None,
) -> _Start:
    if inserted_at:
        force = writer.state_before_place(inserted_at).forces.get(force_id)
        if force is None:
            message = "A force in this battle had not been created yet at that time."
            raise Refused.outright("not-founded", message)
        return _Start(force, inserted_at)

    # A half keeps its place. A new one goes with its header, if all its units had joined by then.
    stored = writer.versions.get(side_id) or writer.versions.get(battle_id)
    if stored:
        force = writer.state_before_place(stored.place).forces.get(force_id)
        has_own_place = side_id in writer.versions
        if force and (has_own_place or all(unit.card in force.cards for unit in units)):
            return _Start(force, stored.place)
    return _Start(force_in(writer.state, force_id), None)


def _crusade_points(
    side: SideInput, stored: facts.HalfReported | None, start: _Start | None
) -> int | None:
    """An army's total stays as the battle was played, unless its units are corrected."""
    if start is None or side.units is None:
        return stored.orders.crusade_points if stored else side.crusade_points
    if stored and {unit.card for unit in stored.units} == {unit.card for unit in side.units}:
        return stored.orders.crusade_points
    return muster.crusade_points(start.force, muster.army_of(start.force, side.units))


def _orders(
    side: SideInput,
    own_total: int | None,
    opposing_totals: Sequence[int | None],
    stored: facts.HalfReported | None,
) -> facts.Orders:
    known_totals = [total for total in opposing_totals if total is not None]
    stored_total = stored.orders.opponent_crusade_points if stored else None
    return facts.Orders(
        agendas=tuple(side.agendas),
        blessings=tuple(side.blessings),
        crusade_points=own_total or 0,
        opponent_crusade_points=max(known_totals, default=stored_total),
    )
