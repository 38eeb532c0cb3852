"""Battles that are never played, or whose players leave."""

from datetime import timedelta

import pytest
from django.utils import timezone

from crusade.models import Battle
from tests.clients import refused
from tests.crusade.club import CHARACTER
from tests.tabs import Tab


@pytest.fixture
def rival(club):
    return club.force(name="Waaagh")


@pytest.fixture
def battle(club, force, rival):
    """The rival has mustered, and counted two kills."""
    _, theirs = club.plan(force, rival)
    boyz = rival.add(name="Da Ladz")
    side = rival.api.put(f"{theirs}muster/", units=[boyz.does()])["side"]
    rival.browser.post(f"/{theirs}report/", {f"kills-{boyz.id}": 2})
    return f"battles/{side['battle']}/"


def titles(force):
    return [task["title"] for task in force.api.all("waiting/")]


def age(days):
    then = timezone.now() - timedelta(days=days)
    Battle.objects.update(created=then, played_on=then.date())


def test_a_battle_that_another_is_counting_needs_both(club, force, rival, battle):
    asked = force.api.delete(battle)
    assert [side["calls_off"] for side in asked["sides"]] == [True, False]
    assert force.api.delete(battle)["status"] == "planned"
    assert "asked to call off" in titles(rival)[0]

    assert rival.api.delete(battle) is None
    with refused(404):
        club.api.get(battle)
    entry = club.api.all(f"{club.path}entries/")[-1]
    assert entry["summary"] == f"Called off: {force.name} v Waaagh"
    record = Tab(rival.browser, f"/{club.path}records/{entry['fact']}/")
    assert "Waaagh, Da Ladz. Kills: 2" in record.text
    with refused("called-off"):
        rival.undo()
    assert club.differences() == []


def test_playing_on_turns_the_request_down(force, rival, battle):
    Tab(force.browser, f"/{battle}call-off/").press("Ask to call it off")
    assert "The battle goes on" in Tab(rival.browser, f"/{battle}").press("Play on").text
    assert not any(side["calls_off"] for side in force.api.get(battle)["sides"])


def test_nobody_is_asked_who_has_nothing_to_lose(rival, battle):
    assert rival.api.delete(battle) is None


def test_a_forgotten_battle_goes_from_the_player_to_the_desk(club, force, battle):
    force.add()
    assert (len(titles(force)), club.desk) == (1, [])
    age(15)
    assert titles(force) == []
    assert club.desk == [("Battles not reported", f"{force.name} v Waaagh")]
    assert "called off" in Tab(club.browser, f"/{club.path}desk/").press("Call it off").text
    assert not Battle.objects.exists()


def test_an_old_half_still_to_report_comes_last(club, force, rival):
    club.record(rival.side(rival.add()), {"force": force.id, "result": "loss"})
    force.add(xp=6, owed=True)
    assert "has a result" in titles(force)[0]
    age(15)
    assert ["has a result" in title for title in titles(force)] == [False, True]


def test_a_player_whose_opponent_has_left_can_call_it_off_alone(club, force, rival, battle):
    force.add()
    club.api.delete(f"seats/{rival.row.seat_id}/")
    assert "left the campaign" in titles(force)[0]
    assert [heading for heading, _ in club.desk] == ["Battles not reported"]
    assert force.api.delete(battle) is None


def test_the_desk_stops_waiting_for_a_player_who_has_left(club, force, rival):
    sides = [force.side(force.add(keywords=CHARACTER)), {"force": rival.id, "result": "loss"}]
    battle = force.api.post("battles/", campaign=club.id, points_limit=1000, sides=sides)
    club.api.delete(f"seats/{rival.row.seat_id}/")
    Tab(club.browser, f"/{club.path}desk/").press("Keep it")
    assert (club.desk, club.api.get(f"battles/{battle['id']}/")["status"]) == ([], "confirmed")
