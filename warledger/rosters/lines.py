"""Pasted text as clean lines, without what clipboards, mail and chat apps add.

A row is a line of the text as it came. A `TextLine` is a row that says something, once cleaned.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

# Room for a unit with all its wargear on one line. Cutting there bounds the work of every pattern.
MAX_LINE = 1_000

# The edge of a Markdown code block: ``` or ~~~text.
_CODE_FENCE = re.compile(r"(?:```|~~~)\w*")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
# A round bullet, or any symbol before a space: `•Boy`, `- Boy`, `-- Boy`, `. Boy`.
_BULLET = re.compile(r"[•◦]|(?:-{2,3}|[^\w\s])(?= )")


@dataclass(frozen=True, slots=True)
class TextLine:
    number: int  # from 0, and not counting blank rows
    text: str
    indent: int = 0
    after_gap: bool = False  # whether a blank row is right above it

    @property
    def bullet(self) -> str:
        match = _BULLET.match(self.text)
        return match[0] if match else ""

    @property
    def content(self) -> str:
        """The text after the bullet."""
        return self.text.removeprefix(self.bullet).lstrip()


def clean_lines(rows: Iterable[str]) -> list[TextLine]:
    """The lines that say something, free of control characters and odd spaces."""
    lines: list[TextLine] = []
    after_gap = False
    for row in rows:
        row = printable(_TERMINAL_COLOUR.sub("", row))
        text = _without_quoting(row)
        if text:
            margin = row[: row.find(text[0])]
            text = unicodedata.normalize("NFC", cut_short(text))
            lines.append(TextLine(len(lines), text, len(margin.expandtabs(4)), after_gap))
        after_gap = not text
    return lines


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(char for char in text if char.isprintable() or char.isspace())


def cut_short(text: str) -> str:
    return text if len(text) <= MAX_LINE else text[:MAX_LINE] + "…"


def _without_quoting(row: str) -> str:
    """A row's words, without a mail's `>` or a chat's backticks."""
    text = " ".join(row.split()).lstrip("> ")
    return "" if _CODE_FENCE.fullmatch(text) else text.strip("` ")
