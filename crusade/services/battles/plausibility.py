"""Checks on what is newly said of a battle. No fold makes them, so stored battles are untouched."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from crusade.engine import doubts, facts, orders
from crusade.engine.rules import Rules
from crusade.models import BattleSide
from crusade.services.ledger import Writer
from warledger.core.facts import Problem, Refused


def query_header(writer: Writer, header: facts.BattleFought, insist: bool) -> None:
    today = writer.campaign.today()
    _query(writer, header, insist, lambda battle: doubts.about_battle(battle, today))


def query_score(writer: Writer, header: facts.BattleFought, insist: bool) -> None:
    """For a planned battle, whose date was queried when it was set up."""
    _query(writer, header, insist, doubts.about_score)


def _query(
    writer: Writer,
    header: facts.BattleFought,
    insist: bool,
    doubts_about: Callable[[facts.BattleFought], Iterable[Problem]],
) -> None:
    """Nobody is asked again about what a stored header already says."""
    earlier = writer.state.battles.get(header.id)
    settled = list(doubts_about(earlier)) if earlier else []
    new = [doubt for doubt in doubts_about(header) if doubt not in settled]
    if new and not (insist or writer.options.override):
        raise Refused(new)


def require_fair_claims(
    writer: Writer,
    rules: Rules,
    header: facts.BattleFought,
    half: facts.HalfReported,
    earlier: facts.HalfReported | None = None,
    told_with: Sequence[facts.HalfReported] = (),
) -> None:
    """`told_with` are the battle's other halves in the same write."""
    settled = list(unfair_claims(rules, header, earlier)) if earlier else []
    problems = unfair_claims(rules, header, half, told_with)
    new = [problem for problem in problems if problem not in settled]
    if new and not writer.options.override:
        raise Refused(new)


def unfair_claims(
    rules: Rules,
    header: facts.BattleFought,
    half: facts.HalfReported,
    told_with: Sequence[facts.HalfReported] = (),
) -> Iterator[Problem]:
    own = header.side(half.id)
    opponents = header.opponents_of(own) if own else []
    allies = [side.id for side in header.sides if side != own and side not in opponents]
    reported = BattleSide.objects.filter(pk__in=allies, reported=True)
    halves = {side.pk: side.half for side in reported} | {told.id: told for told in told_with}
    allied = [unit for pk in allies if (theirs := halves.get(pk)) for unit in theirs.units]
    for agenda in orders.agendas_of(rules, half.orders.agendas):
        yield from orders.claim_problems(agenda, half.units, allied, len(opponents) or 1)
