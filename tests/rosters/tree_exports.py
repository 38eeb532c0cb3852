"""Small lists as trees, written out as New Recruit and BattleScribe write them."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, indent, tostring

TENTH = "Warhammer 40,000 10th Edition"
RULES_TEXT = "Once a battle, this model may recite the small print."
SINGULAR = {"categories": "category"}


def pick(name, *children, type="upgrade", pts=None, costs=(), tags=(), profile=None, **fields):
    """A selection. Its first tag is its primary category."""
    prices = dict(costs) | ({} if pts is None else {"pts": pts})
    return {
        "name": name,
        "type": type,
        "number": 1,
        "costs": [{"name": kind, "value": value} for kind, value in prices.items()],
        "categories": [{"name": tag, "primary": tag == tags[0]} for tag in tags],
        "profiles": [{"name": name, "typeName": profile}] if profile else [],
        "rules": [{"name": "Small Print", "description": RULES_TEXT}],
        "selections": list(children),
    } | fields


def model(name, *children, **fields):
    return pick(name, *children, **{"type": "model", "profile": "Unit"} | fields)


def weapon(name, *children, **fields):
    return pick(name, *children, profile="Melee Weapons", **fields)


def profile(name, kind, **values):
    characteristics = [{"name": heading, "$text": value} for heading, value in values.items()]
    return {"name": name, "typeName": kind, "characteristics": characteristics}


def statline(name, **changes):
    values = {"M": '7"', "T": "9", "SV": "2+", "W": "8", "LD": "6+", "OC": "3"}
    return profile(name, "Unit", **values | changes)


def gun(name, **changes):
    values = {"Range": '30"', "A": "D6+1", "BS": "3+", "S": "7", "AP": "-1", "D": "2"}
    return profile(name, "Ranged Weapons", **values | {"Keywords": "-"} | changes)


def ability(name, text=RULES_TEXT):
    return profile(name, "Abilities", Description=text)


def setting(name, *children, **fields):
    return pick(name, *children, tags=["Configuration"], **fields)


def force(*selections, catalogue="Xenos - Necrons", **fields):
    return {"name": "Army", "catalogueName": catalogue, "selections": list(selections)} | fields


def roster(*forces, total=None, system=TENTH, **fields):
    costs = [] if total is None else [{"name": "pts", "value": total}]
    head = {"name": "Dust Crown", "gameSystemName": system, "costs": costs}
    return head | {"forces": list(forces)} | fields


def as_json(tree):
    return json.dumps({"roster": tree}, indent=1, ensure_ascii=False)


def as_xml(tree):
    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    _fill(root, tree)
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode")


def _fill(element, fields):
    for key, value in fields.items():
        if isinstance(value, list):
            plural = SubElement(element, key)
            for child in value:
                _fill(SubElement(plural, SINGULAR.get(key, key[:-1])), child)
        elif key == "$text":
            element.text = value
        elif key in ("customNotes", "description"):
            SubElement(element, key).text = value
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


ARMY = roster(
    force(
        setting("Battle Size", pick("1. Incursion (1000 Point limit)")),
        model(
            "Overlord",
            pick("Blade and arrow", weapon("Overlord's blade"), weapon("Tachyon arrow")),
            pick("Warlord"),
            pick("Veil of Darkness", pts=20, group="Enhancements", profile="Abilities"),
            pts=85,
            tags=["Character", "Faction: Necrons", "Dust Court"],
            customName="Ahmès the Patient",
            customNotes="Owes a debt.\nNever forgets.",
        ),
        setting("Detachment", pick("Awakened Dynasty")),
        pick(
            "Immortals",
            model("Immortal", weapon("Gauss blaster", number=5), number=5),
            type="unit",
            pts=70.0,
            costs={"Crusade Points": 0, " PL": 4},
            tags=["Battleline"],
        ),
    ),
    total=175.0,
)

# One for each format.
EXPORTS = {
    "BattleScribe": as_xml(ARMY),
    "New Recruit": as_json(ARMY),
}
