"""What does not fit the rules and has had no ruling.

Flags are worked out when they are asked for, and never stored. A rule that a later release mends
can therefore flag an old campaign without changing any of its rows.
"""

from collections.abc import Iterator
from uuid import UUID

from dominatus.engine import facts, phases
from dominatus.engine.state import Dominatus
from dominatus.models import Game
from dominatus.services import sheets
from dominatus.services.ledger import Ledger, reading
from warledger.core.facts import Fact, Problem
from warledger.ledger.flags import Flag, Remedy
from warledger.ledger.versions import latest_versions
from warledger.models import Campaign

# The problems that choosing a card again would settle.
CHOICE_RULES = ("not-earned", "not-on-offer")

# The kinds of remedy.
COUNT_AGAIN = "count-again"
CORRECT_RESULT = "correct-result"
TAKE_RESULT_FROM_SHEET = "take-result-from-sheet"
SWAP_PLAYERS = "swap-players"
CALL_OFF = "call-off"


def open_in(campaign: Campaign) -> list[Flag]:
    ledger = reading(campaign)
    return [*_from_the_fold(ledger), *_from_late_taps(campaign)]


def _from_the_fold(ledger: Ledger) -> Iterator[Flag]:
    for problem in [*ledger.state.problems, *_new_ties(ledger)]:
        if problem.fact is None:
            continue
        version = ledger.versions[problem.fact]
        if problem.rule in version.waived:
            continue
        yield Flag(
            problem.fact,
            problem.rule,
            problem.message,
            where="",
            may_choose_again=problem.rule in CHOICE_RULES,
            remedies=_remedies(ledger.state, version.fact),
            seat_id=version.fact.seat if isinstance(version.fact, facts.SeatFact) else None,
        )


def _new_ties(ledger: Ledger) -> Iterator[Problem]:
    """Ties for control that a correction has caused, in phases whose ending has no `away`.

    The fold flags a tie only for an ending that has `away`. For any other, a tie that was there
    when the phase ended was decided by the Warmaster, so only a later one needs a ruling.
    """
    for phase_id, phase in ledger.state.phases.items():
        if phase.ended is None or phase.ended.away is not None:
            continue
        tie = phases.tie_for_control(phase)
        if tie is None:
            continue
        as_announced = _state_when_written(ledger.campaign, phase.ended.id).phases.get(phase_id)
        if as_announced and as_announced.leaders != phase.leaders:
            yield tie


def _state_when_written(campaign: Campaign, fact_id: UUID) -> Dominatus:
    first_entry = campaign.entries.filter(fact=fact_id).earliest("sequence")
    entries = campaign.entries.filter(sequence__lte=first_entry.sequence)
    ledger = reading(campaign)
    ledger.versions = latest_versions(entries, ledger.game.read)
    return ledger.state


def _remedies(state: Dominatus, fact: Fact) -> list[Remedy]:
    match fact:
        case facts.PhaseEnded():
            return [Remedy(COUNT_AGAIN, fact.phase)]
        case facts.ResultReported() if fact.game in state.games:
            return [Remedy(CORRECT_RESULT, fact.game)]
        case facts.RoundPaired():
            return [Remedy(SWAP_PLAYERS, fact.id)]
        case facts.GamePaired() if not state.games[fact.id].result:
            call_off = Remedy(CALL_OFF, fact.id)
            if fact.round is None:
                return [call_off]
            return [Remedy(SWAP_PLAYERS, fact.round), call_off]
    return []


def _from_late_taps(campaign: Campaign) -> Iterator[Flag]:
    games = Game.objects.filter(phase__campaign=campaign, void=False, sheet__contested=True)
    for game in games.select_related("first", "second", "phase__campaign", "sheet"):
        if game.result:
            message = (
                f"Late score changes altered the winner of {game}. Filed: {game.verdict}. "
                f"On the score sheet: {sheets.of_game(game, game.sheet).verdict}."
            )
            remedies = [Remedy(TAKE_RESULT_FROM_SHEET, game.pk)]
            yield Flag(game.result, "late-taps", message, str(game.phase), remedies=remedies)
