"""What a Dominatus campaign posts: pairings, results, a phase's end and its Outcomes.

Missions, Upgrades and draws are left out, and so is an Outcome until it has been read out.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.urls import reverse

from dominatus.engine import facts
from dominatus.engine.cards import Alliance, alliance_name, deck
from dominatus.engine.phases import the_alliances
from dominatus.engine.state import Dominatus, Game, Phase
from dominatus.services.ledger import Writer
from warledger.core.facts import Fact
from warledger.models import Campaign
from warledger.posts import News, Topic
from warledger.posts.news_changes import Cause, post_changes


@contextmanager
def posting(writer: Writer, state_after: Dominatus) -> Iterator[None]:
    yield
    staged = [version.fact for version in writer.staged.values()]
    before = Newsroom(writer.campaign, writer.state).news_of(staged)
    after = Newsroom(writer.campaign, state_after).news_of(staged)
    post_changes(writer.campaign, before, after, Cause(undoes=writer.undoes is not None))


@dataclass(frozen=True)
class Newsroom:
    """Puts one state of a campaign into words."""

    campaign: Campaign
    state: Dominatus

    def news_of(self, staged: Iterable[Fact]) -> list[News]:
        all_news = (self._news_of(fact) for fact in staged)
        return list({news.key: news for news in all_news if news}.values())

    def _news_of(self, fact: Fact) -> News | None:
        match fact:
            case facts.RoundPaired():
                return self._round(fact.id)
            case facts.GamePaired() if fact.round:
                return self._round(fact.round)
            case facts.GamePaired() if fact.id in self.state.games:
                return self._arranged(self.state.games[fact.id])
            case facts.ResultReported() if fact.game in self.state.games:
                return self._result(self.state.games[fact.game])
            case facts.PhaseEnded() if fact.phase in self.state.phases:
                return self._ending(self.state.phases[fact.phase])
            case facts.OutcomesRevealed() if fact.phase in self.state.phases:
                return self._outcomes(self.state.phases[fact.phase], fact)
        return None

    def _round(self, round_id: UUID) -> News | None:
        rounds = self.state.rounds
        paired = next((paired for paired in rounds if paired.id == round_id), None)
        if paired is None:
            return None
        number = rounds.index(paired) + 1
        games = [game for game in self.state.games.values() if game.paired.round == round_id]
        games.sort(key=lambda game: game.paired.table or 0)
        lines = [self._pairing(game) for game in games]
        if paired.byes:
            lines.append(f"A bye for {self.state.names_of(paired.byes)}.")
        return News(
            topic=Topic.PAIRINGS,
            title=f"Round {number} at {self.state.phases[paired.phase].location.name}",
            lines=lines,
            path=reverse("phase", args=[paired.phase]),
            key=str(round_id),
            data={
                "round": round_id,
                "number": number,
                "games": [self._pairing_as_data(game) for game in games],
                "byes": [{"seat": seat, "name": self.state.name(seat)} for seat in paired.byes],
            },
        )

    def _arranged(self, game: Game) -> News:
        return News(
            topic=Topic.PAIRINGS,
            title=f"A game at {self.state.phases[game.paired.phase].location.name}",
            lines=[self._pairing(game)],
            path=reverse("game", args=[game.paired.id]),
            key=f"arranged-{game.paired.id}",
            data={"round": None, "games": [self._pairing_as_data(game)]},
        )

    def _pairing(self, game: Game) -> str:
        players = " v ".join(self._with_faction(seat) for seat in game.paired.seats)
        table = self.campaign.event_day.table_label(game.paired.table)
        return f"Table {table}: {players}" if table else players

    def _with_faction(self, seat: UUID) -> str:
        name = self.state.name(seat)
        faction = self._faction(seat)
        return f"{name} ({faction})" if faction else name

    def _faction(self, seat: UUID) -> str:
        player = self.state.players.get(seat)
        return player.enlisted.faction if player else ""

    def _pairing_as_data(self, game: Game) -> dict[str, Any]:
        return {
            "game": game.paired.id,
            "table": game.paired.table,
            "table_name": self.campaign.event_day.table_name(game.paired.table),
            "sides": [self._player_as_data(game, seat) for seat in game.paired.seats],
        }

    def _player_as_data(self, game: Game, seat: UUID) -> dict[str, Any]:
        return {
            "seat": seat,
            "name": self.state.name(seat),
            "faction": self._faction(seat),
            "alliance": game.alliances.get(seat),
        }

    def _result(self, game: Game) -> News | None:
        if game.result is None:
            return None
        by_seat = {side.seat: side for side in game.result.sides}
        sides = [
            self._player_as_data(game, seat)
            | {"result": by_seat[seat].result, "victory_points": by_seat[seat].victory_points}
            for seat in game.paired.seats
        ]
        return News(
            topic=Topic.RESULTS,
            title=" v ".join(self._with_faction(seat) for seat in game.paired.seats),
            lines=[self._verdict(game, game.result)],
            path=reverse("game", args=[game.paired.id]),
            key=str(game.paired.id),
            data={"game": game.paired.id, Topic.RESULTS: {"sides": sides}},
        )

    def _verdict(self, game: Game, result: facts.ResultReported) -> str:
        first, second = result.winner_first
        verdict = "A draw"
        if first.result == "win":
            verdict = f"{self.state.name(first.seat)} won"
            if alliance := game.alliances.get(first.seat):
                verdict += f" for the {alliance_name(alliance)}"
        verdict += f" at {self.state.phases[game.paired.phase].location.name}"
        if first.victory_points is None or second.victory_points is None:
            return f"{verdict}."
        return f"{verdict}, {first.victory_points}–{second.victory_points}."

    def _ending(self, phase: Phase) -> News | None:
        ended = phase.ended
        if ended is None:
            return None
        lines = [f"The {alliance_name(ended.control)} take {phase.location.name}."]
        if ended.ascendant:
            lines.append(f"In the ascendant: {the_alliances(ended.ascendant)}.")
        # Only a corrected ending has any, and the correction may have changed them.
        outcomes = _read_out(phase, phase.alliances)
        return News(
            topic=Topic.PHASES,
            title=f"Phase {phase.number} has ended",
            lines=[*lines, *_outcome_lines(outcomes)],
            path=reverse("phase", args=[phase.begun.id]),
            key=f"ending-{phase.begun.id}",
            data={
                "phase": phase.number,
                "location": phase.location.id,
                "control": ended.control,
                "ascendant": list(ended.ascendant),
                "outcomes": outcomes,
            },
        )

    def _outcomes(self, phase: Phase, reading: facts.OutcomesRevealed) -> News | None:
        outcomes = _read_out(phase, reading.alliances)
        if not (phase.ended and outcomes):
            return None
        return News(
            topic=Topic.PHASES,
            title=f"Phase {phase.number}: what came of {phase.location.name}",
            lines=_outcome_lines(outcomes),
            path=reverse("phase", args=[phase.begun.id]),
            key=str(reading.id),
            data={"phase": phase.number, "outcomes": outcomes},
        )


def _read_out(phase: Phase, alliances: Iterable[Alliance]) -> dict[Alliance, str]:
    """The Outcomes of those of these Alliances that have had theirs read out."""
    return {
        alliance: deck().briefing[alliance, phase.number].outcomes[phase.narrative_points(alliance)]
        for alliance in alliances
        if alliance in phase.revealed
    }


def _outcome_lines(outcomes: dict[Alliance, str]) -> list[str]:
    return [f"The {alliance_name(alliance)}: {text}" for alliance, text in outcomes.items()]
