"""What a fold builds: players with their cards, and phases with their games."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

from dominatus.engine import facts
from dominatus.engine.cards import ALLIANCES, Alliance, Location, Numbers, PhaseRules, deck
from warledger.core.facts import Problem, Severity


@dataclass
class Draw:
    """Cards to keep one of, or with no `count` a free choice among options."""

    key: facts.DrawKey
    why: str
    pile: str = ""
    count: int = 0
    # For a replacement, the card given up.
    without: str = ""
    kept: facts.Kept | None = None


@dataclass
class Player:
    enlisted: facts.Enlisted
    cards: list[str] = field(default_factory=list)
    # Each Agenda Achieved card is that of the Alliance it was won for.
    agenda_achieved: list[Alliance] = field(default_factory=list)
    results: list[facts.Result] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    history: list[tuple[UUID, str]] = field(default_factory=list)

    @property
    def alliance(self) -> Alliance | None:
        return self.enlisted.alliance

    def left_in(self, pile: str) -> list[str]:
        """Each player draws from a full deck of their own, less the cards that they hold."""
        return [card for card in deck().pile[pile] if card not in self.cards]


@dataclass
class Game:
    paired: facts.GamePaired
    alliances: dict[UUID, Alliance | None]
    result: facts.ResultReported | None = None


@dataclass
class Phase:
    begun: facts.PhaseBegun
    number: int
    rules: PhaseRules
    rounds: list[facts.RoundPaired] = field(default_factory=list)
    results: dict[Alliance, list[facts.Result]] = field(default_factory=dict)
    # As counted when the phase ended.
    agenda_achieved: Counter[Alliance] = field(default_factory=Counter)
    campaign_honours: dict[Alliance, int] = field(default_factory=dict)
    leaders: list[Alliance] = field(default_factory=list)
    ascendant: list[Alliance] = field(default_factory=list)
    alliances: list[Alliance] = field(default_factory=list)
    took_part: set[UUID] | None = None
    # In words, what the ending gave each player.
    gains: dict[UUID, list[str]] = field(default_factory=dict)
    ended: facts.PhaseEnded | None = None
    revealed: set[Alliance] = field(default_factory=set)

    @property
    def location(self) -> Location:
        return deck().location[self.begun.location]

    def rewards(self, seat: UUID) -> bool:
        return self.took_part is None or seat in self.took_part

    def honours(self, alliance: Alliance) -> int:
        """Each victory counts, even before its card is picked or when the pile is empty."""
        return self.results.get(alliance, []).count("win")

    def narrative_points(self, alliance: Alliance) -> int:
        if self.ended is None:
            return 0
        control = self.rules.for_control * (alliance == self.ended.control)
        return control + self.rules.for_ascendancy * (alliance in self.ended.ascendant)


@dataclass
class Dominatus:
    numbers: Numbers
    names: dict[UUID, str]
    # Seats are removed outside the ledger, so no total may depend on this.
    removed: Collection[UUID] = ()
    set_up: facts.SetUp | None = None
    players: dict[UUID, Player] = field(default_factory=dict)
    phases: dict[UUID, Phase] = field(default_factory=dict)
    games: dict[UUID, Game] = field(default_factory=dict)
    dealt: dict[facts.DrawKey, facts.Dealt] = field(default_factory=dict)
    settled: list[Draw] = field(default_factory=list)
    supplied_honours: Counter[Alliance] = field(default_factory=Counter)
    next_location: facts.LocationChosen | None = None
    problems: list[Problem] = field(default_factory=list)
    # The fact being folded.
    fact: UUID = field(default_factory=lambda: UUID(int=0))

    @property
    def phase(self) -> Phase | None:
        return next(reversed(self.phases.values()), None)

    @property
    def physical_cards(self) -> bool:
        return self.set_up is not None and self.set_up.physical_cards

    @property
    def alliances(self) -> list[Alliance]:
        """There are always two. The Raiders take part while they have a player or a result."""
        fielded = {player.alliance for player in self.players.values()}
        raiding = "raiders" in fielded or (self.phase and "raiders" in self.phase.results)
        return [alliance for alliance in ALLIANCES if alliance != "raiders" or raiding]

    @property
    def away(self) -> list[UUID]:
        """Those who are sitting out or have been removed."""
        return [
            seat
            for seat, player in self.players.items()
            if player.enlisted.sitting_out or seat in self.removed
        ]

    def games_of(self, phase: Phase) -> list[Game]:
        return [game for game in self.games.values() if game.paired.phase == phase.begun.id]

    def player(self, seat: UUID) -> Player:
        if seat not in self.players:
            self.players[seat] = Player(facts.Enlisted(id=seat, seat=seat))
        return self.players[seat]

    def name(self, seat: UUID) -> str:
        return self.names.get(seat, "A player")

    def held_by(self, alliance: Alliance | None) -> list[Location]:
        return [p.location for p in self.phases.values() if p.ended and p.ended.control == alliance]

    def campaign_honours(self, alliance: Alliance) -> int:
        return (
            sum(p.honours(alliance) for p in self.phases.values()) + self.supplied_honours[alliance]
        )

    def agenda_achieved(self) -> Counter[Alliance]:
        return Counter(card for player in self.players.values() for card in player.agenda_achieved)

    def note(self, player: Player, text: str) -> None:
        player.history.append((self.fact, text))

    def add_problem(
        self, rule: str, message: str, severity: Severity = Severity.REFUSAL, field: str = ""
    ) -> None:
        self.problems.append(Problem(rule, message, severity, self.fact, field=field))
