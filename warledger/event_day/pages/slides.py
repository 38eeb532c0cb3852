"""Cuts the big screen's sections into slides that each fit it.

The screen pages without script, so nothing can be measured in the browser. Text is measured here
instead, by a generous guess at each letter's width. Lengths are in rem, and match `.screen` in the
stylesheet, which makes every screen at least 48 by 27.
"""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from warledger.campaigns.screen_sections import Cell, Column, Section

WIDTH = 46
# Less the padding, and the gaps between its parts.
HEIGHT = 25.4
WIDTH_BESIDE_A_PICTURE = 14
TITLE_WIDTH = 33
CELL_PADDING = 0.5
ROW_PADDING = 0.15
LINE_HEIGHT = 1.15

TITLE_SIZE = 1.8
TEXT_SIZE = 1.2
ANNOUNCEMENT_SIZE = 1
NOTE_SIZE = 0.75
# A name that would take more lines is set in the size of a note.
MOST_LINES = 2
# A table that would leave much of the screen empty is enlarged.
ZOOM = 1.5
MOST_ROWS_ZOOMED = 8
# What stands in for a cell's mark when it is measured.
MARK = "W"

Item = TypeVar("Item")


class FittedCell(NamedTuple):
    cell: Cell
    is_small: bool
    height: float


class Slide(NamedTuple):
    section: Section
    rows: list[list[FittedCell]]
    is_zoomed: bool = False


class MeasuredTable(NamedTuple):
    widths: list[float]
    headings_height: float
    rows: list[list[FittedCell]]

    @property
    def height(self) -> float:
        return self.headings_height + sum(map(_row_height, self.rows))


def slides_of(section: Section, height: float, least_header: float) -> list[Slide]:
    """`height` is for the header and the table. The clock may make the header `least_header`."""
    title = height_of(section.title, TITLE_SIZE, TITLE_WIDTH)
    header = max(title + height_of(section.note, NOTE_SIZE, TITLE_WIDTH), least_header)
    table_width = WIDTH_BESIDE_A_PICTURE if section.picture else WIDTH
    table_height = height - header
    if 0 < len(section.rows) <= MOST_ROWS_ZOOMED:
        zoomed = _measured(section, table_width / ZOOM)
        if zoomed.height * ZOOM <= table_height and _suits_zoom(section, zoomed):
            return [Slide(section, zoomed.rows, is_zoomed=True)]
    table = _measured(section, table_width)
    pages = in_pages(table.rows, _row_height, table_height - table.headings_height)
    return [Slide(section, page) for page in pages]


def in_pages(
    items: Iterable[Item], height: Callable[[Item], float], room: float
) -> list[list[Item]]:
    pages: list[list[Item]] = []
    room_left = 0.0
    for item in items:
        if height(item) > room_left:
            pages.append([])
            room_left = room
        pages[-1].append(item)
        room_left -= height(item)
    return pages


def height_of(text: str, size: float, width: float) -> float:
    return _lines(text, width / size) * size * LINE_HEIGHT


def _measured(section: Section, table_width: float) -> MeasuredTable:
    widths = [table_width * column.share / 100 - CELL_PADDING for column in section.columns]
    headings = max(
        height_of(column.heading, NOTE_SIZE, width)
        for column, width in zip(section.columns, widths, strict=True)
    )
    rows = [list(map(_fitted, row, section.columns, widths)) for row in section.rows]
    return MeasuredTable(widths, headings + ROW_PADDING, rows)


def _suits_zoom(section: Section, table: MeasuredTable) -> bool:
    """Whether every word stays whole and every name at its full size."""
    for position, width in enumerate(table.widths):
        cells = [row[position] for row in table.rows]
        if any(fitted.is_small for fitted in cells):
            return False
        texts = " ".join(fitted.cell.text for fitted in cells)
        heading = section.columns[position].heading
        if max(_longest_word(texts) * TEXT_SIZE, _longest_word(heading) * NOTE_SIZE) > width:
            return False
    return True


def _longest_word(text: str) -> float:
    return max((sum(map(_ems, word)) for word in text.split()), default=0)


def _fitted(cell: Cell, column: Column, width: float) -> FittedCell:
    text = f"{MARK}{cell.mark.letters} {cell.text}" if cell.mark else cell.text
    is_small = not column.is_prose and _lines(text, width / TEXT_SIZE) > MOST_LINES
    text_height = height_of(text, NOTE_SIZE if is_small else TEXT_SIZE, width)
    return FittedCell(cell, is_small, text_height + height_of(cell.note, NOTE_SIZE, width))


def _row_height(row: Sequence[FittedCell]) -> float:
    return max(cell.height for cell in row) + ROW_PADDING


def _lines(text: str, ems_a_line: float) -> int:
    lines = 0
    ems_left = 0.0
    for word in text.split():
        ems = sum(map(_ems, word))
        if ems > ems_left:
            lines_taken = ceil(ems / ems_a_line)
            lines += lines_taken
            ems_left = lines_taken * ems_a_line
        ems_left -= ems + _ems(" ")
    return lines


def _ems(letter: str) -> float:
    if letter in " ijlft.,:;!'’":
        return 0.33
    if letter in "mwMW@%&—":
        return 1
    if letter.isascii() or letter == "–":
        return 0.75 if letter.isupper() else 0.6
    # Emoji and East Asian scripts lie above the alphabets.
    return 1.3 if letter > "\u2000" else 0.85
