import re
import resource
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from itertools import count
from threading import Barrier
from urllib.parse import urlencode

import psycopg
import pytest

from tests.factories import PASSWORD
from tests.hosting.conftest import POSTGRES, Remote

CLIENTS = 32
CSRF = "x" * 32


def at_once(call):
    start = Barrier(CLIENTS)
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(lambda n: (start.wait(), call(n))[1], range(CLIENTS)))


def post_form(server, path, session="", **fields):
    headers = {
        "Cookie": f"csrftoken={CSRF}; sessionid={session}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    return server.ask("POST", path, urlencode(fields | {"csrfmiddlewaretoken": CSRF}), headers)


def sign_in(server):
    answer = post_form(server, "/accounts/login/", login="host", password=PASSWORD)
    return re.search(r"sessionid=(\w+)", str(answer.headers))[1]


def test_32_clients_race_on_two_servers(site, api, twin):
    with twin.serving() as server:
        apis = [api, Remote(server, site.token)]
        (force, card) = api.new_force()
        assert {answer.status for answer in at_once(lambda n: apis[n % 2].add_xp(card))} == {201}
        assert api.get(card)["xp"] == CLIENTS

        bought = at_once(
            lambda n: apis[n % 2].ask("POST", f"{force}requisitions/", kind="increase-supply-limit")
        )
        assert Counter(answer.status for answer in bought) == {201: 5, 400: CLIENTS - 5}
        assert [api.get(force)[total] for total in ("requisition_points", "supply_limit")] == [
            0,
            2000,
        ]

        repeated = at_once(lambda n: apis[n % 2].add_xp(card, key="once"))
        assert len({(answer.status, str(sorted(answer.json()))) for answer in repeated}) == 1
        session = sign_in(api.server)
        form = {"xp": 1, "reason": "Typed", "request_key": "once more"}
        sent = at_once(lambda n: post_form(apis[n % 2].server, f"/{card}adjust/", session, **form))
        assert {(answer.status, answer.headers["Location"]) for answer in sent} == {
            (302, f"/{card}")
        }
        assert api.get(card)["xp"] == CLIENTS + 2


def test_a_killed_server_loses_nothing_that_it_acknowledged(site, api, twin):
    _, card = api.new_force()
    sent = []
    acknowledged = []

    def write(doomed, client):
        with suppress(OSError, HTTPException):
            for number in count():
                sent.append(key := f"{card} {client} {number}")
                if doomed.add_xp(card, key).status == 201:
                    acknowledged.append(key)

    with twin.serving() as server, ThreadPoolExecutor(8) as pool:
        for client in range(8):
            pool.submit(write, Remote(server, site.token), client)
        while len(acknowledged) < 30:
            assert server.process.poll() is None
            time.sleep(0.01)
        server.kill()

    assert len(acknowledged) <= api.get(card)["xp"] <= len(sent)
    site.run("verify")
    # Sending everything again completes what was cut off, and repeats nothing.
    assert {api.add_xp(card, key).status for key in sent} == {201}
    assert api.get(card)["xp"] == len(sent)


@contextmanager
def busy(site, server):
    if POSTGRES:
        with psycopg.connect(site.environment["DATABASE_URL"]) as connection:
            connection.execute("SELECT 1 FROM campaigns_campaign FOR UPDATE")
            yield
    else:
        with closing(sqlite3.connect(site.data / "warledger.sqlite3")) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def full(site, server):
    """PostgreSQL raises its own error for a full disk. SQLite's files are stopped from growing."""
    if POSTGRES:
        with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as connection:
            connection.execute(
                "CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' "
                "LANGUAGE plpgsql; CREATE TRIGGER no_room BEFORE UPDATE ON crusade_crusadecard "
                "EXECUTE FUNCTION no_room()"
            )
            yield
            connection.execute("DROP FUNCTION no_room CASCADE")
    elif hasattr(resource, "prlimit"):
        for size in (0, resource.RLIM_INFINITY):
            for pid in server.memory():
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
            if not size:
                yield
    else:
        pytest.skip("Only Linux can limit another process's files")


@pytest.mark.parametrize("trouble", [busy, full])
def test_database_trouble_gives_a_clear_error_that_can_be_retried(site, api, twin, trouble):
    (_, card) = api.new_force()
    session = sign_in(api.server)
    twin.environment["WARLEDGER_DATABASE_WAIT"] = "1"
    with twin.serving() as server:
        troubled = Remote(server, site.token)
        form = {"xp": 1, "reason": "Typed", "request_key": card}

        def send():
            return troubled.add_xp(card, f"{card} again"), post_form(
                server, f"/{card}adjust/", session, **form
            )

        with trouble(site, server):
            for answer in send():
                assert (answer.status, answer.headers["Retry-After"]) == (503, "5")
                assert "busy, full or out of reach" in answer.text
        assert (api.get(card)["xp"], [answer.status for answer in send()]) == (0, [201, 302])
    assert api.get(card)["xp"] == 2
