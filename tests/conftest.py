import logging
import socket
from pathlib import Path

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


def pytest_collection_modifyitems(items):
    """The tests in this folder sweep the whole site. Run last, they would leave workers idle."""
    here = Path(__file__).parent
    sweeps = [item for item in items if item.path.parent == here and "db" in item.fixturenames]
    items[:] = dict.fromkeys([*sweeps, *items])


@pytest.fixture(scope="session", autouse=True)
def _do_not_log_refused_requests():
    """Logging each 4xx is slow, and a server does not do it either."""
    logging.getLogger("django.request").setLevel(logging.ERROR)


@pytest.fixture(scope="session", autouse=True)
def _do_not_look_up_webhooks():
    """The API's fuzzer makes up addresses, and no test may ask the network about one."""

    def offline(*args, **kwargs):
        raise socket.gaierror

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("warledger.posts.addresses.getaddrinfo", offline)
        yield


@pytest.fixture
def club(db):
    """A Crusade campaign with only its officer."""
    return Club()


@pytest.fixture
def force(club):
    """A player's force in `club`, with no units."""
    return club.force()


@pytest.fixture
def app_dice(monkeypatch):
    """A list to load with the app's next rolls. A roll past its end fails the test."""
    loaded = []
    monkeypatch.setattr(dice, "d6", lambda: loaded.pop(0))
    return loaded
