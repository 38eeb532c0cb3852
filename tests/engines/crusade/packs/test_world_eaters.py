import pytest

from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

SKULLS = "skull-points"
LEGENDARY = "legendary-skull-points"
BOONS = ("bestial-limbs", "muscular-bulk", "jagged-horns")


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="World Eaters")


@pytest.fixture
def berzerkers(force):
    return force.recruit("Khorne Berzerkers")


def offer(force, unit, skulls=1, **answers):
    force.fight(unit)
    force.answer()
    unit.set(skull_points=skulls)
    force.buy("make-an-offering", unit)
    force.answer(**answers)


def test_two_harvests_earn_a_greater_reward(force, berzerkers):
    blood = {"blood-for-the-blood-god": {"melee-kills": 4}}
    force.fight(berzerkers.does(kills=4, agendas=blood), agendas=list(blood))
    force.answer(skulls=7)
    assert (berzerkers.count(SKULLS), berzerkers.xp) == (5, 5)

    force.fight(berzerkers.does(kills=2))
    force.answer(skulls=1, legendary_kill=True, legendary_skulls=1)
    berzerkers.trait(1, table="world-eaters-infantry")
    force.buy("make-an-offering", berzerkers)
    force.answer(judgement=5, greater_reward=5)

    assert berzerkers.honour_slugs == ["peerless-fighters", "bloodthirst"]
    assert (force.requisition_points, berzerkers.xp, berzerkers.crusade_points) == (7, 7, 2)
    assert (berzerkers.count(SKULLS), berzerkers.count(LEGENDARY)) == (0, 0)


def test_a_greater_reward_is_unique_and_replaces_another_kind_of_honour(force, berzerkers):
    force.recruit("Jakhals").be_given("bloodthirst")
    berzerkers.be_given("cleaving-blows", "savage-guidance", "red-haze")
    offer(force, berzerkers, 6, judgement=6, greater_reward=5, greater_reward_2=1)
    assert berzerkers.honour_slugs == ["cleaving-blows", "savage-guidance", "death-to-cowards"]


@pytest.mark.parametrize(
    ("answers", "xp", "owed", "scars"),
    [
        ({"judgement": 3, "leadership_test": [1, 2], "scar": "fatigued"}, 1, 0, 1),
        ({"judgement": 3, "leadership_test": [6, 6]}, 1, 0, 0),
        ({"judgement": 4}, 4, 0, 0),
        ({"judgement": 6, "lesser_reward": 3}, 6, 1, 0),
        ({"judgement": 6, "lesser_reward": 5, "chosen_honour": "later"}, 1, 1, 0),
    ],
)
def test_the_lesser_judgements(force, berzerkers, answers, xp, owed, scars):
    offer(force, berzerkers, **answers)
    assert (berzerkers.xp, berzerkers.pending_honours, len(berzerkers.scars)) == (xp, owed, scars)


def test_favoured_champions_choose_where_the_campaign_rolls(force, berzerkers):
    choice = {"honour_kind": "trait", "trait_table": "world-eaters-infantry", "trait": "red-haze"}
    offer(force, berzerkers, judgement=6, lesser_reward=6, chosen_honour="now", **choice)
    assert (berzerkers.honour_slugs, berzerkers.pending_honours) == (["red-haze"], 0)


def test_the_skulls_of_a_scar_wait_for_the_next_battles_offering(force):
    jakhals = force.recruit("Jakhals")
    jakhals.be_given("scarified-dedications")
    offer(force, jakhals, judgement=1, leadership_test=[1, 1], consequence="scar", scar="fatigued")
    force.answer(scar_skulls=3, scar_xp=1)
    with refused("not-eligible"):
        force.buy("make-an-offering", jakhals)
    offer(force, jakhals, 3, judgement=3)
    assert jakhals.times_marked == 1


def test_an_epic_hero_can_enter_the_cage(force):
    kharn = force.recruit("Khârn the Betrayer")
    force.buy("enter-the-cage", kharn)
    assert (kharn.profile.datasheet, kharn.progresses) == ("Slaughterbound", True)


def test_bloody_destiny_rolls_again(force, berzerkers):
    berzerkers.be_given("bloody-destiny")
    offer(force, berzerkers, judgement=1, bloody_destiny="roll", second_judgement=4)
    assert berzerkers.times_marked == 1


def test_the_blood_gods_favour_can_bring_spawndom_which_keeps_scars(force):
    master = force.recruit("Master of Executions")
    master.be_given("fatigued")
    offer(force, master, judgement=6, lesser_reward=4, award="warp-strength")
    force.buy("the-blood-gods-favour", master)
    force.answer(favour=1)
    assert (master.profile.datasheet, master.pending_honours) == ("Chaos Spawn", 1)
    assert master.scar_slugs == ["fatigued"]


def test_an_aggressor_takes_the_skulls_and_must_offer_them(force, berzerkers):
    bully = force.recruit("Eightbound", xp=6)
    force.fight(bully, berzerkers.does(kills=2))
    force.answer(skulls=3)
    force.buy("brutal-acquisition", bully)
    force.answer(aggressor_roll=1, defender_roll=6, scar="fatigued", judgement=3)
    assert (bully.times_marked, berzerkers.count(SKULLS), len(berzerkers.scars)) == (1, 0, 1)


def test_a_beaten_aggressor_takes_a_blow(force):
    bully = force.recruit("Eightbound", xp=6)
    victim = force.recruit("Jakhals", xp=6)
    bully.be_given("gore-frenzy")
    force.fight(bully, victim)
    force.answer()
    force.buy("brutal-acquisition", bully)
    force.answer(aggressor_roll=1, defender_roll=2)
    assert (bully.honours, victim.xp) == ([], 10)


def test_a_hideous_scar_cannot_be_repaired(force, berzerkers):
    berzerkers.be_given("disgraced")
    force.fight(berzerkers.falls(scar="fatigued"))
    force.answer()
    force.buy("hideous-scars", berzerkers)
    force.answer(hideous_scars=2)
    with refused("not-allowed"):
        force.buy("repair-and-recuperate", berzerkers, scar="fatigued")
    force.buy("repair-and-recuperate", berzerkers, scar="disgraced")
    assert (berzerkers.xp, berzerkers.scar_slugs) == (6, ["fatigued"])


def test_a_tribute_pays_for_the_cage_whose_marks_are_worth_five(force, berzerkers):
    tribute = {"a-tribute-to-murder": {"exalted": 3}}
    force.fight(berzerkers.does(agendas=tribute), agendas=list(tribute))
    force.answer()
    assert force.buy("enter-the-cage", berzerkers).price == 0
    force.answer(datasheet="eightbound-3")
    assert not force.tracked("free-requisition")
    force.fight(berzerkers.does(marked=True))
    assert (berzerkers.profile.datasheet, berzerkers.xp) == ("Eightbound", 13)


def test_the_tithe_lifts_the_limit_and_the_throne_pays_beyond_it(force):
    eightbound = force.recruit("Eightbound")
    eightbound.be_given("skull-tithe")
    throne = {"skulls-for-the-skull-throne": {"champions": 1, "warlord": 1}}
    force.fight(eightbound.does(kills=2, agendas=throne), agendas=list(throne))
    force.answer(skulls=10)
    assert (eightbound.count(SKULLS), eightbound.xp) == (9, 9)


def test_four_drowned_quarters_pay_xp_and_help_the_judgement(force, berzerkers):
    force.fight(berzerkers.does(kills=1), agendas=["anoint-the-field"])
    force.answer(skulls=1, quarters_drowned=4)
    force.buy("make-an-offering", berzerkers)
    force.answer(judgement=3)
    assert berzerkers.xp == 7


def test_falling_back_is_tested_and_blazing_runes_roll_again(force):
    rhino = force.recruit("Chaos Rhino")
    rhino.be_given("blazing-runes")
    blood = {"blood-for-the-blood-god": {"fell-back": 1}}
    force.fight(rhino.falls() | {"agendas": blood}, agendas=list(blood))
    force.answer(blazing_runes=2)
    force.answer(out_of_action=1, blazing_runes=1, consequence="scar", scar="fatigued")
    assert (rhino.scar_slugs, rhino.pending_tests) == (["fatigued"], 0)


def test_scarified_dedications_pay_for_a_death_and_a_scar(force):
    jakhals = force.recruit("Jakhals")
    jakhals.be_given("scarified-dedications")
    force.fight(jakhals.falls(scar="fatigued"))
    force.answer(scar_skulls=3, scar_xp=2)
    assert (jakhals.count(SKULLS), jakhals.xp) == (4, 4)


def test_a_prince_keeps_its_boons_and_skulls(force):
    master = force.recruit("Master of Executions", xp=31)
    master.be_given(*BOONS)
    master.set(skull_points=4)
    force.buy("blood-soaked-ascension", master)
    force.answer(datasheet="daemon-prince-of-khorne-1")
    assert (master.has("DAEMON PRINCE"), master.count(SKULLS)) == (True, 4)
    assert master.honour_slugs == list(BOONS)


def test_the_blood_legions_gain_nothing(force):
    assert not force.recruit("Bloodletters").progresses
