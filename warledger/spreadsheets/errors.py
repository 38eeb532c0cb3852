class SpreadsheetError(Exception):
    """A file that cannot be read as a table. The message is a sentence for its owner."""


class NotATable(SpreadsheetError):
    """No header was reached, so the file may be something else."""
