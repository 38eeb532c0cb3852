import pytest

from tests.dominatus.event import Event


@pytest.fixture
def event(db):
    """One Liberator and one Oppressor."""
    return Event(2)
