"""From a file to a table: finding its header, and putting each cell under its column."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from warledger.core.bounds import MAX_FILE_BYTES
from warledger.core.names import clean_name, clean_text
from warledger.core.text import decode
from warledger.spreadsheets import csv_files
from warledger.spreadsheets.errors import NotATable, SpreadsheetError
from warledger.spreadsheets.limits import HEADER_WITHIN, MAX_ROWS, MAX_ROWS_WITH_EMPTY
from warledger.spreadsheets.workbooks import NoValue, Workbook, Worksheet, is_workbook

# A row of only these is empty, or is the rule or fence of a table copied from a chat.
DECORATION = " \t\r\n\xa0-:`~"
# How Excel stores the carriage return of a line break.
EXCEL_RETURN = "_x000D_"
LONGEST_HEADING = 100
MOST_UNREAD_NAMED = 10
TOO_LONG = f"The table is longer than the limit of {MAX_ROWS:,} rows."

# Gives the column that each of a row's headings stands for, or None.
ColumnFinder = Callable[[Sequence[str]], list[str | None]]


@dataclass(frozen=True)
class Row:
    location: str  # `Row 7`, or `Units, row 7`
    cells: dict[str, str]
    # By column: what a cell holds instead of a value.
    unreadable: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    # The columns and worksheets that were not read.
    unread: list[str]


class _FileRow(NamedTuple):
    location: str
    cells: list[str]


def read_table(data: bytes, columns_of: ColumnFinder, required_column: str) -> Table:
    """The rows under every header that has the required column and at least one more."""
    if len(data) > MAX_FILE_BYTES:
        raise NotATable(f"The file is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    reader = _TableReader(columns_of, required_column)
    try:
        if is_workbook(data):
            for worksheet in Workbook(data).worksheets:
                reader.read_worksheet(worksheet)
        else:
            reader.read_csv(data)
    except SpreadsheetError as error:
        if reader.has_header:
            raise
        raise NotATable(str(error)) from error

    if not reader.has_header:
        message = (
            f"No header row was found: the first {HEADER_WITHIN} rows need one "
            f"with “{required_column}” and another known column."
        )
        if reader.unread:
            message += f" Not read: {', '.join(reader.unread[:MOST_UNREAD_NAMED])}."
        raise NotATable(message)
    return Table([_cleaned(row) for row in reader.rows], reader.unread)


class _TableReader:
    """Collects rows as they are, so that a table past a limit is refused before any is cleaned."""

    def __init__(self, columns_of: ColumnFinder, required_column: str) -> None:
        self.rows: list[Row] = []
        self.unread: list[str] = []
        self.has_header = False
        self._columns_of = columns_of
        self._required_column = required_column
        self._rows_seen = 0
        self._characters_seen = 0

    def read_csv(self, data: bytes) -> None:
        text = decode(data)
        if text is None:
            raise SpreadsheetError("The file is neither CSV nor XLSX. Save it as one of those.")
        rows = self._within_limits("Row", csv_files.read_rows(text, self._count_columns))
        if header := self._read_header(rows):
            self._read_body(rows, header)

    def read_worksheet(self, worksheet: Worksheet) -> None:
        name = clean_name(worksheet.name[:LONGEST_HEADING])
        if worksheet.hidden:
            self.unread.append(f"the hidden sheet “{name}”")
            return

        seen_before = self._rows_seen
        rows = self._within_limits(f"{name}, row", worksheet)
        header = self._read_header(rows)
        if not header:
            self.unread.append(f"the sheet “{name}”")
            return

        down_to_the_header = self._rows_seen - seen_before
        under_the_header = worksheet.count_filled_rows() - down_to_the_header
        if len(self.rows) + under_the_header > MAX_ROWS:
            raise SpreadsheetError(TOO_LONG)
        self._read_body(rows, header)

    def _within_limits(self, label: str, rows: Iterable[list[str]]) -> Iterator[_FileRow]:
        for number, cells in enumerate(rows, 1):
            self._rows_seen += 1
            self._characters_seen += sum(map(len, cells))
            if self._rows_seen > MAX_ROWS_WITH_EMPTY:
                raise SpreadsheetError(TOO_LONG)
            if self._characters_seen > MAX_FILE_BYTES:
                raise SpreadsheetError(f"The cells hold more than {MAX_FILE_BYTES:,} characters.")
            yield _FileRow(f"{label} {number}", cells)

    def _count_columns(self, cells: list[str]) -> int:
        return len(set(self._columns_of(_headings(cells))) - {None})

    def _read_header(self, rows: Iterator[_FileRow]) -> list[str] | None:
        """Take the rows down to the header, and return its cells."""
        for location, cells in islice(rows, HEADER_WITHIN):
            headings = _headings(cells)
            columns = self._columns_of(headings)
            if self._required_column in columns and self._count_columns(cells) > 1:
                self.has_header = True
                self._check_header(location, headings, columns)
                return cells
        return None

    def _check_header(self, location: str, headings: list[str], columns: list[str | None]) -> None:
        pairs = list(zip(headings, columns, strict=True))
        for heading, column in pairs:
            if column and columns.count(column) > 1:
                twins = " and ".join(f"“{twin}”" for twin, other in pairs if other == column)
                raise SpreadsheetError(
                    f"{location}: {twins} would both be the {column} column. Rename or remove one."
                )
            if heading and not column:
                self.unread.append(f"the column “{heading}”")

    def _read_body(self, rows: Iterator[_FileRow], header: list[str]) -> None:
        columns = self._columns_of(_headings(header))
        width = len(header)
        for location, cells in rows:
            is_empty = not "".join(cells).strip(DECORATION)
            repeats_the_header = cells[:width] == header
            if is_empty or repeats_the_header:
                continue
            if "".join(cells[width:]).strip():
                raise SpreadsheetError(
                    f"{location} has more cells than the header. "
                    "Is a separator inside a cell not quoted?"
                )
            known = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
            self.rows.append(Row(location, known))
            if len(self.rows) > MAX_ROWS:
                raise SpreadsheetError(TOO_LONG)


def _headings(cells: list[str]) -> list[str]:
    return [
        "" if isinstance(cell, NoValue) else clean_name(cell[:LONGEST_HEADING]) for cell in cells
    ]


def _cleaned(row: Row) -> Row:
    cells = {}
    unreadable = {}
    for column, cell in row.cells.items():
        if isinstance(cell, NoValue):
            unreadable[column] = str(cell)
            continue
        text = clean_text(cell.replace(EXCEL_RETURN, "")).replace("\xa0", " ").strip()
        if text:
            cells[column] = text
    return Row(row.location, cells, unreadable)
