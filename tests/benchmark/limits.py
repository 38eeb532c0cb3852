"""The largest requests, and those past each limit, sent to a real server with its memory capped.

It reads /proc, so it needs Linux.
"""

import json
import re
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from threading import Event
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

from tests import copies
from tests.benchmark import refusals
from tests.benchmark.season import Season, tables
from tests.benchmark.served import PLAYERS, headers_of
from tests.benchmark.timing import Timing, table
from tests.clients import Api

# Of address space, about half of which a worker's threads reserve and never touch.
MEMORY_CAP = 1_500_000_000
SECONDS_BETWEEN_POLLS = 2
POLLS_A_TAP = 5


class Capped:
    """A real server, as a campaign's officer."""

    def __init__(self, server, officer):
        self.server = server
        self.worker = server.worker()
        resource.prlimit(self.worker, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        server.patience = 900
        token = Api(officer).post("tokens/", name="Benchmark")["token"]
        self.headers = headers_of(officer) | {"Authorization": f"Bearer {token}"}

    def send(self, method, path, body=None, kind="application/json"):
        """Gives the answer, and the seconds that it took."""
        headers = self.headers | {"Content-Type": kind, "Idempotency-Key": str(uuid4())}
        start = perf_counter()
        answer = self.server.ask(method, path, body, headers)
        return answer, perf_counter() - start

    def megabytes(self, which="VmHWM"):
        """The worker's peak, or with `VmRSS` its present size."""
        status = Path(f"/proc/{self.worker}/status").read_text()
        return round(int(re.search(rf"{which}:\s+(\d+)", status)[1]) * 1024 / 1e6)

    def forget_peak(self):
        Path(f"/proc/{self.worker}/clear_refs").write_text("5")


def phone(server, url, headers, number, done):
    """Polls as a score sheet does, and taps now and then. Gives each answer's status and wait."""
    answers = []
    seen = ""
    done.wait(SECONDS_BETWEEN_POLLS * number / PLAYERS)
    for turn in count(number):
        start = perf_counter()
        if turn % POLLS_A_TAP:
            answer = server.ask("GET", f"{url}?seen={seen}", None, headers)
        else:
            tap = urlencode({"id": uuid4().hex, "tap": "add 1 0.6.other"})
            answer = server.ask("POST", url, tap, headers)
        answers.append((answer.status, perf_counter() - start))
        seen = answer.json()["revision"] if answer.status == 200 else seen
        if done.wait(SECONDS_BETWEEN_POLLS):
            break
    return answers


@contextmanager
def room(server, games):
    """Phones that keep playing. Gives a list, which holds their answers once the block ends."""
    phones = [(f"/{game}sheet/taps/", headers_of(one)) for game, pair in games for one in pair]
    answers = []
    done = Event()
    with ThreadPoolExecutor(len(phones)) as pool:
        playing = [pool.submit(phone, server, *own, n, done) for n, own in enumerate(phones)]
        try:
            yield answers
        finally:
            done.set()
    answers += [answer for each in playing for answer in each.result()]


def beside_phones(site, games, name, *request):
    """Gives the request's answer, and a row of figures."""
    site.forget_peak()
    with room(site.server, games) as answers:
        answer, seconds = site.send(*request)
    assert answer.status < 300, answer.text
    waits = [wait for _, wait in answers]
    errors = sum(status not in (200, 204) for status, _ in answers)
    phones = (len(waits), errors, *Timing.of(waits), 1000 * max(waits))
    return answer, (name, seconds, site.megabytes(), *phones)


def large_archives(site, archive):
    games = list(tables(PLAYERS))
    for megabytes in (9, 50):
        file = copies.of_size(archive, megabytes)
        size = f"{len(file) / 1e6:.1f} MB"
        made, row = beside_phones(
            site, games, f"Restoring {size}", "POST", "/api/v1/archives/", file
        )
        yield row
    campaign = f"/api/v1/campaigns/{made.json()['id']}/"
    yield beside_phones(site, games, "Saving that campaign", "GET", f"{campaign}archive/")[1]
    yield beside_phones(site, games, "Deleting it", "DELETE", campaign)[1]


def repeated_loads(site, archive):
    tenfold = json.dumps(copies.multiplied(archive, 10))
    campaign = site.send("POST", "/api/v1/archives/", tenfold)[0].json()["id"]
    for load in range(1, 25):
        answer, seconds = site.send("GET", f"/campaigns/{campaign}/reprice/")
        assert answer.status == 200
        if load in (1, 4, 8, 16, 24):
            yield load, seconds, site.megabytes("VmRSS")


def report(installation):
    season = Season(scale=1)
    officer = season.club.officer.account
    archive = season.club.api.get(f"{season.club.path}archive/")
    with installation.serving() as server:
        heads = ["Sent", "MB", "Status", "Seconds", "Answer, kB", "Worker's peak, MB"]
        table(heads, refusals.measure(Capped(server, officer), season))
    with installation.serving() as server:
        heads = ["Request", "Seconds", "Worker's peak, MB", "Phones' requests", "Errors"]
        heads += ["Median wait, ms", "95th, ms", "Longest, ms"]
        table(heads, large_archives(Capped(server, officer), archive))
    with installation.serving() as server:
        heads = ["Load of the tenfold repricing page", "Seconds", "Worker, MB"]
        table(heads, repeated_loads(Capped(server, officer), archive))
