"""What a game gives the foundation. Each registers itself from its AppConfig."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar
from uuid import UUID

from django.db.models import Q

from warledger.campaigns.projection import Projection
from warledger.facts import Fact, Problem, Refused, Value

if TYPE_CHECKING:
    from warledger.campaigns.access import Actor, Role
    from warledger.campaigns.ledger import Writer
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
    # Whether one press does it, instead of leading to a page.
    post: bool = False


@dataclass(frozen=True)
class Step:
    """A link on the officer's desk, or with `post` a button."""

    label: str
    url: str
    post: bool = False


@dataclass(frozen=True)
class Matter:
    """One thing on the officer's desk, and the ways to settle it."""

    heading: str
    title: str
    note: str
    steps: Sequence[Step]


@dataclass(frozen=True)
class Flag:
    """A fact that no longer fits the rules, and that no officer has ruled on."""

    fact: UUID
    rule: str
    message: str
    where: str
    about: UUID | None = None
    may_choose_again: bool = False
    # The game's own ways to settle it.
    steps: Sequence[Step] = ()


class Past(ABC):
    """What the foundation needs from a game to show, void, restore and undo its facts."""

    @abstractmethod
    def subjects_of(self, story: Sequence[Any]) -> Subjects:
        """Whose state these facts bear on."""

    @abstractmethod
    def record_of(self, fact: Any) -> Collection[UUID]:
        """The facts that are read and restored together with this one."""

    @abstractmethod
    def tell(self, campaign: "Campaign", story: Sequence[Any]) -> list[list[str]]:
        """Each fact in words."""

    @abstractmethod
    def edit_url(self, campaign: "Campaign", fact: Any) -> str: ...

    @abstractmethod
    def flags(self, campaign: "Campaign") -> list[Flag]: ...

    @abstractmethod
    def void(self, writer: "Writer[Any, Any]", fact: Any, summary: str) -> None: ...

    @abstractmethod
    def choose_again(
        self, writer: "Writer[Any, Any]", fact: Any, about: UUID | None, summary: str
    ) -> None: ...

    @abstractmethod
    def undoable(
        self, writer: "Writer[Any, Any]", story: Sequence[Any], made: Collection[UUID]
    ) -> Sequence[Fact]:
        """Those of an action's facts that its author may take back. Some it `made` anew."""

    @abstractmethod
    def undone(self, story: Sequence[Any]) -> None:
        """Reopen the drafts that these facts had closed."""

    def restored(self, writer: "Writer[Any, Any]") -> None:  # noqa: B027
        """Stage whatever must go back together with the versions that a restore has staged."""

    def as_seen_by(self, role: "Role", story: Sequence[Any]) -> Sequence[Any]:
        """These facts without what is still secret from this reader."""
        return story


class Game(ABC, Generic[State, Rows]):
    slug: str
    name: str
    app: str
    officer_title: str
    past: Past
    # The shape of what `describe` gives. An archive finds the ids in it by their type.
    words: type[Value]
    # The rules whose flags the game's `desk` sums up, so that each needs no row of its own.
    flags_summed_up: Collection[str] = ()
    # Whether players can bring anything into the next season.
    carries_over = False

    @abstractmethod
    def default_rules(self) -> dict[str, Any]: ...

    @abstractmethod
    def rules_in_force(self, campaign: "Campaign") -> Value: ...

    @abstractmethod
    def parse(self, payload: Mapping[str, Any]) -> Fact: ...

    @abstractmethod
    def entries_about(self, subjects: Collection[UUID]) -> Q:
        """The entries that a fold of only these subjects needs."""

    def folded_for(self, fact: Any) -> Subjects:
        """The subjects whose folds need this fact, or None if every fold does."""
        return None

    @abstractmethod
    def fold(self, campaign: "Campaign", story: Sequence[Any]) -> State: ...

    @abstractmethod
    def project(
        self,
        campaign: "Campaign",
        state: State,
        subjects: Subjects,
        waivers: Waivers,
        before: State | None = None,
    ) -> Rows:
        """The rows that pages read, brought up to date in memory.

        With the state `before` a write, the rows that it cannot have changed need not be read.
        """

    def follow_up(self, writer: "Writer[State, Rows]", state: State) -> bool:
        """Stage what follows from a write that has passed its checks, and say if there was any."""
        return False

    def enlist(self, actor: "Actor", seat: "Seat", details: Mapping[str, Any]) -> None:
        """Apply what was sent with a new seat beyond its name."""
        raise Refused.outright(
            "not-in-this-game", f"A {self.name} seat has no {' or '.join(details)}."
        )

    def seat_renamed(self, campaign: "Campaign") -> None:
        """Bring up to date any rows that quote a player's name. Called under the lock."""

    def seat_details(self, campaign: "Campaign") -> dict[UUID, dict[str, Any]]:
        return {}

    @abstractmethod
    def waiting_on(self, seats: Sequence["Seat"]) -> list[Summons]: ...

    @abstractmethod
    def overview(self, role: "Role") -> dict[str, Any]:
        """Context for the game's `overview.html`."""

    @abstractmethod
    def desk(self, campaign: "Campaign") -> list[Matter]: ...

    def lost_by_carrying_over(self, campaign: "Campaign") -> list[Problem]:
        """What should be settled before the players move on to the next season."""
        return []

    @abstractmethod
    def next_season(
        self,
        actor: "Actor",
        old: "Campaign",
        new: "Campaign",
        seats: Mapping[UUID, "Seat"],
        carry_over: bool,
    ) -> None:
        """Set up `new` from `old`. `seats` are the new ones, by the ids of the old."""

    @abstractmethod
    def describe(self, campaign: "Campaign") -> dict[str, Any]:
        """For an archive: the words that the game keeps outside the ledger."""

    @abstractmethod
    def restore(
        self, campaign: "Campaign", words: Mapping[str, Any], project: Callable[[], None]
    ) -> None:
        """Put those words back, calling `project` when the ledger's rows can be made."""

    @abstractmethod
    def load_sample(self) -> "Campaign": ...


GAMES: dict[str, Game[Any, Any]] = {}


def register(game: Game[Any, Any]) -> None:
    GAMES[game.slug] = game
