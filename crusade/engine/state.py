"""What a fold builds: forces and their cards, with the lines that explain every total."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple, TypeVar
from uuid import UUID

from crusade.engine import facts, tables
from crusade.engine.house_rules import Pack
from crusade.engine.rules import Rank, Rules
from crusade.engine.tables import Award, Bar, CardEffect, Perk, Scar, Tracked
from warledger.core.facts import Problem, Severity
from warledger.core.names import slugify
from warledger.core.stats import StatBlock

CONTAINERS = {list, dict, Counter}
Holder = TypeVar("Holder", "Crusade", "Force", "Card")


class Total(StrEnum):
    """The totals that lines add up to, each named as its attribute on `Card` or `Force`."""

    XP = "xp"
    KILLS = "kills"
    BATTLES_FOUGHT = "battles_fought"
    BATTLES_SURVIVED = "battles_survived"
    TIMES_MARKED = "times_marked"
    POINTS = "points"
    CRUSADE_POINTS = "crusade_points"
    REQUISITION_POINTS = "requisition_points"
    SUPPLY_LIMIT = "supply_limit"
    SCORE = "score"
    COUNTERS = "counters"


class Occasion(NamedTuple):
    """The fact being folded, as a history shows it."""

    fact: UUID
    title: str
    battle: UUID | None = None


class Line(NamedTuple):
    """One line of a history: a change to a total, or only a note."""

    occasion: Occasion
    card: UUID | None
    text: str
    total: Total | None = None
    amount: int = 0
    # The counter that it changes, under the name that it had at the time.
    counter: tables.Counter | None = None


@dataclass(frozen=True)
class Honour:
    id: UUID
    kind: str
    # The ids of its entries in the rules.
    slugs: tuple[str, ...]
    name: str
    effect: str
    weapon: str = ""
    crusade_points: int | None = None


@dataclass(frozen=True)
class FailedTest:
    """A failed Out of Action test, and what the unit could pay for it at that moment."""

    occasion: Occasion
    scars: tuple[Scar, ...]
    honours: tuple[Honour, ...]
    scar_tables: tuple[tables.ScarTable, ...] = ()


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


@dataclass
class Card:
    id: UUID
    name: str
    profile: facts.Profile
    rules: Rules = field(repr=False)
    enhancement: facts.Enhancement | None = None
    edited_stats: StatBlock | None = None
    xp: int = 0
    kills: int = 0
    battles_fought: int = 0
    battles_survived: int = 0
    times_marked: int = 0
    honours: list[Honour] = field(default_factory=list)
    # Worth Crusade points, as a Mighty Champion's is, but no rule about honours touches them.
    abilities: list[Honour] = field(default_factory=list)
    scars: list[Scar] = field(default_factory=list)
    failed_tests: list[FailedTest] = field(default_factory=list)
    # Earned otherwise than by rank.
    bonus_honours: int = 0
    # Taken, declined, or traded for an Enhancement.
    honours_claimed: int = 0
    legendary_veterans: bool = False
    came_as_veteran: bool = False
    # How it left the Order of Battle. Empty while it serves.
    fate: str = ""
    # How far below its datasheet its player has priced it, until the officer settles that.
    below_datasheet: int = 0
    # By the counter's id.
    counters: dict[str, int] = field(default_factory=dict)
    trackers: dict[str, Tracked] = field(default_factory=dict)
    # Whether it has gained or lost each keyword that a rule has changed.
    keyword_changes: dict[str, bool] = field(default_factory=dict)

    def has(self, *keywords: str) -> bool:
        """Whether the unit has any of these keywords."""
        return not set(keywords).isdisjoint(self.keywords)

    @property
    def keywords(self) -> tuple[str, ...]:
        profile = self.profile
        keywords = profile.keywords + (profile.faction_keywords or self.rules.faction_keywords)
        if self.rules.systems:
            # The packs use a datasheet's name as one of its keywords.
            keywords += (profile.datasheet.upper(),)
            keywords += self.rules.datasheet_keywords.get(slugify(profile.datasheet), ())
        if not self.keyword_changes:
            return keywords
        every = keywords + tuple(self.keyword_changes)
        return tuple(keyword for keyword in every if self.keyword_changes.get(keyword, True))

    def honour(self, entry_id: str) -> Honour | None:
        """Its trait, relic or award with this id, whether or not that takes a slot."""
        held = self.honours + self.abilities
        return next((honour for honour in held if honour.slugs == (entry_id,)), None)

    def holds(self, entry_id: str) -> bool:
        """Whether it has this honour or this scar."""
        return bool(self.honour(entry_id)) or any(scar.id == entry_id for scar in self.scars)

    def entry_of(self, honour: Honour) -> CardEffect | None:
        """None for a weapon modification, and for an honour that the rules lack."""
        return self.rules.honour.get((honour.kind, honour.slugs[0])) if honour.slugs else None

    @property
    def losable_honours(self) -> list[Honour]:
        """Those that a Devastating Blow can take, or that can be dropped to make room."""
        return [honour for honour in self.honours if not self._is_permanent(honour)]

    def _is_permanent(self, honour: Honour) -> bool:
        entry = self.entry_of(honour)
        return isinstance(entry, Award) and entry.permanent

    def barred_by(self, bar: Bar) -> Scar | None:
        return next((scar for scar in self.scars if bar in scar.bars), None)

    def change_profile(self, **changes: object) -> None:
        self.profile = self.profile.model_copy(update=changes)

    @property
    def removed(self) -> bool:
        return bool(self.fate)

    @property
    def has_fought(self) -> bool:
        return self.came_as_veteran or self.battles_fought > 0

    @property
    def is_blank(self) -> bool:
        """Whether nothing has happened to it yet, here or before it came."""
        has_counts = any(getattr(self, total) for total in facts.CAREER_TOTALS)
        holds_anything = self.honours or self.abilities or self.scars or self.legendary_veterans
        return not (has_counts or holds_anything)

    @property
    def points(self) -> int:
        return self.profile.points

    @property
    def progresses(self) -> bool:
        """Whether it gains XP, honours and scars."""
        if self.profile.outside_progression:
            return False
        return not self.has(*self.rules.experience.outside_progression)

    @property
    def xp_cap(self) -> int | None:
        uncapped = self.has("CHARACTER") or self.legendary_veterans
        return None if uncapped else self.rules.experience.cap

    @property
    def most_honours(self) -> int:
        limits = self.rules.honours
        return limits.most_uncapped if self.xp_cap is None else limits.most

    @property
    def rank(self) -> Rank:
        return self.rules.experience.rank_at(self.xp)

    @property
    def honours_earned(self) -> int:
        return self.rules.experience.ranks_gained(self.xp) + self.bonus_honours

    @property
    def pending_honours(self) -> int:
        """Counted rather than listed, so that an honour taken early is not offered again."""
        return 0 if self.removed else max(0, self.honours_earned - self.honours_claimed)

    def worth(self, honour: Honour) -> int:
        if honour.crusade_points is not None:
            return honour.crusade_points
        points = self.rules.honours
        return points.titanic_crusade_points if self.has("TITANIC") else points.crusade_points

    def scar_worth(self, scar: Scar) -> int:
        if scar.crusade_points is not None:
            return scar.crusade_points
        return self.rules.out_of_action.scar_crusade_points

    @property
    def crusade_points(self) -> int:
        gained = sum(map(self.worth, self.honours + self.abilities))
        return gained + sum(map(self.scar_worth, self.scars))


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
    # None until a fact gives it.
    faction: str | None = None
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

    @property
    def problems(self) -> list[Problem]:
        return [problem for force in self.forces.values() for _, problem in force.problems]

    def copy(self) -> "Crusade":
        """One that can be folded further."""
        twin = _with_own_containers(self)
        twin.forces = {force.id: force.copy() for force in self.forces.values()}
        return twin


def _with_own_containers(holder: Holder) -> Holder:
    """Not through `copy.copy`, which takes three times as long: every step copies its force."""
    twin = object.__new__(type(holder))
    twin.__dict__ = {
        name: value.copy() if type(value) in CONTAINERS else value
        for name, value in vars(holder).items()
    }
    return twin
