import pytest

from tests.engines.crusade.club import Club
from tests.engines.crusade.seasons import CARD_TOTALS, Season, misremembered, sums

FORCE_TOTALS = ["requisition_points", "supply_limit", "supply_used", "results", "score"]


@pytest.mark.parametrize("seed", range(6))
def test_every_total_is_the_sum_of_its_lines(club, seed):
    season = Season(club, seed)
    for _ in range(8):
        season.play(1)
        assert all(0 <= force.requisition_points <= 10 for force in season.forces)

    for force in season.forces:
        assert force.results
        for total in ("requisition_points", "supply_limit"):
            assert sums(force.history)[total] == getattr(force, total)
        assert force.supply_used == sum(card.points for card in force.serving)
    for unit in season.all_units:
        for total in CARD_TOTALS:
            assert sums(unit.history)[total] == getattr(unit, total)


@pytest.mark.parametrize("seed", range(6))
def test_voiding_the_last_battle_restores_the_state_before_it(club, seed):
    season = Season(club, seed)
    season.play(3)
    before = club.state
    battle = club.record(*season.sides(), override="Every unit fights")
    assert club.state != before
    club.void(battle.id)
    assert club.state == before


def totals(season):
    forces = [[getattr(force, total) for total in FORCE_TOTALS] for force in season.forces]
    cards = [[getattr(unit, total) for total in CARD_TOTALS] for unit in season.all_units]
    owed = [unit.pending_honours for unit in season.all_units]
    names = [[held.name for held in unit.honours + unit.scars] for unit in season.all_units]
    return forces, cards, owed, names


def test_a_correction_with_no_flag_equals_a_ledger_entered_right():
    compared = 0
    for seed in range(8):
        mistaken = Season(Club(), seed)
        true_sides = mistaken.sides()
        battle = mistaken.club.record(*misremembered(true_sides, seed))
        mistaken.play(3)
        flags_before = set(mistaken.club.flags)
        mistaken.club.correct(battle, *true_sides)
        if set(mistaken.club.flags) <= flags_before:
            right = Season(Club(), seed)
            right.club.record(*right.sides())
            right.play(3, only=mistaken.accepted)
            assert totals(mistaken) == totals(right), seed
            compared += 1
    assert compared >= 3
