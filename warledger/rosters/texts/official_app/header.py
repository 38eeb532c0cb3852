"""The lines above the units: title, faction, detachments, disposition and battle size.

Their order differs between versions of the app and players write among them, so each is
recognised by what it says before its position is used.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from warledger.datasheets.catalogue import Faction, catalogue
from warledger.datasheets.names import normalise, split_series, stem
from warledger.rosters.armies import is_known_detachment
from warledger.rosters.lines import Line
from warledger.rosters.roster import MAX_NAME, MAX_POINTS
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.labels import Label

_SEPARATOR = re.compile(f"(,?{labels.AND.pattern}|, )", re.IGNORECASE)
_LIMIT_STEP = 250
_SMALL_NUMBER = re.compile(r"\(\d ?[^\d()]+\)$")


@dataclass
class Header:
    name: str = ""
    points: int | None = None
    faction: str = ""
    unknown_faction: Line | None = None  # stands where a faction does, and is also in `unread`
    detachments: tuple[str, ...] = ()
    unread: list[Line] = field(default_factory=list)


class _Unclaimed:
    """The header's lines that have no meaning yet, by position."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.all = lines
        self.left = dict(enumerate(lines))

    def claim_last(self, test: Callable[[str], object], before: int | None = None) -> int | None:
        """Chatter comes above an export, so of several candidates the last is the app's."""
        for index, line in reversed(self.left.items()):
            if (before is None or index < before) and test(line.text):
                del self.left[index]
                return index
        return None

    def claim_at(self, index: int, test: Callable[[str], object]) -> str:
        if index in self.left and test(self.left[index].text):
            return self.left.pop(index).text
        return ""


def read_header(lines: Sequence[Line]) -> Header:
    header = Header()
    unclaimed = _Unclaimed(lines)

    size = unclaimed.claim_last(is_battle_size)
    faction = unclaimed.claim_last(_faction)
    if faction is not None and (named := _faction(lines[faction].text)):
        header.faction = named.name
        unclaimed.claim_at(faction - 1, lambda text: _faction(text) is named.codex)
        if size is None:
            size = _claim_unknown_battle_size(unclaimed, faction)

    title = unclaimed.claim_last(_is_title, before=size if faction is None else faction)
    if title is not None and (priced := syntax.priced(lines[title].text)):
        header.name = (priced.name or unclaimed.claim_at(title - 1, bool))[:MAX_NAME]
        header.points = priced.points

    unclaimed.claim_last(_is_disposition)
    # Without a known faction, the line after the title is taken to be an unknown one.
    faction_at = faction if faction is not None or title is None else title + 1
    header.detachments = _claim_detachments(unclaimed, size, faction_at)

    after_title = unclaimed.left.get(title + 1) if title is not None else None
    if after_title and _is_name(after_title.text):
        header.unknown_faction = after_title
    header.unread = list(unclaimed.left.values())
    return header


def _claim_unknown_battle_size(unclaimed: _Unclaimed, faction: int) -> int | None:
    below = range(faction + 1, len(unclaimed.all))
    return next((index for index in below if unclaimed.claim_at(index, is_a_limit)), None)


def _claim_detachments(
    unclaimed: _Unclaimed, size: int | None, faction: int | None
) -> tuple[str, ...]:
    if (index := unclaimed.claim_last(_lists_detachments)) is not None:
        if size == index + 2:
            unclaimed.claim_at(index + 1, lambda text: True)  # the disposition, in any language
        return _split_detachments(syntax.without_tags(unclaimed.all[index].text))

    # The 10th edition has one detachment, unlabelled, on either side of the battle size.
    if (index := unclaimed.claim_last(is_known_detachment)) is not None:
        return (unclaimed.all[index].text,)
    if size is None:
        return ()
    between = faction is not None and faction < size - 1
    name = between and unclaimed.claim_at(size - 1, _is_name)
    name = name or unclaimed.claim_at(size + 1, _is_name)
    return (name,) if name else ()


def _lists_detachments(text: str) -> bool:
    """`A and B (3 Detachment Points)`, or known names with a small number in any language."""
    if labels.labelled(text)[0]:
        return False
    if labels.DETACHMENT_POINTS.search(text):
        return True
    names = _split_detachments(syntax.without_tags(text))
    return bool(_SMALL_NUMBER.search(text)) and all(map(is_known_detachment, names))


def _split_detachments(listed: str) -> tuple[str, ...]:
    """Split `A, B and C`, except inside a known name such as `Legends of Saga and Song`."""
    names = split_series(listed, _SEPARATOR, is_known_detachment)
    if not labels.AND.search(listed) and not all(map(is_known_detachment, names)):
        names = [listed]  # the app ends a series with "and", so these commas are in one name
    return tuple(name[:MAX_NAME] for name in names if name)


def _faction(text: str) -> Faction | None:
    return None if syntax.priced(text) else catalogue().faction_by_stem.get(stem(text))


def is_battle_size(text: str) -> bool:
    priced = syntax.priced(text)
    return priced is not None and normalise(priced.name) in labels.BATTLE_SIZES and ":" not in text


def is_a_limit(text: str) -> bool:
    """Whether the price is as round as a battle size's, whatever language the name is in."""
    priced = syntax.priced(text)
    return priced is not None and priced.points % _LIMIT_STEP == 0


def _is_title(text: str) -> bool:
    priced = syntax.priced(text)
    return priced is not None and priced.points <= MAX_POINTS and not labels.labelled(text)[0]


def _is_disposition(text: str) -> bool:
    named = {normalise(part) for part in text.split(",")} - {""}
    return labels.labelled(text)[0] is Label.SETTING or bool(named and named <= labels.DISPOSITIONS)


def _is_name(text: str) -> bool:
    plain = text.lstrip("‘’'")[:1].isalnum() and not text.isupper() and not syntax.priced(text)
    return plain and len(text) <= MAX_NAME and ": " not in text
