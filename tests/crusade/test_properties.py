from collections import Counter

import pytest

from tests.crusade.seasons import Season

CARD_TOTALS = [
    "xp", "kills", "battles_fought", "battles_survived", "times_marked", "points", "crusade_points",
]  # fmt: skip


def sums(history):
    totals = Counter()
    for occasion in history:
        for line in occasion["lines"]:
            totals[line["total"]] += line["amount"]
    return totals


@pytest.mark.parametrize("seed", range(6))
def test_a_season_keeps_its_books_straight(club, seed):
    season = Season(club, seed)
    for _ in season.play(8):
        assert all(0 <= force.requisition_points <= 10 for force in season.forces)

    assert club.differences() == []
    for force, units in season.units.items():
        books = force.read()
        assert books["battle_tally"] > 0
        for total in ("requisition_points", "supply_limit"):
            assert sums(books["history"])[total] == books[total]
        assert books["supply_used"] == sum(card["points"] for card in books["cards"])
        for card in (unit.read() for unit in units):
            assert all(sums(card["history"])[total] == card[total] for total in CARD_TOTALS)


@pytest.mark.parametrize("seed", range(6))
def test_voiding_the_last_battle_restores_the_state_before_it(club, seed):
    season = Season(club, seed)
    list(season.play(3))
    everything = [*season.forces, *(unit for units in season.units.values() for unit in units)]
    before = [thing.read() for thing in everything]
    club.void(club.record(*season.sides(), override="Every unit fights"))
    assert [thing.read() for thing in everything] == before
