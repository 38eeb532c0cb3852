"""The Tactical hand: swaps, redraws and real decks."""

import pytest

from tests.engines.dominatus.table import Table, refuses


def dealt():
    """A Grievous Blow and A Tempting Target, with Assassination on top of the deck."""
    return Table().tap("1.draw")


@pytest.mark.parametrize("fate", ["swapped", "redrawn"])
def test_a_card_that_was_replaced_cannot_score_or_go_back(fate):
    table = dealt().tap(f"1.a-grievous-blow.{fate}").tap("1.assassination.1")
    assert refuses("already-replaced", table, "1.a-grievous-blow.1")
    assert refuses("already-replaced", table, "1.a-grievous-blow.drawn", 0)


def test_a_swap_in_a_later_round_holds_in_the_earlier_ones():
    table = dealt().tap("2.draw").tap("2.a-tempting-target.swapped")
    assert refuses("already-replaced", table, "1.a-tempting-target.1")
    assert refuses("already-replaced", table, "1.a-tempting-target.discarded")


@pytest.mark.parametrize("use", ["1.assassination.1", "2.assassination.discarded"])
def test_a_swap_cannot_be_taken_back_once_its_card_is_used(use):
    table = dealt().tap("1.a-tempting-target.swapped").tap(use)
    assert refuses("replacement-used", table, "1.a-tempting-target.swapped", 0)
    assert table.tap(use, 0).tap("1.a-tempting-target.swapped", 0).marks == dealt().marks


def test_a_swap_before_the_draw_leaves_the_draw_whole():
    table = dealt().tap("2.a-tempting-target.swapped").tap("2.draw")
    assert table.hand(3) == ["a-grievous-blow", "assassination", "beacon", "behind-enemy-lines"]


@pytest.mark.parametrize(
    "fate", ["bring-it-down.redrawn", "bring-it-down.swapped", "forward-position.redrawn"]
)
def test_replacing_a_card_from_a_real_deck_asks_which_came(fate):
    table = Table().tap("1.bring-it-down.drawn").tap("1.forward-position.drawn").tap(f"1.{fate}")
    assert (len(table.hand(2)), table["1.asking"]) == (1, 1)
    table.tap("1.outflank.drawn")
    assert (len(table.hand(2)), table["1.asking"], table["1.to-draw"]) == (2, 0, 0)


def test_taking_back_a_swap_returns_a_card_that_was_named_for_it():
    table = Table().tap("1.beacon.drawn").tap("1.plunder.drawn")
    before = table.marks
    table.tap("1.beacon.swapped").tap("1.outflank.drawn")
    assert table.tap("1.beacon.swapped", 0).marks == before


def test_a_replacement_that_is_shuffled_back_passes_on_its_place():
    table = dealt().tap("1.a-tempting-target.swapped").tap("1.assassination.drawn", 0)
    table.tap("1.forward-position.drawn").tap("1.forward-position.redrawn").tap("1.beacon.drawn")
    assert table.tap("1.a-tempting-target.swapped", 0).hand(2) == dealt().hand(2)


@pytest.mark.parametrize("card", ["defend-stronghold", "behind-enemy-lines", "forward-position"])
def test_some_redraws_are_for_round_1_only(card):
    assert f"1.{card}.redrawn" in Table().tap(f"1.{card}.drawn").offered
    assert refuses("not-offered", Table().tap(f"3.{card}.drawn"), f"3.{card}.redrawn")


@pytest.mark.parametrize(("card", "other"), [("cleanse", "plunder"), ("plunder", "cleanse")])
def test_cleanse_and_plunder_are_redrawn_only_while_the_other_is_held(card, other):
    table = Table().tap(f"2.{card}.drawn")
    assert f"2.{card}.redrawn" not in table.offered
    assert f"2.{card}.redrawn" in table.tap(f"1.{other}.drawn").offered
    assert f"2.{card}.redrawn" not in table.tap(f"1.{other}.1").offered


def test_a_card_is_redrawn_only_as_it_is_drawn():
    assert refuses("not-offered", dealt(), "2.a-grievous-blow.redrawn")


def test_cp_that_a_player_does_not_have_cannot_be_spent():
    table = Table().tap("1.command").tap("1.command", side=1)
    assert refuses("not-enough-cp", table, "1.spent", 3)
    assert table.tap("0.cp").tap("1.spent", 3).score.cp == 0
    assert refuses("not-enough-cp", table, "2.spent", 1, "add")


def test_any_other_way_below_0_cp_is_queried_and_can_be_mended():
    table = Table().tap("1.command").tap("1.spent").tap("0.cp", -2)
    assert (table.score.cp, table["overspent"]) == (-2, 1)
    assert table.tap("1.spent", 0).tap("2.command")["overspent"] == 0
