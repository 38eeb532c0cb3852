from random import Random

from tests.clients import Api, refused
from tests.dominatus.event import THREE, Event
from tests.factories import SeatFactory


def seats_of(game):
    return [side["seat"] for side in game["sides"]]


def test_subgroups_and_absences(db):
    event = Event(6)
    for seat, group in zip(event.seats, "aabbaa", strict=True):
        event.api.patch(f"players/{seat}/", group=group)
    event.api.patch(f"players/{event.seats[4]}/", sitting_out=True)
    event.begin()
    paired = event.pair(within_groups=True)
    assert set(event.seats[2:4]) in [set(seats_of(game)) for game in paired["games"]]
    assert len(paired["games"]) == 2
    assert len(paired["byes"]) == 1
    assert event.seats[4] not in str(paired)


def test_the_warmaster_swaps_players(db):
    event = Event(3)
    event.begin()
    paired = event.pair()
    (bye,) = paired["byes"]
    path = f"rounds/{paired['id']}/swap/"
    (playing,) = set(event.seats[::2]) - {bye}
    with refused("allies"):
        event.api.post(path, seats=[bye, event.seats[1]])
    swapped = event.api.post(path, seats=[bye, playing])
    assert swapped["byes"] == [playing]
    assert bye in seats_of(swapped["games"][0])


def play_round(event, random):
    paired = event.pair()
    seated = [seat for game in paired["games"] for seat in seats_of(game)]
    assert sorted(seated + paired["byes"]) == sorted(event.seats)
    assert len(paired["byes"]) == len(event.seats) % 2
    for game in paired["games"]:
        assert len({side["alliance"] for side in game["sides"]}) == 2
        seats = seats_of(game)
        winner = random.choice([*seats, None])
        event.report(game, winner, {seat: random.randrange(2) for seat in seats})


def test_a_whole_campaign_through_the_api(db):
    event = Event(3, THREE)
    random = Random(3)
    for rounds in (2, 2, 1):
        chooser = event.api.get(f"{event.path}set-up/")["chooser"]
        event.begin("titangrave" if chooser else None)
        for _ in range(rounds):
            play_round(event, random)
        ended = event.end(control=event.api.get(f"phases/{event.phase}/")["leaders"][0])
        assert ended["honours"][ended["control"]] == max(ended["honours"].values())
    event.keep_all()

    assert (event.flags, event.differences()) == ([], [])
    for player in event.api.all("players/"):
        # Every game gives a card, except perhaps the last, and the byes are shared.
        played = player["wins"] + player["draws"] + player["losses"]
        assert played in (3, 4)
        assert len(set(player["cards"])) == len(player["cards"]) >= played - 1


def test_a_player_with_no_alliance_is_asked_for_a_faction(event):
    newcomer = SeatFactory(campaign=event.campaign)
    tasks = Api(newcomer.account).all("waiting/")
    assert [task["title"] for task in tasks] == ["Which faction are you playing?"]
