from itertools import combinations
from random import Random

import pytest

from crusade.engine.tables.territories import MAP_SIZE, MOST_TERRITORIES
from crusade.engine.war.links import steps_from
from crusade.engine.war.map_generator import generate, home_grounds


def dice(seed=0):
    return Random(seed).random


@pytest.mark.parametrize("kind", ["hexes", "stars"])
@pytest.mark.parametrize("size", [2, 3, 7, 60, 71, MOST_TERRITORIES])
def test_a_map_is_connected_and_no_two_territories_are_alike(kind, size):
    for seed in range(3):
        places = generate(kind, size, dice(seed))
        assert len(steps_from(0, [place.neighbours for place in places])) == size
        assert len({place.name for place in places}) == size
        assert len({(place.x, place.y) for place in places}) == size
        for position, place in enumerate(places):
            assert 0 < place.x < MAP_SIZE
            assert 0 < place.y < MAP_SIZE
            assert all(position in places[other].neighbours for other in place.neighbours)


def test_a_seed_decides_the_map():
    assert generate("stars", 20, dice(1)) == generate("stars", 20, dice(1))
    assert generate("stars", 20, dice(1)) != generate("stars", 20, dice(2))


@pytest.mark.parametrize(("sides", "least"), [(2, 8), (4, 5), (12, 2), (60, 1)])
def test_home_grounds_are_far_apart(sides, least):
    places = generate("hexes", 60, dice())
    links = [place.neighbours for place in places]
    homes = home_grounds(places, sides, dice())
    assert len(homes) == sides
    assert min(steps_from(one, links)[other] for one, other in combinations(homes, 2)) >= least
