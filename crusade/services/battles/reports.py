"""A side's report of a planned battle, and the opponent's answer to its result."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from crusade.engine import facts, muster
from crusade.engine.battle import OPPOSITE
from crusade.engine.facts import RESULT_NAMES
from crusade.engine.rules import Broken
from crusade.engine.state import Card, Force
from crusade.models import Battle, BattleSide
from crusade.services.battles import chronology, plausibility, report_dice
from crusade.services.battles.orders import odds_for
from crusade.services.battles.results import forces_of, stage_answer
from crusade.services.battles.sides import drafting, require_muster, still_serving, unreported
from crusade.services.fact_descriptions import headline
from crusade.services.ledger import Writer, card_in, force_in, read_force, writing
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor
from warledger.campaigns.services import descriptions
from warledger.core.facts import Problem, Refused
from warledger.ledger import dice
from warledger.ledger.locks import locked
from warledger.ledger.writes import COMMIT, PREVIEW, WriteOptions, WriteResult


@dataclass(frozen=True)
class Report:
    """`units` need cover only those with something to tell: the whole muster fought."""

    result: facts.Result
    units: Sequence[report_dice.UnitInput] = ()
    victory_points: int | None = None
    opponent_victory_points: int | None = None
    enemy_broken: Broken | None = None
    bonus_to: UUID | None = None
    # The side that won, when the reporter lost a battle with several opponents.
    winner: UUID | None = None
    # Whether a result that goes against the score is meant.
    insist: bool = False


@dataclass(frozen=True)
class Shown:
    """What a report's page worked its sums from. With the same again, so are the sums."""

    army: str
    # The result that an opponent had already given for this side, if any.
    result: str

    @classmethod
    def of(cls, side: BattleSide, force: Force) -> "Shown":
        units = still_serving(force, side)
        standing = [force.requisition_points, force.extra_marks, sorted(force.counters.items())]
        game = [side.muster, side.battle.mission, side.battle.points_limit, force.rules]
        cards = [_as_it_counts(card) for card in muster.army_of(force, units)]
        digest = hashlib.sha256(repr([standing, game, cards]).encode()).hexdigest()
        return cls(digest, side.result)


def _as_it_counts(card: Card) -> list[object]:
    held = [card.honours, card.scars, card.pending_honours, len(card.failed_tests)]
    return [card.profile, card.xp, card.xp_cap, card.kills, held, sorted(card.counters.items())]


@dataclass(frozen=True)
class Preview:
    """The force as a report would leave it, and the problems that no fold would find."""

    force: Force
    problems: list[Problem]


def submit(
    *,
    actor: Actor,
    side: BattleSide,
    report: Report,
    options: WriteOptions = COMMIT,
    shown: Shown | None = None,
) -> WriteResult[Battle]:
    """Record one side's half. It counts at once, whatever the opponent later says."""
    with writing(actor, side.battle.campaign_id, forces_of(side), options) as writer:
        side, force = _open(writer, side)
        if shown:
            _require_as_shown(shown, side, force, report)
        header, told = _stage_result(writer, side, force, report)
        plausibility.query_score(writer, header, report.insist)
        plausibility.require_fair_claims(writer, force.rules, header, told.half)
        report_dice.stage(writer, [told])
        return writer.commit().map(lambda books: books.battles[side.battle_id])


def preview(*, actor: Actor, side: BattleSide, report: Report) -> Preview:
    with writing(actor, side.battle.campaign_id, forces_of(side), PREVIEW) as writer:
        side, force = _open(writer, side)
        header, told = _stage_result(writer, side, force, report)
        report_dice.stage(writer, [told])
        problems = list(plausibility.unfair_claims(force.rules, header, told.half))
        return Preview(writer.state_after().forces[force.id], problems)


def _require_as_shown(shown: Shown, side: BattleSide, force: Force, report: Report) -> None:
    now = Shown.of(side, force)
    if now.army != shown.army:
        change = "Your army has changed since this page was opened."
    elif now.result != shown.result and _differs_from_header(side, report):
        change = f"The battle has been reported meanwhile: {side.battle.verdict}."
    else:
        return
    message = f"{change} Nothing is reported yet. Check the sums below, and confirm again."
    raise Refused.outright("preview-changed", message)


def _differs_from_header(side: BattleSide, report: Report) -> bool:
    own = report.victory_points in (None, side.victory_points)
    theirs = [None, *(other.victory_points for other in side.opponents)]
    return not (report.result == side.result and own and report.opponent_victory_points in theirs)


def save_draft(*, actor: Actor, side: BattleSide, draft: Mapping[str, str]) -> None:
    with drafting(actor, side) as (_, stored, _):
        stored.draft = {name: text.replace("\0", "") for name, text in draft.items()}
        stored.revision += 1
        stored.save(update_fields=["draft", "revision"])
    side.draft = stored.draft
    side.revision = stored.revision


def roll_test(*, actor: Actor, side: BattleSide, card_id: UUID) -> int:
    """Have the app roll a unit's Out of Action test ahead of the report. The roll stands."""
    with drafting(actor, side) as (role, side, force):
        card = card_in(read_force(force), card_id)
        if not card.progresses or all(u.card != card_id for u in require_muster(side).units):
            raise Refused.outright("no-test-due", f"{card.name} takes no test in this battle.")
        return next(dice.rolls(role.campaign, card_id, report_dice.TEST_ROLL, side.battle_id))


def tests_rolled(side: BattleSide) -> dict[UUID, int]:
    cards = [unit.card for unit in side.muster.units] if side.muster else []
    standing = dice.already_rolled(cards, side.battle_id).items()
    return {
        card: rolls[0] for (card, purpose), rolls in standing if purpose == report_dice.TEST_ROLL
    }


def save_narrative(
    *, actor: Actor, side: BattleSide, narrative: str, version: int | None = None
) -> BattleSide:
    with locked(side.battle.campaign_id) as campaign:
        actor.role_in(campaign).require_acts_for(side.seat_id)
        return descriptions.edit(side, version, {"story": narrative})


def _open(writer: Writer, side: BattleSide) -> tuple[BattleSide, Force]:
    writer.role.require_acts_for(side.seat_id)
    side, force = unreported(side)
    side.battle.campaign = writer.campaign
    require_muster(side)
    require_no_secret(writer.role, side)
    return side, force_in(writer.state, force.pk)


def _stage_result(
    writer: Writer, side: BattleSide, force: Force, report: Report
) -> tuple[facts.BattleFought, report_dice.HalfInput]:
    """Stage the header, or a dispute of it. The half is given back, with its dice unsettled."""
    plan = require_muster(side)
    told = {unit.card: unit for unit in report.units}
    army = still_serving(force, side)
    if len(told) < len(report.units) or not told.keys() <= {unit.card for unit in army}:
        raise Refused.outright("not-mustered", "Report only mustered units, each of them once.")
    units = [
        told.get(unit.card, report_dice.UnitInput(card=unit.card)).model_copy(update=dict(unit))
        for unit in army
    ]

    summary = ""
    if not side.battle.recorded:
        header = _header(writer, side, report)
        writer.write(
            header, headline(header), chronology.place_in_chapter(writer, header.played_on)
        )
    else:
        header = writer.state.battles[side.battle_id]
        summary = f"{side} reported its half against {' and '.join(map(str, side.opponents))}"
        if report.result != side.result:
            stage_answer(
                writer, side, False, f"It was a {RESULT_NAMES[report.result].lower()} for us."
            )

    half = facts.HalfReported(
        id=side.pk,
        force=force.id,
        battle=side.battle_id,
        units=tuple(units),
        warlord=plan.warlord,
        detachment=plan.detachment,
        orders=plan.orders or _no_orders(side),
        detachment_points=plan.detachment_points,
        enemy_broken=report.enemy_broken,
        bonus_to=report.bonus_to,
    )
    return header, report_dice.HalfInput(half, force, summary)


def _no_orders(side: BattleSide) -> facts.Orders:
    standing = odds_for(side)
    return facts.Orders(crusade_points=standing.own, opponent_crusade_points=standing.opponent)


def _header(writer: Writer, reporter: BattleSide, report: Report) -> facts.BattleFought:
    battle, opponents = reporter.battle, reporter.opponents
    if report.result == "loss" and len(opponents) > 1 and reporter.team is None:
        winners = [side for side in opponents if side.pk == report.winner]
        if not (winners or writer.options.dry_run):
            raise Refused.outright("winner-needed", "Say which opponent won.")
        opponents = winners
    sides = [
        facts.Side(
            id=side.pk,
            force=side.force_id,
            name=side.force.name if side.force else side.name,
            team=side.team,
            result=OPPOSITE[report.result] if side in opponents else report.result,
            victory_points=(
                report.opponent_victory_points
                if side in opponents
                else None
                if side in reporter.opponents
                else report.victory_points
            ),
            crusade_points=side.stated_crusade_points,
        )
        for side in battle.armies
    ]
    playing = any(writer.role.holds(side.seat_id) for side in battle.armies)
    return facts.BattleFought(
        id=battle.pk,
        points_limit=battle.points_limit,
        mission=battle.mission,
        # One that is reported ahead of its date was fought early.
        played_on=min(battle.played_on, writer.campaign.today()),
        sides=tuple(sides),
        settled=writer.role.is_officer and not playing,
    )
