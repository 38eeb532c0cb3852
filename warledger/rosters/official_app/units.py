"""One entry as a unit."""

from collections import Counter
from collections.abc import Collection

from warledger.rosters import datasheets
from warledger.rosters.catalogue import Datasheet, Enhancement, catalogue
from warledger.rosters.lines import Line
from warledger.rosters.names import fold, stem
from warledger.rosters.official_app import labels
from warledger.rosters.official_app.composition import Item, count_models, split_models
from warledger.rosters.official_app.entries import Entry
from warledger.rosters.roster import MAX_MODELS, MAX_NAME, RosterError, RosterUnit


def read_unit(
    entry: Entry, faction: str, *, bullets_open_groups: bool
) -> tuple[RosterUnit, list[Line]]:
    """The unit, and the lines of its entry that were not understood."""
    name = entry.title.name
    datasheet = datasheets.find(name, faction)
    keyword, warlord, enhancement = entry.keyword, False, None
    items: list[Item] = []
    choices: list[str] = []
    unread: list[Line] = []

    for line in entry.details:
        text = line.content
        if (match := labels.COUNTED.fullmatch(text)) and len(match["name"]) <= MAX_NAME:
            items.append(Item(line, int(match["count"]), match["name"]))
        elif fold(text) in labels.WARLORD:
            warlord = True
        elif match := labels.ATTACHED_AS.fullmatch(text):
            keyword = labels.heading_keyword(match["role"] or "") or keyword
        elif match := labels.ENHANCEMENT.fullmatch(text):
            if enhancement or not (enhancement := _enhancement(match["name"], faction)):
                unread.append(line)
        elif line.bullet and ": " in text and len(text) <= MAX_NAME:
            choices.append(text)  # such as `Mark of Chaos: Khorne`
        else:
            unread.append(line)

    models, gear = split_models(items, name, datasheet, bullets_open_groups=bullets_open_groups)
    wargear: Counter[str] = Counter()
    for item in gear:
        wargear[item.name] += item.count
    size = count_models(models, wargear, datasheet)
    if size > MAX_MODELS:
        raise RosterError(f"{name} has more than the limit of {MAX_MODELS} models.")

    unit = RosterUnit(
        name=name,
        points=entry.title.points,
        models=size,
        warlord=warlord,
        enhancement=enhancement,
        keywords=datasheet.keywords if datasheet else (keyword,) if keyword else (),
        wargear=(*(f"{count}x {item}" for item, count in wargear.items()), *choices),
        weapons=weapons_among(wargear, datasheet),
        datasheet=datasheet,
    )
    return unit, unread


def _enhancement(listed: str, faction: str) -> Enhancement | None:
    name = labels.UPGRADE.sub("", listed).strip()
    if not 0 < len(name) <= MAX_NAME:
        return None
    known = datasheets.find_enhancement(name, faction) or Enhancement(name)
    return Enhancement(name, known.points, upgrade=known.upgrade or name != listed)


def weapons_among(wargear: Collection[str], datasheet: Datasheet | None) -> tuple[str, ...]:
    # Any faction's weapon counts, because a list may be older than its datasheet.
    weapons = [name for name in wargear if stem(name) in catalogue().weapon_stems]
    return tuple(weapons if datasheet and weapons else wargear)
