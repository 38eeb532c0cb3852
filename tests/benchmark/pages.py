"""Each measured request. A case is a generator: what it yields is timed, and the rest is not."""

import json
from itertools import count, cycle
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from django.db import connection

from tests.benchmark import floor
from tests.benchmark.season import ARMY, Season, tables
from tests.benchmark.timing import Timing, timed
from tests.clients import signed_in

FORM = "application/x-www-form-urlencoded"


class Row(NamedTuple):
    name: str
    target: int
    queries: int
    timing: Timing
    floor: float

    @property
    def ratio(self):
        return self.timing.median / self.floor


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


def crusade_cases(season):
    browser = season.force.browser
    return [
        (
            "Order of Battle, 20 cards with honours",
            12,
            40,
            reading(browser, f"/{season.force.path}"),
        ),
        ("Campaign, 20 forces, 200 battles", 12, 40, reading(browser, f"/{season.club.path}")),
        ("The same, for an officer with a battle to fight", 12, 40, officer_with_a_task(season)),
        ("One change and its redisplay, 30 battles", 25, 20, changing(season)),
        ("Confirming a 12-unit report", 40, 20, reporting(season)),
        ("Correcting the first of 50 battles", 100, 20, correcting(season)),
    ]


def cases(scale):
    season = Season(scale)
    (game, (player, _)) = next(tables(12 * scale))
    phone = signed_in(player)
    taps = f"/{game}sheet/taps/"
    return season, [
        *crusade_cases(season),
        ("A tap on a score sheet", 8, 200, tapping(phone, taps)),
        ("A poll with nothing new", 3, 200, polling(phone, taps)),
    ]


def queries_of(call):
    made = []
    with connection.execute_wrapper(lambda execute, *query: (made.append(1), execute(*query))[1]):
        call()
    return len(made)


def measure(scale):
    """Each request's name, target, queries, timing, and the floor's median beside it."""
    season, measured = cases(scale)
    bare = floor.request_for(season.force.row.seat.account)
    for name, target, runs, calls in measured:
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


def measure_packs():
    """Each request on the club tables and with a book and codexes, taken in turn."""
    plain_cases = crusade_cases(Season(1))
    pack_cases = crusade_cases(Season(1, packs=True))
    for (name, _, runs, plain), (*_, with_packs) in zip(plain_cases, pack_cases, strict=True):
        seconds = {plain: [], with_packs: []}
        for calls in seconds:
            next(calls)()
        queries = [queries_of(next(calls)) for calls in seconds]
        for _ in range(2 * runs):
            for calls, times in seconds.items():
                times.append(timed(next(calls)))
        before, after = (Timing.of(times).median for times in seconds.values())
        yield name, *queries, before, after, f"{after / before - 1:+.0%}"
