"""One seeded season for each property in `tests/engines`, to hold the stored rows to it too."""

from tests.crusade.club import Club
from tests.engines.crusade.seasons import CARD_TOTALS, Season, misremembered, sums

FORCE_TOTALS = ["requisition_points", "supply_limit", "supply_used", "wins", "score"]


def test_a_seasons_rows_equal_a_fold_and_the_sum_of_their_lines(club):
    season = Season(club, seed=0)
    season.play(8)

    assert club.differences() == []
    for force in season.forces:
        row = force.read()
        assert row["battle_tally"] > 0
        for total in ("requisition_points", "supply_limit"):
            assert sums(row["history"])[total] == row[total]
        assert row["supply_used"] == sum(card["points"] for card in row["cards"])
    for unit in season.all_units:
        card = unit.read()
        assert all(sums(card["history"])[total] == card[total] for total in CARD_TOTALS)


def test_voiding_the_last_battle_restores_the_rows_before_it(club):
    season = Season(club, seed=5)
    season.play(3)
    resources = [*season.forces, *season.all_units]
    before = [resource.read() for resource in resources]
    club.void(club.record(*season.sides(), override="Every unit fights"))
    assert [resource.read() for resource in resources] == before


def totals(season):
    forces = [force.read() for force in season.forces]
    cards = [unit.read() for unit in season.all_units]
    return (
        [[force[total] for total in FORCE_TOTALS] for force in forces],
        [[card[total] for total in (*CARD_TOTALS, "pending_honours")] for card in cards],
        [[held["name"] for held in card["honours"] + card["scars"]] for card in cards],
    )


def test_a_correction_with_no_flag_equals_a_ledger_entered_right(db):
    seed = 0
    mistaken = Season(Club(), seed)
    true_sides = mistaken.sides()
    battle = mistaken.club.record(*misremembered(true_sides, seed))
    mistaken.play(3)
    corrected = mistaken.club.correct(battle, {"points_limit": 1000, "sides": true_sides})
    assert not corrected["flags_raised"]

    right = Season(Club(), seed)
    right.club.record(*right.sides())
    right.play(3, only=mistaken.accepted)
    assert totals(mistaken) == totals(right)
    assert mistaken.club.differences() == []
