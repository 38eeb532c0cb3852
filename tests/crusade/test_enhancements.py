"""The list of Enhancements that Renowned Heroes offers."""

import re

import pytest

from tests.crusade.club import CHARACTER
from tests.tabs import Tab

VEIL = "Veil of Darkness"


@pytest.fixture
def necrons(club):
    return club.force(faction="Necrons")


def listed(unit):
    return {row["name"]: row for row in unit.api.all(f"{unit.path}enhancements/")}


def heroes_page(force, unit):
    return Tab(force.browser, f"/{unit.path}requisitions/renowned-heroes/")


def option_for(tab, name):
    return re.search(rf'<option value="([^"]+)" data-points="\d+">{name} · ', tab.html)[1]


@pytest.mark.parametrize(
    ("faction", "datasheet", "enhancement", "is_listed"),
    [
        ("Necrons", "Overlord", VEIL, True),
        ("Necrons", "Immortals", VEIL, False),
        ("Necrons", "Technomancer", "Murdermind", True),
        ("Necrons", "Overlord", "Murdermind", False),
        # A keyword that the unit has only in this army.
        ("Dark Angels", "Captain in Terminator Armour", "Deathwing Assault", True),
        ("Dark Angels", "Captain", "Deathwing Assault", False),
        ("Salamanders", "Captain", "Artificer Armour", True),
        ("Salamanders", "Inquisitor", "Artificer Armour", False),
    ],
)
def test_keywords_narrow_the_list(club, faction, datasheet, enhancement, is_listed):
    unit = club.force(faction=faction).recruit(datasheet)
    assert (enhancement in listed(unit)) is is_listed


def test_picking_one_buys_it_at_its_price_and_marks_it_as_held(necrons):
    overlord = necrons.recruit("Overlord")
    warden = necrons.recruit("Royal Warden")
    veil = listed(overlord)[VEIL]
    price_before = overlord.points
    tab = heroes_page(necrons, overlord)
    assert f'<optgroup label="{veil["detachment"]}">' in tab.html

    tab.press("Preview", listed=option_for(tab, VEIL)).press("Buy for 1 RP")
    assert overlord.points == price_before + veil["points"]
    assert listed(warden)[VEIL]["held_by"] == [overlord.id]
    assert f"{VEIL} · {veil['points']} pts · held by Overlord" in heroes_page(necrons, warden).text


@pytest.mark.parametrize("faction", ["Necrons", "A faction of my own"])
def test_one_can_be_typed(club, faction):
    force = club.force(faction=faction)
    hero = force.add(keywords=CHARACTER)
    heroes_page(force, hero).press("Preview", name="Old Crown", points=15).press("Buy for 1 RP")
    assert (hero.enhancement["name"], hero.points) == ("Old Crown", 65)


def test_it_takes_exactly_one(necrons):
    tab = heroes_page(necrons, necrons.recruit("Overlord"))
    assert "Say which Enhancement" in tab.press("Preview").text
    tab.press("Preview", listed=option_for(tab, VEIL), name="Old Crown")
    assert "Pick one or type one" in tab.text
