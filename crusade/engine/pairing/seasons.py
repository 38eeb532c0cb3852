"""Pairs nights so that none leaves a later one with a repeat that could have been avoided.

The best pairing of each night in turn can be a dead end: after three nights, six forces may be left
as two triangles. So nights are paired a round robin at a time, and a dead end is rearranged.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil
from typing import NamedTuple

from crusade.engine.pairing.nights import Entrant, Game, History, Night, pair_night, possible_games
from crusade.engine.pairing.timetables import Choose, Evening, Timetable

# With more nights than this left in a round robin, there is room enough to avoid a dead end later.
MOST_SPARE_NIGHTS = 16

# Those who can play on one night.
Turnout = Sequence[Entrant]


def pair_season(turnouts: Sequence[Turnout], history: History, choose: Choose) -> list[Night]:
    """A night for each turnout. A force is the same `Entrant` in each."""
    nights: list[Night] = []
    while remaining := turnouts[len(nights) :]:
        nights += _RoundRobin(remaining, history.after(*nights)).pair(choose)
    return nights


class _Faults(NamedTuple):
    """What is wrong with some nights, worst first."""

    byes: int
    repeats: int
    uneven_byes: int
    is_dead_end: bool


class _RoundRobin:
    """The games that have been played least often, and the nights that they should fill."""

    def __init__(self, turnouts: Sequence[Turnout], history: History) -> None:
        self.history = history
        self.entrants = list(dict.fromkeys(chain(*turnouts)))
        self.games = _least_played(self.entrants, history)
        length = _nights_needed(self.games)
        self.turnouts = turnouts[:length]
        spare_nights = length - len(self.turnouts)
        self.spare_nights = spare_nights if spare_nights <= MOST_SPARE_NIGHTS else 0

    def pair(self, choose: Choose) -> list[Night]:
        """As few nights as possible are rearranged, since the draft has the closest games."""
        draft: list[Night] = []
        for turnout in self.turnouts:
            draft.append(pair_night(turnout, self.history.after(*draft)))

        attempts = []
        for nights_fixed in _ever_fewer(len(draft)):
            nights, is_dead_end = self._rearranged(draft, nights_fixed, choose)
            faults = self._faults(nights, is_dead_end)
            attempts.append((faults, nights))
            if not (faults.repeats or faults.is_dead_end):
                break
        _, best = min(attempts, key=lambda attempt: attempt[0])
        return best

    def _rearranged(
        self, draft: list[Night], nights_fixed: int, choose: Choose
    ) -> tuple[list[Night], bool]:
        """The draft with its later nights rearranged, and whether that is a dead end."""
        nights = draft[:nights_fixed]
        loose = zip(self.turnouts[nights_fixed:], draft[nights_fixed:], strict=True)
        evenings = [Evening(turnout, night.games) for turnout, night in loose]
        spare = [Evening(self.entrants, is_spare=True)] * self.spare_nights
        played = {game.forces for night in nights for game in night.games}
        unplayed = [game for game in self.games if game.forces not in played]
        timetable = Timetable(unplayed, evenings + spare)
        timetable.fill(choose)

        for index, evening in enumerate(evenings):
            games = timetable.games_on(index)
            playing = {entrant.player for game in games for entrant in game}
            left_over = [entrant for entrant in evening.entrants if entrant.player not in playing]
            rest = pair_night(left_over, self.history.after(*nights))
            nights.append(Night(games + rest.games, rest.byes))
        return nights, bool(spare) and not timetable.has_every_game

    def _faults(self, nights: list[Night], is_dead_end: bool) -> _Faults:
        paired = [game.forces for night in nights for game in night.games]
        new = {game.forces for game in self.games}.intersection(paired)
        return _Faults(
            byes=sum(len(night.byes) for night in nights),
            repeats=len(paired) - len(new),
            uneven_byes=sum(count**2 for count in self.history.after(*nights).byes.values()),
            is_dead_end=is_dead_end,
        )


def _least_played(entrants: Sequence[Entrant], history: History) -> list[Game]:
    meetings = {game: history.meetings[game.forces] for game in possible_games(entrants)}
    fewest = min(meetings.values(), default=0)
    return [game for game, count in meetings.items() if count == fewest]


def _nights_needed(games: Sequence[Game]) -> int:
    if not games:
        return 1
    games_by_player = Counter(entrant.player for game in games for entrant in game)
    tables = len(games_by_player) // 2
    return max(*games_by_player.values(), ceil(len(games) / tables))


def _ever_fewer(count: int) -> Iterator[int]:
    """The count, then 2, 4, 8 and so on less, and lastly none."""
    yield count
    less = 2
    while less < count:
        yield count - less
        less *= 2
    yield 0
