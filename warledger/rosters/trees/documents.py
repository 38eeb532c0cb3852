"""Finding a tree in a file or a paste, which may have chatter around it."""

import re
from collections.abc import Iterable
from types import ModuleType

from warledger.rosters.roster import RosterError
from warledger.rosters.trees.archives import NO_ROSTER_IN_ZIP, json_in_share_link
from warledger.rosters.trees.formats import FORMATS, battlescribe
from warledger.rosters.trees.tree import TWO_LISTS, Document

# Spaces, a byte order mark and the start of a Markdown code block: ```json
_LEAD_IN = re.compile(r"[\s\ufeff]*+(?:(?:```|~~~)\w*+\s*+)?")
# The `> > ` that mail puts before each line.
_QUOTING = re.compile(r"^(?:> ?)++", re.MULTILINE)


def find(text: str) -> Document | None:
    """The tree, or None for text that is neither XML nor JSON."""
    text = json_in_share_link(text) or text
    text = text.replace("\xa0", " ").replace("\u202f", " ")

    # Notes in one format may quote another, so the earliest mark decides.
    earliest_format = None
    earliest_at = len(text)
    for tree_format in FORMATS:
        if mark := tree_format.MARK.search(text, 0, earliest_at):
            earliest_format = tree_format
            earliest_at = mark.start()
    if earliest_format is None:
        _refuse_lookalikes(text, FORMATS)
        return None

    start_of_line = text.rfind("\n", 0, earliest_at) + 1
    if text.startswith(">", start_of_line):
        text = _QUOTING.sub("", text)
    return _parse(text, earliest_format)


def find_in_rosz(text: str) -> Document:
    """The tree in a file from inside a zip, which can only be BattleScribe's."""
    if document := _parse(text, battlescribe):
        return document
    _refuse_lookalikes(text, [battlescribe])
    raise RosterError(NO_ROSTER_IN_ZIP)


def _parse(text: str, tree_format: ModuleType) -> Document | None:
    mark = tree_format.MARK.search(text)
    if mark is None:
        return None
    document: Document = tree_format.parse(text, mark.start())
    if any(other.MARK.search(document.below) for other in FORMATS):
        raise RosterError(TWO_LISTS)
    return document


def _refuse_lookalikes(text: str, formats: Iterable[ModuleType]) -> None:
    text = _LEAD_IN.sub("", text, count=1)
    for tree_format in formats:
        for start, refusal in tree_format.LOOKALIKES.items():
            if start.match(text):
                raise RosterError(refusal)
