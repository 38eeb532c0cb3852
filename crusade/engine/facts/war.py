"""Facts about a book's war, and those that pass between the war and a force.

A force folds without the war, and the war without the forces' cards. So what each needs of the
other is a fact, which every write keeps up to date: `SpoilsGiven` and `PointsCounted`.
"""

from datetime import date
from typing import ClassVar, Literal
from uuid import UUID

from pydantic import PositiveInt

from crusade.engine.facts.base import ForceFact
from crusade.engine.tables.wars import Spoil, WarRules
from warledger.core.facts import Fact
from warledger.core.names import RuleId


class TeamJoined(ForceFact):
    """The force's team from here on, or none. An alliance is a team with the alliance's name."""

    kind: Literal["team-joined"] = "team-joined"
    team: str
    # The team that its row had before any fact gave it one.
    opening: bool = False

    @property
    def is_worked_out(self) -> bool:
        return self.opening


class WarDeclared(Fact):
    """The first phase begins. The ledger keeps its own copy of the war's rules."""

    kind: Literal["war-declared"] = "war-declared"
    rules: WarRules
    alliances: tuple[RuleId, ...]
    declared_on: date
    # The chapter that begins with it.
    chapter: UUID
    # When the desk suggests ending a phase. Whichever comes first counts.
    weeks_a_phase: PositiveInt | None = None
    battles_a_phase: PositiveInt | None = None


class SecretsRevealed(Fact):
    kind: Literal["secrets-revealed"] = "secrets-revealed"
    phase: PositiveInt


class PhaseEnded(Fact):
    """The next phase begins, unless this was the last."""

    kind: Literal["phase-ended"] = "phase-ended"
    phase: PositiveInt
    ended_on: date
    chapter: UUID
    # The alliances in an order drawn by lot, for any tie that the book settles that way.
    lots: tuple[RuleId, ...] = ()
    # What was chosen as the phase was counted, by the name of each question.
    choices: dict[RuleId, RuleId] = {}


class Decided(Fact):
    """An alliance's answer to a decision. It counts from when it was put, however late it comes."""

    kind: Literal["decided"] = "decided"
    phase: PositiveInt
    alliance: RuleId
    name: RuleId
    # The side of a battle that it is about.
    side: UUID | None = None
    # None only for a reader from whom it is still secret.
    option: RuleId | None
    secret: bool = False


class ScoreAdjusted(Fact):
    """An officer's change to one of an alliance's scores."""

    kind: Literal["score-adjusted"] = "score-adjusted"
    alliance: RuleId
    score: RuleId
    amount: int
    reason: str
    # For a secret score: the phase with whose secrets this is revealed.
    secret_in_phase: PositiveInt | None = None


class SpoilsGiven(ForceFact):
    """What the war gives a force. It takes effect with its cause, wherever it stands."""

    kind: Literal["spoils-given"] = "spoils-given"
    reaches_back: ClassVar[bool] = True
    # A half, a chapter, a phase's beginning, or the force's joining a team.
    cause: UUID
    spoils: tuple[Spoil, ...]

    @property
    def is_worked_out(self) -> bool:
        return True


class PointsCounted(Fact):
    """What a force earned for its alliance in a battle, or held as a phase ended."""

    kind: Literal["points-counted"] = "points-counted"
    force: UUID
    # The half, or the phase's ending.
    cause: UUID
    points: int

    @property
    def is_worked_out(self) -> bool:
        return True


class ArchiveDownloaded(Fact):
    """An officer took an archive while it held secrets. It changes no total."""

    kind: Literal["archive-downloaded"] = "archive-downloaded"
