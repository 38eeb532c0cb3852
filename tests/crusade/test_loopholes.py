"""Roundabout ways to a cheaper veteran or a free purchase, each of which needs the officer."""

import pytest

from tests.clients import refused
from tests.crusade import exports
from tests.crusade.club import CHARACTER, Unit
from tests.crusade.importing import answer_the_proposal, send
from tests.crusade.test_sheets import upload
from tests.crusade.test_standing import FIVE, SQUAD, TEN, headings, reprice
from warledger import datasheets

LOW = "Priced below the datasheet"


def first_unit(force):
    return Unit(force, force.cards[0]["id"])


def rearm(force, unit, points):
    force.buy("rearm-and-resupply", unit, weapons=["Chainsword"], wargear=[], points=points)


@pytest.mark.parametrize("source", ["export", "sheet"])
def test_a_record_with_no_tally_of_battles_is_still_a_veterans(club, force, source):
    if source == "export":
        send(force, exports.export(exports.unit("Old Guard", 180, xp=5)), by=club)
    else:
        upload(club, f"Force,Unit,Points,XP\n{force.name},Old Guard,180,5")
    guard = first_unit(force)
    with refused("unit-has-fought"):
        force.api.patch(guard.path, keywords=CHARACTER)
    reprice(force, guard, 18)
    assert (guard.points, len(force.proposals), club.differences()) == (180, 1, [])


def test_a_veteran_stays_one_in_the_next_season_and_a_recruit_does_not_become_one(club, force):
    send(force, exports.export(exports.unit("Old Guard", 180, xp=5)), by=club)
    force.add(xp=3)
    season = club.api.post(f"{club.path}next-season/", name="Two", carry_over=True)
    guard, recruit = force.api.all("forces/", campaign=season["id"])[0]["cards"]
    assert force.api.patch(f"cards/{recruit['id']}/", models=2)["models"] == 2
    with refused("unit-has-fought"):
        force.api.patch(f"cards/{guard['id']}/", models=2)


def test_a_low_price_stays_at_the_desk_until_it_is_made_good(club, force):
    squad = force.add(datasheet=SQUAD, models=5, points=10)
    force.fight(squad)
    reprice(force, squad, 11)
    assert squad.below_datasheet == FIVE - 11
    assert LOW in headings(club)
    rearm(force, squad, FIVE)
    assert squad.below_datasheet == 0
    assert LOW not in headings(club)


def test_a_low_price_that_waited_with_its_record_comes_to_the_desk(club, force):
    force.add(points=1000)
    send(
        force,
        exports.export(exports.order_of_battle(supply=1200), exports.squad(SQUAD, 10, 5, [], xp=4)),
    )
    answer_the_proposal(force)
    assert force.cards[1]["below_datasheet"] == FIVE - 10
    assert LOW in headings(club)


def test_approving_a_record_settles_no_price_that_was_set_since(club, force):
    hero = exports.unit(
        "Captain", 200, exports.enhancement("Old Oath", 20), xp=4, tags=["Character"]
    )
    send(force, exports.export(hero))
    captain = first_unit(force)
    reprice(force, captain, 1)
    shortfall = captain.below_datasheet
    answer_the_proposal(force)
    assert (captain.points, captain.below_datasheet) == (21, shortfall)
    assert shortfall > 0


def test_retyping_the_faction_makes_nothing_cheaper(club):
    force = club.force(faction="Chaos Space Marines")
    sheet = datasheets.find("Chaos Terminator Squad", force.faction)
    squad = Unit(force, force.api.post(f"{force.path}cards/", datasheet=sheet.name)["id"])
    hero = force.add(keywords=CHARACTER, xp=6, owed=True)
    listed = datasheets.find_enhancement("Touched by the Warp", force.faction)
    force.fight(squad, hero)
    force.api.patch(force.path, faction="Orks")
    force.buy("renowned-heroes", hero, enhancement=listed.name, points=0)
    assert hero.points == 50 + listed.points

    force.api.patch(force.path, faction="World Eaters")
    force.buy("fresh-recruits", squad, models=10, points=squad.points)
    assert squad.points == sheet.points_for(10)


@pytest.mark.parametrize("change", ["reprice", "rearm", "recruit", "remove"])
def test_a_price_that_has_been_overtaken_no_longer_waits(club, force, change):
    squad = force.add(datasheet=SQUAD, models=5, points=FIVE)
    force.fight(squad)
    reprice(force, squad, 20)
    changes = {
        "reprice": lambda: reprice(force, squad, FIVE + 5),
        "rearm": lambda: rearm(force, squad, FIVE),
        "recruit": lambda: force.buy("fresh-recruits", squad, models=10, points=TEN),
        "remove": lambda: force.api.delete(squad.path),
    }
    changes[change]()
    assert force.proposals == []
    assert "Withdrawn" in force.browser.get(f"/{club.path}log/").content.decode()


def test_a_house_requisition_is_paid_for_in_full(club, force):
    tithe = {"name": "Tithe", "rp": 0, "reward": {"xp": -3, "rp": 1}}
    levy = {"name": "Levy", "rp": 1, "reward": {"rp": -3, "supply": 100}}
    club.house(requisitions=[tithe, levy])
    squad = force.add(xp=5)
    force.buy("tithe", squad)
    with refused("not-enough-xp"):
        force.buy("tithe", squad)
    force.buy("levy")
    with refused("not-enough-rp"):
        force.buy("levy")
    assert (squad.xp, force.requisition_points, force.supply_limit) == (2, 2, 1100)


def test_rp_that_a_waiting_record_has_spent_cannot_be_spent_again(club, force):
    send(
        force,
        exports.export(exports.order_of_battle(supply=1800, rp=1), exports.unit("Old Guard", 180)),
    )
    force.buy("increase-supply-limit")
    with refused("record-waits"):
        force.buy("increase-supply-limit")
    answer_the_proposal(force)
    assert (force.supply_limit, force.requisition_points, club.flags) == (2000, 0, [])
