"""From an upload or a paste to a `Roster`.

1. Check the size. Unzip a `.rosz`, and decode bytes as text.
2. If the text holds XML or JSON, parse it as a tree of selections and read that (`trees`).
3. Otherwise take off any HTML, Markdown or BBCode (`markup`), mend the line breaks that a paste
   has moved (`texts.broken_lines`, `texts.joined_lines`), and tidy each line (`lines`).
4. Offer the lines to each text format in turn (`texts`). The first that knows them parses them.
5. Look up the parsed list's names, check it against the list's total, and refuse it if it was only
   half understood.

A new format is one module in `texts/formats/` or `trees/formats/`, listed in that package.
"""

import re
from dataclasses import replace

from warledger.core.bounds import MAX_FILE_BYTES
from warledger.core.text import decode
from warledger.rosters import markup, texts, trees
from warledger.rosters.lines import TextLine, clean_lines
from warledger.rosters.roster import MAX_LINES, Roster, RosterError
from warledger.rosters.texts import broken_lines, joined_lines, limits

WHAT_CAN_BE_READ = (
    "Use an export from the official Warhammer 40,000 app, New Recruit, BattleScribe, "
    "ListForge or WarOrgan, or write each unit with its price, as in “Overlord (85 pts)”."
)

_ONLY_A_LINK = re.compile(r"\s*+https?://\S++\s*+")
# Files that players upload by mistake, by their first bytes.
_OTHER_FILES = {
    # PNG, JPEG, GIF, WebP, and HEIC or AVIF.
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp", re.DOTALL),
    "a PDF": re.compile(rb"%PDF-"),
    "a spreadsheet or an office document": re.compile(rb"\xd0\xcf\x11\xe0"),
}


def read_roster(source: str | bytes) -> Roster:
    """Read an army list, or raise `RosterError` saying why not."""
    _check_size(source)
    if not isinstance(source, str) and trees.is_zip(source):
        xml = _decode(trees.unzip(source))
        return _read_tree(trees.find_in_rosz(xml))

    text = source if isinstance(source, str) else _decode(source)
    if document := trees.find(text):
        return _read_tree(document)
    return _read_text(text)


def _check_size(source: str | bytes) -> None:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if len(data) > MAX_FILE_BYTES:
        raise RosterError(f"The list is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")


def _decode(data: bytes) -> str:
    for kind, signature in _OTHER_FILES.items():
        if signature.match(data):
            raise RosterError(f"The file is {kind}, not an army list. {WHAT_CAN_BE_READ}")
    text = decode(data)
    if text is None:
        raise RosterError(f"The file is not text. {WHAT_CAN_BE_READ}")
    return text


def _read_tree(document: trees.Document) -> Roster:
    roster = trees.read(document)
    above = [line.text for line in clean_lines(_split_rows(document.above))]
    below = [line.text for line in clean_lines(_split_rows(document.below))]
    return replace(roster, unread=(*above, *roster.unread, *below))


def _read_text(text: str) -> Roster:
    if _ONLY_A_LINK.fullmatch(text):
        raise RosterError("This is a link. Open it, and paste the list’s text or upload its file.")
    is_web_page = markup.is_html(text)
    lines = _mended_lines(markup.page_text(text) if is_web_page else markup.unquoted(text))
    if roster := texts.read(lines):
        return roster

    if is_web_page:
        raise RosterError(
            "This is a web page with no army list. Export the list as text or a file."
        )
    if not lines:
        raise RosterError("The list is empty.")
    raise RosterError(f"This cannot be read as an army list. {WHAT_CAN_BE_READ}")


def _mended_lines(text: str) -> list[TextLine]:
    rows = _split_rows(text)
    limits.check_text(text)
    rows = [markup.plain(row) for row in limits.checked_rows(rows)]
    rows = broken_lines.join(rows)
    rows = limits.checked_rows(joined_lines.split(rows))
    return clean_lines(rows)


def _split_rows(text: str) -> list[str]:
    too_long = RosterError(f"The list is longer than the limit of {MAX_LINES:,} lines.")
    if text.count("\n") > MAX_LINES:  # quicker than splitting
        raise too_long
    rows = text.splitlines()
    if len(rows) > MAX_LINES:
        raise too_long
    return rows
