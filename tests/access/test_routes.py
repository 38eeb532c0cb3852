"""Holds the matrix against the URLconf, and tries what no row sends."""

import re

import pytest

from tests.access.audiences import (
    CHIEF,
    DEPUTY,
    MEMBER,
    OWNER,
    REMOVED,
    STRANGER,
    VISITOR,
    YES,
)
from tests.access.rows import ROWS, crusade, dominatus, rows_of
from tests.access.visits import visit
from tests.tabs import Forms
from tests.world import SECRET, routes

pytestmark = pytest.mark.django_db

EVERYONE = {OWNER, MEMBER, DEPUTY, REMOVED, STRANGER, VISITOR}
API_METHODS = ("get", "post", "put", "patch", "delete")
# A page tells only POST from the other methods.
PAGE_METHODS = ("get", "post")
RANDOM_VALUES = re.compile(r'name="(csrfmiddlewaretoken|request_key)" value="[^"]*"')


def asks_everyone(row):
    return row.audience.keys() >= EVERYONE or row.audience.get(VISITOR) is YES


def someone_allowed(row):
    return next(iter(row.allowed), OWNER)


@pytest.mark.parametrize("route", list(routes()))
def test_a_route_takes_only_the_methods_that_have_rows(world, rows_by_route, route):
    rows = [row for row in rows_by_route[route] if asks_everyone(row)]
    assert rows, "Give this route a row in tests/access/rows/, with a whole audience."

    row = rows[0]
    row.given(world)
    person = someone_allowed(row)
    listed = {row.method for row in rows}
    for method in API_METHODS if row.is_api else PAGE_METHODS:
        if method in listed:
            continue
        seen = visit(world, person, method, row.path)
        assert seen.changed == []
        if seen.status != 405:
            assert (method, row.is_api) == ("post", False), f"{method.upper()} needs a row."
            assert_post_is_only_a_read(seen, visit(world, person, "get", row.path))
            assert SECRET not in visit(world, STRANGER, method, row.path).text


def assert_post_is_only_a_read(posted, read):
    assert posted.status == read.status, "POST needs a row."
    if "text/html" in read.response["Content-Type"]:
        assert RANDOM_VALUES.sub("", posted.text) == RANDOM_VALUES.sub("", read.text)
        assert not any(map(posts_to_its_page, Forms(read.text).forms)), "POST needs a row."


def posts_to_its_page(form):
    elsewhere = form.get("action") or all("formaction" in button for _, button in form["buttons"])
    return form.get("method") == "post" and not elsewhere


@pytest.mark.parametrize(
    "row", [row for row in ROWS if row.is_write and row.body and asks_everyone(row)], ids=str
)
def test_an_empty_body_is_no_server_error(world, row):
    row.given(world)
    assert visit(world, someone_allowed(row), row.method, row.path).status < 500


@pytest.mark.parametrize(
    ("rows", "own", "other"), [(crusade, "{club}", "{event}"), (dominatus, "{event}", "{club}")]
)
def test_one_games_addresses_are_not_found_in_the_others_campaign(world, rows, own, other):
    for row in rows_of(rows):
        if f"campaigns/{own}" in row.path and asks_everyone(row):
            seen = visit(world, CHIEF, row.method, row.path.replace(own, other), row.body)
            assert (seen.status, seen.changed) == (404, []), row
