"""The best pairing of one night, with no thought for the nights after it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import NamedTuple
from uuid import UUID

from warledger.core.matching import best_matching


@dataclass(frozen=True, eq=False)
class Entrant:
    force: UUID
    player: UUID
    # A `name_key`. Empty for a force in no team.
    team: str = ""
    crusade_points: int = 0

    def may_meet(self, other: "Entrant") -> bool:
        are_allies = bool(self.team) and self.team == other.team
        return self.player != other.player and not are_allies


class Game(NamedTuple):
    first: Entrant
    second: Entrant

    @property
    def forces(self) -> frozenset[UUID]:
        return frozenset((self.first.force, self.second.force))


class Night(NamedTuple):
    games: list[Game]
    # One force for each player who is left without an opponent.
    byes: list[Entrant]


@dataclass
class History:
    """The battles fought and the fixtures set so far."""

    # By the two forces.
    meetings: Counter[frozenset[UUID]] = field(default_factory=Counter)
    # By force.
    games: Counter[UUID] = field(default_factory=Counter)
    # By player.
    byes: Counter[UUID] = field(default_factory=Counter)

    def add_meeting(self, first: UUID, second: UUID) -> None:
        self.meetings[frozenset((first, second))] += 1
        self.games.update((first, second))

    def after(self, *nights: Night) -> "History":
        later = History(self.meetings.copy(), self.games.copy(), self.byes.copy())
        for night in nights:
            for game in night.games:
                later.add_meeting(game.first.force, game.second.force)
            later.byes.update(entrant.player for entrant in night.byes)
        return later


def possible_games(entrants: Sequence[Entrant]) -> list[Game]:
    pairs = combinations(entrants, 2)
    return [Game(first, second) for first, second in pairs if first.may_meet(second)]


def pair_night(entrants: Sequence[Entrant], history: History) -> Night:
    """Allies never meet, and each player plays once. The order of the entrants breaks ties.

    Each aim outweighs all that follow it: the fewest byes, the fewest repeats, byes for the players
    who have had fewest, a player's forces in turn, the closest Crusade points.
    """
    players = _by_player(entrants)
    weights = _Weights(players, history)
    best_games = {}
    for (index, forces), (other_index, other_forces) in combinations(enumerate(players), 2):
        if games := list(_games_between(forces, other_forces)):
            best_games[index, other_index] = max(games, key=weights.of)
    matching = best_matching((*indexes, weights.of(game)) for indexes, game in best_games.items())

    games = [best_games[indexes] for indexes in matching]
    playing = {index for indexes in matching for index in indexes}
    left_out = [forces for index, forces in enumerate(players) if index not in playing]
    byes = [min(forces, key=lambda entrant: history.games[entrant.force]) for forces in left_out]
    return Night(games, byes)


def _by_player(entrants: Sequence[Entrant]) -> list[list[Entrant]]:
    players: dict[UUID, list[Entrant]] = {}
    for entrant in entrants:
        players.setdefault(entrant.player, []).append(entrant)
    return list(players.values())


def _games_between(forces: list[Entrant], other_forces: list[Entrant]) -> Iterator[Game]:
    for first, second in product(forces, other_forces):
        if first.may_meet(second):
            yield Game(first, second)


class _Weights:
    """How good a game would be. Each weight is more than all of the lesser aims can add up to."""

    def __init__(self, players: list[list[Entrant]], history: History) -> None:
        self.history = history
        # How many more games each force has had than its player's least used one.
        self.games_ahead: dict[Entrant, int] = {}
        for forces in players:
            fewest = min(history.games[entrant.force] for entrant in forces)
            for entrant in forces:
                self.games_ahead[entrant] = history.games[entrant.force] - fewest

        points = [entrant.crusade_points for entrant in self.games_ahead]
        widest_gap = max(points, default=0) - min(points, default=0)
        self.for_turn = len(players) * widest_gap**2 + 1
        self.for_bye = self.for_turn * (sum(self.games_ahead.values()) + 1)
        self.for_repeat = self.for_bye * (history.byes.total() + 1)

    def of(self, game: Game) -> int:
        first, second = game
        repeats = self.history.meetings[game.forces] ** 2
        byes = self.history.byes[first.player] + self.history.byes[second.player]
        out_of_turn = self.games_ahead[first] + self.games_ahead[second]
        gap = (first.crusade_points - second.crusade_points) ** 2
        return self.for_bye * byes - self.for_repeat * repeats - self.for_turn * out_of_turn - gap
