"""From an upload or a paste to a roster."""

import re
from dataclasses import replace

from warledger.rosters import texts, trees
from warledger.rosters.lines import Line, clean_lines
from warledger.rosters.roster import MAX_BYTES, MAX_LINES, Roster, RosterError
from warledger.text import decode

WHAT_CAN_BE_READ = (
    "Use an export from the official Warhammer 40,000 app, New Recruit, BattleScribe, "
    "ListForge or WarOrgan."
)

_OTHER_FILES = {
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp", re.DOTALL),
    "a PDF": re.compile(rb"%PDF-"),
    "a spreadsheet or an office document": re.compile(rb"\xd0\xcf\x11\xe0"),
}


def read_roster(source: str | bytes) -> Roster:
    """Read an army list, or raise `RosterError` saying why not."""
    size = len(source.encode(errors="replace") if isinstance(source, str) else source)
    if size > MAX_BYTES:
        raise RosterError(f"The list is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    if isinstance(source, str):
        found = trees.find(text := source)
    elif trees.is_zip(source):
        if not (found := trees.find_xml(text := _text(trees.unpack(source)))):
            raise RosterError("The zip file holds no BattleScribe roster (.ros).")
    else:
        found = trees.find(text := _text(source))
    return _read_tree(found) if found else _read_text(text)


def _read_tree(found: trees.Found) -> Roster:
    roster = trees.read(found.tree)
    above, below = ([line.text for line in _lines(text)] for text in (found.above, found.below))
    return replace(roster, unread=(*above, *roster.unread, *below))


def _read_text(text: str) -> Roster:
    lines = _lines(text)
    if not lines:
        raise RosterError("The list is empty.")
    if roster := texts.read(lines):
        return roster
    raise RosterError(f"This cannot be read as an army list. {WHAT_CAN_BE_READ}")


def _lines(text: str) -> list[Line]:
    rows = text.splitlines()
    if len(rows) > MAX_LINES:
        raise RosterError(f"The list is longer than the limit of {MAX_LINES:,} lines.")
    return clean_lines(rows)


def _text(data: bytes) -> str:
    for kind, signature in _OTHER_FILES.items():
        if signature.match(data):
            raise RosterError(f"The file is {kind}, not an army list. {WHAT_CAN_BE_READ}")
    decoded = decode(data)
    if decoded is None:
        raise RosterError(f"The file is not text. {WHAT_CAN_BE_READ}")
    return decoded
