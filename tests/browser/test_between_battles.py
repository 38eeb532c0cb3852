"""Purchases, prices that wait for the officer, and errors that have to be seen on a phone."""

from playwright.sync_api import expect

from tests.crusade.club import Club
from tests.factories import AccountFactory
from warledger.models import Campaign


def test_a_low_price_goes_from_the_shop_to_the_desk_and_back(live_server, phones):
    club = Club()
    force = club.force(name="The Watch")
    squad = force.add(name="Veterans", datasheet="Intercessor Squad", models=5, points=80)
    force.fight(squad)
    force.add(name="Bargain", datasheet="Intercessor Squad", models=5, points=30)
    player = phones(live_server.url, force.row.seat.account)
    officer = phones(live_server.url, club.officer.account)

    player.open(f"/{force.path}requisitions/")
    player.tap("Buy for 1 RP")
    player.sees("Supply Limit: 1,200 → 1,400")
    player.check("shop")
    player.tap("Fresh Recruits for Veterans")
    player.page.get_by_text("Other points or wargear").click()
    player.fill("A price of your own", 99)
    player.sees("Asked of the officer: Veterans at 99 points")
    player.check("recruits-previewed")
    player.tap("Buy for 1 RP")
    player.sees("Waiting for the officer")

    officer.open(f"/{club.path}desk/")
    officer.check("desk-approvals")
    officer.tap("Approve")
    officer.sees("Approved.")
    player.open(f"/{club.path}")
    player.sees("approved this: Veterans at 99 points")
    player.check("notice")
    assert squad.points == 99


def test_an_error_far_down_a_page_is_brought_into_view(live_server, phones):
    force = Club().force()
    squad = force.add(xp=6, owed=True, weapons=["Pike"])
    player = phones(live_server.url, force.row.seat.account)
    player.open(f"/{squad.path}honour/")
    player.tick("4", player.group("First die"))
    player.tick("4", player.group("Second die"))
    player.tap("Take Weapon Modification")
    expect(player.page.get_by_text("That is a double")).to_be_in_viewport()
    expect(player.page.get_by_role("button", name="Take Battle Trait")).not_to_be_in_viewport()


def test_a_campaign_takes_its_founders_time_zone(live_server, phones):
    founder = phones(live_server.url, AccountFactory(), timezone_id="America/Chicago")
    founder.tap("Start your campaign")
    founder.fill("Name", "Windy")
    founder.tap("Start campaign")
    founder.sees("Windy")
    assert Campaign.objects.get().time_zone == "America/Chicago"
