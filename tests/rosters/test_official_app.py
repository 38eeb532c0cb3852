import pytest

from tests.rosters.exports import ANDROID, IOS, export
from warledger import datasheets
from warledger.rosters import Enhancement, read_roster

OVERLORD = "\n\nCHARACTERS\n\nOverlord (85 points)\n• 1x Voidscythe"


def only_unit(body, faction="Necrons"):
    (unit,) = read_roster(export(body, faction)).units
    return unit


@pytest.mark.parametrize("text", [IOS, ANDROID], ids=["iOS", "Android"])
def test_a_tenth_edition_list(text):
    roster = read_roster(text)
    captain, intercessors, unknown, assassin = roster.units

    assert (roster.name, roster.points, roster.unread) == ("Night Watch", 1015, ())
    assert (roster.faction, roster.detachments) == ("Blood Angels", ("Liberator Assault Group",))
    assert [(unit.name, unit.points, unit.models, unit.warlord) for unit in roster.units] == [
        ("Captain", 90, 1, True),
        ("Intercessor Squad", 80, 5, False),
        ("Lantern Guard", 120, 3, False),
        ("Vindicare Assassin", 110, 1, False),
    ]
    assert captain.enhancement == Enhancement("Heirloom of the Watch", None, upgrade=False)
    assert intercessors.wargear == ("5x Bolt rifle", "1x Power fist")
    assert unknown.datasheet is None
    assert unknown.weapons == ("Vigil Lamp", "Lantern pole", "Signal pistol")
    assert "EPIC HERO" in assassin.keywords


def test_an_eleventh_edition_list():
    roster = read_roster("""\
Dust (200 points)

Necrons
Awakened Dynasty and Cursed Legion (3 Detachment Points)
Force Dispositions: Take and Hold,
Incursion (1000 points)
ERRORS
• Your army has no Warlord.

Attached Units
Attached Unit 1

Tomb Clerk (60 points)
• Attached as: Support (Character)
  • 1x Quill

Immortals (140 points)
• Attached as: Bodyguard ()
  • Enhancement: Polished Casings (Upgrade)
  • 10x Immortal
    • 10x Gauss blaster
""")
    clerk, immortals = roster.units

    assert roster.detachments == ("Awakened Dynasty", "Cursed Legion")
    assert roster.unread == ("ERRORS", "• Your army has no Warlord.")
    assert clerk.keywords == ("CHARACTER",)
    assert immortals.models == 10
    assert immortals.enhancement == Enhancement("Polished Casings", None, upgrade=True)


@pytest.mark.parametrize(
    ("header", "points", "warlord", "enhancement"),
    [
        (
            "Chevaliers du Chaos\nLance (3 Points de Détachement)\nPerturbation\nForce de Frappe",
            "points",
            "Seigneur de Guerre",
            "Optimisation :",
        ),
        (
            "Chaosritter\nLance (3 Kontingentspunkte)\nStörung\nEinsatzverband",
            "Punkte",
            "Kriegsherr",
            "Verbesserungen:",
        ),
        (
            "Caballeros del Caos\nLance (3 puntos de destacamento)\nDisrupción\nFuerza de Choque",
            "puntos",
            "Señor de la guerra",
            "Mejoras:",
        ),
    ],
    ids=["French", "German", "Spanish"],
)
def test_translated_labels(header, points, warlord, enhancement):
    roster = read_roster(
        f"A (1.400 {points})\n\n{header} (2.000 {points})\n\n"
        f"Knight Despoiler (400 {points})\n• {warlord}\n• {enhancement} Spite"
    )
    (knight,) = roster.units

    assert (roster.faction, roster.detachments) == ("Chaos Knights", ("Lance",))
    assert (roster.points, roster.unread) == (1400, ())
    assert (knight.warlord, knight.enhancement.name) == (True, "Spite")


@pytest.mark.parametrize(
    ("title", "name", "points"),
    [
        ("Dust (1 995 Points)\n", "Dust", 1995),
        ("Dust (v2) (500 points)\n", "Dust (v2)", 500),
        ("Dust\n(500 points)\n", "Dust", 500),
        ("Strike Force (500 points)\n", "Strike Force", 500),
        ("Orks (500 points)\n", "Orks", 500),
        ("", "", None),
    ],
)
def test_titles(title, name, points):
    roster = read_roster(f"{title}\nNecrons\nStrike Force (2000 points){OVERLORD}")

    assert (roster.name, roster.points, roster.faction) == (name, points, "Necrons")
    assert roster.unread == ()


@pytest.mark.parametrize(
    ("listed", "names"),
    [
        ("Ordo Xenos, Alien Hunters", ["Ordo Xenos, Alien Hunters"]),
        ("Ordo Novus, New Hunters", ["Ordo Novus, New Hunters"]),
        ("One, Two and Three", ["One", "Two", "Three"]),
        ("Legends of Saga and Song and Two", ["Legends of Saga and Song", "Two"]),
    ],
)
def test_detachments_are_split_between_names_only(listed, names):
    roster = read_roster(f"Necrons\n{listed} (3 Detachment Points){OVERLORD}")

    assert list(roster.detachments) == names


@pytest.mark.parametrize(
    "lines", ["Old Host\nIncursion (1000 Points)", "Incursion (1000 points)\nOld Host"]
)
def test_a_retired_detachment_is_found_beside_the_battle_size(lines):
    assert read_roster(f"Necrons\n{lines}{OVERLORD}").detachments == ("Old Host",)


def test_units_give_the_faction_when_the_header_does_not():
    assert read_roster(OVERLORD).faction == "Necrons"


def test_an_unknown_faction_is_kept_as_written():
    roster = read_roster(export("Hrud Warren (90 points)\n• 1x Fusil", faction="Hrud"))

    assert (roster.faction, roster.detachments, roster.unread) == ("Hrud", (), ())


@pytest.mark.parametrize(
    ("heading", "keywords"),
    [
        ("CHARACTERS", ("CHARACTER",)),
        ("BATTLELINE", ("BATTLELINE",)),
        ("DEDICATED TRANSPORTS", ("DEDICATED TRANSPORT",)),
        ("OTHER DATASHEETS", ()),
        ("RELICS OF OLD", ()),
    ],
)
def test_an_unknown_datasheet_takes_its_keyword_from_the_heading(heading, keywords):
    roster = read_roster(export(f"{OVERLORD}\n\n{heading}\n\nTomb Clerk (5 points)\n• 1x Quill"))

    assert roster.units[1].keywords == keywords


@pytest.mark.parametrize(
    ("entry", "models"),
    [
        ("Immortals (70 points)\n• 5x Immortal\n• 5x Gauss blaster", 5),
        ("Immortals (70 points)\n• 10x Gauss blaster", 10),
        ("Immortals (70 points)", 5),
        ("Tomb Clerks (30 points)\n• 3x Tomb Clerk\n• 3x Quill", 3),
        ("Tomb Barge (90 points)\n• 4x Gauss flayer\n• 2x Gun Drone", 1),
        ("Monolith (400 points)\n• 4x Death ray", 1),
    ],
)
def test_models_are_counted_without_nesting(entry, models):
    assert only_unit(entry).models == models


def test_the_warlord_may_be_one_model_of_a_unit():
    unit = only_unit(
        "The Silent King (400 Points)\n• 1x Szarekh\n◦ Warlord\n◦ 1x Staff of Stars\n"
        "• 2x Triarchal Menhir\n◦ 2x Annihilator beam"
    )

    assert (unit.warlord, unit.models) == (True, 3)


def test_weapons_leave_out_other_wargear():
    unit = only_unit(
        "Overlord (85 points)\n• Dynasty: Nephrekh\n• 1x Resurrection Orb\n• 1x Voidscythe"
    )

    assert unit.wargear == ("1x Resurrection Orb", "1x Voidscythe", "Dynasty: Nephrekh")
    assert unit.weapons == ("Voidscythe",)


def test_a_known_enhancement_has_its_price_and_the_unit_keeps_the_lists():
    known = datasheets.find_enhancement("Veil of Darkness", "Necrons")
    unit = only_unit("Overlord (7 points)\n• Enhancement: veil of darkness")

    assert known.points
    assert (unit.points, unit.enhancement) == (7, Enhancement("veil of darkness", known.points))


def test_a_second_enhancement_is_left_unread():
    roster = read_roster(export("Overlord (7 points)\n• Enhancement: One\n• Enhancement: Two"))

    assert roster.units[0].enhancement.name == "One"
    assert roster.unread == ("• Enhancement: Two",)


def test_identical_units_are_all_kept():
    assert len(read_roster(export(OVERLORD * 3)).units) == 3
