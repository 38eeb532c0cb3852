"""Checks on a battle as it is written: an unlikely score or date, and impossible Agenda claims.

The fold does not make these checks, so they never flag a battle that is already stored. For the
same reason, a correction is refused only for a problem that the stored version does not have.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from crusade.engine import doubts, facts, orders
from crusade.engine.rules import Rules
from crusade.models import BattleSide
from crusade.services.ledger import Writer
from warledger.core.facts import Problem, Refused


def require_likely_header(writer: Writer, header: facts.BattleFought, insist: bool) -> None:
    today = writer.campaign.today()
    _require_no_new_doubt(writer, header, insist, lambda battle: doubts.about_battle(battle, today))


def require_likely_score(writer: Writer, header: facts.BattleFought, insist: bool) -> None:
    """For an arranged battle, whose date was checked when it was set up."""
    _require_no_new_doubt(writer, header, insist, doubts.about_score)


def _require_no_new_doubt(
    writer: Writer,
    header: facts.BattleFought,
    insist: bool,
    doubts_about: Callable[[facts.BattleFought], Iterable[Problem]],
) -> None:
    stored = writer.state.battles.get(header.id)
    known = list(doubts_about(stored)) if stored else []
    new = [doubt for doubt in doubts_about(header) if doubt not in known]
    if new and not (insist or writer.options.override):
        raise Refused(new)


def require_fair_claims(
    writer: Writer,
    rules: Rules,
    header: facts.BattleFought,
    half: facts.HalfReported,
    stored: facts.HalfReported | None = None,
    written_with: Sequence[facts.HalfReported] = (),
) -> None:
    """`stored` is the half's last version, and `written_with` the halves in the same write."""
    known = list(unfair_claims(rules, header, stored)) if stored else []
    problems = unfair_claims(rules, header, half, written_with)
    new = [problem for problem in problems if problem not in known]
    if new and not writer.options.override:
        raise Refused(new)


def unfair_claims(
    rules: Rules,
    header: facts.BattleFought,
    half: facts.HalfReported,
    written_with: Sequence[facts.HalfReported] = (),
) -> Iterator[Problem]:
    """Where a side and its allies claim more of something than their opponents had."""
    own = header.side(half.id)
    opponents = header.opponents_of(own) if own else []
    ally_ids = [side.id for side in header.sides if side != own and side not in opponents]

    reported = BattleSide.objects.filter(pk__in=ally_ids, reported=True)
    halves = {side.pk: side.half for side in reported}
    halves |= {other.id: other for other in written_with}
    allied_units: list[facts.UnitReport] = []
    for ally_id in ally_ids:
        if allied_half := halves.get(ally_id):
            allied_units += allied_half.units

    for agenda in orders.agendas_of(rules, half.orders.agendas):
        yield from orders.claim_problems(agenda, half.units, allied_units, len(opponents) or 1)
