"""What the ledger and every game's engine say to each other: facts go in, problems come out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from pydantic import BaseModel, ConfigDict, ValidationError

M = TypeVar("M", bound=BaseModel)


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def faults(error: ValidationError, data: Any = None) -> list[str]:
    """Each of pydantic's errors as a sentence, with entries of `data` called by their names."""
    sentences = []
    for fault in error.errors():
        place, steps = data, []
        for step in fault["loc"]:
            if isinstance(step, int) and isinstance(place, list) and step < len(place):
                place = place[step]
                name = place.get("name") if isinstance(place, Mapping) else None
                steps.append(name if name and isinstance(name, str) else f"number {step + 1}")
            else:
                place = place.get(step) if isinstance(place, Mapping) else None
                steps.append(str(step))
        where = " › ".join(f"{step:.100}" for step in steps)
        sentences.append(
            f"{where}{': ' if where else ''}{fault['msg'].removeprefix('Value error, ')}."
        )
    return sentences


class Fact(Value):
    """The payload of a ledger entry. Its corrections carry the same `id`."""

    id: UUID
    kind: str
    # Whether it takes effect inside an earlier fact, wherever it stands in the story.
    reaches_back: ClassVar[bool] = False

    @property
    def subject(self) -> UUID | None:
        """Whose fact this is, or None when it is the whole campaign's."""
        return None


class Severity(StrEnum):
    WARNING = "warning"  # worth saying beforehand, and forgotten afterwards
    FLAG = "flag"  # recorded, and shown to the officer
    REFUSAL = "refusal"  # stops a write, unless an officer overrides it
    IMPOSSIBLE = "impossible"  # stops a write, whoever asks


@dataclass(frozen=True)
class Problem:
    rule: str
    message: str
    severity: Severity = Severity.REFUSAL
    fact: UUID | None = None
    # The part of the fact that it concerns, when that part can be chosen again by itself.
    about: UUID | None = None
    # The input that would settle it.
    field: str = ""

    @property
    def stops_a_write(self) -> bool:
        return self.severity in (Severity.REFUSAL, Severity.IMPOSSIBLE)


class Refused(Exception):
    """The rules do not allow what was asked, and nothing was changed."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        # A message may quote JSON input, which can hold half a character that cannot be sent back.
        self.problems = [
            replace(p, message=p.message.encode(errors="replace").decode()) for p in problems
        ]
        super().__init__(" ".join(problem.message for problem in self.problems))

    @classmethod
    def outright(cls, rule: str, message: str, field: str = "") -> "Refused":
        return cls([Problem(rule, message, Severity.IMPOSSIBLE, field=field)])

    @property
    def overridable(self) -> bool:
        return all(problem.severity is Severity.REFUSAL for problem in self.problems)


def parsed(shape: type[M], data: object) -> M:
    """A value from outside, or a refusal that names each fault."""
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        fields = (".".join(map(str, fault["loc"])) for fault in error.errors())
        raise Refused(
            Problem("invalid", sentence, Severity.IMPOSSIBLE, field=field)
            for sentence, field in zip(faults(error), fields, strict=True)
        ) from error
