"""Putting back the line breaks that a paste moved. Reddit and web forms join lines, or add some."""

import re
from collections.abc import Iterable, Iterator

from warledger.rosters import datasheets
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.catalogue import catalogue
from warledger.rosters.names import fold
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.models import is_equipment

_PRICE = rf"[(\[]\d[\d,. ]{{0,6}}(?:Detachment )?(?:{labels.POINTS})[)\]]"
_IS_JOINED = re.compile(
    rf"{_PRICE}\*?\s*+[•◦]\s*+(?:\d+x |[^•◦]*+[•◦]|Warlord)|^\s*+[•◦][^•◦]++[•◦]"
    rf"|\S\s++(?:Strike Force|Incursion|Onslaught) {_PRICE}|^[^:]{{1,200}}?{_PRICE} [^:]+?{_PRICE}",
    re.IGNORECASE,
)
_BREAK = re.compile(r"(?=[•◦])|(?<=\s)(?=Exported with )")
_AFTER_A_PRICE = re.compile(rf"{_PRICE}\*?(?= \w)", re.IGNORECASE)
_BEFORE_A_COUNT = re.compile(r"(?<=[\w)])(?<! with)(?<! and) (?=\d+x )")
_ENDS_IN_A_PRICE = re.compile(rf" ?{_PRICE}\*?$", re.IGNORECASE)
_ONLY_A_PRICE = re.compile(
    rf"[(\[]?\d{{2,4}} ?(?:{labels.POINTS})[)\]]?|(?:Points|Cost): \d{{2,4}}(?: ?pts)?"
    rf"|(?:{labels.POINTS})[)\]].*",
    re.IGNORECASE,
)
_MOST_WORDS = 9  # in a name
_LONGEST_PIECE = 400
_LONGEST_JOINED = 100_000


def reflow(rows: Iterable[str]) -> Iterator[str]:
    above = None
    for row in rows:
        if above and _is_the_price_of(row.strip(), above):
            above = f"{above} {row.strip().rpartition(': ')[2]}"
            above += "" if not above[-1].isdecimal() else " pts"
            continue
        if above is not None:
            yield from _separated(above)
        above = row
    if above is not None:
        yield from _separated(above)


def _is_the_price_of(row: str, above: str) -> bool:
    if not _ONLY_A_PRICE.fullmatch(row) or len(above) > _LONGEST_PIECE:
        return False
    if above.count("(") + above.count("[") > above.count(")") + above.count("]"):
        return True
    name = syntax.plainly_counted(above.strip())[1]
    return not syntax.POINTS.search(above) and datasheets.is_known(name)


def _separated(row: str) -> Iterator[str]:
    if len(row) > _LONGEST_JOINED or not _IS_JOINED.search(row):
        yield row
        return
    for bulleted in _BREAK.split(" ".join(row.split())):
        cut = _AFTER_A_PRICE.sub("\\g<0>\n", bulleted)
        for piece in filter(None, map(str.strip, cut.split("\n"))):
            is_a_group = piece.startswith(("•", "◦")) and "," not in piece and ":" not in piece
            for item in _BEFORE_A_COUNT.split(piece) if is_a_group else [piece]:
                yield from _peeled(item)


def _peeled(piece: str) -> list[str]:
    """`• 1x Voidscythe BATTLELINE Immortals (70 points)` as three lines, if each is known."""
    price = _ENDS_IN_A_PRICE.search(piece)
    if len(piece) > _LONGEST_PIECE or (not price and _is_an_item(piece, surely=True)):
        return [piece]
    words = piece[: price.start() if price else None].split()
    lines: list[str] = []
    while length := _known_ending(words, is_priced=bool(price) and not lines):
        lines.insert(0, " ".join(words[-length:]))
        del words[-length:]
    rest = " ".join(words)
    if not lines or (rest and not _is_an_item(rest)):
        return [piece]
    lines[-1] += price[0] if price else ""
    return [rest, *lines] if rest else lines


def _known_ending(words: list[str], *, is_priced: bool) -> int:
    """How many of the last words are a line of their own."""
    for length in range(min(len(words), _MOST_WORDS), 0, -1):
        name = " ".join(words[-length:])
        if not name[0].isalpha():
            continue
        if is_priced and (datasheets.is_known(name) or fold(name) in labels.BATTLE_SIZES):
            return length
        is_a_heading = labels.heading_keywords(name) is not None and (
            name.isupper() or name.startswith("Attached")
        )
        if is_a_heading or (words[0][0].isalpha() and _is_of_the_header(name)):
            return length
    return 0


def _is_of_the_header(text: str) -> bool:
    return bool(
        named_faction(text) or is_known_detachment(text) or fold(text) in labels.DISPOSITIONS
    )


def _is_an_item(text: str, *, surely: bool = False) -> bool:
    words = syntax.undecorated(text)
    if is_equipment(words, ""):
        return True
    return not surely and bool(labels.labelled(words)[0] or catalogue().sounds_like_wargear(words))
