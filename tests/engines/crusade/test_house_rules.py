from crusade.engine.rules import book, book_as_json
from crusade.engine.settings import settings
from tests.engines.crusade.club import CHARACTER
from tests.engines.ledger import refused

# These change no total. A house rule changes them by replacing the honour or the scar.
ABOUT_STATS = ("changes", "characteristics")


def leaves(value):
    if isinstance(value, dict):
        yield from leaves([inner for key, inner in value.items() if key not in ABOUT_STATS])
    elif isinstance(value, list):
        for inner in value:
            yield from leaves(inner)
    elif isinstance(value, int):
        yield value


def test_every_number_and_switch_of_the_book_is_a_setting():
    numbers = [setting for setting in settings().values() if isinstance(setting.read(book()), int)]
    assert len(numbers) == len(list(leaves(book_as_json())))


def test_a_changed_worth_is_explained_on_the_card(club, force):
    squad = force.add(xp=6, traits=[1])
    club.set(honours__crusade_points=3)
    assert (squad.crusade_points, squad.history[-1]["lines"][0]["amount"]) == (3, 2)


def test_a_bonus_honour_on_a_full_card(club, force):
    club.house(missions=[{"name": "Relic Hunt", "reward": {"free_honours": 1}}])
    squad = force.add(xp=16, traits=[1, 2])
    force.fight(squad, mission="Relic Hunt", result="loss")
    assert squad.pending_honours == 0
    force.fight(force.add(), squad, mission="relic hunt", bonus_to=squad.id)
    squad.trait(3)
    force.fight(squad, mission="Relic Hunt")
    with refused("honour-limit"):
        squad.trait(4)
    squad.trait(4, replaces=squad.honours[0].id)
    assert (len(squad.honours), squad.crusade_points) == (3, 3)


def test_a_victor_bonus_past_the_rp_cap_is_lost(club, force):
    club.house(missions=[{"name": "Raid", "reward": {"rp": 1}}])
    force.set_rp(9)
    force.fight(force.add(), mission="Raid")
    assert (force.requisition_points, force.history[-1]["lines"][2]["amount"]) == (10, -1)
    force.buy("increase-supply-limit")
    assert force.requisition_points == 9


def test_an_extra_mark_is_for_its_own_battle(club, force):
    club.house(missions=[{"name": "Duel", "reward": {"extra_marks": 1}}])
    marked = [force.add().does(marked=True) for _ in range(2)]
    force.fight(*marked, mission="Duel")
    with refused("too-many-marks"):
        force.fight(*marked)


def test_own_tables_relics_scars_and_blessings(club, force):
    club.house(
        counters=[{"name": "Taint", "on": "unit"}],
        trait_tables=[
            {"name": "Ork", "keywords": ["orks"], "traits": [{"name": n} for n in "ABC"]}
        ],
        relics=[{"name": "Crown", "tier": "artificer", "reward": {"supply": 50}}],
        scars=[{"name": "Cursed", "reward": {"counter": "Taint", "counter_change": 1}}],
        blessings=[{"name": "Tithe", "reward": {"rp": 2}}],
    )
    boss = force.add(xp=16, owed=True, keywords=CHARACTER, faction_keywords=["ORKS"])
    boss.trait(4, "ork")
    boss.take("relic", relic="crown")
    force.fight(boss.falls(scar="cursed"), blessings=["tithe"], guest_points=20)
    assert [honour.name for honour in boss.honours] == ["B", "Crown"]
    assert boss.counters == {"taint": 1}
    assert (force.supply_limit, force.requisition_points) == (1050, 8)


def test_chapters_raise_the_base_supply(club, force):
    club.house(missions=[{"name": "Depot", "reward": {"supply": 200}}])
    for _ in range(2):
        force.buy("increase-supply-limit")
    force.fight(force.add(), mission="Depot")
    assert force.supply_limit == 1600
    club.begin_chapter("Escalation", base_supply=1250)
    assert (force.supply_limit, club.force().supply_limit) == (1850, 1250)
