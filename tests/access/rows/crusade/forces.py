"""Reading, founding and changing a force, and adding its units."""

import json
import re

from tests.access.audiences import (
    CHIEF,
    DEPUTY,
    FORBIDDEN,
    HIDDEN,
    IGNORED,
    MEMBERS,
    NOT_OTHERS,
    NOT_PLAYERS,
    OFFICERS,
    OMITTED,
    OWNER,
    OWNER_OR_OFFICERS,
    PUBLIC,
    READERS,
    STRANGER,
    YES,
)
from tests.access.rows.crusade.shared import ARMY_LIST, LISTED, OVERRIDE, PIKES, SHEET
from tests.access.table import Upload, tables
from tests.access.world import REASON
from tests.world import SECRET

page, api = tables()

SHEET_PAST_THE_XP_CAP = f"Force,Unit,Points,XP\n{SECRET} force,Pikes,100,60\n"


def the_desks_digest_of_prices(world):
    desk = json.dumps(world.get(CHIEF, "campaigns/{club}/desk/"))
    world.ids["prices"] = re.search(r"prices/accept/\?shown=(\w+)", desk)[1]


# Reading a force.
page.get("campaigns/{club}/force/", MEMBERS, redirects=True)
page.get("forces/{force}/", PUBLIC, shows=SECRET)
page.get("forces/{force}/accounts/", PUBLIC)
page.get("forces/{force}/print/", PUBLIC)
page.get("forces/{force}/print/cards/", PUBLIC)
page.get("forces/{force}/export.csv", PUBLIC)
api.get("forces/?campaign={club}", LISTED, shows="{force}")
api.get("forces/{force}/", READERS)
api.get("forces/{force}/export/json/", READERS)

# Founding and changing a force.
NEW_FORCE = {"name": "Newcomers", "faction": "Orks", "seat": "{club_owner}"}
page.form("campaigns/{club}/forces/new/", MEMBERS, NEW_FORCE)
page.post("campaigns/{club}/forces/new/", {DEPUTY: IGNORED}, NEW_FORCE | {"seat": "{foreign_seat}"})
page.form(
    "forces/{force}/edit/", OWNER_OR_OFFICERS, {"name": "New", "colour": "teal", "version": 1}
)
page.form("forces/{reserve}/disband/", OWNER_OR_OFFICERS)
api.post("forces/", OWNER_OR_OFFICERS, NEW_FORCE)
api.post("forces/", {DEPUTY: FORBIDDEN, STRANGER: YES}, NEW_FORCE | {"seat": "{foreign_seat}"})
api.post("forces/", {DEPUTY: "not-a-crusade"}, NEW_FORCE | {"seat": "{event_owner}"})
api.patch("forces/{force}/", OWNER_OR_OFFICERS, {"name": "Renamed"})
api.patch("forces/{force}/", NOT_PLAYERS, {"team": "Reds"})
api.delete("forces/{reserve}/", OWNER_OR_OFFICERS)
api.post("forces/", {STRANGER: HIDDEN}, NEW_FORCE | {"seat": "{event_owner}"})

# The officer's say over a force.
MORE_RP = REASON | {"requisition_points": 1}
page.form("forces/{force}/adjust/", OFFICERS, MORE_RP)
page.form("forces/{force}/adjust/?corrects={force_adjustment}", NOT_PLAYERS, MORE_RP)
page.form("forces/{force}/catch-up/", OFFICERS, {"battles": 1, "supply_limit": 0})
page.post("forces/{force}/proposals/{proposal}/approve/", OFFICERS)
page.post("forces/{force}/proposals/{proposal}/decline/", OFFICERS)
page.post(
    "forces/{reserve}/prices/accept/?shown={prices}", OFFICERS, given=the_desks_digest_of_prices
)
page.post(
    "forces/{reserve}/prices/raise/?shown={prices}", OFFICERS, given=the_desks_digest_of_prices
)
api.post("forces/{force}/adjustments/", OFFICERS, MORE_RP)
api.post("forces/{force}/catch-up/", OFFICERS, {"battles": 1})
api.post("forces/{force}/proposals/{proposal}/", OFFICERS, {"approved": True})
api.post("forces/{reserve}/low-prices/", OFFICERS, {"accepted": True})

# Adding units.
page.form("forces/{force}/cards/new/?datasheet=Pikes", OWNER_OR_OFFICERS, PIKES)
page.post(
    "forces/{force}/cards/new/?datasheet=Pikes", NOT_PLAYERS, PIKES | OVERRIDE | {"points": 2000}
)
page.form("cards/{cheap}/loadout/", OWNER_OR_OFFICERS, {"models": 10})
api.get("forces/{force}/datasheets/", READERS)
api.get("forces/{force}/loadout/?datasheet=Intercessor+Squad", READERS)
api.get("cards/{squad}/loadout/", READERS)
page.form("forces/{force}/import/", OWNER_OR_OFFICERS, ARMY_LIST)
page.form("forces/{force}/sheet/", OWNER_OR_OFFICERS, {"file": Upload("units.csv", SHEET)})
api.post("forces/{force}/cards/", OWNER_OR_OFFICERS, PIKES)
api.post("forces/{force}/cards/", NOT_PLAYERS, PIKES | OVERRIDE | {"points": 2000})
api.post("forces/{force}/cards/?dry_run=true", NOT_OTHERS, PIKES, stores=False)
api.post("forces/{force}/imports/", OWNER_OR_OFFICERS, ARMY_LIST)
api.post("forces/{force}/imports/", NOT_OTHERS, {"text": SHEET})
api.post("forces/{force}/imports/preview/", READERS, ARMY_LIST, stores=False)
page.post(
    "forces/{force}/cards/new/?datasheet=Pikes",
    {DEPUTY: YES, OWNER: OMITTED},
    PIKES | {"points": 2000},
    shows="Allow it anyway",
    stores=False,
)
api.post(
    "forces/{force}/imports/",
    {OWNER: YES, DEPUTY: "paper-differs"},
    {"text": SHEET_PAST_THE_XP_CAP},
)
