"""The worksheets of an XLSX file, as rows of text. Sizes are checked before any XML is parsed.

An XLSX file is a zip of XML files, which are called its parts.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import IO, Any

from warledger.core.bounds import MAX_UNPACKED_BYTES
from warledger.spreadsheets.errors import SpreadsheetError
from warledger.spreadsheets.limits import MAX_COLUMNS, MAX_ROWS_WITH_EMPTY

MAX_WORKSHEETS = 200
MAX_PARTS = 5_000
MAX_ROW_BYTES = 2_000_000
# In XML tags and attributes, which are what takes time and memory. A cell is about seven.
MAX_STYLES = 100_000
MAX_STRINGS = 500_000
MAX_CELLS = 2_000_000
TOO_LARGE = (
    "The workbook is too large to read. Copy the table alone into a new one, or save it as CSV."
)

_TIMES_A_PART_IS_READ = 4
_ZIP_START = b"PK\x03\x04"
_ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
# Any tag may have a namespace, as in `<x:row r="2">`.
_ROW_TAG = re.compile(rb"<(?:\w+:)?row\b")
# A value, `<v>85`, or an inline string, `<is>`.
_VALUE_TAG = re.compile(rb"<(?:\w+:)?(?:v>[^<]|is>)")
# `<f>SUM(A1:A9)`.
_FORMULA_TAG = re.compile(rb"[<:]f[ />]")


class NoValue(str):
    """Stands for the text of a cell that has no value, and says what the cell holds instead."""


NOT_WORKED_OUT = NoValue(
    "a formula with no stored value. Open the file in a spreadsheet program, and save it again"
)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP_START)


class Workbook:
    """openpyxl gives either a cell's value or its formula, so the file is opened once for each."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        with _refusing_damage():
            self.with_values = _open(data, data_only=True)
            self.worksheets = [
                Worksheet(self, worksheet.name, link.target)
                for worksheet, link in self.with_values.parser.find_sheets()
                if link.Type.endswith("/worksheet")
            ]

    @cached_property
    def with_formulas(self) -> Any:
        return _open(self._data, data_only=False)


class Worksheet:
    def __init__(self, workbook: Workbook, name: str, part: str) -> None:
        self.name = name
        self.hidden: bool = workbook.with_values.wb[name].sheet_state != "visible"
        self._workbook = workbook
        self._part = part

    def count_filled_rows(self) -> int:
        """How many rows have a value, counted without parsing any."""
        return sum(1 for row in _ROW_TAG.split(self._xml()) if _VALUE_TAG.search(row))

    def __iter__(self) -> Iterator[list[str]]:
        from openpyxl.cell.read_only import EmptyCell

        with _refusing_damage():
            has_formulas = _FORMULA_TAG.search(self._xml())
            formula_rows = self._rows(self._workbook.with_formulas) if has_formulas else None
            for cells in self._rows(self._workbook.with_values):
                cells_as_typed = next(formula_rows) if formula_rows else cells
                if set(map(type, cells)) == {EmptyCell}:
                    yield []
                else:
                    yield list(map(_cell_text, cells, cells_as_typed))

    def _xml(self) -> bytes:
        with _refusing_damage():
            archive: _LimitedZip = self._workbook.with_values.archive
            return archive.read_uncounted(self._part)

    def _rows(self, reader: Any) -> Iterator[Any]:
        # All the worksheets were counted together when the workbook was opened.
        reader.archive.allow(MAX_CELLS)
        worksheet = reader.wb[self.name]
        # Some programs store a worksheet's size wrongly, which would cut rows off.
        worksheet.reset_dimensions()
        yield from worksheet.iter_rows(max_col=MAX_COLUMNS)


class _LimitedZip(zipfile.ZipFile):
    """Refuses to hand over more XML than was last allowed, whichever parts openpyxl asks for."""

    _allowance = 0
    _bytes_read = 0

    def allow(self, tags_and_attributes: int) -> None:
        self._allowance = tags_and_attributes

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        xml = self.read_uncounted(name, *args, **kwargs)
        self._allowance -= xml.count(b"<") + xml.count(b"=")
        self._bytes_read += len(xml)
        if self._allowance < 0 or self._bytes_read > _TIMES_A_PART_IS_READ * MAX_UNPACKED_BYTES:
            raise SpreadsheetError(TOO_LARGE)
        return io.BytesIO(xml)

    def read_uncounted(self, name: Any, *args: Any, **kwargs: Any) -> bytes:
        with super().open(name, *args, **kwargs) as part:
            return part.read(MAX_UNPACKED_BYTES)


def _open(data: bytes, *, data_only: bool) -> Any:
    """The stages of openpyxl's `load_workbook` that cells need, each within its own limit."""
    # Slow to load, and seldom needed.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    archive = _open_zip(data)
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
    reader.archive = archive

    archive.allow(MAX_STYLES)
    reader.read_manifest()
    reader.read_workbook()
    if len(reader.parser.sheets) > MAX_WORKSHEETS:
        raise SpreadsheetError(f"The workbook has more than the limit of {MAX_WORKSHEETS} sheets.")
    apply_stylesheet(archive, reader.wb)

    archive.allow(MAX_CELLS)
    for _, link in reader.parser.find_sheets():
        _check_rows(archive.open(link.target).read())

    archive.allow(MAX_STRINGS)
    reader.read_strings()

    archive.allow(MAX_CELLS)
    reader.read_worksheets()
    return reader


def _open_zip(data: bytes) -> _LimitedZip:
    if data.count(_ZIP_DIRECTORY_ENTRY) > MAX_PARTS:
        raise SpreadsheetError(TOO_LARGE)
    archive = _LimitedZip(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise SpreadsheetError(
            f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB."
        )
    return archive


def _check_rows(xml: bytes) -> None:
    pieces = _ROW_TAG.split(xml, MAX_ROWS_WITH_EMPTY + 1)
    rows = len(pieces) - 1
    if rows > MAX_ROWS_WITH_EMPTY or max(map(len, pieces)) > MAX_ROW_BYTES:
        raise SpreadsheetError(TOO_LARGE)


def _cell_text(cell: Any, cell_as_typed: Any) -> str:
    value = cell.value
    if value is None:
        is_a_formula = cell_as_typed.data_type == "f"
        came_to_empty_text = cell.data_type == "str"
        return NOT_WORKED_OUT if is_a_formula and not came_to_empty_text else ""
    if cell.data_type == "e":
        return NoValue(f"the error {value}")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except SpreadsheetError:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, zlib and XML raise.
        raise SpreadsheetError(
            "The file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV."
        ) from error
