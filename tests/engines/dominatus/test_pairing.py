from collections import Counter
from uuid import uuid4

import pytest

from dominatus.engine import alliances, pairing
from dominatus.engine.pairing import Entrant
from tests.engines.dominatus.event import THREE, Event


def test_close_records_meet():
    players = [
        Entrant(uuid4(), alliance, net_wins=net_wins)
        for alliance in "AB"
        for net_wins in (-2, 0, 2)
    ]
    net_wins = {player.seat: player.net_wins for player in players}
    games, _ = pairing.pair(players)
    assert [[net_wins[seat] for seat in game] for game in games] == [[2, 2], [0, 0], [-2, -2]]


def test_byes_are_as_few_as_can_be_and_are_shared():
    event = Event(0)
    liberators = [event.seat("liberators") for _ in range(3)]
    for _ in range(2):
        event.seat("oppressors")
    event.begin("the-mannheim-gap")
    sat_out = []
    for _ in range(3):
        _, byes = event.pair()
        sat_out += byes
    assert sorted(sat_out) == sorted(liberators)


@pytest.mark.parametrize("count", [2, 3])
def test_alliances_are_proposed_evenly_by_faction(count):
    factions = [
        "Orks",
        "Death Guard",
        "Blood Angels",
        "Astra Militarum",
        "Aeldari",
        "",
        "Space Marines",
    ]
    proposed = alliances.propose({faction: faction for faction in factions}, count)
    sizes = Counter(proposed.values()).values()
    assert (len(sizes), max(sizes) - min(sizes)) == (count, 1)
    assert proposed["Orks"] == "oppressors"
    assert proposed["Death Guard"] == THREE[count - 1]
    assert proposed["Blood Angels"] == proposed["Astra Militarum"] == "liberators"
