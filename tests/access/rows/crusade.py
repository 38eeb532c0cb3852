"""Forces, cards, battles and house rules."""

import json
import re

from tests.access.audiences import (
    ACCOUNTS,
    ANYONE,
    BOTH_SIDES,
    CHIEF,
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
    OMITTED,
    ONE_SIDE,
    OPPONENT,
    OWNER,
    OWNER_OR_OFFICERS,
    PUBLIC,
    READER,
    READERS,
    STRANGER,
    YES,
    each,
    seen_by,
)
from tests.access.table import Upload, tables
from tests.access.world import REASON, battle_of, frozen_campaigns
from tests.world import SECRET

page, api = tables()

ARMY_LIST = {"text": "Captain (80 points)\n\nIntercessor Squad (80 points)\n  • 5x Intercessor\n"}
SHEET = f"Force,Unit,Points\n{SECRET} force,Pikes,100\n"
SHEET_PAST_THE_XP_CAP = f"Force,Unit,Points,XP\n{SECRET} force,Pikes,100,60\n"
OVERRIDE = {"override": "Just this once"}
LISTED = seen_by(OWNER, MEMBER, DEPUTY, READER)


def correcting(fact):
    return REASON | {"corrects": fact}


def no_agendas(world):
    world.call(OWNER, "put", "sides/{side}/orders/", agendas=[])


def a_request_to_call_off(world):
    world.call(OPPONENT, "delete", "battles/{planned}/")


def a_second_report(world):
    sides = [
        {"force": "{force}", "result": "loss", "units": [{"card": "{squad}"}]},
        {"force": "{rival}", "result": "win"},
    ]
    world.post(OWNER, "battles/", battle_of(sides, points=500))


def an_officer_as_opponent(world):
    world.post(CHIEF, "seats/{club_opponent}/appoint/", is_officer=True)


def a_report_with_secret_agendas(world):
    an_officer_as_opponent(world)
    world.post(OWNER, "sides/{side}/report/", result="win")


def the_desks_digest_of_prices(world):
    desk = json.dumps(world.get(CHIEF, "campaigns/{club}/desk/"))
    world.ids["prices"] = re.search(r"prices/accept/\?shown=(\w+)", desk)[1]


def a_famous_hero(world):
    world.post(CHIEF, "cards/{hero}/adjustments/", REASON, xp=25)


def edited_stats(world):
    world.call(CHIEF, "patch", "cards/{hero}/stats/", {"abilities": ["Stealth"]})


def a_house_requisition(world):
    pack = {"requisitions": [{"name": "Feast", "reward": {"supply": 10}}]}
    world.post(CHIEF, "campaigns/{club}/house-rules/", pack=pack)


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
PIKES = {"datasheet": "Pikes", "models": 1, "points": 50}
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

# A card.
MORE_XP = REASON | {"xp": 1}
page.get("cards/{hero}/", PUBLIC, shows=SECRET)
page.form("cards/{recruit}/edit/", OWNER_OR_OFFICERS, PIKES | {"name": "Renamed", "version": 1})
page.form("cards/{recruit}/remove/", OWNER_OR_OFFICERS)
page.form("cards/{hero}/adjust/", OFFICERS, MORE_XP)
page.form("cards/{hero}/adjust/?corrects={card_adjustment}", NOT_PLAYERS, MORE_XP)
page.form("cards/{hero}/stats/", OWNER_OR_OFFICERS, {"abilities": "Stealth"})
page.post("cards/{hero}/stats/reset/", OWNER_OR_OFFICERS, given=edited_stats)
api.get("cards/{hero}/", READERS)
api.get("cards/{hero}/enhancements/", READERS)
api.get("cards/{hero}/stats/", READERS)
api.patch("cards/{hero}/stats/", OWNER_OR_OFFICERS, {"abilities": ["Stealth"]})
api.delete("cards/{hero}/stats/", OWNER_OR_OFFICERS, given=edited_stats)
api.patch("cards/{hero}/", OWNER_OR_OFFICERS, {"name": "Renamed"})
api.patch("cards/{scarred}/", NOT_PLAYERS, OVERRIDE | {"points": 10})
api.delete("cards/{recruit}/", OWNER_OR_OFFICERS)
api.post("cards/{hero}/adjustments/", OFFICERS, MORE_XP)

# Honours and scars.
TRAIT = {"kind": "trait", "table": "infantry", "roll": 2}
TRAIT_FORM = {"kind": "trait", "trait-table": "infantry", "trait-roll": 2}
ANOTHER_SCAR = {"consequence": "scar:battle-weary"}
page.form("cards/{veteran}/honour/", OWNER_OR_OFFICERS, TRAIT_FORM)
page.post(
    "cards/{hero}/honour/",
    NOT_OTHERS,
    {"kind": "weapon-modification", "weapon-modification-weapon": "Sword"},
)
page.post(
    "cards/{hero}/honour/",
    NOT_OTHERS,
    {"kind": "relic", "relic-relic": "sigil-of-sol"},
    given=a_famous_hero,
)
page.form(
    "cards/{hasty}/honour/?corrects={flagged}",
    NOT_PLAYERS,
    TRAIT_FORM | {"trait-reason": "A slip", "trait-override": "Early"},
)
page.post("cards/{hero}/honour/decline/", OWNER_OR_OFFICERS)
page.form("cards/{wounded}/out-of-action/", OWNER_OR_OFFICERS, ANOTHER_SCAR)
page.form(
    "cards/{scarred}/out-of-action/?corrects={scar_choice}", NOT_PLAYERS, ANOTHER_SCAR | REASON
)
api.post("cards/{veteran}/honours/", OWNER_OR_OFFICERS, TRAIT)
api.post("cards/{hero}/honours/decline/", OWNER_OR_OFFICERS)
api.post("cards/{wounded}/out-of-action/", OWNER_OR_OFFICERS, {"scar": "fatigued"})
api.post(
    "cards/{scarred}/out-of-action/",
    NOT_PLAYERS,
    correcting("{scar_choice}") | {"scar": "battle-weary"},
)

# Requisitions, of every kind.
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

# One side of a battle, step by step. Without Agendas, no refusal is for their secrecy's sake.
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
