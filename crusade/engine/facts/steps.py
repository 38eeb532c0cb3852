"""Steps: what a force's packs asked at one moment, the answers, and the effects that they gave."""

from typing import ClassVar, Literal
from uuid import UUID

from pydantic import PositiveInt

from crusade.engine.facts.base import ForceFact
from crusade.engine.facts.effects import Effect
from warledger.core.facts import Value

MomentKind = Literal[
    "founding",
    "new-unit",
    "unit-removed",
    "new-rank",
    "new-honour",
    "new-scar",
    "purchase",
    "before-battle",
    "battle-ends",
    "failed-test",
    "after-battle",
    "spoils",
]


class Moment(Value):
    """Something that a fact brings about, at which a system may have its say."""

    kind: MomentKind
    card: UUID | None = None
    # The id of the rank, honour, scar, requisition or spoil.
    entry: str = ""
    battle: UUID | None = None


class Choosable(Value):
    """An option. A unit or an honour has an `id`, so that an archive can renew it."""

    label: str
    slug: str = ""
    id: UUID | None = None

    @property
    def value(self) -> str:
        return str(self.id or self.slug)


class Named(Value):
    """A step knows a question by its name, and by the unit that it is `about`."""

    name: str
    about: UUID | None = None

    @property
    def key(self) -> str:
        return f"{self.name}-{self.about}" if self.about else self.name


class Question(Named):
    kind: Literal["yes-no", "number", "dice", "choice", "choices"]
    label: str
    # The bounds of a number or of each die, or how many options are to be chosen.
    min: int = 0
    max: int = 1
    dice: int = 0
    options: tuple[Choosable, ...] = ()
    # What was wrong with its last answer.
    fault: str = ""


class Answer(Named):
    # A number, the dice, or 1 for yes and 0 for no.
    numbers: tuple[int, ...] = ()
    chosen: tuple[Choosable, ...] = ()
    by_app: bool = False
    # The question and its answer, for the record.
    words: str = ""


class StepTaken(ForceFact):
    """It takes effect at its moment, wherever it stands in the story.

    A step with `questions` is open. It has no effects yet, unless a correction has reopened it.
    """

    kind: Literal["step-taken"] = "step-taken"
    reaches_back: ClassVar[bool] = True
    # The fact that brought its moment about.
    cause: UUID
    moment: Moment
    title: str
    questions: tuple[Question, ...] = ()
    # Every answer that was ever given, so that no correction asks a question twice.
    answers: tuple[Answer, ...] = ()
    effects: tuple[Effect, ...] = ()
    # Why its pack does not allow the purchase that caused it.
    objection: str = ""


class Mustered(ForceFact):
    """An army takes the field. It is written only if the force's packs act before a battle."""

    kind: Literal["mustered"] = "mustered"
    battle: UUID
    units: tuple[UUID, ...]
    warlord: UUID | None = None
    points_limit: PositiveInt
    mission_id: str = ""


class ChangedByHand(ForceFact):
    """Trackers that were set, or an honour that was written, outside any rule."""

    kind: Literal["changed-by-hand"] = "changed-by-hand"
    reason: str
    effects: tuple[Effect, ...]
    # A player's change stands at once, and is shown at the desk.
    by_officer: bool = False


class TrackersCarried(ForceFact):
    """What a force's packs kept last season. It ends the force's arrival in this one."""

    kind: Literal["trackers-carried"] = "trackers-carried"
    effects: tuple[Effect, ...]
