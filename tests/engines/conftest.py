"""Fixtures with the names of those that play through the API."""

import pytest

from tests.engines.crusade.club import Club
from tests.engines.dominatus.event import Event

DJANGO_FIXTURES = {"db", "transactional_db", "live_server", "client", "async_client", "rf"}


@pytest.fixture(autouse=True)
def _no_database_or_client(request):
    """pytest-django blocks the database for every test that does not ask for it."""
    assert not DJANGO_FIXTURES & set(request.fixturenames)
    assert not request.node.get_closest_marker("django_db")


@pytest.fixture
def club():
    return Club()


@pytest.fixture
def force(club):
    return club.force()


@pytest.fixture
def event():
    """One Liberator and one Oppressor."""
    return Event(2)
