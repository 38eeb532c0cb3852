"""Tables in and out of CSV and XLSX. What the columns mean is for the caller."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from warledger.core.names import UNPRINTABLE, clean_name, clean_text
from warledger.core.text import decode
from warledger.rosters.roster import MAX_BYTES
from warledger.spreadsheets.workbooks import MAX_COLUMNS, MAX_LINES, NoValue, Workbook, Worksheet
from warledger.spreadsheets.workbooks import SpreadsheetError as SpreadsheetError

MAX_LINE = 1_000_000
MAX_ROWS = 5_000
HEADER_WITHIN = 30
SEPARATORS = ",;\t|"
# A spreadsheet would run a cell that starts like this. A leading apostrophe keeps it text.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
# A row of only these is empty, or is the rule or fence of a table copied from a chat.
DECORATION = " \t\r\n\xa0-:`~"
# How Excel stores the carriage return of a line break.
EXCEL_RETURN = "_x000D_"
TOO_LONG = f"The table is longer than the limit of {MAX_ROWS:,} rows."

Cells = Sequence[object]
# Gives the column that each of a row's headings stands for, or None.
ColumnFinder = Callable[[Sequence[str]], list[str | None]]


class NotATable(SpreadsheetError):
    """No header was reached, so the file may be something else."""


@dataclass(frozen=True)
class Row:
    where: str
    cells: dict[str, str]
    # By column: what a cell holds instead of a value.
    unreadable: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    # The columns and sheets that were not read.
    unread: list[str]


def read_table(data: bytes, columns_of: ColumnFinder, needed: str) -> Table:
    """The rows under every header that has the `needed` column and one more."""
    if len(data) > MAX_BYTES:
        raise NotATable(f"The file is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    reader = _Reader(columns_of, needed)
    try:
        if data.startswith(b"PK\x03\x04"):
            for sheet in Workbook(data).sheets:
                reader.read_worksheet(sheet)
        else:
            reader.read_text(data)
    except SpreadsheetError as error:
        if reader.has_header:
            raise
        raise NotATable(str(error)) from error
    if not reader.has_header:
        skipped = f" Not read: {', '.join(reader.unread[:10])}." if reader.unread else ""
        raise NotATable(
            f"No header row was found: the first {HEADER_WITHIN} rows need one "
            f"with “{needed}” and another known column.{skipped}"
        )
    return Table([_row(*found) for found in reader.rows], reader.unread)


class _Reader:
    """Collects rows as they are, so that a table past a limit is refused before any is cleaned."""

    def __init__(self, columns_of: ColumnFinder, needed: str) -> None:
        self.columns_of = columns_of
        self.needed = needed
        self.rows: list[tuple[str, dict[str, str]]] = []
        self.unread: list[str] = []
        self.has_header = False
        self.lines = 0
        self.characters = 0

    def read_text(self, data: bytes) -> None:
        text = decode(data)
        if text is None:
            raise SpreadsheetError("The file is neither CSV nor XLSX. Save it as one of those.")
        rows = self._numbered("Row", _csv_rows(text, self.columns_of))
        if header := self._header(rows):
            self._body(rows, header)

    def read_worksheet(self, sheet: Worksheet) -> None:
        name = clean_name(sheet.name[:100])
        if sheet.hidden:
            self.unread.append(f"the hidden sheet “{name}”")
            return
        rows = self._numbered(f"{name}, row", sheet)
        first_line = self.lines
        header = self._header(rows)
        if not header:
            self.unread.append(f"the sheet “{name}”")
        elif len(self.rows) + sheet.filled_rows() - (self.lines - first_line) > MAX_ROWS:
            raise SpreadsheetError(TOO_LONG)
        else:
            self._body(rows, header)

    def _numbered(self, label: str, rows: Iterable[list[str]]) -> Iterator[tuple[str, list[str]]]:
        for number, cells in enumerate(rows, 1):
            self.lines += 1
            self.characters += sum(map(len, filter(None, cells)))
            if self.lines > MAX_LINES:
                raise SpreadsheetError(TOO_LONG)
            if self.characters > MAX_BYTES:
                raise SpreadsheetError(f"The cells hold more than {MAX_BYTES:,} characters.")
            yield f"{label} {number}", cells

    def _header(self, rows: Iterator[tuple[str, list[str]]]) -> list[str]:
        for where, cells in islice(rows, HEADER_WITHIN):
            columns = self.columns_of(_headings(cells))
            if self.needed in columns and len(set(columns) - {None}) > 1:
                self.has_header = True
                self._check_header(where, _headings(cells), columns)
                return cells
        return []

    def _check_header(self, where: str, headings: list[str], columns: list[str | None]) -> None:
        pairs = list(zip(headings, columns, strict=True))
        for heading, column in pairs:
            if column and columns.count(column) > 1:
                twins = " and ".join(f"“{twin}”" for twin, other in pairs if other == column)
                raise SpreadsheetError(
                    f"{where}: {twins} would both be the {column} column. Rename or remove one."
                )
            if heading and not column:
                self.unread.append(f"the column “{heading}”")

    def _body(self, rows: Iterator[tuple[str, list[str]]], header: list[str]) -> None:
        columns = self.columns_of(_headings(header))
        width = len(header)
        for where, cells in rows:
            if not "".join(cells).strip(DECORATION) or cells[:width] == header:
                continue
            if "".join(cells[width:]).strip():
                raise SpreadsheetError(
                    f"{where} has more cells than the header. "
                    "Is a separator inside a cell not quoted?"
                )
            known = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
            self.rows.append((where, known))
            if len(self.rows) > MAX_ROWS:
                raise SpreadsheetError(TOO_LONG)


def _headings(cells: list[str]) -> list[str]:
    return ["" if isinstance(cell, NoValue) else clean_name(cell[:100]) for cell in cells]


def _row(where: str, cells: dict[str, str]) -> Row:
    row = Row(where, {})
    for column, cell in cells.items():
        if isinstance(cell, NoValue):
            row.unreadable[column] = str(cell)
        elif text := clean_text(cell.replace(EXCEL_RETURN, "")).replace("\xa0", " ").strip():
            row.cells[column] = text
    return row


def _csv_rows(text: str, columns_of: ColumnFinder) -> Iterator[list[str]]:
    file = io.StringIO(text, newline="")
    if max(map(len, file), default=0) > MAX_LINE:
        raise SpreadsheetError(f"A line is longer than the limit of {MAX_LINE:,} characters.")
    file.seek(0)
    first_lines = list(islice(file, HEADER_WITHIN))
    file.seek(0)

    def known_headings(separator: str) -> int:
        split = (line.split(separator, MAX_COLUMNS)[:MAX_COLUMNS] for line in first_lines)
        return max((len({*columns_of(_headings(cells))} - {None}) for cells in split), default=0)

    separator = max(SEPARATORS, key=known_headings)
    number = 0
    try:
        for row in csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            cells = row[:MAX_COLUMNS]
            yield list(map(_unguarded, cells)) if "'" in "".join(cells) else cells
    except csv.Error as error:
        raise SpreadsheetError(
            f"Row {number + 1} cannot be read ({error}). Check its quotation marks."
        ) from error


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Cells]) -> bytes:
    """With a byte order mark, by which Excel knows that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Iterable[Cells]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Units"
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            if isinstance(value, str):
                cell.value = UNPRINTABLE.sub("", value)
                cell.data_type = "s"
            elif isinstance(value, int):
                cell.value = value
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
