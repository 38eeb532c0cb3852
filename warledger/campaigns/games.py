"""What a game gives the foundation. Each registers itself from its AppConfig."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar
from uuid import UUID

from django.db.models import Q

from warledger.campaigns.projection import Projection
from warledger.facts import Fact, Problem

if TYPE_CHECKING:
    from warledger.campaigns.models import Campaign, Seat


class Folded(Protocol):
    @property
    def problems(self) -> Sequence[Problem]: ...


State = TypeVar("State", bound=Folded)
Rows = TypeVar("Rows", bound=Projection)
Subjects = Collection[UUID] | None
Waivers = Collection[tuple[UUID | None, str]]


@dataclass(frozen=True)
class Summons:
    """One thing that a campaign is waiting for a player to do."""

    seat: "Seat"
    title: str
    note: str
    action: str
    url: str


class Game(ABC, Generic[State, Rows]):
    slug: str
    name: str
    app: str
    officer_title: str

    @abstractmethod
    def default_rules(self) -> dict[str, Any]: ...

    @abstractmethod
    def parse(self, payload: Mapping[str, Any]) -> Fact: ...

    @abstractmethod
    def entries_about(self, subjects: Collection[UUID]) -> Q:
        """The entries that a fold of only these subjects needs."""

    @abstractmethod
    def fold(self, campaign: "Campaign", story: Sequence[Any]) -> State: ...

    @abstractmethod
    def project(
        self, campaign: "Campaign", state: State, subjects: Subjects, waivers: Waivers
    ) -> Rows:
        """The rows that pages read, brought up to date in memory."""

    @abstractmethod
    def waiting_on(self, seats: Sequence["Seat"]) -> list[Summons]: ...

    @abstractmethod
    def overview(self, campaign: "Campaign") -> dict[str, Any]:
        """Context for the game's `overview.html`."""

    @abstractmethod
    def load_sample(self) -> "Campaign": ...


GAMES: dict[str, Game[Any, Any]] = {}


def register(game: Game[Any, Any]) -> None:
    GAMES[game.slug] = game
