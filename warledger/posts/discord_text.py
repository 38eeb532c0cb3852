"""Plain text as Discord must be given it: with no markup, link or ping, and within its lengths."""

import re
from collections.abc import Sequence

ZERO_WIDTH_SPACE = "\u200b"
# After an @, inside a URL's ://, and inside a bare invitation such as discord.gg/name.
LIVE_SPOT = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\.)(?=[a-z]{2,}/)|(?<=www\.)", re.IGNORECASE)
# Marks that act anywhere, the first colon of an :emoji:, and the start of a heading or a list.
MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=[\w+-]+:)|^[#+-]")
NUMBERED = re.compile(r"^(\d+)\.(?= )")
LINE_LENGTH = 1000
# Room for the line that counts what was left out.
RESERVE = 30


def plain(text: str, most: int) -> str:
    """For a place where Discord reads no markup."""
    return _cut(_defused(text), most)


def escaped(text: str, most: int) -> str:
    without_markup = MARKUP.sub(r"\\\g<0>", _defused(text))
    return _cut(NUMBERED.sub(r"\1\\.", without_markup), most)


def paragraph(lines: Sequence[str], most: int) -> str:
    """As many whole lines as fit, and then the number of the rest."""
    shown: list[str] = []
    room = most - RESERVE
    for line in lines:
        text = escaped(line, LINE_LENGTH)
        room -= length(text) + 1
        if room < 0:
            shown.append(f"… and {len(lines) - len(shown):,} more")
            break
        shown.append(text)
    return "\n".join(shown)


def split(text: str, most: int) -> tuple[str, str]:
    """As many whole lines as fit, and the remaining lines."""
    if length(text) <= most:
        return text, ""
    start, _, _ = _cut(text, most).rpartition("\n")
    return start, text[len(start) :].strip()


def _defused(text: str) -> str:
    return LIVE_SPOT.sub(ZERO_WIDTH_SPACE, " ".join(text.split()))


def length(text: str) -> int:
    """In UTF-16 units, which is the stricter way to count an emoji."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _cut(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    start = text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return start.rstrip("\\") + "…"
