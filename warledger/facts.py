"""What the ledger and every game's engine say to each other: facts go in, problems come out."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Fact(Value):
    """The payload of a ledger entry. Its corrections carry the same `id`."""

    id: UUID
    kind: str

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

    @property
    def stops_a_write(self) -> bool:
        return self.severity in (Severity.REFUSAL, Severity.IMPOSSIBLE)


class Refused(Exception):
    """The rules do not allow what was asked, and nothing was changed."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(" ".join(problem.message for problem in self.problems))

    @classmethod
    def outright(cls, rule: str, message: str) -> "Refused":
        return cls([Problem(rule, message, Severity.IMPOSSIBLE)])

    @property
    def overridable(self) -> bool:
        return all(problem.severity is Severity.REFUSAL for problem in self.problems)
