"""Where a player and an officer may both write, but only the officer's word counts at once."""

import pytest

from tests.access.audiences import DEPUTY, OPPONENT, OWNER
from tests.access.rows.crusade.battles import AGAINST_A_GUEST, RIVAL, WON
from tests.access.rows.crusade.requisitions import REARM
from tests.access.rows.dominatus import OWNER_WINS, UPGRADES
from tests.access.visits import visit
from tests.access.world import battle_of
from tests.crusade import exports

pytestmark = pytest.mark.django_db

SHEET = "Force,Unit,Points,XP\nReserve,Pikes,100,4\n"
EXPORT = exports.export(exports.unit("Pikes", 100, xp=4))
CLAIMS = {
    "a battle against a guest": ("battles/", AGAINST_A_GUEST),
    "a report against a guest": ("sides/{guest_game}/report/", {"result": "win"}),
    "a low price": ("forces/{force}/cards/", {"datasheet": "Intercessor Squad", "points": 10}),
    "a lower price for a unit that has fought": (
        "campaigns/{club}/repricing/",
        {"prices": [{"card": "{scarred}", "points": 10}]},
    ),
    "a requisition at a discount": (
        "forces/{force}/requisitions/",
        REARM | {"card": "{scarred}", "points": 10},
    ),
    "a spreadsheet with XP": ("forces/{reserve}/imports/", {"text": SHEET}),
    "an export with XP": ("forces/{reserve}/imports/", {"text": EXPORT}),
}


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_players_word_goes_to_the_desk_and_an_officers_does_not(world, claim):
    pairing = {"force": "{force}", "guest": "A guest", "points_limit": 750}
    world.ids["guest_game"] = world.post(OWNER, "battles/planned/", pairing)["sides"][0]["id"]
    world.call(OWNER, "put", "sides/{guest_game}/muster/", units=[{"card": "{squad}"}])

    waiting = {}
    for person in (OWNER, DEPUTY):
        with world.rolled_back():
            world.post(person, *CLAIMS[claim])
            waiting[person] = world.get(DEPUTY, "campaigns/{club}/desk/")["count"]
    assert waiting[OWNER] == waiting[DEPUTY] + 1


def test_a_result_that_a_player_files_is_shown_to_the_opponent(world):
    world.post(OWNER, "games/{game}/result/", OWNER_WINS)
    (notice,) = world.get(OPPONENT, "notices/")["results"]
    assert "Owner filed your result" in notice["text"]


def test_a_player_asks_to_call_off_a_battle_only_for_their_own_side(world):
    battle = world.call(OPPONENT, "delete", "battles/{planned}/")
    assert [side["calls_off"] for side in battle["sides"]] == [False, True]


def test_a_players_result_waits_for_the_opponent_and_an_officers_does_not(world):
    statuses = {}
    for person in (OWNER, DEPUTY):
        with world.rolled_back():
            whole = world.post(person, "battles/", battle_of([WON, RIVAL]))
            half = world.post(person, "sides/{side}/report/", result="win")
        statuses[person] = {whole["status"], half["status"]}
    assert statuses == {OWNER: {"reported"}, DEPUTY: {"confirmed"}}


def test_a_player_is_told_that_a_listed_record_would_wait(world):
    world.post(OWNER, "forces/{reserve}/cards/", name="Pikes", points=100)
    waits = {}
    for person in (OWNER, DEPUTY):
        preview = world.post(person, "forces/{reserve}/imports/?dry_run=true", text=EXPORT)
        (match,) = preview["matched"]
        waits[person] = any(offer["waits"] for offer in match["offers"])
    assert waits == {OWNER: True, DEPUTY: False}


def test_undoing_a_declared_card_is_no_way_for_a_player_to_declare_again(world):
    world.call(DEPUTY, "patch", "campaigns/{event}/set-up/", physical_cards=True)
    world.post(OWNER, "draws/{draw}/keep/", card="undying-duty")
    world.note_last_entry("kept", "event")
    declared = {
        "seat": "{event_owner}",
        "upgrades": [{"card": "undying-duty", "unit": "Sly Marbo"}],
    }
    world.call(OWNER, "put", "games/{game}/upgrades/", declared)
    world.call(OPPONENT, "put", "games/{game}/upgrades/", seat="{event_opponent}", upgrades=[])

    statuses = {}
    for person in (OWNER, DEPUTY):
        with world.rolled_back():
            world.post(person, "campaigns/{event}/undo/", action="{kept_action}")
            again = visit(world, OWNER, "put", "/api/v1/games/{game}/upgrades/", UPGRADES)
        statuses[person] = again.status
    assert statuses == {OWNER: 400, DEPUTY: 200}
