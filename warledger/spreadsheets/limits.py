"""The limits of a table, in either kind of file."""

MAX_ROWS = 5_000
MAX_ROWS_WITH_EMPTY = 100_000
MAX_COLUMNS = 100
MAX_LINE_LENGTH = 1_000_000
# The header is among this many first rows.
HEADER_WITHIN = 30
