"""A campaign's territories, and the settings of its map."""

from tests.access.audiences import BOTH_SIDES, CHIEF, OFFICERS, PUBLIC, READERS
from tests.access.table import tables

page, api = tables()

SETTINGS = {"held_by": "teams", "draw": "holds", "campaign_points": 1, "drawn_as": "places"}
PLACES = {"text": "Docks: Sump"}


def a_territory(world):
    world.make("territory", CHIEF, "campaigns/{club}/territories/", name="Hive Primus")


page.form("campaigns/{club}/map/settings/", OFFICERS, SETTINGS)
page.form("campaigns/{club}/territories/new/", OFFICERS, {"name": "Docks"})
page.form("campaigns/{club}/territories/list/", OFFICERS, PLACES)
page.get("territories/{territory}/", PUBLIC, given=a_territory)
page.form("territories/{territory}/edit/", OFFICERS, {"name": "Docks"}, given=a_territory)
page.form("territories/{territory}/remove/", OFFICERS, {}, given=a_territory)

api.get("campaigns/{club}/map/settings/", READERS)
api.patch("campaigns/{club}/map/settings/", OFFICERS, SETTINGS)
api.get("campaigns/{club}/territories/", READERS, given=a_territory)
api.post("campaigns/{club}/territories/", OFFICERS, {"name": "Docks"})
api.post("campaigns/{club}/territories/list/", OFFICERS, PLACES)
api.get("territories/{territory}/", READERS, given=a_territory)
api.patch("territories/{territory}/", OFFICERS, {"name": "Docks"}, given=a_territory)
api.delete("territories/{territory}/", OFFICERS, given=a_territory)

STAKE = {"territory": "{territory}"}
page.form("battles/{planned}/territory/", BOTH_SIDES, STAKE, given=a_territory)
api.put("battles/{planned}/territory/", BOTH_SIDES, STAKE, given=a_territory)
