"""Folds a ledger's facts, in story order, into the state of the campaign. It never raises."""

from collections.abc import Collection, Sequence
from uuid import UUID

from dominatus.engine import battles, draws, facts, phases
from dominatus.engine.cards import Numbers, alliance_name
from dominatus.engine.state import Dominatus


def fold(
    numbers: Numbers,
    names: dict[UUID, str],
    story: Sequence[facts.DominatusFact],
    removed: Collection[UUID] = (),
) -> Dominatus:
    state = Dominatus(numbers, names, removed)
    for fact in story:
        state.fact = fact.id
        match fact:
            case facts.SetUp():
                state.set_up = fact
            case facts.Enlisted():
                _enlist(state, fact)
            case facts.HandChanged():
                draws.change_hand(state, fact)
            case facts.PhaseBegun():
                phases.begin(state, fact)
            case facts.LocationChosen():
                state.next_location = fact
            case facts.RoundPaired() if fact.phase in state.phases:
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
            case facts.OutcomesRevealed() if fact.phase in state.phases:
                state.phases[fact.phase].revealed.update(fact.alliances)
    if state.phase and not state.phase.ended:
        battles.check_pairings(state, state.phase)
    return state


def _enlist(state: Dominatus, fact: facts.Enlisted) -> None:
    player = state.player(fact.seat)
    if fact.alliance and fact.alliance != player.alliance:
        state.note(player, f"Joined the {alliance_name(fact.alliance)}")
    player.enlisted = fact
    for game in state.games.values():
        if game.result is None and fact.seat in game.alliances:
            game.alliances[fact.seat] = fact.alliance
