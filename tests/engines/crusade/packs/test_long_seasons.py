"""PACK_SEEDS long seasons for each pack. Without it, one pack plays one, briefly."""

import os

import pytest

from crusade.engine.fold import fold
from crusade.packs import catalogue
from tests.engines.crusade.club import CORE_RULES
from tests.engines.crusade.packs.long_play import play_long_season
from tests.engines.crusade.seasons import CARD_TOTALS, sums

IS_A_LONG_RUN = "PACK_SEEDS" in os.environ
PACK_IDS = list(catalogue.listed()) if IS_A_LONG_RUN else ["orks"]
BATTLES = 12 if IS_A_LONG_RUN else 2


@pytest.mark.parametrize("seed", range(int(os.environ.get("PACK_SEEDS", "1"))))
@pytest.mark.parametrize("pack_id", PACK_IDS)
def test_every_step_of_a_long_season_ends_and_the_totals_add_up(pack_id, seed):
    season = play_long_season(pack_id, seed, BATTLES)

    assert (len(season.force.results), season.force.open_steps) == (BATTLES, [])
    assert season.club.state == fold(CORE_RULES, season.club.story)
    for unit in season.units:
        assert all(sums(unit.history)[total] == getattr(unit, total) for total in CARD_TOTALS)
