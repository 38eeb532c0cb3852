"""The limits of a text list. Each line is several names to look up, so these bound the work."""

import re
from collections.abc import Iterable

from warledger.rosters.roster import MAX_UNITS, TOO_MANY_UNITS, RosterError

MAX_CHARACTERS = 1_000_000
MAX_TEXT_LINES = 20_000
MAX_UNREAD = 1_000  # above the units, or among them

TOO_MUCH_UNREAD = (
    f"The text has more than the limit of {MAX_UNREAD:,} lines that are not part of a list. "
    "Paste the list alone."
)
TWO_LISTS = "The text holds more than one army list. Import them one at a time."

# A line that starts like `Overlord (85 p`.
_PRICED_LINE = re.compile(r"^ *+\w[^\n(\[]*+[(\[]\d++ ?p", re.IGNORECASE | re.MULTILINE)
# Each unit may come with a subtotal and a priced Enhancement.
_PRICED_LINES_A_UNIT = 3


def check_text(text: str) -> None:
    """Refuse a text that is plainly too large, without reading it."""
    if len(text) > MAX_CHARACTERS:
        raise RosterError(f"The list is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if len(_PRICED_LINE.findall(text)) > MAX_UNITS * _PRICED_LINES_A_UNIT:
        raise RosterError(TOO_MANY_UNITS)


def checked_rows(rows: Iterable[str]) -> list[str]:
    """The rows as a list. Raises as soon as too many of them are not blank."""
    checked = []
    not_blank = 0
    for row in rows:
        if row.strip():
            not_blank += 1
        if not_blank > MAX_TEXT_LINES:
            raise RosterError(
                f"The list has more than the limit of {MAX_TEXT_LINES:,} lines of text."
            )
        checked.append(row)
    return checked
