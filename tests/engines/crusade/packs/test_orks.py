import pytest

from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

POINTS = "stompin-points"


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Orks")


@pytest.fixture
def boss(force):
    return force.recruit("Warboss")


def fail_the_test(force, boss, dice, points=12, **answers):
    force.set(stompin_points=points)
    force.fight(boss, result="draw")
    force.answer(ruction_test=dice, **answers)


def test_two_battles_and_more_supply_reach_stage_two(force, boss):
    nobz = force.recruit("Nobz")
    force.fight(boss, nobz)
    force.answer(warlord_slain=True)
    assert force.count(POINTS) == 5

    force.buy("increase-supply-limit")
    skragged = {"skrag-da-killiest-gitz": {"halved": 1, "destroyed": 1}}
    force.fight(boss, nobz.does(agendas=skragged), result="loss", agendas=list(skragged))
    force.answer()

    assert (force.count(POINTS), nobz.xp, force.open_steps) == (10, 8, [])
    force.recruit("Mek")
    trukk = force.recruit("Trukk")
    force.buy("kustom-job", trukk)
    force.answer(award="fortress-on-wheels")
    assert (trukk.honour_slugs, trukk.crusade_points) == (["fortress-on-wheels"], 1)


def test_a_kustom_job_needs_stage_two_and_a_mek_and_is_one_to_a_vehicle(force):
    trukk = force.recruit("Trukk")
    with refused("not-eligible"):
        force.buy("kustom-job", trukk)
    force.set(stompin_points=10)
    with refused("not-allowed"):
        force.buy("kustom-job", trukk)
    force.recruit("Mek")
    trukk.be_given("shokka-hull")
    with refused("not-allowed"):
        force.buy("kustom-job", trukk)
    assert force.requisition_points == 5


def test_losing_the_boss_costs_20_points_and_names_another(force, boss):
    heir = force.recruit("Beastboss")
    force.set(stompin_points=26)
    assert boss.has("WAAAGH!BOSS")
    boss.remove()
    assert (force.count(POINTS), force.tracked("waaagh-boss")) == (6, heir.id)


def test_new_gear_passes_the_xp_on_for_no_points_either_way(force):
    old = force.recruit("Warboss", xp=51)
    assert force.count(POINTS) == 5
    new = force.recruit("Warboss in Mega Armour")
    force.buy("time-for-new-gear", new)
    assert (new.xp, new.pending_honours, old.removed, force.count(POINTS)) == (51, 4, True, 5)
    assert new.has("WAAAGH!BOSS")


@pytest.mark.parametrize(
    ("points", "result", "needed"),
    [(10, "win", 6), (10, "loss", 7), (25, "loss", 7), (50, "draw", 6), (50, "loss", 8)],
)
def test_the_ruction_test_is_against_the_bosss_leadership(force, boss, points, result, needed):
    force.set(stompin_points=points)
    force.fight(boss, result=result)
    assert f"passed on {needed}+" in force.questions[-1].label


@pytest.mark.parametrize(("dice", "left"), [([1, 2], 11), ([2, 2], 6), ([3, 3], 21)])
def test_a_failure_can_be_bought_off_and_costs_more_on_a_double(force, boss, dice, left):
    choice = {"ruction": "points"} if sum(dice) < 6 else {}
    fail_the_test(force, boss, dice, points=20, **choice)
    assert force.count(POINTS) == left


def test_stage_four_pays_rp_and_a_mark_and_no_points(force, boss):
    boyz = force.recruit("Boyz")
    force.set(stompin_points=50)
    force.fight(boss.does(marked=True), boyz.does(marked=True))
    force.answer(ruction_test=[6, 6])
    assert (force.count(POINTS), force.requisition_points, boyz.xp) == (50, 7, 4)


def test_rowdy_yoofs_raise_one_price(force, boss):
    fail_the_test(force, boss, [1, 2], ruction="ruction", minor_ruction=5)
    assert [force.buy("increase-supply-limit").price for _ in range(2)] == [2, 1]


def test_unruly_mobs_are_the_two_with_least_xp(force, boss):
    boyz = force.recruit("Boyz")
    grots = force.recruit("Gretchin")
    fail_the_test(force, boss, [1, 2], ruction="ruction", minor_ruction=1)
    force.answer(roll_off={boyz: 5, grots: 2}, out_of_action=1, scar="fatigued")
    assert (boyz.xp, grots.scar_slugs) == (2, ["fatigued"])


def test_a_major_ruction_that_cannot_apply_or_has_happened_is_rolled_again(force, boss):
    force.set(major_ructions=["fizzlin-momentum"])
    rolls = {"major_ruction": 2, "major_ruction_2": 5, "major_ruction_3": 6}
    fail_the_test(force, boss, [1, 1], ruction="ruction", **rolls)
    assert force.requisition_points == 0


def test_thievin_gits_pay_the_robbed_after_a_win(force, boss):
    boss.be_given("ded-ard-armour")
    fail_the_test(force, boss, [1, 2], ruction="ruction", minor_ruction=4)
    assert force.tracked("ructions") == ["thievin-gits"]
    force.fight(boss)
    force.answer(ruction_test=[6, 6])
    assert (boss.xp, force.tracked("ructions")) == (5, [])


def test_doks_orders_can_remove_the_scar_that_they_were_bought_for(force, boss):
    force.fight(boss, result="loss")
    force.answer()
    with refused("not-allowed"):
        force.buy("doks-orders")
    force.fight(boss.falls(scar="fatigued"), result="loss")
    force.answer()
    force.buy("doks-orders")
    force.fight(boss.does(kills=1))
    force.answer(doks_big_kill=True, doks_reward="fatigued")
    assert (boss.xp, boss.scars) == (7, [])


def test_a_surviving_boss_mek_saves_one_vehicle(force):
    mek = force.recruit("Mek")
    mek.be_given("boss-mek")
    first, second = force.recruit("Trukk"), force.recruit("Deff Dread")
    force.fight(mek, first.falls(scar="fatigued"), second.falls(scar="fatigued"))
    force.answer(boss_mek=True)
    assert (first.scar_slugs, second.scar_slugs) == ([], ["fatigued"])


def test_an_ally_is_offered_none_of_the_codex(force):
    ally = force.add(keywords=["MOUNTED"], faction_keywords=["AELDARI"], xp=6, owed=True)
    with refused("trait-table"):
        ally.trait(1, table="orks-mounted")
    unlabelled = force.add(keywords=["MOUNTED"], xp=6, owed=True)
    unlabelled.trait(1, table="orks-mounted")
    assert unlabelled.honour_slugs == ["ride-em-down"]


def test_a_battle_fought_at_stage_three_pays_in_full_past_50(force, boss):
    force.set(stompin_points=48)
    force.fight(boss)
    force.answer(warlord_slain=True, ruction_test=[6, 6])
    assert force.count(POINTS) == 54


def test_a_badge_is_earned_between_battles(force, boss):
    for _ in range(2):
        force.fight(boss)
        force.answer()
    force.set(stompin_points=9)
    force.buy("increase-supply-limit")
    assert force.tracked("ork-badges") == ["ambitious-boss"]


def test_a_vehicle_counts_once_for_the_kustom_jobs_badge(force):
    force.set(stompin_points=10)
    force.recruit("Mek")
    trukk = force.recruit("Trukk")
    force.buy("kustom-job", trukk)
    force.answer(award="shokka-hull")
    force.fight(trukk.falls(honour=trukk.honour("shokka-hull").id))
    force.answer()
    force.buy("kustom-job", trukk)
    force.answer(award="shokka-hull")
    assert force.count("kustom-jobs-given") == 1


def test_bossloot_for_a_gun_is_not_offered_a_melee_weapon(force, boss):
    force.recruit("Mek")
    force.set(stompin_points=25)
    force.buy("bestest-bossloot")
    force.answer(award="da-shootiest-blasta")
    assert boss.profile.weapons == ("Kustom Choppa", "Kustom shoota")
    assert [honour.weapon for honour in boss.honours] == ["Kustom shoota"]


def test_another_warboss_is_named_only_before_the_first_battle(force, boss):
    rival = force.recruit("Beastboss")
    force.buy("name-the-waaagh-boss", rival)
    assert (rival.has("WAAAGH!BOSS"), boss.has("WAAAGH!BOSS")) == (True, False)
    force.fight(rival)
    force.answer()
    with refused("not-allowed"):
        force.buy("name-the-waaagh-boss", boss)


@pytest.mark.parametrize(
    ("agenda", "tally", "meks", "points"),
    [
        ("scrap-em", "scrapped", 1, 2),
        ("overwhelming-aggression", "quarter", 3, 0),
        ("overwhelming-aggression", "quarter", 4, 2),
    ],
)
def test_an_agenda_pays_stompin_points(force, agenda, tally, meks, points):
    army = [force.recruit("Mek").does(agendas={agenda: {tally: 1}}) for _ in range(meks)]
    force.fight(*army, result="draw", agendas=[agenda])
    force.answer()
    assert force.count(POINTS) == 1 + points


def test_reckless_meks_wreck_a_vehicle_and_learn_from_it(force, boss):
    trukk = force.recruit("Trukk")
    mek = force.recruit("Mek")
    fail_the_test(force, boss, [1, 2], ruction="ruction", minor_ruction=2, scar="fatigued")
    assert (trukk.scar_slugs, mek.xp) == (["fatigued"], 2)


def test_a_psyker_that_survives_mind_monsters_gains_3_xp(force, boss):
    weirdboy = force.recruit("Weirdboy")
    fail_the_test(force, boss, [1, 2], ruction="ruction", minor_ruction=6)
    force.fight(boss, weirdboy, result="draw")
    force.answer(ruction_test=[6, 6])
    assert (weirdboy.xp, force.tracked("ructions")) == (1 + 3, [])


def test_the_loser_of_a_brawl_may_pass_its_test(force, boss):
    boyz = force.recruit("Boyz")
    rolls = {boyz: 6, boss: 1}
    fail_the_test(force, boss, [1, 2], ruction="ruction", minor_ruction=1, roll_off=rolls)
    force.answer(out_of_action=2)
    assert (boyz.xp, boss.scar_slugs, force.open_steps) == (2, [], [])


def test_a_weirdboy_takes_an_unstable_discharge(force, boss):
    weirdboy = force.recruit("Weirdboy")
    fail_the_test(force, boss, [1, 1], ruction="ruction", major_ruction=4, weirdboy=[weirdboy])
    force.answer(scar="fatigued")
    assert (weirdboy.scar_slugs, force.count(POINTS)) == (["fatigued"], 13)


def test_lost_in_da_warp_costs_10_points_with_no_rp_to_lose(force, boss):
    force.club.set(force__rp_per_battle=0)
    force.set_rp(0)
    fail_the_test(force, boss, [1, 1], ruction="ruction", major_ruction=6)
    assert force.count(POINTS) == 13 - 10


def test_a_boss_with_no_stats_is_asked_for_his_leadership(force):
    boss = force.add("Grukk", keywords=["CHARACTER", "WARBOSS"])
    fail_the_test(force, boss, [2, 3], leadership="5")
    assert (force.count(POINTS), force.open_steps) == (13, [])


def test_the_last_boss_standin_wins_with_his_bonus_and_the_other_is_scarred(force, boss):
    mek = force.recruit("Mek")
    rolls = {boss: 3, mek: 4}
    fail_the_test(force, boss, [1, 1], ruction="ruction", major_ruction=3, roll_off=rolls)
    force.answer(scars=1, scar="fatigued")
    assert (boss.xp, mek.scar_slugs) == (1 + 3, ["fatigued"])


def test_fizzlin_momentum_hangs_over_the_next_battle(force, boss):
    fail_the_test(force, boss, [1, 1], ruction="ruction", major_ruction=5)
    assert force.tracked("ructions") == ["fizzlin-momentum"]
