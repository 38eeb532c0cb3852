"""A finished battle as a whole: recorded in one go, replaced, or voided."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied

from crusade.engine import facts, muster
from crusade.engine.battle import result_problems
from crusade.engine.rules import Broken
from crusade.engine.state import Force
from crusade.models import Battle, BattleSide, OrderOfBattle
from crusade.services.battles import chronology, plausibility, report_dice
from crusade.services.battles.results import drop_answers, require_correctable
from crusade.services.battles.sides import forces_in
from crusade.services.fact_descriptions import headline
from crusade.services.ledger import Writer, force_in, writing
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


@dataclass(frozen=True)
class SideInput:
    """A force or a guest. A force without `units` keeps its half, or reports it later."""

    result: facts.Result
    force: OrderOfBattle | None = None
    guest: str = ""
    victory_points: int | None = None
    crusade_points: int | None = None
    units: Sequence[report_dice.UnitInput] | None = None
    warlord: UUID | None = None
    detachment: str = ""
    agendas: Sequence[str] = ()
    blessings: Sequence[str] = ()
    enemy_broken: Broken | None = None
    detachment_points: Sequence[int] = ()
    bonus_to: UUID | None = None
    team: int | None = None


@dataclass(frozen=True)
class BattleInput:
    points_limit: int
    sides: Sequence[SideInput]
    mission: str = ""
    played_on: date | None = None
    # For a forgotten battle: the fact that it was fought before.
    before: UUID | None = None
    # For an officer: the chapter that it counts in, if not that of its date.
    in_chapter: int | None = None
    # Whether an unlikely score or date is meant.
    insist: bool = False

    @property
    def forces(self) -> list[UUID]:
        return [side.force.pk for side in self.sides if side.force]


def record(
    *, actor: Actor, campaign: Campaign, battle_input: BattleInput, options: WriteOptions = COMMIT
) -> WriteResult[Battle]:
    with writing(actor, campaign.pk, battle_input.forces, options) as writer:
        _check(campaign, battle_input)
        if battle_input.before:
            writer.require_correction()
        if battle_input.in_chapter is not None:
            writer.role.require_officer()
        if not any(
            side.force and writer.role.acts_for(side.force.seat_id) for side in battle_input.sides
        ):
            raise PermissionDenied("You can report only a battle that your force fought.")
        sides = [_within_reach(writer, side) for side in battle_input.sides]
        battle_id, ids = uuid4(), [uuid4() for _ in sides]
        _stage(writer, battle_id, ids, replace(battle_input, sides=sides), "{}")
        return _commit(writer, battle_id, battle_input)


def correct(
    *, actor: Actor, battle: Battle, battle_input: BattleInput, options: WriteOptions
) -> WriteResult[Battle]:
    """Replace a battle in its place in the story. Later rolls, picks and prices are kept."""
    with writing(
        actor, battle.campaign_id, lambda: [*forces_in(battle), *battle_input.forces], options
    ) as writer:
        require_correctable(writer, battle)
        _check(writer.campaign, battle_input)
        for side in battle.armies:
            require_no_secret(writer.role, side)
        disputes = [side.dispute for side in battle.armies if side.agrees is False]
        drop_answers(writer, battle)
        if not (battle_input.played_on or battle_input.before):
            battle_input = replace(battle_input, played_on=battle.played_on)
        _stage(writer, battle.pk, _side_ids(battle, battle_input), battle_input, "Corrected: {}")
        return _commit(writer, battle.pk, battle_input).showing(*disputes)


def _commit(writer: Writer, battle_id: UUID, battle_input: BattleInput) -> WriteResult[Battle]:
    outcome = writer.commit().map(lambda books: books.battles[battle_id])
    if battle_input.before and not writer.options.dry_run:
        chronology.list_before(outcome.row, battle_input.before)
    return outcome.showing(outcome.row.played_on, outcome.row.chapter)


def _check(campaign: Campaign, battle_input: BattleInput) -> None:
    if (
        any(bool(side.force) == bool(side.guest) for side in battle_input.sides)
        or not battle_input.forces
    ):
        raise Refused.outright("sides", "Each side is a force or a guest, and one must be a force.")
    if len(set(battle_input.forces)) < len(battle_input.forces):
        raise Refused.outright("sides", "A force cannot fight itself.")
    if any(side.force and side.force.campaign_id != campaign.pk for side in battle_input.sides):
        raise Refused.outright("sides", "Every force must belong to the campaign.")
    if any(side.guest and side.units for side in battle_input.sides):
        raise Refused.outright("sides", "A guest has no Crusade cards to report.")


def _within_reach(writer: Writer, side: SideInput) -> SideInput:
    """A player tells only their own half: an opponent's is left for the opponent."""
    if side.force is None or writer.role.acts_for(side.force.seat_id):
        return side
    if side.units:
        raise PermissionDenied(f"Leave out the units of {side.force}: its player reports them.")
    return replace(side, units=None)


def _side_ids(battle: Battle, battle_input: BattleInput) -> list[UUID]:
    """Each force keeps its side, and guests keep theirs in order."""
    rows: list[BattleSide] = list(battle.sides.order_by("void", "position"))
    by_force = {row.force_id: row.pk for row in rows}
    guests = (row.pk for row in rows if row.force_id is None)
    return [
        (by_force.get(side.force.pk) if side.force else next(guests, None)) or uuid4()
        for side in battle_input.sides
    ]


def _stage(
    writer: Writer, battle_id: UUID, ids: list[UUID], battle_input: BattleInput, summary: str
) -> None:
    sides = dict(zip(ids, battle_input.sides, strict=True))
    inserted_on = (
        chronology.day_of(writer.campaign, battle_input.before) if battle_input.before else None
    )
    header = facts.BattleFought(
        id=battle_id,
        points_limit=battle_input.points_limit,
        mission=battle_input.mission,
        played_on=battle_input.played_on or inserted_on or writer.campaign.today(),
        sides=tuple(
            facts.Side(
                id=side_id,
                force=side.force.pk if side.force else None,
                name=side.force.name if side.force else side.guest,
                result=side.result,
                team=side.team,
                victory_points=side.victory_points,
                crusade_points=side.crusade_points if not side.units else None,
            )
            for side_id, side in sides.items()
        ),
        settled=writer.role.is_officer,
    )
    if problems := list(result_problems(header.sides)):
        raise Refused(problems)
    plausibility.query_header(writer, header, battle_input.insist)
    moved_to = writer.place_before(battle_input.before) if battle_input.before else None
    header_place = moved_to or _place_by_date(writer, header, battle_input.in_chapter)
    writer.write(header, summary.format(headline(header)), header_place)

    stood = {
        side_id: _as_it_stood(writer, battle_id, side_id, side.force.pk, side.units, moved_to)
        for side_id, side in sides.items()
        if side.force and side.units is not None
    }
    totals = {
        side_id: _crusade_points(
            writer, side_id, side, stood[side_id][0] if side_id in stood else None
        )
        for side_id, side in sides.items()
    }
    told_halves = []
    for side_id, (force, place) in stood.items():
        side, earlier = sides[side_id], _earlier_half(writer, side_id)
        opponents = (
            other for own in header.sides if own.id == side_id for other in header.opponents_of(own)
        )
        theirs = [total for other in opponents if (total := totals[other.id]) is not None]
        chosen_by = earlier.orders.opponent_crusade_points if earlier else None
        half = facts.HalfReported(
            id=side_id,
            force=force.id,
            battle=battle_id,
            units=tuple(side.units or ()),
            warlord=side.warlord,
            detachment=side.detachment,
            orders=facts.Orders(
                agendas=tuple(side.agendas),
                blessings=tuple(side.blessings),
                crusade_points=totals[side_id] or 0,
                opponent_crusade_points=max(theirs, default=chosen_by),
            ),
            detachment_points=tuple(side.detachment_points),
            enemy_broken=side.enemy_broken,
            bonus_to=side.bonus_to,
        )
        told_halves.append(report_dice.HalfInput(half, force, "", place, earlier))
    together = [one.half for one in told_halves]
    for one in told_halves:
        plausibility.require_fair_claims(
            writer, one.force.rules, header, one.half, one.earlier, together
        )
    report_dice.stage(writer, told_halves)


def _place_by_date(writer: Writer, header: facts.BattleFought, chapter: int | None) -> float:
    """A corrected battle moves only with its date or chapter, and never past its own halves."""
    was = writer.versions.get(header.id)
    same_day = was and getattr(was.fact, "played_on", None) == header.played_on
    if was and same_day and chapter is None:
        return was.place
    reported = [side.id for side in header.sides if _earlier_half(writer, side.id)]
    latest = min((writer.versions[pk].place for pk in reported), default=writer.end)
    return min(latest, chronology.place_in_chapter(writer, header.played_on, chapter))


def _earlier_half(writer: Writer, side_id: UUID) -> facts.HalfReported | None:
    version = writer.versions.get(side_id)
    half = version.fact if version and not version.void else None
    return half if isinstance(half, facts.HalfReported) else None


def _as_it_stood(
    writer: Writer,
    battle_id: UUID,
    side_id: UUID,
    force_id: UUID,
    units: Sequence[facts.Fielded],
    moved_to: float | None,
) -> tuple[Force, float | None]:
    """The force just before its half, and that half's place: None is the end of the story."""
    if moved_to:
        if (force := writer.state_before_place(moved_to).forces.get(force_id)) is None:
            raise Refused.outright(
                "not-founded", "A force in this battle was not founded until later."
            )
        return force, moved_to
    if version := writer.versions.get(side_id) or writer.versions.get(battle_id):
        force = writer.state_before_place(version.place).forces.get(force_id)
        if force and (side_id in writer.versions or all(u.card in force.cards for u in units)):
            return force, version.place
    return force_in(writer.state, force_id), None


def _crusade_points(
    writer: Writer, side_id: UUID, side: SideInput, force: Force | None
) -> int | None:
    """An army's total stays as the battle was played, unless the army itself is corrected."""
    earlier = _earlier_half(writer, side_id)
    if force is None or side.units is None:
        return earlier.orders.crusade_points if earlier else side.crusade_points
    if earlier and {unit.card for unit in earlier.units} == {unit.card for unit in side.units}:
        return earlier.orders.crusade_points
    return muster.crusade_points(muster.army_of(force, side.units))
