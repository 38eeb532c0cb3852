import pytest

from crusade.engine import muster, orders
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

POINTS = "commendation-points"
INFANTRY = "astra-militarum-infantry"


@pytest.fixture
def force():
    force = Club(codexes=True).force(faction="Astra Militarum")
    force.answer(tour_battles=1, tour_victories=1)
    return force


@pytest.fixture
def squad(force):
    return force.recruit("Cadian Shock Troops")


@pytest.fixture
def officer(force):
    return force.recruit("Cadian Castellan")


def end_the_tour(force, points):
    force.set(
        tour_battles_left=0,
        tour_victories_left=0,
        commendations_open=True,
        commendation_points=points,
    )


def commend(force, unit, award, **answers):
    force.buy("award-a-personal-commendation", unit)
    force.answer(award=award, **answers)


def test_a_tour_ends_only_with_its_last_victory_and_the_change_is_lost(force, squad):
    force.fight(squad)
    force.answer(victory_points=2)
    force.fight(squad, result="loss")
    force.fight(squad, agendas=["propaganda-targets"])
    force.answer(propaganda_targets_all=True, victory_points=3)
    force.fight(squad, result="loss")
    force.fight(squad, result="loss")
    assert (force.count(POINTS), force.count("tour-battles-left")) == (9, 0)
    with refused("not-eligible"):
        force.buy("award-a-regimental-commendation")

    force.fight(squad)
    force.answer(victory_points=1)
    force.buy("award-a-regimental-commendation")
    force.answer(regimental="veteran-guerrillas")
    commend(force, squad, "bastion-honour")
    assert (force.count(POINTS), muster.crusade_points(force.state, [squad.state])) == (1, 4)

    force.buy("begin-a-tour-of-duty")
    force.answer(tour_battles=6, tour_victories=3, surpluses=["morale"], deficiencies=["materiel"])
    assert (force.count(POINTS), force.count("tours-completed")) == (0, 1)
    assert (force.count("tour-battles-left"), force.tracked("deficiencies")) == (10, ["materiel"])


def test_a_regimental_commendation_works_only_with_its_logistics(force, squad):
    force.set(regimental_commendations=["veteran-guerrillas"])
    force.fight(squad, result="loss")
    assert (squad.xp, force.requisition_points) == (1, 6)
    force.set(surpluses=["tithe-pool"], deficiencies=["morale"])
    force.fight(squad, result="draw")
    assert (squad.xp, force.requisition_points) == (3, 6)
    force.fight(squad)
    assert force.requisition_points == 7


def test_a_decree_lifts_a_deficiency_for_one_battle_of_the_tour(force, officer):
    officer.be_given("decree-of-dispensation")
    force.set(regimental_commendations=["veteran-guerrillas"], deficiencies=["morale"])
    force.fight(officer, result="loss", warlord=officer.id)
    force.answer(dispensation=["morale"])
    force.fight(officer, result="loss", warlord=officer.id)
    assert (force.requisition_points, force.asked) == (6, [])
    assert force.tracked("deficiencies") == ["morale"]


def test_vanguard_honours_rolls_for_every_point_of_the_battle(force, squad):
    force.set(regimental_commendations=["vanguard-honours"], deficiencies=["morale"])
    squad.be_given("lord-commanders-sigilum")
    force.fight(squad.does(kills=1), agendas=["propaganda-targets"])
    force.answer(propaganda_targets_all=True, victory_points=2, vanguard_honours=[1, 2, 1, 6])
    assert force.count(POINTS) == 2


def test_a_cavalry_aquila_without_morale_bars_marks_and_relics(force):
    officer = force.recruit("Commissar", xp=6, owed=True)
    force.set(regimental_commendations=["cavalry-aquila"], deficiencies=["morale"])
    with refused("relic-rank"):
        officer.take("relic", relic="aquilan-eye")
    with refused("too-many-marks"):
        force.fight(officer.does(marked=True))


def test_committing_everything_adds_a_point_and_taxes_a_draw(force, squad):
    force.buy("commit-everything")
    force.answer(category="lexmechanicus")
    force.fight(squad, result="draw")
    usual = force.rules.army.agendas
    assert orders.agendas_allowed(force.state, [squad.state], []) == usual + 1
    assert force.count(POINTS) == 0


def test_only_an_officer_has_two_commendations_and_none_is_awarded_twice(force, squad, officer):
    end_the_tour(force, 20)
    commend(force, squad, "star-of-fidelity")
    with refused("not-allowed"):
        force.buy("award-a-personal-commendation", squad)
    commend(force, officer, "oculus-laureate")
    force.buy("above-and-beyond-the-call-of-duty", officer)
    with refused("bad-answer"):
        force.answer(award="star-of-fidelity")
    force.answer(award="laurels-of-purity")
    assert (force.count(POINTS), len(officer.honours), officer.crusade_points) == (11, 1, 2)


def test_an_aquila_follows_a_transfer_and_takes_its_trait_when_removed(force):
    squad = force.recruit("Kasrkin", xp=16, traits=[1])
    end_the_tour(force, 5)
    commend(force, squad, "auramite-aquila", trait_table=INFANTRY, trait="stealthy")
    force.buy("last-minute-transfer", squad)
    force.answer(datasheet="death-korps-of-krieg-10", trait_table=INFANTRY, trait="grizzled")
    assert (squad.honour_slugs, squad.pending_honours) == (["auramite-aquila", "grizzled"], 2)
    force.buy("remove-a-personal-commendation", squad)
    assert squad.honour_slugs == []


def test_a_medal_swaps_an_honour_as_the_next_battle_begins_a_tour(force, squad):
    squad.be_given("stealthy", "medal-of-laudable-service")
    end_the_tour(force, 0)
    force.muster(squad)
    force.answer(tour_battles=1, tour_victories=1, laudable_service=[squad.honours[0]])
    force.answer(chosen_honour="now", honour_kind="trait", trait_table=INFANTRY, trait="grizzled")
    assert squad.honour_slugs == ["medal-of-laudable-service", "grizzled"]


def test_there_are_only_three_extermination_targets(force, squad, officer):
    targets = {"propaganda-targets": {"targets": 2}}
    reports = [unit.does(agendas=targets) for unit in (squad, officer)]
    with refused("agenda-limit"):
        force.fight(*reports, agendas=list(targets))


def test_grizzled_and_one_steel_armorial_each_reroll_one_test(force, squad):
    tanks = [force.recruit("Chimera"), force.recruit("Taurox")]
    enginseer = force.recruit("Tech-Priest Enginseer")
    enginseer.be_given("steel-armorial")
    squad.be_given("grizzled")
    force.fight(squad.falls(), *(tank.falls() for tank in tanks), enginseer, result="loss")
    force.answer(grizzled=2, use_armorial=True, steel_armorial=5)
    assert [unit.pending_tests for unit in (squad, *tanks)] == [0, 0, 1]
    assert force.open_steps == []


def test_primers_pass_over_a_unit_that_took_a_blow(force, squad):
    unlucky = force.recruit("Kasrkin")
    unlucky.be_given("stealthy")
    force.buy("uplifting-primers")
    force.fight(squad, unlucky.falls(consequence="devastating-blow"), result="loss")
    assert (squad.xp, unlucky.xp, force.tracked("primers-issued")) == (2, 1, False)


def test_a_warlord_earns_points_from_two_agendas_and_marks_a_second_unit(force, squad, officer):
    officer.be_given("eye-for-talent")
    advanced = {"advance-for-the-emperor": {"advanced": 1}}
    agendas = [*advanced, "hold-the-line"]
    report = officer.does(agendas=advanced)
    force.fight(report, squad, result="loss", agendas=agendas, warlord=officer.id)
    force.answer(turns_held=4, talent=[squad])
    assert (force.count(POINTS), officer.xp, squad.times_marked) == (3, 6, 1)


def test_salvage_needs_a_five_on_an_objective(force, squad):
    squad.be_given("departmento-salvage-award")
    force.fight(squad, result="loss")
    force.answer(salvage_objective=True, salvage=5)
    assert force.requisition_points == 7


def test_an_oculus_gives_a_blessing_to_an_army_that_is_no_underdog(force, officer):
    officer.be_given("oculus-laureate")
    force.muster(officer, warlord=officer)
    force.answer()
    assert orders.blessings_for(force.state, [officer.state], 5, 5) == 1


def test_an_officer_is_decorated_once(force, officer):
    force.buy("decorated-officer", officer)
    with refused("not-allowed"):
        force.buy("decorated-officer", officer)
    assert officer.xp == 6


@pytest.mark.parametrize(("officers", "points"), [(4, 0), (5, 1)])
def test_five_inspired_officers_earn_a_commendation_point(force, officers, points):
    counted = {"inspired-command": {"kills": 1}}
    army = [force.recruit("Cadian Castellan").does(agendas=counted) for _ in range(officers)]
    force.fight(*army, result="loss", agendas=list(counted))
    force.answer()
    assert force.count(POINTS) == 1 + points


@pytest.mark.parametrize("tracker", ["deficiencies", "dispensation"])
def test_committing_everything_makes_up_a_deficiency_and_gives_no_surplus(force, tracker):
    force.set(**{tracker: ["morale"]})
    force.buy("commit-everything")
    force.answer(category="morale")
    assert (force.tracked(tracker), force.tracked("surpluses")) == ([], [])
