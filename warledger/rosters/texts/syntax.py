"""Prices, counts and series of wargear, which the list builders write much alike."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from warledger.rosters.lines import Line
from warledger.rosters.texts import labels

# How a price is written. One with no word for points is described by its punctuation instead.
IN_BRACKETS = "(85 pts)"
IN_WORDS = "85 pts"
WORDED = (IN_BRACKETS, IN_WORDS)

_NUMBER = r"\d{1,3}(?:[,.'’]\d{3}){1,2}|(?<![^(\[])\d \d{3}|\d{1,9}"
POINTS = re.compile(
    rf"(?<![\d.])(?P<sign>\+ ?|(?<!\w)-)?(?P<number>{_NUMBER})(?:\.0)? ?"
    rf"(?P<word>{labels.POINTS})\b(?! (?:limit|de |di |distacc))",
    re.IGNORECASE,
)
_MAY_BE_PRICED = re.compile(rf"\d ?(?:{labels.POINTS})", re.IGNORECASE)
_OUT_OF_LIMIT = re.compile(rf"({_NUMBER}) ?(?:{labels.POINTS})? ?/ ?\d{{1,2}}[,. ]?\d{{2,3}}\b")
_BRACKET = re.compile(r"[(\[{]([^()\[\]{}]{1,150})[)\]}]")
_BARE_NUMBER = re.compile(
    r"(?P<before>^|[(\[{]|[-–—:=|,;@] ?| )(?P<number>\d{2,4})"
    r"(?P<after> ?[^\W\d_x]{0,12}\.?[)\]}]|p?$|p?(?=[:,;*]| [^x×]))"
)
_COSTS = re.compile(r"[(\[](\+? ?-?\d[^()\[\]]{0,150})[)\]]")
_TAG = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_COUNT_FIRST = re.compile(r"(?:([1-9]\d{0,8}) ?(?:x |X |× ?|x(?=[A-Z]))|[x×]([1-9]\d{0,2}) )(.+)")
_COUNT_LAST = re.compile(r"(.+?) \(?[xX×] ?([1-9]\d{0,2})\)?")
_PLAIN_COUNT = re.compile(r"([1-9]\d{0,2}) (\D.*)")
_SIZE = re.compile(
    rf"[x×]? ?([1-9]\d{{0,2}}) ?(?:[x×]|(?:[x×] )?(?:{labels.MODELS}))?", re.IGNORECASE
)
_DECORATION = re.compile(r"(?:[^\w\"“‘'(\[{]|_)*")
# Brackets that belong to a name come first, so that they are taken whole.
_PIECE = re.compile(
    rf"\[[^\[\]]*\]|\((?:Aura|Psychic|Upgrade|[x×]\d+|\+? ?\d+ ?(?:{labels.POINTS})?)\)"
    r"|[^,()\[]+|.",
    re.IGNORECASE,
)
_DEEPEST = 4
_ENOUGH_PRICES = 200


@dataclass(frozen=True)
class Priced:
    """A price, and the text around it."""

    name: str
    points: int
    rest: str
    style: str
    beside: str = ""  # what shares its brackets
    added: bool = False  # written `+20 pts`, or a discount
    abbreviated: bool = False  # written `pts`, which the official app never does


def points_in(text: str) -> int | None:
    match = POINTS.search(text)
    return _number(match["number"]) if match else None


def total_in(text: str) -> int | None:
    """The points in `1,995 pts`, `1995/2000` or `1995`."""
    text = re.sub(r"(?<=\d) (?=\d{3}\b)", "", text)
    if match := _OUT_OF_LIMIT.search(text):
        return _number(match[1])
    first = re.match(_NUMBER, text)
    return points_in(text) or (_number(first[0]) if first else None)


def prices(text: str) -> Iterator[Priced]:
    """Each price that is in brackets, with a word for points."""
    for bracket in _BRACKET.finditer(text):
        if match := POINTS.search(bracket[1]):
            yield _worded(text, bracket, match, IN_BRACKETS)


def priced(text: str) -> Priced | None:
    return next(prices(text), None) if _MAY_BE_PRICED.search(text) else None


def worded_prices(text: str) -> list[Priced]:
    """The prices in brackets, and then those outside any."""
    if not _MAY_BE_PRICED.search(text):
        return []
    outside = _BRACKET.sub(lambda bracket: "#" * len(bracket[0]), text)
    return [*prices(text), *(_worded(text, m, m, IN_WORDS) for m in POINTS.finditer(outside))]


def bare_price(text: str) -> Priced | None:
    """The largest number that stands alone, since a unit's size is smaller than its price."""
    match = max(_BARE_NUMBER.finditer(text), key=lambda m: int(m["number"]), default=None)
    if match is None:
        return None
    name = text[: match.start()].strip()
    style = f"{'name' if name else ''}{match['before'].strip()}85{match['after'].casefold()}"
    return Priced(name, int(match["number"]), text[match.end() :].strip(), style)


def _worded(text: str, whole: re.Match[str], price: re.Match[str], style: str) -> Priced:
    return Priced(
        name=text[: whole.start()].strip(),
        points=_number(price["number"]),
        rest=text[whole.end() :].strip(),
        style=style,
        beside=price.string.replace(price[0], "") if style == IN_BRACKETS else "",
        added=bool(price["sign"]),
        abbreviated=price["word"].lower().startswith("pt"),
    )


def mostly_abbreviated(lines: Iterable[Line]) -> bool:
    found = list(islice(filter(None, (priced(line.text) for line in lines)), _ENOUGH_PRICES))
    return sum(price.abbreviated for price in found) * 2 >= len(found)


def without_costs(text: str) -> str:
    return " ".join(_COSTS.sub("", text).split()).replace(" :", ":")


def plain_dashes(text: str) -> str:
    """Word processors lengthen the dashes between the parts of a title."""
    return text.replace(" – ", " - ").replace(" — ", " - ")


def without_tags(text: str) -> str:
    return _TAG.sub("", text).strip()


def undecorated(text: str) -> str:
    """Without the bullets, arrows, rules or emoji that open a line."""
    return _DECORATION.sub("", text, count=1)


def counted(text: str) -> tuple[int | None, str]:
    """`4x Boy` or `Boy x4`."""
    if match := _COUNT_FIRST.fullmatch(text):
        return int(match[1] or match[2]), match[3]
    if "," not in text and (match := _COUNT_LAST.fullmatch(text)):
        return int(match[2]), match[1]
    return None, text


def plainly_counted(text: str) -> tuple[int | None, str]:
    """`4 Boyz` too, although such a number may be part of a name."""
    count, name = counted(text)
    if count is None and (match := _PLAIN_COUNT.fullmatch(text)):
        return int(match[1]), match[2]
    return count, name


def size(text: str) -> int | None:
    """`10 models`, `x10` or `10`."""
    match = _SIZE.fullmatch(text.strip("()[] "))
    return int(match[1]) if match else None


def series(text: str) -> Iterator[tuple[int, str]]:
    """Each thing with its count: `2x Drone (Pod), Fist` is two Drones, two Pods and a Fist."""
    holders = [1]
    name = ""
    for piece in (*_PIECE.findall(re.sub(r"; | [·|] ", ", ", text)), ","):
        if piece not in ("(", ")", ","):
            name += piece
            continue
        count, name = counted(name.strip())
        total = holders[-1] * (count or 1)
        if name:
            yield total, name
        if piece == "(" and len(holders) < _DEEPEST:
            holders.append(total)
        elif piece == ")" and len(holders) > 1:
            holders.pop()
        name = ""


def _number(written: str) -> int:
    return int("".join(filter(str.isdecimal, written)))
