"""The kinds of line that any builder may write, and builders that we have never met."""

import base64
import gzip

import pytest

from tests.rosters.builders import reading
from tests.rosters.exports import export
from tests.rosters.text_exports import BATTLESCRIBE, HEADER, MARKDOWN
from tests.rosters.tree_exports import ARMY, as_json
from warledger.rosters import RosterError, read_roster

OVERLORD = ("Overlord", 85, 1, False, None)
IMMORTALS = ("Immortals", 140, 10, False, None)


def under_a_tournament_header(body):
    return HEADER.replace("Overlord", "-") + body


def units(text):
    return reading(read_roster(text))


@pytest.mark.parametrize(
    "shape",
    [
        "{count}x {name} ({points} pts)",
        "{count} {name} - {points} points",
        "{name} x{count}: {points}pts",
        "{name} ({count}) [{points}]",
        "{name} ({count} models, {points} pts)",
        "{name} [{points} pts] ({count} models)",
        "[{points} pts] {count}x {name}",
        "Slot {count}: {count}x {name} ... {points} pts",
        "| {name} | {count} | {points} |",
        "{name},{count},{points}",
        "{name} ({points} poeng)\n  {count} models",
        "{count}x {name}\n{points} pts",
        "{name}（{points}ポイント）\nModels: {count}",
    ],
)
def test_a_name_and_a_price_in_any_punctuation(shape):
    rows = [OVERLORD, ("Tomb Clerks", 45, 3, False, None), IMMORTALS]
    text = "\n".join(
        shape.format(name=name, points=points, count=count) for name, points, count, *_ in rows
    )

    assert units(text) == rows


def test_a_footnote_and_a_keyword_line_grant_keywords():
    roster = read_roster(
        export(
            "Canoptek Spyders (75 Points)*\n• Swarm Lord Keyword: Character\n"
            "• 1x Automaton claws\n\n"
            "* This Datasheet also has the Battleline keyword\n\nMonolith (400 Points)"
        )
    )
    spyder, monolith = roster.units

    assert {"CHARACTER", "BATTLELINE", "VEHICLE"} <= set(spyder.keywords)
    assert "BATTLELINE" not in monolith.keywords
    assert (spyder.wargear, roster.unread) == (("1x Automaton claws",), ())


@pytest.mark.parametrize(
    "title",
    [
        "Overlord (105 pts) [Veil of Darkness] Warlord",
        "Overlord with Veil of Darkness [WARLORD] - 105 pts",
        "Warlord: Overlord, Veil of Darkness (105 pts)",
        "Overlord (105 pts) - Warlord, Enhancement: Veil of Darkness (+20 pts)",
    ],
)
def test_the_warlord_and_an_enhancement_may_stand_anywhere_on_the_line(title):
    assert units(title) == [("Overlord", 105, 1, True, "Veil of Darkness")]


def test_a_remark_after_the_price_is_kept_as_a_note():
    (unit,) = read_roster(export("Overlord (85 points) - Warlord, games won, 7")).units

    assert (unit.warlord, unit.models, unit.notes) == (True, 1, "games won, 7")


@pytest.mark.parametrize(
    "heading",
    [
        "Attached Unit 2 (225 points)",
        "--- Group B [225 pts] ---",
        "Attached Unit 1: Overlord + Immortals (225 pts)",
        "Overlord + Immortals (225 pts)",
        "THE ANVIL (225 pts)",
        "Infantry - 225 pts",
    ],
)
@pytest.mark.parametrize("frame", [str, export, under_a_tournament_header])
def test_a_subtotal_is_no_unit(heading, frame):
    body = f"Monolith (400 points)\n\n{heading}\nOverlord (85 points)\n10x Immortals (140 points)"

    assert units(frame(body))[1:] == [OVERLORD, IMMORTALS]


def test_the_total_tells_a_unit_from_a_subtotal_of_the_same_price():
    body = "Tomb Barge (225 pts)\nOverlord (85 pts)\n10x Immortals (140 pts)\n"

    assert len(units(body + "Total: 450 pts")) == 3
    assert units(body + "Total: 225 pts") == [OVERLORD, IMMORTALS]


@pytest.mark.parametrize("link", ["• Leading: ", "↳ Attached to: ", "  ↳ ", "Bodyguard: "])
def test_a_unit_written_under_its_leader_is_a_unit(link):
    text = f"## Character [85 pts]\nOverlord [85 pts]\n{link}Immortals [140 pts]:\n• 10x Immortal"

    assert units(text) == [OVERLORD, IMMORTALS]


def test_a_priced_link_to_a_unit_listed_elsewhere_does_not_double_it():
    text = "Overlord (85 pts)\nLeading: Immortals (140 pts)\n10x Immortals (140 pts)"

    assert units(text) == [OVERLORD, IMMORTALS]


def test_alternatives_under_a_complete_list_are_left_unread():
    roster = read_roster("Total: 85 pts\nOverlord (85 pts)\n\nOr maybe:\nPlasmancer (55 pts)")

    assert (reading(roster), roster.unread) == ([OVERLORD], ("Or maybe:", "Plasmancer (55 pts)"))


def test_a_last_unit_with_no_datasheet_is_kept():
    assert units("Overlord (85 pts)\nTomb Barge (90 pts)")[1] == ("Tomb Barge", 90, 1, False, None)


@pytest.mark.parametrize(
    "text",
    [
        "Sun Engine (600 pts)\n• 2x Big gun\nOverlord (85 pts)",
        "Arche Solaire (200 pts)\nTétrarque (85 pts)\nMécharachnides (75 pts)\nPlasmancer (55 pts)",
    ],
)
def test_a_dear_first_unit_is_not_taken_for_the_lists_title(text):
    assert len(units(text)) == text.count("pts")


def test_translated_names_come_through_with_no_datasheet():
    roster = read_roster("""\
==========
Factions utilisées : Nécrons
Points d'armée : 435
Détachements :
Nécrons - Dynastie Éveillée
==========
Personnages 1 : Tétrarque [105pts]
--- Optimisations : Voile de Ténèbres
Ligne 1 : 10 Guerriers nécrons [90pts]
Infanterie 1 : Destroyers lourds Lokhusts [110pts]
--- 2 Destroyer lourd : Destructeur Gauss
Véhicules 1 : Arche du Jugement Dernier [130pts]
""")

    assert (roster.faction, roster.detachments) == ("Necrons", ("Dynastie Éveillée",))
    assert reading(roster) == [
        ("Tétrarque", 105, 1, False, "Voile de Ténèbres"),
        ("Guerriers nécrons", 90, 10, False, None),
        ("Destroyers lourds Lokhusts", 110, 2, False, None),
        ("Arche du Jugement Dernier", 130, 1, False, None),
    ]
    assert [unit.datasheet for unit in roster.units] == [None] * 4
    assert [unit.keywords for unit in roster.units[::3]] == [("CHARACTER",), ("VEHICLE",)]


def test_a_known_enhancement_is_found_under_a_label_in_any_language():
    (unit,) = read_roster(export("Overlord (105 points)\n• Forbedring: Veil of Darkness")).units

    assert unit.enhancement.name == "Veil of Darkness"


@pytest.mark.parametrize(
    ("written", "points"),
    [
        ("Enhancement: Veil of Darkness (+7 pts)", 7),
        ("Enhancement: Veil of Darkness - 7 points", 7),
        ("Enhancement: Veil of Darkness (7)", 7),
        ("★ Veil of Darkness [7 pts]", 7),
        ("Enhancement: Veil of Darkness", None),
        ("• Veil of Darkness", None),
    ],
)
def test_an_enhancement_is_priced_only_by_its_own_list(written, points):
    (unit,) = read_roster(f"Overlord (105 pts)\n{written}").units

    assert unit.enhancement.name == "Veil of Darkness"
    assert (unit.enhancement.points if unit.enhancement_priced else None) == points


def test_an_enhancement_with_a_comma_stays_whole_among_wargear():
    (unit,) = read_roster("Canoness (70 pts): Through Suffering, Strength, Bolt pistol").units

    assert unit.enhancement.name == "Through Suffering, Strength"


def test_models_that_each_have_a_line_of_weapons_are_all_counted():
    text = "Boyz [85 pts]\n1x Boss Nob\nWeapons: Power klaw\n9x Boy\nWeapons: Choppa x9"
    (unit,) = read_roster(text).units

    assert (unit.models, unit.wargear) == (10, ("1x Power klaw", "9x Choppa"))


def test_a_single_models_options_are_not_models():
    text = "Captain [80 pts]:\n• 1x Left hand: Power fist\n• 1x Right hand: Bolt pistol"

    assert read_roster(text).units[0].models == 1


def test_an_underlined_title_keeps_its_models():
    assert units("Immortals (140 pts)\n=========\n10x Immortal") == [IMMORTALS]


def test_a_size_that_is_not_given_follows_the_price_or_is_pointed_out():
    assert units("Immortals (140 pts)") == [IMMORTALS]

    roster = read_roster("Immortals (105 pts)")
    assert roster.units[0].models == 5
    assert roster.unread == (
        "Immortals: its size, which the list does not give. It is taken to be 5.",
    )


def test_a_header_that_reddit_joined():
    roster = read_roster(
        "Dust (85 Points)\n\nSpace Marines Blood Angels Lost Host (3 Detachment Points) "
        "Take and Hold Strike Force (2,000 Points)\n\nCaptain (85 Points) • Warlord • 1x Power fist"
    )

    assert (roster.faction, roster.detachments) == ("Blood Angels", ("Lost Host",))
    assert (reading(roster), roster.unread) == ([("Captain", 85, 1, True, None)], ())


@pytest.mark.parametrize("text", [BATTLESCRIBE, MARKDOWN], ids=["BattleScribe", "Markdown"])
def test_a_paste_that_starts_at_its_first_unit(text):
    assert units(text[text.index("Overlord") :]) == units(text)


def test_a_unit_in_a_free_slot_of_battlescribes_text():
    text = BATTLESCRIBE.replace(
        "Doomsday Ark [150pts]:", "Free Slot [150pts]\n. Doomsday Ark [150pts]:"
    )

    assert units(text) == units(BATTLESCRIBE)


def test_a_share_link_holds_its_list():
    link = "https://lists.example/#/listforge/"
    link += base64.b64encode(gzip.compress(as_json(ARMY).encode())).decode()

    assert read_roster(link) == read_roster(as_json(ARMY))
    with pytest.raises(RosterError, match="link is cut short"):
        read_roster(link[:-40])


def test_a_crusade_rank_is_no_part_of_a_name():
    assert units("Overlord (Blooded) [85 pts, 1 Crusade Points]") == [OVERLORD]


def test_words_around_a_faction_do_not_make_it_unknown():
    assert read_roster("Army: Necrons of the Deep\nOverlord (85 pts)").faction == "Necrons"


def test_battlescribes_web_page():
    roster = read_roster("""\
<html><head><style>h4 { margin: 0 }</style></head><body><h1>Dust (Warhammer 40,000) [225pts]</h1>
<ul><li class="force"><h2>Army Roster (Xenos - Necrons) [225pts]</h2><ul>
<li class="category"><h3>Configuration</h3><ul><li class="rootselection"><h4>Detachment</h4>
<p><span>Selections:</span> Awakened Dynasty</p></li></ul></li>
<li class="category"><h3>Other [225pts]</h3><ul>
<li class="rootselection"><h4>Overlord [85pts]</h4><p><span>Selections:</span>
Overlord&#39;s blade</p><table><tr><td>Monolith</td><td>400 pts</td></tr></table></li>
<li class="rootselection"><h4>Immortals [140pts]</h4><p><span>Rules:</span> Small Print</p>
<ul><li><h4>10x Immortal</h4><p><span>Selections:</span> 10x Gauss blaster</p></li></ul></li>
</ul></li></ul></li></ul><div class="summary"><p>Small Print: words.</p></div></body></html>""")

    assert (roster.name, roster.detachments, roster.unread) == ("Dust", ("Awakened Dynasty",), ())
    assert reading(roster) == [OVERLORD, IMMORTALS]
    assert roster.units[0].wargear == ("1x Overlord's blade",)


@pytest.mark.parametrize(
    ("text", "doubt", "line"),
    [
        ("Overlord (85 pts), Monolith (400 pts)", "Looks like a unit", None),
        (
            export("Overlord (85 points)\n\nMonolith\n• 4x Death ray"),
            "Looks like a unit",
            "Monolith",
        ),
        (
            "Total: 175 pts\nOverlord (85 pts)\nand a barge for 90 pts",
            "Looks like a unit",
            "and a barge for 90 pts",
        ),
        (
            export("Overlord (85 points)\nExported with App Version: 1\nMonolith (400 points)"),
            "Looks like a unit",
            "Monolith (400 points)",
        ),
        ("Immortals (140 pts)\n\nPage two\n\n• 10x Immortal", "Counts models", "• 10x Immortal"),
        (
            "Total: 900 pts\nOverlord (85 pts)\n" + "and a barge for 90 pts\n" * 4,
            "Looks like a unit",
            "and a barge for 90 pts",
        ),
        ("2x Doomsday Ark (400 pts)", "one unit or several", None),
        ("Overlord (85 pts)\n2x10 Immortals (280 pts)", "one unit or several", "2x10 Immortals"),
        ("Overlord + Immortals (225 pts)\nMonolith (400 pts)", "one unit or several", "Overlord +"),
        (
            "Monolith (400 pts)\nTomb Barge (225 pts)\nOverlord (85 pts)\nImmortals (140 pts)",
            "a unit, a subtotal or a remark",
            "Tomb Barge (225 pts)",
        ),
    ],
)
def test_a_half_understood_list_is_refused_with_its_lines(text, doubt, line):
    with pytest.raises(RosterError, match="Only part of this list was understood") as refusal:
        read_roster(text)

    assert doubt in str(refusal.value)
    assert f"“{line or text}" in str(refusal.value)


@pytest.mark.parametrize("total", [60, 2000])
def test_a_total_that_is_merely_off_is_no_reason_to_refuse(total):
    roster = read_roster(f"Total: {total} pts\nOverlord (85 pts)\nWon 3 of 5 games")

    assert (roster.points, reading(roster)) == (total, [OVERLORD])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("https://lists.example/l/abc", "This is a link", id="link"),
        pytest.param("My Overlord killed 30 Boyz on 12 May", "cannot be read", id="prose"),
        pytest.param(
            "Overlord (85 pts): Warlord\nTotal: 85\n" * 2, "more than one", id="two lists"
        ),
        pytest.param("x\n" * 20_001, "20,000 lines", id="lines"),
        pytest.param("Overlord (85 pts)\n" + "so\n" * 1_001, "1,000 lines", id="chatter"),
        pytest.param("Overlord (85 pts)\n" * 4_000, "1,000 units", id="units"),
        pytest.param('{"forces": [' + "{}," * 500_000, "500,000 objects", id="JSON"),
        pytest.param("<p>" * 200_001, "200,000 HTML tags", id="tags"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(text)
