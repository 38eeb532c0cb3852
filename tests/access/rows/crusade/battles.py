"""Recording, ruling on and arranging a battle."""

from tests.access.audiences import (
    BOTH_SIDES,
    DEPUTY,
    FORBIDDEN,
    HIDDEN,
    IGNORED,
    MEMBER,
    MEMBERS,
    MEMBERS_LINK,
    NOT_OTHERS,
    NOT_PLAYERS,
    OFFICERS,
    OPPONENT,
    OWNER,
    OWNER_OR_OFFICERS,
    PUBLIC,
    READER,
    READERS,
    STRANGER,
    YES,
    each,
)
from tests.access.rows.crusade.shared import LISTED
from tests.access.table import tables
from tests.access.world import REASON, battle_of, frozen_campaigns
from tests.world import SECRET

page, api = tables()


def a_request_to_call_off(world):
    world.call(OPPONENT, "delete", "battles/{planned}/")


def a_second_report(world):
    sides = [
        {"force": "{force}", "result": "loss", "units": [{"card": "{squad}"}]},
        {"force": "{rival}", "result": "win"},
    ]
    world.post(OWNER, "battles/", battle_of(sides, points=500))


# Recording a finished battle. A player gives only their own units.
WON = {"force": "{force}", "result": "win", "units": [{"card": "{squad}"}]}
GUEST = {"guest": "A guest", "result": "loss"}
RIVAL = {"force": "{rival}", "result": "loss"}
AGAINST_A_GUEST = battle_of([WON, GUEST])
PAPER = {
    "played_on": "{today}",
    "points_limit": 1000,
    "side0-result": "win",
    "side0-take-{squad}": "on",
    "guest0-guest": "A guest",
    "guest0-result": "loss",
}
page.get("campaigns/{club}/battles/", PUBLIC)
page.get("battles/{battle}/", PUBLIC, shows=SECRET)
page.form("campaigns/{club}/battles/enter/?force={force}&guests=1", OFFICERS, PAPER)
api.get("battles/?campaign={club}", LISTED, shows="{battle}")
api.get("battles/{battle}/", READERS)
api.post("battles/", OWNER_OR_OFFICERS, AGAINST_A_GUEST)
api.post(
    "battles/",
    {OWNER: YES, OPPONENT: YES, MEMBER: FORBIDDEN},
    battle_of([{"force": "{force}", "result": "win"}, RIVAL]),
)
api.post("battles/", NOT_PLAYERS, battle_of([WON, RIVAL | {"units": [{"card": "{enemy}"}]}]))
api.post("battles/", NOT_PLAYERS, AGAINST_A_GUEST | {"in_chapter": 0})
api.post("battles/", NOT_PLAYERS, AGAINST_A_GUEST | REASON | {"before": "{battle}"})
api.post("battles/", {DEPUTY: "sides"}, battle_of([WON, RIVAL | {"force": "{foreign_force}"}]))
api.post(
    "battles/", {STRANGER: HIDDEN, READER: "sides"}, AGAINST_A_GUEST | {"campaign": "{elsewhere}"}
)
api.post(
    "battles/", {OWNER: "unknown-card"}, battle_of([WON | {"units": [{"card": "{enemy}"}]}, GUEST])
)
api.post("battles/", {OWNER: HIDDEN}, AGAINST_A_GUEST | {"campaign": "{event}"})
api.post("battles/", {OWNER: "sides", READER: FORBIDDEN}, battle_of([GUEST, GUEST]))

# Ruling on a battle.
page.form("battles/{battle}/edit/?force={force}&guests=1", OFFICERS, PAPER | REASON)
page.post("battles/{claimed}/uphold/", OFFICERS)
page.post("battles/{claimed}/void/", OFFICERS)
page.form("battles/{claimed}/merge/", BOTH_SIDES, given=a_second_report)
api.put("battles/{battle}/", OFFICERS, AGAINST_A_GUEST | REASON)
api.post("battles/{claimed}/uphold/", OFFICERS)
api.post("battles/{claimed}/void/", OFFICERS, REASON)
api.post("battles/{claimed}/merge/", BOTH_SIDES, given=a_second_report)
page.get("battles/{claimed}/merge/", NOT_OTHERS, given=frozen_campaigns)

# Arranging a battle, and calling it off. The page offers a player only their own forces.
ARRANGED = {
    "played_on": "{today}",
    "force": "{force}",
    "guest": "A guest",
    "size": 1000,
    "points_limit": 1000,
}
page.get("campaigns/{club}/battles/new/", MEMBERS)
page.post("campaigns/{club}/battles/new/", MEMBERS | each(IGNORED, MEMBER, MEMBERS_LINK), ARRANGED)
page.form("battles/{planned}/call-off/", BOTH_SIDES)
page.post("battles/{planned}/play-on/", BOTH_SIDES, given=a_request_to_call_off)
api.post("battles/planned/", OWNER_OR_OFFICERS, ARRANGED)
api.post(
    "battles/planned/",
    {DEPUTY: "opponent-needed"},
    {"force": "{force}", "opponent": "{foreign_force}", "points_limit": 1000},
)
api.delete("battles/{planned}/", BOTH_SIDES)
api.post("battles/{planned}/play-on/", BOTH_SIDES, given=a_request_to_call_off)
