"""The line that opens a unit: a name and a price, with anything before, between and after."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from warledger.rosters import datasheets
from warledger.rosters.lines import Line
from warledger.rosters.names import fold
from warledger.rosters.roster import MAX_NAME, MAX_POINTS
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.models import is_equipment

_NUMBERING = re.compile(r"^(?:\d{1,3}[.):]|[(\[]\d{1,2}[)\]]) (?=\S)")
_SLOT = re.compile(r"(?P<role>[^\W\d]+(?:[ '’][^\W\d]+){0,3}) ?#?\d{1,3}")
_PREFIX = re.compile(r"([^:]{1,40}?)(?: ?: ?| - )(.+)")
_WITH = re.compile(r"\d+ with ")
_TAG = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_INDEX = re.compile(r"(?<=\w)\[\d{1,2}\]| #\d{1,2}$")
_CLAUSE = re.compile(r" ?[,;:|] ?| [-+·•/] | (?=\d{1,2}$)")
_REMARKS = re.compile(r"(?:^| )[-·•|/] |[,;|]|[(\[](?![+\d][^()\[\]]*(?:pt|point))|(?<![ts])[)\]]")
_FOOTNOTE_MARKS = "*†‡¹²³"
_LEADERS = " -–—:=,;|.…·•@/_>→~\t"
# Enough lines to tell how a list writes its prices.
_SAMPLE = 300
_CHEAPEST = 0.6  # of a datasheet's lowest price, in any edition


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
        sheets = datasheets.named(self.name)
        floors = (sheet.prices[0].points if sheet.prices else 0 for sheet in sheets)
        return any(self.points >= floor * _CHEAPEST for floor in floors)


@lru_cache(maxsize=4096)  # a format looks ahead for its first unit, and then reads it again
def read_title(text: str) -> Title | None:
    """The unit that the text would open, if it is shaped like one. Do not change the result."""
    words = _NUMBERING.sub("", syntax.undecorated(syntax.plain_dashes(text)))
    if not (price := _price(words)) or price.points > MAX_POINTS:
        return None
    marker = text[: len(text) - len(syntax.undecorated(text))].strip()
    title = Title(price.name, price.points, price.style, marker)
    rest = price.rest
    if not any(map(str.isalpha, title.name)):  # the price comes first
        title.name, colon, rest = syntax.undecorated(rest).partition(":")
        rest = colon + rest
    if _WITH.match(title.name) or not _take_prefix(title):
        return None
    _take_name(title)
    if not 0 < len(title.name) <= MAX_NAME or not _could_be_a_name(title.name):
        return None
    for clause in price.beside.split(","):
        _take_clause(title, clause)
    _take_rest(title, rest)
    return title


def usual_style(lines: Iterable[Line]) -> str:
    """How the lines that name a datasheet write their price, or else how most lines do."""
    titles = list(islice(filter(None, (read_title(line.text) for line in lines)), _SAMPLE))
    credible = [title.style for title in titles if title.is_credible]
    worded = [t.style for t in titles if t.style in (syntax.IN_BRACKETS, syntax.IN_WORDS)]
    # A few sizes or dates beside known names must not outvote the prices.
    styles = Counter(credible if len(credible) * 4 > len(worded) else worded)
    return max(styles, key=styles.__getitem__, default=syntax.IN_BRACKETS)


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
    name = _INDEX.sub("", title.name)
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
    if not (cut := _CLAUSE.search(name)):
        return name
    count, head = syntax.counted(name[: cut.start()])
    tail = name[cut.end() :]
    if datasheets.is_known(head):
        first = _CLAUSE.split(tail, maxsplit=1)[0]
        follows = syntax.size(first) or labels.labelled(tail)[0] or is_equipment(first, head)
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
    if colon and labels.meaning(_REMARKS.split(remarks)[-1]):
        remarks, gear = rest, ""
    for remark in _REMARKS.split(remarks):
        words = syntax.undecorated(remark).rstrip(_LEADERS)
        if not words or _take_clause(title, words):
            continue
        if is_equipment(words.removeprefix("with "), title.name):
            title.gear.append(words.removeprefix("with "))
        else:
            title.remarks.append(words)
    if gear.strip():
        title.gear.append(gear.strip())


def _take_clause(title: Title, clause: str) -> bool:
    """Keep a size, a Warlord, an Enhancement or a role, wherever on the line it stands."""
    clause = clause.strip()
    label, value = labels.labelled(clause)
    if size := syntax.size(value if label is Label.MODELS else clause):
        title.size = title.size or size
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
    is_a_label = labels.meaning(name) or fold(name) in labels.BATTLE_SIZES
    return any(map(str.isalpha, name)) and not is_a_label
