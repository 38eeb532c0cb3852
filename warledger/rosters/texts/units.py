"""From a draft to a roster: looking names up, and sorting what was written among the wargear."""

import re
from collections import Counter
from collections.abc import Sequence

from warledger.rosters import datasheets
from warledger.rosters.armies import evident_faction
from warledger.rosters.catalogue import Datasheet, Enhancement
from warledger.rosters.names import fold, stem
from warledger.rosters.official_app import labels
from warledger.rosters.official_app.composition import count_models
from warledger.rosters.official_app.units import weapons_among
from warledger.rosters.roster import (
    MAX_MODELS,
    MAX_NAME,
    MAX_POINTS,
    Roster,
    RosterError,
    RosterUnit,
)
from warledger.rosters.texts import syntax
from warledger.rosters.texts.draft import Draft, Entry, Gear
from warledger.rosters.texts.models import Models, is_wargear

_TWO_NAMES = re.compile(r" - |: | \(| ?[\"“]|[\"”] ")


def finish(draft: Draft) -> Roster | None:
    if not draft.entries:
        return None
    names = [entry.name for entry in draft.entries]
    faction = draft.faction or evident_faction(names, list(draft.detachments))
    units = tuple(_unit(entry, entry.faction or faction, draft) for entry in draft.entries)
    return Roster(
        name=draft.name[:MAX_NAME],
        faction=faction,
        detachments=tuple(draft.detachments),
        points=draft.points if (draft.points or 0) <= MAX_POINTS else None,
        units=units,
        unread=tuple(line.text for line in sorted(set(draft.unread), key=lambda x: x.number)),
    )


def _unit(entry: Entry, faction: str, draft: Draft) -> RosterUnit:
    name, custom_name = _names(entry.name)
    datasheet = datasheets.find(name, faction)
    keywords = datasheet.keywords if datasheet else entry.keywords
    models, gear = _sort_items(entry, Models(name, datasheet), draft)

    enhancement = None
    for labelled in entry.enhancements:
        if enhancement or not (enhancement := _enhancement(labelled.name, faction)):
            draft.unread.append(labelled.line)
    warlord = False
    wargear: Counter[str] = Counter()
    for item in gear:
        plain = syntax.without_costs(item.name)
        if fold(plain) in labels.WARLORD:
            warlord = True
        elif not 0 < len(plain) <= MAX_NAME:
            draft.unread.append(item.line)
        elif enhancement and fold(plain) == fold(enhancement.name):
            continue
        elif (
            draft.has_enhancements
            and not enhancement
            and _is_enhancement(item.name, faction, datasheet)
        ):
            enhancement = _enhancement(item.name, faction)
        else:
            wargear[plain] += item.count

    size = entry.size or _size(models, wargear, datasheet)
    if size > MAX_MODELS:
        raise RosterError(f"{name} has more than the limit of {MAX_MODELS} models.")
    return RosterUnit(
        name=name,
        points=entry.points,
        models=size,
        warlord=warlord,
        enhancement=enhancement,
        keywords=keywords,
        wargear=tuple(x if ": " in x else f"{count}x {x}" for x, count in wargear.items()),
        weapons=weapons_among([x for x in wargear if ": " not in x], datasheet),
        datasheet=datasheet,
        custom_name=custom_name,
        notes="\n".join(entry.notes),
    )


def _names(written: str) -> tuple[str, str]:
    """The datasheet's name and the player's own, if the title holds both."""
    if not datasheets.is_known(written):
        for cut in _TWO_NAMES.finditer(written):
            left, right = written[: cut.start()], written[cut.end() :]
            left, right = left.strip('"“” '), right.strip('"“”) ')
            for name, custom in ((right, left), (left, right)):
                if custom and datasheets.is_known(name):
                    return name, custom
    return written, ""


def _sort_items(entry: Entry, known: Models, draft: Draft) -> tuple[list[Gear], list[Gear]]:
    found = set(known.among(entry.items, draft))
    models, gear = list(entry.models), []
    for item in entry.items:
        if item in found:
            models.append(Gear(item.line, item.count or 1, item.name))
        elif ": " in item.name:  # a choice, such as `Mark of Chaos: Khorne`
            gear.append(Gear(item.line, 1, item.name))
        else:
            listed = f"{item.count}x {item.name}" if item.count else item.name
            gear += [Gear(item.line, *thing) for thing in syntax.series(listed)]
    for thing in entry.gear:
        # A model with nothing to choose is written among the unit's wargear.
        if thing.line is entry.line and not entry.size and known.is_own(thing.name):
            models.append(thing)
        else:
            gear.append(thing)
    # What is left of the models' own names is a label or a keyword.
    gear = [thing for thing in gear if is_wargear(thing.name) or not known.is_own(thing.name)]
    return models, sorted(gear, key=lambda thing: thing.line.number)


def _size(models: Sequence[Gear], wargear: Counter[str], datasheet: Datasheet | None) -> int:
    if not models:
        return count_models((), wargear, datasheet)
    size = sum(model.count for model in models)
    if datasheet and "CHARACTER" in datasheet.keywords and size + 1 == datasheet.min_models:
        # A character's companions may be listed without the character.
        owner = set(map(stem, (datasheet.name, *datasheet.model_names[:1])))
        return size + all(stem(model.name) not in owner for model in models)
    return size


def _is_enhancement(written: str, faction: str, datasheet: Datasheet | None) -> bool:
    """For a name among the wargear, where a price proves little: wargear may have one too."""
    price = syntax.priced(written)
    name = price.name if price else written
    may_have_one = datasheet is None or "CHARACTER" in datasheet.keywords
    if known := datasheets.find_enhancement(name, faction):
        own_weapon = datasheet and stem(name) in map(stem, datasheet.weapons)
        return bool(price) or ((may_have_one or known.upgrade) and not own_weapon)
    return price is not None and (may_have_one or price.added) and not is_wargear(name)


def _enhancement(written: str, faction: str) -> Enhancement | None:
    price = syntax.priced(written)
    listed = price.name if price else written
    name = labels.UPGRADE.sub("", listed).strip()
    if not 0 < len(name) <= MAX_NAME:
        return None
    known = datasheets.find_enhancement(name, faction) or Enhancement(name)
    points = price.points if price and price.points <= MAX_POINTS else known.points
    return Enhancement(name, points, upgrade=known.upgrade or name != listed)
