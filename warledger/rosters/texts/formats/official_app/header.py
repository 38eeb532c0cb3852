"""The lines above the units: title, faction, detachments, disposition and battle size.

Their order differs between versions of the app and players write among them, so each is
recognised by what it says before its position is used.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from warledger.datasheets.catalogue import Faction
from warledger.datasheets.names import normalise, split_series
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import MAX_NAME, MAX_POINTS
from warledger.rosters.texts import labels, prices
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.punctuation import without_tags

# Between the names of `A, B and C`, in any language.
_SEPARATOR = re.compile(f"(,?{labels.AND.pattern}|, )", re.IGNORECASE)
# The end of `Awakened Dynasty (3 poeng)`: Detachment Points, in a language that we do not know.
_SMALL_COST = re.compile(r"\(\d ?[^\d()]+\)$")
# Every battle size is a multiple of this.
_ROUND_PRICE = 250


@dataclass
class Header:
    name: str = ""
    points: int | None = None
    faction: str = ""
    unknown_faction: TextLine | None = None  # stands where a faction does, and is also in `unread`
    detachments: tuple[str, ...] = ()
    unread: list[TextLine] = field(default_factory=list)


class _HeaderLines:
    """Each line can be claimed once, as the one that has some meaning."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.all = lines
        self.unclaimed = dict(enumerate(lines))

    def claim_last(self, test: Callable[[str], object], before: int | None = None) -> int | None:
        """Claim the last line that passes, since chatter comes above an export. Gives its index."""
        for index, line in reversed(self.unclaimed.items()):
            if (before is None or index < before) and test(line.text):
                del self.unclaimed[index]
                return index
        return None

    def claim_at(self, index: int, test: Callable[[str], object] = bool) -> str:
        """Claim this line if it is free and passes. Gives its text."""
        if index in self.unclaimed and test(self.unclaimed[index].text):
            return self.unclaimed.pop(index).text
        return ""


def read_header(header_lines: Sequence[TextLine]) -> Header:
    header = Header()
    lines = _HeaderLines(header_lines)

    battle_size_at = lines.claim_last(is_battle_size)
    faction_at = lines.claim_last(sole_faction)
    if faction_at is not None and (faction := sole_faction(lines.all[faction_at].text)):
        header.faction = faction.name
        # A chapter has `Space Marines` above it.
        lines.claim_at(faction_at - 1, lambda text: sole_faction(text) is faction.codex)
        if battle_size_at is None:
            battle_size_at = _claim_translated_battle_size(lines, faction_at)

    under_the_title = battle_size_at if faction_at is None else faction_at
    title_at = lines.claim_last(_is_list_title, before=under_the_title)
    if title_at is not None and (price := prices.bracketed(lines.all[title_at].text)):
        name = price.before or lines.claim_at(title_at - 1)
        header.name = name[:MAX_NAME]
        header.points = price.points

    lines.claim_last(_is_disposition)
    # Without a known faction, the line after the title is taken to be an unknown one.
    if faction_at is None and title_at is not None:
        faction_at = title_at + 1
    header.detachments = _claim_detachments(lines, battle_size_at, faction_at)

    after_title = None if title_at is None else lines.unclaimed.get(title_at + 1)
    if after_title and _could_be_a_name(after_title.text):
        header.unknown_faction = after_title
    header.unread = list(lines.unclaimed.values())
    return header


def _claim_translated_battle_size(lines: _HeaderLines, faction_at: int) -> int | None:
    for index in range(faction_at + 1, len(lines.all)):
        if lines.claim_at(index, has_a_round_price):
            return index
    return None


def _claim_detachments(
    lines: _HeaderLines, battle_size_at: int | None, faction_at: int | None
) -> tuple[str, ...]:
    index = lines.claim_last(_lists_detachments)
    if index is None:
        name = _claim_only_detachment(lines, battle_size_at, faction_at)
        return (name,) if name else ()
    if battle_size_at == index + 2:
        lines.claim_at(index + 1)  # the disposition, in any language
    return _split_detachments(without_tags(lines.all[index].text))


def _claim_only_detachment(
    lines: _HeaderLines, battle_size_at: int | None, faction_at: int | None
) -> str:
    """The 10th edition has one detachment, unlabelled, on either side of the battle size."""
    index = lines.claim_last(is_known_detachment)
    if index is not None:
        return lines.all[index].text
    if battle_size_at is None:
        return ""
    has_a_line_between = faction_at is not None and faction_at < battle_size_at - 1
    if has_a_line_between and (name := lines.claim_at(battle_size_at - 1, _could_be_a_name)):
        return name
    return lines.claim_at(battle_size_at + 1, _could_be_a_name)


def _lists_detachments(text: str) -> bool:
    """`A and B (3 Detachment Points)`, or known names with a small number in any language."""
    if labels.label_of(text):
        return False
    if labels.DETACHMENT_POINTS.search(text):
        return True
    names = _split_detachments(without_tags(text))
    return bool(_SMALL_COST.search(text)) and all(map(is_known_detachment, names))


def _split_detachments(series: str) -> tuple[str, ...]:
    """Split `A, B and C`, except inside a known name such as `Legends of Saga and Song`."""
    names = split_series(series, _SEPARATOR, is_known_detachment)
    if not labels.AND.search(series) and not all(map(is_known_detachment, names)):
        names = [series]  # the app ends a series with "and", so these commas are in one name
    return tuple(name[:MAX_NAME] for name in names if name)


def sole_faction(text: str) -> Faction | None:
    """The faction that a line names, unless it has a price and so is the list's title."""
    return None if prices.bracketed(text) else named_faction(text)


def is_battle_size(text: str) -> bool:
    price = prices.bracketed(text)
    return price is not None and normalise(price.before) in labels.BATTLE_SIZES and ":" not in text


def has_a_round_price(text: str) -> bool:
    """As a battle size has, whatever language its name is in."""
    price = prices.bracketed(text)
    return price is not None and price.points % _ROUND_PRICE == 0


def _is_list_title(text: str) -> bool:
    price = prices.bracketed(text)
    return price is not None and price.points <= MAX_POINTS and not labels.label_of(text)


def _is_disposition(text: str) -> bool:
    if labels.label_of(text) is Label.SETTING:
        return True
    names = {normalise(part) for part in text.split(",")} - {""}
    return bool(names) and names.issubset(labels.DISPOSITIONS)


def _could_be_a_name(text: str) -> bool:
    starts_with_a_word = text.lstrip("‘’'")[:1].isalnum()
    is_something_else = text.isupper() or ": " in text or prices.bracketed(text)
    return starts_with_a_word and len(text) <= MAX_NAME and not is_something_else
