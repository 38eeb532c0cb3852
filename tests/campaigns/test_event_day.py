from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.clients import refused, signed_in, text_of
from tests.dominatus.event import Event
from tests.factories import AccountFactory, SeatFactory
from tests.tabs import Tab
from warledger.models import Campaign, Seat
from warledger.people import links


@pytest.fixture
def wait(monkeypatch):
    """Stops the server's time, and moves it on by hand."""
    now = timezone.now()

    def move_on(**time):
        nonlocal now
        now += timedelta(**time)

    monkeypatch.setattr(timezone, "now", lambda: now)
    return move_on


def change(club, action, **body):
    return club.api.post(f"{club.path}event-day/{action}/", **body)


def day_of(club):
    return club.api.get(f"{club.path}event-day/")


def name_tables(club, *names):
    club.api.put(f"{club.path}event-day/tables/", names=names)


def checked_in(club):
    seats = club.api.all(f"{club.path}event-day/check-ins/")
    return [seat["seat"] for seat in seats if seat["checked_in"]]


def test_the_clock_runs_pauses_and_takes_more_time(club, wait):
    change(club, "clock/start", minutes=60, label="Round 1")
    wait(minutes=10)
    with refused("clock-started"):
        change(club, "clock/start", minutes=60)
    change(club, "clock/pause")
    wait(minutes=30)
    paused = change(club, "clock/add", minutes=5)["clock"]
    assert paused == {"label": "Round 1", "running": False, "seconds_left": 55 * 60}
    change(club, "clock/resume")
    wait(seconds=51)
    assert "0:54:09" in Tab(club.browser, f"/{club.path}").text

    wait(hours=1)
    assert "time is up" in Tab(club.browser, f"/{club.path}").text
    assert change(club, "clock/add", minutes=2)["clock"]["seconds_left"] == 120
    with refused("clock-full"):
        change(club, "clock/add", minutes=540)
    wait(hours=7)
    assert day_of(club)["clock"] is None
    with refused("no-clock"):
        change(club, "clock/pause")


def test_an_announcement_stays_text_until_it_is_withdrawn(club, force):
    assert 'id="event-day"' not in Tab(force.browser, f"/{club.path}").html
    officer = Tab(club.browser, f"/{club.path}event-day/")
    officer.press("Announce", text="<b>Lunch</b> **now**")
    assert "&lt;b&gt;Lunch&lt;/b&gt; **now**" in Tab(force.browser, f"/{club.path}").html
    officer.press("Withdraw")
    assert "Lunch" not in Tab(force.browser, f"/{club.path}").text
    for number in range(5):
        change(club, "announcements", text=str(number))
    officer.press("Announce", text="One too many")
    assert "Withdraw one first" in officer.text
    assert "One too many" in officer.html


def test_a_seats_link_checks_in_by_a_tap_and_for_one_day(club, wait):
    seat = SeatFactory(campaign=club.campaign, account=None, name="Ada")
    phone = Client()
    phone.post(links.invitation_link(seat), {"open": "yes"})
    code = f"/{club.path}check-in/"
    assert "Check-in is closed" in text_of(phone.post(code, follow=True))
    change(club, "check-in/open")
    tab = Tab(phone, code)
    assert checked_in(club) == []
    tab.press("Check in as Ada")
    assert checked_in(club) == [str(seat.pk)]
    wait(hours=25)
    assert checked_in(club) == []
    assert not day_of(club)["check_in_open"]


def test_the_code_tells_a_phone_with_no_seat_what_to_do_and_nothing_else(club):
    change(club, "check-in/open")
    visitor = Tab(Client(), f"/{club.path}check-in/")
    stranger = Tab(signed_in(AccountFactory()), f"/{club.path}check-in/")
    assert "Sign in to check in" in visitor.text
    assert "has no seat" in stranger.text
    assert club.campaign.name not in visitor.html + stranger.html


def test_archives_and_seasons_carry_only_the_tables_names(club):
    name_tables(club, "The Wastes")
    change(club, "clock/start", minutes=60)
    change(club, "announcements", text="Lunch")
    club.api.post(f"seats/{club.officer.pk}/check-in/")
    restored = club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    next_season = club.api.post(f"{club.path}next-season/", name="Season 2")
    for copy in (restored, next_season):
        assert Campaign.objects.get(pk=copy["id"]).stored_event_day == {"tables": ["The Wastes"]}
    assert Seat.objects.exclude(checked_in_on=None).count() == 1


def test_a_round_asks_before_it_leaves_anyone_out(db):
    event = Event(4)
    first, second, *missing = event.seats
    event.api.patch(f"players/{second}/", faction="Orks")
    name_tables(event, "The Wastes")
    phase = event.begin()
    for seat in (first, second):
        event.api.post(f"seats/{seat}/check-in/")
    preview = event.api.post(f"phases/{phase['id']}/rounds/?dry_run=true", checked_in_only=True)
    assert sorted(preview["not_checked_in"]) == sorted(missing)
    (game,) = preview["games"]
    assert game["table_name"] == "The Wastes"
    assert {side["seat"]: side["faction"] for side in game["sides"]} == {first: "", second: "Orks"}

    tab = Tab(event.browser, f"/{event.path}")
    tab.press("Pair the round")
    assert "Not checked in today" in tab.text
    tab.press("Pair the round")
    assert "Left out" in tab.text
    (stored,) = event.api.all("games/", phase=phase["id"])
    assert stored["sides"] == game["sides"]
    titles = [task["title"] for task in event.as_player(first).all("waiting/")]
    assert any(title.endswith("(Orks) at table 1 · The Wastes.") for title in titles)


def test_a_crusade_night_has_tables_and_can_leave_out_the_missing(club):
    *present, missing = [club.force(faction="Orks") for _ in range(5)]
    name_tables(club, "The Wastes")
    for force in present:
        club.api.post(f"seats/{force.row.seat_id}/check-in/")
    today = club.campaign.today()
    with refused("check-in-is-for-today"):
        club.api.post(f"{club.path}fixtures/", date=str(today + timedelta(1)), checked_in_only=True)
    paired = club.api.post(f"{club.path}fixtures/", date=str(today), checked_in_only=True)
    assert paired["not_checked_in"] == [str(missing.row.seat_id)]
    assert paired["byes"] == []
    first, second = paired["fixtures"]
    assert (first["table"], first["table_name"], second["table"]) == (1, "The Wastes", 2)
    assert first["factions"] == ["Orks", "Orks"]

    club.api.patch(f"fixtures/{second['id']}/", table=1)
    restored = club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    fixtures = club.api.all(f"campaigns/{restored['id']}/fixtures/")
    assert [fixture["table"] for fixture in fixtures] == [2, 1]
    moved = club.api.patch(f"fixtures/{first['id']}/", date=str(today + timedelta(1)))
    assert moved["table"] == 1


def test_pasted_tables_lose_their_numbers_only_if_those_are_the_tables_own(club):
    tab = Tab(club.browser, f"/{club.path}event-day/")
    tab.press("Save the names", names="1. Ash Wastes\r\n\r\n3. Hive Gate")
    assert "“Hive Gate” is numbered 3, but would be table 2." in tab.text
    assert day_of(club)["tables"] == []

    tab.press("Save the names", names="1. Ash Wastes\r\n\r\n2\tHive Gate\r\n- The Sump")
    assert day_of(club)["tables"] == ["Ash Wastes", "Hive Gate", "The Sump"]


def test_a_stale_tab_is_asked_before_it_replaces_the_tables_names(club):
    stale = Tab(club.browser, f"/{club.path}event-day/")
    name_tables(club, "The Wastes")
    stale.press("Save the names", names="The Sump")
    assert "Someone has named the tables since" in stale.text
    assert day_of(club)["tables"] == ["The Wastes"]
    stale.press("Save the names")
    assert day_of(club)["tables"] == ["The Sump"]
