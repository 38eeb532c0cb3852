import pytest

from crusade.engine import requisitions
from tests.engines.crusade.club import CHARACTER
from tests.engines.ledger import refused


def test_supply_is_bought_with_rp_that_the_force_holds(force):
    force.set_rp(1)
    assert force.buy("increase-supply-limit").price == 1
    with refused("not-enough-rp"):
        force.buy("increase-supply-limit")
    assert (force.supply_limit, force.requisition_points) == (1200, 0)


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


def test_repair_removes_one_scar(force):
    squad = force.add(xp=6, traits=[1])
    force.fight(squad.falls(scar="fatigued"))
    with refused("no-such-scar"):
        force.buy("repair-and-recuperate", squad, scar="disgraced")
    assert force.buy("repair-and-recuperate", squad, scar="fatigued").price == 2
    assert (squad.scars, force.requisition_points) == ([], 4)


def test_renowned_heroes_takes_a_ranks_honour_rp_and_supply(force):
    force.set_rp(10)
    for price in (1, 2, 3):
        hero = force.add(xp=6, owed=True, keywords=CHARACTER)
        assert force.buy("renowned-heroes", hero, enhancement="Blade", points=10).price == price
    hero = force.add(xp=6, owed=True, keywords=CHARACTER, points=800)
    with refused("over-supply"):
        force.buy("renowned-heroes", hero, enhancement="Crown", points=25)
    assert (force.requisition_points, force.supply_used) == (4, 980)
    force.buy("renowned-heroes", hero, enhancement="Cloak", points=20)
    assert (force.requisition_points, force.supply_used) == (1, 1000)
    assert (hero.pending_honours, hero.crusade_points, hero.honours) == (0, 0, [])


def test_one_enhancement_needs_no_rank_before_the_first_battle(force):
    first = force.add(keywords=CHARACTER)
    second = force.add(keywords=CHARACTER)
    force.buy("renowned-heroes", first, enhancement="Blade", points=10)
    with refused("no-honour-owed"):
        force.buy("renowned-heroes", second, enhancement="Cloak", points=10)
    assert first.enhancement.name == "Blade"


@pytest.mark.parametrize(
    ("kind", "prices"),
    [("fresh-recruits", [1, 2, 2, 3, 3, 4, 4]), ("repair-and-recuperate", [1, 2, 3, 4, 5, 5, 5])],
)
def test_prices_grow_with_honours(force, kind, prices):
    hero = force.add(keywords=CHARACTER)
    hero.adjust(pending_honours=6)
    requisition = force.rules.requisition[kind]
    asked = [requisitions.price(force.state, requisition, hero.state)]
    for roll in range(1, 7):
        hero.trait(roll)
        asked.append(requisitions.price(force.state, requisition, hero.state))
    assert asked == prices
