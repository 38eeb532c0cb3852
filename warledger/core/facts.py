"""What the ledger and every game's engine say to each other: facts go in, problems come out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema, ErrorDetails

from warledger.core.bounds import capped, stop_early
from warledger.core.faults import plain_words

M = TypeVar("M", bound=BaseModel)
# A fact as an entry stores it.
Payload = dict[str, Any]
# Merely to list more of pydantic's errors than this would keep everyone else waiting.
MOST_FAULTS_READ = 5_000


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        schema = handler(source)
        stop_early(handler.resolve_ref_schema(schema))
        return schema


def _errors(error: ValidationError) -> list[ErrorDetails]:
    if error.error_count() <= MOST_FAULTS_READ:
        return error.errors()
    message = f"There are {error.error_count():,} faults, which is too many to list"
    return [ErrorDetails(type="too_many_faults", loc=(), msg=message, input=None)]


def faults(error: ValidationError, data: Any = None) -> list[str]:
    """Each of pydantic's errors as a sentence, with entries of `data` called by their names."""
    sentences = []
    for fault in _errors(error):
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
        sentences.append(f"{where}{': ' if where else ''}{plain_words(fault)}.")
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
        every = list(problems)
        overridable = all(problem.severity is Severity.REFUSAL for problem in every)
        # The last stands for the rest, so it can be set aside only if they all can.
        severity = Severity.REFUSAL if overridable else Severity.IMPOSSIBLE
        shown = capped(every, lambda rest: Problem("more-faults", rest, severity))
        # A message may quote JSON input, which can hold half a character that cannot be sent back.
        self.problems = [
            replace(p, message=p.message.encode(errors="replace").decode()) for p in shown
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
        fields = (".".join(map(str, fault["loc"])) for fault in _errors(error))
        raise Refused(
            Problem("invalid", sentence, Severity.IMPOSSIBLE, field=field)
            for sentence, field in zip(faults(error), fields, strict=True)
        ) from error
