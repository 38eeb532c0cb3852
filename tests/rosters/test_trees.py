"""What BattleScribe and New Recruit trees mean. Every list is read in both spellings."""

import pytest

from tests.rosters.tree_exports import (
    ARMY,
    RULES_TEXT,
    as_json,
    as_xml,
    force,
    model,
    pick,
    roster,
    setting,
    weapon,
)
from warledger.rosters import Enhancement, read_roster

LORD = model("Overlord", pts=85)


def read(tree):
    from_xml = read_roster(as_xml(tree))
    assert read_roster(as_json(tree)) == from_xml
    return from_xml


def unit(selection, **fields):
    (only,) = read(roster(force(selection), **fields)).units
    return only


def test_a_whole_list():
    army = read(ARMY)
    lord, immortals = army.units

    assert (army.name, army.faction, army.points) == ("Dust Crown", "Necrons", 175)
    assert (army.detachments, army.unread, army.standing) == (("Awakened Dynasty",), (), None)
    assert (lord.name, lord.points, lord.models, lord.warlord) == ("Overlord", 105, 1, True)
    assert lord.enhancement == Enhancement("Veil of Darkness", 20)
    assert lord.wargear == ("1x Overlord's blade", "1x Tachyon arrow")
    assert lord.weapons == ("Overlord's blade", "Tachyon arrow")
    assert (lord.custom_name, lord.notes) == ("Ahmès the Patient", "Owes a debt.\nNever forgets.")
    assert (immortals.points, immortals.models, immortals.service) == (70, 5, None)
    assert immortals.wargear == ("5x Gauss blaster",)
    assert RULES_TEXT not in repr(army)


def test_keywords_are_the_files_and_the_datasheets():
    lord = read(ARMY).units[0]

    assert set(lord.keywords) == {"DUST COURT", *lord.datasheet.keywords}
    assert lord.keywords.count("CHARACTER") == 1


def test_nested_forces_are_read_and_inherit_the_faction():
    inner = force(setting("Detachment Choice", pick("Lost Legion")), LORD, catalogue="")
    army = read(roster(force(model("Technomancer", pts=80), forces=[inner])))

    assert [unit.datasheet.name for unit in army.units] == ["Technomancer", "Overlord"]
    assert (army.detachments, army.points) == (("Lost Legion",), None)


@pytest.mark.parametrize(
    ("catalogue", "faction"),
    [
        ("Imperium - Space Marines", "Space Marines"),
        ("Chaos - Chaos Space Marines", "Chaos Space Marines"),
        ("Imperium - Adeptus Astartes - Salamanders", "Salamanders"),
        ("Imperium - Imperial Knights - Library", "Imperial Knights"),
        ("Aeldari - Drukhari", "Drukhari"),
        ("Xenos - Moon Space Marines", "Moon Space Marines"),
    ],
)
def test_the_faction_is_a_whole_part_of_the_catalogues_name(catalogue, faction):
    assert read(roster(force(LORD, catalogue=catalogue))).faction == faction


def test_allies_listed_first_do_not_name_the_army():
    allies = force(model("Armiger Warglaive", pts=140), catalogue="Imperium - Imperial Knights")
    own = force(model("Captain", pick("Warlord"), pts=80), catalogue="Imperium - Space Marines")

    assert read(roster(allies, own)).faction == "Space Marines"


@pytest.mark.parametrize(
    ("selection", "points", "models"),
    [
        pytest.param(pick("Tank", weapon("Gun", pts=10), pts=165), 175, 1, id="typed upgrade"),
        pytest.param(model("Spyder", number=4, pts=300), 300, 4, id="number"),
        pytest.param(pick("Mob", model("Boy", number=3, pts=165)), 165, 3, id="no own cost"),
        pytest.param(
            pick("Mob", pick("Ten", model("Boy", number=9), model("Nob")), pts=85),
            85,
            10,
            id="wrapper",
        ),
        pytest.param(model("Mob", model("Boy", number=3), pts=30), 30, 3, id="model as wrapper"),
        pytest.param(
            model("Seer", weapon("Rod"), model("Drone", number=2), pts=60), 60, 3, id="escort"
        ),
        pytest.param(
            pick("Mob", model("Nob"), model("Boy", weapon("Axe"), type="upgrade", number=4), pts=9),
            9,
            5,
            id="models typed upgrade",
        ),
        pytest.param(
            pick("Mob", model("Boy", weapon("Axe", number=4, pts=20), number=4, pts=40)),
            60,
            4,
            id="paid upgrade",
        ),
        pytest.param(model("Tank", pick("No turret", pts=-10), pts=100), 90, 1, id="discount"),
    ],
)
def test_price_and_size(selection, points, models):
    found = unit(selection)

    assert (found.points, found.models, found.enhancement) == (points, models, None)


def test_a_negative_count_inside_a_unit_is_set_against_the_others_and_reported():
    boys = [model("Boy", weapon("Axe", number=number), number=number) for number in (-5, 5)]
    army = read(roster(force(pick("Mob", *boys, model("Nob", weapon("Claw"), number=2), pts=85))))

    assert (army.units[0].models, army.units[0].wargear) == (2, ("1x Claw",))
    assert army.unread == ("Mob: a count of -5 for Boy",)


def test_an_enhancement_worth_crusade_points_is_no_honour():
    crown = pick("Odd Crown", pts=15, group="Enhancements", costs={"Crusade Points": 1})
    lord = unit(model("Overlord", crown, pts=85))

    assert (lord.enhancement, lord.service) == (Enhancement("Odd Crown", 15), None)


def test_an_unmarked_enhancement_is_a_characters_priced_upgrade():
    lord = model("Overlord", weapon("Odd axe", pts=5), pick("Odd Crown", pts=15), pts=85)

    assert (unit(lord).enhancement, unit(lord).points) == (Enhancement("Odd Crown", 15), 105)
    assert unit(lord).wargear == ("1x Odd axe",)
    assert unit(lord, system="Warhammer 40,000 9th Edition").enhancement is None


def test_an_upgrade_goes_on_any_unit():
    squad = pick("Immortals", pick("Odd Lens (Upgrade)", pts=10, costs={"Enhancements": 1}), pts=70)

    assert unit(squad).enhancement == Enhancement("Odd Lens", 10, upgrade=True)


def test_the_warlord_may_be_inside_a_model():
    assert unit(pick("Court", model("King", pick("Warlord")), pts=400)).warlord
    assert not unit(model("King", pick("Warlord Trait: Grim"), pts=400)).warlord


def test_names_and_notes_on_models_and_weapons_join_the_units_notes():
    blade = weapon("Blade", customName="Regret", customNotes="Chipped")
    squad = pick("Guard", model("Leader", blade, customName="Ptah"), pts=85, customNotes="3 XP")

    assert unit(squad).notes == "3 XP\nLeader “Ptah”\nBlade “Regret”: Chipped"


def test_what_fits_nowhere_is_left_unread():
    twice = model("Overlord", *(pick(name, group="Enhancements") for name in "AB"), pts=85)
    rows = [
        setting("Dynasty", pick("Dust"), type="unit"),
        pick("Ambush", pts=15, tags=["Stratagems"]),
        model("x" * 101),
        twice,
    ]

    assert read(roster(force(*rows), customNotes="For Friday", total="NaN")).unread == (
        "Dust Crown: For Friday",
        "Dynasty: Dust",
        "Ambush (15 points)",
        "x" * 101,
        "Overlord: B, a second Enhancement",
        "The list’s total, which is not a number from 0 to 99,999",
    )


def test_a_total_without_a_value_is_not_declared():
    assert read(ARMY | {"costs": [{"name": "pts"}]}).points is None


def test_models_typed_upgrade_are_known_by_the_units_statlines():
    riders = pick("Rider w/ lance", weapon("Lance", number=4), number=4, pts=80)
    boss = pick("Dust Boss", pick("Odd hat"), pts=25)
    squad = pick("Dust Cavalry", boss, riders, pick("Banner", pts=5), type="unit")
    squad["profiles"] = [{"name": name, "typeName": "Unit"} for name in ("Dust Boss", "Dust Rider")]

    assert (unit(squad).models, unit(squad).points) == (5, 110)
    assert unit(squad).wargear == ("1x Odd hat", "4x Lance", "1x Banner")


def test_a_squad_that_lists_no_models_has_the_size_that_it_pays_for():
    assert unit(pick("Immortals", type="unit", pts=140)).models == 10


def test_units_in_a_free_slot_keep_their_own_names():
    characters = [model(name, pts=70, tags=["HQ"]) for name in ("Plasmancer", "Chronomancer")]
    army = read(roster(force(pick("Court Favour", *characters, tags=["No Force Org Slot"]))))

    assert [(held.datasheet.name, held.points) for held in army.units] == [
        ("Plasmancer", 70),
        ("Chronomancer", 70),
    ]


def test_an_enhancement_without_a_cost_is_not_priced_by_its_list():
    free = unit(model("Overlord", pick("Veil of Darkness", group="Enhancements"), pts=105))

    assert (free.enhancement_priced, read(ARMY).units[0].enhancement_priced) == (False, True)
