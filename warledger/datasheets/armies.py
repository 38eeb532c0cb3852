"""The datasheets that an army may take, and the group that each is listed under."""

from collections.abc import Iterable

from warledger.datasheets.catalogue import Datasheet, Faction
from warledger.datasheets.index import find_faction, search

# By keyword. A datasheet is listed under the first that it has.
_ROLES = {
    "EPIC HERO": "Epic Heroes",
    "CHARACTER": "Characters",
    "BATTLELINE": "Battleline",
    "DEDICATED TRANSPORT": "Dedicated Transports",
    "INFANTRY": "Infantry",
    "MOUNTED": "Mounted",
    "MONSTER": "Monsters",
    "VEHICLE": "Vehicles",
}
_OTHER_ROLE = "Other datasheets"
_EVERY_MATCH = 2_000


def available(faction: str, query: str = "") -> list[Datasheet]:
    """The faction's datasheets and its allies', or those of them that match a search."""
    army = find_faction(faction)
    if army is None:
        return []
    # An army's own datasheet replaces an ally's of the same name.
    by_name = {sheet.name: sheet for sheet in (*army.allied_datasheets, *army.codex.datasheets)}
    allowed = [datasheet for datasheet in by_name.values() if _may_take(army, datasheet)]
    if not query:
        return sorted(allowed, key=lambda datasheet: datasheet.name)
    may_take = set(allowed)
    return [found for found in search(query, faction, _EVERY_MATCH) if found in may_take]


def _may_take(army: Faction, datasheet: Datasheet) -> bool:
    if set(army.keywords) & set(datasheet.barred_from):
        return False
    # Space Marines who name no chapter may yet be of any.
    owner = find_faction(datasheet.faction)
    return not (army.parent and owner and owner.parent and owner is not army)


def group_of(datasheet: Datasheet, faction: str) -> str:
    """Its role, if it is the army's own. Otherwise its faction or its chapter."""
    army = find_faction(faction)
    if army is None or datasheet.faction not in (army.name, army.codex.name):
        return datasheet.faction
    roles = (role for keyword, role in _ROLES.items() if keyword in datasheet.keywords)
    return next(roles, _OTHER_ROLE)


def grouped(datasheets: Iterable[Datasheet], faction: str) -> dict[str, list[Datasheet]]:
    groups: dict[str, list[Datasheet]] = {role: [] for role in (*_ROLES.values(), _OTHER_ROLE)}
    for datasheet in datasheets:
        groups.setdefault(group_of(datasheet, faction), []).append(datasheet)
    return {name: members for name, members in groups.items() if members}
