"""Requisitions through the API. Their rules are tested in `tests/engines`."""

from tests.clients import refused
from tests.crusade.club import CHARACTER


def test_a_unit_must_fit_the_supply(force):
    big = force.add(points=1000)
    with refused("over-supply"):
        force.add(points=1)
    force.api.delete(big.path)
    assert (force.add(points=1).points, force.supply_used, len(force.fallen)) == (1, 1, 1)


def test_a_profile_is_free_to_fix_until_the_unit_has_fought(force):
    squad = force.add()
    force.api.patch(squad.path, points=80)
    force.fight(squad)
    with refused("unit-has-fought"):
        force.api.patch(squad.path, points=10)
    force.api.patch(squad.path, name="The Renamed", lore="They held.")
    assert (squad.points, squad.name, squad.lore) == (80, "The Renamed", "They held.")


def test_rearming_takes_a_replaced_weapons_honour(force):
    squad = force.add(xp=6, owed=True, weapons=["Rifle", "Knife"])
    squad.take("weapon-modification", weapon="Rifle", rolls=[1, 2])
    force.buy("rearm-and-resupply", squad, weapons=["Plasma gun", "Knife"], points=60)
    assert (squad.honours, squad.points, squad.pending_honours) == ([], 60, 0)


def test_fresh_recruits_stay_within_the_datasheet(force):
    squad = force.add(datasheet="Intercessor Squad", models=5, points=80)
    with refused("unit-size"):
        force.buy("fresh-recruits", squad, models=11, points=170)
    force.buy("fresh-recruits", squad, models=10)
    assert squad.models == 10
    assert force.supply_used == squad.points > 80


def test_rearming_waits_for_the_battle_to_end(club, force):
    squad = force.add()
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[squad.does()])
    force.api.put(f"{side}orders/", agendas=["headhunters"])
    with refused("mid-battle"):
        force.buy("rearm-and-resupply", squad, weapons=["Lance"])


def test_rearming_a_unit_with_no_weapon_list_keeps_its_honours(force):
    squad = force.add(xp=6, owed=True)
    squad.take("weapon-modification", weapon="Bolter", rolls=[1, 2])
    force.buy("rearm-and-resupply", squad, wargear=["Banner"])
    assert squad.crusade_points == 1


def test_each_purchase_reaches_the_force_and_the_card(force):
    squad = force.add(xp=30, traits=[1])
    force.fight(squad.falls(scar="fatigued"))
    assert force.buy("legendary-veterans", squad)["price"] == 3
    assert force.buy("repair-and-recuperate", squad, scar="fatigued")["price"] == 2
    assert force.buy("increase-supply-limit")["price"] == 1
    with refused("not-enough-rp"):
        force.buy("increase-supply-limit")
    assert (squad.xp_cap, squad.scars) == (None, [])
    assert (force.supply_limit, force.requisition_points) == (1200, 0)


def test_an_enhancement_takes_a_ranks_honour_if_one_is_owed(force):
    veteran = force.add(xp=6, owed=True, keywords=CHARACTER)
    founder = force.add(keywords=CHARACTER)
    latecomer = force.add(keywords=CHARACTER)
    assert force.buy("renowned-heroes", veteran, enhancement="Crown", points=25)["price"] == 1
    assert force.buy("renowned-heroes", founder, enhancement="Blade", points=10)["price"] == 2
    with refused("no-honour-owed"):
        force.buy("renowned-heroes", latecomer, enhancement="Cloak", points=10)
    assert (veteran.pending_honours, veteran.honours) == (0, [])
    assert (founder.enhancement["name"], force.supply_used) == ("Blade", 185)
