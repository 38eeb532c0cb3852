"""A short campaign that uses every kind of entry, from the book and from house rules."""

from types import SimpleNamespace

from tests.crusade.club import CHARACTER


def oaths(change):
    return {"counter": "Oaths Sworn", "counter_change": change}


TAINTED = {"counter": "taint", "counter_change": 1}
# Of format 1, so it has no ids.
PACK = {
    "format": 1,
    "settings": {"agendas.headhunters.tallies.warlord.xp": 5, "force.most_rp": 30},
    "counters": [{"name": "Oaths Sworn", "most": 50}, {"name": "Taint", "on": "unit"}],
    "missions": [{"name": "Relic Hunt", "reward": {"rp": 2, "extra_marks": 1, **oaths(1)}}],
    "trait_tables": [
        {
            "name": "Zealot’s",
            "traits": [{"name": "Fervour", "reward": oaths(1)}, {"name": "Elite Crew"}],
        }
    ],
    "relics": [{"name": "½ a Crown", "reward": {"supply": 50, **TAINTED}}],
    "scars": [{"name": "Cursed", "reward": TAINTED}, {"name": "Fatigued", "out_of_action": -1}],
    "agendas": [
        {
            "name": "Swear",
            "tallies": [
                {"ask": "Oaths kept", "xp": 1, "reward": oaths(2)},
                {"slug": "hard", "ask": "At a cost", "xp": 2, "part_of": "oaths-kept"},
            ],
        }
    ],
    "blessings": [{"name": "Tithe", "reward": {"rp": 1, **oaths(1)}}],
    "requisitions": [{"name": "Boon", "rp": 0, "reward": {"xp": 3, **oaths(-2)}}],
}


def play(club):
    """Gives the force, with its `hero` and its `squad`."""
    club.house(**PACK)
    force = club.force()
    force.adjust(requisition_points=15, counters={"oaths-sworn": 3})
    hero = force.add(name="Hero", xp=51, owed=True, keywords=CHARACTER, weapons=["Sword"])
    squad = force.add(name="Squad", xp=30, owed=True, weapons=["Rifle"], models=5, max_models=10)

    hero.trait(1, "zealots")
    hero.take("relic", relic="½-a-crown")
    hero.take("relic", relic="sigil-of-sol")
    squad.trait(2)
    squad.take("weapon-modification", weapon="Rifle", rolls=[2, 5])
    force.buy("increase-supply-limit")
    force.buy("renowned-heroes", hero, enhancement="Iron Will", points=10)
    force.buy("legendary-veterans", squad)
    force.buy("fresh-recruits", squad, models=10, points=100)
    force.buy("rearm-and-resupply", squad, wargear=["Banner"])

    army = SimpleNamespace(force=force, hero=hero, squad=squad)
    army.battle = fight(army, mission="relic hunt")
    force.fight(hero.falls(scar="cursed"), squad.falls(scar="fatigued"), result="loss")
    force.fight(squad.falls(roll=1, scar_roll=2), result="draw")
    force.buy("repair-and-recuperate", squad, scar="battle-weary")
    force.buy("boon", squad)
    squad.adjust(counters={"taint": 2})
    return army


def fight(army, mission):
    """A victory with both units marked, which needs the mission's extra mark."""
    answers = {"swear": {"oaths-kept": 2, "hard": 1}, "headhunters": {"warlord": 1}}
    return army.force.fight(
        army.hero.does(kills=3, marked=True, agendas=answers),
        army.squad.does(marked=True),
        mission=mission,
        warlord=army.hero.id,
        agendas=["swear", "headhunters"],
        blessings=["tithe", "what-doesnt-kill-you"],
        guest_points=40,
    )
