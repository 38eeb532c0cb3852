"""What needs a real server: the start, a worker's memory, the assets, and a room full of phones."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from time import perf_counter
from urllib.parse import urlencode
from urllib.request import urlopen

from dominatus.models import ScoreSheet
from tests.benchmark.pages import FORM
from tests.benchmark.season import tables
from tests.benchmark.timing import Timing
from tests.clients import Api, signed_in

PLAYERS = 64
TAPS = 30
ON_SOME_PAGES = ("aim", "formulas", "sheet", "time-zone")
CSRF = "x" * 32


def headers_of(account):
    session = signed_in(account).cookies["sessionid"].value
    return {
        "Cookie": f"sessionid={session}; csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
        "Content-Type": FORM,
    }


def play(server, url, headers, player):
    """Tap and poll with no pause. Every fifth tap is sent twice, as after a lost answer."""
    waits = []
    errors = 0
    seen = ""
    for number in range(TAPS):
        tap = ("POST", url, urlencode({"id": f"{player}-{number}", "tap": "add 1 0.6.other"}))
        for method, path, body in [
            *[tap] * (1 + (number % 5 == 0)),
            ("GET", f"{url}?seen={seen}", None),
        ]:
            start = perf_counter()
            try:
                answer = server.ask(method, path, body, headers)
                errors += answer.status not in (200, 204)
                seen = answer.json()["revision"] if answer.status == 200 else seen
            except (OSError, HTTPException):
                errors += 1
            waits.append(perf_counter() - start)
    return waits, errors


def load_run(server, games):
    phones = [(f"/{game}sheet/taps/", headers_of(one)) for game, pair in games for one in pair]
    start = perf_counter()
    with ThreadPoolExecutor(len(phones)) as pool:
        played = list(pool.map(lambda n: play(server, *phones[n], n), range(len(phones))))
    waits = [wait for own, _ in played for wait in own]
    seconds = perf_counter() - start
    errors = sum(errors for _, errors in played)
    timing = Timing.of(waits)
    counted = sum(sheet.marks.get("0.6.other", 0) for sheet in ScoreSheet.objects.all())
    assert (errors, counted) == (0, len(phones) * TAPS), (errors, counted)
    return (
        f"{len(waits):,} requests at {len(waits) / seconds:.0f} a "
        f"second, median {timing.median:.0f} ms, "
        f"95th {timing.p95:.0f} ms; {errors} errors; {counted:,} of "
        f"{len(phones) * TAPS:,} taps counted"
    )


def assets(server):
    """Every stylesheet and script that any page of the site loads."""
    urls = re.findall(r'"(/static/[^"]+\.(?:css|js))"', server.ask("GET", "/").text)
    urls += ["/static/css/paper.css", *(f"/static/js/{name}.js" for name in ON_SOME_PAGES)]
    files = [urlopen(server.origin + url).read() for url in urls]
    return f"{sum(len(gzip.compress(file)) for file in files) / 1000:.1f} kB"


def memory(server, account):
    mission = "layout=A&seed=1"
    assert 'class="dense"' in server.ask("GET", f"/missions/?{mission}").text
    token = Api(account).post("tokens/", name="Benchmark")["token"]
    found = server.ask(
        "GET", "/api/v1/datasheets/?search=Boyz", None, {"Authorization": f"Bearer {token}"}
    )
    assert "Boyz" in found.text
    return f"{max(server.memory().values()) * 1024 / 1e6:.0f} MB"


def measure(installation):
    games = list(tables(PLAYERS))
    with installation.serving():
        pass
    start = perf_counter()
    with installation.serving() as server:
        yield "A warm start", "3 s", f"{perf_counter() - start:.1f} s"
        yield "CSS and JS, gzipped", "45 kB", assets(server)
        yield (
            f"{PLAYERS} players scoring and polling",
            "No error or lost tap",
            load_run(server, games),
        )
        yield "A worker, with datasheets and terrain", "200 MB", memory(server, games[0][1][0])
