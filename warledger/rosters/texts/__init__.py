"""The text formats, told apart by their own marks."""

from collections.abc import Sequence

from warledger.rosters import official_app
from warledger.rosters.lines import Line
from warledger.rosters.roster import Roster
from warledger.rosters.texts import battlescribe, listforge, markdown, short, tournament, warorgan

__all__ = ["read"]

# The most distinctive marks come first.
_FAMILIES = (markdown, battlescribe, warorgan, tournament, listforge, short, official_app)


def read(lines: Sequence[Line]) -> Roster | None:
    """The roster in these lines, or None if they are in no format that we know."""
    return next(filter(None, (family.read(lines) for family in _FAMILIES)), None)
