from collections import defaultdict
from uuid import uuid4

import pytest
from django.db import transaction
from django.urls import resolve

from tests.access.rows import ROWS
from tests.access.world import World


@pytest.fixture(scope="package")
def built_world(django_db_setup, django_db_blocker):
    """Built once, in a transaction that outlasts those of the tests."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture(scope="package")
def rows_by_route(built_world):
    found = defaultdict(list)
    for row in ROWS:
        path, _, _ = row.path.partition("?")
        # An id that the world lacks is one that the row's `given` makes.
        filled = path.format_map(defaultdict(uuid4, built_world.ids))
        found[resolve(filled).route].append(row)
    return found


@pytest.fixture
def world(built_world):
    with built_world.rolled_back():
        yield built_world
