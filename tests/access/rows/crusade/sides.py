"""One side of a battle, from its muster to its report."""

from tests.access.audiences import (
    CHIEF,
    DEPUTY,
    FORBIDDEN,
    MEMBER,
    NOT_OTHERS,
    OMITTED,
    ONE_SIDE,
    OPPONENT,
    OWNER,
    READER,
    READERS,
    YES,
    each,
)
from tests.access.rows.crusade.battles import AGAINST_A_GUEST
from tests.access.rows.crusade.shared import ARMY_LIST
from tests.access.table import tables
from tests.access.world import REASON

page, api = tables()


def no_agendas(world):
    world.call(OWNER, "put", "sides/{side}/orders/", agendas=[])


def an_officer_as_opponent(world):
    world.post(CHIEF, "seats/{club_opponent}/appoint/", is_officer=True)


def a_report_with_secret_agendas(world):
    an_officer_as_opponent(world)
    world.post(OWNER, "sides/{side}/report/", result="win")


# Without Agendas, no refusal is for their secrecy's sake.
ORDERS = {"agendas": ["battlefield-survivors"]}
TAP = {"id": "one", "tap": "add 1 kills-{squad}"}
TAPS = {"taps": [{"cell": "kills-{squad}"}]}
REPORT = {"result": "win", "confirm": ""}
ROLL = {"roll": "tests", "destroyed-{squad}": "on"}
page.form("sides/{side}/muster/", ONE_SIDE, {"take-{hero}": "on"})
page.form("sides/{unanswered_side}/muster/list/", ONE_SIDE, ARMY_LIST)
page.form("sides/{side}/orders/", ONE_SIDE, ORDERS)
page.get("sides/{side}/table/", ONE_SIDE)
page.get("sides/{side}/table/print/", ONE_SIDE)
page.form("sides/{side}/table/taps/", ONE_SIDE, TAP)
page.form("sides/{side}/report/", ONE_SIDE, REPORT)
page.post("sides/{side}/report/", NOT_OTHERS, {"victory_points": 50})
page.post("sides/{side}/report/", NOT_OTHERS, ROLL)
page.get("sides/{reported_side}/receipt/", ONE_SIDE)
page.post("sides/{unanswered_side}/confirm/", ONE_SIDE)
page.form("sides/{unanswered_side}/dispute/", ONE_SIDE, {"note": "I won"})
page.form("sides/{reported_side}/story/", ONE_SIDE, {"story": "At dawn", "version": 1})
api.get("sides/{side}/", READERS)
api.put("sides/{side}/muster/", ONE_SIDE, {"units": [{"card": "{hero}"}]})
api.put("sides/{side}/muster/", {OWNER: "unknown-card"}, {"units": [{"card": "{enemy}"}]})
api.put("sides/{unanswered_side}/muster/list/", ONE_SIDE, ARMY_LIST)
api.put("sides/{side}/orders/", ONE_SIDE, ORDERS)
api.get("sides/{side}/tallies/", ONE_SIDE, given=no_agendas)
api.post("sides/{side}/taps/", ONE_SIDE, TAPS)
api.post("sides/{side}/rolls/", ONE_SIDE, {"card": "{squad}"})
api.post("sides/{side}/report/", ONE_SIDE, {"result": "win"}, given=no_agendas)
api.post("sides/{unanswered_side}/confirm/", ONE_SIDE)
api.post("sides/{unanswered_side}/dispute/", ONE_SIDE, {"note": "I won"})
api.put("sides/{reported_side}/story/", ONE_SIDE, {"story": "At dawn"})

# Agendas are secret until both sides have chosen, even from an opponent who is an officer.
NOT_THE_OPPONENT = {DEPUTY: YES, OPPONENT: FORBIDDEN}
AGENDA_READERS = each(YES, OWNER, DEPUTY) | each(OMITTED, OPPONENT, MEMBER, READER)
page.get("battles/{planned}/", AGENDA_READERS, shows="Headhunters", given=an_officer_as_opponent)
page.get("sides/{side}/orders/", NOT_THE_OPPONENT, given=an_officer_as_opponent)
page.get("sides/{side}/table/", NOT_THE_OPPONENT, given=an_officer_as_opponent)
page.get("sides/{side}/report/", NOT_THE_OPPONENT, given=an_officer_as_opponent)
page.post(
    "sides/{side}/report/", NOT_THE_OPPONENT, {"victory_points": 50}, given=an_officer_as_opponent
)
page.get("sides/{side}/receipt/", NOT_THE_OPPONENT, given=a_report_with_secret_agendas)
page.get("battles/{planned}/edit/", NOT_THE_OPPONENT, given=a_report_with_secret_agendas)
api.get("sides/{side}/", AGENDA_READERS, shows="headhunters", given=an_officer_as_opponent)
api.get(
    "campaigns/{club}/entries/",
    AGENDA_READERS,
    shows="headhunters",
    given=a_report_with_secret_agendas,
)
api.get("sides/{side}/tallies/", NOT_THE_OPPONENT, given=an_officer_as_opponent)
api.put("sides/{side}/orders/", NOT_THE_OPPONENT, ORDERS, given=an_officer_as_opponent)
api.post("sides/{side}/report/", NOT_THE_OPPONENT, {"result": "win"}, given=an_officer_as_opponent)
api.put(
    "battles/{planned}/",
    NOT_THE_OPPONENT,
    AGAINST_A_GUEST | REASON,
    given=a_report_with_secret_agendas,
)
