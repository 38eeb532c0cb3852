import pytest

from crusade.packs.space_marines import what_comes_next
from crusade.steps import answers
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

HONOUR = "honour-points"
LEFT = "oathsworn-battles-left"
BESTOW = "bestow-a-battle-honour"


def sworn_to(campaign, faction="Ultramarines"):
    force = Club(codexes=True).force(faction=faction)
    force.answer(campaign=campaign)
    force.adjust(supply_limit=1000)
    return force


@pytest.fixture
def force():
    return sworn_to("unflinching-bulwark")


@pytest.fixture
def squad(force):
    return force.recruit("Intercessor Squad")


def end_with(force, honour):
    force.set(honour_points=honour, oathsworn_battles_left=0)
    force.buy("end-the-oathsworn-campaign")


def offered(force):
    return {option.value for option in force.questions[0].options}


def test_three_battles_buy_a_chief_apothecary_and_leave_one_xp(force, squad):
    apothecary = force.recruit("Apothecary")
    agendas = ["know-no-fear", "armoured-assault", "defiance-unfurled"]
    force.fight(squad, apothecary, warlord=apothecary.id, points_limit=2000, agendas=agendas)
    force.answer(defiance_unfurled_held=True)
    assert (force.count(HONOUR), force.rules_flagged) == (7, [])
    force.fight(squad, points_limit=2000, result="loss", agendas=["priority-kill-zone"])
    force.answer(priority_kill_zone_kills=3)
    with refused("not-eligible"):
        force.buy("end-the-oathsworn-campaign")
    force.fight(squad, points_limit=2000, agendas=["drive-them-back"])
    force.answer(drive_them_back_cleared=True)
    assert force.count(HONOUR) == 17
    assert list(what_comes_next(force)) == ["End Unflinching Bulwark to spend its Honour points."]

    with refused("not-eligible"):
        force.buy(BESTOW, apothecary)
    force.buy("end-the-oathsworn-campaign")
    force.buy(BESTOW, apothecary)
    force.answer(award="selfless-healer")
    assert (force.count(HONOUR), apothecary.crusade_points) == (7, 1)
    assert force.tracked("space-marine-badges") == ["oathsworn-crusaders"]

    force.buy("begin-an-oathsworn-campaign")
    force.answer(campaign="precision-strike", unspent=squad)
    assert (force.count(HONOUR), force.count(LEFT), squad.xp) == (0, 3, 4)
    assert force.count("oathsworn-campaigns-completed") == 1


def test_a_bonus_agenda_needs_its_own_campaign(force, squad):
    with refused("not-eligible"):
        force.fight(squad, agendas=["duel-of-honour-oathsworn"])


def test_an_abandoned_campaign_leaves_nothing_and_later_wins_give_no_honour(force, squad):
    force.set(honour_points=12)
    force.buy("abandon-the-oathsworn-campaign")
    force.fight(squad)
    assert (force.count(HONOUR), squad.xp, force.tracked("promotions-open")) == (0, 1, False)


def test_enduring_duty_adds_one_battle_once(force, squad):
    force.set(oathsworn_battles_left=0)
    force.buy("enduring-duty")
    force.fight(squad, points_limit=3000)
    assert (force.count(HONOUR), force.count(LEFT)) == (5, 0)
    with refused("not-allowed"):
        force.buy("enduring-duty")


@pytest.mark.parametrize(
    ("given", "honour", "xp"),
    [({}, 11, 1), ({"next_campaign": True, "campaign": "precision-strike"}, 2, 3)],
)
def test_a_battle_after_the_last_may_begin_the_next_campaign(force, squad, given, honour, xp):
    force.set(honour_points=11, oathsworn_battles_left=0)
    force.fight(squad)
    force.answer(**given)
    assert (force.count(HONOUR), squad.xp) == (honour, xp)


def test_chapter_command_is_priced_unique_and_one_to_a_unit(force):
    first = force.recruit("Librarian")
    second = force.recruit("Librarian in Phobos Armour")
    end_with(force, 14)
    with refused("not-allowed"):
        force.buy(BESTOW, first)
    force.set(honour_points=45)
    force.buy(BESTOW, first)
    force.answer(award="psychic-scourge")
    with refused("not-allowed"):
        force.buy(BESTOW, first)
    force.buy(BESTOW, second)
    assert (second.honour_slugs, force.count(HONOUR)) == (["empyric-castellan"], 15)


def test_a_full_unit_that_gives_up_no_honour_pays_nothing(force):
    heroes = force.recruit("Company Heroes")
    heroes.be_given("service-studs", "purity-seals", "abiding-duty")
    end_with(force, 10)
    force.buy(BESTOW, heroes)
    force.answer(award="roused-to-fury")
    assert (len(heroes.honours), force.count(HONOUR)) == (3, 10)


def test_scouts_rise_through_the_companies_with_their_xp(force):
    scouts = force.recruit("Scout Squad", xp=7)
    scouts.be_given("disgraced")
    end_with(force, 10)
    with refused("not-eligible"):
        force.buy("1st-company-promotion", scouts)
    force.buy("reserve-and-battle-company-assignment", scouts)
    force.answer(datasheet="intercessor-squad-5")
    assert (scouts.xp, scouts.pending_honours, scouts.scars) == (7, 1, [])
    force.buy("1st-company-promotion", scouts)
    force.answer(datasheet="terminator-squad-5")
    assert (scouts.profile.datasheet, force.count(HONOUR)) == ("Terminator Squad", 0)


def test_terminator_honours_make_the_promotion_free(force, squad):
    end_with(force, 5)
    with refused("not-allowed"):
        force.buy("1st-company-promotion-by-terminator-honours", squad)
    squad.be_given("terminator-honours")
    force.buy("1st-company-promotion-by-terminator-honours", squad)
    force.answer(datasheet="terminator-squad-5")
    assert (squad.profile.datasheet, force.count(HONOUR)) == ("Terminator Squad", 5)


@pytest.mark.parametrize("faction", ["Ultramarines", "Black Templars"])
def test_a_lieutenant_becomes_a_captain_of_his_own_chapter(faction):
    force = sworn_to("precision-strike", faction)
    lieutenant = force.recruit("Lieutenant with Combi-weapon")
    end_with(force, 10)
    force.buy("company-command-promotion", lieutenant)
    assert ("marshal-1" in offered(force)) == (faction == "Black Templars")
    assert "uriel-ventris-1" not in offered(force)
    force.answer(datasheet="captain-1")
    assert (lieutenant.has("CAPTAIN"), force.count(HONOUR)) == (True, 0)


def test_a_second_scar_can_put_a_captain_in_a_dreadnought(force):
    captain = force.recruit("Captain", xp=16)
    force.fight(captain.falls(scar="fatigued"))
    with refused("not-allowed"):
        force.buy("even-in-death-i-still-serve", captain)
    force.fight(captain.falls(scar="disgraced"))
    force.buy("even-in-death-i-still-serve", captain)
    assert "invictor-tactical-warsuit-1" not in offered(force)
    force.answer(datasheet="redemptor-dreadnought-1")
    assert (captain.xp, captain.pending_honours, captain.scars) == (18, 2, [])


def test_a_legacy_needs_a_new_scar_and_an_apothecary(force, squad):
    force.fight(squad.falls(scar="fatigued"), result="loss")
    with refused("not-allowed"):
        force.buy("a-legacy-preserved", squad)
    apothecary = force.recruit("Apothecary Biologis")
    with refused("not-allowed"):
        force.buy("a-legacy-preserved", apothecary)
    force.buy("a-legacy-preserved", squad)
    assert (squad.removed, force.count(HONOUR)) == (True, 5)


def test_vaunted_triumph_marks_another_unit_once_a_campaign(force, squad):
    captain = force.recruit("Captain")
    force.fight(squad, captain.does(marked=True))
    with refused("not-allowed"):
        force.buy("vaunted-triumph", captain)
    force.buy("vaunted-triumph", squad)
    assert (squad.xp, squad.times_marked) == (4, 1)
    force.fight(squad)
    with refused("not-allowed"):
        force.buy("vaunted-triumph", squad)


def test_the_forging_of_legends_rewards_dominion_and_a_warlords_companion():
    force = sworn_to("the-forging-of-legends")
    captain = force.recruit("Captain")
    chaplain = force.recruit("Chaplain")
    force.fight(captain, chaplain, warlord=captain.id, agendas=["a-show-of-dominion"])
    force.answer(dominion=["enemy-zone"])
    with refused("not-allowed"):
        force.buy("the-esteem-of-the-chapter", captain)
    force.buy("the-esteem-of-the-chapter", chaplain)
    assert (chaplain.xp, force.count(HONOUR)) == (6, 5)
    force.fight(captain.falls(6), chaplain, warlord=captain.id)
    with refused("not-allowed"):
        force.buy("the-esteem-of-the-chapter", chaplain)


def test_survivors_gain_from_agendas_and_service_studs(force, squad):
    squad.be_given("service-studs")
    tanks = [force.recruit("Vindicator") for _ in range(3)]
    reports = [tanks[0], tanks[1].falls(6) | {"kills": 2}, tanks[2].falls(6) | {"kills": 1}]
    force.fight(squad, *reports, agendas=["angels-of-death", "armoured-assault"])
    force.answer(enemy_gone=True)
    assert [unit.xp for unit in (squad, *tanks)] == [4, 4, 2, 1]
    assert force.count(HONOUR) == 4


def test_atonement_lifts_only_a_scar_from_before_the_battle(force, squad):
    squad.be_given("mark-of-shame")
    force.fight(squad.falls(scar="disgraced"), agendas=["quest-of-atonement"])
    force.answer(atoned=[squad])
    assert (squad.scar_slugs, squad.xp) == (["disgraced"], 6)


@pytest.mark.parametrize(("roll", "scars"), [(1, ["fatigued"]), (2, [])])
def test_the_aquila_re_rolls_a_failed_test(force, squad, roll, scars):
    squad.be_given("aquila-imperialis")
    force.fight(squad.falls(scar="fatigued"))
    force.answer(aquila_imperialis=roll)
    assert squad.scar_slugs == scars


def test_chirurgy_saves_two_units(force):
    apothecary = force.recruit("Apothecary")
    apothecary.be_given("battlefield-chirurgy")
    squads = [force.recruit("Intercessor Squad") for _ in range(3)]
    force.fight(apothecary, *(squad.falls(scar="fatigued") for squad in squads))
    for _ in range(2):
        step = force.open_steps[0]
        force.club.write(answers.answered(step, {"battlefield-chirurgy": True}, roll=None))
    assert ([len(squad.scars) for squad in squads], force.open_steps) == ([0, 0, 1], [])


def test_the_relic_of_the_primarch_is_recovered_though_a_blow_takes_it(force, squad):
    captain = force.recruit("Captain")
    captain.be_given("relic-of-the-primarch")
    force.fight(squad, captain.falls(consequence="devastating-blow"))
    force.answer(recovered_by=[squad])
    assert (squad.xp, captain.honours) == (4, [])
