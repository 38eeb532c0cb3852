"""What a game shows on the big screen: tables of any length, which the screen cuts into pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

# While games are being played, the standings stop here, so that the tables come round sooner.
LEADERS_DURING_PLAY = 8


class Column(NamedTuple):
    heading: str
    # In hundredths of the table's width.
    share: int
    # Prose keeps its size however long it is. A long name is set smaller.
    is_prose: bool = False


class Mark(NamedTuple):
    """What stands before a name: an Alliance's sigil, a force's banner or a badge from the map."""

    kind: Literal["sigil", "banner", "badge"]
    # A colour's class. An Alliance's id is its colour, and names its sigil too.
    colour: str
    letters: str = ""


class Cell(NamedTuple):
    text: str
    # A second line, in smaller type.
    note: str = ""
    mark: Mark | None = None
    is_brass: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    # Whether the screen turns to a new row at once, as it does to an award.
    is_revealed: bool = False
    # A template that is drawn beside the rows, and its context.
    picture: str = ""
    context: Mapping[str, Any] = field(default_factory=dict)


GAME_COLUMNS = (
    Column("Table", 20),
    Column("Player", 32),
    Column("Result", 16),
    Column("Opponent", 32),
)
RESULTS = {"win": "Won–Lost", "loss": "Lost–Won", "draw": "Draw"}


def table_cell(number: int | None, name: str) -> Cell:
    return Cell(str(number or "–"), name)


def result_cell(result: str | None, victory_points: Sequence[int | None]) -> Cell:
    """`result` is the first player's, and is empty until the game is reported."""
    if not result:
        return Cell("v")
    if None in victory_points:
        return Cell(RESULTS[result])
    return Cell(RESULTS[result], "–".join(map(str, victory_points)))


def bye_row(player: Cell) -> list[Cell]:
    return [Cell("–"), player, Cell("Bye"), Cell("")]
