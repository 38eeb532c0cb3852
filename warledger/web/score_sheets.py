"""A score sheet's pages, as `parts/score_tabs.html` and a game's own template lay them out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from django.http import HttpRequest

from warledger.core.formulas import Marks
from warledger.core.sheet_pages import END_PAGE, PAGES, ROUNDS, SET_UP_PAGE, SIDES, page_of

Column = TypeVar("Column")

TITLES = {SET_UP_PAGE: "Set-up", END_PAGE: "End"}


@dataclass(frozen=True)
class Page:
    number: int
    # What each side has on this page.
    panels: list[object]

    @property
    def is_round(self) -> bool:
        return self.number in ROUNDS

    @property
    def tab(self) -> str:
        return TITLES.get(self.number, str(self.number))

    @property
    def title(self) -> str:
        return TITLES.get(self.number, f"Round {self.number}")


class Shown(NamedTuple):
    page: int
    side: int


def pages(columns: Sequence[Column], panel: Callable[[Column, int], object]) -> list[Page]:
    return [Page(number, [panel(column, number) for column in columns]) for number in PAGES]


def shown(request: HttpRequest, marks: Marks, own_side: int) -> Shown:
    """What the address asks for, or else the reader's side of the furthest page with a mark."""
    furthest_page = max(map(page_of, marks), default=SET_UP_PAGE)
    return Shown(
        page=_asked_for(request, "page", PAGES, default=furthest_page),
        side=_asked_for(request, "player", SIDES, default=own_side),
    )


def _asked_for(request: HttpRequest, name: str, allowed: Sequence[int], default: int) -> int:
    by_text = {str(value): value for value in allowed}
    return by_text.get(request.GET.get(name, ""), default)
