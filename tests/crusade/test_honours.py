import pytest

from tests.clients import refused
from tests.crusade.club import CHARACTER

TITAN = {"keywords": ["VEHICLE", "TITANIC"], "weapons": ["Cannon"]}


def test_an_honour_has_to_be_earned(force):
    with refused("no-honour-owed"):
        force.add().trait(1)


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


def test_a_relic_needs_its_rank_and_exists_once(force):
    holder = force.add(xp=31, owed=True, keywords=CHARACTER)
    holder.take("relic", relic="sigil-of-sol")
    with refused("relic-rank"):
        force.add(xp=30, owed=True, keywords=CHARACTER).take("relic", relic="shadesplinter-cloak")
    heir = force.add(xp=31, owed=True, keywords=CHARACTER)
    with refused("relic-held"):
        heir.take("relic", relic="sigil-of-sol")
    force.api.delete(holder.path)
    assert heir.take("relic", relic="sigil-of-sol")["crusade_points"] == 2


def test_a_relic_keeps_its_keyword_limits(force):
    with refused("relic-keyword"):
        force.add(xp=31, owed=True, keywords=CHARACTER).take("relic", relic="shard-of-dying-light")


@pytest.mark.parametrize(
    ("keywords", "tables"),
    [
        (["INFANTRY", "CHARACTER"], {"infantry", "character"}),
        (["CHARACTER", "MONSTER"], {"character", "vehicle"}),
        (["BEAST"], set()),
    ],
)
def test_trait_tables_follow_keywords(force, keywords, tables):
    unit = force.add(xp=6, owed=True, keywords=keywords)
    for table in ("character", "vehicle", "infantry", "mounted"):
        path, pick = f"{unit.path}honours/?dry_run=true", {"kind": "trait", "table": table}
        if table in tables:
            force.api.post(path, pick, roll=1)
        else:
            with refused("trait-table"):
                force.api.post(path, pick, roll=1)
    assert unit.take("weapon-modification", weapon="Claws", rolls=[1, 2])["crusade_points"] == 1


def test_a_titanic_character_doubles_all_but_its_relics(force):
    titan = force.add(xp=51, owed=True, keywords=["CHARACTER", "VEHICLE", "TITANIC"])
    titan.trait(1, "vehicle")
    titan.take("weapon-modification", weapon="Cannon", rolls=[1, 2])
    titan.take("relic", relic="master-crafted-armour")
    titan.take("relic", relic="sigil-of-sol")
    force.fight(titan.falls(scar="fatigued"))
    assert titan.crusade_points == force.crusade_points == 6


def test_a_titanic_units_crusade_points_through_its_life(force):
    titan = force.add(xp=16, owed=True, **TITAN)
    points = [titan.trait(1, "vehicle")["crusade_points"]]
    titan.take("weapon-modification", weapon="Cannon", rolls=[1, 2])
    points.append(titan.crusade_points)
    force.fight(titan.falls(scar="fatigued"))
    points.append(titan.crusade_points)
    force.fight(titan.falls(honour=titan.honours[0]["id"]))
    assert [*points, titan.crusade_points] == [2, 4, 3, 1]


def test_a_full_card_drops_an_honour_or_declines(force):
    squad = force.add(xp=16, traits=[1, 2])
    squad.adjust(pending_honours=3)
    squad.trait(3)
    with refused("honour-limit"):
        squad.trait(4)
    squad.trait(4, replaces=squad.honours[0]["id"])
    force.api.post(f"{squad.path}honours/decline/")
    assert (len(squad.honours), squad.crusade_points, squad.pending_honours) == (3, 3, 0)


def test_an_officer_overrides_with_a_reason_and_a_player_cannot(club, force):
    squad, pick = force.add(), {"kind": "trait", "table": "infantry", "roll": 1}
    with refused(403):
        force.api.post(f"{squad.path}honours/", pick, override="Please")
    club.api.post(f"{squad.path}honours/", pick, override="Painting prize")
    assert (squad.crusade_points, force.flags) == (1, [])
    assert club.api.all(f"{club.path}entries/")[-1]["reason"] == "Painting prize"
    assert squad.adjust(xp=6)["pending_honours"] == 1
