"""What an import offers is what it accepts, and what it shows is what it does."""

import pytest

from crusade.services.imports import plans
from tests.clients import refused
from tests.crusade import exports
from tests.crusade.importing import ImportPage, answer_the_proposal, send
from tests.rosters.tree_exports import as_json, force, roster, weapon
from warledger import datasheets

BLASTER = [weapon("Gauss blaster")]
ARK = exports.unit("Ghost Ark", 115, tags=["Vehicle"])


def listed(*units):
    return as_json(roster(force(*units)))


def guards(size=5, pts=100, arms=BLASTER):
    return exports.squad("Dust Guards", pts, size, arms)


def hero(name, enhancement):
    return exports.unit(name, 80, exports.enhancement(enhancement, 10), tags=["Character"])


def veterans(force, *units):
    cards = send(force, listed(*units))["cards"]
    force.fight(*({"card": card["id"]} for card in cards))
    return cards


def test_offers_follow_the_match(club, force):
    plain, honoured = veterans(force, guards(), guards())
    club.api.post(f"cards/{honoured['id']}/adjustments/", xp=5, reason="Set up")
    force.api.post(f"cards/{honoured['id']}/honours/", kind="trait", table="infantry", roll=1)
    page = ImportPage(force, listed(guards(10, 200), guards()))
    assert "(1 RP)" in page.offers(0)["fresh-recruits"]

    swap = {"card_0": honoured["id"], "card_1": plain["id"], "accept_0": ["fresh-recruits"]}
    assert (page.confirm(**swap), force.requisition_points) == (None, 6)
    assert "(2 RP)" in page.offers(0)["fresh-recruits"]
    assert "(2 RP)" in page.confirm()
    assert (force.requisition_points, [card["models"] for card in force.cards]) == (4, [5, 10])


def test_a_rearm_names_the_honour_that_it_loses(club, force):
    (squad,) = veterans(force, guards())
    club.api.post(f"cards/{squad['id']}/adjustments/", xp=5, reason="Set up")
    modification = {"kind": "weapon-modification", "weapon": "Gauss blaster", "rolls": [2, 5]}
    force.api.post(f"cards/{squad['id']}/honours/", modification)
    text = listed(guards(arms=[weapon("Tesla carbine")]))
    lost = "Gauss blaster: Brutal and Heirloom"

    assert send(force, text)["matched"][0]["offers"][0]["losses"] == [lost]
    page = ImportPage(force, text)
    assert page.offers(0)["rearm-and-resupply"].startswith(f"Loses {lost}.")
    assert "and its history" not in page.text
    assert f"Loses {lost}. Rearm and Resupply" in page.confirm(accept_0=["rearm-and-resupply"])
    assert force.cards[0]["honours"] == []


def test_a_players_lower_price_for_a_veteran_waits(force):
    veterans(force, guards())
    page = ImportPage(force, listed(guards(pts=10)))
    assert "Waits for the officer" in page.offers(0)["reprice"]
    assert "Waiting for the officer" in page.confirm(accept_0=["reprice"])
    assert force.supply_used == 100
    answer_the_proposal(force)
    assert force.supply_used == 10


@pytest.mark.parametrize(("pts", "rp", "why"), [(1001, 5, "over the limit"), (200, 0, "has 0")])
def test_what_would_be_refused_is_not_offered(force, pts, rp, why):
    veterans(force, guards())
    force.set_rp(rp)
    page = ImportPage(force, listed(guards(10, pts)))
    assert page.offers(0) == {}
    assert why in page.text


def test_the_bar_counts_the_offers_that_are_ticked(force):
    veterans(force, guards())
    page = ImportPage(force, listed(guards(10, 950), ARK))
    page.change(take_1=False)
    page.change(accept_0=["fresh-recruits"])
    page.change(take_1=True)
    assert "65 over: untick some units" in page.text


def test_only_one_enhancement_is_bought_at_founding(force):
    page = ImportPage(force, listed(hero("First", "Odd Crown"), hero("Second", "Odd Ring")))
    both = {"accept_0": ["renowned-heroes"], "accept_1": ["renowned-heroes"]}
    assert (page.confirm(**both), force.cards) == (None, [])
    assert (len(page.offers(0)), page.offers(1)) == (1, {})
    assert "Enhancements left off: Odd Ring." in page.confirm()
    assert (force.supply_used, force.requisition_points) == (170, 4)


def test_unticking_a_unit_needs_no_second_preview(force):
    assert ImportPage(force, listed(guards(), ARK)).confirm(take_1=False) == "Units added: 1."


def test_a_second_tab_gets_a_new_preview_and_doubles_nothing(force):
    first, second = (ImportPage(force, listed(guards())) for _ in range(2))
    first.confirm()
    assert second.confirm() is None
    assert "changed since your preview" in second.text
    assert (second.confirm(), len(force.cards)) == ("Already here: 1. Nothing was changed.", 1)


def test_the_api_refuses_an_import_that_is_no_longer_as_previewed(force):
    digest = send(force, listed(guards()), query="?dry_run=true")["preview"]
    send(force, listed(guards()), query=f"?preview={digest}")
    with refused("preview-changed"):
        send(force, listed(guards()), query=f"?preview={digest}")


def test_the_same_ticks_add_nothing_and_the_other_copy_can_follow(force):
    text = listed(ARK, ARK)
    assert [len(send(force, text, units=[index])["cards"]) for index in (1, 1, 0, 0)] == [
        1,
        0,
        1,
        0,
    ]


def test_the_page_matches_the_copy_that_was_taken(force):
    for _ in range(2):
        ImportPage(force, listed(ARK, ARK)).confirm(take_0=False)
    assert len(force.cards) == 1


def test_a_card_added_by_hand_is_matched_to_the_ticked_copy(force):
    force.add(datasheet="Ghost Ark")
    assert send(force, listed(ARK, ARK), units=[1])["cards"] == []


def app_list(lord_points, ark_points):
    return f"""Dust ({lord_points + ark_points} points)
Necrons
Awakened Dynasty
Incursion (1000 points)

CHARACTERS

Overlord ({lord_points} points)
  • 1x Voidscythe
  • Enhancement: Veil of Darkness

OTHER DATASHEETS

Ghost Ark ({ark_points} points)
  • 1x Armoured bulk
"""


def price(name):
    return datasheets.find(name, "Necrons").points_for(1)


def test_todays_enhancement_price_is_not_taken_off_an_older_list(club, force):
    text = app_list(price("Overlord") + 3, price("Ghost Ark") + 7)
    assert send(force, text)["cards"][0]["points"] == price("Overlord")

    other = club.force()
    page = ImportPage(other, text)
    assert f"the unit joins at {price('Overlord')} points" in page.text
    page.confirm(points_0=71)
    assert other.cards[0]["points"] == 71


def test_an_older_list_prices_a_unit_by_its_twin(force):
    twin = "Overlord (61 points)\n  • 1x Voidscythe\n\nOTHER DATASHEETS"
    text = app_list(76, price("Ghost Ark") + 7).replace("OTHER DATASHEETS", twin)
    assert send(force, text)["cards"][0]["points"] == 61


def test_a_list_at_todays_prices_keeps_the_price_of_its_wargear(force):
    veil = datasheets.find_enhancement("Veil of Darkness", "Necrons").points
    text = app_list(price("Overlord") + 5 + veil, price("Ghost Ark"))
    assert send(force, text)["cards"][0]["points"] == price("Overlord") + 5


def test_a_datasheet_is_picked_once_for_the_campaign(club, force):
    text = listed(exports.unit("Arche Fantôme", 115, tags=()))
    with refused("unknown-datasheet"):
        send(force, text, answers=[{"index": 0, "datasheet": "Arche"}])
    page = ImportPage(force, text)
    assert page.confirm(datasheet_0="Arche") is None
    page.confirm(datasheet_0="ghost ark")

    (card,) = send(club.force(), text)["cards"]
    assert (card["name"], card["datasheet"]) == ("Arche Fantôme", "Ghost Ark")
    assert "VEHICLE" in card["keywords"]
    assert card["keywords"] == force.cards[0]["keywords"]
    assert send(force, text)["cards"] == []


def test_an_undone_pick_is_forgotten(force):
    text = listed(exports.unit("Arche Fantôme", 115))
    send(force, text, answers=[{"index": 0, "datasheet": "Ghost Ark"}])
    force.undo()
    assert send(force, text)["cards"][0]["datasheet"] == "Arche Fantôme"


def test_an_enhancement_is_not_free_when_the_datasheet_has_grown_dearer(force):
    text = app_list(price("Overlord") - 5, price("Ghost Ark") + 7)
    answer = send(force, text)
    veil = datasheets.find_enhancement("Veil of Darkness", "Necrons").points
    assert answer["cards"][0]["points"] == price("Overlord") - 5
    assert answer["enhancements_left_off"][0]["points"] == veil


def test_an_import_makes_only_so_many_changes(force, monkeypatch):
    monkeypatch.setattr(plans, "MOST_OFFERS", 1)
    send(force, listed(guards(), guards()))
    dearer = listed(guards(pts=110), guards(pts=110))
    with refused("too-many-changes"):
        send(force, dearer, answers=[{"index": index, "accept": ["correct"]} for index in (0, 1)])
    for index in (0, 1):
        ImportPage(force, dearer).confirm(**{f"accept_{index}": ["correct"]})
    assert force.supply_used == 220
