"""Results, deals and kept cards: most of an event's facts.

Each changes only its own players and game, and the phases' counts. So when a story grows by these
alone, everything else in the state and in the rows stays as it is.
"""

from dataclasses import dataclass, replace
from uuid import UUID

from dominatus.engine import facts
from dominatus.engine.state import Dominatus, Phase, Player


@dataclass(frozen=True)
class Play:
    # The whole story, and the facts at its end that are new.
    story: list[facts.DominatusFact]
    added: list[facts.DominatusFact]
    # The players and the games that it changes.
    seats: set[UUID]
    games: set[UUID]

    @classmethod
    def since(cls, earlier: Dominatus, story: list[facts.DominatusFact]) -> "Play | None":
        """What a story adds to an earlier state's, or None if it differs in any other way."""
        known = len(earlier.story)
        if story[:known] != earlier.story:
            return None
        play = cls(story, story[known:], seats=set(), games=set())
        for fact in play.added:
            if isinstance(fact, facts.ResultReported):
                play.games.add(fact.game)
                play.seats.update(side.seat for side in fact.sides)
            elif isinstance(fact, facts.DrawFact):
                play.seats.add(fact.seat)
            else:
                return None
        return play

    def copy_of(self, state: Dominatus) -> Dominatus:
        """A state to fold this play onto. The two share whatever the play leaves alone."""
        players = state.players.copy()
        for seat in players.keys() & self.seats:
            players[seat] = _copy_player(players[seat])
        games = state.games.copy()
        for game_id in games.keys() & self.games:
            games[game_id] = replace(games[game_id], alliances=games[game_id].alliances.copy())
        return replace(
            state,
            story=self.story,
            players=players,
            games=games,
            phases={phase_id: _copy_phase(phase) for phase_id, phase in state.phases.items()},
            dealt=state.dealt.copy(),
            settled=state.settled.copy(),
            supplied_honours=state.supplied_honours.copy(),
        )


def _copy_player(player: Player) -> Player:
    return replace(
        player,
        cards=player.cards.copy(),
        agenda_achieved=player.agenda_achieved.copy(),
        results=player.results.copy(),
        draws=[replace(draw) for draw in player.draws],
        history=player.history.copy(),
    )


def _copy_phase(phase: Phase) -> Phase:
    results = {alliance: results.copy() for alliance, results in phase.results.items()}
    return replace(phase, results=results)
