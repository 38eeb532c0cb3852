"""Checks on what is newly said of a battle. No fold makes them, so stored battles are untouched."""

from collections.abc import Callable, Iterable, Iterator

from crusade.engine import doubts, facts, orders
from crusade.engine.rules import Rules
from crusade.services.ledger import Writer
from warledger.facts import Problem, Refused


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
    if new and not (insist or writer.terms.override):
        raise Refused(new)


def require_fair_claims(
    writer: Writer,
    rules: Rules,
    header: facts.BattleFought,
    half: facts.HalfReported,
    earlier: facts.HalfReported | None = None,
) -> None:
    settled = list(unfair_claims(rules, header, earlier)) if earlier else []
    new = [problem for problem in unfair_claims(rules, header, half) if problem not in settled]
    if new and not writer.terms.override:
        raise Refused(new)


def unfair_claims(
    rules: Rules, header: facts.BattleFought, half: facts.HalfReported
) -> Iterator[Problem]:
    own = header.side(half.id)
    opponents = len(header.opponents_of(own)) if own else 1
    for agenda in orders.agendas_of(rules, half.orders.agendas):
        yield from orders.claim_problems(agenda, half.units, opponents)
