"""The reference pages, and a campaign's chapters, packs and house rules."""

import json

from tests.access.audiences import (
    ACCOUNTS,
    ANYONE,
    DEPUTY,
    HIDDEN,
    NOT_PLAYERS,
    OFFICERS,
    OWNER_OR_OFFICERS,
    PUBLIC,
    READERS,
)
from tests.access.rows.crusade.shared import SHEET, correcting
from tests.access.table import Upload, tables
from tests.access.world import REASON

page, api = tables()

# Reference.
page.get("rules/", ANYONE)
page.get("rules/orks/", ANYONE)
page.get("sheets/template.csv", ANYONE)
api.get("datasheets/?search=Boyz", ACCOUNTS)
api.get("packs/", ANYONE)
api.get("packs/orks/", ANYONE)

# The campaign.
page.get("campaigns/{club}/rules/", PUBLIC)
page.get("campaigns/{club}/rules/orks/", PUBLIC)
page.get("campaigns/{club}/standings/", PUBLIC)
page.get("campaigns/{club}/chronicle/", PUBLIC)
page.form("campaigns/{club}/chapters/new/", OFFICERS, {"name": "Two"})
page.form(
    "campaigns/{club}/chapters/new/?corrects={chapter}", NOT_PLAYERS, REASON | {"name": "One"}
)
page.form("campaigns/{club}/teams/", OFFICERS, {"{force}": "Reds"})
page.form("campaigns/{club}/reprice/", OFFICERS, {"recruit-1-now-50": 60})
page.form("campaigns/{club}/sheet/", OFFICERS, {"file": Upload("units.csv", SHEET)})
api.get("campaigns/{club}/standings/", READERS)
api.get("campaigns/{club}/chronicle/", READERS)
api.get("campaigns/{club}/chapters/", READERS)
api.post("campaigns/{club}/chapters/", OFFICERS, {"name": "Two"})
api.post("campaigns/{club}/chapters/", NOT_PLAYERS, correcting("{chapter}") | {"name": "One"})
api.post(
    "campaigns/{club}/repricing/",
    OWNER_OR_OFFICERS,
    {"prices": [{"card": "{recruit}", "points": 60}]},
)
api.post(
    "campaigns/{club}/repricing/",
    {DEPUTY: HIDDEN},
    {"prices": [{"card": "{foreign_card}", "points": 60}]},
)
api.post("campaigns/{club}/sheets/", OFFICERS, {"text": SHEET})

# The book and codexes.
page.get("campaigns/{club}/packs/", OFFICERS)
page.form("campaigns/{club}/packs/change/", OFFICERS, {"book": "club-tables", "codexes": "on"})
api.get("campaigns/{club}/packs/", READERS)
api.post("campaigns/{club}/packs/", OFFICERS, {"codexes": True})

# House rules.
PACK = {"settings": {"force.starting_rp": 7}}
page.get("campaigns/{club}/house-rules/", OFFICERS)
page.get("campaigns/{club}/house-rules/download/", PUBLIC)
page.form("campaigns/{club}/house-rules/settings/", OFFICERS, {"force.supply_limit": 1500})
page.form("campaigns/{club}/house-rules/own/counters/", OFFICERS, {"name": "Glory", "on": "force"})
page.form(
    "campaigns/{club}/house-rules/load/", OFFICERS, {"file": Upload("pack.json", json.dumps(PACK))}
)
api.get("campaigns/{club}/house-rules/", READERS)
api.get("campaigns/{club}/house-rules/settings/", READERS)
api.put("campaigns/{club}/house-rules/", OFFICERS, {"pack": PACK})
api.post("campaigns/{club}/house-rules/", OFFICERS, {"pack": PACK})
