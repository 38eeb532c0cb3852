"""What an upload would do, or did."""

from dataclasses import dataclass, field

from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services.spreadsheets.downloads import force_cells, unit_cells
from warledger.core.bounds import MOST_ERRORS

SHOWN_AT_ZERO = ("Points", "XP", "RP", "Supply Limit")


class Sentences(list[str]):
    """Holds each sentence once, and no more of them than anyone would read."""

    @property
    def is_full(self) -> bool:
        return len(self) >= MOST_ERRORS

    def add(self, sentence: str) -> None:
        if self.is_full or sentence in self:
            return
        is_last = len(self) == MOST_ERRORS - 1
        self.append("More are not listed." if is_last else sentence)


@dataclass
class UploadedForce:
    """A force as the upload leaves it, with the cards that the upload adds."""

    force: OrderOfBattle
    cards: list[CrusadeCard]
    is_new: bool
    seat_is_new: bool

    @property
    def in_words(self) -> str:
        totals = {
            "Supply used": self.force.supply_used,
            "Campaign points": self.force.campaign_points,
        }
        return _describe(force_cells(self.force) | totals, without=("Player", "Force"))

    @property
    def units_in_words(self) -> list[tuple[str, str]]:
        return [(card.name, _describe(unit_cells(card), without=("Unit",))) for card in self.cards]

    @property
    def lines(self) -> list[str]:
        force_line = f"{self.force} ({self.force.seat}): {self.in_words}"
        unit_lines = [f"{name}: {words}" for name, words in self.units_in_words]
        return [force_line, *unit_lines]


def _describe(cells: dict[str, object], without: tuple[str, ...]) -> str:
    """The cells that hold something, under the spreadsheet's own headings."""
    parts = []
    for column, value in cells.items():
        is_worth_showing = value or (value == 0 and column in SHOWN_AT_ZERO)
        if is_worth_showing and column not in without:
            parts.append(f"{column}: {value}")
    return " · ".join(parts)


@dataclass
class Report:
    # What must be mended in the spreadsheet first.
    errors: Sentences = field(default_factory=Sentences)
    # Where the spreadsheet and the rules disagree.
    differences: Sentences = field(default_factory=Sentences)
    notes: Sentences = field(default_factory=Sentences)
    forces: list[UploadedForce] = field(default_factory=list)
    # For a player's upload: what waits for the officer, and the force once that is approved.
    waiting: list[str] = field(default_factory=list)
    once_approved: UploadedForce | None = None

    @property
    def cards(self) -> list[CrusadeCard]:
        return [card for force in self.forces for card in force.cards]

    @property
    def lines(self) -> list[str]:
        """All that is stored, now or on approval, a line for each force and unit."""
        lines = [line for force in self.forces for line in force.lines]
        if self.once_approved:
            lines += [f"Once approved, {line}" for line in self.once_approved.lines]
        return lines

    @property
    def shown(self) -> list[object]:
        """All that a preview shows, for its digest."""
        what_is_new = [(force.is_new, force.seat_is_new) for force in self.forces]
        return [self.errors, self.differences, self.notes, self.lines, what_is_new]
