"""Adding and equipping a unit from its datasheet's options, at the library's price."""

import pytest

from tests.clients import refused
from tests.tabs import Tab
from warledger import datasheets

SQUAD = "Intercessor Squad"
TERMINATORS = "Terminator Assault Squad"
HAMMERS = "twin-lightning-claws-to-storm-shield-thunder-hammer"
FIST = "intercessor-sergeant-knives-and-fists-to-power-fist"
MELEE = "option-intercessor-sergeant-knives-and-fists-to-astartes-chainsword"


@pytest.fixture
def marines(club):
    force = club.force(faction="Blood Angels")
    force.adjust(supply_limit=2000)
    return force


def add(force, datasheet, **body):
    return force.api.post(f"{force.path}cards/", datasheet=datasheet, **body)


def read(force, card):
    return force.api.get(f"cards/{card['id']}/")


def buy(force, kind, card, **body):
    force.api.post(f"{force.path}requisitions/", kind=kind, card=card["id"], **body)
    return read(force, card)


def counts(card):
    return {name.casefold(): count for name, count in card["weapon_counts"].items()}


def test_a_squad_comes_with_its_default_loadout(marines):
    squad = add(marines, SQUAD, models=10)
    assert counts(squad) == {
        "bolt pistol": 10,
        "bolt rifle": 10,
        "knives and fists": 10,
        "grenade launcher": 1,
    }
    assert set(squad["weapons"]) == set(squad["weapon_counts"])
    assert (squad["points"], "BATTLELINE" in squad["keywords"]) == (150, True)


def test_what_is_sent_wins(marines):
    squad = add(marines, SQUAD, weapons=["Pike"], points=99)
    assert (squad["weapons"], squad["weapon_counts"], squad["points"]) == (["Pike"], {}, 99)


def test_paid_wargear_is_a_line_of_the_price(marines):
    query = f"datasheet={TERMINATORS}&swap={HAMMERS}&swap={HAMMERS}"
    loadout = marines.api.get(f"{marines.path}loadout/?{query}")
    assert [line["points"] for line in loadout["price_lines"]][1:] == [10]
    card = add(marines, TERMINATORS, swaps={HAMMERS: 2})
    assert card["points"] == loadout["points"]
    assert marines.api.get(f"cards/{card['id']}/loadout/")["swaps"] == {HAMMERS: 2}


@pytest.mark.parametrize("swaps", [{HAMMERS: 6}, {"no-such-swap": 1}])
def test_swaps_that_the_datasheet_lacks_are_refused(marines, swaps):
    with refused("wargear"):
        add(marines, TERMINATORS, swaps=swaps)


def test_a_later_copy_costs_more_and_its_first_copy_price_is_not_queried(club):
    orks = club.force(faction="Orks")
    assert [add(orks, "Boyz")["points"] for _ in range(4)] == [75, 75, 75, 85]
    assert add(orks, "Boyz", points=75)["below_datasheet"] == 0
    assert add(orks, "Boyz", points=70)["below_datasheet"] == 5
    page = Tab(orks.browser, f"/{orks.path}cards/new/?datasheet=Boyz")
    assert "Copy 7 of this datasheet +10 Total 85" in page.text
    assert "Its datasheet says 85" in Tab(club.browser, f"/{club.path}reprice/").text


def test_a_chapter_has_its_own_datasheets_and_prices_and_its_allies(club, marines):
    def prices(force):
        pages = [force.api.all(f"{force.path}datasheets/", page=page) for page in (1, 2)]
        listed = pages[0] + pages[1]
        return {row["name"]: row["sizes"][0]["points"] for row in listed}

    own = prices(marines)
    generic = prices(club.force(faction="Space Marines"))
    assert {"Lemartes", "Callidus Assassin", SQUAD} <= own.keys()
    assert "Deathwing Knights" not in own
    repriced = next(name for name in own if own[name] != generic[name])
    card = add(marines, repriced)
    assert (card["points"], card["below_datasheet"]) == (own[repriced], 0)


def test_the_page_prices_a_choice_without_adding_it(marines):
    tab = Tab(marines.browser, f"/{marines.path}cards/new/?datasheet={SQUAD}")
    tab.press("Update price", {MELEE: FIST}, models=10)
    assert "1x power fist" in tab.text.casefold()
    assert marines.cards == []
    assert "for 150 points" in tab.press("Add unit").text
    assert counts(marines.cards[0])["knives and fists"] == 9


def test_a_unit_typed_by_hand_keeps_its_counts(marines):
    tab = Tab(marines.browser, f"/{marines.path}cards/new/?datasheet={SQUAD}&by_hand=on")
    tab.press("Add unit", weapons="4x Bolt rifle\nPike")
    (card,) = marines.cards
    assert (card["weapons"], card["weapon_counts"]) == (["Bolt rifle", "Pike"], {"Bolt rifle": 4})


def test_rearming_charges_and_refunds_paid_wargear(marines):
    card = add(marines, TERMINATORS, swaps={HAMMERS: 2})
    with refused("nothing-to-rearm"):
        buy(marines, "rearm-and-resupply", card, swaps={HAMMERS: 2})
    assert buy(marines, "rearm-and-resupply", card, swaps={})["points"] == card["points"] - 10


def test_recruits_come_equipped_and_rearm_nobody(marines):
    card = add(marines, TERMINATORS, swaps={HAMMERS: 2})
    with refused("recruits-only-add"):
        buy(marines, "fresh-recruits", card, models=6, swaps={HAMMERS: 6})
    card = buy(marines, "fresh-recruits", card, models=10)
    assert counts(card) == {"twin lightning claws": 8, "thunder hammer": 2}


def test_what_no_option_explains_survives_a_rearm(marines):
    weapons = {"Bolt rifle": 5, "Close combat weapon": 5, "Pike": 2}
    card = add(marines, SQUAD, weapon_counts=weapons, wargear=["Banner"])
    card = buy(marines, "rearm-and-resupply", card, swaps={FIST: 1})
    assert counts(card) == {"bolt rifle": 5, "close combat weapon": 4, "pike": 2, "power fist": 1}
    assert card["wargear"] == ["Banner"]


def test_a_card_with_every_option_starts_from_its_honoured_weapon(marines):
    every_option = datasheets.find(SQUAD).weapons
    fist = next(name for name in every_option if name.casefold() == "power fist")
    squad = marines.add(datasheet=SQUAD, models=5, weapons=every_option, xp=6, owed=True)
    squad.take("weapon-modification", weapon=fist, rolls=[1, 2])
    tab = Tab(marines.browser, f"/{squad.path}requisitions/rearm-and-resupply/")
    assert f"1x {fist}" in tab.text
    assert f"Keep one {fist}" in tab.text
    assert "the unit loses" not in tab.text
    assert "the unit loses" in tab.press("Update price", {MELEE: ""}).text
    tab.press("Update price", {MELEE: FIST}).press("Buy for 1 RP")
    assert (len(squad.honours), len(squad.weapons)) == (1, 5)


def test_a_fresh_card_is_re_equipped_for_free(marines):
    card = add(marines, TERMINATORS, points=200)
    Tab(marines.browser, f"/cards/{card['id']}/loadout/").press("Save", {f"swap-{HAMMERS}": 3})
    assert read(marines, card)["points"] == 215


@pytest.mark.parametrize(("datasheet", "odd", "full"), [(SQUAD, 7, 10), ("Wolf Scouts", 7, 12)])
def test_an_odd_size_costs_as_the_next_one_up(force, datasheet, odd, full):
    assert (
        add(force, datasheet, models=odd)["points"] == add(force, datasheet, models=full)["points"]
    )


def test_a_later_copy_that_is_cheaper_is_not_queried(club):
    orks = club.force(faction="Orks")
    copies = [add(orks, "Tankbustas") for _ in range(4)]
    assert copies[-1]["points"] < copies[0]["points"]
    assert not any(card["below_datasheet"] for card in copies)


def test_a_listed_unit_with_no_weapons_takes_its_default_ones(marines):
    marines.api.post(f"{marines.path}imports/", text=f"{SQUAD} (80 points)\n  • 5x Intercessor\n")
    assert set(marines.cards[0]["weapons"]) == set(add(marines, SQUAD)["weapons"])
