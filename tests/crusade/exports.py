"""Crusade exports, with the groups and costs that New Recruit gives each kind of entry."""

from tests.rosters.tree_exports import as_json, force, model, pick, roster, weapon

HONOURS = "Crusade::Battle Honours"
TALLIES = {
    "kills": "Enemy Units Destroyed",
    "played": "Battles Played",
    "lived": "Battles Survived",
}
TOTALS = {
    "supply": "Supply Limit",
    "rp": "Requisition Points",
    "battles": "Battle Tally",
    "wins": "Victories",
}
LEGENDARY_VETERANS = pick("Legendary Veterans", group="Crusade")


def honour(name, group, worth=1, **fields):
    costs = {"Crusade Points": worth, "Crusade: Battle Honours": 1}
    return pick(name, group=f"{HONOURS}::{group}", costs=costs, profile="Abilities", **fields)


def trait(name, worth=1):
    return honour(name, "Battle Traits::Codex Battle Traits", worth)


def relic(name, tier="Artificer", worth=1):
    return honour(name, f"Crusade Relics::Codex Crusade Relics::{tier} Relics", worth)


def scar(name, worth=-1):
    costs = {"Crusade Points": worth} if worth else {}
    return pick(name, group="Crusade::Battle Scars::Codex Battle Scars", costs=costs)


def champion(name):
    group = "Crusade::Mighty Champions::Armageddon Crusade Abilities"
    return pick(name, group=group, costs={"Crusade Points": 1}, profile="Abilities")


def modifications(number=1):
    costs = {"Crusade Points": number, "Crusade: Battle Honours": number}
    return pick("Weapon Modifications", group=HONOURS, number=number, costs=costs)


def modified(name, *results):
    costs = {"Crusade: Weapon Modifications": 1}
    picks = (pick(result, group="Weapon Modifications", costs=costs) for result in results)
    return weapon(name, *picks)


def enhancement(name, pts):
    return pick(name, group="Enhancements", pts=pts)


def unit(name, pts, *entries, xp=0, tags=("Infantry",), **fields):
    """A count of zero has no row."""
    rows = [
        pick(label, group="Crusade::Battle Tallies", number=fields.pop(tally))
        for tally, label in TALLIES.items()
        if tally in fields
    ]
    if xp:
        costs = {"Crusade: Experience": xp}
        rows.append(pick("Experience Points", group="Crusade", number=xp, costs=costs))
    return model(name, *rows, *entries, pts=pts, tags=tags, **fields)


def squad(name, pts, size, arms, *entries, **fields):
    trooper = model("Trooper", *arms, number=size)
    return unit(name, pts, trooper, *entries, type="unit", profile=None, **fields)


def order_of_battle(*others, **totals):
    rows = [pick(TOTALS[total], number=number) for total, number in totals.items() if number]
    return pick("Order of Battle", *rows, *others, tags=["Order of Battle"])


def crusade(*rows, army=()):
    forces = [force(*army, name="Crusade Army")] if army else []
    return roster(force(*rows, name="Crusade Force", forces=forces))


def export(*rows, army=()):
    return as_json(crusade(*rows, army=army))


def without_groups(tree):
    """As BattleScribe writes it."""
    if isinstance(tree, list):
        return [without_groups(item) for item in tree]
    if isinstance(tree, dict):
        return {key: without_groups(value) for key, value in tree.items() if key != "group"}
    return tree
