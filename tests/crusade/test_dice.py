"""The app's dice cannot be fished for."""

import pytest

from tests.clients import refused


@pytest.fixture
def squad(force):
    return force.add()


def mustered(club, force, squad):
    side, _ = club.plan(force, "A guest")
    return side, force.api.put(f"{side}muster/", units=[squad.does()])["side"]["battle"]


def test_a_roll_outlives_a_reload_and_a_deleted_draft(club, force, squad, app_dice):
    app_dice.append(1)
    side, battle = mustered(club, force, squad)
    assert [force.api.post(f"{side}rolls/", card=squad.id)["roll"] for _ in range(2)] == [1, 1]
    force.api.delete(f"battles/{battle}/")
    with refused("roll-stands"):
        force.fight(squad.falls(roll=6))
    force.fight(squad.does(destroyed=True))
    assert squad.pending_tests == 1


def test_the_next_battle_gets_its_own_roll(force, squad, app_dice):
    app_dice += [5, 6]
    battles = [force.fight(squad.does(destroyed=True)) for _ in range(2)]
    assert [b["sides"][0]["units"][0]["out_of_action"]["roll"] for b in battles] == [5, 6]


def test_a_dry_run_rolls_and_stores_nothing(club, force, squad, app_dice):
    before = club.api.get(f"{club.path}entries/")["count"]
    body = force.against_guest(squad.does(destroyed=True, kills=3))
    changes = force.api.post("battles/?dry_run=true", body)["changes"]
    assert {"field": "xp", "before": 0, "after": 2}.items() <= next(
        change for change in changes if change["field"] == "xp"
    ).items()
    assert (squad.xp, club.api.get(f"{club.path}entries/")["count"]) == (0, before)


def test_a_refusal_comes_before_any_roll(force, squad, app_dice):
    with refused("cannot-be-marked"):
        force.fight(squad.does(destroyed=True, marked=True, out_of_action={"scar": "disgraced"}))


def test_a_correction_keeps_the_roll(club, force, squad, app_dice):
    app_dice.append(4)
    battle = force.fight(squad.does(destroyed=True))
    fixed = club.correct(battle, force.against_guest(squad.does(destroyed=True, kills=1)))
    assert fixed["sides"][0]["units"][0]["out_of_action"]["roll"] == 4


def test_a_campaign_can_refuse_typed_dice(club, force, squad):
    club.api.patch(club.path, app_dice_only=True)
    with refused("app-dice-only"):
        force.fight(squad.falls(roll=6))
    with refused("app-dice-only"):
        force.add(xp=6, owed=True).trait(1)


def test_choosing_an_honour_again_finds_its_own_roll(club, force, app_dice):
    squad = force.add(xp=16, owed=True)
    app_dice += [1, 2]
    first, _ = (squad.take("trait", table="infantry")["honours"][0] for _ in range(2))
    club.rule_on(first["id"], "void")
    assert squad.take("trait", table="infantry")["honours"][-1]["slug"] == first["slug"]
