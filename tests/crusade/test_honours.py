"""Battle Honours through the API. Their rules are tested in `tests/engines`."""

from tests.clients import refused
from tests.crusade.club import CHARACTER


def test_a_typed_duplicate_is_refused_and_the_app_rolls_again(force, app_dice):
    squad = force.add(xp=16, traits=[3], owed=True)
    with refused("duplicate-honour"):
        squad.trait(3)
    app_dice += [3, 3, 5]
    squad.take("trait", table="infantry")
    assert [h["slug"] for h in squad.honours] == ["obdurate-obedience", "only-the-swift-survive"]


def test_a_modification_is_two_results_in_one_slot(force, app_dice):
    squad = force.add(xp=16, owed=True, weapons=["Bolt rifle", "Knife"])
    with refused("double-rolled"):
        squad.take("weapon-modification", weapon="Bolt rifle", rolls=[4, 4])
    app_dice += [4, 4, 2, 5]
    squad.take("weapon-modification", weapon="Bolt rifle")
    assert [h["name"] for h in squad.honours] == ["Bolt rifle: Brutal and Heirloom"]
    assert squad.crusade_points == 1
    with refused("weapon-taken"):
        squad.take("weapon-modification", weapon="bolt rifle", rolls=[1, 2])


def test_an_officer_overrides_with_a_reason_and_a_player_cannot(club, force):
    squad = force.add()
    pick = {"kind": "trait", "table": "infantry", "roll": 1}
    with refused(403):
        force.api.post(f"{squad.path}honours/", pick, override="Please")
    club.api.post(f"{squad.path}honours/", pick, override="Painting prize")
    assert (squad.crusade_points, force.flags) == (1, [])
    assert club.api.all(f"{club.path}entries/")[-1]["reason"] == "Painting prize"
    assert squad.adjust(xp=6)["pending_honours"] == 1


def test_a_relic_takes_the_place_of_an_honour_on_a_full_card(force):
    hero = force.add(xp=31, traits=[1, 2, 3], keywords=CHARACTER)
    hero.adjust(pending_honours=4)
    for roll in (1, 2, 3):
        hero.trait(roll, "character")
    with refused("honour-limit"):
        hero.take("relic", relic="sigil-of-sol")
    card = hero.take("relic", relic="sigil-of-sol", replaces=hero.honours[0]["id"])
    assert (len(card["honours"]), card["crusade_points"], force.crusade_points) == (6, 7, 7)


def test_a_dry_run_checks_a_pick_and_takes_nothing(force):
    squad = force.add(xp=6, owed=True)
    path = f"{squad.path}honours/?dry_run=true"
    with refused("trait-table"):
        force.api.post(path, kind="trait", table="vehicle", roll=1)
    force.api.post(path, kind="trait", table="infantry", roll=1)
    assert (squad.honours, squad.pending_honours) == ([], 1)
