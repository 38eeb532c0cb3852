"""Tables in and out of CSV and XLSX. What the columns mean is for the caller."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from warledger.naming import slugify
from warledger.rosters.roster import MAX_BYTES, MAX_UNPACKED
from warledger.text import decode

MAX_ROWS = 5_000
MAX_COLUMNS = 100
HEADER_WITHIN = 30
SEPARATORS = ",;\t|"
# A spreadsheet would run a cell that starts like this. A leading apostrophe keeps it text.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
# Nothing at all, or the fence that closes a table copied from a chat.
NO_ROW = re.compile(r"|```|~~~")

Cells = Sequence[object]


class SheetError(Exception):
    """A file that cannot be read as a table. The message is a sentence for its owner."""


@dataclass(frozen=True)
class Row:
    where: str
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    # The columns and sheets that were not read.
    unread: list[str]


def read(data: bytes, columns: Mapping[str, str], needed: str) -> Table:
    """`columns` gives each known heading's column, by its slug. A header must have `needed`."""
    if len(data) > MAX_BYTES:
        raise SheetError(f"The file is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    table, found = Table([], []), False
    for name, rows in _sheets(data, columns):
        if _read_sheet(name, rows, columns, needed, table):
            found = True
        elif name:
            table.unread.append(f"the sheet “{name}”")
    if not found:
        raise SheetError(
            f"No header row was found: the first {HEADER_WITHIN} rows need one "
            f"with “{needed}” and another known column."
        )
    return table


def _read_sheet(
    name: str, rows: Iterable[Cells], columns: Mapping[str, str], needed: str, table: Table
) -> bool:
    header: list[str] = []
    known: list[str | None] = []
    for number, row in enumerate(rows, 1):
        where = f"{name}, row {number}" if name else f"Row {number}"
        cells = [_clean(cell) for cell in row[:MAX_COLUMNS]]
        if not header:
            known = [columns.get(slugify(cell[:100])) for cell in cells]
            if needed in known and len(set(known) - {None}) > 1:
                header = cells
                _check_header(where, header, known, table)
            elif number >= HEADER_WITHIN:
                break
        elif not NO_ROW.fullmatch("".join(cells)) and cells[: len(header)] != header:
            if any(cells[len(header) :]):
                raise SheetError(
                    f"{where} has more cells than the header. "
                    "Is a separator inside a cell not quoted?"
                )
            table.rows.append(
                Row(where, {k: cell for k, cell in zip(known, cells, strict=False) if k and cell})
            )
        if len(table.rows) > MAX_ROWS or number > 20 * MAX_ROWS:
            raise SheetError(f"The table is longer than the limit of {MAX_ROWS:,} rows.")
    return bool(header)


def _check_header(where: str, header: list[str], known: list[str | None], table: Table) -> None:
    for heading, column in zip(header, known, strict=True):
        if column and known.count(column) > 1:
            twins = " and ".join(
                f"“{h}”" for h, k in zip(header, known, strict=True) if k == column
            )
            raise SheetError(
                f"{where}: {twins} would both be the {column} column. Rename or remove one."
            )
        if heading and not column:
            table.unread.append(f"the column “{heading:.100}”")


def _clean(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = "" if cell is None else str(cell)
    return text.replace("\0", "").replace("\r\n", "\n").replace("\xa0", " ").strip()


def _text_rows(data: bytes, columns: Mapping[str, str]) -> Iterator[Cells]:
    if (text := decode(data)) is None:
        raise SheetError("The file is neither CSV nor XLSX. Save it as one of those.")

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        )

    def headings(separator: str) -> int:
        lines = (
            line.split(separator)[:MAX_COLUMNS]
            for line in islice(io.StringIO(text, newline=None), HEADER_WITHIN)
        )
        return max(
            (sum(slugify(cell[:100]) in columns for cell in line) for line in lines), default=0
        )

    number = 0
    try:
        for row in rows(max(SEPARATORS, key=headings)):
            number += 1
            yield [cell.removeprefix("'") if FORMULA.match(cell) else cell for cell in row]
    except csv.Error as error:
        raise SheetError(
            f"Row {number + 1} cannot be read ({error}). Check its quotation marks."
        ) from error


def _sheets(data: bytes, columns: Mapping[str, str]) -> list[tuple[str, Iterable[Cells]]]:
    if not data.startswith(b"PK\x03\x04"):
        return [("", _text_rows(data, columns))]
    import openpyxl  # Slow to load, and seldom needed.

    with _unpacking():
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > MAX_UNPACKED
        ):
            raise SheetError(
                f"The file unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB."
            )
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [(sheet.title, _sheet_rows(sheet)) for sheet in book.worksheets]


def _sheet_rows(sheet: Any) -> Iterator[Cells]:
    with _unpacking():
        # Some programs record a sheet's size wrongly, which would cut rows off.
        sheet.reset_dimensions()
        yield from sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except SheetError:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, zlib and XML raise.
        raise SheetError(
            "The file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV."
        ) from error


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
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Units", "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            if isinstance(value, str):
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
                cell.data_type = "s"
            elif isinstance(value, int):
                cell.value = value
    book.save(file)
    return file.getvalue()


FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
