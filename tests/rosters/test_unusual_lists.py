"""Lists that the datasheets help little with: older editions, other languages, rough pastes."""

import textwrap

import pytest

from tests.rosters.builders import reading
from tests.rosters.tree_exports import as_json, as_xml, force, model, pick, roster, weapon
from warledger import datasheets
from warledger.rosters import RosterError, read_roster

NINTH = "Warhammer 40,000 9th Edition"
APP = "Dust ({} Points)\n\nNecrons\nAwakened Dynasty\nIncursion (1,000 Points)\n\n"
FORCE = "++ Patrol Detachment (Necrons) ++\n\n+ HQ +\n\n"


def units(text):
    return [(unit.name, unit.points, unit.models) for unit in read_roster(text).units]


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


@pytest.mark.parametrize("width", range(40, 64, 4))
def test_a_wrapped_header_keeps_its_detachments(width):
    text = (
        "Pack (95 Points)\n\nSpace Marines\nSpace Wolves\n"
        "Champions of Fenris and Gladius Task Force (3 Detachment Points)\n"
        "Incursion (1,000 Points)\n\nCaptain (95 Points)\n  • 1x Power fist"
    )

    read = read_roster(wrapped(text, width))

    assert read.detachments == ("Champions of Fenris", "Gladius Task Force")
    assert read.unread == ()


@pytest.mark.parametrize("width", range(50, 80, 4))
def test_wrapped_wargear_stays_with_its_unit(width):
    text = FORCE + (
        "Overlord [6 PL, 130pts]: Warscythe [5pts], Relic: Crown of the Last Dawn, "
        "Resurrection Orb [30pts], Warlord\n\nMonolith [19 PL, 380pts]"
    )

    assert reading(read_roster(wrapped(text, width))) == [
        ("Overlord", 130, 1, True, None),
        ("Monolith", 380, 1, False, None),
    ]


@pytest.mark.parametrize(
    ("costs", "points"),
    [("6 PL, 110 poeng", 110), ("6 PL, -1CP, 1,100pisteet", 1100), ("6 PL, 2CP", 0)],
)
def test_points_beside_a_power_rating_in_any_language(costs, points):
    assert units(f"{FORCE}Overlord [{costs}]: Warscythe") == [("Overlord", points, 1)]


def test_a_lone_model_at_another_editions_price_is_still_one():
    (datasheet,) = datasheets.named("Canoptek Spyders")
    price_of_two = datasheet.points_for(2)
    text = f"{FORCE}Canoptek Spyder [4 PL, {price_of_two}pts]: Gloom prism"

    assert units(text) == [("Canoptek Spyder", price_of_two, 1)]


def test_a_dear_unknown_unit_may_come_first():
    text = "Tomb Colossus (900pts): Doom cannon, Titanic feet\n10x Immortals (140pts)"

    assert units(text) == [("Tomb Colossus", 900, 1), ("Immortals", 140, 10)]


def test_a_first_unit_is_not_taken_for_the_battle_size():
    text = "Necrons\nTomb Clerk (45 points)\nOverlord (85 points)"

    assert units(text) == [("Tomb Clerk", 45, 1), ("Overlord", 85, 1)]


def test_a_result_under_the_list_is_no_unit():
    text = "Overlord (85 pts)\n10x Immortals (140 pts)\n\nGame 1 lost\nGame 2 won (90 pts)"

    assert units(text) == [("Overlord", 85, 1), ("Immortals", 140, 10)]


def test_the_total_shows_that_a_count_is_of_units():
    body = (
        "Doomsday Ark (200 Points) x2\n  • 1x Doomsday cannon\n\n"
        "2x Immortals (70 Points)\n  • 5x Immortal\n     ◦ 5x Gauss blaster"
    )

    read = units(APP.format(540) + body)

    assert read == [("Doomsday Ark", 200, 1)] * 2 + [("Immortals", 70, 5)] * 2


def test_a_count_that_the_models_contradict_is_refused():
    body = "2x Immortals (70 Points)\n  • 5x Immortal\n     ◦ 5x Gauss blaster"

    with pytest.raises(RosterError, match="one unit or several: “2x Immortals"):
        read_roster(APP.format(1000) + body)


@pytest.mark.parametrize(("total", "points"), [(245, 105), (225, 85), (1000, 85)])
def test_the_total_shows_whether_a_price_includes_the_enhancement(total, points):
    text = "Overlord (85 pts)\n+ Veil of Darkness (20 pts)\n10 Immortals (140 pts)"

    assert units(f"{text}\nTotal: {total}")[0] == ("Overlord", points, 1)


def test_a_second_enhancement_on_the_line_is_shown_as_unread():
    line = "• Enhancements: Veil of Darkness, Nether-realm Casket"

    read = read_roster(f"{APP.format(125)}Overlord (125 Points)\n{line}")

    assert read.units[0].enhancement.name == "Veil of Darkness"
    assert read.unread == (line,)


def test_a_detachments_rule_is_no_second_detachment():
    header = "Faction: Necrons\nDetachment: Awakened Dynasty\nDetachment rules: Old Orders\n"

    assert read_roster(f"{header}Overlord (85 pts)").detachments == ("Awakened Dynasty",)


def test_unknown_models_in_an_export_without_bullets():
    body = (
        "Immortals (70 Points)\nRolle: Leibwache (Linie)\n5x Immortal\n5x Gauss blaster\n\n"
        "Crypt Watch (90 Points)\n1x Vault Elder\n1x Warscythe\n3x Vault Keeper\n3x Warscythe"
    )

    assert units(APP.format(160) + body) == [("Immortals", 70, 5), ("Crypt Watch", 90, 4)]


def test_odd_wargear_is_no_model_while_the_layout_stands():
    body = (
        "Immortals (70 Points)\n• 5x Immortal\n◦ 5x Gauss blaster\n\n"
        "Crypt Engine (90 Points)\n• 2x Star eater\n• 1x Armoured bulk"
    )

    assert units(APP.format(160) + body) == [("Immortals", 70, 5), ("Crypt Engine", 90, 1)]


def test_one_line_of_weapons_arms_every_model_above_it():
    text = "Necrons\nCrypt Watch [90 pts]\n1x Vault Elder\n3x Vault Keeper\nWeapons: Warscythe x4"

    assert units(text) == [("Crypt Watch", 90, 4)]


def test_an_option_that_counts_its_models_is_not_one_of_them():
    text = (
        "# ++ Army Roster ++ [90 pts]\n## Infantry [90 pts]\nCrypt Watch [90 pts]:\n"
        "• 1x 1 Elder and 3 Keepers:\n  • 1x Elder: Warscythe\n  • 3x Keeper: Warscythe"
    )

    assert units(text) == [("Crypt Watch", 90, 4)]


@pytest.mark.parametrize("paste", [str.upper, lambda text: text.replace("\t• ", "")])
def test_warorgans_models_in_capitals_or_without_bullets(paste):
    text = (
        "Dust [90 points]\nNecrons\nBattle Size: Incursion (1000 point limit)\n\n"
        "Crypt Watch [90 points]\n\t• 1 Vault Elder with Warscythe\n"
        "\t• 3 Vault Keepers with Warscythe"
    )

    assert read_roster(paste(text)).units[0].models == 4


MARKDOWN = "# ++ Army Roster ++ [500 pts]\n## Infantry [500 pts]\n"
FENCED = "++++++++\n+ FACTION KEYWORD: Xenos - Necrons\n++++++++\n"
GROUPS = {
    "markdown": (MARKDOWN + "{} [140 pts]:", "\n• {}x {}: Warscythe"),
    "nested": (FENCED + "{} (140 pts)", "\n• {0}x {1}\n    • {0}x Warscythe"),
    "dotted": (FORCE + "{} [140pts]", "\n. {0}x {1}: {0}x Warscythe"),
}


@pytest.mark.parametrize(("title", "group"), GROUPS.values(), ids=GROUPS)
@pytest.mark.parametrize(
    ("name", "groups"),
    [
        ("Lychguard", [(1, "Lychguard"), (4, "Warscythe")]),
        ("Lychguard", [(6, "Lychguard"), (4, "Hyperphase sword, dispersion shield")]),
        ("Overlord", [(1, "Overlord"), (1, "Old Retainer")]),
    ],
)
def test_models_that_the_datasheet_does_not_name(title, group, name, groups):
    text = title.format(name) + "".join(group.format(*models) for models in groups)

    assert units(text) == [(name, 140, sum(count for count, _ in groups))]


def test_a_whole_squads_choice_of_weapons_is_no_model():
    choice = "Hyperphase sword and dispersion shield: Hyperphase sword, Dispersion shield"

    assert units(f"{FORCE}Lychguard [125pts]\n. {choice}\n. 5x Lychguard") == [
        ("Lychguard", 125, 5)
    ]


def test_an_unknown_first_unit_with_an_option_named_like_a_detachment():
    text = FENCED + "1x Tomb Clerk (50 pts): Warscythe, Obeisance Phalanx, Gloom prism\n"

    assert units(f"{text}5x Immortals (70 pts)") == [("Tomb Clerk", 50, 1), ("Immortals", 70, 5)]


def test_an_unknown_vehicle_among_nested_squads_is_one_model():
    text = FENCED + (
        "Immortals (70 pts)\n• 5x Immortal\n    • 5x Gauss blaster\n\n"
        "Crypt Engine (90 pts)\n• 2x Star eater\n• 1x Armoured bulk"
    )

    assert units(text) == [("Immortals", 70, 5), ("Crypt Engine", 90, 1)]


@pytest.mark.parametrize(
    "line", ["Gun Drone (40pts): Pulse carbine", "Gun Drone [Legends] (40pts)"]
)
def test_a_cheap_unit_that_is_named_like_wargear(line):
    assert [points for _, points, _ in units(f"Overlord (85pts): Warlord\n{line}")] == [85, 40]


def test_a_character_in_a_free_slot_keeps_its_name_without_a_price_of_its_own():
    text = f"{FORCE}Court Seat [4 PL, 75pts]\n. Technomancer: Staff of Light"

    assert units(text) == [("Technomancer", 75, 1)]


def statlines(*names):
    return [{"name": name, "typeName": "Unit"} for name in names]


SELECTIONS = {
    "a leader with nothing to choose": (
        pick(
            "Crypt Watch",
            model("Keeper", number=3, pts=60),
            pick("Elder", pts=30, profile="Unit"),
            type="unit",
        ),
        ("Crypt Watch", 90, 4),
    ),
    "models that have other profiles": (
        pick(
            "Crypt Watch",
            weapon("Keeper", number=3, pts=60),
            pick("Elder", pts=30, profile="Abilities"),
            type="unit",
            profiles=statlines("Elder", "Keeper"),
        ),
        ("Crypt Watch", 90, 4),
    ),
    "a count in the name": (
        pick("Keepers", pick("4 Keepers", weapon("Warscythe", number=4)), type="unit", pts=90),
        ("Keepers", 90, 4),
    ),
    "a squad typed as a model": (
        model("Immortals", pick("Immortal", weapon("Gauss blaster"), number=7, pts=119)),
        ("Immortals", 119, 7),
    ),
    "a character with companions": (
        model("Overlord", weapon("Warscythe"), model("Scarab", number=2), type="unit", pts=95),
        ("Overlord", 95, 3),
    ),
    "a free slot with an option of its own": (
        pick(
            "Court Seat",
            pick("Show the rule"),
            pick("Technomancer", pts=75, profile="Unit"),
            type="unit",
            tags=["No Force Org Slot"],
        ),
        ("Technomancer", 75, 1),
    ),
}


@pytest.mark.parametrize("write", [as_xml, as_json])
@pytest.mark.parametrize(("selection", "unit"), SELECTIONS.values(), ids=SELECTIONS)
def test_models_in_older_files_whatever_their_type(write, selection, unit):
    assert units(write(roster(force(selection), system=NINTH))) == [unit]
