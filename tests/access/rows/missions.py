"""A battle's mission from a campaign book, and its score sheet."""

from crusade.models import Battle
from tests.access.audiences import (
    BOTH_SIDES,
    DEPUTY,
    FORBIDDEN,
    HIDDEN,
    OPPONENT,
    OWNER,
    PASSER_BY,
    PUBLIC,
    READERS,
    VISITOR,
    YES,
)
from tests.access.table import tables
from warledger.models import Campaign

page, api = tables()

MISSION = {"mission": "Kicking the Nest"}
TAP = {"id": "one", "tap": "set 1 0.0.painted"}
TAPS = {"taps": [{"cell": "0.0.painted"}]}


def a_mission_from_a_book(world):
    Campaign.objects.filter(pk=world.ids["club"]).update(packs={"book": "tyrannic-war"})
    Battle.objects.filter(pk=world.ids["planned"]).update(mission_id="rotting-biomass")


def a_rolled_mission(world):
    a_mission_from_a_book(world)
    world.call(OWNER, "put", "battles/{planned}/mission/", roll_mission=True)


page.form("battles/{planned}/mission/", BOTH_SIDES, MISSION)
api.put("battles/{planned}/mission/", BOTH_SIDES, MISSION)
api.put(
    "battles/{planned}/mission/",
    {OWNER: "roll-stands", OPPONENT: "roll-stands", DEPUTY: YES},
    MISSION,
    given=a_rolled_mission,
)

SCORERS = BOTH_SIDES | {VISITOR: HIDDEN, PASSER_BY: FORBIDDEN}
page.get("battles/{planned}/sheet/", PUBLIC, given=a_mission_from_a_book)
page.get("battles/{planned}/sheet/taps/", PUBLIC, given=a_mission_from_a_book)
page.post("battles/{planned}/sheet/taps/", SCORERS, TAP, given=a_mission_from_a_book)
api.get("battles/{planned}/sheet/", READERS, given=a_mission_from_a_book)
api.post("battles/{planned}/taps/", BOTH_SIDES, TAPS, given=a_mission_from_a_book)
