"""Pasted text as clean lines, without what clipboards, mail and chat apps add."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

# Room for a unit with all its wargear on one line. Cutting there bounds the work of every pattern.
MAX_LINE = 1_000

_FENCE = re.compile(r"(```|~~~)\w*")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_BULLET = re.compile(r"[•◦]|(?:-{2,3}|[^\w\s])(?= )")


@dataclass(frozen=True, slots=True)
class Line:
    number: int  # its place among the lines that say something
    text: str
    indent: int = 0
    after_gap: bool = False

    @property
    def bullet(self) -> str:
        match = _BULLET.match(self.text)
        return match[0] if match else ""

    @property
    def content(self) -> str:
        return self.text.removeprefix(self.bullet).lstrip()


def clean_lines(rows: Iterable[str]) -> list[Line]:
    """The lines that say something, free of control characters and odd spaces."""
    lines: list[Line] = []
    after_gap = False
    for raw in rows:
        margin, words = _split_margin(raw)
        if words:
            lines.append(Line(len(lines), words, len(margin.expandtabs(4)), after_gap))
        after_gap = not words
    return lines


def _split_margin(raw: str) -> tuple[str, str]:
    visible = _COLOUR.sub("", raw)
    if not visible.isprintable():
        visible = "".join(char for char in visible if char.isprintable() or char.isspace())
    words = " ".join(visible.split()).lstrip("> ")
    if _FENCE.fullmatch(words):
        return "", ""
    words = words.strip("` ")
    margin = visible[: visible.find(words[:1])]
    if len(words) > MAX_LINE:
        words = words[:MAX_LINE] + "…"
    return margin, unicodedata.normalize("NFC", words)
