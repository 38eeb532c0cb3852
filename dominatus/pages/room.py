"""What the room sees of a campaign: its phases, Alliances and pairings, in a few queries."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dominatus.engine.cards import ALLIANCES, Briefing, deck
from dominatus.models import Game, Phase, Player, Round, War, numbers_of
from warledger.access import Role


@dataclass
class Room:
    role: Role
    # The phase on show, when that is not the latest.
    shown: Phase | None = None

    @cached_property
    def war(self) -> War:
        return War.of(self.role.campaign)

    @cached_property
    def phases(self) -> list[Phase]:
        return list(self.role.campaign.phases.filter(void=False))

    @property
    def phase(self) -> Phase | None:
        return self.shown or (self.phases[-1] if self.phases else None)

    @property
    def schedule(self) -> list[dict[str, Any]]:
        begun = {phase.number: phase for phase in self.phases}
        rules = numbers_of(self.role.campaign).phases
        return [
            {"number": number, "name": rule.name, "phase": begun.get(number), **planned}
            for number, (rule, planned) in enumerate(zip(rules, self.war.schedule, strict=True), 1)
        ]

    @cached_property
    def players(self) -> list[Player]:
        return list(
            self.role.campaign.players.filter(void=False)
            .select_related("seat")
            .defer("history", "units")
        )

    @property
    def own(self) -> Player | None:
        return next((player for player in self.players if self.role.holds(player.pk)), None)

    @property
    def has_groups(self) -> bool:
        return any(player.group for player in self.players)

    @property
    def briefing(self) -> Briefing | None:
        own, phase = self.own, self.phase
        return deck().briefing.get((own.alliance, phase.number)) if own and phase else None

    @property
    def alliances(self) -> list[dict[str, Any]]:
        phase, rows = self.phase, []
        for slug in ALLIANCES:
            members = [
                player
                for player in self.players
                if player.alliance == slug and not player.seat.removed
            ]
            if not members and not (phase and slug in phase.honours):
                continue
            row: dict[str, Any] = {
                "id": slug,
                "players": members,
                "held": [p.location_card for p in self.phases if p.control == slug],
            }
            if phase and slug in phase.honours:
                row |= {
                    "honours": range(phase.honours[slug]),
                    "achieved": range(phase.agenda_achieved[slug]),
                    "campaign_honours": phase.campaign_honours[slug],
                    "record": phase.records[slug],
                    "leading": phase.leaders == [slug],
                    "rising": slug in phase.rising and phase.agenda_achieved[slug],
                }
            rows.append(row)
        return rows

    @cached_property
    def rounds(self) -> list[dict[str, Any]]:
        """The phase's games by round, newest first, after any that were arranged singly."""
        if self.phase is None:
            return []
        games: dict[Any, list[Game]] = defaultdict(list)
        for game in (
            self.phase.games.filter(void=False)
            .select_related("first", "second")
            .defer("plans")
            .order_by("table", "position")
        ):
            games[game.round_id].append(game)
        names = {str(player.pk): player.seat.name for player in self.players}
        rounds: list[Round | None] = [
            *self.phase.rounds.filter(void=False).reverse(),
            *([None] if None in games else []),
        ]
        return [
            {
                "round": one,
                "games": (own := games[one.pk if one else None]),
                "reported": sum(bool(game.result) for game in own),
                "byes": [names[seat] for seat in one.byes if seat in names] if one else [],
            }
            for one in rounds
        ]

    @property
    def read_out(self) -> Phase | None:
        """The phase whose Outcomes are the news: until the next one has games of its own."""
        ended = [phase for phase in self.phases if phase.revealed]
        return ended[-1] if ended and (ended[-1] == self.phase or not self.rounds) else None
