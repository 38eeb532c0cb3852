from tests.clients import refused
from tests.dominatus.event import Event


def test_only_the_warmaster_shares_the_players_among_alliances(db):
    event = Event(4)
    path = f"{event.path}alliances/"
    with refused(403):
        event.as_player(event.seats[0]).post(path, alliances=3)
    event.api.post(path, alliances=3)
    assert len({event.player(seat)["alliance"] for seat in event.seats}) == 3
