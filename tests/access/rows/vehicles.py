"""The charts and resolvers are open to anyone. A roster is its account's alone."""

import re

from tests.access.audiences import (
    ACCOUNTS,
    ANYONE,
    OWN_ACCOUNT,
    OWNER,
    seen_by,
)
from tests.access.table import tables

page, api = tables()

RHINO = {"vehicle": "rhino"}
QUESTIONS = {
    "move": RHINO,
    "shoot": {"weapon": "lascannon"},
    "ram": RHINO | {"target": "rhino"},
    "over-run": RHINO | {"melee": "oo"},
    "rush": RHINO | {"melee": "oo"},
    "jump": RHINO | {"run_up": 6, "gap": 1},
    "fall": RHINO | {"height": 3},
    "board": {"vehicle": "basilisk", "jump": "oo"},
    "explosion": {"width": 3},
    "drop-pod": {},
}
HIT = {"kind": "hit", "hits": 1}


def a_hit(world):
    world.post(OWNER, "roster-vehicles/{tank}/events/", HIT)


def the_digest_on_its_page(world):
    a_hit(world)
    html = world.browsers[OWNER].get(world.fill("/roster-vehicles/{tank}/")).content.decode()
    world.ids["digest"] = re.search(r"\b[0-9a-f]{64}\b", html)[0]


# Aids.
page.get("vehicles/", ANYONE)
page.get("vehicles/odds/", ANYONE)
page.form("vehicles/resolve/fall/", ANYONE, QUESTIONS["fall"], stores=False)
api.get("vehicles/", ANYONE)
api.get("vehicles/odds/?weapon=lascannon", ANYONE)
for resolver, question in QUESTIONS.items():
    api.post(f"vehicles/{resolver}/", ANYONE, question, stores=False)

# Rosters.
ROSTER = {"name": "Another column", "equipment_price": 3}
page.form("vehicle-rosters/", ACCOUNTS, ROSTER)
page.get("vehicle-rosters/", seen_by(OWNER), shows="{roster}")
page.form("vehicle-rosters/{roster}/", OWN_ACCOUNT, RHINO)
page.form("vehicle-rosters/{roster}/edit/", OWN_ACCOUNT, ROSTER)
page.get("vehicle-rosters/{roster}/print/", OWN_ACCOUNT)
page.form(
    "vehicle-rosters/{roster}/reset/",
    OWN_ACCOUNT,
    {"shown": "{digest}"},
    given=the_digest_on_its_page,
)
page.post("vehicle-rosters/{roster}/delete/", OWN_ACCOUNT)
api.get("vehicle-rosters/", seen_by(OWNER), shows="{roster}")
api.post("vehicle-rosters/", ACCOUNTS, ROSTER)
api.get("vehicle-rosters/{roster}/", OWN_ACCOUNT)
api.put("vehicle-rosters/{roster}/", OWN_ACCOUNT, ROSTER)
api.patch("vehicle-rosters/{roster}/", OWN_ACCOUNT, {"name": "Renamed"})
api.delete("vehicle-rosters/{roster}/", OWN_ACCOUNT)
api.post("vehicle-rosters/{roster}/vehicles/", OWN_ACCOUNT, RHINO)
api.post("vehicle-rosters/{roster}/reset/", OWN_ACCOUNT, given=a_hit)

# A vehicle.
page.form("roster-vehicles/{tank}/", OWN_ACCOUNT, HIT)
page.post("roster-vehicles/{tank}/", OWN_ACCOUNT, {"kind": "carrying", "normal": 2})
page.post(
    "roster-vehicles/{tank}/", OWN_ACCOUNT, {"undo": "{digest}"}, given=the_digest_on_its_page
)
page.form(
    "roster-vehicles/{tank}/edit/",
    OWN_ACCOUNT,
    {"name": "Renamed", "hk-missile": 0, "frag-defender": 0},
)
page.form("roster-vehicles/{tank}/fire/0/", OWN_ACCOUNT, {"armour": 1})
page.post("roster-vehicles/{tank}/delete/", OWN_ACCOUNT)
api.get("roster-vehicles/{tank}/", OWN_ACCOUNT)
api.patch("roster-vehicles/{tank}/", OWN_ACCOUNT, {"name": "Renamed"})
api.delete("roster-vehicles/{tank}/", OWN_ACCOUNT)
api.post("roster-vehicles/{tank}/events/", OWN_ACCOUNT, HIT)
api.post("roster-vehicles/{tank}/fire/", OWN_ACCOUNT, {"weapon": 0})
api.post("roster-vehicles/{tank}/undo/", OWN_ACCOUNT, given=a_hit)
