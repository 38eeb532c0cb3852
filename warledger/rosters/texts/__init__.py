"""Army lists as lines of text.

A format (`formats`) finds its marks in the lines, and reads them into a `ParsedList`. It has help:

- `layout` finds where the units start, and `header` and `fields` read what is above them;
- `body` cuts the rest into units, with `titles` for a unit's first line and `contents` for others;
- `prices`, `counts`, `labels` and `punctuation` read the pieces of a line.

`units` then makes any parsed list a `Roster`, with `models`, `totals` and `doubts`.
"""

from collections.abc import Sequence

from warledger.rosters.lines import TextLine
from warledger.rosters.roster import NO_UNITS, Roster, RosterError
from warledger.rosters.texts import limits
from warledger.rosters.texts.formats import FORMATS
from warledger.rosters.texts.units import make_roster

__all__ = ["read"]


def read(lines: Sequence[TextLine]) -> Roster | None:
    """The roster in these lines, or None if they are no army list."""
    is_recognised = False
    for text_format in FORMATS:
        parsed = text_format.read(lines)
        if parsed is None:
            continue
        if parsed.units:
            return make_roster(parsed)
        is_recognised = True

    if len(lines) > limits.MAX_UNREAD:
        raise RosterError(limits.TOO_MUCH_UNREAD)
    if is_recognised:
        raise RosterError(NO_UNITS)
    return None
