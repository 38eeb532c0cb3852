"""What is particular to one list builder's text."""

import pytest

from tests.rosters.text_exports import HEADER, LISTFORGE, MARKDOWN
from warledger.rosters import read_roster


def sizes(roster):
    return [(unit.name, unit.models) for unit in roster.units]


@pytest.mark.parametrize(
    ("path", "faction"),
    [
        ("Imperium - Adeptus Astartes - Ultramarines", "Ultramarines"),
        ("Chaos - Chaos Space Marines", "Chaos Space Marines"),
        ("Xenos - Hrud", "Hrud"),
    ],
)
def test_the_faction_is_the_most_specific_of_its_path(path, faction):
    assert read_roster(f"+ FACTION KEYWORD: {path}\n1x Captain (80 pts)").faction == faction
    assert read_roster(MARKDOWN.replace("Xenos - Necrons", path)).faction == faction


def test_a_comma_inside_a_detachment_does_not_split_it():
    listed = "Ordo Xenos, Alien Hunters, Lost and Found (A Rule)"
    roster = read_roster(f"+ FACTION KEYWORD: Agents\n+ DETACHMENT: {listed}\n1x Spy (5 pts)")

    assert roster.detachments == ("Ordo Xenos, Alien Hunters", "Lost and Found")


def test_the_header_supplies_what_the_body_leaves_out():
    (overlord,) = read_roster(HEADER + "1x Overlord (105 pts)").units

    assert (overlord.warlord, overlord.enhancement.name) == (True, "Veil of Darkness")


def test_a_header_line_that_fits_two_units_is_left_unread():
    roster = read_roster(HEADER + "1x Overlord (105 pts)\n" * 2)

    assert not any(unit.warlord or unit.enhancement for unit in roster.units)
    assert "+ WARLORD: Char2: Overlord" in roster.unread


def test_priced_wargear_is_not_an_enhancement():
    (overlord,) = read_roster("## Character [90 pts]\nOverlord [90 pts]: Voidscythe [5 pts]").units

    assert (overlord.enhancement, overlord.wargear) == (None, ("1x Voidscythe",))


def test_markdown_counts_the_owner_of_companions():
    roster = read_roster("## Character [65 pts]\nGrimnyr [65 pts]: Warlord\n• 2x CORV: Bolter")

    assert sizes(roster) == [("Grimnyr", 3)]


def test_markdown_wargear_is_per_model_and_may_nest():
    text = "## Vehicle [9 pts]\nSky Suits [9 pts]:\n• 3x Pilot: 2x Drone (Pod), Fists"

    assert read_roster(text).units[0].wargear == ("6x Drone", "6x Pod", "3x Fists")


def test_a_long_line_keeps_its_end():
    gear = ", ".join(f"Trinket number {n}" for n in range(30))

    assert read_roster(f"Overlord (85pts): {gear}, Warlord").units[0].warlord


@pytest.mark.parametrize("title", ["Old Rusty - Overlord", 'Overlord "Old Rusty"'])
def test_a_custom_name_and_a_note_are_kept(title):
    (unit,) = read_roster(f"{HEADER}1x {title} (85 pts)\nNotes: Lost an arm").units

    assert (unit.name, unit.custom_name, unit.notes) == ("Overlord", "Old Rusty", "Lost an arm")


def test_battlescribe_reads_every_force_of_an_older_list():
    roster = read_roster("""\
+++ Two Tombs (Warhammer 40,000 9th Edition) [12 PL, 1,200pts] +++
++ Patrol Detachment 0CP (Necrons) [6 PL, 1,140pts] ++
+ Stratagems +
Dynastic Heirlooms [-1CP]
+ HQ +
Overlord [6 PL, -1CP, 1,140pts]: Veil of Darkness
++ Auxiliary Detachment (Orks) [6 PL, 60pts] ++
+ Troops +
Scrap Mob [3 PL, 60pts]
. Boss: Choppa
. 4x Scrapper: 4x Slugga
. 2 Big Shootas
Gretchin [3 PL]
. 10x Gretchin: 10x Grot blasta
""")

    assert (roster.name, roster.faction, roster.points) == ("Two Tombs", "Necrons", 1200)
    assert sizes(roster) == [("Overlord", 1), ("Scrap Mob", 5), ("Gretchin", 10)]
    assert roster.units[0].enhancement is None
    assert roster.units[2].datasheet.faction == "Orks"
    assert roster.unread == ("Dynastic Heirlooms [-1CP]",)


def test_listforge_does_not_count_an_attached_pair_twice():
    roster = read_roster("""\
Up - and at them - Necrons - Take and Hold - Awakened Dynasty (155 Points)
Attached Units:
Overlord + Immortals (155 pts)
  Overlord (85 pts)
    • Voidscythe
  Immortals (70 pts)
    • 5x Immortal
      • 5x Gauss blaster
""")

    assert (roster.name, roster.detachments) == ("Up - and at them", ("Awakened Dynasty",))
    assert (sizes(roster), roster.unread) == ([("Overlord", 1), ("Immortals", 5)], ())


def test_listforge_under_a_tournament_header():
    header = "+++++++\nTeam Name: The Examples\nFactions Used: Necrons\nArmy Points: 345\n+++++++\n"
    roster = read_roster(header + LISTFORGE)

    assert roster.units == read_roster(LISTFORGE).units
    assert roster.unread == ("Team Name: The Examples",)
