"""The text formats, told apart by their own marks."""

from collections.abc import Sequence

from warledger.rosters.lines import Line
from warledger.rosters.roster import Roster, RosterError
from warledger.rosters.texts import (
    battlescribe,
    general,
    limits,
    listforge,
    markdown,
    official_app,
    tournament,
    warorgan,
)
from warledger.rosters.texts.units import finish

__all__ = ["read"]

# The most distinctive marks come first.
_FAMILIES = (markdown, battlescribe, warorgan, tournament, listforge, official_app, general)


def read(lines: Sequence[Line]) -> Roster | None:
    """The roster in these lines, or None if they are no army list."""
    is_recognised = False
    for draft in filter(None, (family.read(lines) for family in _FAMILIES)):
        if draft.entries:
            return finish(draft)
        is_recognised = True
    if len(lines) > limits.MAX_UNREAD:
        raise RosterError(limits.TOO_MUCH_UNREAD)
    if is_recognised:
        raise RosterError("The list has no units.")
    return None
