import pytest
from playwright.sync_api import expect

from tests.dominatus.event import Event

pytestmark = pytest.mark.django_db(transaction=True)

FACTIONS = ("Adepta Sororitas", "Orks", "Genestealer Cults")


def test_a_round_from_check_in_to_the_clock(phones, live_server):
    event = Event(4, name="The Long Weekend")
    for seat, faction in zip(event.seats, FACTIONS, strict=False):
        event.api.patch(f"players/{seat}/", faction=faction)
    event.begin()
    officer = phones(live_server.url, event.officer.account)
    officer.open(f"/{event.path}")
    officer.tap("Event day")
    officer.fill("Names of the tables", "The Ash Wastes of Armageddon\nHive Gate")
    officer.tap("Save the names")
    officer.tap("Open check-in")
    officer.fill("Minutes", 90)
    officer.page.get_by_role("button", name="Start the clock").dblclick()
    officer.sees("Stop the clock")
    officer.page.get_by_role("textbox", name="Announcement").fill("Lunch is at one.")
    officer.tap("Announce")
    event.api.post(f"seats/{event.seats[1]}/check-in/")
    officer.tap("Refresh the list")
    officer.check("event-day")

    player = phones(live_server.url, event.accounts[event.seats[0]], scheme="light")
    player.page.clock.set_system_time("2001-01-01")
    player.open(f"/{event.path}check-in/")
    player.check("event-day-check-in")
    player.page.get_by_role("button", name="Check in as").dblclick()
    player.sees("You are checked in")

    officer.open(f"/{event.path}")
    officer.tap("Pair the round")
    officer.check("event-day-pair")
    officer.tap("Pair the round")
    player.page.reload()
    player.sees("Lunch is at one.")
    player.check("event-day-campaign")
    player.tap("Open the game")
    player.tap("Score sheet")
    timer = player.page.get_by_role("timer")
    expect(timer).to_contain_text("1:2")
    expect(timer).not_to_have_text(timer.inner_text())
    player.check("event-day-sheet")
    event.api.post(f"{event.path}event-day/clock/pause/")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.sees("paused")
