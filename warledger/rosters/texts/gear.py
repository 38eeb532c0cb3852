"""Sorting what is written among a unit's wargear: Warlord, an Enhancement, choices and wargear."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warledger import datasheets
from warledger.datasheets import Datasheet, Enhancement
from warledger.datasheets.names import normalise, stem
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import MAX_NAME, MAX_POINTS
from warledger.rosters.texts import counts, labels, prices
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.models import wargear_series
from warledger.rosters.texts.parsed_list import ParsedList, Part
from warledger.rosters.texts.punctuation import without_costs
from warledger.rosters.wargear import is_wargear

# `Veil of Darkness (20)` or `Veil of Darkness +20`.
_WITH_BARE_PRICE = re.compile(r"(?P<name>.+?) (?:[(\[]\+?|\+)(?P<points>\d{1,3})[)\]]?")
# Normalised, so `N/A` is `na`.
_NO_ENHANCEMENT = ("", "none", "na", "aucune")


class _Priced(NamedTuple):
    name: str
    points: int | None


class SortedGear:
    """One unit's gear. What cannot be sorted is added to the parsed list's unread lines."""

    def __init__(
        self, parsed: ParsedList, faction: str, datasheet: Datasheet | None, keywords: Sequence[str]
    ) -> None:
        self.warlord = False
        self.enhancement: Enhancement | None = None
        self.enhancement_priced = True
        self.wargear: Counter[str] = Counter()
        self.choices: dict[str, None] = {}  # an ordered set, of such as `Mark of Chaos: Khorne`
        self._parsed = parsed
        self._faction = faction
        self._weapon_stems = set(map(stem, datasheet.weapons if datasheet else ()))
        self._may_be_enhanced = datasheet is None or "CHARACTER" in keywords

    def add_labelled_enhancements(self, part: Part) -> None:
        """One name may hold a comma, so a line is several only if each of them is known."""
        names = [name for _, name in wargear_series(part.name)]
        are_known = all(datasheets.find_enhancement(_split_price(name).name) for name in names)
        if len(names) < 2 or not are_known:
            names = [part.name]
        for name in names:
            self._add_enhancement(part.line, name)

    def add(self, part: Part) -> None:
        name = without_costs(part.name)
        label, value = labels.labelled(part.name)
        _, _, choice = part.name.partition(": ")
        if labels.is_warlord(name):
            self.warlord = True
        elif label is Label.LINK:
            return
        elif not 0 < len(name) <= MAX_NAME:
            self._parsed.unread.append(part.line)
        elif self.enhancement and normalise(name) == normalise(self.enhancement.name):
            return
        elif label is Label.ENHANCEMENT:
            self._add_enhancement(part.line, value)
        elif choice and self._is_enhancement(choice):  # under a label in an unknown language
            self._add_enhancement(part.line, choice)
        elif choice:
            self.choices[name] = None
        elif self._is_enhancement(part.name) and not self._is_written_as_wargear(part):
            self._add_enhancement(part.line, part.name)
        else:
            self.wargear[name] += part.count

    def _add_enhancement(self, line: TextLine, written: str) -> None:
        tagged_name, points = _split_price(written)
        name = labels.UPGRADE.sub("", tagged_name).strip()
        if normalise(name) in _NO_ENHANCEMENT:
            return
        if self.enhancement or len(name) > MAX_NAME:
            self._parsed.unread.append(line)
            return
        published = datasheets.find_enhancement(name, self._faction) or Enhancement(name)
        self.enhancement_priced = points is not None
        self.enhancement = Enhancement(
            name,
            points=published.points if points is None else points,
            upgrade=published.upgrade or bool(labels.UPGRADE.search(written)),
        )

    def _is_written_as_wargear(self, part: Part) -> bool:
        is_counted = counts.counted(part.line.content).number is not None
        return self._parsed.labels_enhancements and is_counted

    def _is_enhancement(self, written: str) -> bool:
        """For a name among the wargear, where a price proves little: wargear may have one too."""
        if self.enhancement or not self._parsed.has_enhancements:
            return False
        name, points = _split_price(written)
        if published := datasheets.find_enhancement(name, self._faction):
            is_allowed = self._may_be_enhanced or published.upgrade
            return points is not None or (is_allowed and stem(name) not in self._weapon_stems)
        is_allowed = self._may_be_enhanced or "+" in written.removeprefix(name)
        return bool(points) and is_allowed and not is_wargear(name)


def _split_price(written: str) -> _Priced:
    """`Veil of Darkness (+20 pts)`, or with the price written any other way."""
    if worded := prices.worded(written):
        name = worded[0].before
        points = worded[0].points
    elif match := _WITH_BARE_PRICE.fullmatch(written):
        name = match["name"]
        points = int(match["points"])
    else:
        return _Priced(written, None)
    return _Priced(name.rstrip(" -–—:,"), points if points <= MAX_POINTS else None)
