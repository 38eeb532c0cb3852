"""Rows as a CSV or XLSX file, in which no text can run as a formula."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from warledger.core.names import UNPRINTABLE
from warledger.spreadsheets.csv_files import escape_formula

Cells = Sequence[object]


class Format(NamedTuple):
    write: Callable[[Iterable[Cells]], bytes]
    content_type: str


def as_csv(rows: Iterable[Cells]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(escape_formula(cell) if isinstance(cell, str) else cell for cell in row)
    # Excel knows UTF-8 only by its byte order mark.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Iterable[Cells]) -> bytes:
    import openpyxl  # slow to load, and seldom needed

    workbook = openpyxl.Workbook()
    worksheet = workbook.worksheets[0]
    worksheet.title = "Units"
    worksheet.freeze_panes = "A2"
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            cell = worksheet.cell(row_number, column_number)
            if isinstance(value, str):
                cell.value = UNPRINTABLE.sub("", value)
                cell.data_type = "s"  # text, even if it starts with `=`
            elif isinstance(value, int):
                cell.value = value
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


# By file extension.
FORMATS = {
    "csv": Format(as_csv, "text/csv; charset=utf-8"),
    "xlsx": Format(as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
