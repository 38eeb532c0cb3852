"""A unit as a fold has it, with its honours and scars."""

from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from crusade.engine import facts, tables
from crusade.engine.rules import Rank, Rules
from crusade.engine.state.lines import Occasion
from crusade.engine.tables import Award, Bar, CardEffect, Scar, Tracked
from warledger.core.names import slugify
from warledger.core.stats import StatBlock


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


class Printed(NamedTuple):
    """The keywords that a profile has under some rules, before any is gained or lost."""

    profile: facts.Profile
    rules: Rules
    keywords: tuple[str, ...]
    as_a_set: frozenset[str]

    @classmethod
    def of(cls, profile: facts.Profile, rules: Rules) -> "Printed":
        keywords = profile.keywords + (profile.faction_keywords or rules.faction_keywords)
        if rules.systems:
            # The packs use a datasheet's name as one of its keywords.
            keywords += (profile.datasheet.upper(),)
            keywords += rules.datasheet_keywords.get(slugify(profile.datasheet), ())
        return cls(profile, rules, keywords, frozenset(keywords))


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
    _cached_printed: Printed | None = field(default=None, init=False, repr=False, compare=False)

    def has(self, *keywords: str) -> bool:
        """Whether the unit has any of these keywords."""
        own = set(self.keywords) if self.keyword_changes else self._printed().as_a_set
        return not own.isdisjoint(keywords)

    def _printed(self) -> Printed:
        """Cached, since one battle asks each unit about its keywords a dozen times."""
        printed = self._cached_printed
        if not (printed and printed.profile is self.profile and printed.rules is self.rules):
            printed = self._cached_printed = Printed.of(self.profile, self.rules)
        return printed

    @property
    def keywords(self) -> tuple[str, ...]:
        keywords = self._printed().keywords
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
