"""Honours and scars, worked into a stat block."""

import json

import pytest

from crusade.engine.played_stats import Held, Unit, held_from, play
from crusade.engine.rules import book, book_as_json, from_copy
from crusade.engine.stat_changes import StatChanges, improved, with_invulnerable
from crusade.engine.stat_spellings import as_printed
from crusade.engine.tables import CardEffect
from warledger.core.stats import ModelStats, StatBlock, WeaponProfile

NUMBERS = {"A": "2", "skill": "3+", "S": "4", "AP": "0", "D": "1"}
SQUAD = StatBlock(
    stats=[ModelStats(name="Trooper", M='6"', T="4", Sv="3+", W="2", Ld="6+", OC="2")],
    weapon_profiles=[
        WeaponProfile(weapon="Sword", range="Melee", **NUMBERS),
        WeaponProfile(weapon="Rifle", range='24"', **NUMBERS),
        WeaponProfile(weapon="Plasma gun", mode="Standard", range='24"', **NUMBERS),
        WeaponProfile(weapon="Plasma gun", mode="Supercharge", range='24"', **NUMBERS),
    ],
    abilities=["Stealth"],
    standard_weapons=["Rifle", "Sword"],
)


def honour(kind, slug, weapon=""):
    return {"kind": kind, "slug": slug, "name": slug, "weapon": weapon, "effect": ""}


def played(*honours, scars=(), weapons=("Sword", "Rifle"), models=5, rules=None, **more):
    rules = rules or book()
    held = held_from(rules, honours, [{"slug": scar, "name": scar} for scar in scars])
    unit = Unit(models, weapons, more.get("counts", {}), more.get("wargear", ()), held)
    return play(SQUAD, unit, rules)


def counts(stats):
    return [(weapon.count, weapon.profile.title) for weapon in stats.weapons]


@pytest.mark.parametrize(
    ("characteristic", "printed", "steps", "expected"),
    [
        ("A", "D6", 1, "D6+1"),
        ("D", "2D6+1", 1, "2D6+2"),
        ("D", "D6+1", -1, "D6"),
        ("D", "1", -1, "1"),
        ("AP", "0", 1, "-1"),
        ("AP", "0", -1, "0"),
        ("skill", "3+", 1, "2+"),
        ("skill", "2+", 1, "2+"),
        ("skill", "N/A", 1, "N/A"),
        ("S", "*", 1, "*"),
        ("M", '20+"', 2, '20+"'),
        ("M", "-", 2, "-"),
        ("M", '1"', -1, '1"'),
        ("OC", "0", -1, "0"),
        ("Ld", "5+", 1, "5+"),
        ("Ld", "4+", 1, "4+"),
        ("Ld", "7+", -3, "8+"),
        ("range", "Melee", 6, "Melee"),
    ],
)
def test_a_characteristic_changes_within_its_bounds(characteristic, printed, steps, expected):
    assert improved(printed, steps, book().characteristics[characteristic]) == expected


@pytest.mark.parametrize(
    ("printed", "expected"),
    [("", "5+"), ("6+", "5+"), ("4+", "4+"), ("5+ ranged", "5+"), ("4+ melee", "5+, 4+ melee")],
)
def test_the_better_invulnerable_save_stays(printed, expected):
    assert with_invulnerable(printed, 5) == expected


def test_modifiers_add_up_and_name_their_causes():
    (model,) = played(honour("trait", "hunters-celerity"), scars=["crippling-damage"]).models
    assert model.changes == [("M", '6"', '7"', ("Hunter’s Celerity", "Crippling Damage"))]


@pytest.mark.parametrize(
    "reminder",
    [
        honour("relic", "master-crafted-armour"),
        honour("trait", "resolute-veterans"),
        honour("trait", "high-speed-gunnery"),
        honour("trait", "shadow-stalker"),
        honour("trait", "not-in-the-rules"),
        honour("weapon-modification", "brutal-and-heirloom", weapon=""),
    ],
)
def test_what_changes_nothing(reminder):
    assert played(reminder, scars=["battle-weary"]) == played()


def test_a_modified_weapon_is_one_models():
    stats = played(honour("weapon-modification", "brutal-and-finely-balanced", "rifles"))
    assert counts(stats) == [(1, "Rifle"), (4, "Rifle"), (5, "Sword")]
    modified, plain, _ = stats.weapons
    assert (modified.profile.S, modified.profile.skill, modified.modified) == ("5", "2+", True)
    assert (plain.profile.S, plain.modified) == ("4", False)


def test_every_mode_of_a_units_only_such_weapon_is_modified():
    modification = honour("weapon-modification", "heirloom-and-precise", "Plasma gun")
    stats = played(modification, weapons=["Plasma gun"])
    assert [(weapon.count, weapon.profile.A) for weapon in stats.weapons] == [(1, "3"), (1, "3")]


def test_a_relic_can_be_a_weapon():
    assert counts(played(honour("relic", "vortex-grenade"), weapons=[])) == [(1, "Vortex grenade")]


@pytest.mark.parametrize(("models", "suffix"), [(1, ""), (5, " (CHARACTER only)")])
def test_what_only_the_character_gains(models, suffix):
    traits = [honour("trait", "deadly-combatant"), honour("trait", "unnatural-toughness")]
    stats = played(*traits, models=models)
    rifle, sword = stats.weapons
    assert (rifle.profile.keywords, sword.profile.keywords) == ((), (f"Sustained Hits 1{suffix}",))
    assert stats.abilities[-1] == (f"Feel No Pain 5+{suffix}", "Unnatural Toughness")


def test_a_character_among_others_has_its_own_line():
    changes = StatChanges(W=1, S=1, models="character")
    held = Held("Vigour", [CardEffect(id="vigour", name="Vigour", changes=changes)])
    stats = play(SQUAD, Unit(5, ["Sword"], {}, (), [held]), book())
    assert [model.stats.W for model in stats.models] == ["3", "2"]
    assert not stats.weapons[0].modified


def test_names_are_matched_as_lists_spell_them():
    names = ["3x RIFLES", "➤ Plasma gun - standard", "Plasma gun – supercharge", "Big stick"]
    stats = played(weapons=names, wargear=["2x Plasma gun"])
    assert counts(stats) == [
        (3, "Rifle"),
        (2, "Plasma gun – Standard"),
        (2, "Plasma gun – Supercharge"),
        (1, "Big stick"),
    ]
    assert [weapon.is_estimate for weapon in stats.weapons] == [False, False, False, True]


def test_a_cards_own_counts_win():
    stats = played(counts={"Rifle": 4, "Sword": 1}, wargear=["5x Rifle"])
    assert counts(stats) == [(4, "Rifle"), (1, "Sword")]


def test_a_copy_of_the_book_without_changes_gains_them():
    def older(part):
        if isinstance(part, list):
            return [older(inner) for inner in part]
        if isinstance(part, dict):
            new = ("changes", "adds_weapon", "characteristics")
            return {key: older(inner) for key, inner in part.items() if key not in new}
        return part

    (model,) = played(scars=["fatigued"], rules=from_copy(json.dumps(older(book_as_json())))).models
    assert model.stats.OC == "1"


@pytest.mark.parametrize(
    ("characteristic", "typed", "expected"),
    [
        ("M", "6", '6"'),
        ("M", "20+”", '20+"'),
        ("Sv", "3", "3+"),
        ("A", "d6 + 1", "D6+1"),
        ("AP", "2", "-2"),
        ("AP", "−1", "-1"),
        ("range", "melee", "Melee"),
        ("skill", "n/a", "N/A"),
        ("invulnerable", "4++", "4+"),
        ("OC", "", "-"),
    ],
)
def test_what_is_typed_is_spelled_as_printed(characteristic, typed, expected):
    assert as_printed(characteristic, typed) == expected


@pytest.mark.parametrize(("characteristic", "typed"), [("T", "D6"), ("Sv", "1+"), ("W", "٣")])
def test_what_no_datasheet_prints_is_refused(characteristic, typed):
    with pytest.raises(ValueError, match="write it like"):
        as_printed(characteristic, typed)


@pytest.mark.parametrize(
    ("weapon_counts", "wargear", "is_shown"),
    [({"Rifle": 5}, [], False), ({"Rifle": 5}, ["1x Melta mine"], True), ({}, [], True)],
)
def test_an_ability_of_optional_wargear_needs_that_wargear(weapon_counts, wargear, is_shown):
    block = StatBlock(abilities=["Melta Mine"], wargear_abilities=["Melta Mine"])
    stats = play(block, Unit(5, ["Rifle"], weapon_counts, wargear, []), book())
    assert bool(stats.abilities) == is_shown


@pytest.mark.parametrize(("worse_by", "expected"), [(0, "2+"), (2, "4+")])
def test_a_save_that_is_set_is_then_modified(worse_by, expected):
    entries = [
        CardEffect(id="dent", name="Dent", changes=StatChanges(Sv=-worse_by)),
        CardEffect(id="plate", name="Plate", changes=StatChanges(save=2)),
    ]
    stats = play(SQUAD, Unit(1, (), {}, (), [Held("Armour", entries)]), book())
    assert stats.models[0].stats.Sv == expected


def test_a_leadership_that_is_set_replaces_the_printed_one():
    entry = CardEffect(id="destiny", name="Destiny", changes=StatChanges(leadership=4))
    stats = play(SQUAD, Unit(1, (), {}, (), [Held("Destiny", [entry])]), book())
    assert stats.models[0].stats.Ld == "4+"
