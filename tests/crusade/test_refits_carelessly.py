"""Changing a unit's wargear from a stale tab, in odd spellings, or by correcting its card."""

import pytest

from tests.clients import refused
from tests.crusade.club import Unit
from tests.tabs import Tab

TERMINATORS = "Terminator Assault Squad"
HAMMERS = "twin-lightning-claws-to-storm-shield-thunder-hammer"
ARMOURED_CAPTAIN = "Captain in Terminator Armour"
FIVE_HAMMERS = [
    {"weapons": ["5x Thunder hammer"]},
    {"weapons": ["5 thunder hammers"]},
    {"weapons": ["2x Thunder hammer", "3× Thunder hammer"]},
    {"weapons": ["Thunder hammer"], "weapon_counts": {"THUNDER HAMMER": 5}},
    {"weapons": ["5x Thunder hammer"], "wargear": ["5x Thunder Hammer"]},
]


@pytest.fixture
def marines(club):
    force = club.force(faction="Space Marines")
    force.adjust(supply_limit=2000)
    return force


@pytest.fixture
def honoured(marines):
    squad = add(marines, TERMINATORS, swaps={HAMMERS: 2})
    honour(squad, "Thunder hammer")
    return squad


def add(force, datasheet, **body):
    return Unit(force, force.api.post(f"{force.path}cards/", datasheet=datasheet, **body)["id"])


def honour(unit, weapon):
    unit.adjust(xp=6)
    unit.take("weapon-modification", weapon=weapon, rolls=[2, 4])


def picker(force, unit):
    return Tab(force.browser, f"/{unit.path}loadout/")


def hammers(unit):
    rows = unit.weapon_profiles
    return sum(row["count"] for row in rows if row["weapon"].casefold() == "thunder hammer")


def equipment(unit):
    card = unit.read()
    return [card[name] for name in ("weapon_counts", "wargear", "keywords", "max_models")]


def test_a_stale_tab_replaces_newer_work_only_at_a_second_save(marines):
    squad = add(marines, TERMINATORS)
    stale = picker(marines, squad)
    picker(marines, squad).press("Save", models=10)
    stale.press("Update price", {f"swap-{HAMMERS}": 2})
    assert "has been changed since" in stale.press("Save").text
    assert (squad.models, hammers(squad)) == (10, 0)
    stale.press("Save")
    assert (squad.models, hammers(squad)) == (5, 2)


@pytest.mark.parametrize("sent", FIVE_HAMMERS)
def test_a_new_unit_pays_for_what_its_card_shows(marines, sent):
    squad = add(marines, TERMINATORS, **sent)
    assert (squad.points, hammers(squad), squad.weapons) == (180, 5, sent["weapons"])


@pytest.mark.parametrize("sent", FIVE_HAMMERS)
def test_a_rearmed_unit_pays_for_what_its_card_shows(marines, sent):
    squad = add(marines, TERMINATORS, swaps={HAMMERS: 2})
    marines.buy("rearm-and-resupply", squad, **sent)
    assert (squad.points, hammers(squad), squad.weapons) == (180, 5, sent["weapons"])


def test_recruits_are_counted_in_any_capitals(marines):
    squad = add(marines, TERMINATORS, swaps={HAMMERS: 5})
    marines.buy("fresh-recruits", squad, models=10, weapon_counts={"THUNDER HAMMER": 10})
    assert squad.points == add(marines, TERMINATORS, models=10, swaps={HAMMERS: 10}).points
    assert len(squad.weapons) == 1


def test_a_counted_line_keeps_its_honour_through_a_rearm(marines):
    squad = add(marines, TERMINATORS, weapons=["5x Thunder hammer"], wargear=["5x Storm shield"])
    honour(squad, "5x Thunder hammer")
    marines.buy("rearm-and-resupply", squad, swaps={HAMMERS: 3})
    assert (squad.points, hammers(squad), len(squad.honours)) == (170, 3, 1)


def test_the_picker_keeps_a_weapon_that_has_an_honour(marines, honoured):
    tab = picker(marines, honoured).press("Save", {f"swap-{HAMMERS}": 0})
    assert "give up both with Rearm and Resupply" in tab.text
    assert hammers(honoured) == 2
    tab.press("Save", {f"swap-{HAMMERS}": 1})
    assert hammers(honoured) == 1


@pytest.mark.parametrize("sent", [{"swaps": {}}, {"weapons": ["Twin lightning claws"]}])
def test_only_an_override_corrects_away_a_weapon_that_has_an_honour(club, honoured, sent):
    with refused("weapon-has-honour"):
        honoured.api.patch(honoured.path, **sent)
    club.api.patch(honoured.path, override="Agreed", **sent)
    assert len(honoured.weapons) == 1


def test_a_corrected_datasheet_brings_its_defaults_at_the_same_price(marines):
    captain = add(marines, "Captain", points=77)
    Tab(marines.browser, f"/{captain.path}edit/").press("Save", datasheet=ARMOURED_CAPTAIN)
    assert equipment(captain) == equipment(add(marines, ARMOURED_CAPTAIN))
    captain.api.patch(captain.path, datasheet=TERMINATORS, models=10)
    assert equipment(captain) == equipment(add(marines, TERMINATORS, models=10))
    assert captain.points == 77


def test_a_corrected_datasheet_leaves_what_the_player_chose(marines):
    captain = add(marines, "Captain", weapons=["Pike"], keywords=["CHARACTER"])
    captain.api.patch(captain.path, datasheet=ARMOURED_CAPTAIN)
    assert (captain.weapons, captain.keywords) == (["Pike"], ["CHARACTER"])


def test_a_corrected_datasheet_leaves_a_weapon_that_has_an_honour(marines):
    captain = add(marines, "Captain")
    weapon = captain.weapons[0]
    honour(captain, weapon)
    captain.api.patch(captain.path, datasheet=ARMOURED_CAPTAIN)
    assert captain.weapons == [*add(marines, ARMOURED_CAPTAIN).weapons, weapon]


def test_the_picker_repairs_a_card_that_has_an_earlier_datasheets_defaults(marines):
    captain = add(marines, "Captain", points=77)
    defaults = {name: captain.read()[name] for name in ("weapons", "weapon_counts", "keywords")}
    captain.api.patch(captain.path, datasheet=ARMOURED_CAPTAIN, **defaults)
    assert captain.weapons == defaults["weapons"]
    offered = captain.api.get(f"{captain.path}loadout/")
    picker(marines, captain).press("Save")
    assert equipment(captain) == equipment(add(marines, ARMOURED_CAPTAIN))
    assert (captain.points, captain.weapons) == (77, offered["weapons"])


@pytest.mark.parametrize("models", [5, 3])
def test_a_smaller_unit_keeps_the_swaps_that_fit(marines, models):
    squad = add(marines, TERMINATORS, models=10, swaps={HAMMERS: 10}, points=300)
    squad.api.patch(squad.path, models=models)
    assert (hammers(squad), squad.wargear) == (models, [f"{models}x Storm shield"])
    assert squad.points == 300


def test_a_larger_unit_gains_the_default_weapon_that_it_had_swapped_away(marines):
    squad = add(marines, TERMINATORS, swaps={HAMMERS: 5})
    squad.api.patch(squad.path, models=10)
    assert list(squad.weapon_counts.values()) == [5, 5]
