"""What a game gives the services that every game shares. Each registers itself in `apps.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from warledger.access import Actor, Role
from warledger.core.facts import Fact, Problem, Refused, Value
from warledger.ledger.flags import Flag
from warledger.ledger.game_facts import GameFacts, Rows, State, Subjects
from warledger.ledger.locks import locked, require_open
from warledger.ledger.writer import Writer
from warledger.ledger.writes import WriteOptions
from warledger.models import Campaign, Seat, Topic


class BookChoice(NamedTuple):
    """A campaign book that a new campaign can play."""

    slug: str
    name: str


class PictureSubject(NamedTuple):
    """Something that can have pictures."""

    kind: str
    id: UUID
    name: str
    path: str
    # The players who may add one. An officer always may.
    seats: Collection[UUID] = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.path


class GameCorrections(ABC):
    """A game's part in showing, voiding, restoring and undoing its facts."""

    @abstractmethod
    def subjects_of(self, story: Sequence[Any]) -> Subjects:
        """Whose state these facts bear on."""

    @abstractmethod
    def record_of(self, fact: Any) -> Collection[UUID]:
        """The facts that are read and restored together with this one."""

    @abstractmethod
    def describe(self, campaign: Campaign, story: Sequence[Any]) -> list[list[str]]:
        """Each fact in words: a headline, which the log quotes, and then its details."""

    @abstractmethod
    def flags(self, campaign: Campaign) -> list[Flag]: ...

    @abstractmethod
    def void(self, writer: Writer[Any, Any], fact: Any, summary: str) -> None: ...

    @abstractmethod
    def choose_again(
        self, writer: Writer[Any, Any], fact: Any, about: UUID | None, summary: str
    ) -> None: ...

    @abstractmethod
    def undoable(
        self, writer: Writer[Any, Any], story: Sequence[Any], added: Collection[UUID]
    ) -> Sequence[Fact]:
        """Those of an action's facts that its author may take back.

        `added` are the ones that the action wrote first. It only changed the others.
        """

    def after_undo(self, story: Sequence[Any]) -> None:  # noqa: B027
        """Reopen the drafts that these facts had closed."""

    def complete_restore(self, writer: Writer[Any, Any]) -> None:  # noqa: B027
        """Stage whatever must go back together with the versions that a restore has staged."""

    def as_seen_by(self, role: Role, story: Sequence[Any]) -> Sequence[Any]:
        """These facts without what is still secret from this reader."""
        return story


class Game(GameFacts[State, Rows]):
    corrections: GameCorrections
    # The shape of what `archive_words` gives. An archive finds the ids in it by their type.
    words: type[Value]
    # What it has news of, in the order that an officer is offered them.
    topics: Sequence[Topic]
    # Whether players can bring anything into the next season.
    carries_over = False
    # Whether players have forces that they can share by a link.
    shares_forces = False

    @contextmanager
    def writing(
        self,
        campaign_id: UUID,
        actor: Actor,
        options: WriteOptions,
        subjects: Subjects | Callable[[], Subjects] = None,
    ) -> Iterator[Writer[State, Rows]]:
        """Lock a campaign, and open its ledger for one of its members to write to.

        Give subjects that depend on stored rows as a function, which is called under the lock.
        """
        with _for_a_write(campaign_id, options) as campaign:
            role = actor.role_in(campaign)
            role.require_seat()
            if campaign.system != self.slug:
                raise Http404
            if options.override:
                role.require_officer()
            if not options.even_frozen:
                require_open(campaign)
            if callable(subjects):
                subjects = subjects()
            writer = Writer(
                self,
                campaign,
                subjects,
                role=role,
                options=options,
                work_out=self.work_out,
                follow_up=self.follow_up,
                posting=self.posting,
            )
            if options.corrects:
                writer.require_correction()
            yield writer

    def work_out(self, writer: Writer[State, Rows]) -> None:
        """Stage what is worked out from a write. It rolls no dice, so previews show it."""

    def follow_up(self, writer: Writer[State, Rows], state: State) -> bool:
        """Stage what follows from a write that has passed its checks, and say if there was any."""
        return False

    @abstractmethod
    def posting(self, writer: Writer[State, Rows], state: State) -> AbstractContextManager[None]:
        """Surrounds the saving of a write, and queues its news once it is saved."""

    @abstractmethod
    def default_rules(self) -> dict[str, Any]: ...

    @abstractmethod
    def rules_in_force(self, campaign: Campaign) -> Value: ...

    def rules_as_json(self, campaign: Campaign) -> dict[str, Any]:
        """The rules in force, as the API gives them."""
        return self.rules_in_force(campaign).model_dump(mode="json")

    def books(self) -> list[BookChoice]:
        """The one to suggest comes first. Empty for a game that has no choice of books."""
        return []

    def book_of(self, campaign: Campaign) -> str | None:
        return None

    def plays_codexes(self, campaign: Campaign) -> bool:
        return False

    def choose_packs(self, actor: Actor, campaign: Campaign, book: str, codexes: bool) -> None:
        """Give a new campaign the book or the codexes that were asked for."""
        message = f"A {campaign.game_name} campaign has no choice of book, and no codexes."
        raise Refused.outright("not-in-this-game", message, "book" if book else "codexes")

    def enlist(self, actor: Actor, seat: Seat, details: Mapping[str, Any]) -> None:
        """Apply what was sent with a new seat beyond its name."""
        message = f"A {seat.campaign.game_name} seat has no {' or '.join(details)}."
        raise Refused.outright("not-in-this-game", message)

    def seat_renamed(self, campaign: Campaign) -> None:
        """Bring up to date any rows that quote a player's name. Called under the lock."""

    def seat_details(self, campaign: Campaign) -> dict[UUID, dict[str, Any]]:
        return {}

    def picture_subjects(self, campaign: Campaign, ids: Collection[UUID]) -> list[PictureSubject]:
        """The forces, cards and battles that have these ids, and are not void."""
        return []

    def lost_by_carrying_over(self, campaign: Campaign) -> list[Problem]:
        """What should be settled before the players move on to the next season."""
        return []

    @abstractmethod
    def next_season(
        self,
        actor: Actor,
        old: Campaign,
        new: Campaign,
        seats: Mapping[UUID, Seat],
        carry_over: bool,
    ) -> None:
        """Set up `new` from `old`. `seats` are the new ones, by the ids of the old."""

    def note_download(self, actor: Actor, campaign: Campaign) -> None:
        """An archive is whole, so say in the log if this one holds secrets."""

    @abstractmethod
    def archive_words(self, campaign: Campaign) -> dict[str, Any]:
        """The words that the game keeps outside the ledger, such as a unit's lore."""

    @abstractmethod
    def restore_words(
        self, campaign: Campaign, words: Mapping[str, Any], make_rows: Callable[[], None]
    ) -> None:
        """Put an archive's words back, calling `make_rows` once the ledger's rows can be made."""

    @abstractmethod
    def samples(self, present: Sequence[Campaign]) -> list[Campaign]:
        """Its sample campaigns: those that are `present`, and any other, newly played."""


def _for_a_write(campaign_id: UUID, options: WriteOptions) -> AbstractContextManager[Campaign]:
    if options.dry_run and not options.locks:
        return nullcontext(get_object_or_404(Campaign, pk=campaign_id))
    return locked(campaign_id, even_frozen=options.even_frozen)


GAMES: dict[str, Game[Any, Any]] = {}


def register(game: Game[Any, Any]) -> None:
    GAMES[game.slug] = game


def game_of(campaign: Campaign) -> Game[Any, Any]:
    return GAMES[campaign.system]
