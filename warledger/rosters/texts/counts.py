"""How many of a thing a line gives: `4x Boy`, `10 models`, or a whole series of wargear."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from warledger.rosters.texts.labels import MODELS_WORDS, POINTS_WORDS

_UP_TO_999 = r"[1-9]\d{0,2}"
_COUNT_FIRST = (
    # `4x Boy`, `4 x Boy` or `4xBoy`.
    re.compile(r"(?P<number>[1-9]\d{0,8}) ?(?:x |X |× ?|x(?=[A-Z]))(?P<name>.+)"),
    # `x4 Boy`.
    re.compile(rf"[x×](?P<number>{_UP_TO_999}) (?P<name>.+)"),
)
# `Boy x4` or `Boy (x4)`.
_COUNT_LAST = re.compile(rf"(?P<name>.+?) \(?[xX×] ?(?P<number>{_UP_TO_999})\)?")
# `4 Boyz`.
_PLAIN_COUNT = re.compile(rf"(?P<number>{_UP_TO_999}) (?P<name>\D.*)")
# `10`, `x10`, `10x` or `10 models`.
_SIZE = re.compile(
    rf"[x×]? ?(?P<number>{_UP_TO_999}) ?(?:[x×]|(?:[x×] )?(?:{MODELS_WORDS}))?", re.IGNORECASE
)

_OTHER_SEPARATOR = re.compile(r"; | [·|] ")
# Brackets that belong to a name come first, so that they are taken whole.
_SERIES_PIECE = re.compile(
    r"\[[^\[\]]*\]"  # [20 pts]
    rf"|\((?:Aura|Psychic|Upgrade|[x×]\d+|\+? ?\d+ ?(?:{POINTS_WORDS})?)\)"  # (Aura), (x2), (+5)
    r"|[^,()\[]+"  # words
    r"|.",  # a comma, or a bracket around what something holds
    re.IGNORECASE,
)
_DEEPEST_SERIES = 4


class Counted(NamedTuple):
    number: int | None
    name: str


def counted(text: str) -> Counted:
    """`4x Boy` or `Boy x4`. Other text is a name with no number."""
    for pattern in _COUNT_FIRST:
        if match := pattern.fullmatch(text):
            return _as_counted(match)
    if "," not in text and (match := _COUNT_LAST.fullmatch(text)):
        return _as_counted(match)
    return Counted(None, text)


def loosely_counted(text: str) -> Counted:
    """Like `counted`, and `4 Boyz` too, although such a number may be part of a name."""
    found = counted(text)
    if found.number is None and (match := _PLAIN_COUNT.fullmatch(text)):
        return _as_counted(match)
    return found


def _as_counted(match: re.Match[str]) -> Counted:
    return Counted(int(match["number"]), match["name"])


def size(text: str) -> int | None:
    """The number in a text that is only a unit's size, such as `(10 models)`."""
    match = _SIZE.fullmatch(text.strip("()[] "))
    return int(match["number"]) if match else None


def series(text: str) -> Iterator[tuple[int, str]]:
    """Each thing with its count: `2x Drone (Pod), Fist` is two Drones, two Pods and a Fist."""
    pieces = _SERIES_PIECE.findall(_OTHER_SEPARATOR.sub(", ", text))
    multipliers = [1]  # one more for each open bracket
    written = ""
    for piece in (*pieces, ","):
        if piece not in ("(", ")", ","):
            written += piece
            continue
        number, name = counted(written.strip())
        written = ""
        total = multipliers[-1] * (number or 1)
        if name:
            yield total, name
        if piece == "(" and len(multipliers) < _DEEPEST_SERIES:
            multipliers.append(total)
        elif piece == ")" and len(multipliers) > 1:
            multipliers.pop()
