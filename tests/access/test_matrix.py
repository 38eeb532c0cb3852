"""Tries every row as each person in its audience."""

import pytest

from tests.access.audiences import (
    AFTER_PUBLISHING,
    FORBIDDEN,
    HIDDEN,
    IGNORED,
    NOBODY,
    OMITTED,
    SEATED,
    SIGN_IN,
    YES,
)
from tests.access.rows import ROWS
from tests.access.visits import visit
from tests.world import SECRET

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_row(world, row):
    row.given(world)

    # Those who are allowed go first, so that the others send a body that is known to work.
    body = row.body
    faults = {}
    for person in sorted(row.answers, key=lambda person: person not in row.allowed):
        seen = visit(world, person, row.method, row.path, body)
        body = seen.body
        if fault := fault_in(seen, row, person, world.fill(row.shows)):
            faults[person] = fault
    assert not faults, "\n".join(f"{person}: {fault}" for person, fault in faults.items())

    if row.allowed and row.audience.keys() >= NOBODY.keys():
        world.freeze()
        seen = visit(world, row.allowed[0], row.method, row.path, body)
        assert seen.status < 500
        assert bool(seen.changed) == (row.is_write and row.even_frozen), "in a frozen campaign"


def fault_in(seen, row, person, shown):
    expected = row.answers[person]
    if not is_answer(seen, expected, row):
        wanted = getattr(expected, "value", expected)
        detail = seen.text if row.is_api else seen.response.get("Location", "")
        return f"expected {wanted}, and got a {seen.status} {detail:.300}"

    should_store = expected is YES and row.is_write and row.stores
    if should_store != bool(seen.changed):
        return f"got a {seen.status}, and changed {seen.changed or 'nothing'}"

    if shown and (shown in seen.text) != (expected is YES):
        return f"{'was' if shown in seen.text else 'was not'} shown “{shown}”"

    may_read = person in (*SEATED, *AFTER_PUBLISHING) or (shown and expected is YES)
    if SECRET in seen.text and not may_read:
        return "was shown something private"
    return None


def is_answer(seen, expected, row):
    if seen.asks_to_sign_in:
        return expected is SIGN_IN
    if expected is YES and row.is_write:
        return seen.status < 400
    if expected is YES:
        return seen.status == (302 if row.redirects else 200)
    if expected is IGNORED:
        return seen.status in (200, 302)
    if isinstance(expected, str):
        return seen.status == 400 and seen.response.json()["errors"][0]["code"] == expected
    return seen.status == {OMITTED: 200, FORBIDDEN: 403, HIDDEN: 404}.get(expected)
