"""The library's data is untidy, so every datasheet is tried at every size."""

from collections import Counter

import pytest
from wh40kdc.data import loadout, pricing
from wh40kdc.data.bundle import raw_data

from crusade.engine.state import Card
from crusade.pages.new_units import PickedUnitForm
from crusade.services import cards
from crusade.services.loadouts import CardPicker, Picker
from crusade.services.quotes import CardPrices
from warledger import datasheets
from warledger.datasheets.catalogue import catalogue
from warledger.datasheets.loadouts import Loadouts
from warledger.datasheets.pricing import LAST_PRICED_COPY, price


@pytest.fixture(scope="module")
def pickers():
    return [
        Picker(datasheet, faction.name)
        for faction in catalogue().factions
        for datasheet in faction.datasheets
    ]


@pytest.fixture(scope="module")
def dataset():
    yield raw_data()
    raw_data.cache_clear()


def every_size(picker):
    return range(picker.datasheet.min_models, picker.datasheet.max_models + 1)


def test_every_size_has_a_default_loadout_and_a_price(pickers):
    for picker in pickers:
        for models in every_size(picker):
            default = picker.equip(models)
            assert default.weapons or not picker.datasheet.weapons, picker.datasheet.name
            assert bool(default.points) == bool(picker.datasheet.prices), picker.datasheet.name
            assert len({name.casefold() for name in default.weapons}) == len(default.weapons)


def test_no_allowed_swap_gives_a_negative_count(pickers):
    for picker in pickers:
        for models in every_size(picker):
            loadouts = picker.at(models)
            for option in loadouts.options:
                for swap in option.swaps:
                    taken = {swap.id: option.most}
                    lowest = min(loadouts.carried(taken).values())
                    assert lowest >= 0 or loadouts.faults(taken), swap.id


def test_every_swap_can_be_taken_alone_or_after_another(pickers):
    for picker in pickers:
        loadouts = picker.at(picker.datasheet.max_models)
        for swap_id in loadouts.swaps:
            ways = ({other: 1, swap_id: 1} for other in (swap_id, *loadouts.swaps))
            assert not all(map(loadouts.faults, ways)), swap_id


def test_every_picker_opens(pickers):
    for picker in pickers:
        for size in picker.sizes:
            form = PickedUnitForm(None, picker, size.models)
            assert form.total == size.points
            assert all(group.fields for group in form.option_fields)


def test_a_swap_is_recognised_from_what_the_unit_carries(pickers):
    for picker in pickers:
        loadouts = picker.at(picker.datasheet.max_models)
        for swap_id in loadouts.swaps:
            if not loadouts.faults({swap_id: 1}):
                carried = +loadouts.carried({swap_id: 1})
                assert +loadouts.carried(loadouts.closest(carried)) == carried, swap_id


def picker_of_a_card(picker, **given):
    profile = cards.profile_from(picker, points=picker.sizes[0].points or 0, **given)
    card = Card(None, "Unit", profile, rules=None)
    return CardPicker(picker.datasheet, CardPrices(card, picker.faction, picker.datasheet, 1))


def test_a_card_that_grows_is_like_one_added_at_that_size(pickers):
    for picker in pickers:
        grown = picker_of_a_card(picker)
        for size in picker.sizes:
            counts = grown.equip(size.models).weapon_counts
            assert counts == picker.equip(size.models).weapon_counts, picker.datasheet.name
            assert Counter(counts) >= Counter(grown.profile.weapon_counts), picker.datasheet.name
        assert grown.sizes == picker.sizes or not picker.datasheet.prices, picker.datasheet.name


def test_a_card_with_every_option_starts_from_the_default(pickers):
    for picker in pickers:
        old = picker_of_a_card(picker, weapons=picker.datasheet.weapons)
        carried = map(picker.datasheet.armoury.name_of, old.equip(old.models).weapons)
        assert set(carried) == set(picker.equip(old.models).weapons), picker.datasheet.name


# Each of their models gains one weapon that the library's defaults leave out.
UNDER_ARMED = {
    "Ancient in Terminator Armour",
    "Captain",
    "Captain with Jump Pack",
    "Chaplain with Jump Pack",
    "Terminator Squad",
    "Vanguard Veteran Squad with Jump Packs",
}


def test_the_smallest_size_carries_as_many_items_as_the_library_says(pickers, dataset):
    rows = {(row["faction_id"], row["unit_id"]): row for row in dataset["unit_compositions"]}
    for picker in pickers:
        unit = picker.datasheet.armoury.unit
        models = rows.get((unit["faction_id"], unit["id"]), {}).get("models", [{}])
        if all(model.get("default_weapon_ids") for model in models):
            expected = loadout.base_loadout(unit, picker.models, [], models)
            added = picker.models if picker.datasheet.name in UNDER_ARMED else 0
            carried = picker.at(picker.models).default.total()
            assert carried == sum(expected.values()) + added, unit["id"]


def test_every_price_is_the_librarys(pickers, dataset):
    units = {(unit["faction_id"], unit["id"]): unit for unit in dataset["units"]}
    hosts = [host for host in dataset["factions"] if host["id"] in ("blood-angels", "orks")]
    for picker in pickers:
        datasheet = picker.datasheet
        unit = units[datasheet.armoury.unit["faction_id"], datasheet.armoury.unit["id"]]
        assert all(
            (tier.get("unit_count_min") or 1) <= LAST_PRICED_COPY for tier in unit.get("points", ())
        )
        for host in hosts if datasheet.prices else ():
            for copy in (1, 4):
                expected = pricing.host_unit_points(unit, datasheet.max_models, copy, host)
                assert price(datasheet, datasheet.max_models, host["name"], copy).total == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Terminator Squad", {"Power Fist": 5, "Storm Bolter": 5}),
        ("Ancient in Terminator Armour", {"Storm Bolter": 1, "Power fist": 1}),
        # Its combat knife is in the defaults under another name.
        ("Reiver Squad", {"Monomolecular combat knife": 5, "Special-issue bolt pistol": 5}),
    ],
)
def test_a_weapon_that_can_only_be_swapped_away_is_carried_by_default(name, expected):
    datasheet = datasheets.find(name, "Space Marines")
    default = Loadouts(datasheet, datasheet.min_models).default
    assert {weapon.casefold(): count for weapon, count in default.items()} == {
        weapon.casefold(): count for weapon, count in expected.items()
    }


def test_a_weapon_that_the_library_lists_twice_has_one_profile_for_each_mode(club):
    force = club.force(faction="Imperial Agents")
    card = force.api.post(f"{force.path}cards/", datasheet="Aquila Kill Team", models=5)
    pistols = [row for row in card["weapon_profiles"] if "plasma pistol" in row["weapon"].lower()]
    assert [row["AP"] for row in pistols] == ["-2", "-3"]
