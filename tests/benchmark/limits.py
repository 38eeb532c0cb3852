"""The largest requests, and those past each limit, sent to a real server with its memory capped.

It reads /proc, so it needs Linux.
"""

import json
import re
import resource
from pathlib import Path
from time import perf_counter
from uuid import uuid4

from tests import copies
from tests.benchmark import pictures, refusals, zips
from tests.benchmark.events import tables
from tests.benchmark.phones import headers_of, phones_at, playing
from tests.benchmark.season import Season
from tests.benchmark.timing import Timing, table
from tests.clients import Api

# Of address space, about half of which a worker's threads reserve and never touch.
MEMORY_CAP = 1_500_000_000
PLAYERS = 64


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


def beside_phones(site, games, name, *request):
    """Gives the request's answer, and a row of figures."""
    site.forget_peak()
    phones = phones_at(site.server, games)
    with playing(phones):
        answer, seconds = site.send(*request)
    assert answer.status < 300, answer.text
    waits = [wait for phone in phones for wait in phone.waits]
    errors = sum(phone.errors for phone in phones)
    for_phones = (len(waits), errors, *Timing.of(waits), 1000 * max(waits))
    return answer, (name, seconds, site.megabytes(), *for_phones)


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
        table(pictures.HEADS, pictures.measure(Capped(server, officer), season.club.id))
    with installation.serving() as server:
        heads = ["Request", "Seconds", "Worker's peak, MB", "Phones' requests", "Errors"]
        heads += ["Median wait, ms", "95th, ms", "Longest, ms"]
        table(heads, large_archives(Capped(server, officer), archive))
    with installation.serving() as server:
        heads = ["Load of the tenfold repricing page", "Seconds", "Worker, MB"]
        table(heads, repeated_loads(Capped(server, officer), archive))
    with installation.serving() as server:
        heads = ["Zip", "MB", "Status", "Seconds", "Worker's peak, MB"]
        table(heads, zips.round_trips(Capped(server, officer), archive))
    table(["Command", "MB", "Seconds", "Peak, MB"], zips.backups(installation, MEMORY_CAP))
