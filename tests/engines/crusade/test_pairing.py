from collections import Counter
from random import Random
from uuid import uuid4

import pytest

from crusade.engine.pairing import Entrant, History, pair_season


def entrant(points=0, team="", player=None):
    return Entrant(uuid4(), player or uuid4(), team, points)


def club_of(size, seed=0):
    dice = Random(seed)
    return [entrant(dice.randrange(30)) for _ in range(size)]


def season(turnouts, history=None):
    return pair_season(turnouts, history or History(), Random(0).randrange)


def night_by_night(club, count):
    nights = []
    for _ in range(count):
        nights += season([club], History().after(*nights))
    return nights


def all_at_once(club, count):
    return season([club] * count)


def meetings(nights):
    return History().after(*nights).meetings


def pairs(night):
    return {frozenset(game) for game in night.games}


def test_the_closest_crusade_points_meet():
    low, high, lower, higher = club = [entrant(points) for points in (3, 20, 1, 25)]
    (night,) = season([club])
    assert pairs(night) == {frozenset((low, lower)), frozenset((high, higher))}


def test_a_new_opponent_matters_more_than_a_close_one():
    low, lower, _, _ = club = [entrant(points) for points in (3, 1, 20, 25)]
    history = History()
    history.add_meeting(low.force, lower.force)
    (night,) = season([club], history)
    assert frozenset((low, lower)) not in pairs(night)


def test_allies_take_byes_rather_than_meet():
    club = [entrant(team="imperium") for _ in range(3)] + [entrant(team="chaos")]
    nights = all_at_once(club, 3)
    assert [len(night.games) for night in nights] == [1, 1, 1]
    assert all(club[3] in game for night in nights for game in night.games)
    assert set(History().after(*nights).byes.values()) == {2}


def test_a_player_with_two_forces_plays_once_a_night_and_with_each_in_turn():
    player = uuid4()
    own = [entrant(player=player), entrant(40, player=player)]
    nights = night_by_night([*own, *club_of(5)], 4)
    for night in nights:
        assert len({side.player for game in night.games for side in game}) == 6
    games = History().after(*nights).games
    assert [games[side.force] for side in own] == [2, 2]


@pytest.mark.parametrize("pair", [all_at_once, night_by_night])
@pytest.mark.parametrize("size", [2, 3, 5, 6, 7, 8, 10, 13, 20])
def test_a_season_is_a_full_round_robin_with_byes_in_turn(pair, size):
    is_odd = size % 2
    for seed in range(3):
        nights = pair(club_of(size, seed), size - 1 + is_odd)
        assert Counter(meetings(nights).values()) == {1: size * (size - 1) // 2}
        assert list(History().after(*nights).byes.values()) == [1] * size * is_odd


def test_a_second_round_robin_follows_the_first():
    assert set(meetings(all_at_once(club_of(6), 10)).values()) == {2}


def test_two_teams_meet_every_opponent_once():
    club = [entrant(points, team) for points in range(5) for team in "ab"]
    assert Counter(meetings(all_at_once(club, 5)).values()) == {1: 25}


def test_nobody_is_paired_on_a_night_away():
    club = club_of(8)
    turnouts = [club, club[2:], club[:5], [], club[:1], club]
    nights = season(turnouts)
    for turnout, night in zip(turnouts, nights, strict=True):
        playing = [side for game in night.games for side in game]
        assert Counter(playing + night.byes) == Counter(turnout)
        assert len(night.games) == len(turnout) // 2
    assert set(meetings(nights).values()) == {1}
