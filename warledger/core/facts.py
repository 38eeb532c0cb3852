"""What the ledger and every game's engine say to each other: facts go in, problems come out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema

from warledger.core.bounds import capped, stop_early
from warledger.core.faults import faults, listed

M = TypeVar("M", bound=BaseModel)
# A fact as an entry stores it.
Payload = dict[str, Any]


class Value(BaseModel):
    """Data that never changes, and that refuses any field that it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        schema = handler(source)
        stop_early(handler.resolve_ref_schema(schema))
        return schema


class Fact(Value):
    """The payload of a ledger entry. Its corrections carry the same `id`."""

    id: UUID
    kind: str
    # Whether it completes an earlier fact, as a scar that is chosen late completes its battle.
    reaches_back: ClassVar[bool] = False

    @property
    def subject(self) -> UUID | None:
        """Whose fact this is, or None when it is the whole campaign's."""
        return None

    @property
    def is_worked_out(self) -> bool:
        """Whether the game wrote it by itself, so that nobody typed it, and nobody voids it."""
        return False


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
        problems = list(problems)
        overridable = all(problem.severity is Severity.REFUSAL for problem in problems)
        # In a long list one problem counts those left out. It is overridable only if they all are.
        severity = Severity.REFUSAL if overridable else Severity.IMPOSSIBLE
        shown = capped(problems, lambda count: Problem("more-faults", count, severity))
        # A message may quote a lone surrogate from JSON input, which UTF-8 cannot encode.
        self.problems = [
            replace(problem, message=problem.message.encode(errors="replace").decode())
            for problem in shown
        ]
        super().__init__(" ".join(problem.message for problem in self.problems))

    @classmethod
    def outright(cls, rule: str, message: str, field: str = "") -> "Refused":
        """A refusal that no officer can override."""
        return cls([Problem(rule, message, Severity.IMPOSSIBLE, field=field)])

    @property
    def overridable(self) -> bool:
        return all(problem.severity is Severity.REFUSAL for problem in self.problems)


def parsed(shape: type[M], data: object) -> M:
    """A value from outside, or a refusal that names each fault."""
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        fields = (".".join(map(str, fault["loc"])) for fault in listed(error))
        raise Refused(
            Problem("invalid", sentence, Severity.IMPOSSIBLE, field=field)
            for sentence, field in zip(faults(error), fields, strict=True)
        ) from error
