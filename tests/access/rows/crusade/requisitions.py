"""Requisitions, of every kind."""

from tests.access.audiences import (
    CHIEF,
    DEPUTY,
    HIDDEN,
    NOT_OTHERS,
    NOT_PLAYERS,
    OWNER,
    OWNER_OR_OFFICERS,
    READERS,
)
from tests.access.rows.crusade.shared import correcting
from tests.access.table import tables
from tests.access.world import REASON

page, api = tables()


def a_house_requisition(world):
    pack = {"requisitions": [{"name": "Feast", "reward": {"supply": 10}}]}
    world.post(CHIEF, "campaigns/{club}/house-rules/", pack=pack)


SUPPLY = {"kind": "increase-supply-limit"}
REARM = {"kind": "rearm-and-resupply", "weapons": ["Axe"], "points": 50}
page.get("forces/{force}/requisitions/", OWNER_OR_OFFICERS)
page.form("forces/{force}/requisitions/increase-supply-limit/", OWNER_OR_OFFICERS)
page.post("forces/{force}/requisitions/feast/", NOT_OTHERS, given=a_house_requisition)
page.form("cards/{veteran}/requisitions/legendary-veterans/", OWNER_OR_OFFICERS)
page.post("cards/{hero}/requisitions/renowned-heroes/", NOT_OTHERS, {"name": "Halo", "points": 10})
page.post("cards/{hero}/requisitions/rearm-and-resupply/", NOT_OTHERS, REARM)
page.post("cards/{scarred}/requisitions/repair-and-recuperate/", NOT_OTHERS, {"scar": "fatigued"})
page.post("cards/{squad}/requisitions/fresh-recruits/", NOT_OTHERS, {"models": 10})
page.form(
    "cards/{wounded}/requisitions/rearm-and-resupply/?corrects={purchase}",
    NOT_PLAYERS,
    REARM | REASON,
)
api.get("forces/{force}/offers/", READERS)
api.get("forces/{force}/requisitions/", READERS)
api.post("forces/{force}/requisitions/", OWNER_OR_OFFICERS, SUPPLY)
for purchase in (
    {"kind": "legendary-veterans", "card": "{veteran}"},
    {"kind": "renowned-heroes", "card": "{hero}", "enhancement": "Halo", "points": 10},
    {"kind": "repair-and-recuperate", "card": "{scarred}", "scar": "fatigued"},
    {"kind": "fresh-recruits", "card": "{squad}", "models": 10},
    REARM | {"card": "{hero}"},
):
    api.post("forces/{force}/requisitions/", NOT_OTHERS, purchase)
api.post(
    "forces/{force}/requisitions/",
    NOT_PLAYERS,
    REARM | correcting("{purchase}") | {"card": "{wounded}"},
)
api.post("forces/{force}/requisitions/", {OWNER: HIDDEN}, REARM | {"card": "{enemy}"})
api.post("forces/{force}/requisitions/", {DEPUTY: HIDDEN}, REARM | {"card": "{foreign_card}"})
