"""Tables in and out of CSV and XLSX files. What the columns mean is for the caller.

`tables` reads a file, with `csv_files` and `workbooks`. `formats` writes one.
"""

from warledger.spreadsheets.errors import NotATable, SpreadsheetError
from warledger.spreadsheets.formats import FORMATS, Cells, as_csv, as_xlsx
from warledger.spreadsheets.tables import Row, Table, read_table

__all__ = [
    "FORMATS",
    "Cells",
    "NotATable",
    "Row",
    "SpreadsheetError",
    "Table",
    "as_csv",
    "as_xlsx",
    "read_table",
]
