"""The line that opens a unit: a name and a price, with anything before, between and after."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from warledger import datasheets
from warledger.datasheets.names import normalise
from warledger.rosters.lines import Line
from warledger.rosters.roster import MAX_NAME, MAX_POINTS
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.models import is_equipment

_DIGIT = re.compile(r"\d")
_NUMBERING = re.compile(r"^(?:\d{1,3}[.):]|[(\[]\d{1,2}[)\]]) (?=\S)")
_SLOT = re.compile(r"(?P<role>[^\W\d]+(?:[ '’][^\W\d]+){0,3}) ?#?\d{1,3}")
_PREFIX = re.compile(r"([^:]{1,40}?)(?: ?: ?| - )(.+)")
_WITH = re.compile(r"\d+ with ")
_TAG = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_INDEX = re.compile(r"(?<=\w)\[\d{1,2}\]| #\d{1,2}$")
_COST = re.compile(r"\(\d+\)")
_CLAUSE = re.compile(r" ?[,;:|] ?| [-+·•/] | (?=\d{1,2}$)")
_REMARKS = re.compile(r"(?:^| )[-·•|/] |[,;|]")
_FOOTNOTE_MARKS = "*†‡¹²³"
_LEADERS = " -–—:=,;|.…·•@/_>→~\t"
# Enough lines to tell how a list writes its prices.
SAMPLE = 400
# Dearer than this, a line above the units that names no datasheet is the list's own title.
DEAREST_UNKNOWN_UNIT = 450
# How far a price, in any edition and with any wargear, strays from the datasheet's.
_CHEAPEST = 0.6
_DEAREST = 5
_MOST_WORDS = 9
_LARGEST_SIZE = 30


@dataclass
class Title:
    name: str
    points: int
    style: str
    marker: str = ""  # such as a bullet
    size: int | None = None
    keywords: tuple[str, ...] | None = None  # from a role, as in `Char1: Overlord`
    linked: bool = False  # as in `Leading: Immortals`
    footnoted: bool = False
    gear: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def is_known(self) -> bool:
        return datasheets.is_known(self.name)

    @property
    def is_credible(self) -> bool:
        """Whether it names a datasheet, with a number that could be its price and not its size."""
        return any(
            not sheet.prices
            or sheet.prices[0].points * _CHEAPEST
            <= self.points
            <= sheet.prices[-1].points * _DEAREST
            for sheet in datasheets.named(self.name)
        )


@dataclass(frozen=True)
class Habit:
    """How one list writes its units."""

    style: str = syntax.IN_BRACKETS
    marker: str = ""


@lru_cache(maxsize=4096)  # a format looks ahead for its first unit, and then reads it again
def read_title(text: str) -> Title | None:
    """The unit that the text would open, if it is shaped like one. Do not change the result."""
    if not _DIGIT.search(text):
        return None
    words = _NUMBERING.sub("", syntax.undecorated(syntax.plain_dashes(text)))
    if not (price := _price(words)) or price.points > MAX_POINTS:
        return None
    marker = text[: len(text) - len(syntax.undecorated(text))].strip()
    title = Title(price.name, price.points, price.style, marker)
    rest = price.rest
    if not any(map(str.isalpha, title.name)):  # the price comes first
        rest = syntax.undecorated(rest)
        role = _PREFIX.fullmatch(rest)
        end = f"{rest}:".index(":", role.start(2) if role and _SLOT.fullmatch(role[1]) else 0)
        title.name = rest[:end]
        rest = rest[end:]
    if _WITH.match(title.name) or not _take_prefix(title):
        return None
    _take_name(title)
    if not 0 < len(title.name) <= MAX_NAME or not _could_be_a_name(title.name):
        return None
    for clause in price.beside.split(","):
        _take_clause(title, clause)
    _take_rest(title, rest)
    return title


def habit_of(lines: Sequence[Line]) -> Habit:
    """How the lines that name a datasheet are written, or else how most priced lines are."""
    titles = list(filter(None, (read_title(line.text) for line in lines[:SAMPLE])))
    credible = [title for title in titles if title.is_credible]
    worded = [t for t in titles if t.style in syntax.WORDED and not t.name[0].islower()]
    with_a_role = [title for title in titles if title.keywords is not None]
    # A few sizes or dates beside known names must not outvote the prices.
    models = credible if len(credible) * 4 > len(worded) else worded or with_a_role
    habits = Counter(Habit(title.style, title.marker) for title in models if not title.linked)
    return max(habits, key=habits.__getitem__, default=Habit())


def unit_ending(text: str, price: str) -> str:
    """The last words of the text, if with this price they would open a known unit."""
    words = text.rsplit(" ", _MOST_WORDS)[-_MOST_WORDS:]
    for start in range(len(words)):
        name = " ".join(words[start:])
        if name[:1].isalnum() and datasheets.is_known(syntax.counted(name)[1]):
            title = read_title(f"{name} {price}")
            return name if title and title.is_credible else ""
    return ""


def _price(text: str) -> syntax.Priced | None:
    worded = syntax.worded_prices(text)
    whole = [price for price in worded if not price.added]
    if not whole:
        return None if worded else syntax.bare_price(text)
    first = min(whole, key=lambda price: len(price.name))
    dearest = max(whole, key=lambda price: price.points)
    # Some builders price each weapon first, and then the unit.
    adds_up = dearest.points * 2 == sum(price.points for price in whole)
    return dearest if adds_up or "," in first.name else first


def _take_prefix(title: Title) -> bool:
    """Take a role or a link off the name. False if a label says that this is no unit."""
    label, value = labels.labelled(title.name)
    if label in (Label.LINK, Label.WARLORD):
        title.name = value
        title.linked = True
        title.gear += ["Warlord"] if label is Label.WARLORD else []
    elif label:
        return False
    if (match := _PREFIX.fullmatch(title.name)) and not datasheets.is_known(match[1]):
        keywords = labels.heading_keywords(match[1])
        if keywords is not None or _SLOT.fullmatch(match[1]):
            title.name = match[2]
            title.keywords = keywords or ()
    return True


def _take_name(title: Title) -> None:
    unit, comma, clauses = _INDEX.sub("", title.name).partition(",")
    name = unit + comma + _COST.sub("", clauses)
    name = _TAG.sub(lambda tag: "" if _take_clause(title, tag[1] or tag[2] or "") else tag[0], name)
    name = syntax.undecorated(" ".join(name.split())).rstrip(_LEADERS)
    title.footnoted = name.endswith(tuple(_FOOTNOTE_MARKS))
    name = name.rstrip(_FOOTNOTE_MARKS + _LEADERS)
    while name and not (name[-1].isalnum() or name[-1].isascii() or name[-1] in "’”"):
        name = name[:-1].rstrip()  # a star or an emoji

    count, bare = syntax.plainly_counted(name)
    if count and not datasheets.is_known(name):
        title.size = count
        name = bare
    title.name = name if datasheets.is_known(name) else _without_clauses(title, name)


def _without_clauses(title: Title, name: str) -> str:
    """`Overlord`, from `Overlord, Voidscythe, Warlord`."""
    bearer, _, carried = name.replace(" w/ ", " with ").rpartition(" with ")
    if datasheets.is_known(bearer) and datasheets.find_enhancement(carried):
        name = f"{bearer}, {carried}"
    if not (cut := _CLAUSE.search(name)):
        return name
    count, head = syntax.counted(name[: cut.start()])
    tail = name[cut.end() :]
    if datasheets.is_known(head):
        first = _CLAUSE.split(tail, maxsplit=1)[0]
        is_marked = syntax.size(first) or labels.labelled(tail)[0]
        follows = bool(is_marked) or is_equipment(first, head)
    elif syntax.size(tail) and cut[0].strip():
        follows = True
    else:  # after a role, a name in any language ends at its first comma or colon
        follows = title.keywords is not None and cut[0].strip() in (",", ":")
        follows = follows and not datasheets.is_known(tail)
    if not follows:
        return name
    title.size = count or title.size
    for clause in _CLAUSE.split(tail):
        if not _take_clause(title, clause) and not labels.meaning(clause):
            title.gear.append(clause)
    return head


def _take_rest(title: Title, rest: str) -> None:
    title.footnoted |= rest.startswith(tuple(_FOOTNOTE_MARKS))
    remarks, colon, gear = rest.lstrip(_FOOTNOTE_MARKS + ". ").partition(":")
    if colon and labels.meaning(re.split(r"[-,;|(\[]", remarks)[-1]):
        remarks = rest
        gear = ""
    clauses = _REMARKS.split(_TAG.sub(_as_a_clause, remarks))
    for words in filter(None, (syntax.undecorated(x).rstrip(_LEADERS) for x in clauses)):
        is_part_of_a_remark = title.remarks and words.isdecimal()
        if not is_part_of_a_remark and _take_clause(title, words):
            continue
        if is_equipment(words.removeprefix("with "), title.name):
            title.gear.append(words.removeprefix("with "))
        else:
            title.remarks.append(words)
    if gear.strip():
        title.gear.append(gear.strip())


def _as_a_clause(tag: re.Match[str]) -> str:
    """A price in brackets stays with the words before it."""
    return tag[0] if syntax.POINTS.fullmatch(tag[0][1:-1]) else f", {tag[0][1:-1]}, "


def _take_clause(title: Title, clause: str) -> bool:
    """Keep a size, a Warlord, an Enhancement or a role, wherever on the line it stands."""
    clause = clause.strip()
    label, value = labels.labelled(clause)
    if size := syntax.size(value if label is Label.MODELS else clause):
        is_a_cost = clause.isdecimal() and size > _LARGEST_SIZE  # as in `Captain (74), fist (9)`
        title.size = title.size or (None if is_a_cost else size)
    elif labels.is_warlord(clause):
        title.gear.append("Warlord")
    elif label is Label.ENHANCEMENT or datasheets.find_enhancement(clause):
        title.gear.append(clause)
    elif label is Label.WARGEAR:
        title.gear.append(value)
    else:
        is_role = Label.LINK in (label, labels.meaning(clause)) or label is Label.ROLE
        return is_role or labels.heading_keywords(clause) is not None
    return True


def _could_be_a_name(name: str) -> bool:
    is_a_label = labels.meaning(name) or normalise(name) in labels.BATTLE_SIZES
    return any(map(str.isalpha, name)) and not is_a_label
