"""A phone with no signal shows what the server will store."""

import json
import os
from random import Random

import pytest
from django.contrib.staticfiles import handlers
from django.core.servers.basehttp import WSGIRequestHandler
from django.views.decorators.cache import cache_control
from playwright.sync_api import Error, expect

from dominatus.engine.cards import deck
from dominatus.services import one_offs
from tests.browser.conftest import LAN_NAME
from tests.browser.test_at_the_table import count, turn_to
from tests.clients import Api
from tests.dominatus.event import Event
from tests.engines.dominatus.table import Table
from tests.world import ANY_MISSION
from warledger.core.facts import Refused

pytestmark = pytest.mark.django_db(transaction=True)
SEEDS = range(int(os.environ.get("SEEDS", "2")))

# Each press is of a button that some tab of the sheet shows: of its kind, if there is any.
PRESS = """(presses) => presses.forEach(([kind, chance]) => {
  const shown = [...document.querySelectorAll("button[name=tap]:not([hidden], [hidden] *)")];
  const wanted = shown.filter((button) => button.matches(kind));
  const among = wanted.length ? wanted : shown;
  among[Math.floor(chance * among.length)].click();
})"""
KINDS = [
    "[value$='.draw']",
    "[value$='.drawn']",
    "[value^='set 0']",
    "[value$='.swapped']",
    "[value$='.redrawn']",
    "[value$='.spent']",
    "[data-blank] *",
    "[data-blank] [value^='add 1']",
    "[value^='add 1']",
    "[data-cell]:not([value$='.fixed'])",
]
SHOWN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const count = (cell) => cell.querySelector("output")?.textContent;
  const marked = (cell) => Number(count(cell) ?? cell.ariaPressed === "true");
  const figures = all("[data-figure]").map((one) => [one.dataset.figure, one.textContent]);
  const cells = all("[data-cell]").filter((cell) => !cell.closest("[hidden]"));
  return {
    figures: Object.fromEntries(figures),
    cells: Object.fromEntries(cells.map((cell) => [cell.dataset.cell, marked(cell)])),
  };
}"""
FOLLOW = """async (given) => {
  const [rules, taps] = JSON.parse(given);
  const { Sums } = await import(document.getElementById("formulas-js").href);
  const sheet = new Sums(rules, {});
  const marks = () => Object.fromEntries(Object.entries(sheet.marks).filter(([, value]) => value));
  return JSON.stringify(taps.map((tap) => sheet.tap(tap) || marks()));
}"""


@pytest.fixture
def origin(live_server, settings, monkeypatch):
    """Static files are cached as WhiteNoise has them, which the test server goes without."""
    monkeypatch.setattr(handlers, "serve", cache_control(max_age=3600)(handlers.serve))
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_NAME]
    return live_server.url.replace("localhost", LAN_NAME)


class Signal:
    """While it is lost, the server hangs up. A browser's own offline mode ends at a reload."""

    lost = False

    def lose(self, phone):
        self.lost = True
        phone.sees("No signal")


@pytest.fixture
def signal(monkeypatch):
    signal = Signal()
    parse = WSGIRequestHandler.parse_request

    def parse_request(handler):
        handler.close_connection = True
        return not signal.lost and parse(handler)

    monkeypatch.setattr(WSGIRequestHandler, "parse_request", parse_request)
    return signal


def one_off(**wish):
    return Api().post("one-off-games/", ANY_MISSION | wish)["id"]


def opened(phone, url):
    """Once the browser has its copy of the page."""
    with phone.page.expect_request_finished(lambda request: "offline-copy" in request.headers):
        phone.open(url)
    if phone.page.evaluate("isSecureContext"):
        phone.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    return phone


def reload_with_no_signal(phone):
    page = phone.page
    url = phone.page.url
    if page.evaluate("isSecureContext"):
        page.reload()
    else:
        asked = []
        page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
        with pytest.raises(Error, match="net::ERR_"):
            page.reload()
        assert asked == ["beforeunload"]
        page.wait_for_url("chrome-error://**")
        phone.open(url)
    phone.sees("No signal")


def stored(game, figures):
    sheet = one_offs.find(game)
    names = [cell.name for cell in sheet.offered if not cell.name.endswith((".draw", ".drawn"))]
    return {
        "figures": {name: sheet.reading.figure(name) for name in figures},
        "cells": {name: sheet.row.marks.get(name, 0) for name in names},
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_with_no_signal_shows_what_is_stored(phones, origin, signal, seed):
    random = Random(seed)
    missions = [random.choice(["agenda", *deck().primary]) for _ in range(2)]
    alliances = {"alliance": "raiders", "opponent_alliance": "oppressors"}
    game = one_off(
        phase=random.randint(1, 3), mission=missions[0], opponent_mission=missions[1], **alliances
    )
    # Browsers treat localhost as they do HTTPS.
    phone = phones(origin.replace(LAN_NAME, "localhost") if seed % 2 else origin)
    opened(phone, f"/missions/play/{game}/")
    phone.tap("Battle Ready")
    phone.sees("All sent")
    signal.lose(phone)

    def play(kinds, presses):
        phone.page.evaluate(
            PRESS, [[random.choice(kinds), random.random()] for _ in range(presses)]
        )

    if seed % 3 == 1:
        play(["[value^='set 1 1.'][value$='.fixed']"], 2)
    play(KINDS, 70)
    before = phone.page.evaluate(SHOWN)
    reload_with_no_signal(phone)
    assert phone.page.evaluate(SHOWN) == before
    play(KINDS, 50)
    shown = phone.page.evaluate(SHOWN)
    assert one_offs.find(game).row.marks == {"0.0.ready": 1}

    signal.lost = False
    phone.sees("All sent")
    assert shown == stored(game, shown["figures"]) == phone.page.evaluate(SHOWN)
    assert not any(one_offs.find(game).row.taps_seen.values())


def test_the_script_takes_and_refuses_the_taps_that_the_server_does(phones, origin):
    phone = opened(phones(origin), f"/missions/play/{one_off()}/")
    for seed in SEEDS:
        random = Random(seed)
        table = Table(random.choice([*deck().primary, *deck().agenda]))
        taps = []
        answers = []
        for _ in range(150):
            # Most cells on offer name a card, which would leave few taps for the others.
            cells = [cell for cell in table.offered if "drawn" not in cell or random.random() < 0.1]
            marked = [cell for cell in cells if table[cell]]
            cell = random.choice(random.choice([cells, cells, marked or cells, [*cells, "9.x"]]))
            taps.append({"cell": f"0.{cell}", "op": "add", "value": random.choice([-1, 1, 1, 3])})
            try:
                answers.append(table.tap(cell, taps[-1]["value"], "add").marks)
            except Refused as refusal:
                answers.append(str(refusal))
        given = json.dumps([table.rules.for_a_phone(), taps])
        assert json.loads(phone.page.evaluate(FOLLOW, given)) == answers


def test_a_slip_of_the_finger_changes_nothing(phones, origin):
    game = one_off(opponent_name="Bea")
    phone = opened(phones(origin), f"/missions/play/{game}/")
    phone.page.get_by_role("radio", name="Set-up").press("Enter")
    turn_to(phone, "Bea")
    turn_to(phone, "Round 2")
    phone.page.reload()
    phone.sees("All sent")
    phone.page.get_by_role("button", name="Draw two").dblclick()
    phone.sees("1 CP", phone.page.locator(".scoreboard"))
    phone.sees("All sent")
    cells = list(one_offs.find(game).row.marks)
    assert sorted(cell.split(".")[-1] for cell in cells) == ["command", "drawn", "drawn"]
    assert all(cell.startswith("1.2.") for cell in cells)
    phone.page.get_by_text("By hand").locator("visible=true").scroll_into_view_if_needed()
    expect(phone.page.get_by_role("radio", name="Bea")).to_be_in_viewport()


def test_a_real_deck_is_played_with_no_signal(phones, origin, signal):
    game = one_off()
    phone = opened(phones(origin), f"/missions/play/{game}/?page=1")
    board = phone.page.locator(".scoreboard")

    def press(name, within=None):
        (within or phone.page).get_by_role("button", name=name).first.press("Enter")

    signal.lose(phone)
    phone.page.get_by_text("Drew from a real deck").first.click()
    press("No Prisoners")
    press("Beacon")
    press("Swap", phone.group("Beacon"))
    expect(phone.page.get_by_text("Which card did you draw").first).to_be_visible()
    expect(board.get_by_text("has spent more CP").first).to_be_visible()
    phone.check("sheet-which-card")
    press("Plunder")
    press("Command phase begun")
    press("outside your territory", phone.group("Beacon"))
    phone.sees("It was swapped or redrawn in round 1")
    phone.tap("OK", phone.page.locator("#unsent"))
    count(phone, "Per enemy unit killed this turn", 3, phone.group("No Prisoners"))
    phone.sees("5 VP 0 CP", board)
    turn_to(phone, "Round 2")
    expect(phone.page.locator("[data-blank] b:visible").first).to_have_text("Plunder")
    expect(phone.page.locator("[data-blank]:visible")).to_have_count(1)


def test_a_kept_copy_catches_up_when_there_is_a_signal(phones, origin):
    event = Event(2)
    event.begin("the-mannheim-gap")
    game = event.pair()["games"][0]
    seat = game["sides"][0]["seat"]
    phone = phones(origin, event.accounts[seat])
    opened(phone, f"/games/{game['id']}/sheet/")
    phone.open("about:blank")
    event.give(seat, "kingslayer")
    given = [{"card": "kingslayer", "unit": "Captain"}]
    event.api.put(f"games/{game['id']}/upgrades/", seat=seat, upgrades=given)
    assert "offline-copy" in phone.page.goto(f"/games/{game['id']}/sheet/").headers
    phone.sees("Captain: Kingslayer")
