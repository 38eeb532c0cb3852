"""Who plays whom in a round, found as a maximum matching."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple
from uuid import UUID

from dominatus.engine.state import Dominatus, Phase
from warledger.core.facts import Problem
from warledger.core.matching import best_matching
from warledger.core.names import name_key


@dataclass(frozen=True)
class Entrant:
    seat: UUID
    alliance: str
    group: str = ""
    # Victories less defeats.
    net_wins: int = 0
    byes: int = 0
    # How often they have been paired with each other seat.
    met: Counter[UUID] = field(default_factory=Counter, compare=False)


class Pairing(NamedTuple):
    # In order of table, with the most successful players first.
    games: list[tuple[UUID, UUID]]
    byes: list[UUID]


def entrants(state: Dominatus, within_groups: bool) -> list[Entrant]:
    byes = Counter(seat for paired in state.rounds for seat in paired.byes)
    met = _meetings(state)
    away = set(state.away)
    return [
        Entrant(
            seat=seat,
            alliance=player.alliance,
            group=name_key(player.enlisted.group) if within_groups else "",
            net_wins=player.results.count("win") - player.results.count("loss"),
            byes=byes[seat],
            met=met[seat],
        )
        for seat, player in state.players.items()
        if player.alliance and seat not in away
    ]


def _meetings(state: Dominatus) -> dict[UUID, Counter[UUID]]:
    met: dict[UUID, Counter[UUID]] = defaultdict(Counter)
    for game in state.games.values():
        was_never_played = not game.result and state.phases[game.paired.phase].ended
        if not was_never_played:
            first, second = game.paired.seats
            met[first][second] += 1
            met[second][first] += 1
    return met


def battles_scheduled(state: Dominatus, phase: Phase) -> int:
    """How many battles each player is to fight in a phase."""
    if state.set_up is None:
        return phase.rules.battles
    return state.set_up.schedule[phase.number - 1].battles


def objections_to_a_round(state: Dominatus, phase: Phase) -> Iterator[Problem]:
    games = state.games_of(phase)
    with_games = {game.paired.round for game in games}
    with_results = {game.paired.round for game in games if game.result}
    # A round whose games were all called off does not count.
    rounds = [paired.id for paired in phase.rounds if paired.id in with_games]
    if rounds and rounds[-1] not in with_results:
        yield Problem("round-under-way", "The last round is paired, and has no results yet.")
    most = battles_scheduled(state, phase)
    if len(rounds) >= most:
        message = f"Phase {phase.number} has had the rounds on its schedule, which is {most}."
        yield Problem("past-the-schedule", message)


def objections_to_arranging(
    state: Dominatus, phase: Phase, seats: Sequence[UUID]
) -> Iterator[Problem]:
    """Every victory counts for control, so players cannot arrange extra games for themselves."""
    most = battles_scheduled(state, phase)
    for seat in seats:
        name = state.name(seat)
        games = sum(seat in game.paired.seats for game in state.games_of(phase))
        if seat in state.away:
            yield Problem("player-away", f"{name} is sitting out.")
        elif games >= most:
            message = (
                f"{name} has all the games on this phase’s schedule, which is {most}. "
                "The Warmaster can arrange another."
            )
            yield Problem("past-the-schedule", message)


def pair(players: Sequence[Entrant]) -> Pairing:
    """The best round for these players. Their order breaks ties.

    Each aim outweighs all that follow it: never allies, the fewest byes, the fewest rematches,
    byes for those who have had fewest, the closest `net_wins`.
    """
    matches = best_matching(_possible_games(players))
    matches.sort(key=lambda indexes: -sum(players[index].net_wins for index in indexes))
    games = [(players[first].seat, players[second].seat) for first, second in matches]
    playing = {seat for game in games for seat in game}
    return Pairing(games, [player.seat for player in players if player.seat not in playing])


def _possible_games(players: Sequence[Entrant]) -> Iterator[tuple[int, int, int]]:
    """The indexes of each two players who may meet, and how good a game that would be."""
    net_wins = [player.net_wins for player in players]
    widest_gap = max(net_wins, default=0) - min(net_wins, default=0)
    # Each weight is more than all of the lesser aims can add up to.
    bye_weight = len(players) * widest_gap**2 + 1
    rematch_weight = bye_weight * (sum(player.byes for player in players) + 1)

    for (index, player), (other_index, other) in combinations(enumerate(players), 2):
        if player.alliance != other.alliance and player.group == other.group:
            for_byes = bye_weight * (player.byes + other.byes)
            for_rematches = rematch_weight * player.met[other.seat] ** 2
            for_gap = (player.net_wins - other.net_wins) ** 2
            yield index, other_index, for_byes - for_rematches - for_gap
