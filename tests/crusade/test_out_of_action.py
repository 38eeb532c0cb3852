"""Out of Action tests through the API. Their rules are tested in `tests/engines`."""

from tests.clients import refused


def test_a_rolled_scar_is_never_a_duplicate(force, app_dice):
    squad = force.add()
    force.fight(squad.falls(scar_roll=3))
    app_dice += [3, 6]
    force.fight(squad.falls(consequence="scar"))
    assert squad.scar_slugs == ["fatigued", "deep-scars"]


def test_a_typed_roll_is_judged_with_the_units_scars(force):
    weary = force.add()
    force.fight(weary.falls(scar="battle-weary"))
    side, _ = force.fight(weary.falls(2), force.add().falls(2))["sides"]
    assert [unit["out_of_action"]["passed"] for unit in side["units"]] == [False, True]


def test_a_blow_takes_the_honour_named_in_the_report_or_after_it(force):
    squad = force.add(xp=16, traits=[1, 2])
    first, second = (honour["id"] for honour in squad.honours)
    force.fight(squad.falls(consequence="devastating-blow"))
    assert squad.pending_tests == 1
    squad.settle(honour=first)
    assert [honour["id"] for honour in squad.honours] == [second]
    force.fight(squad.falls(honour=second))
    assert (squad.honours, squad.pending_tests) == ([], 0)


def test_a_scar_chosen_later_changes_the_rows_of_its_battle(club, force):
    squad = force.add(xp=5)
    force.fight(squad.falls() | {"marked": True})
    squad.trait(1)
    with refused("blow-needs-honour"):
        squad.settle(honour=squad.honours[0]["id"])
    squad.settle(scar="disgraced")
    assert (squad.xp, squad.times_marked, squad.pending_tests) == (6, 0, 0)
    assert club.differences() == []


def test_a_unit_lost_for_good_leaves_the_order_of_battle(force):
    squad = force.add()
    for scar in ("fatigued", "deep-scars", "crippling-damage"):
        force.fight(squad.falls(scar=scar))
    assert squad.crusade_points == -3
    with refused("scar-limit"):
        force.fight(squad.falls(scar="disgraced"))
    force.fight(squad.falls())
    assert (squad.removed, force.supply_used, force.cards) == (True, 0, [])
