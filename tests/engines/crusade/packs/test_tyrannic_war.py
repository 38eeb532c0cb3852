import pytest

from tests.engines.crusade.club import CHARACTER, Club
from tests.engines.ledger import refused

TALLY = "tyrannic-war-veteran-tally"


@pytest.fixture
def force():
    return Club(book="tyrannic-war").force()


@pytest.fixture
def squad(force):
    return force.add()


@pytest.fixture
def behemoth(force):
    walker = force.add(keywords=["VEHICLE", "WALKER"], xp=6)
    force.buy("tyrannic-war-veteran", walker)
    return walker


def test_a_new_veteran_kicks_the_nest(force):
    veteran = force.add(xp=8, kills=1, traits=[1])
    other = force.add()
    force.set_rp(3)
    force.buy("tyrannic-war-veteran", veteran)
    assert (force.requisition_points, veteran.crusade_points, veteran.count(TALLY)) == (2, 2, 0)
    assert veteran.holds("giantslayers")

    targets = {"monstrous-targets": {"targets": 1}}
    army = [veteran.does(kills=3, agendas=targets), other.does(marked=True)]
    force.fight(*army, mission="Kicking the Nest", agendas=list(targets))
    force.answer(behemoths=1)

    assert (veteran.count(TALLY), veteran.kills, veteran.xp) == (5, 4, 12)
    assert (veteran.rank, force.requisition_points) == ("blooded", 4)


def test_a_path_needs_a_blooded_unit_of_its_kind_and_is_started_once(force, squad, behemoth):
    assert behemoth.honour_slugs == ["thunderous-blows"]
    for unit in (squad, force.add(keywords=["VEHICLE"], xp=6), behemoth):
        with refused("not-eligible"):
            force.buy("tyrannic-war-veteran", unit)


def test_advancing_takes_the_whole_tally(force, behemoth):
    behemoth.set(tyrannic_war_veteran_tally=9)
    with refused("not-eligible"):
        force.buy("advance-on-the-path", behemoth)
    behemoth.set(tyrannic_war_veteran_tally=12)
    force.buy("advance-on-the-path", behemoth)
    assert force.questions[0].label.endswith("link to Thunderous Blows")
    force.answer(award="prey-taker")
    assert (behemoth.count(TALLY), behemoth.crusade_points) == (0, 2)


def test_a_veteran_that_makes_no_room_keeps_its_tally(force, behemoth):
    behemoth.be_given("prey-taker", "massive-stomp")
    behemoth.set(tyrannic_war_veteran_tally=10)
    force.buy("advance-on-the-path", behemoth)
    force.answer(award="sweeping-blow")
    assert (behemoth.count(TALLY), behemoth.holds("sweeping-blow")) == (10, False)


def test_destructive_impulse_doubles_the_tally(force, behemoth):
    behemoth.be_given("destructive-impulse")
    force.fight(behemoth.does(kills=3))
    force.answer(behemoths=2, titanic_behemoths=1)
    assert behemoth.count(TALLY) == 2 * (1 + 3 + 6)


def test_rapid_adaptation_gives_a_free_honour_until_it_is_lost(force, behemoth):
    behemoth.be_given("rapid-adaptation")
    force.answer(award="titans-bane")
    assert behemoth.holds("titans-bane")
    assert (len(behemoth.honours), behemoth.crusade_points) == (2, 2)
    force.fight(behemoth.falls(honour=behemoth.honour("rapid-adaptation").id))
    assert behemoth.honour_slugs == ["thunderous-blows"]


def test_thunderous_blows_fail_a_three_once_and_never_a_four(force, squad):
    lucky = force.add()
    force.fight(squad.falls(roll=3), lucky.falls(roll=4))
    force.buy("suffer-thunderous-blows", squad)
    force.answer(scar="fatigued")
    assert squad.scar_slugs == ["fatigued"]
    for unit in (squad, lucky):
        with refused("not-allowed"):
            force.buy("suffer-thunderous-blows", unit)
    force.fight(squad.falls(roll=4))
    assert not squad.tracked("struck-by-thunderous-blows")


def test_an_ordinary_battle_asks_nothing(force, squad):
    force.fight(squad.does(kills=2), mission="Rotting Biomass")
    assert (force.open_steps, force.supply_limit) == ([], 1200)


@pytest.mark.parametrize("mission", ["Screaming into the Void", "Fire from the Skies"])
def test_an_attacker_gains_xp_and_a_defender_a_second_mark(force, squad, mission):
    other = force.add()
    force.fight(squad, other, mission=mission)
    force.answer(role="attacker", victor_unit=squad, victor_xp=2)
    force.fight(squad.does(marked=True), other, mission=mission)
    force.answer(role="defender")
    assert (squad.xp, other.xp, other.times_marked) == (10, 5, 1)


def test_the_role_is_asked_afterwards_if_the_muster_had_no_mission(force, squad):
    force.set(role="defender")
    force.muster(squad)
    force.fight(squad, mission="Spawning Ground")
    force.answer(role="attacker", in_range=[squad])
    assert squad.xp == 2


def test_holding_the_spawning_ground_gives_one_recruit_6_xp(force, squad):
    force.fight(squad, mission="Spawning Ground")
    force.answer(role="defender")
    assert [force.add().xp for _ in range(2)] == [6, 0]


def test_the_gathering_shroud_rearms_twice_before_the_next_battle(force, squad):
    def rearm(weapon):
        return force.buy("rearm-and-resupply", squad, weapons=[weapon], wargear=[], points=50).price

    force.fight(squad, mission="The Gathering Shroud")
    assert [rearm(weapon) for weapon in ("Axe", "Maul", "Sword")] == [0, 0, 1]
    force.fight(squad, mission="The Gathering Shroud")
    force.fight(squad)
    assert rearm("Axe") == 1


def test_samples_and_supplies_pay_those_that_took_them(force, squad):
    idle = force.add()
    force.fight(squad, idle, mission="Bio-sample Acquisition")
    force.answer(extracted=[squad])
    force.fight(squad, idle, mission="Scattered Supplies")
    force.answer(carriers=[squad], brought_home=True)
    assert (squad.xp, idle.xp, force.requisition_points) == (6, 2, 8)


def test_three_missions_give_an_honour(force, squad):
    captain = force.add(keywords=CHARACTER)
    force.fight(squad, captain, mission="Empty the Vaults")
    force.answer(relic="biosplint-gland")
    force.fight(squad, captain.falls(roll=6), mission="Routed Prey")
    force.answer(victor_unit=[squad], trait_roll=6)
    force.fight(squad, captain, mission="Myths and Monsters")
    force.answer(victor_unit=squad)
    assert (captain.honour_slugs, squad.honour_slugs) == (["biosplint-gland"], ["headhunters"])
    assert (captain.pending_honours, squad.pending_honours) == (0, 1)


@pytest.mark.parametrize(
    ("score", "again", "rp"), [(40, {}, 7), (41, {"re_roll": True, "victor_rp_again": 3}, 9)]
)
def test_the_evacuation_is_re_rolled_only_for_more_than_twice_the_score(
    force, squad, score, again, rp
):
    guest = {"result": "loss", "crusade_points": None, "victory_points": 20}
    own = force.side(squad, victory_points=score)
    force.club.record(own, guest, mission="Planetary Evacuation")
    assert force.asked == ["victor-rp"]
    force.answer(victor_rp=1, **again)
    assert force.requisition_points == rp


def test_some_agendas_are_only_for_tyranids_and_some_never(force, squad):
    brood = force.add(faction_keywords=["TYRANIDS"])
    for unit, agenda in [(squad, "swarm-the-planet"), (brood, "battlefield-survivors")]:
        with refused("not-eligible"):
            force.fight(unit, agendas=[agenda])


def test_only_units_that_fought_have_the_campaign_badge(force, squad):
    idle = force.add()
    force.fight(squad)
    assert squad.tracked("tyrannic-war-campaign-badge")
    assert not idle.tracked("tyrannic-war-campaign-badge")


def test_one_tyranid_unit_makes_an_army_with_tyranids(force, squad):
    brood = force.add(faction_keywords=["TYRANIDS"])
    with refused("not-eligible"):
        force.fight(squad, brood, agendas=["battlefield-survivors"])
    force.fight(squad, brood, agendas=["swarm-the-planet"])


def test_a_card_that_names_no_faction_is_of_its_forces():
    force = Club(book="tyrannic-war").force(faction="Tyranids")
    brood = force.add()
    with refused("not-eligible"):
        force.fight(brood, agendas=["battlefield-survivors"])
    force.fight(brood, agendas=["swarm-the-planet"])
