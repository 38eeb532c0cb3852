"""Players, phases, games and draws, and the missions that are open to anyone."""

from urllib.parse import urlencode

from tests.access.audiences import (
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
    NOT_PLAYERS,
    OFFICERS,
    OMITTED,
    ONE_SIDE,
    OPPONENT,
    OWNER,
    OWNER_OR_OFFICERS,
    PASSER_BY,
    PUBLIC,
    READER,
    READERS,
    STRANGER,
    VISITOR,
    YES,
    each,
    seen_by,
)
from tests.access.table import tables
from tests.access.world import REASON, frozen_campaigns, won_by
from tests.world import ANY_MISSION, SECRET

page, api = tables()

ARMY_LIST = {"text": "Captain (80 points)\n"}
OWNER_WINS = won_by("{event_owner}", "{event_opponent}")
TAP = {"id": "one", "tap": "add 1 0.1.primary"}
TAPS = {"taps": [{"cell": "0.1.primary", "value": 5}]}
LISTED = seen_by(OWNER, MEMBER, DEPUTY, READER)
UPGRADES = {"seat": "{event_owner}", "upgrades": [{"card": "shadow-stalker", "unit": "Sly Marbo"}]}


def a_finished_round(world):
    world.post(CHIEF, "games/{game}/result/", OWNER_WINS)


def an_ended_phase(world):
    world.post(CHIEF, "phases/{phase}/end/", close_anyway=True)


def a_choice_of_location(world):
    """The owner wins Cerbera Base, and a latecomer then joins the owner's Alliance."""
    an_ended_phase(world)
    world.make("phase", CHIEF, "campaigns/{event}/phases/", location="cerbera-base")
    world.make("game", CHIEF, "phases/{phase}/games/", seats=["{event_owner}", "{event_opponent}"])
    a_finished_round(world)
    world.call(CHIEF, "patch", "players/{event_member}/", alliance="liberators")
    an_ended_phase(world)


def players_arranging_games(world):
    world.call(CHIEF, "patch", "campaigns/{event}/set-up/", players_arrange=True)


def a_forgotten_game(world):
    players_arranging_games(world)
    an_ended_phase(world)


def an_opponent_sitting_out(world):
    players_arranging_games(world)
    world.call(CHIEF, "patch", "players/{event_member}/", sitting_out=True)


def a_result_in_an_ended_phase(world):
    world.post(OWNER, "games/{game}/result/", OWNER_WINS)
    world.note_last_entry("result", "event")
    an_ended_phase(world)


def revealed_upgrades(world):
    world.call(OWNER, "put", "games/{game}/upgrades/", UPGRADES)
    world.call(OPPONENT, "put", "games/{game}/upgrades/", seat="{event_opponent}", upgrades=[])


def a_scored_sheet(world):
    world.ids["revision"] = world.post(OWNER, "games/{game}/taps/", TAPS)["revision"]


def a_game_called_off(world):
    world.post(CHIEF, "games/{game}/call-off/")


def a_kept_card(world):
    world.post(OWNER, "draws/{draw}/keep/", card="{offered}")
    world.ids["unkept"] = (
        "undying-duty" if world.ids["offered"] != "undying-duty" else "grim-veterans"
    )


def secret_upgrades(world):
    world.post(CHIEF, "seats/{event_opponent}/appoint/", is_officer=True)
    world.call(OWNER, "put", "games/{game}/upgrades/", UPGRADES)


# Cards, missions and one-off games need no account.
MISSION = urlencode(ANY_MISSION | {"seed": "one"})
page.get("dominatus/cards/?q=stalker", ANYONE)
page.get("missions/", ANYONE)
page.post("missions/", ANYONE, ANY_MISSION, stores=False)
page.post(f"missions/?{MISSION}", ANYONE, {"play": ""})
page.get("missions/play/{one_off}/", ANYONE)
page.get("missions/play/{game}/", each(HIDDEN, OWNER, VISITOR))
page.form("missions/play/{one_off}/taps/", ANYONE, TAP)
page.post("missions/play/{game}/taps/", each(HIDDEN, OWNER, VISITOR), TAP, given=a_scored_sheet)
page.form(
    "missions/play/{one_off}/upgrades/0/",
    ANYONE,
    {"stash": "shadow-stalker", "shadow-stalker": "Sly Marbo"},
)
api.get("missions/cards/", ANYONE)
api.get(f"missions/primary/?{MISSION}", ANYONE)
api.post("missions/generate/", ANYONE, ANY_MISSION, stores=False)
api.post("one-off-games/", ANYONE, ANY_MISSION)
api.get("one-off-games/{one_off}/", ANYONE)
api.get("one-off-games/{game}/", each(HIDDEN, OWNER, VISITOR), given=a_scored_sheet)
api.post("one-off-games/{one_off}/taps/", ANYONE, TAPS)
api.put("one-off-games/{one_off}/upgrades/", ANYONE, UPGRADES | {"side": 0})

# The campaign.
page.get("campaigns/{event}/cards/?q=stalker", PUBLIC)
page.form(
    "campaigns/{event}/set-up/",
    OFFICERS,
    {
        f"{part}-{phase}": number
        for part, number in (("battles", 4), ("points", 1000))
        for phase in (1, 2, 3)
    },
)
page.form("campaigns/{event}/alliances/", OFFICERS, {"{event_vacant}-alliance": "liberators"})
page.post("campaigns/{event}/alliances/", NOT_PLAYERS, {"propose": "2"}, stores=False)
api.get("campaigns/{event}/set-up/", READERS)
api.patch("campaigns/{event}/set-up/", OFFICERS, {"players_arrange": True})
api.post("campaigns/{event}/alliances/", OFFICERS, {"alliances": 3})
api.post(
    "campaigns/{event}/alliances/",
    {DEPUTY: "campaign-frozen", OWNER: FORBIDDEN},
    {"alliances": 3},
    given=frozen_campaigns,
)

# A player gives their own faction and list. Alliances and hands are the Warmaster's.
ONE_MORE_CARD = REASON | {"agenda_achieved": 1}
page.get("campaigns/{event}/stash/", MEMBERS, redirects=True)
page.get("players/{event_owner}/", PUBLIC, shows=SECRET)
page.form("players/{event_owner}/edit/", OWNER_OR_OFFICERS, {"faction": "Orks"})
page.post("players/{event_owner}/edit/", {DEPUTY: YES, OWNER: IGNORED}, {"alliance": "raiders"})
page.form(
    "players/{event_owner}/edit/?corrects={enlistment}", NOT_PLAYERS, REASON | {"faction": "Orks"}
)
page.get("players/{club_owner}/edit/", {OWNER: HIDDEN})
page.form("players/{event_owner}/list/", OWNER_OR_OFFICERS, ARMY_LIST)
page.form("players/{event_owner}/hand/", OFFICERS, ONE_MORE_CARD)
api.get("players/?campaign={event}", LISTED, shows="{event_owner}")
api.get("players/{event_owner}/", READERS)
api.patch("players/{event_owner}/", OWNER_OR_OFFICERS, {"faction": "Orks"})
api.patch("players/{event_owner}/", NOT_PLAYERS, {"alliance": "raiders"})
api.patch("players/{event_owner}/", NOT_PLAYERS, {"group": "Upstairs"})
api.patch(
    "players/{event_owner}/", NOT_PLAYERS, REASON | {"faction": "Orks", "corrects": "{enlistment}"}
)
api.patch("players/{club_owner}/", {OWNER: HIDDEN}, {"faction": "Orks"})
api.put("players/{event_owner}/list/", OWNER_OR_OFFICERS, ARMY_LIST)
api.post("players/{event_owner}/hand/", OFFICERS, ONE_MORE_CARD)
api.patch(
    "players/{event_owner}/", {OWNER: "invalid_choice", STRANGER: HIDDEN}, {"alliance": "none"}
)

# Phases.
NEXT_PHASE = {"location": "cerbera-base"}
ELSEWHERE = REASON | {"location": "the-morpheon-line"}
page.get("phases/{phase}/", PUBLIC, shows=SECRET)
page.form("campaigns/{event}/phases/new/", OFFICERS, NEXT_PHASE, given=an_ended_phase)
page.form("campaigns/{event}/phases/new/?corrects={phase}", NOT_PLAYERS, ELSEWHERE)
page.form("phases/{phase}/end/", OFFICERS, {"close_anyway": "on"})
page.post("phases/{phase}/reveal/", OFFICERS, given=an_ended_phase)
api.get("campaigns/{event}/phases/", READERS)
api.post("campaigns/{event}/phases/", OFFICERS, NEXT_PHASE, given=an_ended_phase)
api.post("campaigns/{event}/phases/", NOT_PLAYERS, ELSEWHERE | {"corrects": "{phase}"})
api.get("phases/{phase}/", READERS)
api.get(
    "phases/{phase}/",
    {DEPUTY: YES} | each(OMITTED, OWNER, READER),
    shows='"revealed"',
    given=an_ended_phase,
)
api.post("phases/{phase}/end/", OFFICERS, {"close_anyway": True})
api.post("phases/{phase}/reveal/", OFFICERS, given=an_ended_phase)

# The next Location is chosen by those who won that right.
LOCATION = {"location": "titangrave"}
page.get("campaigns/{event}/next-location/", MEMBERS, given=a_choice_of_location)
page.post("campaigns/{event}/next-location/", ONE_SIDE, LOCATION, given=a_choice_of_location)
api.post("campaigns/{event}/next-location/", ONE_SIDE, LOCATION, given=a_choice_of_location)

# Pairing. Players arrange their own games only if the Warmaster lets them.
SWAPPED = {"seats": ["{event_opponent}", "{event_member}"]}
ARRANGED = {"seats": ["{event_owner}", "{event_member}"]}
ARRANGING = {"one": "{event_owner}", "other": "{event_member}"}
page.form("phases/{phase}/rounds/new/", OFFICERS, given=a_finished_round)
page.get("rounds/{round}/print/", PUBLIC)
page.form("rounds/{round}/swap/", OFFICERS, {"one": "{event_opponent}", "other": "{event_member}"})
page.get("phases/{phase}/games/new/", MEMBERS)
page.post("phases/{phase}/games/new/", OFFICERS | each(IGNORED, MEMBER, MEMBERS_LINK), ARRANGING)
page.post(
    "phases/{phase}/games/new/",
    {OWNER: YES, OPPONENT: IGNORED},
    ARRANGING,
    given=players_arranging_games,
)
page.form("games/{game}/call-off/", OFFICERS)
api.post("phases/{phase}/rounds/", OFFICERS, given=a_finished_round)
api.get("rounds/{round}/", READERS)
api.post("rounds/{round}/swap/", OFFICERS, SWAPPED)
api.post("phases/{phase}/games/", OFFICERS, ARRANGED)
api.post(
    "phases/{phase}/games/",
    {OWNER: YES, OPPONENT: FORBIDDEN},
    ARRANGED,
    given=players_arranging_games,
)
api.post(
    "phases/{phase}/games/", {DEPUTY: "two-players"}, {"seats": ["{event_owner}", "{foreign_seat}"]}
)
api.post(
    "phases/{phase}/games/",
    NOT_PLAYERS,
    ARRANGED | REASON,
    given=a_forgotten_game,
)
api.post("games/{game}/call-off/", OFFICERS)
api.post(
    "phases/{phase}/games/",
    {DEPUTY: YES, OWNER: "player-away"},
    ARRANGED,
    given=an_opponent_sitting_out,
)
page.get("games/{game}/call-off/", NOT_PLAYERS, given=frozen_campaigns)

# Before a game. Either player sets the mission, but each declares their own Upgrades.
MISSION_FORM = {
    "mission": "agenda",
    "opponent_mission": "agenda",
    "disposition": "disruption",
    "layout": "random",
    "central": "random",
    "attacker": "first",
    "shared_primary": "random",
}
page.get("games/{game}/", PUBLIC, shows=SECRET)
page.get("games/{game}/", PUBLIC, given=a_game_called_off, redirects=True)
page.form("games/{game}/mission/", BOTH_SIDES, MISSION_FORM)
page.form("games/{game}/upgrades/{event_owner}/", ONE_SIDE, {"shadow-stalker": "Sly Marbo"})
page.get("games/{game}/upgrades/{event_member}/", {MEMBER: FORBIDDEN, DEPUTY: HIDDEN})
api.get("games/?campaign={event}", LISTED, shows="{game}")
api.get("games/{game}/", READERS)
api.put(
    "games/{game}/disposition/", BOTH_SIDES, {"seat": "{event_owner}", "disposition": "disruption"}
)
api.put("games/{game}/battlefield/", BOTH_SIDES)
api.put("games/{game}/upgrades/", ONE_SIDE, UPGRADES)
api.put("games/{game}/upgrades/", {DEPUTY: "sides"}, UPGRADES | {"seat": "{event_member}"})

# Upgrades are secret until both sides have declared, even from an opponent who is an officer.
NOT_THE_OPPONENT = {DEPUTY: YES, OPPONENT: FORBIDDEN}
UPGRADE_READERS = each(YES, OWNER, DEPUTY) | each(OMITTED, OPPONENT, MEMBER, READER)
page.get("games/{game}/", UPGRADE_READERS, shows="Sly Marbo", given=secret_upgrades)
page.get("games/{game}/upgrades/{event_owner}/", NOT_THE_OPPONENT, given=secret_upgrades)
api.get("games/{game}/", UPGRADE_READERS, shows="Sly Marbo", given=secret_upgrades)
api.put(
    "games/{game}/upgrades/", NOT_THE_OPPONENT, UPGRADES | {"upgrades": []}, given=secret_upgrades
)
page.get(
    "games/{game}/",
    {DEPUTY: YES, OWNER: OMITTED},
    shows="upgrades/{event_owner}/",
    given=revealed_upgrades,
)
api.put(
    "games/{game}/upgrades/",
    {DEPUTY: YES, OWNER: "upgrades-revealed"},
    UPGRADES | {"upgrades": []},
    given=revealed_upgrades,
)

# Scoring and results. Only the Warmaster changes a result that is in.
REVERSED = REASON | won_by("{event_opponent}", "{event_owner}")
page.get("games/{game}/sheet/", PUBLIC)
page.get("games/{game}/sheet/taps/", PUBLIC)
page.get("games/{game}/sheet/taps/?seen={revision}", {STRANGER: HIDDEN}, given=a_scored_sheet)
page.post("games/{game}/sheet/taps/", BOTH_SIDES | {VISITOR: HIDDEN, PASSER_BY: FORBIDDEN}, TAP)
page.post("games/{game}/sheet/finish/", BOTH_SIDES, given=a_scored_sheet)
page.form("games/{game}/result/", BOTH_SIDES, {"winner": "0"})
page.post("games/{played}/result/", {DEPUTY: YES, OWNER: IGNORED}, REASON | {"winner": "draw"})
api.get("games/{game}/sheet/", READERS)
api.post("games/{game}/taps/", BOTH_SIDES, TAPS)
api.post("games/{game}/finish/", BOTH_SIDES, given=a_scored_sheet)
api.post("games/{game}/finish/", {OWNER: "empty-sheet", MEMBER: FORBIDDEN})
api.post("games/{game}/result/", BOTH_SIDES, OWNER_WINS)
api.post(
    "games/{game}/result/",
    {DEPUTY: YES, OWNER: "already-reported"},
    OWNER_WINS | REASON,
    given=an_ended_phase,
)
api.post("games/{played}/result/", {DEPUTY: YES, OWNER: "already-reported"}, REVERSED)
api.post(
    "campaigns/{event}/undo/",
    {DEPUTY: YES, OWNER: "built-upon"},
    {"action": "{result_action}"},
    given=a_result_in_an_ended_phase,
)

# Draws. Only the Warmaster changes a card that was kept.
ANOTHER_CARD = REASON | {"card": "{unkept}"}
page.form("draws/{draw}/", ONE_SIDE, {"card": "{offered}"})
page.get("draws/{draw}/", {DEPUTY: YES, OWNER: IGNORED}, given=a_kept_card)
api.get("draws/?campaign={event}", LISTED, shows="{draw}")
api.get("draws/{draw}/", READERS)
api.post("draws/{draw}/keep/", ONE_SIDE, {"card": "{offered}"})
api.post(
    "draws/{draw}/keep/", {DEPUTY: YES, OWNER: "already-kept"}, ANOTHER_CARD, given=a_kept_card
)
