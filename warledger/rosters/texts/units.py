"""From a draft to a roster: looking names up, and sorting what was written among the wargear."""

import re
from collections import Counter
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets.catalogue import Datasheet, Enhancement
from warledger.datasheets.names import normalise, stem
from warledger.rosters.armies import evident_faction, named_faction
from warledger.rosters.lines import Line
from warledger.rosters.roster import (
    MAX_MODELS,
    MAX_NAME,
    MAX_NOTES,
    MAX_POINTS,
    Roster,
    RosterError,
    RosterUnit,
)
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.doubts import refuse_if_half_understood
from warledger.rosters.texts.draft import Draft, Entry, Gear
from warledger.rosters.texts.fields import take_fields
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.models import Models, is_wargear, things_in
from warledger.rosters.texts.sums import make_up_the_total, set_aside
from warledger.rosters.trees.crusade import RANK
from warledger.rosters.wargear import implied_size, weapons_among

_TWO_NAMES = re.compile(r" - |: | \(| ?[\"“]|[\"”] ")
_BARE_PRICE = re.compile(r"(.+?) (?:[(\[]\+?|\+)(\d{1,3})[)\]]?")
_NO_ENHANCEMENT = ("", "none", "na", "aucune")


def finish(draft: Draft) -> Roster:
    take_fields(draft)
    set_aside(draft)
    make_up_the_total(draft)
    # If one unit has kept its nesting, the others have none to lose.
    draft.shows_depth |= any(len({item.depth for item in e.items}) > 1 for e in draft.entries)
    faction = _faction(draft)
    units = tuple(_unit(entry, entry.faction or faction, draft) for entry in draft.entries)
    refuse_if_half_understood(draft, units)
    return Roster(
        name=draft.name[:MAX_NAME],
        faction=faction,
        detachments=tuple(draft.detachments),
        points=draft.points if (draft.points or 0) <= MAX_POINTS else None,
        units=units,
        unread=tuple(line.text for line in sorted(set(draft.unread), key=lambda x: x.number)),
    )


def _faction(draft: Draft) -> str:
    """The units decide if the list names none, or adds words of its own: `Orks of the Deep`."""
    if named_faction(draft.faction):
        return draft.faction
    evident = evident_faction([entry.name for entry in draft.entries], list(draft.detachments))
    return evident if not draft.faction or (evident and evident in draft.faction) else draft.faction


def _unit(entry: Entry, faction: str, draft: Draft) -> RosterUnit:
    name, custom_name = _names(RANK.sub("", entry.name).strip() or entry.name)
    datasheet = datasheets.find(name, faction)
    keywords = (*(datasheet.keywords if datasheet else entry.keywords), *entry.granted)
    models, gear = _sort_items(entry, Models(name, datasheet), draft)

    contents = _Contents(draft, faction, datasheet, keywords)
    for labelled in entry.enhancements:
        for written in _enhancements_in(labelled.name):
            contents.enhance(labelled.line, written)
    for thing in gear:
        contents.add(thing)
    wargear = contents.wargear

    size = _size(entry, models, wargear, datasheet, draft)
    if size is None:
        size = datasheet.min_models if datasheet else 1
        note = f"{name}: its size, which the list does not give. It is taken to be {size}."
        draft.unread.append(Line(entry.line.number, note))
    if size > MAX_MODELS:
        raise RosterError(f"{name} has more than the limit of {MAX_MODELS} models.")
    return RosterUnit(
        name=name,
        points=entry.points,
        models=size,
        warlord=contents.warlord,
        enhancement=contents.enhancement,
        enhancement_priced=contents.enhancement_priced,
        keywords=tuple(dict.fromkeys(keywords)),
        wargear=(*(f"{count}x {item}" for item, count in wargear.items()), *contents.choices),
        weapons=weapons_among(wargear, datasheet),
        datasheet=datasheet,
        custom_name=custom_name,
        notes="\n".join(entry.notes)[:MAX_NOTES],
    )


class _Contents:
    """What is written among a unit's wargear, sorted by what it is."""

    def __init__(
        self, draft: Draft, faction: str, datasheet: Datasheet | None, keywords: Sequence[str]
    ) -> None:
        self.warlord = False
        self.enhancement: Enhancement | None = None
        self.enhancement_priced = True
        self.wargear: Counter[str] = Counter()
        self.choices: dict[str, None] = {}  # such as `Mark of Chaos: Khorne`
        self._draft = draft
        self._faction = faction
        self._weapons = set(map(stem, datasheet.weapons if datasheet else ()))
        self._may_be_enhanced = datasheet is None or "CHARACTER" in keywords

    def add(self, thing: Gear) -> None:
        plain = syntax.without_costs(thing.name)
        label, value = labels.labelled(thing.name)
        chosen = thing.name.partition(": ")[2]
        if labels.is_warlord(plain):
            self.warlord = True
        elif label is Label.LINK:
            pass
        elif not 0 < len(plain) <= MAX_NAME:
            self._draft.unread.append(thing.line)
        elif self.enhancement and normalise(plain) == normalise(self.enhancement.name):
            pass
        elif label is Label.ENHANCEMENT:
            self.enhance(thing.line, value)
        elif chosen and self._is_enhancement(chosen):  # under a label in an unknown language
            self.enhance(thing.line, chosen)
        elif chosen:
            self.choices[plain] = None
        elif self._is_enhancement(thing.name) and not self._is_plain_wargear(thing):
            self.enhance(thing.line, thing.name)
        else:
            self.wargear[plain] += thing.count

    def enhance(self, line: Line, written: str) -> None:
        listed, points = _split_price(written)
        name = labels.UPGRADE.sub("", listed).strip()
        if normalise(name) in _NO_ENHANCEMENT:
            return
        if self.enhancement or len(name) > MAX_NAME:
            self._draft.unread.append(line)
            return
        known = datasheets.find_enhancement(name, self._faction) or Enhancement(name)
        upgrade = known.upgrade or bool(labels.UPGRADE.search(written))
        self.enhancement_priced = points is not None
        self.enhancement = Enhancement(name, known.points if points is None else points, upgrade)

    def _is_plain_wargear(self, thing: Gear) -> bool:
        is_counted = syntax.counted(thing.line.content)[0] is not None
        return self._draft.labels_enhancements and is_counted

    def _is_enhancement(self, written: str) -> bool:
        """For a name among the wargear, where a price proves little: wargear may have one too."""
        if self.enhancement or not self._draft.has_enhancements:
            return False
        name, points = _split_price(written)
        if known := datasheets.find_enhancement(name, self._faction):
            is_allowed = self._may_be_enhanced or known.upgrade
            return points is not None or (is_allowed and stem(name) not in self._weapons)
        is_allowed = self._may_be_enhanced or "+" in written.removeprefix(name)
        return bool(points) and is_allowed and not is_wargear(name)


def _enhancements_in(written: str) -> list[str]:
    """One name may hold a comma, so a line is several only if each of them is known."""
    names = [name for _, name in things_in(written)]
    are_known = all(datasheets.find_enhancement(_split_price(name)[0]) for name in names)
    return names if len(names) > 1 and are_known else [written]


def _split_price(written: str) -> tuple[str, int | None]:
    """`Veil of Darkness (+20 pts)`, or with the price written any other way."""
    if prices := syntax.worded_prices(written):
        name = prices[0].name
        points = prices[0].points
    elif match := _BARE_PRICE.fullmatch(written):
        name = match[1]
        points = int(match[2])
    else:
        return written, None
    return name.rstrip(" -–—:,"), points if points <= MAX_POINTS else None


def _names(written: str) -> tuple[str, str]:
    """The datasheet's name and the player's own, if the title holds both."""
    if not datasheets.is_known(written):
        for cut in _TWO_NAMES.finditer(written):
            left = written[: cut.start()].strip('"“” ')
            right = written[cut.end() :].strip('"“”) ')
            for name, custom in ((right, left), (left, right)):
                if custom and datasheets.is_known(name):
                    return name, custom
    return written, ""


def _sort_items(entry: Entry, known: Models, draft: Draft) -> tuple[list[Gear], list[Gear]]:
    already = sum(model.count for model in entry.models)
    found = set(known.among(entry.items, draft, already=already))
    models = list(entry.models)
    gear = []
    for item in entry.items:
        if item in found:
            models.append(Gear(item.line, item.count or 1, item.name))
        elif ": " in item.name:  # a choice, such as `Mark of Chaos: Khorne`
            gear.append(Gear(item.line, 1, item.name))
        else:
            listed = f"{item.count}x {item.name}" if item.count else item.name
            gear += [Gear(item.line, *thing) for thing in things_in(listed)]
    for thing in entry.gear:
        # A model with nothing to choose is written among the unit's wargear.
        if thing.line is entry.line and not entry.size and known.is_own(thing.name):
            models.append(thing)
        else:
            gear.append(thing)
    # What is left of the models' own names is a label or a keyword.
    gear = [thing for thing in gear if is_wargear(thing.name) or not known.is_own(thing.name)]
    return models, sorted(gear, key=lambda thing: thing.line.number)


def _size(
    entry: Entry,
    models: Sequence[Gear],
    wargear: Counter[str],
    datasheet: Datasheet | None,
    draft: Draft,
) -> int | None:
    # `1x Immortals` can only count units.
    counts_units = entry.size == 1 and datasheet is not None and not datasheet.allows(1)
    if entry.size and not counts_units:
        return entry.size
    if not models:
        if draft.lists_models and 1 in wargear.values() and datasheet and datasheet.allows(1):
            return 1  # whatever the price, which may be another edition's
        return implied_size(wargear, entry.points, datasheet)
    size = sum(model.count for model in models)
    if datasheet and "CHARACTER" in datasheet.keywords and size + 1 == datasheet.min_models:
        # A character's companions may be listed without the character.
        owner = set(map(stem, (datasheet.name, *datasheet.model_names[:1])))
        if all(stem(model.name) not in owner for model in models):
            return size + 1
    return size
