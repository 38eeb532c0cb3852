"""An imported card has its file's own profiles and weapon counts."""

from tests.crusade import exports
from tests.crusade.club import Unit
from tests.crusade.importing import ImportPage, answer_the_proposal, send
from tests.rosters.tree_exports import as_json, force, gun, model, pick, roster, statline
from warledger import datasheets
from warledger.datasheets import pricing

BLASTER = "Gauss blaster"
CARBINE = "Tesla carbine"


def immortals(*record, blasters=5, carbines=0, pts=70, **stats):
    groups = [
        model(
            "Immortal",
            pick(weapon, profiles=[gun(weapon)], number=count),
            number=count,
            profiles=[statline("Immortal", **stats)],
        )
        for weapon, count in ((BLASTER, blasters), (CARBINE, carbines))
        if count
    ]
    return pick("Immortals", *groups, *record, type="unit", pts=pts)


def listed(*units):
    return as_json(roster(force(*units)))


def imported(force, unit):
    [card] = send(force, listed(unit))["cards"]
    return Unit(force, card["id"])


def offered(force, unit):
    [matched] = send(force, listed(unit), query="?dry_run=true")["matched"]
    return [offer["kind"] for offer in matched["offers"]]


def accept(force, unit, *kinds):
    send(force, listed(unit), answers=[{"index": 0, "accept": kinds}])


def test_the_files_profiles_counts_and_price_win(force):
    card = imported(force, immortals(pts=63)).read()
    assert (card["points"], card["edition"], card["stats"][0]["T"]) == (63, "10th", "9")
    assert [(row["weapon"], row["count"], row["S"]) for row in card["weapon_profiles"]] == [
        (BLASTER, 5, "7")
    ]
    assert offered(force, immortals(pts=63)) == []


def test_a_unit_that_waits_for_the_officer_has_them_once_approved(force):
    veteran = immortals(pts=1200)
    veteran["selections"] += exports.unit("Immortals", 0, xp=3)["selections"]
    assert send(force, listed(veteran))["cards"] == []
    answer_the_proposal(force)
    [card] = force.cards
    assert Unit(force, card["id"]).stats[0]["T"] == "9"


def test_importing_again_offers_newer_profiles_which_can_be_undone(club, force):
    card = imported(force, immortals())
    force.fight(card)
    page = ImportPage(force, listed(immortals(T="6")))
    assert "10th edition stats" in page.offers(0)["profiles"]
    assert card.stats[0]["T"] == "9"

    assert "10th edition stats" in page.confirm(accept_0=["profiles"])
    assert (card.stats[0]["T"], card.points) == ("6", 70)
    assert offered(force, immortals(T="6")) == []
    assert club.differences() == []

    force.undo()
    assert card.stats[0]["T"] == "9"


def test_a_card_without_counts_is_offered_no_rearm_for_them(force):
    wargear = [f"3x {BLASTER}", f"2x {CARBINE}"]
    card = force.add(
        datasheet="Immortals", models=5, points=70, weapons=[BLASTER, CARBINE], wargear=wargear
    )
    assert card.weapon_counts == {}
    assert offered(force, immortals(blasters=3, carbines=2)) == ["profiles"]
    force.fight(card)
    assert offered(force, immortals(blasters=3, carbines=2)) == ["profiles"]


def test_other_counts_take_a_rearm_and_recruits_bring_theirs(force):
    card = imported(force, immortals(blasters=3, carbines=2))
    force.fight(card)
    swapped = immortals(blasters=1, carbines=4)
    assert offered(force, swapped) == ["rearm-and-resupply"]
    accept(force, swapped, "rearm-and-resupply")
    assert card.weapon_counts == {BLASTER: 1, CARBINE: 4}

    accept(force, immortals(blasters=6, carbines=4, pts=140), "fresh-recruits")
    assert card.weapon_counts == {BLASTER: 6, CARBINE: 4}


def test_an_ally_falls_back_to_its_price_in_this_army(club):
    marines = club.force(faction="Space Marines")
    inquisitor = datasheets.find("Inquisitor", "Space Marines")
    as_an_ally = pricing.price(inquisitor, 1, "Space Marines").total
    assert as_an_ally != inquisitor.points_for(1)
    text = "Faction: Space Marines\nInquisitor (90 pts)\nEnhancement: Old Seal"
    [card] = send(marines, text)["cards"]
    assert card["points"] == as_an_ally
