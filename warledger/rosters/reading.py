"""From an upload or a paste to a roster."""

from warledger.rosters import texts
from warledger.rosters.lines import clean_lines
from warledger.rosters.roster import MAX_BYTES, MAX_LINES, Roster, RosterError
from warledger.text import decode

ONLY_THE_APP = (
    "Only the text export of the official Warhammer 40,000 app can be read, "
    "and this does not look like one."
)


def read_roster(source: str | bytes) -> Roster:
    """Read an army list, or raise `RosterError` saying why not."""
    rows = _text(source).splitlines()
    if len(rows) > MAX_LINES:
        raise RosterError(f"The list is longer than the limit of {MAX_LINES:,} lines.")
    lines = clean_lines(rows)
    if not lines:
        raise RosterError("The list is empty.")
    if roster := texts.read(lines):
        return roster
    raise RosterError(ONLY_THE_APP)


def _text(source: str | bytes) -> str:
    size = len(source.encode(errors="replace") if isinstance(source, str) else source)
    if size > MAX_BYTES:
        raise RosterError(f"The list is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    if isinstance(source, str):
        return source
    decoded = decode(source)
    if decoded is None:
        raise RosterError(f"The file is not text. {ONLY_THE_APP}")
    return decoded
