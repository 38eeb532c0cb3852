"""Tries every row as each person in its audience."""

import pytest

from tests.access.audiences import (
    AFTER_PUBLISHING,
    CHIEF,
    DEPUTY,
    FORBIDDEN,
    HIDDEN,
    IGNORED,
    NOBODY,
    OMITTED,
    OWNER,
    READ_ONLY,
    SEATED,
    SIGN_IN,
    VISITOR,
    YES,
)
from tests.access.rows import ROWS, crusade, dominatus, rows_of
from tests.access.visits import visit
from tests.access.world import frozen_campaigns
from tests.clients import is_private
from tests.world import SECRET
from warledger.hosting.logs import SECRET_LINK

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_row(world, row):
    row.given(world)

    # Those who are allowed go first, so that the others send a body that is known to work.
    body = row.body
    faults = []
    for person in sorted(row.answers, key=lambda person: person not in row.allowed):
        seen = visit(world, person, row.method, row.path, body)
        body = seen.body
        if fault := fault_in(seen, row, person, world.fill(row.shows)):
            faults.append(f"{person}: {fault}")
    assert not faults, "\n".join(faults)

    if row.is_api:
        assert_a_read_only_token_only_reads(world, row, body)
    if row.allowed and row.body and row.is_write:
        assert_no_body_is_no_server_error(world, row)
    if row.allowed and row.audience.keys() >= NOBODY.keys():
        assert_a_frozen_campaign_holds(world, row, body)


def assert_a_read_only_token_only_reads(world, row, body):
    for person in row.allowed:
        if person not in world.accounts:
            continue
        seen = visit(world, person, row.method, row.path, body, read_only=True)
        asker = f"{READ_ONLY} of {person}"
        assert is_answer(seen, row.read_only_answer, row), f"{asker} got a {seen.status}"
        assert seen.changed == [], asker
        if row.read_only_answer is not YES:
            assert not row.shows or world.fill(row.shows) not in seen.text, asker
        if row.audience.get(VISITOR) is not YES:
            assert not SECRET_LINK.search(seen.text), f"{asker} was shown a secret link"


def assert_no_body_is_no_server_error(world, row):
    assert visit(world, row.allowed[0], row.method, row.path).status < 500


def assert_a_frozen_campaign_holds(world, row, body):
    frozen_campaigns(world)
    seen = visit(world, row.allowed[0], row.method, row.path, body)
    assert seen.status < 500
    assert bool(seen.changed) == (row.is_write and row.even_frozen)


@pytest.mark.parametrize(
    ("rows", "own", "other"),
    [(rows_of(*crusade.SUBJECTS), "{club}", "{event}"), (rows_of(dominatus), "{event}", "{club}")],
    ids=["crusade", "dominatus"],
)
def test_one_games_addresses_are_not_found_in_the_others_campaign(world, rows, own, other):
    for row in rows:
        if f"campaigns/{own}" in row.path and VISITOR in row.audience:
            seen = visit(world, CHIEF, row.method, row.path.replace(own, other), row.body)
            assert (seen.status, seen.changed) == (404, []), row


def test_a_refusal_says_who_could_do_it(world):
    refusals = {
        person: visit(world, person, "delete", "/api/v1/campaigns/{club}/").text
        for person in (OWNER, DEPUTY)
    }
    assert "Only the Crusade officer can do that." in refusals[OWNER]
    assert "A deputy cannot do that." in refusals[DEPUTY]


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

    if not is_private(seen.response):
        return "got an answer that a shared cache may keep"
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
