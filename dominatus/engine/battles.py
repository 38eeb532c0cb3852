"""A game: its missions, the Upgrades given out, and what its result earns."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from dominatus.engine import draws, facts
from dominatus.engine.cards import (
    SKILLS_PILE,
    Location,
    Numbers,
    deck,
    honours_pile,
)
from dominatus.engine.state import Dominatus, Game, Phase
from warledger.core.facts import Problem, Severity


def upgrades_allowed(numbers: Numbers, location: Location | None) -> int:
    return numbers.upgrades_a_battle + (location.extra_upgrades if location else 0)


def upgrade_problems(
    given: Sequence[facts.Given], held: Collection[str], most: int
) -> Iterator[Problem]:
    if len(given) > most:
        yield Problem("too-many-upgrades", f"At most {most} Upgrades can be given out here.")
    if len({one.unit.casefold() for one in given}) < len(given):
        yield Problem("one-upgrade-a-unit", "Each Upgrade goes to a different unit.")
    if len({one.card for one in given}) < len(given):
        yield Problem("duplicate-card", "Each Upgrade can be given once.")
    if sum("WARLORD" in one.keywords for one in given) > 1:
        yield Problem("one-warlord", "An army has one WARLORD.")
    for one in given:
        card = deck().upgrade[one.card]
        if one.card not in held:
            yield Problem("not-held", f"{card.name} is not in the stash.")
        elif card.kept_back:
            yield Problem("not-for-a-unit", f"{card.name} cannot be given to a unit.")
        elif "CHARACTER" not in one.keywords:
            yield Problem(
                "not-eligible", f"{card.name} needs a CHARACTER, and {one.unit} is not one."
            )
        elif barred := [keyword for keyword in card.not_for if keyword in one.keywords]:
            yield Problem("not-eligible", f"{card.name} is not for an {barred[0]}.")


def pair(state: Dominatus, fact: facts.GamePaired) -> None:
    phase = state.phases.get(fact.phase)
    if phase is None or (fact.round and all(paired.id != fact.round for paired in phase.rounds)):
        return
    alliances = [state.player(seat).alliance for seat in fact.seats]
    names = " and ".join(map(state.name, fact.seats))
    if None in alliances or fact.seats[0] == fact.seats[1]:
        state.add_problem(
            "two-players", f"{names}: a game needs two players with Alliances.", Severity.IMPOSSIBLE
        )
    state.games[fact.id] = Game(fact, dict(zip(fact.seats, alliances, strict=True)))


def check_pairings(state: Dominatus, phase: Phase) -> None:
    """Judged last, since players can change places or Alliance between pairing and result."""
    _object_to_allies(state, phase)
    for paired in phase.rounds:
        _object_to_two_places(state, phase, paired)


def _object_to_two_places(state: Dominatus, phase: Phase, paired: facts.RoundPaired) -> None:
    games = (game.paired for game in state.games_of(phase) if game.paired.round == paired.id)
    places = {paired.id: paired.byes} | {game.id: game.seats for game in games}
    taken = Counter(seat for seats in places.values() for seat in set(seats))
    for fact, seats in places.items():
        if twice := [state.name(seat) for seat in seats if taken[seat] > 1]:
            message = f"Two places in one round of phase {phase.number}: {' and '.join(twice)}."
            state.problems.append(Problem("paired-twice", message, fact=fact))


def _object_to_allies(state: Dominatus, phase: Phase) -> None:
    for game in state.games_of(phase):
        one, other = (game.alliances[seat] for seat in game.paired.seats)
        if one and one == other and len(game.alliances) > 1:
            names = " and ".join(map(state.name, game.paired.seats))
            message = f"{names} are allies, and are paired in phase {phase.number}."
            state.problems.append(Problem("allies", message, fact=game.paired.id))


def report(state: Dominatus, fact: facts.ResultReported) -> None:
    game = state.games.get(fact.game)
    if game is None or game.result:
        state.add_problem(
            "no-such-game", "This result’s game is void, or already has one.", Severity.IMPOSSIBLE
        )
        return
    if {side.seat for side in fact.sides} != set(game.paired.seats):
        state.add_problem(
            "sides", "A result is for the game’s own two players.", Severity.IMPOSSIBLE
        )
        return
    if {side.result for side in fact.sides} not in ({"draw"}, {"win", "loss"}):
        state.add_problem(
            "results-disagree", "A game has a winner and a loser, or is drawn.", Severity.IMPOSSIBLE
        )
    else:
        _check_victory_points(state, fact)
    game.result = fact
    for side, other in (fact.sides, fact.sides[::-1]):
        game.alliances[side.seat] = state.player(side.seat).alliance
        why = f"{facts.RESULT_NAMES[side.result]} against {state.name(other.seat)}"
        _earn(state, state.phases[game.paired.phase], fact, side, why)


def _check_victory_points(state: Dominatus, fact: facts.ResultReported) -> None:
    one, other = sorted(fact.sides, key=lambda side: side.result != "win")
    if one.victory_points is None or other.victory_points is None:
        return
    lead = one.victory_points - other.victory_points
    if (one.result == "win" and lead > 0) or (one.result == "draw" and lead == 0):
        return
    verb = "beats" if one.result == "win" else "draws with"
    message = (
        f"{state.name(one.seat)} {verb} {state.name(other.seat)}, but the VP are "
        f"{one.victory_points} to {other.victory_points}. "
        "Check both, or leave the VP out if the game was conceded."
    )
    state.add_problem("result-contradicts-vp", message, field="victory_points")


def _earn(
    state: Dominatus, phase: Phase, fact: facts.ResultReported, side: facts.Side, why: str
) -> None:
    player = state.player(side.seat)
    if side.agenda_achieved > (most := phase.rules.agenda_cards):
        message = f"An Agenda gives at most {most} Agenda Achieved in phase {phase.number}."
        state.add_problem("agenda-limit", message, field="agenda_achieved")
    if side.agenda_achieved and side.mission in deck().primary:
        state.add_problem(
            "agenda-declined",
            f"{state.name(side.seat)} declined the Agenda. If that was a mistake, say so.",
            field="agenda_achieved",
        )
    player.results.append(side.result)
    if player.alliance:
        phase.results.setdefault(player.alliance, []).append(side.result)
    state.note(player, f"{why}, in phase {phase.number}")
    achieved = draws.achieve(state, player, side.agenda_achieved, why)

    pile = honours_pile(phase.number) if side.result == "win" else SKILLS_PILE
    if not phase.rules.last:
        count = state.numbers.cards_drawn + bool(achieved)
        player.draws.append(draws.cards_drawn(state, player, pile, count, fact.game, why))
        draws.pass_over_empty(state, player)
    elif side.result == "win":
        draws.gain(state, player, deck().pile[pile][0], why)
