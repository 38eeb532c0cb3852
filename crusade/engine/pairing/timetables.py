"""Fits games into nights, each game once and each player once a night.

This is edge colouring, which has no quick exact method. It climbs instead, as Dinitz and Stinson
did for one-factorisations: it fills a player's free night, at the cost of one other game at most.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID

from crusade.engine.pairing.nights import Entrant, Game

# Gives an arbitrary number from 0 up to, but not including, its argument.
Choose = Callable[[int], int]

STEPS_A_GAME = 40
FEWEST_STEPS = 4_000
MOST_STEPS = 20_000
# Once in so many steps a game may displace two, or leave a real night for a spare one.
# That gets the search out of a corner.
SHAKE_EVERY = 100


class Evening(NamedTuple):
    """A night to fill."""

    entrants: Sequence[Entrant]
    # Where the search begins.
    games: Sequence[Game] = ()
    # A spare night is not being paired. It shows that the other games can still be fitted in.
    is_spare: bool = False


class Timetable:
    """Games, players and nights are known by their indexes, which keeps a step cheap."""

    def __init__(self, games: Sequence[Game], evenings: Sequence[Evening]) -> None:
        self.games = games
        self.evenings = evenings
        indexes: dict[UUID, int] = {}
        self.players = [
            [indexes.setdefault(entrant.player, len(indexes)) for entrant in game] for game in games
        ]
        self.night_of: dict[int, int] = {}
        # Each night's game for each player who has one.
        self.booked: list[dict[int, int]] = [{} for _ in evenings]
        # By night and player: each game that they could play, with its opponent.
        self.options: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for night, evening in enumerate(evenings):
            self._add_options(night, evening)
        # The nights and players that have no game. A dict keeps them in a repeatable order.
        self.vacancies = dict.fromkeys(self.options)
        self._book_first_games()

    @property
    def has_every_game(self) -> bool:
        return len(self.night_of) == len(self.games)

    def games_on(self, night: int) -> list[Game]:
        return [self.games[game] for game in sorted(set(self.booked[night].values()))]

    def fill(self, choose: Choose) -> None:
        steps = min(FEWEST_STEPS + STEPS_A_GAME * len(self.games), MOST_STEPS)
        for step in range(1, steps + 1):
            if self._is_done():
                return
            night, player = list(self.vacancies)[choose(len(self.vacancies))]
            if games := self._moves(night, player, shake=step % SHAKE_EVERY == 0):
                self._book(games[choose(len(games))], night)

    def _is_done(self) -> bool:
        """Whether the real nights are full, and any spare ones hold all the other games."""
        for evening, booked in zip(self.evenings, self.booked, strict=True):
            if evening.is_spare and not self.has_every_game:
                return not self.vacancies
            if len(booked) < 2 * len(evening.games):
                return not self.vacancies
        return True

    def _moves(self, night: int, player: int, shake: bool) -> list[int]:
        """The games that could fill a vacancy: those that displace none, if there are any."""
        by_games_displaced: list[list[int]] = [[], [], []]
        booked = self.booked[night]
        may_take_any = shake or not self.evenings[night].is_spare
        for game, opponent in self.options[night, player]:
            present_night = self.night_of.get(game)
            if present_night is None:
                by_games_displaced[opponent in booked].append(game)
            elif may_take_any or self.evenings[present_night].is_spare:
                by_games_displaced[1 + (opponent in booked)].append(game)
        none, one, two = by_games_displaced
        return none or (one + two if shake else one)

    def _book(self, game: int, night: int) -> None:
        if game in self.night_of:
            self._cancel(game)
        for player in self.players[game]:
            if player in self.booked[night]:
                self._cancel(self.booked[night][player])
            self.booked[night][player] = game
            del self.vacancies[night, player]
        self.night_of[game] = night

    def _cancel(self, game: int) -> None:
        night = self.night_of.pop(game)
        for player in self.players[game]:
            del self.booked[night][player]
            self.vacancies[night, player] = None

    def _add_options(self, night: int, evening: Evening) -> None:
        present = set(evening.entrants)
        for index, game in enumerate(self.games):
            if present.issuperset(game):
                first, second = self.players[index]
                self.options.setdefault((night, first), []).append((index, second))
                self.options.setdefault((night, second), []).append((index, first))

    def _book_first_games(self) -> None:
        unbooked = {game.forces: index for index, game in enumerate(self.games)}
        for night, evening in enumerate(self.evenings):
            for game in evening.games:
                if game.forces in unbooked:
                    self._book(unbooked.pop(game.forces), night)
