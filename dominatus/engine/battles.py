"""A game in the fold: its pairing, its result, and what the result earns."""

from collections import Counter
from collections.abc import Iterator

from dominatus.engine import draws, facts, stashes
from dominatus.engine.cards import SKILLS_PILE, deck, honours_pile
from dominatus.engine.history import Phrase
from dominatus.engine.state import Dominatus, Game, Phase
from warledger.core.facts import Problem, Severity


def pair(state: Dominatus, fact: facts.GamePaired) -> None:
    phase = state.phases.get(fact.phase)
    if phase is None or (fact.round and phase.round(fact.round) is None):
        return
    alliances = {seat: state.get_or_add_player(seat).alliance for seat in fact.seats}
    if len(alliances) < 2 or None in alliances.values():
        message = f"{state.names_of(fact.seats)}: a game needs two players with Alliances."
        state.add_problem("two-players", message, Severity.IMPOSSIBLE)
    state.games[fact.id] = Game(fact, alliances)


def pairing_problems(state: Dominatus, phase: Phase) -> Iterator[Problem]:
    """Pairings are checked last, because players can be swapped or change Alliance meanwhile."""
    for game in state.games_of(phase):
        yield from _allies_paired(state, phase, game)
    for paired in phase.rounds:
        yield from _paired_twice(state, phase, paired)


def _allies_paired(state: Dominatus, phase: Phase, game: Game) -> Iterator[Problem]:
    first, second = game.paired.seats
    alliance = game.alliances[first]
    if first != second and alliance and alliance == game.alliances[second]:
        names = state.names_of(game.paired.seats)
        message = f"{names} are allies, and are paired in phase {phase.number}."
        yield Problem("allies", message, fact=game.paired.id)


def _paired_twice(state: Dominatus, phase: Phase, paired: facts.RoundPaired) -> Iterator[Problem]:
    seats_by_fact = {paired.id: paired.byes}
    for game in state.games_of(phase):
        if game.paired.round == paired.id:
            seats_by_fact[game.paired.id] = game.paired.seats
    times_paired = Counter(seat for seats in seats_by_fact.values() for seat in set(seats))
    for fact_id, seats in seats_by_fact.items():
        twice = [seat for seat in seats if times_paired[seat] > 1]
        if twice:
            message = f"Two places in one round of phase {phase.number}: {state.names_of(twice)}."
            yield Problem("paired-twice", message, fact=fact_id)


def report(state: Dominatus, fact: facts.ResultReported) -> None:
    game = state.games.get(fact.game)
    if game is None or game.result:
        message = "This result’s game is void, or already has one."
        state.add_problem("no-such-game", message, Severity.IMPOSSIBLE)
        return
    if {side.seat for side in fact.sides} != set(game.paired.seats):
        message = "A result is for the game’s own two players."
        state.add_problem("sides", message, Severity.IMPOSSIBLE)
        return
    if {side.result for side in fact.sides} in ({"draw"}, {"win", "loss"}):
        _check_victory_points(state, fact)
    else:
        message = "A game has a winner and a loser, or is drawn."
        state.add_problem("results-disagree", message, Severity.IMPOSSIBLE)

    game.result = fact
    phase = state.phases[game.paired.phase]
    for side, opponent in zip(fact.sides, reversed(fact.sides), strict=True):
        game.alliances[side.seat] = state.players[side.seat].alliance
        _check_agenda(state, phase, side)
        why = Phrase(f"{facts.RESULT_NAMES[side.result]} against {state.name(opponent.seat)}")
        _count_result(state, phase, side, why)
        _reward(state, phase, game, side, why)


def _check_victory_points(state: Dominatus, fact: facts.ResultReported) -> None:
    first, second = fact.winner_first
    if first.victory_points is None or second.victory_points is None:
        return
    lead = first.victory_points - second.victory_points
    agrees = lead > 0 if first.result == "win" else lead == 0
    if not agrees:
        verb = "beats" if first.result == "win" else "draws with"
        message = (
            f"{state.name(first.seat)} {verb} {state.name(second.seat)}, but the VP are "
            f"{first.victory_points} to {second.victory_points}. "
            "Check both, or leave the VP out if the game was conceded."
        )
        state.add_problem("result-contradicts-vp", message, field="victory_points")


def _check_agenda(state: Dominatus, phase: Phase, side: facts.Side) -> None:
    most = phase.rules.agenda_cards
    if side.agenda_achieved > most:
        message = f"An Agenda gives at most {most} Agenda Achieved in phase {phase.number}."
        state.add_problem("agenda-limit", message, field="agenda_achieved")
    if side.agenda_achieved and side.mission in deck().primary:
        message = f"{state.name(side.seat)} declined the Agenda. If that was a mistake, say so."
        state.add_problem("agenda-declined", message, field="agenda_achieved")


def _count_result(state: Dominatus, phase: Phase, side: facts.Side, why: Phrase) -> None:
    player = state.players[side.seat]
    player.results.append(side.result)
    if player.alliance:
        phase.results.setdefault(player.alliance, []).append(side.result)
    state.add_history(player, Phrase(f"{why}, in phase {phase.number}"))


def _reward(state: Dominatus, phase: Phase, game: Game, side: facts.Side, why: Phrase) -> None:
    """A winner draws a Battle Honour, and anyone else a Battle Skill."""
    player = state.players[side.seat]
    achieved = stashes.gain_agenda_achieved(state, player, side.agenda_achieved, why)
    pile = honours_pile(phase.number) if side.result == "win" else SKILLS_PILE
    if not phase.rules.last:
        count = state.numbers.cards_drawn + (1 if achieved else 0)
        player.draws.append(draws.from_pile(state, player, pile, count, game.paired.id, why))
        draws.skip_empty_draws(state, player)
    elif side.result == "win":
        # The last phase has no draws: its pile is a single Battle Honour.
        stashes.gain_upgrade(state, player, deck().pile[pile][0], why)
