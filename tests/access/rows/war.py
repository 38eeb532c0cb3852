"""A book's war: its phases, its decisions and its scores."""

from tests.access.audiences import (
    CHIEF,
    DEPUTY,
    IGNORED,
    MEMBER,
    MEMBERS,
    MEMBERS_LINK,
    OFFICERS,
    OWNER,
    OWNER_OR_OFFICERS,
    PUBLIC,
    READERS,
    YES,
    each,
)
from tests.access.table import tables
from tests.access.world import REASON

page, api = tables()

WAR = "campaigns/{club}/war/"
PHASE = f"{WAR}phases/1/"
ANYWAY = {"override": "A short phase"}
ADJUSTMENT = REASON | {"alliance": "guardians", "score": "tower-sap", "amount": 1, "phase": 1}
CHOICES = {"choices": [{"decision": "{decision}", "option": "{option}"}]}


def a_book(world):
    world.post(CHIEF, "campaigns/{club}/packs/", book="nachmund-gauntlet", **ANYWAY)


def a_war(world):
    a_book(world)
    members = [
        {"force": "{force}", "alliance": "guardians"},
        {"force": "{rival}", "alliance": "despoilers"},
        {"force": "{bystanders}", "alliance": "despoilers"},
    ]
    world.post(CHIEF, WAR, members=members)
    decision, *_ = world.get(OWNER, f"{WAR}decisions/")["results"]
    world.ids["decision"] = decision["id"]
    world.ids["option"] = decision["options"][0]["slug"]


def a_decision(world):
    a_war(world)
    world.post(OWNER, f"{WAR}decisions/", CHOICES)


page.get("campaigns/{club}/screen/", PUBLIC, given=a_war)
page.get(f"{WAR}rules/", PUBLIC, given=a_book)
page.form(f"{WAR}begin/", OFFICERS, {"alliances": ["guardians", "despoilers"]}, given=a_book)
page.get(PHASE, PUBLIC, given=a_war)
page.form(f"{PHASE}reveal/", OFFICERS, ANYWAY, given=a_war)
page.form(f"{PHASE}end/", OFFICERS, ANYWAY, given=a_war)
page.form(f"{WAR}adjust/", OFFICERS, ADJUSTMENT, given=a_war)
page.get(f"{WAR}decisions/", MEMBERS, given=a_war)
page.post(
    f"{WAR}decisions/",
    OWNER_OR_OFFICERS | each(IGNORED, MEMBER, MEMBERS_LINK),
    {"decision-{decision}": "{option}"},
    given=a_war,
)
page.form(WAR + "decisions/{decision}/", OFFICERS, REASON | {"option": "{option}"}, given=a_war)

api.get(WAR, READERS)
api.post(WAR, OFFICERS, {}, given=a_book)
api.get(f"{WAR}rules/", READERS, given=a_book)
api.get(PHASE, READERS, given=a_war)
api.post(f"{PHASE}reveal/", OFFICERS, ANYWAY, given=a_war)
api.post(f"{PHASE}count/", OFFICERS, {}, given=a_war, stores=False)
api.post(f"{PHASE}end/", OFFICERS, ANYWAY, given=a_war)
api.post(f"{WAR}adjustments/", OFFICERS, ADJUSTMENT, given=a_war)
api.get(f"{WAR}decisions/", READERS, given=a_war)
api.post(f"{WAR}decisions/", OWNER_OR_OFFICERS, CHOICES, given=a_war)
api.post(
    f"{WAR}decisions/", {DEPUTY: YES, OWNER: "already-decided"}, CHOICES | REASON, given=a_decision
)
