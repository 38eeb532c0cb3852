"""The sheets of an XLSX file, as rows of text. Sizes are checked before any XML is parsed."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import IO, Any

from warledger.rosters.roster import MAX_UNPACKED

MAX_SHEETS = 200
MAX_PARTS = 5_000
MAX_COLUMNS = 100
# Rows, empty ones too.
MAX_LINES = 100_000
MAX_ROW_BYTES = 2_000_000
# In XML tags and attributes, which are what takes time and memory. A cell is about seven.
MAX_STYLES = 100_000
MAX_STRINGS = 500_000
MAX_CELLS = 2_000_000
TOO_LARGE = (
    "The workbook is too large to read. Copy the table alone into a new one, or save it as CSV."
)
ROW_START = re.compile(rb"<(?:\w+:)?row\b")
VALUE = re.compile(rb"<(?:\w+:)?(?:v>[^<]|is>)")
FORMULA = re.compile(rb"[<:]f[ />]")


class SpreadsheetError(Exception):
    """A file that cannot be read as a table. The message is a sentence for its owner."""


class NoValue(str):
    """In place of a cell's text: what it holds instead of a value."""


NOT_WORKED_OUT = NoValue(
    "a formula with no stored value. Open the file in a spreadsheet program, and save it again"
)


class _Archive(zipfile.ZipFile):
    """Refuses to hand over more XML than it is `allowed`, whichever parts are asked for."""

    allowed = 0
    unpacked = 0

    def open(self, name: Any, *args: Any, **options: Any) -> IO[bytes]:
        with super().open(name, *args, **options) as part:
            xml = part.read(MAX_UNPACKED)
        self.allowed -= xml.count(b"<") + xml.count(b"=")
        self.unpacked += len(xml)
        # Each sheet is opened several times.
        if self.allowed < 0 or self.unpacked > 4 * MAX_UNPACKED:
            raise SpreadsheetError(TOO_LARGE)
        return io.BytesIO(xml)


class Worksheet:
    def __init__(self, book: "Workbook", name: str, part: str) -> None:
        self.book = book
        self.name = name
        self.part = part
        self.hidden: bool = book.values.wb[name].sheet_state != "visible"

    def _xml(self) -> bytes:
        with _unpacking():
            return zipfile.ZipFile.open(self.book.values.archive, self.part).read(MAX_UNPACKED)

    def filled_rows(self) -> int:
        """How many rows have a value, counted without parsing any."""
        return sum(1 for row in ROW_START.split(self._xml()) if VALUE.search(row))

    def __iter__(self) -> Iterator[list[str]]:
        from openpyxl.cell.read_only import EmptyCell

        with _unpacking():
            has_formulas = FORMULA.search(self._xml())
            formulas = self._cells(self.book.formulas) if has_formulas else None
            for cells in self._cells(self.book.values):
                as_typed = next(formulas) if formulas else cells
                if set(map(type, cells)) == {EmptyCell}:
                    yield []
                else:
                    yield list(map(_text, cells, as_typed))

    def _cells(self, reader: Any) -> Iterator[Any]:
        # It was counted against the limit when the workbook was opened.
        reader.archive.allowed = MAX_CELLS
        sheet = reader.wb[self.name]
        # Some programs record a sheet's size wrongly, which would cut rows off.
        sheet.reset_dimensions()
        yield from sheet.iter_rows(max_col=MAX_COLUMNS)


class Workbook:
    def __init__(self, data: bytes) -> None:
        self.data = data
        with _unpacking():
            self.values = self._open(data_only=True)
            self.sheets = [
                Worksheet(self, sheet.name, link.target)
                for sheet, link in self.values.parser.find_sheets()
                if link.Type.endswith("/worksheet")
            ]

    @cached_property
    def formulas(self) -> Any:
        """openpyxl gives either a cell's value or its formula, so the file is opened for each."""
        return self._open(data_only=False)

    def _open(self, *, data_only: bool) -> Any:
        """The steps of `load_workbook` that cells need, each within its own limit."""
        # Slow to load, and seldom needed.
        from openpyxl.reader.excel import ExcelReader
        from openpyxl.styles.stylesheet import apply_stylesheet

        if self.data.count(b"PK\x01\x02") > MAX_PARTS:
            raise SpreadsheetError(TOO_LARGE)
        archive = _Archive(io.BytesIO(self.data))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise SpreadsheetError(
                f"The file unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB."
            )
        reader = ExcelReader(
            io.BytesIO(self.data), read_only=True, data_only=data_only, keep_links=False
        )
        reader.archive = archive
        archive.allowed = MAX_STYLES
        reader.read_manifest()
        reader.read_workbook()
        if len(reader.parser.sheets) > MAX_SHEETS:
            raise SpreadsheetError(f"The workbook has more than the limit of {MAX_SHEETS} sheets.")
        apply_stylesheet(archive, reader.wb)
        archive.allowed = MAX_CELLS
        for _, link in reader.parser.find_sheets():
            rows = ROW_START.split(archive.open(link.target).read(), MAX_LINES + 1)
            if len(rows) > MAX_LINES + 1 or max(map(len, rows)) > MAX_ROW_BYTES:
                raise SpreadsheetError(TOO_LARGE)
        archive.allowed = MAX_STRINGS
        reader.read_strings()
        archive.allowed = MAX_CELLS
        reader.read_worksheets()
        return reader


def _text(cell: Any, as_typed: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that came to empty text is stored with the type "str".
        return NOT_WORKED_OUT if as_typed.data_type == "f" and cell.data_type != "str" else ""
    if cell.data_type == "e":
        return NoValue(f"the error {value}")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value)


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except SpreadsheetError:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, zlib and XML raise.
        raise SpreadsheetError(
            "The file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV."
        ) from error
