import subprocess
import sys

import pytest
from wh40kdc import Dataset, base_unit_points

from warledger import datasheets
from warledger.datasheets.catalogue import catalogue


@pytest.mark.parametrize(
    ("name", "faction", "found", "owner"),
    [
        ("kharn the betrayer", "World Eaters", "Khârn the Betrayer", "World Eaters"),
        ("Intercessors", "Space Marines", "Intercessor Squad", "Space Marines"),
        ("Intercessor Squad", "Blood Angels", "Intercessor Squad", "Space Marines"),
        ("Intercesor Squad", "Salamanders", "Intercessor Squad", "Space Marines"),
        ("Ragnar Blackmane", "Space Marines", "Ragnar Blackmane", "Space Wolves"),
        ("Piranha [Legends]", "Tau", "Piranhas", "T’au Empire"),
        ("World Eaters Rhino", "World Eaters", "Chaos Rhino", "World Eaters"),
        ("Chaos Rhino", "Chaos - Death Guard", "Chaos Rhino", "Death Guard"),
        ("Terminator Squad", "CSM", "Chaos Terminator Squad", "Chaos Space Marines"),
        ("Rhino", "Space Marines (Dark Angels)", "Rhino", "Space Marines"),
        ("Callidus Assassin", "Imperial Guard", "Callidus Assassin", "Imperial Agents"),
        ("Plague Marines", "Chaos Space Marines", "Plague Marines", "Death Guard"),
        ("Necron Warriors", "", "Necron Warriors", "Necrons"),
        ("Necron Warriors", "My own dynasty", "Necron Warriors", "Necrons"),
    ],
)
def test_find(name, faction, found, owner):
    datasheet = datasheets.find(name, faction)

    assert (datasheet.name, datasheet.faction) == (found, owner)


@pytest.mark.parametrize(
    ("name", "faction"),
    [
        ("", "Orks"),
        ("Squad", "Space Marines"),
        ("Assault", "Space Marines"),
        ("Veteran Intercessor Squad", "Space Marines"),
        ("Intercessor Squad", "Chaos Space Marines"),
        ("Chaos Rhino", ""),
        ("Borkanaut", "Orks"),
        ("Assault Force Captain", "Space Marines"),
    ],
)
def test_no_match_is_better_than_a_doubtful_one(name, faction):
    assert datasheets.find(name, faction) is None


def test_every_datasheet_is_found_by_its_own_name():
    every_one = [datasheet for faction in catalogue().factions for datasheet in faction.datasheets]

    assert every_one
    for datasheet in every_one:
        assert datasheets.find(datasheet.name, datasheet.faction) == datasheet


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("Kayvaan Shrike", {"CHARACTER", "EPIC HERO", "INFANTRY"}),
        ("Librarian in Terminator Armour", {"CHARACTER", "PSYKER"}),
        ("Necron Warriors", {"BATTLELINE"}),
        ("Trukk", {"DEDICATED TRANSPORT", "VEHICLE"}),
        ("Big Mek Dakkarig", {"VEHICLE"}),
        ("Stompa", {"TITANIC"}),
        ("Ripper Swarms", {"SWARM"}),
        ("Kroot Hounds", {"BEAST"}),
        ("Hammerfall Bunker", {"FORTIFICATION"}),
    ],
)
def test_keywords(name, keywords):
    assert keywords <= set(datasheets.find(name).keywords)


def test_a_squad_that_can_lead_is_not_a_character():
    assert "CHARACTER" not in datasheets.find("Warlock Conclave").keywords


def test_prices_agree_with_the_dataset():
    for unit in Dataset.embedded().units.all:
        datasheet = datasheets.find(unit.name, unit.raw["faction_id"])
        if unit.raw.get("points") and not unit.raw.get("game_modes"):
            for models in range(datasheet.min_models, datasheet.max_models + 1):
                assert datasheet.points_for(models) == base_unit_points(unit.raw, models), unit.name


def test_a_size_that_the_datasheet_lacks_has_no_price():
    squad = datasheets.find("Intercessor Squad")

    assert (squad.min_models, squad.max_models) == (5, 10)
    assert squad.points_for(4) is squad.points_for(11) is None


def test_search_puts_the_factions_own_first():
    found = datasheets.search("rhino", "Death Guard", limit=3)

    assert len(found) == 3
    assert (found[0].name, found[0].faction) == ("Chaos Rhino", "Death Guard")


def test_search_takes_the_beginnings_of_words_in_any_order():
    assert datasheets.search("warr necr")[0].name == "Necron Warriors"


def test_factions_have_the_names_players_use():
    names = datasheets.factions()

    assert names == sorted(names)
    assert {"Space Marines", "Imperial Agents", "Blood Angels", "T’au Empire"} <= set(names)
    assert "Adeptus Astartes" not in names


def test_enhancements_belong_to_a_faction():
    veil = datasheets.find_enhancement("veil of darkness", "Necrons")

    assert veil.name == "Veil of Darkness"
    assert datasheets.find_enhancement("Veil of Darkness") == veil
    assert datasheets.find_enhancement("Veil of Darkness", "Orks") is None


def test_an_upgrade_is_flagged_and_loses_its_tag():
    payload = datasheets.find_enhancement("Symphonic Payload", "Sisters of Battle")

    assert (payload.name, payload.upgrade) == ("Symphonic Payload", True)


def test_importing_the_package_loads_neither_the_dataset_nor_django():
    code = "import sys, warledger.rosters; assert not {'wh40kdc', 'django'} & set(sys.modules)"

    subprocess.run([sys.executable, "-c", code], check=True)
