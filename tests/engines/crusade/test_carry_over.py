"""A force carried over and played on ends as it would have in one long season, standings apart."""

from dataclasses import replace
from uuid import uuid4

import pytest

from crusade.engine import carry_over, facts
from tests.engines.crusade.club import Club
from tests.engines.crusade.seasons import CARD_TOTALS, LongSeason

FORCE = [
    "supply_limit",
    "supply_used",
    "requisition_points",
    "crusade_points",
    "counters",
    "extra_marks",
]
CARD = [
    *CARD_TOTALS, "name", "profile", "enhancement", "xp_cap", "rank", "scars", "pending_honours",
    "pending_tests", "legendary_veterans", "fate", "below_datasheet", "counters",
]  # fmt: skip


def start_the_next_season(season):
    """Move the forces to a new club. They keep their ids, so that the season can play on."""
    ended = season.club.state
    season.club = club = Club()
    club.write(facts.HouseRulesSet(id=uuid4(), pack=ended.pack))
    club.begin_chapter("Two", max((chapter.base_supply for chapter in ended.chapters), default=0))
    for force in season.forces:
        force.club = club
        state = ended.forces[force.id]
        same_ids = {card_id: card_id for card_id in state.cards}
        club.write(facts.ForceFounded(id=force.id, force=force.id))
        club.write(*carry_over.facts_for(state, force.id, same_ids, uuid4), override="Carried over")


def totals(season):
    forces = [*season.forces, season.club.force(name="Newcomers")]
    return (
        [[getattr(force, name) for name in FORCE] for force in forces],
        [[getattr(unit, name) for name in CARD] for unit in season.all_units],
        [[replace(honour, id=None) for honour in unit.honours] for unit in season.all_units],
    )


@pytest.mark.parametrize("seed", range(8))
def test_two_seasons_end_as_one_long_one(seed):
    unbroken = LongSeason(Club(), seed)
    broken = LongSeason(Club(), seed)
    for season in (unbroken, broken):
        season.play(2)
        season.settle_tests()
    start_the_next_season(broken)
    for season in (unbroken, broken):
        season.play(2)
    assert totals(broken) == totals(unbroken)
