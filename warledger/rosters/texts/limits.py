"""The limits of a text list. Each line is several names to look up, so these bound the work."""

import re
from collections.abc import Iterable

from warledger.rosters.roster import MAX_UNITS, RosterError

MAX_CHARACTERS = 1_000_000
MAX_TEXT_LINES = 20_000
MAX_UNREAD = 1_000  # above the units, or among them

TOO_MANY_UNITS = f"The list has more than the limit of {MAX_UNITS:,} units."
TOO_MUCH_UNREAD = (
    f"The text has more than the limit of {MAX_UNREAD:,} lines that are no part of a list. "
    "Paste the list alone."
)

_PRICED_LINE = re.compile(r"^ *+\w[^\n(\[]*+[(\[]\d++ ?p", re.IGNORECASE | re.MULTILINE)
# Each unit may come with a subtotal and a priced Enhancement.
_PRICED_LINES_A_UNIT = 3


def check_text(text: str) -> None:
    """Refuse what can be counted without reading it."""
    if len(text) > MAX_CHARACTERS:
        raise RosterError(f"The list is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if len(_PRICED_LINE.findall(text)) > MAX_UNITS * _PRICED_LINES_A_UNIT:
        raise RosterError(TOO_MANY_UNITS)


def limited(rows: Iterable[str]) -> list[str]:
    """The rows, unless too many of them say something."""
    kept = []
    written = 0
    for row in rows:
        written += bool(row.strip())
        if written > MAX_TEXT_LINES:
            raise RosterError(
                f"The list has more than the limit of {MAX_TEXT_LINES:,} lines of text."
            )
        kept.append(row)
    return kept
