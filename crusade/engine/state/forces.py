"""A force as a fold has it, and the Crusade that holds them all."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from datetime import date
from typing import NamedTuple, TypeVar, get_origin
from uuid import UUID

from crusade.engine import facts
from crusade.engine.house_rules import Pack
from crusade.engine.rules import Rules
from crusade.engine.state.cards import Card
from crusade.engine.state.lines import Line, Occasion, Total
from crusade.engine.tables import Perk, Tracked
from crusade.engine.tables.wars import Spoil, WarRules
from crusade.engine.war.state import War
from warledger.core.facts import Problem, Severity

Holder = TypeVar("Holder", "Crusade", "Force", "Card")


class GrantedPerk(NamedTuple):
    """Its `uses` and `battles` are those that are left."""

    perk: Perk
    source: str
    card: UUID | None = None


class Fought(NamedTuple):
    """A force's latest battle, with where its lists stood as the paperwork began."""

    header: facts.BattleFought
    half: facts.HalfReported
    result: facts.Result
    card_ids: frozenset[UUID]
    lines_before: int
    purchases_before: int
    victor_bonuses: int = 0
    # What the war gave it for this battle.
    spoils: tuple[Spoil, ...] = ()


@dataclass
class Force:
    id: UUID
    rules: Rules = field(repr=False)
    # Lines and problems are filed under this.
    occasion: Occasion
    requisition_points: int = 0
    supply_limit: int = 0
    supply_used: int = 0
    base_supply: int = 0
    score: int = 0
    # The day of each battle, and the campaign points that it gave.
    scores: list[tuple[date, int]] = field(default_factory=list)
    chapter_scores: Counter[int] = field(default_factory=Counter)
    counters: dict[str, int] = field(default_factory=dict)
    extra_marks: int = 0
    battles_credited: int = 0
    founding_hero_closed: bool = False
    # Whether it has had an opening balance.
    opened: bool = False
    # The proposals that wait for the officer.
    proposals: list[facts.Proposal] = field(default_factory=list)
    # RP that it holds, and that a proposed opening balance would take away.
    rp_in_question: int = 0
    cards: dict[UUID, Card] = field(default_factory=dict)
    results: list[facts.Result] = field(default_factory=list)
    halves: dict[UUID, facts.HalfReported] = field(default_factory=dict)
    answers: dict[UUID, facts.ResultAnswered] = field(default_factory=dict)
    # Each purchase, and the name that its requisition had at the time.
    requisitions: list[tuple[facts.RequisitionBought, str]] = field(default_factory=list)
    # Each is None until a fact gives it.
    faction: str | None = None
    team: str | None = None
    # What the war has given it for as long as the phase lasts.
    phase_spoils: list[Spoil] = field(default_factory=list)
    # What it counts for its alliance, by the id of each half or phase's ending.
    war_points: dict[UUID, int] = field(default_factory=dict)
    # The copy of its codex.
    codex: str = field(default="", repr=False)
    # The ids of the packs whose founding it has had. None has a second, if it is taken up again.
    systems_begun: list[str] = field(default_factory=list)
    trackers: dict[str, Tracked] = field(default_factory=dict)
    perks: list[GrantedPerk] = field(default_factory=list)
    # The armies that have taken the field and are not reported yet, by the id of the battle.
    mustered: dict[UUID, facts.Mustered] = field(default_factory=dict)
    # For each of those battles but the one in hand, the trackers that are set for one battle.
    set_aside: dict[UUID, dict[str, Tracked]] = field(default_factory=dict)
    last_battle: Fought | None = None
    # The cards whose failed tests cost nothing in that battle, and what spared each.
    spared: dict[UUID, str] = field(default_factory=dict)
    # The moments that the fact being folded has brought about, whose steps are still to be taken.
    moments: list[facts.Moment] = field(default_factory=list)
    open_steps: list[facts.StepTaken] = field(default_factory=list)
    # Whether any rules that it has left behind took steps.
    took_steps: bool = False
    # True while it is being carried over from last season.
    arriving: bool = False
    lines: list[Line] = field(default_factory=list)
    problems: list[tuple[Occasion, Problem]] = field(default_factory=list)

    @property
    def serving(self) -> list[Card]:
        return [card for card in self.cards.values() if not card.removed]

    @property
    def crusade_points(self) -> int:
        return sum(card.crusade_points for card in self.serving)

    @property
    def own_lines(self) -> list[Line]:
        """Those that belong to no card."""
        return [line for line in self.lines if line.card is None]

    @property
    def takes_steps(self) -> bool:
        return self.rules.takes_steps and not self.arriving

    def copy(self) -> "Force":
        """One that can be changed. What its lists hold is immutable, and so is shared."""
        twin = _with_own_containers(self)
        twin.cards = {card.id: _with_own_containers(card) for card in self.cards.values()}
        return twin

    def reach(self, kind: facts.MomentKind, card: Card | None = None, entry: str = "") -> None:
        """Note a moment, whose step is taken once the fact has been applied."""
        if self.takes_steps:
            self.moments.append(
                facts.Moment(kind=kind, card=card.id if card else None, entry=entry)
            )

    def post(self, card: Card | None, total: Total, amount: int, text: str) -> None:
        """Change a counted total. Nothing else does, so its lines always add up to it."""
        if amount:
            holder = card or self
            setattr(holder, total, getattr(holder, total) + amount)
            self.lines.append(Line(self.occasion, card.id if card else None, text, total, amount))

    def note(self, card: Card | None, text: str) -> None:
        self.lines.append(Line(self.occasion, card.id if card else None, text))

    @contextmanager
    def changing(self, card: Card, text: str, quietly: bool = False) -> Iterator[None]:
        """Write lines for what the block does to a card's points and Crusade points.

        The force's supply used follows. If neither total moves, `text` is noted, unless `quietly`.
        It covers no other total: XP goes through `experience.gain`, and the rest through `post`.
        """
        before = {total: getattr(card, total) for total in (Total.POINTS, Total.CRUSADE_POINTS)}
        yield
        if not card.removed:
            self.supply_used += card.points - before[Total.POINTS]
        changes = {total: getattr(card, total) - amount for total, amount in before.items()}
        for total, change in changes.items():
            if change:
                self.lines.append(Line(self.occasion, card.id, text, total, change))
        if not (quietly or any(changes.values())):
            self.note(card, text)

    def add_problem(
        self,
        rule: str,
        message: str,
        severity: Severity = Severity.REFUSAL,
        about: Card | None = None,
    ) -> None:
        problem = Problem(rule, message, severity, self.occasion.fact, about.id if about else None)
        self.problems.append((self.occasion, problem))

    def add_problems(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.problems.append((self.occasion, replace(problem, fact=self.occasion.fact)))

    def check_card(self, card_id: UUID) -> Card | None:
        """The card that a fact names. Adds a problem if it is not serving."""
        card = self.cards.get(card_id)
        if card is None:
            message = "That unit was not in this Order of Battle at the time."
            self.add_problem("unknown-card", message, Severity.IMPOSSIBLE)
        elif card.removed:
            self.add_problem("unit-removed", f"{card.name} is no longer in the Order of Battle.")
        return card


@dataclass
class Crusade:
    rules: Rules
    forces: dict[UUID, Force] = field(default_factory=dict)
    battles: dict[UUID, facts.BattleFought] = field(default_factory=dict)
    chapters: list[facts.ChapterBegun] = field(default_factory=list)
    # How many chapters had begun when each battle was fought.
    chapter_of: dict[UUID, int] = field(default_factory=dict)
    pack: Pack = field(default_factory=Pack)
    # The copy of its campaign book. Empty for the club tables.
    book: str = field(default="", repr=False)
    codexes: bool = False
    # Those of its book's war, once that is declared.
    war_rules: WarRules | None = field(default=None, repr=False)
    # It has a fold of its own, and is None in a state that was read without it.
    war: War | None = field(default=None, compare=False)

    @property
    def problems(self) -> list[Problem]:
        of_forces = [problem for force in self.forces.values() for _, problem in force.problems]
        return of_forces + (self.war.problems if self.war else [])

    def copy(self) -> "Crusade":
        """One that can be folded further."""
        twin = _with_own_containers(self)
        twin.forces = {force.id: force.copy() for force in self.forces.values()}
        return twin


def _with_own_containers(holder: Holder) -> Holder:
    """Not through `copy.copy`, which takes three times as long: every step copies its force."""
    twin = object.__new__(type(holder))
    twin.__dict__ = attributes = vars(holder).copy()
    for name in CONTAINERS[type(holder)]:
        attributes[name] = attributes[name].copy()
    return twin


def _containers_of(holder: type[Holder]) -> list[str]:
    return [one.name for one in fields(holder) if get_origin(one.type) in (list, dict, Counter)]


CONTAINERS: dict[type, list[str]] = {
    Crusade: _containers_of(Crusade),
    Force: _containers_of(Force),
    Card: _containers_of(Card),
}
