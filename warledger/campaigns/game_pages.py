"""What a game gives the pages that every game shares. Each registers itself in `apps.py`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from warledger.access import Role
from warledger.campaigns.prompts import Button, DeskItem, PlayerTask
from warledger.campaigns.screen_sections import Section
from warledger.campaigns.suggested_prizes import SuggestedPrize
from warledger.ledger.flags import Remedy
from warledger.models import Campaign, Seat


class GamePages(ABC):
    # The rules whose flags the game's `desk` sums up, so that each needs no row of its own.
    flags_summed_up: Collection[str] = ()

    @abstractmethod
    def overview(self, role: Role) -> dict[str, Any]:
        """Context for the game's `overview.html`."""

    @abstractmethod
    def war_page(self, request: HttpRequest, role: Role) -> HttpResponse:
        """How the campaign's war stands. Every game has it at the same address."""

    @abstractmethod
    def screen_sections(self, onlooker: Role) -> list[Section]:
        """What the big screen pages through. A section with no rows is left out."""

    @abstractmethod
    def suggested_prizes(self, campaign: Campaign) -> list[SuggestedPrize]: ...

    @abstractmethod
    def tasks(self, seats: Sequence[Seat]) -> list[PlayerTask]: ...

    @abstractmethod
    def desk(self, campaign: Campaign) -> list[DeskItem]: ...

    @abstractmethod
    def desk_drafts(self, campaign: Campaign) -> Hashable:
        """What the game's desk items and flags read from outside the ledger, for `desk_count`."""

    @abstractmethod
    def edit_url(self, campaign: Campaign, fact: Any) -> str:
        """The form that corrects a fact, or nothing if it can only be voided."""

    def busiest_paths(self, campaign: Campaign) -> list[str]:
        """The pages that a worker opens as it starts, besides the campaign's own."""
        return []

    def archive_holds_secrets(self, campaign: Campaign) -> bool:
        """Whether downloading the archive would leave a line in the log."""
        return False

    def remedy_button(self, remedy: Remedy) -> Button:
        """Needed only by a game whose flags have remedies."""
        raise NotImplementedError


GAME_PAGES: dict[str, GamePages] = {}


def register(system: str, pages: GamePages) -> None:
    GAME_PAGES[system] = pages


def pages_of(campaign: Campaign) -> GamePages:
    return GAME_PAGES[campaign.system]
