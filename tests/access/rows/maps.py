"""The territory map, its history and its generator."""

from tests.access.audiences import DEPUTY, OFFICERS, PUBLIC, READERS
from tests.access.table import tables

page, api = tables()

NEW_MAP = {"size": 12, "seed": 1, "home_ground": True}


def a_map(world):
    world.post(DEPUTY, "campaigns/{club}/map/generate/", NEW_MAP)


page.get("campaigns/{club}/map/", PUBLIC, given=a_map)
page.form(
    "campaigns/{club}/map/generate/", OFFICERS, NEW_MAP | {"kind": "hexes", "held_by": "forces"}
)
api.get("campaigns/{club}/map/", READERS, given=a_map)
api.get("campaigns/{club}/map/history/", READERS, given=a_map)
api.post("campaigns/{club}/map/generate/", OFFICERS, NEW_MAP)
