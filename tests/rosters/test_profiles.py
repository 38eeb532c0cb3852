"""A file's own stats, weapon profiles and abilities, and any list's weapon counts."""

import pytest

from tests.rosters import builders
from tests.rosters.tree_exports import (
    ability,
    as_json,
    as_xml,
    force,
    gun,
    model,
    pick,
    profile,
    roster,
    statline,
)
from warledger.core.stats import ModelStats, WeaponProfile
from warledger.rosters import read_roster
from warledger.rosters.trees import profiles, tree


@pytest.fixture(params=[as_xml, as_json])
def read(request):
    return lambda *units, **head: read_roster(request.param(roster(force(*units), **head)))


def overlord(*wargear, profiles=()):
    return model("Overlord", *wargear, pts=85, profiles=[statline("Overlord"), *profiles])


def armed(name, *profiles, **fields):
    return pick(name, profiles=list(profiles) or [gun(name)], **fields)


def block_of(army):
    return army.units[0].stat_block


def test_a_unit_has_the_files_profiles(read):
    unit = overlord(
        armed("Tachyon arrow", gun("Tachyon arrow", Keywords="One Shot, Anti-Vehicle 2+")),
        pick("Resurrection orb", profiles=[ability("Resurrection Orb")]),
        pick("Veil of Darkness", pts=20, group="Enhancements", profiles=[ability("Veil")]),
        profiles=[ability("My Will Be Done")],
    )
    unit["rules"] = [{"name": "Leader"}, {"name": "Anti-"}, {"name": "Unseen", "hidden": True}]
    block = block_of(read(unit))
    assert block.stats == (
        ModelStats(name="Overlord", M='7"', T="9", Sv="2+", W="8", Ld="6+", OC="3"),
    )
    assert block.weapon_profiles == (
        WeaponProfile(
            weapon="Tachyon arrow",
            range='30"',
            A="D6+1",
            skill="3+",
            S="7",
            AP="-1",
            D="2",
            keywords=("One Shot", "Anti-Vehicle 2+"),
        ),
    )
    assert block.abilities == ("Leader", "My Will Be Done", "Resurrection Orb")


@pytest.mark.parametrize(
    ("system", "edition"),
    [
        ("Warhammer 40,000 10th Edition", "10th"),
        ("Warhammer 40,000 (11th Edition)", "11th"),
        ("Warhammer 40,000", ""),
    ],
)
def test_the_edition_is_the_files(read, system, edition):
    army = read(overlord(), system=system)
    assert (army.edition, block_of(army).edition) == (edition, edition)


@pytest.mark.parametrize(
    ("names", "modes"),
    [
        (["➤ Heat ray - dispersed", "➤ Heat ray - focused"], ["Dispersed", "Focused"]),
        (["Heat ray (dispersed)", "Heat ray (focused)"], ["Dispersed", "Focused"]),
        (["Lens", "Blade"], ["Lens", "Blade"]),
        (["Heat rey"], [""]),
    ],
)
def test_profiles_go_under_the_name_of_their_weapon(read, names, modes):
    block = block_of(read(overlord(armed("2x Heat ray", *map(gun, names)))))
    assert [(row.weapon, row.mode) for row in block.weapon_profiles] == [
        ("Heat ray", mode) for mode in modes
    ]


@pytest.mark.parametrize(
    ("text", "save"),
    [
        ("4+", "4+"),
        ("This model has a 4+ invulnerable save.", "4+"),
        ("Models in this unit have a 5+ invulnerable save against ranged attacks.", "5+ ranged"),
        ("This model has a 2+ invulnerable save until it first fails one.", ""),
    ],
)
def test_an_invulnerable_save_is_a_stat_unless_it_has_a_condition(read, text, save):
    block = block_of(read(overlord(profiles=[ability("Invulnerable Save", text)])))
    assert block.stats[0].invulnerable == save
    assert ("Invulnerable Save" in block.abilities) is not bool(save)


def test_ninth_edition_profiles_are_not_read(read):
    stats = profile("Overlord", "Unit", M='6"', WS="2+", S="5", T="5", W="5", A="4", Ld="10")
    arrow = profile("Arrow", "Weapon", Range='120"', Type="Assault 1", S="12", AP="-5", D="D6")
    unit = model("Overlord", armed("Arrow", arrow), pts=95, profiles=[stats, ability("Phase")])
    assert block_of(read(unit, system="Warhammer 40,000 9th Edition")) is None


def test_a_profile_with_an_honour_worked_in_is_left_out(read):
    brutal = pick("Brutal (S+1)", group="Weapon Modifications")
    arrow = armed("Tachyon arrow", gun("Tachyon arrow (Brutal)", S="8"), selections=[brutal])
    unit = overlord(arrow, armed("Staff of light"), pick("Fatigued", group="Battle Scars"))
    unit["profiles"] = [statline("Overlord (Fatigued)", OC="2")]
    block = block_of(read(unit))
    assert block.stats == ()
    assert [row.weapon for row in block.weapon_profiles] == ["Staff of light"]


def test_odd_values_refuse_nothing(read):
    odd = gun("Arrow", A="9" * 500, S="", Range="melee", Keywords="x" * 150 + ", y" * 40)
    (row,) = block_of(read(overlord(armed("Arrow", odd)))).weapon_profiles
    assert (row.A, row.S, row.is_melee, len(row.keywords)) == ("-", "-", True, 20)


@pytest.mark.parametrize("damage", ["text", [1, None], [{"name": 3}], {"name": "M"}])
def test_damaged_characteristics_and_rules_are_passed_over(damage):
    unit = overlord(profiles=[{"name": "Odd", "typeName": "Unit", "characteristics": damage}])
    army = read_roster(as_json(roster(force(unit | {"rules": damage}))))
    assert len(block_of(army).stats) == 1


def test_past_the_limit_no_unit_has_only_some_of_its_profiles(read, monkeypatch):
    monkeypatch.setattr(tree, "MAX_PROFILES", 3)
    army = read(overlord(), overlord(armed("Tachyon arrow")))
    assert [unit.stat_block for unit in army.units] == [None, None]
    assert army.unread == (profiles.TOO_MANY_PROFILES,)


def test_a_file_counts_weapons(read):
    immortals = model("Immortal", armed("Gauss blaster", number=5), number=5)
    (unit,) = read(pick("Immortals", immortals, type="unit", pts=70)).units
    assert dict(unit.weapon_counts) == {"Gauss blaster": 5}


@pytest.mark.parametrize(
    ("builder", "counts"),
    [
        (builders.app, {"Gauss blaster": 5}),
        (builders.markdown, {"Gauss blaster": 5}),
        (builders.boxed, {"Gauss blaster": 5}),
        (builders.typed, {}),
    ],
)
def test_a_text_counts_weapons_as_far_as_it_says(builder, counts):
    squad = builders.Unit("Immortals", 70, [(5, "Immortal")], "Gauss blaster")
    text = builders.write(builder, builders.Army("Necrons", "Awakened Dynasty", [squad]))
    assert dict(read_roster(text).units[0].weapon_counts) == counts
