import pytest

from dominatus.models import Phase
from tests.dominatus.event import Event
from tests.news.channel import Channel, words


@pytest.fixture
def event(db):
    event = Event(3)
    event.begin("the-mannheim-gap")
    return event


def test_a_round_is_one_post_with_tables_factions_and_byes(event):
    for seat in event.seats:
        event.api.patch(f"players/{seat}/", faction="Orks")
    channel = Channel(event)
    event.pair()
    pairing, bye = channel.read_one().news["lines"]
    assert pairing.startswith("Table 1: Player")
    assert pairing.count("(Orks)") == 2
    assert bye.startswith("A bye for Player")

    event.api.post(f"{event.path}undo/")
    assert "undone" in words(channel.read_one())


def test_a_result_is_posted_and_its_draws_are_not(event):
    (game,) = event.pair()["games"]
    channel = Channel(event)
    event.report(game, event.seats[1])
    assert "Player 02 won for the Oppressors" in words(channel.read_one())
    event.keep_all()
    assert channel.read() == []


def test_an_outcome_is_hidden_until_it_is_read_out(event):
    event.play_round()
    channel = Channel(event)
    event.end(override="Time is short")
    ending = channel.read_one()
    outcomes = {row["alliance"]: row["text"] for row in Phase.objects.get().all_outcomes}
    assert "Phase 1 has ended" in words(ending)
    assert ending.news["data"]["outcomes"] == {}
    assert not any(text in words(ending) for text in outcomes.values())

    event.api.post(f"phases/{event.phase}/reveal/", alliances=["liberators"])
    reading = channel.read_one()
    assert outcomes["liberators"] in words(reading)
    assert list(reading.news["data"]["outcomes"]) == ["liberators"]
    assert outcomes["oppressors"] not in words(reading)
