import pytest

from crusade.packs import tyranids
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

BIOMASS = "biomass-points"
# Its stages need 4, 6 and 9 Biomass, and 2, 1 and 1 battles.
RURAL_WORLD = {
    "world_type": 3,
    "invasion_biomass": [1, 1, 2],
    "predation_biomass": [1, 1],
    "predation_battles": 1,
    "consumption_biomass": [1, 2],
    "consumption_battles": 1,
}


@pytest.fixture
def force():
    force = Club(codexes=True).force(faction="Tyranids")
    force.answer(**RURAL_WORLD)
    return force


@pytest.fixture
def gaunts(force):
    return force.recruit("Termagants")


@pytest.fixture
def tyrant(force):
    return force.recruit("Hive Tyrant")


def progress(force):
    battles = force.count("battles-played-points")
    return force.tracked("devouring-stage"), force.count(BIOMASS), battles


def outlook(force):
    return list(tyranids.what_comes_next(force))


def test_four_battles_devour_a_rural_world(force, gaunts):
    assert outlook(force) == ["2 more battles and 4 more Biomass will complete Invasion."]
    force.fight(gaunts, agendas=["infest-the-prey-world"])
    force.answer(infest_the_prey_world_quarters=3)
    assert progress(force) == ("invasion", 4, 1)
    assert outlook(force) == ["1 more battle will complete Invasion."]

    hunted = {"hunt-and-slay": {"prey": 2}}
    force.fight(gaunts.does(agendas=hunted), result="loss", agendas=list(hunted))
    force.answer()
    assert progress(force) == ("predation", 4, 0)

    force.fight(gaunts, agendas=["tyranid-attack"])
    force.answer(wiped_out=True)
    assert progress(force) == ("consumption", 9, 0)

    force.fight(gaunts)
    assert outlook(force) == ["Spend your 10 Biomass before you generate a new world."]
    for upgrade in ("the-swarm-grows", "the-swarm-grows", "biological-resources"):
        force.buy(upgrade)

    assert (force.requisition_points, force.supply_limit, force.count(BIOMASS)) == (10, 1200, 0)
    assert (force.count("worlds-devoured"), gaunts.xp) == (1, 11)
    assert force.tracked("world-types-devoured") == ["rural"]
    assert force.tracked("tyranid-badges") == ["vanguard-tendril"]


@pytest.mark.parametrize(
    ("face", "targets"), [(2, [(3, 4), (5, 4), (8, 5)]), (5, [(5, 2), (9, 2), (11, 2)])]
)
def test_only_the_biomass_targets_add_up(face, targets):
    force = Club(codexes=True).force(faction="Tyranids")
    force.answer(world_type=face)
    force.answer(**{question.name: [2] * question.dice for question in force.questions})
    rolled = force.tracked("stage-targets")
    assert [(stage.number("biomass"), stage.number("battles")) for stage in rolled] == targets


def test_a_stage_needs_its_biomass_as_well_as_its_battles(force, gaunts):
    for result in ("loss", "win", "draw"):
        force.fight(gaunts, result=result)
        force.answer()
    assert progress(force) == ("invasion", 1, 3)


def test_invasion_does_not_ask_what_infest_has_counted(force, gaunts, tyrant):
    lictor = force.recruit("Lictor")
    infested = {"infest-the-prey-world": {"infested": 1}}
    army = [gaunts.does(agendas=infested), tyrant, lictor, force.recruit("Biovores")]
    force.fight(*army, warlord=tyrant.id, agendas=list(infested))
    assert [option.id for option in force.questions[-1].options] == [tyrant.id, lictor.id]
    force.answer(in_enemy_zone=[tyrant])
    assert (gaunts.xp, tyrant.xp, lictor.xp) == (4, 2, 1)


def test_predation_pays_for_objectives_and_consumption_for_surviving(force, gaunts, tyrant):
    guard = force.recruit("Hive Guard")
    force.set(devouring_stage="predation")
    force.fight(gaunts, tyrant, guard)
    force.answer(held_no_mans_land=[guard])
    force.set(devouring_stage="consumption")
    force.fight(gaunts, tyrant.falls(roll=6), guard)
    assert (gaunts.xp, tyrant.xp, guard.xp) == (2, 2, 4)


@pytest.mark.parametrize(
    ("agenda", "counted", "dice", "biomass"),
    [
        ("hunt-and-slay", {"prey": 1}, {}, 0),
        ("hunt-and-slay", {"prey": 3}, {}, 1),
        ("hunt-and-slay", {"prey": 4}, {"hunt_biomass": 2}, 2),
        ("tyrannoform-the-prey-world", {"markers": 2}, {}, 0),
        ("tyrannoform-the-prey-world", {"markers": 3}, {}, 1),
        ("tyrannoform-the-prey-world", {"markers": 4}, {"tyrannoform_biomass": 2}, 2),
        ("tyrannoform-the-prey-world", {"markers": 5}, {}, 3),
    ],
)
def test_two_agendas_pay_biomass_by_a_table(force, gaunts, agenda, counted, dice, biomass):
    force.fight(gaunts.does(agendas={agenda: counted}), result="draw", agendas=[agenda])
    force.answer(**dice)
    assert force.count(BIOMASS) == biomass


def test_taking_the_field_ends_biogenesis(force, gaunts):
    force.set(devouring_stage="biogenesis", biomass_points=11, bought_on_this_world=["infestation"])
    force.buy("enhanced-organisms", gaunts)
    with refused("not-allowed"):
        force.buy("enhanced-organisms", gaunts)
    force.fight(gaunts)
    force.answer(**RURAL_WORLD)
    assert (progress(force), gaunts.xp) == (("invasion", 1, 1), 6)
    assert not force.tracked("bought-on-this-world")
    assert not gaunts.tracked("enhanced-on-this-world")
    force.set(biomass_points=2)
    with refused("not-eligible"):
        force.buy("the-swarm-grows")


def test_rare_biomorphs_give_a_cheaper_enhancement_or_lapse(force, tyrant):
    broodlord = force.recruit("Broodlord")
    force.set(devouring_stage="biogenesis", biomass_points=8)
    force.buy("rare-biomorphs", tyrant)
    force.buy("rare-biomorphs", broodlord)
    bought = force.buy("renowned-heroes", tyrant, enhancement="Alien Cunning", points=30)
    force.buy("generate-a-new-world")
    force.answer(**RURAL_WORLD)
    assert (bought.price, tyrant.pending_honours) == (0, 0)
    assert (broodlord.pending_honours, force.perks) == (0, [])


def test_rare_biomorphs_give_no_honour_and_use_none(force, tyrant):
    veteran = force.recruit("Broodlord", xp=6, owed=True)
    force.set(devouring_stage="biogenesis", biomass_points=8)
    force.buy("rare-biomorphs", tyrant)
    force.buy("rare-biomorphs", veteran)
    force.buy("renowned-heroes", veteran, enhancement="Alien Cunning", points=30)
    assert (tyrant.pending_honours, veteran.pending_honours) == (0, 1)


def test_rapid_adaptation_exchanges_one_relic_for_nothing(force):
    tyrant = force.recruit("Hive Tyrant", xp=31)
    with refused("not-allowed"):
        force.buy("adapted-physiology", tyrant)
    tyrant.be_given("spirit-leech-cortex")
    force.set(devouring_stage="biogenesis", biomass_points=5)
    force.buy("rapid-adaptation")
    assert force.buy("adapted-physiology", tyrant).price == 0
    force.answer(relic="mortrexite-implant-attack")
    assert (tyrant.honour_slugs, tyrant.crusade_points) == (["mortrexite-implant-attack"], 2)
    assert force.buy("adapted-physiology", tyrant).price == 2


@pytest.fixture
def swapped(force):
    lictor = force.recruit("Lictor")
    genestealers = force.recruit("Genestealers")
    lictor.be_given("fleet-of-claw", "enhanced-senses")
    genestealers.be_given("onslaught-killers")
    force.buy("vanguard-adaptation")
    return lictor, genestealers


def test_the_vanguard_swap_traits_for_one_battle_on_each_world(force, swapped):
    lictor, genestealers = swapped
    assert (lictor.honour_slugs, genestealers.crusade_points) == (["onslaught-killers"], 2)
    with refused("not-allowed"):
        force.buy("respawn-warrior-organisms", lictor)
    force.fight(lictor)
    force.answer()
    assert lictor.honour_slugs == ["fleet-of-claw", "enhanced-senses"]
    assert genestealers.honour_slugs == ["onslaught-killers"]
    with refused("not-allowed"):
        force.buy("vanguard-adaptation")


def test_a_borrowed_trait_that_a_later_blow_takes_stays_lost(force, swapped):
    lictor, genestealers = swapped
    borrowed = genestealers.honour("fleet-of-claw")
    force.fight(genestealers.falls())
    genestealers.settle(honour=borrowed.id)
    assert lictor.honour_slugs == ["enhanced-senses"]
    assert genestealers.honour_slugs == ["onslaught-killers"]


def test_traits_come_back_from_a_borrower_that_has_left(force, swapped):
    lictor, genestealers = swapped
    genestealers.remove()
    force.fight(lictor)
    force.answer()
    assert lictor.honour_slugs == ["fleet-of-claw", "enhanced-senses"]


def test_infestation_needs_predation_and_lasts_one_battle(force, gaunts):
    with refused("not-eligible"):
        force.buy("infestation", gaunts)
    force.set(devouring_stage="predation")
    force.buy("infestation", gaunts)
    assert gaunts.tracked("infesting")
    force.fight(gaunts)
    assert not gaunts.tracked("infesting")
    with refused("not-allowed"):
        force.buy("infestation", gaunts)


def test_guard_and_consume_is_once_for_a_survivor(force, tyrant):
    fallen = force.recruit("Carnifexes")
    force.set(devouring_stage="consumption")
    force.fight(tyrant, fallen.falls(roll=6))
    with refused("not-allowed"):
        force.buy("guard-and-consume", fallen)
    force.buy("guard-and-consume", tyrant)
    with refused("not-allowed"):
        force.buy("guard-and-consume", tyrant)
    assert (tyrant.xp, fallen.xp) == (7, 1)


def test_respawning_changes_the_traits_of_an_unscarred_unit(force, gaunts):
    gaunts.be_given("fleet-of-claw", "enhanced-senses")
    force.buy("respawn-warrior-organisms", gaunts)
    lost = gaunts.honour("fleet-of-claw")
    force.answer(respawned=[lost], trait_table="tyranids-units", trait_roll=4)
    assert gaunts.honour_slugs == ["enhanced-senses", "ranged-resistance"]
    gaunts.be_given("bestial-rage")
    with refused("not-allowed"):
        force.buy("respawn-warrior-organisms", gaunts)


def test_bioregenesis_keeps_only_the_xp(force):
    old = force.recruit("Broodlord", xp=16, kills=2)
    old.be_given("synaptic-decay")
    force.buy("synaptic-bioregenesis", old)
    force.answer(datasheet="neurotyrant-1")
    (new,) = force.serving
    assert (new.name, new.xp, new.pending_honours) == ("Neurotyrant", 16, 2)
    assert (new.kills, new.scars, force.supply_used) == (0, [], new.points)


def test_the_intellect_gives_a_third_agenda_for_one_battle(force, gaunts):
    agendas = ["headhunters", "monstrous-targets", "hunt-and-slay"]
    force.buy("an-intellect-vast-and-cold")
    force.fight(gaunts, agendas=agendas)
    assert "too-many-agendas" not in force.rules_flagged
    force.fight(gaunts, agendas=agendas)
    assert "too-many-agendas" in force.rules_flagged


def test_supply_costs_two_and_spores_gain_nothing(force):
    spores = force.recruit("Spore Mines")
    force.fight(spores.does(destroyed=True))
    assert (force.buy("increase-supply-limit").price, spores.xp) == (2, 0)
    assert "test-missing" not in force.rules_flagged


def test_the_last_badge_comes_with_the_norn_crown(force):
    tyrant = force.recruit("Hive Tyrant", xp=51)
    force.set(worlds_devoured=5, world_types_devoured=["industrial", "rural", "hive"])
    force.set(stage_targets=[{"name": "Invasion", "values": {"battles": 99}}])
    for _ in range(10):
        force.fight(tyrant)
    assert force.tracked("tyranid-badges") == ["vanguard-tendril", "monstrous-tendril"]
    tyrant.be_given("the-norn-crown")
    assert "all-consuming-tendril" in force.tracked("tyranid-badges")


def test_a_stage_that_is_set_by_hand_has_its_own_targets(force, gaunts):
    force.set(devouring_stage="consumption", biomass_points=4, battles_played_points=2)
    assert outlook(force) == ["1 more battle and 5 more Biomass will complete Consumption."]
    force.fight(gaunts, result="loss")
    assert force.tracked("devouring-stage") == "consumption"
    assert (force.count("biomass-needed"), force.count("battles-needed")) == (9, 1)


def test_a_unit_that_gains_a_trait_it_has_lent_is_owed_another_honour(force, swapped):
    lictor, _ = swapped
    lictor.be_given("fleet-of-claw")
    force.fight(lictor)
    force.answer()
    assert lictor.honour_slugs == ["fleet-of-claw", "enhanced-senses"]
    assert lictor.pending_honours == 1
