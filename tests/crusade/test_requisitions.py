from uuid import uuid4

import pytest

from crusade.engine import facts, requisitions
from crusade.engine.rules import book
from crusade.engine.state import Card, Force, Honour, Occasion
from tests.clients import refused
from tests.crusade.club import CHARACTER


def test_supply_is_bought_with_rp_that_the_force_holds(force):
    force.set_rp(1)
    assert force.buy("increase-supply-limit")["price"] == 1
    with refused("not-enough-rp"):
        force.buy("increase-supply-limit")
    assert (force.supply_limit, force.requisition_points) == (1200, 0)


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


def test_legendary_veterans_lifts_the_cap(force):
    with refused("below-xp-cap"):
        force.buy("legendary-veterans", force.add(xp=29))
    squad = force.add(xp=30, traits=[1, 2])
    force.set_rp(3)
    force.buy("legendary-veterans", squad)
    assert (force.requisition_points, squad.xp, squad.pending_honours) == (0, 30, 0)
    force.fight(squad)
    assert (squad.xp, squad.rank, squad.pending_honours) == (31, "heroic", 1)
    with refused("relic-needs-character"):
        squad.take("relic", relic="master-crafted-armour")


def test_renowned_heroes_takes_a_ranks_honour_rp_and_supply(force):
    force.set_rp(10)
    for price in (1, 2, 3):
        hero = force.add(xp=6, owed=True, keywords=CHARACTER)
        assert force.buy("renowned-heroes", hero, enhancement="Blade", points=10)["price"] == price
    hero = force.add(xp=6, owed=True, keywords=CHARACTER, points=800)
    with refused("over-supply"):
        force.buy("renowned-heroes", hero, enhancement="Crown", points=25)
    assert (force.requisition_points, force.supply_used) == (4, 980)
    force.buy("renowned-heroes", hero, enhancement="Cloak", points=20)
    assert (force.requisition_points, force.supply_used) == (1, 1000)
    assert (hero.pending_honours, hero.crusade_points, hero.honours) == (0, 0, [])


def test_one_enhancement_needs_no_rank_before_the_first_battle(force):
    first, second = force.add(keywords=CHARACTER), force.add(keywords=CHARACTER)
    force.buy("renowned-heroes", first, enhancement="Blade", points=10)
    with refused("no-honour-owed"):
        force.buy("renowned-heroes", second, enhancement="Cloak", points=10)
    assert first.enhancement["name"] == "Blade"


@pytest.mark.parametrize(
    ("kind", "prices"),
    [("fresh-recruits", [1, 2, 2, 3, 3, 4, 4]), ("repair-and-recuperate", [1, 2, 3, 4, 5, 5, 5])],
)
def test_prices_grow_with_honours(kind, prices):
    force = Force(uuid4(), book(), Occasion(uuid4(), ""))
    profile, honour = (
        facts.Profile(datasheet="Squad", points=0),
        Honour(uuid4(), "trait", (), "", ""),
    )
    cards = [Card(uuid4(), "Squad", profile, book(), honours=[honour] * n) for n in range(7)]
    assert [requisitions.price(force, book().requisition[kind], card) for card in cards] == prices


def test_rearming_takes_a_replaced_weapons_honour(force):
    squad = force.add(xp=6, owed=True, weapons=["Rifle", "Knife"])
    squad.take("weapon-modification", weapon="Rifle", rolls=[1, 2])
    force.buy("rearm-and-resupply", squad, weapons=["Plasma gun", "Knife"], points=60)
    assert (squad.honours, squad.points, squad.pending_honours) == ([], 60, 0)


def test_repair_removes_one_scar(force):
    squad = force.add(xp=6, traits=[1])
    force.fight(squad.falls(scar="fatigued"))
    with refused("no-such-scar"):
        force.buy("repair-and-recuperate", squad, scar="disgraced")
    assert force.buy("repair-and-recuperate", squad, scar="fatigued")["price"] == 2
    assert (squad.scars, force.requisition_points) == ([], 4)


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
