"""The rows of a CSV file, whichever separator it has."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from warledger.spreadsheets.errors import SpreadsheetError
from warledger.spreadsheets.limits import HEADER_WITHIN, MAX_COLUMNS, MAX_LINE_LENGTH

SEPARATORS = ",;\t|"
# A spreadsheet program would run a cell that starts like `=SUM(A1)`, `+1` or `@A1`.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read_rows(text: str, count_columns: Callable[[list[str]], int]) -> Iterator[list[str]]:
    """`count_columns` says how many known columns a row would name as a header."""
    file = io.StringIO(text, newline="")
    if max(map(len, file), default=0) > MAX_LINE_LENGTH:
        raise SpreadsheetError(
            f"A line is longer than the limit of {MAX_LINE_LENGTH:,} characters."
        )
    file.seek(0)
    separator = _best_separator(list(islice(file, HEADER_WITHIN)), count_columns)
    file.seek(0)

    rows_read = 0
    try:
        for row in csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True):
            rows_read += 1
            cells = row[:MAX_COLUMNS]
            may_be_escaped = "'" in "".join(cells)
            yield list(map(_unescape_formula, cells)) if may_be_escaped else cells
    except csv.Error as error:
        raise SpreadsheetError(
            f"Row {rows_read + 1} cannot be read ({error}). Check its quotation marks."
        ) from error


def _best_separator(lines: list[str], count_columns: Callable[[list[str]], int]) -> str:
    """The separator that finds the most known columns in any one line."""

    def most_columns(separator: str) -> int:
        rows = (line.split(separator, MAX_COLUMNS)[:MAX_COLUMNS] for line in lines)
        return max(map(count_columns, rows), default=0)

    return max(SEPARATORS, key=most_columns)


def escape_formula(cell: str) -> str:
    """A leading apostrophe keeps a cell text."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
