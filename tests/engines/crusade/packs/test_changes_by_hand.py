"""A player can set any counter or tracker by hand, so a system must run on any value."""

import os

import pytest

from crusade.packs import catalogue
from tests.engines.crusade.packs.by_hand import scramble
from tests.engines.crusade.packs.random_play import RandomSeason

SEEDS = range(int(os.environ.get("PACK_SEEDS", "1")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("pack_id", catalogue.listed())
def test_a_system_runs_on_whatever_is_set_by_hand(pack_id, seed):
    season = RandomSeason(pack_id, seed)
    for _ in range(2):
        scramble(season)
        for outlook in catalogue.system_of(pack_id).outlooks:
            assert all(outlook(season.force.state))
        season.buy()
        season.play(1)
    assert (len(season.force.results), season.force.open_steps) == (2, [])
