"""Putting back the line breaks that a paste moved. Reddit and web forms join lines, or add some."""

import re
from collections.abc import Iterable, Iterator, Sequence

from warledger import datasheets
from warledger.datasheets.catalogue import catalogue
from warledger.datasheets.names import normalise, stem
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.models import is_equipment, is_wargear
from warledger.rosters.texts.titles import unit_ending

_PRICE = rf"[(\[]\d[\d,. PLC-]{{0,20}}(?:{labels.POINTS})[)\]]\*?"
_SIZE = rf"(?:{'|'.join(labels.BATTLE_SIZE_NAMES)}) {_PRICE}"
_IS_JOINED = re.compile(
    "|".join(
        [
            rf"{_PRICE}:? [•◦]|[\w)] Char\d++: \d++x ",
            r"^[•◦][^•◦]++[•◦]",
            rf"{_PRICE}[^(\[]{{0,300}}(?: \. |{_PRICE})",
            rf"\S {_SIZE}|{_SIZE} \w",
            r"\+ [A-Z ]++:[^+]++\+ |^Attached Units Attached|## Configuration \w",
        ]
    ),
    re.IGNORECASE,
)
_OPENS_A_LINE = re.compile(
    r"(?=[•◦])|(?<![.\d]) (?=\. )|(?<!:) (?=\d{1,2} with |Char\d++: \d|Enhancement: )"
    r"| (?=Exported with |Created with |\+ [A-Z ]++:|\+{5}|#{1,2} |Leading [A-Z]|Attached to )"
    r"| (?=Battle Size:|Detachment(?: Choice)?:|Show/Hide )|(?<=\+{5}) |(?<=\)) (?=& )"
)
_HEADING = re.compile(
    r"(?<!\S)(?:[A-ZÀ-Ý]{3,}+(?: [A-ZÀ-Ý]{2,}+){0,3}|Attached [Uu]nits?(?: \d++)?"
    r"|Unités? (?:\d++ )?Attachées?)(?= [A-Z\d]|$)"
)
_ENDS_A_LINE = re.compile(rf"(?:{_PRICE}|{labels.DETACHMENT_POINTS.pattern})(?= \w)", re.IGNORECASE)
_A_PRICE = re.compile(rf" ?{_PRICE}", re.IGNORECASE)
_A_SIZE = re.compile(rf" (?={_SIZE})", re.IGNORECASE)
_BEFORE_A_COUNT = re.compile(r"(?<=[\w)])(?<! with)(?<! and) (?=\d+x )")
_ONLY_A_PRICE = re.compile(rf"[(\[]?\d{{2,4}} ?(?:{labels.POINTS})[)\]]?", re.IGNORECASE)
_LABELLED_PRICE = re.compile(r"(?:Points|Cost): (\d{2,4})(?: ?pts)?", re.IGNORECASE)
_MOST_WORDS = 5  # in a faction's name
_LONGEST_NAME = 200
_LONGEST_JOINED = 50_000


def reflow(rows: Iterable[str]) -> Iterator[str]:
    above = None
    for row in rows:
        if above and (price := _price_of(above, row.strip())):
            above = f"{above} {price}"
            continue
        if above is not None:
            yield from _separated(above)
        above = row
    if above is not None:
        yield from _separated(above)


def _price_of(above: str, row: str) -> str:
    """The row, if it is only the price of the unit that is named above it."""
    if match := _LABELLED_PRICE.fullmatch(row):
        row = f"{match[1]} pts"
    if not _ONLY_A_PRICE.fullmatch(row) or len(above) > _LONGEST_NAME:
        return ""
    return row if _could_name_a_unit(above.strip()) else ""


def _could_name_a_unit(text: str) -> bool:
    name = syntax.plainly_counted(text)[1]
    if syntax.POINTS.search(text) or ":" in text:
        return False
    is_of_the_header = named_faction(name) or is_known_detachment(name)
    is_another_thing = is_of_the_header or is_equipment(name, "") or not text[:1].isalnum()
    return datasheets.is_known(name) or not is_another_thing


def _separated(row: str) -> Iterator[str]:
    words = " ".join(row.split())
    if len(words) > _LONGEST_JOINED or not _IS_JOINED.search(words):
        yield row
        return
    lines = [
        line
        for piece in _OPENS_A_LINE.split(words)
        for ended in _HEADING.sub(_alone, _ENDS_A_LINE.sub("\\g<0>\n", piece)).splitlines()
        for part in _cut_before_units(ended.strip())
        for line in _items(part)
        if line
    ]
    yield from lines if len(lines) > 1 else [row]


def _alone(words: re.Match[str]) -> str:
    return words[0] if labels.heading_keywords(words[0]) is None else f"\n{words[0]}\n"


def _cut_before_units(text: str) -> Iterator[str]:
    """`• 1x Voidscythe Immortals (70 points)` is two lines, since both halves are known."""
    start = 0
    for price in _A_PRICE.finditer(text):
        before = text[start : price.start()]
        unit = unit_ending(before, price[0])
        rest = before.removesuffix(unit).strip()
        if unit and rest and _ends_a_line(rest):
            yield rest
            start = price.start() - len(unit)
    yield text[start:]


def _ends_a_line(text: str) -> bool:
    if text.endswith((":", ",")):
        return False
    if text.endswith((")", "]")) or labels.labelled(text)[0]:
        return True
    clause = syntax.undecorated(re.split(r"[,:] | and | with | (?=\d+x )", text)[-1])
    name = syntax.plainly_counted(clause)[1]
    if clause == text:  # may be the first words of a longer name, as in `5x Relic Terminators`
        return text[0].isdecimal() and (is_wargear(name) or stem(name) in catalogue().model_stems)
    is_known = catalogue().sounds_like_wargear(name) or stem(name) in catalogue().model_stems
    return is_known or is_equipment(name, "")


def _items(text: str) -> list[str]:
    if text.startswith(("•", "◦")):
        is_one_line = "," in text or ":" in text or _A_PRICE.search(text)
        return [text] if is_one_line else _BEFORE_A_COUNT.split(text)
    lines = _header_lines(text)
    return lines if len(lines) > 1 else [text]


def _header_lines(text: str) -> list[str]:
    """`Space Marines Blood Angels Lost Brethren Strike Force (2000 points)` is four lines."""
    *before, last = _A_SIZE.split(text)
    if not before and not labels.DETACHMENT_POINTS.search(text):
        return [text]
    words = " ".join(before or [last]).split()
    factions: list[str] = []
    while len(factions) < 2 and (length := _faction_length(words)):
        factions.append(" ".join(words[:length]))
        del words[:length]
    rest = " ".join(words)
    is_known = is_known_detachment(rest) or normalise(rest) in labels.DISPOSITIONS
    if not (factions or is_known or labels.labelled(rest)[0] or len(words) == 1):
        return [text]
    return [*factions, rest, last if before else ""]


def _faction_length(words: Sequence[str]) -> int:
    if is_known_detachment(syntax.without_tags(" ".join(words))):
        return 0
    lengths = range(min(len(words), _MOST_WORDS), 0, -1)
    names = ((length, " ".join(words[:length])) for length in lengths)
    return next((length for length, name in names if "(" not in name and named_faction(name)), 0)
