"""What the ledger needs from a game to read its facts, fold them and make its rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, Protocol, TypeVar
from uuid import UUID

from django.db.models import Q

from warledger.core.facts import Fact, Payload, Problem, Refused
from warledger.ledger.projection import Projection
from warledger.models import Campaign


class HasProblems(Protocol):
    @property
    def problems(self) -> Sequence[Problem]: ...


State = TypeVar("State", bound=HasProblems)
Rows = TypeVar("Rows", bound=Projection)
# Whose facts a fold needs, such as a few forces. None is everyone.
Subjects = Collection[UUID] | None
# Each is a fact's id, and a rule that an officer has set aside for that fact.
Waivers = Collection[tuple[UUID | None, str]]


class LaterFormat(Refused):
    """A fact is in a format that only a later release can read."""


class GameFacts(ABC, Generic[State, Rows]):
    # `Campaign.system`, which is also the label of the game's Django app.
    slug: str
    # The first makes format 2 of format 1, the next format 3 of format 2, and so on.
    upgrades: Sequence[Callable[[Payload], Payload]] = ()

    @property
    def format(self) -> int:
        """The format in which facts are written."""
        return len(self.upgrades) + 1

    def read(self, payload: Payload, format: int) -> Fact:
        """A stored fact in today's shape. Entries never change, so it is upgraded on reading."""
        if format > self.format:
            message = "This was written by a later release of Warledger. Upgrade to open it."
            raise LaterFormat.outright("later-format", message)
        for upgrade in self.upgrades[format - 1 :]:
            payload = upgrade(payload)
        return self.parse(payload)

    @abstractmethod
    def parse(self, payload: Payload) -> Fact:
        """A payload in today's format. Anything stored goes through `read`."""

    @abstractmethod
    def entries_about(self, subjects: Collection[UUID]) -> Q:
        """The entries that a fold of only these subjects needs."""

    def folded_for(self, fact: Any) -> Subjects:
        """The subjects whose folds need this fact, or None if every fold does."""
        return None

    @abstractmethod
    def fold(self, campaign: Campaign, story: Sequence[Any], subjects: Subjects) -> State: ...

    @abstractmethod
    def project(
        self,
        campaign: Campaign,
        state: State,
        subjects: Subjects,
        waivers: Waivers,
        before: State | None = None,
    ) -> Rows:
        """The rows that pages read, brought up to date in memory.

        With the state `before` a write, the rows that it cannot have changed need not be read.
        """
