"""What needs a real server: the start, a worker's memory, the assets, and a room full of phones."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from time import perf_counter, sleep

from django.conf import settings
from django.templatetags.static import static

from dominatus.models import ScoreSheet
from tests.benchmark.events import tables
from tests.benchmark.phones import CELL, headers_of, phones_at, playing
from tests.benchmark.timing import Figure, Timing, timed
from tests.clients import Api
from warledger.models import Post

PHONES = 256
SECONDS_OF_PLAY = 30
PHONES_IN_A_HURRY = 64
TAPS_IN_A_HURRY = 30
REPEATS = 40


def load(server, path, headers):
    answer = server.ask("GET", path, None, headers)
    assert answer.status == 200, (path, answer.status)
    return answer.text


def first_request(server, name, path, headers):
    request = partial(load, server, path, headers)
    first = 1000 * timed(request)
    warm = 1000 * median(timed(request) for _ in range(20))
    details = f"{first:.0f} ms against {warm:.0f} ms"
    return Figure.at_most(f"The first request: {name}", 3, first / warm, "× warm", details)


def starts(installation, season):
    """Each page is the first that its server is asked for, as soon as /healthz answers."""
    headers = headers_of(season.force.row.seat.account)
    with installation.serving():
        pass
    seconds = []
    for name, page in (("an Order of Battle", season.force), ("a campaign", season.club)):
        start = perf_counter()
        with installation.serving() as server:
            seconds.append(perf_counter() - start)
            yield first_request(server, name, f"/{page.path}", headers)
    yield Figure.at_most("A warm start", 3, median(seconds), "s")


def assets(server):
    """Every stylesheet and script in static/, and htmx, as served. Swagger UI is left out."""
    (folder,) = settings.STATICFILES_DIRS
    paths = [path for path in folder.rglob("*") if path.suffix in (".css", ".js")]
    urls = [static(path.relative_to(folder).as_posix()) for path in paths]
    (htmx,) = re.findall(r'"(/static/django_htmx/[^"]+\.js)"', load(server, "/", {}))
    files = [load(server, url, {}).encode() for url in [*urls, htmx]]
    kilobytes = sum(len(gzip.compress(file)) for file in files) / 1000
    return Figure.at_most("CSS and JS, gzipped", 45, kilobytes, "kB", f"{len(files)} files")


def taps_stored():
    return sum(sheet.marks.get(CELL, 0) for sheet in ScoreSheet.objects.all())


def load_run(name, phones, play):
    stored_before = taps_stored()
    seconds = timed(partial(play, phones))
    sent = sum(phone.taps for phone in phones)
    counted = taps_stored() - stored_before
    errors = sum(phone.errors for phone in phones)
    waits = [wait for phone in phones for wait in phone.waits]
    timing = Timing.of(waits)
    return Figure(
        f"{len(phones)} phones {name}",
        "No error or lost tap",
        f"{errors} errors; {counted:,} of {sent:,} taps counted",
        errors == 0 and counted == sent,
        f"{len(waits):,} requests at {len(waits) / seconds:.0f} a second; "
        f"median {timing.median:.0f} ms, 95th {timing.p95:.0f} ms",
    )


def in_a_hurry(phones):
    with ThreadPoolExecutor(len(phones)) as pool:
        list(pool.map(lambda phone: phone.hurry(TAPS_IN_A_HURRY), phones))


def by_the_clock(phones):
    """A server that keeps up with 256 phones answers 154 requests a second."""
    with playing(phones):
        sleep(SECONDS_OF_PLAY)


def megabytes(server):
    return max(server.memory().values()) * 1024 / 1e6


def memory(server, season):
    """With the datasheets, the terrain and the season's packs loaded."""
    account = season.force.row.seat.account
    token = Api(account).post("tokens/", name="Benchmark")["token"]
    headers = headers_of(account) | {"Authorization": f"Bearer {token}"}
    assert 'class="dense"' in load(server, "/missions/?layout=A&seed=1", headers)
    assert "Boyz" in load(server, "/api/v1/datasheets/?search=Boyz", headers)
    campaign = season.club.path
    paths = [season.force.path, season.cards[0].path, campaign, f"{campaign}war/"]

    def after_repeats():
        for path in paths * REPEATS:
            load(server, f"/{path}", headers)
        return megabytes(server)

    before = after_repeats()
    yield Figure.at_most("A worker’s memory after the load runs", 200, before, "MB")
    after = after_repeats()
    name = f"Its growth over {len(paths) * REPEATS} more pages"
    yield Figure.at_most(name, 1, after - before, "MB", f"{after:.1f} MB at the end")


def measure(installation, season):
    games = list(tables(PHONES, season.webhook_url))
    # No sender ran while the data was played. A real one would have no such backlog.
    Post.objects.all().delete()
    yield from starts(installation, season)
    with installation.serving() as server:
        yield assets(server)
        room = phones_at(server, games)
        yield load_run("polling every 2 s and tapping every 10", room, by_the_clock)
        hurried = phones_at(server, games[: PHONES_IN_A_HURRY // 2])
        yield load_run("tapping and polling with no pause", hurried, in_a_hurry)
        yield from memory(server, season)
