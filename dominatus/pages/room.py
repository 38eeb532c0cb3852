"""What everyone in the room is shown of a campaign: its phases, Alliances and pairings."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from dominatus.engine.cards import ALLIANCES, Briefing, Location, deck
from dominatus.models import Game, Phase, Player, Round, War, numbers_of
from warledger.access import Role


@dataclass(frozen=True)
class ScheduledPhase:
    number: int
    name: str
    battles: int
    points: int
    # None until it has begun.
    phase: Phase | None


class Results(NamedTuple):
    won: int
    drawn: int
    lost: int


@dataclass
class AllianceStanding:
    id: str
    players: list[Player]
    held: list[Location]

    # The rest are for the phase on show. The page draws a mark for each item of the two ranges.
    honours: range = range(0)
    achieved: range = range(0)
    campaign_honours: int = 0
    results: Results | None = None
    # For control, and for ascendancy.
    leading: bool = False
    rising: bool = False


@dataclass(frozen=True)
class RoundOfGames:
    # None for the games that were arranged outside the rounds.
    round: Round | None
    games: list[Game]
    # The players' names.
    byes: list[str]

    @property
    def reported(self) -> int:
        return sum(1 for game in self.games if game.result)


@dataclass
class Room:
    """Each part is read when a template first asks for it."""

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
        if self.shown:
            return self.shown
        return self.phases[-1] if self.phases else None

    @property
    def schedule(self) -> list[ScheduledPhase]:
        begun = {phase.number: phase for phase in self.phases}
        phases = zip(numbers_of(self.role.campaign).phases, self.war.schedule, strict=True)
        return [
            ScheduledPhase(number, rules.name, plan["battles"], plan["points"], begun.get(number))
            for number, (rules, plan) in enumerate(phases, 1)
        ]

    @cached_property
    def players(self) -> list[Player]:
        players = self.role.campaign.players.filter(void=False)
        return list(players.select_related("seat").defer("history", "units"))

    @property
    def not_checked_in(self) -> list[Player]:
        """Those who would be paired but have not checked in, on a day when check-in is in use."""
        campaign = self.role.campaign
        today = campaign.today()
        absent = [player for player in self.players if player.seat.checked_in_on != today]
        if len(absent) == len(self.players) and not campaign.check_in_is_open:
            return []
        enlisted = [player for player in absent if player.alliance]
        return [player for player in enlisted if not (player.sitting_out or player.seat.removed)]

    @property
    def has_groups(self) -> bool:
        return any(player.group for player in self.players)

    @property
    def briefing(self) -> Briefing | None:
        """The Briefing for the reader's own Alliance."""
        reader = next((player for player in self.players if self.role.holds(player.pk)), None)
        if reader is None or self.phase is None:
            return None
        return deck().briefing.get((reader.alliance, self.phase.number))

    @property
    def alliances(self) -> list[AllianceStanding]:
        """Those that have players, or that take part in the phase on show."""
        standings = [self._standing(alliance) for alliance in ALLIANCES]
        return [standing for standing in standings if standing.players or standing.results]

    def _standing(self, alliance: str) -> AllianceStanding:
        members = [player for player in self.players if player.alliance == alliance]
        standing = AllianceStanding(
            id=alliance,
            players=[player for player in members if not player.seat.removed],
            held=[phase.location_card for phase in self.phases if phase.control == alliance],
        )
        phase = self.phase
        if phase and alliance in phase.honours:
            standing.honours = range(phase.honours[alliance])
            standing.achieved = range(phase.agenda_achieved[alliance])
            standing.campaign_honours = phase.campaign_honours[alliance]
            standing.results = Results(*phase.records[alliance])
            standing.leading = phase.leaders == [alliance]
            standing.rising = alliance in phase.rising and phase.agenda_achieved[alliance] > 0
        return standing

    @cached_property
    def rounds(self) -> list[RoundOfGames]:
        """The phase's rounds, newest first, and then any games that were arranged outside them."""
        if self.phase is None:
            return []
        games = self.phase.games.filter(void=False).select_related("first", "second")
        by_round: dict[UUID | None, list[Game]] = defaultdict(list)
        for game in games.with_factions().defer("plans").order_by("table", "position"):
            by_round[game.round_id].append(game)

        names = {str(player.pk): player.seat.name for player in self.players}
        rounds = []
        for paired in self.phase.rounds.filter(void=False).reverse():
            byes = [names[seat] for seat in paired.byes if seat in names]
            rounds.append(RoundOfGames(paired, by_round[paired.pk], byes))
        if None in by_round:
            rounds.append(RoundOfGames(None, by_round[None], byes=[]))
        return rounds

    @property
    def read_out(self) -> Phase | None:
        """The latest phase with a revealed Outcome, until the next phase has games of its own."""
        revealed = [phase for phase in self.phases if phase.revealed]
        if revealed and (revealed[-1] == self.phase or not self.rounds):
            return revealed[-1]
        return None
