"""Holds the matrix against the URLconf: every route, and every method that it takes, has a row."""

import re

import pytest

from tests.access.audiences import (
    DEPUTY,
    MEMBER,
    OWNER,
    REMOVED,
    STRANGER,
    VISITOR,
    YES,
)
from tests.access.visits import visit
from tests.tabs import Forms
from tests.world import SECRET, routes

pytestmark = pytest.mark.django_db

EVERYONE = {OWNER, MEMBER, DEPUTY, REMOVED, STRANGER, VISITOR}
API_METHODS = {"get", "post", "put", "patch", "delete"}
# A page tells only POST from the other methods.
PAGE_METHODS = {"get", "post"}
RANDOM_VALUES = re.compile(r'name="(csrfmiddlewaretoken|request_key)" value="[^"]*"')


def asks_everyone(row):
    return row.audience.keys() >= EVERYONE or row.audience.get(VISITOR) is YES


@pytest.mark.parametrize("route", list(routes()))
def test_a_route_takes_only_the_methods_that_have_rows(world, rows_by_route, route):
    rows = [row for row in rows_by_route[route] if asks_everyone(row)]
    assert rows, "Give this route a row in tests/access/rows/, with a whole audience."

    row = rows[0]
    row.given(world)
    person = next(iter(row.allowed), OWNER)
    listed = {other.method for other in rows}
    methods = API_METHODS if row.is_api else PAGE_METHODS
    for method in sorted(methods - listed):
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
