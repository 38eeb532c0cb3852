"""Finding the prices in a line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from warledger.rosters.lines import TextLine
from warledger.rosters.texts.labels import POINTS_WORDS

# A price's style is an example of how it is written. These two have a word for points. A bare
# number's style shows its punctuation instead, as in `name-85` or `[85]`.
IN_BRACKETS = "(85 pts)"
IN_WORDS = "85 pts"
WORDED = (IN_BRACKETS, IN_WORDS)

_NUMBER = (
    r"\d{1,3}(?:[,.'’]\d{3}){1,2}"  # 1,995
    r"|(?<![^(\[])\d \d{3}"  # 1 995, only at the start of the text or of a bracket
    r"|\d{1,9}"
)
# `85 pts`, `+20 points` or `85.0pts`.
_POINTS = re.compile(
    r"(?<![\d.])(?P<sign>\+ ?|(?<!\w)-)?"
    rf"(?P<number>{_NUMBER})(?:\.0)? ?"
    rf"(?P<word>{POINTS_WORDS})\b"
    r"(?! (?:limit|de |di |distacc))",  # not `2000 point limit` or `3 points de détachement`
    re.IGNORECASE,
)
# A quicker test, which most lines fail.
_MAY_HAVE_POINTS = re.compile(rf"\d ?(?:{POINTS_WORDS})", re.IGNORECASE)
# `1995/2000` or `1,995 pts / 2,000`.
_TOTAL_AND_LIMIT = re.compile(
    rf"(?P<total>{_NUMBER}) ?(?:{POINTS_WORDS})? ?/ ?\d{{1,2}}[,. ]?\d{{2,3}}\b"
)
_SPACE_IN_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}\b)")
_BRACKETS = re.compile(r"[(\[{](?P<inside>[^()\[\]{}]{1,150})[)\]}]")
# The 85 in `Overlord (85)`, `Overlord - 85` or `85p Overlord`.
_BARE_NUMBER = re.compile(
    r"(?P<before>^|[(\[{]|[-–—:=|,;@] ?| )"
    r"(?P<number>\d{2,4})"
    r"(?P<after>"
    r" ?[^\W\d_x]{0,12}\.?[)\]}]"  # a closing bracket, perhaps after points in an unknown language
    r"|p?$"
    r"|p?(?=[:,;*]| [^x×])"  # more of the line, unless the number is a count: `10 x Boyz`
    r")"
)
_ENOUGH_TO_TELL = 200


@dataclass(frozen=True)
class Price:
    """A price, and the text around it."""

    before: str
    points: int
    after: str
    style: str
    beside: str = ""  # what shares its brackets
    is_extra: bool = False  # written `+20 pts`, or a discount
    is_abbreviated: bool = False  # written `pts`, which the official app never does


def has_points(text: str) -> bool:
    return _POINTS.search(text) is not None


def is_only_points(text: str) -> bool:
    return _POINTS.fullmatch(text) is not None


def points_in(text: str) -> int | None:
    """The first number that has a word for points."""
    match = _POINTS.search(text)
    return _as_int(match["number"]) if match else None


def total_in(text: str) -> int | None:
    """The points in `1,995 pts`, `1995/2000` or `1995`."""
    text = _SPACE_IN_THOUSANDS.sub("", text)
    if match := _TOTAL_AND_LIMIT.search(text):
        return _as_int(match["total"])
    if points := points_in(text):
        return points
    match = re.match(_NUMBER, text)
    return _as_int(match[0]) if match else None


def bracketed(text: str) -> Price | None:
    """The first price that is in brackets, with a word for points."""
    if not _MAY_HAVE_POINTS.search(text):
        return None
    return next(_in_brackets(text), None)


def worded(text: str) -> list[Price]:
    """Every price with a word for points: those in brackets, and then the others."""
    if not _MAY_HAVE_POINTS.search(text):
        return []
    return [*_in_brackets(text), *_outside_brackets(text)]


def bare(text: str) -> Price | None:
    """The largest number that stands alone, since a unit's size is smaller than its price."""
    match = max(_BARE_NUMBER.finditer(text), key=lambda found: int(found["number"]), default=None)
    if match is None:
        return None
    before = text[: match.start()].strip()
    after = text[match.end() :].strip()
    style = f"{match['before'].strip()}85{match['after'].casefold()}"
    return Price(before, int(match["number"]), after, f"name{style}" if before else style)


def mostly_abbreviated(lines: Iterable[TextLine]) -> bool:
    """Whether at least half of the prices say `pts`, and not `points`."""
    every_price = filter(None, (bracketed(line.text) for line in lines))
    sample = list(islice(every_price, _ENOUGH_TO_TELL))
    return sum(price.is_abbreviated for price in sample) >= len(sample) / 2


def _in_brackets(text: str) -> Iterator[Price]:
    for brackets in _BRACKETS.finditer(text):
        if points := _POINTS.search(brackets["inside"]):
            beside = brackets["inside"].replace(points[0], "")
            yield _price(text, brackets.span(), points, IN_BRACKETS, beside)


def _outside_brackets(text: str) -> Iterator[Price]:
    masked = _BRACKETS.sub(lambda brackets: "#" * len(brackets[0]), text)
    for points in _POINTS.finditer(masked):
        yield _price(text, points.span(), points, IN_WORDS)


def _price(
    text: str, span: tuple[int, int], points: re.Match[str], style: str, beside: str = ""
) -> Price:
    start, end = span
    return Price(
        before=text[:start].strip(),
        points=_as_int(points["number"]),
        after=text[end:].strip(),
        style=style,
        beside=beside,
        is_extra=bool(points["sign"]),
        is_abbreviated=points["word"].lower().startswith("pt"),
    )


def _as_int(written: str) -> int:
    return int("".join(filter(str.isdecimal, written)))
