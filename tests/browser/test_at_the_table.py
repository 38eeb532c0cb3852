"""Scoring on phones, over plain HTTP from a host that is not loopback to the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAN_NAME
from tests.crusade.club import Club
from tests.dominatus.event import Event

pytestmark = pytest.mark.django_db(transaction=True)
TAPS = re.compile("/taps/")


@pytest.fixture
def origin(live_server, settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_NAME]
    return live_server.url.replace("localhost", LAN_NAME)


def count(phone, label, times=1, within=None):
    counter = (within or phone.page).get_by_role("group", name=label).first
    for _ in range(times):
        phone.tap("One more", counter)
    return counter.locator("output")


def turn_to(phone, name):
    phone.page.get_by_role("radio", name=name, exact=True).check()


def test_two_phones_score_a_game_through_a_lost_signal(phones, origin):
    event = Event(2)
    event.begin("the-mannheim-gap")
    game = event.pair()["games"][0]
    seats, names = ([side[key] for side in game["sides"]] for key in ("seat", "name"))
    one, other = (phones(origin, event.accounts[seat]) for seat in seats)
    one.open(f"/games/{game['id']}/mission/")
    assert one.page.evaluate("isSecureContext") is False
    for name in names:
        one.choose("Force Disposition", "Take and Hold", one.group(name))
    one.choose("Mission", "Decline: the Primary for this pairing", one.group(names[0]))
    one.choose("Twist", "Night Fighting")
    one.check("game-mission")
    one.tap("Show the mission")
    one.tap("Score sheet")
    one.sees("Twist: Night Fighting")
    one.tap("Battle Ready")
    other.open(f"/games/{game['id']}/sheet/")
    theirs = other.page.locator(".scoreboard")
    other.sees("10 VP", theirs)

    turn_to(one, "Round 2")
    one.tap("Draw two")
    one.sees("1 CP", one.page.locator(".scoreboard"))
    one.sees("All sent")
    one.context.set_offline(True)
    one.tap("Hold more objectives than the foe")
    held = count(one, "Per objective held", 6)
    one.tap("One fewer", one.group("Per objective held"))
    expect(held).to_have_text("5")
    one.sees("8 taps unsent")
    one.sees("15 of 17")
    one.sees("25 VP", one.page.locator(".scoreboard"))
    one.check("sheet-offline")

    # The signal is back for the page, and for taps on their way in, but their answers are lost.
    lost = []
    one.page.route(TAPS, lambda route: (lost.append(route.request.post_data), route.abort()))
    one.context.set_offline(False)
    one.page.reload()
    one.sees("8 taps unsent")
    cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in one.context.cookies())
    headers = {"Cookie": cookies, "X-CSRFToken": cookies.partition("csrftoken=")[2][:32]}
    url = f"{origin.replace(LAN_NAME, 'localhost')}/games/{game['id']}/sheet/taps/"
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert one.context.request.post(url, data=lost[0], headers=headers | form).ok
    one.page.unroute(TAPS)
    one.sees("All sent")
    expect(held).to_have_text("5")
    one.sees("15 of 17")
    other.sees("25 VP", theirs)

    turn_to(other, "End")
    count(other, "Other Primary VP", 2)
    other.sees(f"{names[0]} wins, 25–2")
    other.check("sheet-end")
    other.tap("Finish")
    other.sees(f"{names[0]} won, 25–2")
    assert len(event.draws()) == 2


def test_a_visitor_generates_a_mission_and_plays_it(phones, origin):
    visitor = phones(origin, scheme="light")
    visitor.open("/missions/")
    visitor.choose("Campaign phase", "3")
    visitor.choose("Location", "Titangrave (phase 3)")
    visitor.tap("Generate")
    visitor.sees("Attacker: Player")
    visitor.check("generator")
    visitor.tap("Play this game")
    visitor.tap("Stash and Upgrades")
    visitor.tick("High Strategy")
    visitor.fill("Unit for High Strategy", "Captain")
    visitor.tick("WARLORD", visitor.row("High Strategy"))
    visitor.tap("Save")
    visitor.sees("2 CP", visitor.page.locator(".scoreboard"))
    visitor.sees("Captain: High Strategy")
    visitor.sees("Titan Clash")
    visitor.check("sheet-set-up")


def test_crusade_tallies_made_offline_reach_the_report(phones, origin):
    club = Club()
    force = club.force()
    squad = force.add(name="The Vigil", xp=6, traits=[1])
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[squad.does(), force.add().does()])
    force.api.put(f"{side}orders/", agendas=["headhunters"])
    player = phones(origin, force.row.seat.account)
    player.open(f"/{side}table/")
    player.context.set_offline(True)
    unit = player.group("The Vigil")
    expect(count(player, "Kills", 3, unit)).to_have_text("3")
    player.tap("Destroyed", unit)
    player.sees("3 killed 1 lost")
    player.tap("Report")
    player.sees("The Vigil: Kills +1")
    player.check("table")

    player.open("about:blank")
    player.context.set_offline(False)
    player.open(f"/{side}report/")
    expect(player.page.get_by_label("Kills").first).to_have_value("3")
    expect(player.page.get_by_label("Destroyed").first).to_be_checked()
