"""Works out the state of a campaign from its story.

The same story always gives the same totals, and the fold never raises. A fact that breaks a rule
adds a problem to the state and counts as far as it can. The write path decides whether that
problem refuses a new fact or only flags an old one.

1. Start with no players and no phases.
2. Apply each fact in story order. One that rests on a void phase, round or game is passed over.
3. Check the pairings of a phase that is still open. An ended one was checked as it ended.
"""

from collections.abc import Collection, Sequence
from typing import assert_never
from uuid import UUID

from dominatus.engine import battles, draws, facts, phases, stashes
from dominatus.engine.cards import Numbers
from dominatus.engine.history import Phrase
from dominatus.engine.play import Play
from dominatus.engine.state import Dominatus


def fold(
    numbers: Numbers,
    names: dict[UUID, str],
    story: Sequence[facts.DominatusFact],
    removed: Collection[UUID] = (),
) -> Dominatus:
    state = Dominatus(numbers, names, removed, list(story))
    for fact in story:
        _apply(state, fact)
    if state.phase and not state.phase.ended:
        state.open_pairing_problems = list(battles.pairing_problems(state, state.phase))
    state.problems += state.open_pairing_problems
    return state


def fold_onto(earlier: Dominatus, play: Play) -> Dominatus:
    """What `fold` gives for the play's whole story. The earlier state is not changed."""
    state = play.copy_of(earlier)
    state.problems = earlier.problems[: len(earlier.problems) - len(earlier.open_pairing_problems)]
    for fact in play.added:
        _apply(state, fact)
    state.problems += state.open_pairing_problems
    return state


def _apply(state: Dominatus, fact: facts.DominatusFact) -> None:
    state.current_fact = fact.id
    match fact:
        case facts.SetUp():
            state.set_up = fact
        case facts.Enlisted():
            _enlist(state, fact)
        case facts.HandChanged():
            stashes.change_hand(state, fact)
            draws.skip_empty_draws(state, state.players[fact.seat])
        case facts.PhaseBegun():
            phases.begin(state, fact)
        case facts.LocationChosen():
            state.next_location = fact
        case facts.RoundPaired():
            if fact.phase in state.phases:
                state.phases[fact.phase].rounds.append(fact)
        case facts.GamePaired():
            battles.pair(state, fact)
        case facts.ResultReported():
            battles.report(state, fact)
        case facts.Dealt():
            state.dealt[fact.key] = fact
        case facts.Kept():
            draws.keep(state, fact)
        case facts.PhaseEnded():
            phases.end(state, fact)
        case facts.OutcomesRevealed():
            if fact.phase in state.phases:
                state.phases[fact.phase].revealed.update(fact.alliances)
        case _:
            assert_never(fact)


def _enlist(state: Dominatus, fact: facts.Enlisted) -> None:
    player = state.get_or_add_player(fact.seat)
    if fact.alliance and fact.alliance != player.alliance:
        state.add_history(player, Phrase("Joined the ", alliance=fact.alliance))
    player.enlisted = fact
    for game in state.games.values():
        if game.result is None and fact.seat in game.alliances:
            game.alliances[fact.seat] = fact.alliance
