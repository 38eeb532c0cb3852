from datetime import timedelta

import pytest

from tests.crusade.club import Club

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = (
    "The Ashen Vigil",
    "Waaagh! Gorsnik",
    "Hive Splinter Karkinos",
    "The Ninth",
    "Red Corsairs",
)


def test_a_club_night_from_pairing_to_muster(phones, live_server):
    club = Club(name="The Long Night")
    vigil, orks, *_ = forces = [club.force(name=name) for name in NAMES]
    for force in forces:
        force.add()
    today = club.campaign.today()

    officer = phones(live_server.url, club.officer.account)
    officer.open(f"/{club.path}battles/")
    officer.tap("Fixtures")
    officer.tap("Pair the club")
    officer.fill("Number of nights", 2)
    officer.fill("Start time", "19:00")
    officer.tap("Preview")
    officer.check("fixtures-preview")
    officer.page.get_by_role("button", name="Set the fixtures").dblclick()
    officer.sees("Today")
    assert len(club.api.all(f"{club.path}fixtures/")) == 4
    officer.tap("Edit")
    officer.fill("Points limit", 1500)
    officer.check("fixtures-edit")
    officer.tap("Save")
    officer.sees("1,500 pts")

    player = phones(live_server.url, orks.row.seat.account, scheme="light")
    player.open(f"/{club.path}fixtures/")
    player.tap("When you can play")
    player.fill("Away from", today + timedelta(days=6))
    player.fill("Until", today + timedelta(days=7))
    player.check("fixtures-availability")
    player.tap("Save")
    player.sees("cannot play that day")
    player.tap("Challenge a player")
    player.choose("Opponent", "The Ashen Vigil")
    player.fill("Date", today + timedelta(days=6))
    player.tap("Send the challenge")
    player.sees("Is that right?")
    player.fill("Date", today + timedelta(days=2))
    player.tap("Send the challenge")
    player.tap("Your calendar")
    player.tap("Make an address")
    player.check("fixtures-calendar")
    officer.page.reload()
    officer.check("fixtures-officer")

    opponent = phones(live_server.url, vigil.row.seat.account, scheme="light")
    opponent.open(f"/{club.path}")
    opponent.check("fixtures-waiting")
    opponent.tap("Answer")
    opponent.check("fixtures-player")
    opponent.tap("Accept")
    opponent.tap("Start the battle")
    opponent.sees("Muster")
    opponent.page.go_back()
    opponent.open(f"/{club.path}fixtures/")
    opponent.sees("See the battle")
    assert len(club.api.all(f"battles/?campaign={club.id}")) == 1
