"""What does not fit the rules and has had no ruling.

Flags are worked out when they are asked for, and never stored. A rule that a later release mends
can therefore flag an old campaign without changing any of its rows.
"""

from collections.abc import Iterator
from uuid import UUID

from django.urls import reverse

from dominatus.engine import facts, phases
from dominatus.engine.state import Dominatus
from dominatus.models import Game
from dominatus.projection import Board
from dominatus.services import sheets
from warledger.campaigns.games import Flag, Step
from warledger.campaigns.ledger import Ledger
from warledger.campaigns.models import Campaign
from warledger.campaigns.versions import latest
from warledger.facts import Fact, Problem

CHOICE_RULES = ("not-earned", "not-on-offer")


def open_in(campaign: Campaign) -> list[Flag]:
    ledger: Ledger[Dominatus, Board] = Ledger(campaign.game, campaign)
    return [*_from_the_fold(ledger), *_from_late_taps(campaign)]


def _from_the_fold(ledger: Ledger[Dominatus, Board]) -> Iterator[Flag]:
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
            steps=_steps(ledger.state, version.fact),
        )


def _new_ties(ledger: Ledger[Dominatus, Board]) -> Iterator[Problem]:
    """The first release kept no note of deciding a tie. One that was there then was decided."""
    for phase_id, phase in ledger.state.phases.items():
        if phase.ended and phase.ended.away is None and (tie := phases.tie(phase)):
            announced = _when_written(ledger, phase.ended.id).phases.get(phase_id)
            if announced and announced.leaders != phase.leaders:
                yield from tie


def _when_written(ledger: Ledger[Dominatus, Board], fact: UUID) -> Dominatus:
    entries = ledger.campaign.entries
    written = entries.filter(fact=fact).earliest("sequence")
    then = Ledger(ledger.game, ledger.campaign)
    then.versions = latest(entries.filter(sequence__lte=written.sequence), ledger.game.parse)
    return then.state


def _steps(state: Dominatus, fact: Fact) -> list[Step]:
    match fact:
        case facts.PhaseEnded():
            return [Step("Count it again", reverse("phase-end", args=[fact.phase]))]
        case facts.ResultReported() if fact.game in state.games:
            return [Step("Correct the result", reverse("game-result", args=[fact.game]))]
        case facts.RoundPaired():
            return [Step("Swap players", reverse("round-swap", args=[fact.id]))]
        case facts.GamePaired() if not state.games[fact.id].result:
            call_off = Step("Call it off", reverse("game-call-off", args=[fact.id]))
            if fact.round is None:
                return [call_off]
            return [Step("Swap players", reverse("round-swap", args=[fact.round])), call_off]
    return []


def _from_late_taps(campaign: Campaign) -> Iterator[Flag]:
    games = Game.objects.filter(phase__campaign=campaign, void=False, sheet__contested=True)
    for game in games.select_related("first", "second", "phase__campaign", "sheet"):
        if game.result:
            message = (
                f"Late taps changed the winner of {game}. Filed: {game.verdict}. "
                f"On the score sheet: {sheets.of_game(game, game.sheet).verdict}."
            )
            url = f"{reverse('game-result', args=[game.pk])}?from=sheet"
            steps = [Step("Correct the result", url)]
            yield Flag(game.result, "late-taps", message, str(game.phase), steps=steps)
