import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dominatus.engine.cards import deck
from dominatus.engine.facts import Given
from dominatus.engine.scoring import Tally
from tests.engines.dominatus.table import Table, refuses
from warledger.core.facts import Refused


def test_17_vp_in_one_round_scores_15():
    table = Table().tap("2.battlefield-dominance.1").tap("2.battlefield-dominance.2", 5)
    assert table.score.primary_by_round[2] == Tally(scored=15, earned=17)


def test_the_primary_stops_at_45_and_battle_ready_adds_10():
    table = Table().tap("0.ready")
    for page in (2, 3, 4, 5):
        table.tap(f"{page}.battlefield-dominance.2", 4)
    assert (table.score.primary_by_round[5], table.score.total) == (Tally(9, 12), 55)


def test_end_of_battle_vp_skip_only_the_round_cap():
    table = Table("ash-and-rubble").tap("6.ash-and-rubble.3", 3)
    assert table.score.primary == 30
    table.tap("2.ash-and-rubble.2", 3).tap("3.ash-and-rubble.2", 1)
    assert table.score.primary_by_round[6] == Tally(25, 30)


def test_a_line_is_offered_only_in_its_rounds():
    assert refuses("not-offered", Table(), "1.battlefield-dominance.2")
    assert refuses("not-offered", Table(), "3.battlefield-dominance.1")
    assert refuses("out-of-range", Table(), "1.battlefield-dominance.1", 2)


def test_only_one_of_either_or_lines_scores():
    table = Table("triangulation")
    totals = [table.tap(f"2.triangulation.{line}").score.primary for line in (2, 4, 3)]
    assert totals == [3, 10, 6]


def test_a_cumulative_line_needs_the_one_above():
    table = Table().tap("2.battlefield-dominance.3", 2)
    assert table.score.primary == 2 * 3 + 2 * 2
    assert table.tap("2.battlefield-dominance.2", -1, "add").score.primary == 3 + 2
    assert table.tap("2.battlefield-dominance.2", 0).marks == {}


def test_a_line_for_either_turn_scores_twice_a_round():
    assert Table("punishment").tap("1.punishment.1").tap("1.punishment.their-1").score.primary == 10


def test_manual_lines_obey_their_caps():
    table = Table().tap("1.primary", 20).tap("1.secondary", 16).tap("6.other", -4)
    assert (table.score.primary, table.score.secondary, table.score.total) == (15, 15, 26)


def test_a_fixed_card_stops_at_20_and_secondaries_at_15_a_round():
    table = Table().tap("0.bring-it-down.fixed").tap("0.assassination.fixed")
    assert refuses("fixed-limit", table, "0.a-grievous-blow.fixed")
    for page in (1, 2):
        table.tap(f"{page}.bring-it-down.fixed-1", 4)
    table.tap("2.assassination.fixed-their-1")
    assert list(table.score.secondary_by_round.values())[:2] == [Tally(15, 16), Tally(8, 19)]


def test_secondaries_stop_at_45():
    table = Table()
    for page in (1, 2, 3, 4):
        table.tap(f"{page}.secondary", 14)
    assert table.score.secondary == 45


def test_two_cards_are_drawn_however_often_it_is_pressed():
    table = Table().tap("1.draw").tap("1.draw")
    assert (table.hand(1), table.score.cp) == (["a-grievous-blow", "a-tempting-target"], 1)


def test_scoring_a_tactical_card_discards_it():
    table = Table().tap("1.no-prisoners.drawn").tap("3.no-prisoners.1", 3)
    assert (table.score.secondary, table.hand(3), table.hand(4)) == (5, ["no-prisoners"], [])
    assert table.tap("3.no-prisoners.1", 0).tap("1.no-prisoners.drawn", 0).marks == {}


def test_no_stray_tap_takes_away_what_a_card_scored():
    table = Table().tap("1.no-prisoners.drawn").tap("3.no-prisoners.1")
    for stray in ("3.no-prisoners.discarded", "1.no-prisoners.swapped", "2.no-prisoners.1"):
        assert refuses("already-scored", table, stray)
    assert refuses("already-scored", table, "1.no-prisoners.drawn", 0)
    assert refuses("fixed-limit", table, "0.assassination.fixed")


@pytest.mark.parametrize("instead", [("swapped", 0), ("discarded", 1)])
def test_taking_back_a_swap_returns_the_card_that_it_drew(instead):
    table = Table().tap("1.draw").tap("1.a-tempting-target.swapped")
    table.tap(f"1.a-tempting-target.{instead[0]}", instead[1])
    assert table.hand(1) == ["a-grievous-blow", "a-tempting-target"]


def test_a_tactical_card_scores_by_one_line():
    table = Table().tap("1.display-of-might.drawn")
    assert table.tap("1.display-of-might.1").tap("1.display-of-might.2").score.secondary == 5


def test_discarding_gives_1_cp_in_all_within_the_limit_for_a_round():
    table = Table().tap("1.draw").tap("1.command", side=1)
    table.tap("1.a-grievous-blow.discarded").tap("1.a-tempting-target.discarded").tap("1.gained")
    assert (table.score.cp, table.hand(2), table.tap("1.spent", 2).score.cp) == (3, [], 1)


def test_one_card_a_battle_is_swapped_for_1_cp():
    table = Table().tap("1.draw").tap("1.a-tempting-target.swapped")
    assert (table.score.cp, table.hand(2)) == (0, ["a-grievous-blow", "assassination"])
    assert refuses("one-swap", table, "1.assassination.swapped")


def test_a_redraw_is_free_and_some_cards_go_back_in_the_deck():
    table = Table().tap("1.draw").tap("1.a-grievous-blow.redrawn")
    table.tap("1.assassination.drawn", 0).tap("1.forward-position.drawn")
    table.tap("1.forward-position.redrawn").tap("1.draw")
    assert (table.score.cp, table.hand(2)) == (1, ["a-tempting-target", "assassination"])
    assert (table["forward-position.in-deck"], table["a-grievous-blow.in-deck"]) == (1, 0)


@pytest.mark.parametrize(("keywords", "cp"), [((), 1), (("WARLORD",), 2)])
def test_high_strategy_gives_starting_cp(keywords, cp):
    upgrade = Given(card="high-strategy", unit="Captain", keywords=keywords)
    assert Table(upgrades=[upgrade]).score.cp == cp


def test_the_35_vp_condition_counts_vp_after_caps():
    table = Table("slay-the-tyrant").tap("1.primary", 20).tap("2.primary", 20).tap("3.primary", 4)
    assert (table.score.by_vp, table.score.agenda_achieved) == (False, 0)
    assert table.tap("3.primary", 5).score.agenda_achieved == 1
    assert table.tap("6.slay-the-tyrant.first-1").score.agenda_achieved == 1
    assert table.tap("6.slay-the-tyrant.second-1").score.agenda_achieved == 2


def test_a_primary_gives_no_agenda_card():
    assert Table().tap("6.primary", 45).score.agenda_achieved == 0


def tap_any_offered_cell(table, random):
    """Trying cells until one is offered is far quicker than working out which ones are."""
    cells = table.cells
    while True:
        try:
            table.tap(random.choice(cells), random.randint(-2, 9), "add")
        except Refused as refusal:
            if refusal.problems[0].rule == "not-offered":
                continue
        return


@settings(max_examples=15)
@given(st.sampled_from([*deck().primary, *deck().agenda]), st.randoms(use_true_random=True))
def test_no_taps_can_pass_a_cap(mission, random):
    table = Table(mission)
    for _ in range(60):
        tap_any_offered_cell(table, random)
    score = table.score
    for by_round in (score.primary_by_round, score.secondary_by_round):
        assert all(0 <= by_round[page].scored <= 15 for page in range(1, 6))
    assert max(score.primary, score.secondary) <= 45
