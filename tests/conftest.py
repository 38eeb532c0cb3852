import logging

import pytest
from hypothesis import HealthCheck, settings

from tests.crusade.club import Club
from warledger.ledger import dice

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _as_when_served():
    """A server does not log each 4xx, which is slow."""
    logging.getLogger("django.request").setLevel(logging.ERROR)


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def force(club):
    return club.force()


@pytest.fixture
def app_dice(monkeypatch):
    """A list to load with the app's next rolls. A roll past its end fails the test."""
    loaded = []
    monkeypatch.setattr(dice, "d6", lambda: loaded.pop(0))
    return loaded
