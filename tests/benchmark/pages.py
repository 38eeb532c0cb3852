"""Each measured request. A case is a generator: what it yields is timed, and the rest is not."""

import json
from itertools import count, cycle
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from django.db import connection

from tests.benchmark import floor
from tests.benchmark.events import tables
from tests.benchmark.season import ARMY
from tests.benchmark.timing import Figure, Timing, timed
from tests.clients import signed_in

FORM = "application/x-www-form-urlencoded"


class Row(NamedTuple):
    name: str
    target: float
    queries: int
    timing: Timing
    floor: float

    @property
    def ratio(self):
        return self.timing.median / self.floor

    @property
    def figure(self):
        details = (
            f"{self.queries} queries; median {self.timing.median:.1f} ms, "
            f"95th {self.timing.p95:.1f} ms; floor {self.floor:.2f} ms"
        )
        return Figure.at_most(self.name, self.target, self.ratio, "× floor", details)


def send(browser, url, expected, **fields):
    response = browser.post(url, urlencode(fields), FORM)
    assert response.status_code == expected, response.content
    return response


def reading(browser, url, expected=200):
    def read():
        assert browser.get(url).status_code == expected

    while True:
        yield read


def officer_with_a_task(season):
    """The campaign page at its dearest."""
    deputy = season.deputy
    season.club.plan(deputy, "A guest")
    yield from reading(deputy.browser, f"/{season.club.path}")


def changing(season):
    browser = season.club.browser
    url = f"/{season.cards[0].path}adjust/"
    for kills in cycle((1, -1)):
        fields = {"kills": kills, "reason": "Miscounted", "request_key": uuid4()}
        yield lambda fields=fields: browser.get(send(browser, url, 302, **fields).url)


def reporting(season):
    force = season.force
    browser = season.force.browser
    army = season.cards[:ARMY]
    fields = {f"kills-{unit.id}": 1 for unit in army} | {"result": "win", "confirm": ""}
    while True:
        side, _ = season.club.plan(force, season.rival)
        force.api.put(f"{side}muster/", units=[unit.does() for unit in army])
        season.answer_steps(force)
        yield lambda side=side: send(browser, f"/{side}report/", 302, request_key=uuid4(), **fields)
        season.club.void({"id": force.api.get(side)["side"]["battle"]})


def correcting(season):
    api = season.club.api
    path = f"battles/{season.first_battle['id']}/"
    token = api.post("tokens/", name="Benchmark")["token"]
    browser = signed_in(None)
    battle = api.get(path) | {"reason": "Miscounted"}

    def correct():
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid4())}
        response = browser.put(
            f"/api/v1/{path}", json.dumps(battle), "application/json", headers=headers
        )
        assert response.json()["changes"]

    while True:
        unit = battle["sides"][0]["units"][0]
        unit["kills"] = 3 - unit["kills"]
        yield correct


def tapping(browser, url):
    for number in count():
        tap = f"add {(-1) ** number} 0.3.primary"
        yield lambda number=number, tap=tap: send(browser, url, 200, id=number, tap=tap)


def polling(browser, url):
    yield from reading(browser, f"{url}?seen={browser.get(url).json()['revision']}", 204)


def cases(season):
    """Each one's name, its target as a multiple of the floor, its runs, and its calls."""
    browser = season.force.browser
    campaign = f"/{season.club.path}"
    force = f"/{season.force.path}"
    game, (player, _) = next(tables(12 * season.scale, season.webhook_url))
    phone = signed_in(player)
    taps = f"/{game}sheet/taps/"
    return [
        ("Order of Battle, 20 cards with honours", 9, 40, reading(browser, force)),
        ("Campaign, 20 forces, 200 battles", 10, 40, reading(browser, campaign)),
        ("The same, for an officer with a battle to fight", 10, 40, officer_with_a_task(season)),
        ("The war page, 60 territories", 15, 40, reading(browser, f"{campaign}war/")),
        ("One change and its redisplay, 30 battles", 18, 20, changing(season)),
        ("Confirming a 12-unit report", 30, 20, reporting(season)),
        ("Correcting the first of 50 battles", 60, 20, correcting(season)),
        ("A tap on a score sheet", 6, 200, tapping(phone, taps)),
        ("A poll with nothing new", 2.5, 200, polling(phone, taps)),
    ]


def queries_of(call):
    made = []
    with connection.execute_wrapper(lambda execute, *query: (made.append(1), execute(*query))[1]):
        call()
    return len(made)


def measure(season):
    """Each request's name, target, queries, timing, and the floor's median beside it."""
    bare = floor.request_for(season.force.row.seat.account)
    for name, target, runs, calls in cases(season):
        next(calls)()
        queries = queries_of(next(calls))
        floors = []
        seconds = []
        # Taken in turn, so that a machine that slows down slows both.
        for _ in range(runs):
            call = next(calls)
            floors += [timed(bare) for _ in range(5)]
            seconds.append(timed(call))
        yield Row(name, target, queries, Timing.of(seconds), Timing.of(floors).median)
