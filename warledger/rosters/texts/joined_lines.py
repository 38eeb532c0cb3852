"""Splitting the lines that Reddit or a web form ran together.

A price that stands on a row of its own is first put back beside its unit.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from warledger import datasheets
from warledger.datasheets.names import normalise
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.texts import counts, labels, prices
from warledger.rosters.texts.labels import BATTLE_SIZE_NAMES, DETACHMENT_POINTS, POINTS_WORDS
from warledger.rosters.texts.models import is_equipment, is_model_name
from warledger.rosters.texts.punctuation import undecorated, without_tags
from warledger.rosters.texts.titles import unit_at_the_end
from warledger.rosters.wargear import is_wargear, sounds_like_wargear

_MOST_WORDS_IN_A_FACTION = 5
_LONGEST_NAME = 200
_LONGEST_ROW = 50_000

# `(85 points)` or `[6 PL, 110pts]`.
_PRICE = rf"[(\[]\d[\d,. PLC-]{{0,20}}(?:{POINTS_WORDS})[)\]]\*?"
# `Strike Force (2000 points)`.
_BATTLE_SIZE = rf"(?:{'|'.join(BATTLE_SIZE_NAMES)}) {_PRICE}"

# Any of these shows that a row holds more than one line.
_SIGN_OF_JOINING = re.compile(
    rf"{_PRICE}:? [•◦]"  # Overlord (85 points) • Warlord
    r"|[\w)] Char\d++: \d++x "  # Voidscythe Char2: 1x Plasmancer
    r"|^[•◦][^•◦]++[•◦]"  # • Warlord • 1x Voidscythe
    rf"|{_PRICE}[^(\[]{{0,300}}(?: \. |{_PRICE})"  # Overlord (85 points) Immortals (70 points)
    rf"|\S {_BATTLE_SIZE}"  # Necrons Strike Force (2000 points)
    rf"|{_BATTLE_SIZE} \w"  # Strike Force (2000 points) Awakened Dynasty
    r"|\+ [A-Z ]++:[^+]++\+ "  # + FACTION KEYWORD: Necrons + DETACHMENT:
    r"|^Attached Units Attached"
    r"|## Configuration \w",
    re.IGNORECASE,
)
# Where a line starts, in a row that has been joined.
_LINE_START = re.compile(
    r"(?=[•◦])"
    r"|(?<![.\d]) (?=\. )"  # BattleScribe's dots
    r"|(?<!:) (?=\d{1,2} with |Char\d++: \d|Enhancement: )"
    r"| (?=Exported with |Created with |Leading [A-Z]|Attached to )"
    r"| (?=Battle Size:|Detachment(?: Choice)?:|Show/Hide )"
    r"| (?=#{1,2} )"  # a Markdown heading
    r"| (?=\+ [A-Z ]++:|\+{5})|(?<=\+{5}) "  # a field of a tournament header, or its fence
    r"|(?<=\)) (?=& )"  # a further Enhancement in that header
)
_LINE_END = re.compile(rf"(?:{_PRICE}|{DETACHMENT_POINTS.pattern})(?= \w)", re.IGNORECASE)
_POSSIBLE_HEADING = re.compile(
    r"(?<!\S)(?:"
    r"[A-ZÀ-Ý]{3,}+(?: [A-ZÀ-Ý]{2,}+){0,3}"  # OTHER DATASHEETS
    r"|Attached [Uu]nits?(?: \d++)?"  # Attached Unit 2
    r"|Unités? (?:\d++ )?Attachées?"  # Unité 2 Attachée
    r")(?= [A-Z\d]|$)"
)
_ANY_PRICE = re.compile(rf" ?{_PRICE}", re.IGNORECASE)
_BEFORE_A_BATTLE_SIZE = re.compile(rf" (?={_BATTLE_SIZE})", re.IGNORECASE)
# The space before `5x` in `• 5x Gauss blaster 5x Close combat weapon`.
_BEFORE_A_COUNT = re.compile(r"(?<=[\w)])(?<! with)(?<! and) (?=\d+x )")
_CLAUSE_SEPARATOR = re.compile(r"[,:] | and | with | (?=\d+x )")
# `85 pts` or `(85 points)`.
_ONLY_A_PRICE = re.compile(rf"[(\[]?\d{{2,4}} ?(?:{POINTS_WORDS})[)\]]?", re.IGNORECASE)
# `Points: 85`.
_LABELLED_PRICE = re.compile(r"(?:Points|Cost): (?P<points>\d{2,4})(?: ?pts)?", re.IGNORECASE)


def split(rows: Iterable[str]) -> Iterator[str]:
    for row in _with_prices_beside_their_units(rows):
        lines = _split_row(row)
        yield from lines if len(lines) > 1 else [row]


def _with_prices_beside_their_units(rows: Iterable[str]) -> list[str]:
    mended: list[str] = []
    for row in rows:
        price = _lone_price(row.strip())
        if price and mended and _could_name_a_unit(mended[-1]):
            mended[-1] += f" {price}"
        else:
            mended.append(row)
    return mended


def _lone_price(row: str) -> str:
    if match := _LABELLED_PRICE.fullmatch(row):
        return f"{match['points']} pts"
    return row if _ONLY_A_PRICE.fullmatch(row) else ""


def _could_name_a_unit(row: str) -> bool:
    text = row.strip()
    if not text or len(row) > _LONGEST_NAME or prices.has_points(text) or ":" in text:
        return False
    name = counts.loosely_counted(text).name
    if datasheets.is_known(name):
        return True
    is_of_the_header = named_faction(name) or is_known_detachment(name)
    return text[0].isalnum() and not (is_of_the_header or is_equipment(name, ""))


def _split_row(row: str) -> list[str]:
    """The lines that a row holds, or none if nothing shows that it has been joined."""
    text = " ".join(row.split())
    if len(text) > _LONGEST_ROW or not _SIGN_OF_JOINING.search(text):
        return []
    pieces = _LINE_START.split(text)
    for split_further in (_split_at_prices_and_headings, _split_before_units, _split_rest):
        pieces = [smaller for piece in pieces for smaller in split_further(piece)]
    return [piece for piece in pieces if piece]


def _split_at_prices_and_headings(text: str) -> list[str]:
    text = _LINE_END.sub("\\g<0>\n", text)
    text = _POSSIBLE_HEADING.sub(_alone_if_a_heading, text)
    return [line.strip() for line in text.splitlines()]


def _alone_if_a_heading(match: re.Match[str]) -> str:
    words = match[0]
    return f"\n{words}\n" if labels.is_heading(words) else words


def _split_before_units(text: str) -> list[str]:
    """`• 1x Voidscythe Immortals (70 points)` is two lines, since both pieces are known."""
    lines = []
    start = 0
    for price in _ANY_PRICE.finditer(text):
        before_price = text[start : price.start()]
        unit_name = unit_at_the_end(before_price, price[0])
        before_unit = before_price.removesuffix(unit_name).strip()
        if unit_name and before_unit and _could_end_a_line(before_unit):
            lines.append(before_unit)
            start = price.start() - len(unit_name)
    return [*lines, text[start:]]


def _could_end_a_line(text: str) -> bool:
    if text.endswith((":", ",")):
        return False
    if text.endswith((")", "]")) or labels.label_of(text):
        return True
    last_clause = undecorated(_CLAUSE_SEPARATOR.split(text)[-1])
    name = counts.loosely_counted(last_clause).name
    if last_clause == text:  # may be the first words of a longer name, as in `5x Relic Terminators`
        return text[0].isdecimal() and (is_wargear(name) or is_model_name(name))
    return sounds_like_wargear(name) or is_model_name(name) or is_equipment(name, "")


def _split_rest(text: str) -> list[str]:
    """What is left to split: a run of wargear after one bullet, or the official app's header."""
    if text.startswith(("•", "◦")):
        is_one_line = "," in text or ":" in text or _ANY_PRICE.search(text)
        return [text] if is_one_line else _BEFORE_A_COUNT.split(text)
    return _split_header(text)


def _split_header(text: str) -> list[str]:
    """`Space Marines Blood Angels Lost Brethren Strike Force (2000 points)` is four lines."""
    *before, battle_size = _BEFORE_A_BATTLE_SIZE.split(text)
    if before:
        words = " ".join(before).split()
    elif DETACHMENT_POINTS.search(text):
        words = text.split()
        battle_size = ""
    else:
        return [text]

    factions = []
    for _ in range(2):  # a faction, and then its chapter
        if length := _words_in_first_faction(words):
            factions.append(" ".join(words[:length]))
            words = words[length:]

    rest = " ".join(words)
    is_known = is_known_detachment(rest) or normalise(rest) in labels.DISPOSITIONS
    if factions or is_known or labels.label_of(rest) or len(words) == 1:
        return [*factions, rest, battle_size]
    return [text]


def _words_in_first_faction(words: Sequence[str]) -> int:
    """How many of the first words are a faction's name, and not the start of a detachment's."""
    if is_known_detachment(without_tags(" ".join(words))):
        return 0
    for length in range(min(len(words), _MOST_WORDS_IN_A_FACTION), 0, -1):
        name = " ".join(words[:length])
        if "(" not in name and named_faction(name):
            return length
    return 0
