"""Walks every URL of the site as each kind of person."""

import re
from copy import deepcopy

import pytest
from django.db import connection, transaction

from tests.clients import Api
from tests.world import SECRET, World

A_TAP = {"id": "one", "tap": "add 1 0.1.primary"}
# All that a player may do to a campaign's things that are not their own.
OPEN_TO_MEMBERS = ("forces/new/", "battles/new/", "/ask/", "games/new/")


@pytest.fixture
def world(db):
    return World()


def visit(world, person, method, url):
    client = world.client(person, api=url.startswith("/api/"))
    writes = []

    def watch(execute, sql, *rest):
        if not sql.lstrip("(").startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
            writes.append(sql)
        return execute(sql, *rest)

    cookies = deepcopy(client.cookies)
    with transaction.atomic(), connection.execute_wrapper(watch):
        response = getattr(client, method)(url, A_TAP if url.endswith("/taps/") else None)
        transaction.set_rollback(True)
    # Or the page that signs out would make a visitor of everyone, for the rest of the walk.
    client.cookies = cookies
    return response, [sql for sql in writes if not re.search('"(django_session|cache)"', sql)]


def writes_to(url):
    """A page tells only POST from the other methods."""
    return ("post", "put", "patch", "delete") if url.startswith("/api/") else ("post",)


def needs_an_account(response):
    return response.status_code == 403 and b"Sign in first" in response.content


def of_the_campaign(world):
    return [(route, url) for route, url in world.urls() if ":pk>" in route]


@pytest.mark.parametrize("person", ["officer", "owner", "member", "linked"])
def test_nothing_crashes_and_reading_writes_nothing(world, person):
    shown = 0
    for route, url in world.urls():
        response, writes = visit(world, person, "get", url)
        assert (response.status_code < 500, writes) == (True, []), route
        shown += response.status_code == 200
        assert visit(world, person, "post", url)[0].status_code < 500, route
    assert shown > 25


@pytest.mark.parametrize(
    "person", ["outsider", "removed", "visitor", "unlinked", "linked elsewhere"]
)
def test_a_private_campaign_shows_nothing(world, person):
    for route, url in world.urls():
        for method in ("get", *writes_to(url)):
            response, writes = visit(world, person, method, url)
            assert SECRET.encode() not in response.content, route
            if ":pk>" in route:
                to_sign_in = response.get("Location", "").startswith("/accounts/login/")
                assert (
                    to_sign_in
                    or response.status_code in (401, 404, 405)
                    or needs_an_account(response)
                ), (method, route)
                assert writes == [], (method, route)


def test_filters_do_not_open_a_private_campaign(world):
    api = Api(world.people["outsider"])
    for path in ("forces/", "battles/", "games/", "draws/", "players/", "claims/"):
        for campaign in (world.club, world.event):
            assert api.all(path, campaign=campaign.id) == []


@pytest.mark.parametrize(
    ("person", "published"),
    [("member", False), ("linked", False), ("outsider", True), ("visitor", True)],
)
def test_a_reader_changes_nothing_of_anothers(world, person, published):
    world.publish(published)
    for route, url in of_the_campaign(world):
        for method in writes_to(url):
            if not published and "undo" in route:
                continue
            assert visit(world, person, method, url)[1] == [], (method, route)


def test_a_member_is_refused_anothers_forms(world):
    for route, url in of_the_campaign(world):
        owner, member = (visit(world, who, "get", url)[0] for who in ("owner", "member"))
        takes_input = b'name="request_key"' in owner.content and b'class="fields"' in owner.content
        if takes_input and not route.endswith(OPEN_TO_MEMBERS):
            assert member.status_code in (403, 404), route


def test_a_published_campaign_can_be_read_by_a_visitor(world):
    world.publish()
    for thing in ("campaigns", "forces", "cards", "battles", "phases", "games", "players"):
        response, _ = visit(world, "visitor", "get", world.url(f"{thing}/<uuid:pk>/"))
        assert (response.status_code, SECRET.encode() in response.content) == (200, True)
