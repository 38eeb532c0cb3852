"""Marks as databases hold them, with the totals that they must keep."""

from tests.engines.dominatus.table import Table, refuses


def stored(mission, marks):
    table = Table(mission)
    table.marks = marks
    return table


def test_fixed_cards_keep_their_total_and_overspent_cp_its_figure():
    marks = {
        "0.0.ready": 1,
        "0.0.cp": -1,
        "0.0.bring-it-down.fixed": 1,
        "0.1.bring-it-down.fixed-1": 1,
        "0.1.rescue-survivors.3": 1,
        "0.2.bring-it-down.fixed-1": 4,
        "0.4.bring-it-down.fixed-1": 1,
        "0.6.primary": 2,
    }
    score = stored("rescue-survivors", marks).score
    assert (score.total, score.primary, score.secondary, score.cp) == (35, 5, 20, -1)


def test_a_swap_keeps_its_total_and_the_card_that_it_drew():
    marks = {
        "0.0.ready": 1,
        "0.2.cleanse.drawn": 1,
        "0.2.cleanse.swapped": 1,
        "0.2.a-grievous-blow.drawn": 1,
        "0.2.replacing-cleanse.a-grievous-blow": 1,
        "0.3.no-prisoners.drawn": 1,
        "0.4.no-prisoners.1": 1,
        "0.4.secondary": 10,
        "1.1.command": 1,
        "1.5.command": 1,
    }
    table = stored("unstoppable-force", marks)
    assert (table.score.total, table.score.secondary, table.score.cp) == (22, 12, 1)
    assert refuses("one-swap", table, "3.a-grievous-blow.swapped")
    assert table.tap("2.cleanse.swapped", 0).hand(2) == ["cleanse"]
