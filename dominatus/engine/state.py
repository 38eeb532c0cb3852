"""What a fold builds: players with their cards, and phases with their games."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from uuid import UUID

from dominatus.engine import facts
from dominatus.engine.cards import ALLIANCES, Alliance, Location, Numbers, PhaseRules, deck
from dominatus.engine.history import HistoryLine, Phrase
from warledger.core.facts import Problem, Severity


@dataclass
class Draw:
    """`count` cards from a pile, of which a player keeps one. With no count it is a free choice."""

    key: facts.DrawKey
    why: Phrase
    pile: str = ""
    count: int = 0
    # For a replacement, the card that was given up.
    without: str = ""
    kept: facts.Kept | None = None


@dataclass
class Player:
    enlisted: facts.Enlisted
    # The ids of the Upgrades in their stash.
    cards: list[str] = field(default_factory=list)
    # Each Agenda Achieved card counts for the Alliance that it was won for.
    agenda_achieved: list[Alliance] = field(default_factory=list)
    results: list[facts.Result] = field(default_factory=list)
    # Those that are still to be settled, in order.
    draws: list[Draw] = field(default_factory=list)
    history: list[HistoryLine] = field(default_factory=list)

    @property
    def seat(self) -> UUID:
        return self.enlisted.seat

    @property
    def alliance(self) -> Alliance | None:
        return self.enlisted.alliance

    @property
    def open_draw(self) -> Draw | None:
        return self.draws[0] if self.draws else None

    def left_in(self, pile: str) -> list[str]:
        """Each player draws from a full deck of their own, less the cards that they hold."""
        return [card for card in deck().pile[pile] if card not in self.cards]


@dataclass
class Game:
    paired: facts.GamePaired
    # By seat. They follow the players' own until the game has a result.
    alliances: dict[UUID, Alliance | None]
    result: facts.ResultReported | None = None


@dataclass
class Phase:
    begun: facts.PhaseBegun
    number: int
    rules: PhaseRules
    rounds: list[facts.RoundPaired] = field(default_factory=list)
    results: dict[Alliance, list[facts.Result]] = field(default_factory=dict)
    ended: facts.PhaseEnded | None = None
    revealed: set[Alliance] = field(default_factory=set)

    # The rest are counted when the phase ends, and may differ from what `ended` announced.
    alliances: list[Alliance] = field(default_factory=list)
    agenda_achieved: Counter[Alliance] = field(default_factory=Counter)
    campaign_honours: dict[Alliance, int] = field(default_factory=dict)
    leaders: list[Alliance] = field(default_factory=list)
    ascendant: list[Alliance] = field(default_factory=list)
    # The seats that the ending rewards. None is all of them.
    took_part: set[UUID] | None = None
    # What the ending gave each player, in words.
    gains: dict[UUID, list[str]] = field(default_factory=dict)

    @property
    def location(self) -> Location:
        return deck().location[self.begun.location]

    def round(self, round_id: UUID | None) -> facts.RoundPaired | None:
        return next((paired for paired in self.rounds if paired.id == round_id), None)

    def rewards(self, seat: UUID) -> bool:
        return self.took_part is None or seat in self.took_part

    def honours(self, alliance: Alliance) -> int:
        """Each victory counts, even before its card is picked or when the pile is empty."""
        return self.results.get(alliance, []).count("win")

    def narrative_points(self, alliance: Alliance) -> int:
        points = 0
        if self.ended and alliance == self.ended.control:
            points += self.rules.for_control
        if self.ended and alliance in self.ended.ascendant:
            points += self.rules.for_ascendancy
        return points


@dataclass
class Dominatus:
    numbers: Numbers
    names: dict[UUID, str]
    # Seats are removed outside the ledger, so no total may depend on this.
    removed: Collection[UUID] = ()
    story: list[facts.DominatusFact] = field(default_factory=list)
    set_up: facts.SetUp | None = None
    players: dict[UUID, Player] = field(default_factory=dict)
    phases: dict[UUID, Phase] = field(default_factory=dict)
    games: dict[UUID, Game] = field(default_factory=dict)
    dealt: dict[facts.DrawKey, facts.Dealt] = field(default_factory=dict)
    settled: list[Draw] = field(default_factory=list)
    # Battle Honours taken from Fresh Supplies, which count towards breaking a tie for control.
    supplied_honours: Counter[Alliance] = field(default_factory=Counter)
    next_location: facts.LocationChosen | None = None
    problems: list[Problem] = field(default_factory=list)
    # The last of `problems`, which are about the open phase's pairings.
    open_pairing_problems: list[Problem] = field(default_factory=list)
    # The fact being folded. New problems and history lines point at it.
    current_fact: UUID = field(default_factory=lambda: UUID(int=0))

    @property
    def phase(self) -> Phase | None:
        """The latest phase, whether or not it has ended."""
        return next(reversed(self.phases.values()), None)

    @property
    def physical_cards(self) -> bool:
        return self.set_up is not None and self.set_up.physical_cards

    @property
    def players_arrange(self) -> bool:
        return self.set_up is not None and self.set_up.players_arrange

    @property
    def alliances(self) -> list[Alliance]:
        """There are always two. The Raiders take part while they have a player or a result."""
        has_a_player = any(player.alliance == "raiders" for player in self.players.values())
        has_a_result = self.phase is not None and "raiders" in self.phase.results
        if has_a_player or has_a_result:
            return list(ALLIANCES)
        return [alliance for alliance in ALLIANCES if alliance != "raiders"]

    @property
    def away(self) -> list[UUID]:
        """The seats that are sitting out or have been removed."""
        return [
            seat
            for seat, player in self.players.items()
            if player.enlisted.sitting_out or seat in self.removed
        ]

    @property
    def rounds(self) -> list[facts.RoundPaired]:
        return [paired for phase in self.phases.values() for paired in phase.rounds]

    def games_of(self, phase: Phase) -> list[Game]:
        return [game for game in self.games.values() if game.paired.phase == phase.begun.id]

    def get_or_add_player(self, seat: UUID) -> Player:
        """A fact can name a seat whose enlistment is void, or comes later in the story."""
        if seat not in self.players:
            self.players[seat] = Player(facts.Enlisted(id=seat, seat=seat))
        return self.players[seat]

    def name(self, seat: UUID) -> str:
        return self.names.get(seat, "A player")

    def names_of(self, seats: Iterable[UUID]) -> str:
        return " and ".join(map(self.name, seats))

    def held_by(self, alliance: Alliance | None) -> list[Location]:
        return [
            phase.location
            for phase in self.phases.values()
            if phase.ended and phase.ended.control == alliance
        ]

    def campaign_honours(self, alliance: Alliance) -> int:
        victories = sum(phase.honours(alliance) for phase in self.phases.values())
        return victories + self.supplied_honours[alliance]

    def agenda_achieved(self) -> Counter[Alliance]:
        return Counter(card for player in self.players.values() for card in player.agenda_achieved)

    def add_history(self, player: Player, what: Phrase, why: Phrase | None = None) -> None:
        player.history.append(HistoryLine(self.current_fact, what, why))

    def add_problem(
        self, rule: str, message: str, severity: Severity = Severity.REFUSAL, field: str = ""
    ) -> None:
        self.problems.append(Problem(rule, message, severity, self.current_fact, field=field))
