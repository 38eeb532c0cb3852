"""From an upload or a paste to a roster."""

import re
from dataclasses import replace

from warledger.core.bounds import MAX_FILE_BYTES
from warledger.core.text import decode
from warledger.rosters import markup, texts, trees
from warledger.rosters.lines import clean_lines
from warledger.rosters.roster import MAX_LINES, Roster, RosterError
from warledger.rosters.texts import limits
from warledger.rosters.texts.reflow import reflow
from warledger.rosters.texts.wrapping import unwrap

WHAT_CAN_BE_READ = (
    "Use an export from the official Warhammer 40,000 app, New Recruit, BattleScribe, "
    "ListForge or WarOrgan, or write each unit with its price, as in “Overlord (85 pts)”."
)

_LINK = re.compile(r"\s*+https?://\S++\s*+")
_OTHER_FILES = {
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp", re.DOTALL),
    "a PDF": re.compile(rb"%PDF-"),
    "a spreadsheet or an office document": re.compile(rb"\xd0\xcf\x11\xe0"),
}


def read_roster(source: str | bytes) -> Roster:
    """Read an army list, or raise `RosterError` saying why not."""
    size = len(source.encode(errors="replace") if isinstance(source, str) else source)
    if size > MAX_FILE_BYTES:
        raise RosterError(f"The list is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    if isinstance(source, str):
        found = trees.find(text := source)
    elif trees.is_zip(source):
        if not (found := trees.find_xml(text := _text(trees.unpack(source)))):
            raise RosterError("The zip file holds no BattleScribe roster (.ros).")
    else:
        found = trees.find(text := _text(source))
    return _read_tree(found) if found else _read_text(text)


def _read_tree(found: trees.Found) -> Roster:
    trees.unwrap(found.tree)
    roster = trees.read(found.tree)
    above = [line.text for line in clean_lines(_rows(found.above))]
    below = [line.text for line in clean_lines(_rows(found.below))]
    return replace(roster, unread=(*above, *roster.unread, *below))


def _read_text(text: str) -> Roster:
    if _LINK.fullmatch(text):
        raise RosterError("This is a link. Open it, and paste the list’s text or upload its file.")
    is_a_page = markup.is_html(text)
    text = markup.page_text(text) if is_a_page else markup.unquoted(text)
    rows = _rows(text)
    limits.check_text(text)
    plain = [markup.plain(row) for row in limits.limited(rows)]
    lines = clean_lines(limits.limited(reflow(unwrap(plain))))
    if roster := texts.read(lines):
        return roster
    if is_a_page:
        raise RosterError(
            "This is a web page with no army list. Export the list as text or a file."
        )
    if not lines:
        raise RosterError("The list is empty.")
    raise RosterError(f"This cannot be read as an army list. {WHAT_CAN_BE_READ}")


def _rows(text: str) -> list[str]:
    is_too_long = text.count("\n") > MAX_LINES  # quicker than splitting
    if is_too_long or len(rows := text.splitlines()) > MAX_LINES:
        raise RosterError(f"The list is longer than the limit of {MAX_LINES:,} lines.")
    return rows


def _text(data: bytes) -> str:
    for kind, signature in _OTHER_FILES.items():
        if signature.match(data):
            raise RosterError(f"The file is {kind}, not an army list. {WHAT_CAN_BE_READ}")
    decoded = decode(data)
    if decoded is None:
        raise RosterError(f"The file is not text. {WHAT_CAN_BE_READ}")
    return decoded
