"""Walks every URL of the site as each kind of person."""

import pytest
from django.db import connection, transaction

from tests.clients import Api, signed_in
from tests.world import SECRET, World, routes

WRITES = ("post", "put", "patch", "delete")
# All that a player may do to a campaign's things that are not their own.
OPEN_TO_MEMBERS = ("forces/new/", "battles/new/", "/ask/")


@pytest.fixture
def world(db):
    return World()


def visit(world, person, method, route):
    account, url = world.people[person], world.url(route)
    client = Api(account).client if route.startswith("api/") else signed_in(account)
    writes = []

    def watch(execute, sql, *rest):
        if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
            writes.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(watch):
        response = getattr(client, method)(url)
        transaction.set_rollback(True)
    return response, [sql for sql in writes if "django_session" not in sql]


def of_the_campaign():
    return [route for route in routes() if ":pk>" in route]


@pytest.mark.parametrize("person", ["officer", "owner", "member"])
def test_nothing_crashes_and_reading_writes_nothing(world, person):
    shown = 0
    for route in routes():
        response, writes = visit(world, person, "get", route)
        assert (response.status_code < 500, writes) == (True, []), route
        shown += response.status_code == 200
        assert visit(world, person, "post", route)[0].status_code < 500, route
    assert shown > 25


@pytest.mark.parametrize("person", ["outsider", "removed", "visitor"])
def test_a_private_campaign_shows_nothing(world, person):
    for route in routes():
        for method in ("get", *WRITES):
            response, writes = visit(world, person, method, route)
            assert SECRET.encode() not in response.content, route
            if ":pk>" in route:
                to_sign_in = response.get("Location", "").startswith("/accounts/login/")
                assert to_sign_in or response.status_code in (401, 404, 405), (method, route)
                assert writes == [], (method, route)


def test_filters_do_not_open_a_private_campaign(world):
    api = Api(world.people["outsider"])
    for path in ("forces/", "battles/"):
        assert api.all(path, campaign=world.club.id) == []


@pytest.mark.parametrize(
    ("person", "published"), [("member", False), ("outsider", True), ("visitor", True)]
)
def test_a_reader_changes_nothing_of_anothers(world, person, published):
    world.club.api.patch(world.club.path, published=published)
    for route in of_the_campaign():
        for method in WRITES:
            if person == "member" and "undo" in route:
                continue
            assert visit(world, person, method, route)[1] == [], (method, route)


def test_a_member_is_refused_anothers_forms(world):
    for route in of_the_campaign():
        owner, member = (visit(world, who, "get", route)[0] for who in ("owner", "member"))
        takes_input = b'name="request_key"' in owner.content and b'class="fields"' in owner.content
        if takes_input and not route.endswith(OPEN_TO_MEMBERS):
            assert member.status_code in (403, 404), route


def test_a_published_campaign_can_be_read_by_a_visitor(world):
    world.club.api.patch(world.club.path, published=True)
    for thing in ("campaigns", "forces", "cards", "battles"):
        response, _ = visit(world, "visitor", "get", f"{thing}/<uuid:pk>/")
        assert (response.status_code, SECRET.encode() in response.content) == (200, True)
