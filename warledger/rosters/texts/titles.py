"""A title is the line that opens a unit: a name and a price, with anything else around them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from warledger import datasheets
from warledger.datasheets.names import normalise
from warledger.rosters.roster import MAX_NAME, MAX_POINTS
from warledger.rosters.texts import counts, labels, prices
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.models import is_equipment
from warledger.rosters.texts.parsed_list import WARLORD
from warledger.rosters.texts.prices import Price
from warledger.rosters.texts.punctuation import has_letters, plain_dashes, undecorated

# Dearer than this, a line above the units that names no datasheet is the list's own title.
DEAREST_UNKNOWN_UNIT = 450
# How far a price, in any edition and with any wargear, strays from the datasheet's.
_LOWEST_SHARE = 0.6
_HIGHEST_MULTIPLE = 5
_MOST_WORDS_IN_A_NAME = 9
_LARGEST_SIZE = 30

_DIGIT = re.compile(r"\d")
# The start of `3. Overlord`, `3) Overlord` or `[3] Overlord`.
_NUMBERING = re.compile(r"^(?:\d{1,3}[.):]|[(\[]\d{1,2}[)\]]) (?=\S)")
# `Char1: Overlord` or `HQ - Overlord`.
_PREFIXED = re.compile(r"(?P<prefix>[^:]{1,40}?)(?: ?: ?| - )(?P<name>.+)")
# Up to four words and a number: `Char1`, `Fast Attack #2`.
_SLOT = re.compile(r"[^\W\d]+(?:[ '’][^\W\d]+){0,3} ?#?\d{1,3}")
# `4 with Gauss blaster`, which is a line of wargear.
_NUMBER_WITH = re.compile(r"\d+ with ")
_TAG = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# The end of `Immortals[2]` or `Immortals #2`.
_COPY_NUMBER = re.compile(r"(?<=\w)\[\d{1,2}\]| #\d{1,2}$")
# The `(9)` of `Captain, fist (9)`.
_WARGEAR_COST = re.compile(r"\(\d+\)")
# Between the clauses of `Overlord, Voidscythe - Warlord`, or before the size in `Immortals 10`.
_CLAUSE_SEPARATOR = re.compile(r" ?[,;:|] ?| [-+·•/] | (?=\d{1,2}$)")
# The same after the price, as in `- Warlord, painted`.
_REMARK_SEPARATOR = re.compile(r"(?:^| )[-·•|/] |[,;|]")
_BEFORE_A_LABEL = re.compile(r"[-,;|(\[]")
_FOOTNOTE_MARKS = "*†‡¹²³"
# What may fill the space between a name and its price.
_FILLERS = " -–—:=,;|.…·•@/_>→~\t"


@dataclass
class Title:
    name: str
    points: int
    style: str  # of its price
    marker: str = ""  # what opens the line, such as a bullet
    size: int | None = None
    role_keywords: tuple[str, ...] | None = None  # None without a role, such as `Char1:`
    is_linked: bool = False  # as in `Leading: Immortals`
    has_footnote: bool = False
    gear: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def has_role(self) -> bool:
        return self.role_keywords is not None

    @property
    def is_known(self) -> bool:
        return datasheets.is_known(self.name)

    @property
    def is_credible(self) -> bool:
        """Whether it names a datasheet, with a number that could be its price and not its size."""
        return any(_could_cost(datasheet, self.points) for datasheet in datasheets.named(self.name))


def _could_cost(datasheet: datasheets.Datasheet, points: int) -> bool:
    if not datasheet.prices:
        return True
    lowest = datasheet.prices[0].points * _LOWEST_SHARE
    highest = datasheet.prices[-1].points * _HIGHEST_MULTIPLE
    return lowest <= points <= highest


@lru_cache(maxsize=4096)  # a format looks ahead for its first unit, and then reads it again
def read_title(text: str) -> Title | None:
    """The unit that the text would open, if it is shaped like one. Do not change the result."""
    if not _DIGIT.search(text):
        return None
    price = _unit_price(_NUMBERING.sub("", undecorated(plain_dashes(text))))
    if price is None or price.points > MAX_POINTS:
        return None

    name, rest = _name_and_rest(price)
    marker = text.removesuffix(undecorated(text)).strip()
    title = Title(name, price.points, price.style, marker)
    if _NUMBER_WITH.match(name) or not _take_link(title):
        return None
    _take_role(title)
    _take_tags(title)
    _take_footnote_mark(title)
    _take_count(title)
    _take_trailing_clauses(title)
    if not _could_be_a_name(title.name):
        return None

    for clause in price.beside.split(","):
        _take_clause(title, clause)
    _take_rest(title, rest)
    return title


def is_credible_title(text: str) -> bool:
    title = read_title(text)
    return title is not None and title.is_credible


def unit_at_the_end(text: str, price: str) -> str:
    """The last words of the text, if with this price they would open a known unit."""
    words = text.rsplit(" ", _MOST_WORDS_IN_A_NAME)[-_MOST_WORDS_IN_A_NAME:]
    for start in range(len(words)):
        name = " ".join(words[start:])
        if name[:1].isalnum() and datasheets.is_known(counts.counted(name).name):
            return name if is_credible_title(f"{name} {price}") else ""
    return ""


def _unit_price(text: str) -> Price | None:
    worded = prices.worded(text)
    if not worded:
        return prices.bare(text)
    candidates = [price for price in worded if not price.is_extra]
    if not candidates:
        return None
    first = min(candidates, key=lambda price: len(price.before))
    dearest = max(candidates, key=lambda price: price.points)
    # Some builders price each weapon first, and then the unit.
    the_others = sum(price.points for price in candidates) - dearest.points
    return dearest if dearest.points == the_others or "," in first.before else first


def _name_and_rest(price: Price) -> tuple[str, str]:
    if has_letters(price.before):
        return price.before, price.after
    # The price comes first, and the name runs to a colon: `85 pts Char1: Overlord: Voidscythe`.
    text = undecorated(price.after)
    match = _PREFIXED.fullmatch(text)
    start = match.start("name") if match and _SLOT.fullmatch(match["prefix"]) else 0
    end = text.find(":", start)
    if end == -1:
        return text, ""
    return text[:end], text[end:]


def _could_be_a_name(name: str) -> bool:
    if len(name) > MAX_NAME or not has_letters(name):
        return False
    return not (labels.meaning(name) or normalise(name) in labels.BATTLE_SIZES)


# Each `_take` function moves something out of `title.name`, or other text, to its own field.


def _take_link(title: Title) -> bool:
    """`Leading: Immortals` or `Warlord: Overlord`. False for any other label, which no unit has."""
    label, value = labels.labelled(title.name)
    if label not in (Label.LINK, Label.WARLORD):
        return label is None
    title.name = value
    title.is_linked = True
    if label is Label.WARLORD:
        title.gear.append(WARLORD)
    return True


def _take_role(title: Title) -> None:
    """`Char1: Overlord`."""
    match = _PREFIXED.fullmatch(title.name)
    if not match or datasheets.is_known(match["prefix"]):
        return
    keywords = labels.heading_keywords(match["prefix"])
    if keywords is not None or _SLOT.fullmatch(match["prefix"]):
        title.name = match["name"]
        title.role_keywords = keywords or ()


def _take_tags(title: Title) -> None:
    """`Overlord (Warlord)`. A tag that means nothing to us stays in the name."""

    def unless_taken(tag: re.Match[str]) -> str:
        return "" if _take_clause(title, _inside(tag)) else tag[0]

    unit, comma, clauses = _COPY_NUMBER.sub("", title.name).partition(",")
    name = _TAG.sub(unless_taken, unit + comma + _WARGEAR_COST.sub("", clauses))
    title.name = undecorated(" ".join(name.split())).rstrip(_FILLERS)


def _take_footnote_mark(title: Title) -> None:
    """`Overlord*`. Any star or emoji at the end of the name goes too."""
    title.has_footnote = title.name.endswith(tuple(_FOOTNOTE_MARKS))
    name = title.name.rstrip(_FOOTNOTE_MARKS + _FILLERS)
    while name and _is_a_symbol(name[-1]):
        name = name[:-1].rstrip()
    title.name = name


def _is_a_symbol(character: str) -> bool:
    return not (character.isalnum() or character.isascii() or character in "’”")


def _take_count(title: Title) -> None:
    """`10x Immortals`."""
    number, name = counts.loosely_counted(title.name)
    if number and not title.is_known:
        title.size = number
        title.name = name


def _take_trailing_clauses(title: Title) -> None:
    """`Overlord, Voidscythe, Warlord`, or `Overlord with Veil of Darkness`."""
    if title.is_known:
        return
    bearer, _, carried = title.name.replace(" w/ ", " with ").rpartition(" with ")
    if datasheets.is_known(bearer) and datasheets.find_enhancement(carried):
        title.name = f"{bearer}, {carried}"

    separator = _CLAUSE_SEPARATOR.search(title.name)
    if not separator:
        return
    number, name = counts.counted(title.name[: separator.start()])
    clauses = title.name[separator.end() :]
    if not _name_ends_at(separator[0].strip(), name, clauses, has_role=title.has_role):
        return

    title.name = name
    title.size = number or title.size
    for clause in _CLAUSE_SEPARATOR.split(clauses):
        if not _take_clause(title, clause) and not labels.meaning(clause):
            title.gear.append(clause)


def _name_ends_at(separator: str, name: str, clauses: str, *, has_role: bool) -> bool:
    """Whether the clauses say something about the unit, and are not more of its name."""
    if datasheets.is_known(name):
        first = _CLAUSE_SEPARATOR.split(clauses, maxsplit=1)[0]
        is_marked = counts.size(first) or labels.label_of(clauses)
        return bool(is_marked) or is_equipment(first, name)
    if separator and counts.size(clauses):
        return True
    # After a role, a name in any language ends at its first comma or colon.
    return has_role and separator in (",", ":") and not datasheets.is_known(clauses)


def _take_rest(title: Title, rest: str) -> None:
    """What follows the name and the price: remarks, and after a colon, wargear."""
    if rest.startswith(tuple(_FOOTNOTE_MARKS)):
        title.has_footnote = True
    remarks, colon, gear = rest.lstrip(_FOOTNOTE_MARKS + ". ").partition(":")
    # The colon may be a label's, as in `- Enhancement: Veil of Darkness`.
    if colon and labels.meaning(_BEFORE_A_LABEL.split(remarks)[-1]):
        remarks = rest
        gear = ""

    for clause in _REMARK_SEPARATOR.split(_TAG.sub(_tag_as_a_clause, remarks)):
        if words := undecorated(clause).rstrip(_FILLERS):
            _take_remark(title, words)
    if gear.strip():
        title.gear.append(gear.strip())


def _take_remark(title: Title, words: str) -> None:
    continues_a_remark = title.remarks and words.isdecimal()
    if not continues_a_remark and _take_clause(title, words):
        return
    equipment = words.removeprefix("with ")
    if is_equipment(equipment, title.name):
        title.gear.append(equipment)
    else:
        title.remarks.append(words)


def _take_clause(title: Title, clause: str) -> bool:
    """A size, a Warlord, an Enhancement, wargear or a role. False for any other clause."""
    clause = clause.strip()
    label, value = labels.labelled(clause)
    if size := counts.size(value if label is Label.MODELS else clause):
        is_a_cost = clause.isdecimal() and size > _LARGEST_SIZE  # as in `Captain (74), fist (9)`
        if not (title.size or is_a_cost):
            title.size = size
    elif labels.is_warlord(clause):
        title.gear.append(WARLORD)
    elif label is Label.ENHANCEMENT or datasheets.find_enhancement(clause):
        title.gear.append(clause)
    elif label is Label.WARGEAR:
        title.gear.append(value)
    else:
        is_a_role = label in (Label.LINK, Label.ROLE) or labels.meaning(clause) is Label.LINK
        return is_a_role or labels.heading_keywords(clause) is not None
    return True


def _tag_as_a_clause(tag: re.Match[str]) -> str:
    """`(Warlord)` as `, Warlord, `. A price in brackets stays with the words before it."""
    return tag[0] if prices.is_only_points(_inside(tag)) else f", {_inside(tag)}, "


def _inside(tag: re.Match[str]) -> str:
    return tag[0][1:-1]
