from collections import Counter

import pytest

from tests.crusade.club import Club
from tests.crusade.seasons import Season, misremembered

FORCE_TOTALS = ["requisition_points", "supply_limit", "supply_used", "wins", "score"]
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


def totals(season):
    forces = [{key: force.read()[key] for key in FORCE_TOTALS} for force in season.forces]
    cards = [unit.read() for units in season.units.values() for unit in units]
    names = [[held["name"] for held in card["honours"] + card["scars"]] for card in cards]
    return (
        forces,
        names,
        [[card[key] for key in (*CARD_TOTALS, "pending_honours")] for card in cards],
    )


def test_a_correction_with_no_flag_equals_a_ledger_entered_right(db):
    compared = 0
    for seed in range(8):
        mistaken, right = Season(Club(), seed), Season(Club(), seed)
        true_sides = mistaken.sides()
        battle = mistaken.club.record(*misremembered(true_sides, seed))
        right.club.record(*right.sides())
        list(mistaken.play(3))
        body = {"points_limit": 1000, "sides": true_sides}
        if not mistaken.club.correct(battle, body)["flags_raised"]:
            list(right.play(3, only=mistaken.accepted))
            assert totals(mistaken) == totals(right), seed
            compared += 1
    assert compared >= 3
