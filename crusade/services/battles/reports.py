"""One side's report of an arranged battle.

The first side to report writes the header, with the result for everyone, and its own half. Each
later side writes only its half, and disputes the header if it gives another result. A half counts
at once, whatever an opponent says afterwards.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from crusade.engine import facts, muster
from crusade.engine.battle import OPPOSITE
from crusade.engine.rules import Broken
from crusade.engine.state import Card, Force
from crusade.models import Battle, BattleSide
from crusade.services import leaders
from crusade.services.battles import chronology, plausibility, report_dice, results
from crusade.services.battles.orders import odds_for
from crusade.services.battles.report_dice import HalfInput, UnitInput
from crusade.services.battles.sides import (
    drafting,
    reload_unreported,
    require_force_id,
    require_muster,
    still_serving,
)
from crusade.services.fact_descriptions import headline
from crusade.services.ledger import Writer, card_in, force_in, read_force, writing
from crusade.services.secrecy import require_no_secret
from crusade.services.war import exchange
from warledger.access import Actor
from warledger.campaigns.services import descriptions
from warledger.core.facts import Problem, Refused
from warledger.ledger import dice
from warledger.ledger.locks import locked
from warledger.ledger.writes import COMMIT, PREVIEW, WriteOptions, WriteResult


@dataclass(frozen=True)
class Report:
    result: facts.Result
    # Every mustered unit fought. One with nothing to report can be left out.
    units: Sequence[UnitInput] = ()
    victory_points: int | None = None
    opponent_victory_points: int | None = None
    enemy_broken: Broken | None = None
    bonus_to: UUID | None = None
    # The side that won, when the reporter lost a battle with several opponents.
    winner: UUID | None = None
    # Whether a result that goes against the score is meant.
    insist: bool = False


@dataclass(frozen=True)
class PreviewBasis:
    """What a report's preview was worked out from. While it is the same, so are the sums.

    A report can be confirmed offline, with no preview of its last changes. So it sends this back,
    where other writes send the digest of their preview.
    """

    # A digest of the force, its mustered cards and the rules.
    army: str
    # The result that an opponent had already given for this side, if any.
    result: str

    @classmethod
    def of(cls, side: BattleSide, force: Force) -> Self:
        totals: list[object] = [
            force.requisition_points,
            force.extra_marks,
            sorted(force.counters.items()),
        ]
        totals += [sorted(force.trackers.items()), force.perks]
        battle = [side.muster, side.battle.mission_id, side.battle.points_limit, force.rules.digest]
        army = muster.army_of(force, still_serving(force, side))
        cards = [_what_the_sums_read(card) for card in army]
        digest = hashlib.sha256(repr([totals, battle, cards]).encode()).hexdigest()
        return cls(digest, side.result)


def _what_the_sums_read(card: Card) -> list[object]:
    held = [card.honours, card.scars, card.pending_honours, len(card.failed_tests)]
    from_packs = [card.abilities, card.keywords, sorted(card.trackers.items())]
    counts = [card.xp, card.xp_cap, card.kills, sorted(card.counters.items())]
    return [card.profile, counts, held, from_packs]


@dataclass(frozen=True)
class Preview:
    """The force as a report would leave it, and the problems that the fold does not look for."""

    force: Force
    problems: list[Problem]


def submit(
    *,
    actor: Actor,
    side: BattleSide,
    report: Report,
    options: WriteOptions = COMMIT,
    basis: PreviewBasis | None = None,
) -> WriteResult[Battle]:
    """Record one side's half. With a `basis`, it is refused if the sums would now differ."""
    with writing(actor, side.battle.campaign_id, [require_force_id(side)], options) as writer:
        side, force = _require_reportable(writer, side)
        if basis:
            _require_same_basis(basis, side, force, report)
        header, half_input = _stage_result(writer, side, force, report)
        plausibility.require_likely_score(writer, header, report.insist)
        plausibility.require_fair_claims(writer, force.rules, header, half_input.half)
        report_dice.stage(writer, [half_input])
        return writer.commit().map(lambda rows: rows.battles[side.battle_id])


def preview(*, actor: Actor, side: BattleSide, report: Report) -> Preview:
    """The sums of a report that is still being typed, even one that would be refused."""
    with writing(actor, side.battle.campaign_id, [require_force_id(side)], PREVIEW) as writer:
        side, force = _require_reportable(writer, side)
        header, half_input = _stage_result(writer, side, force, report)
        report_dice.stage(writer, [half_input])
        exchange.work_out(writer)
        problems = list(plausibility.unfair_claims(force.rules, header, half_input.half))
        return Preview(writer.state_after().forces[force.id], problems)


def save_draft(*, actor: Actor, side: BattleSide, draft: Mapping[str, str]) -> None:
    """Store the report as typed so far, and bring `side` up to date with it."""
    with drafting(actor, side) as (_, stored, _):
        # PostgreSQL cannot store a NUL.
        stored.draft = {name: text.replace("\0", "") for name, text in draft.items()}
        stored.revision += 1
        stored.save(update_fields=["draft", "revision"])
    side.draft = stored.draft
    side.revision = stored.revision


def roll_test(*, actor: Actor, side: BattleSide, card_id: UUID) -> int:
    """Have the app roll a unit's Out of Action test ahead of the report. The roll stands."""
    with drafting(actor, side) as (role, side, force):
        card = card_in(read_force(force), card_id)
        if not (card.progresses and card_id in _card_ids(require_muster(side).units)):
            raise Refused.outright("no-test-due", f"{card.name} takes no test in this battle.")
        return next(dice.rolls(role.campaign, card_id, report_dice.TEST_ROLL, side.battle_id))


def tests_rolled(side: BattleSide) -> dict[UUID, int]:
    card_ids = _card_ids(side.muster.units) if side.muster else []
    return report_dice.tests_rolled(card_ids, side.battle_id)


def save_narrative(
    *, actor: Actor, side: BattleSide, narrative: str, version: int | None = None
) -> BattleSide:
    with locked(side.battle.campaign_id) as campaign:
        actor.role_in(campaign).require_acts_for(side.seat_id)
        return descriptions.edit(side, version, {"story": narrative})


def loser_names_winner(side: BattleSide) -> bool:
    """Whether this side's defeat would not say who won: it is first to report a free-for-all."""
    return len(side.opponents) > 1 and side.team is None and not side.battle.recorded


def _card_ids(units: Sequence[facts.Fielded]) -> list[UUID]:
    return [unit.card for unit in units]


def _require_reportable(writer: Writer, side: BattleSide) -> tuple[BattleSide, Force]:
    """The side as it is stored now, and its force before the battle."""
    writer.role.require_acts_for(side.seat_id)
    side, force = reload_unreported(side)
    side.battle.campaign = writer.campaign  # Saves a query.
    require_muster(side)
    require_no_secret(writer.role, side)
    return side, force_in(writer.state, force.pk)


def _require_same_basis(
    basis: PreviewBasis, side: BattleSide, force: Force, report: Report
) -> None:
    current = PreviewBasis.of(side, force)
    if current.army != basis.army:
        change = "Your army has changed since this page was opened."
    elif current.result != basis.result and not _agrees_with_header(side, report):
        change = f"Someone has just reported this battle: {side.battle.verdict}."
    else:
        return
    message = f"{change} Nothing is reported yet. Check the totals below, and confirm again."
    raise Refused.outright("preview-changed", message)


def _agrees_with_header(side: BattleSide, report: Report) -> bool:
    """A score that the report leaves out agrees with any."""
    opponent_scores = [other.victory_points for other in side.opponents]
    return (
        report.result == side.result
        and report.victory_points in (None, side.victory_points)
        and report.opponent_victory_points in (None, *opponent_scores)
    )


def _stage_result(
    writer: Writer, side: BattleSide, force: Force, report: Report
) -> tuple[facts.BattleFought, HalfInput]:
    """Stage the header, or any dispute of it. Gives the header, and the half to stage next."""
    half = _half(side, force, report)
    if not side.battle.recorded:
        header = _header(writer, side, report)
        place = chronology.place_in_chapter(writer, header.played_on)
        writer.write(header, headline(header), place)
        return header, HalfInput(half, force)

    header = writer.state.battles[side.battle_id]
    if report.result != side.result:
        results.stage_answer(writer, side, agrees=False, note=results.dispute_note(report.result))
    opponents = " and ".join(other.name for other in side.opponents)
    return header, HalfInput(half, force, f"{side} reported its battle against {opponents}")


def _half(side: BattleSide, force: Force, report: Report) -> facts.HalfReported:
    plan = require_muster(side)
    units = _units(still_serving(force, side), report)
    faction = side.force.faction if side.force else ""
    return facts.HalfReported(
        id=side.pk,
        force=force.id,
        battle=side.battle_id,
        units=leaders.with_verdicts(faction, force, units),
        warlord=plan.warlord,
        detachment=plan.detachment,
        orders=plan.orders or _empty_orders(side),
        detachment_points=plan.detachment_points,
        enemy_broken=report.enemy_broken,
        bonus_to=report.bonus_to,
    )


def _units(army: Sequence[facts.Fielded], report: Report) -> list[UnitInput]:
    """Each mustered unit with what the report says of it, attached or embarked as mustered."""
    reported = {unit.card: unit for unit in report.units}
    has_repeats = len(reported) < len(report.units)
    if has_repeats or not reported.keys() <= set(_card_ids(army)):
        raise Refused.outright(
            "not-mustered", "Report only units that were in the army, and none of them twice."
        )
    units = []
    for fielded in army:
        unit = reported.get(fielded.card) or UnitInput(card=fielded.card)
        units.append(unit.model_copy(update=dict(fielded)))
    return units


def _empty_orders(side: BattleSide) -> facts.Orders:
    odds = odds_for(side)
    return facts.Orders(crusade_points=odds.own, opponent_crusade_points=odds.opponent)


def _header(writer: Writer, reporter: BattleSide, report: Report) -> facts.BattleFought:
    battle = reporter.battle
    opposed = _sides_with_opposite_result(writer, reporter, report)
    sides = []
    for side in battle.armies:
        result = report.result
        victory_points = report.victory_points
        if side in opposed:
            result = OPPOSITE[report.result]
            victory_points = report.opponent_victory_points
        elif side in reporter.opponents:
            # Another loser of a free-for-all, whose score the report does not give.
            victory_points = None
        sides.append(
            facts.Side(
                id=side.pk,
                force=side.force_id,
                name=side.force.name if side.force else side.name,
                team=side.team,
                result=result,
                victory_points=victory_points,
                crusade_points=side.stated_crusade_points,
            )
        )

    is_playing = any(writer.role.holds(side.seat_id) for side in battle.armies)
    return facts.BattleFought(
        id=battle.pk,
        points_limit=battle.points_limit,
        mission=battle.mission,
        mission_id=battle.mission_id,
        # A battle that is reported ahead of its date was fought early.
        played_on=min(battle.played_on, writer.campaign.today()),
        sides=tuple(sides),
        settled=writer.role.is_officer and not is_playing,
        territory=battle.territory_id,
    )


def _sides_with_opposite_result(
    writer: Writer, reporter: BattleSide, report: Report
) -> list[BattleSide]:
    if not (report.result == "loss" and loser_names_winner(reporter)):
        return reporter.opponents
    winners = [side for side in reporter.opponents if side.pk == report.winner]
    if not (winners or writer.options.dry_run):
        raise Refused.outright("winner-needed", "Say which opponent won.")
    return winners
