from collections import Counter
from random import Random
from uuid import uuid4

import pytest

from dominatus.engine import pairing
from dominatus.engine.pairing import Entrant
from tests.clients import refused
from tests.dominatus.event import THREE, Event


def seats_of(game):
    return [side["seat"] for side in game["sides"]]


def test_close_records_meet():
    players = [
        Entrant(uuid4(), alliance, record=record) for alliance in "AB" for record in (-2, 0, 2)
    ]
    record = {player.seat: player.record for player in players}
    games, _ = pairing.pair(players)
    assert [[record[seat] for seat in game] for game in games] == [[2, 2], [0, 0], [-2, -2]]


def test_byes_are_as_few_as_can_be_and_are_shared(db):
    event = Event(0)
    for alliance in ["liberators"] * 3 + ["oppressors"] * 2:
        event.seat(alliance)
    event.begin()
    assert sorted(
        seat for _ in range(3) for seat in event.pair(override="Early")["byes"]
    ) == sorted(event.seats[:3])


def test_subgroups_and_absences(db):
    event = Event(6)
    for seat, group in zip(event.seats, "aabbaa", strict=True):
        event.api.patch(f"players/{seat}/", group=group)
    event.api.patch(f"players/{event.seats[4]}/", sitting_out=True)
    event.begin()
    paired = event.pair(within_groups=True)
    assert set(event.seats[2:4]) in [set(seats_of(game)) for game in paired["games"]]
    assert (len(paired["games"]), len(paired["byes"]), event.seats[4] in str(paired)) == (
        2,
        1,
        False,
    )


def test_the_warmaster_swaps_players(db):
    event = Event(3)
    event.begin()
    paired = event.pair()
    (bye,), path = paired["byes"], f"rounds/{paired['id']}/swap/"
    (playing,) = set(event.seats[::2]) - {bye}
    with refused("allies"):
        event.api.post(path, seats=[bye, event.seats[1]])
    swapped = event.api.post(path, seats=[bye, playing])
    assert (swapped["byes"], bye in seats_of(swapped["games"][0])) == ([playing], True)


@pytest.mark.parametrize("count", [2, 3])
def test_alliances_are_proposed_evenly_by_faction(count):
    factions = dict(
        enumerate(
            [
                "Orks",
                "Death Guard",
                "Blood Angels",
                "Astra Militarum",
                "Aeldari",
                "",
                "Space Marines",
            ]
        )
    )
    proposed = pairing.propose(factions, count)
    sizes = Counter(proposed.values()).values()
    assert (len(sizes), max(sizes) - min(sizes)) == (count, 1)
    assert [proposed[n] for n in range(4)] == [
        "oppressors",
        THREE[count - 1],
        "liberators",
        "liberators",
    ]


def whole_campaign(event, random):
    met = Counter()
    for rounds in (2, 2, 1):
        phase = event.api.get(f"{event.path}set-up/")
        event.begin("titangrave" if phase["chooser"] else None)
        for _ in range(rounds):
            paired = event.pair()
            assert sorted(
                [*paired["byes"], *(s for g in paired["games"] for s in seats_of(g))]
            ) == sorted(event.seats)
            assert len(paired["byes"]) == len(event.seats) % 2
            for game in paired["games"]:
                assert len({side["alliance"] for side in game["sides"]}) == 2
                met[frozenset(seats_of(game))] += 1
                yield (
                    game,
                    random.choice([*seats_of(game), None]),
                    {s: random.randrange(2) for s in seats_of(game)},
                )
        ended = event.end(control=event.api.get(f"phases/{event.phase}/")["leaders"][0])
        assert ended["honours"][ended["control"]] == max(ended["honours"].values())
    assert max(met.values()) == 1 or len(event.seats) < 12


@pytest.mark.parametrize(
    ("players", "alliances"), [(2, THREE[:2]), (3, THREE), (7, THREE), (12, THREE)]
)
def test_a_whole_campaign_through_the_api(db, players, alliances):
    event = Event(players, alliances)
    for result in whole_campaign(event, Random(players)):
        event.report(*result)
    event.keep_all()
    assert (event.flags, event.differences()) == ([], [])
    for player in event.api.all("players/"):
        # Every game gives a card, except perhaps the last.
        played = player["wins"] + player["draws"] + player["losses"]
        assert len(set(player["cards"])) == len(player["cards"]) >= played - 1 > 0
