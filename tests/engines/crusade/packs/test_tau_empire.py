import pytest

from crusade.engine import requisitions
from crusade.packs.tau_empire import what_comes_next
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

# The two dice that give each type of planet.
MINING = [1, 1]
CIVILIAN = [2, 2]
BASE = [3, 3]
AGRI = [4, 4]
HUB = [1, 5]
SHRINE = [1, 6]
RESEARCH = [5, 2]
FLEET = [6, 3]
POLITICAL = [5, 5]
PRIDEFUL = 2


def a_system(*dice, temperament=PRIDEFUL):
    planets = {f"planet_{number}": roll for number, roll in enumerate(dice, 1)}
    return {"planets": str(len(dice)), "temperament": temperament, **planets}


def found(*dice, temperament=PRIDEFUL, **answers):
    force = Club(codexes=True).force(faction="T’au Empire")
    force.answer(**a_system(*dice, temperament=temperament), **answers)
    return force


@pytest.fixture
def force():
    return found(POLITICAL, AGRI, CIVILIAN, BASE, temperament=1)


def planets(force):
    return force.trackers["star-system"].records


def powers(force):
    return [(planet.number("diplomat"), planet.number("military")) for planet in planets(force)]


def points(force):
    return force.count("diplomat-points"), force.count("military-points")


def price(force, requisition_id, unit=None):
    requisition = force.rules.requisition[requisition_id]
    return requisitions.price(force.state, requisition, unit and unit.state)


def take(force, takeover, **answers):
    force.fight(force.add())
    force.set(diplomat_points=9, military_points=9)
    force.buy("take-over-a-planet")
    force.answer(takeover=takeover, **answers)


def conquer(force, state="taken"):
    force.set(star_system=[planet.changed("state", state) for planet in planets(force)])


def supply(force, planet="1", **answers):
    conquer(force)
    force.buy("set-up-supply-lines")
    force.answer(supply_line=planet, **a_system(AGRI, AGRI, AGRI, BASE), **answers)


def test_three_wins_take_three_planets(force):
    ethereal = force.recruit("Ethereal")
    team = force.recruit("Strike Team")
    assert powers(force) == [(6, 4), (2, 3), (3, 3), (4, 7)]

    meeting = {"secret-meeting": {"early": 1}}
    force.fight(ethereal.does(agendas=meeting), agendas=list(meeting))
    assert (points(force), ethereal.xp) == ((3, 1), 4)
    force.buy("take-over-a-planet")
    force.answer(takeover="diplomat-2", affected=["3"], affected_2=["4"])

    force.fight(ethereal, team, agendas=["protect-the-leadership"])
    force.answer(dignitaries=2, marked=[team])
    assert (points(force), team.times_marked) == ((5, 2), 1)
    force.buy("take-over-a-planet")
    force.answer(takeover="diplomat-4")

    damaged = {"hit-their-supply-lines": {"damaged": 4}}
    force.fight(team.does(agendas=damaged), agendas=list(damaged))
    force.answer(all_damaged=True)
    force.buy("take-over-a-planet")
    assert [option.value for option in force.questions[0].options] == ["diplomat-3", "military-3"]
    force.answer(takeover="military-3", razed=2)

    assert (force.requisition_points, points(force), powers(force)[0]) == (8, (2, 3), (5, 4))
    states = [planet.option("state") for planet in planets(force)]
    assert states == ["unconquered", "taken", "razed", "taken"]
    assert (price(force, "fresh-recruits"), price(force, "repair-and-recuperate")) == (0, 0)
    with refused("wrong-time"):
        force.buy("take-over-a-planet")


@pytest.mark.parametrize(
    ("temperament", "answers", "core"),
    [(3, {}, (6, 2)), (4, {"affected": ["1"]}, (3, 2)), (5, {}, (7, 2)), (6, {}, (5, 4))],
)
def test_the_temperament_changes_the_powers(temperament, answers, core):
    force = found(SHRINE, AGRI, AGRI, AGRI, temperament=temperament, **answers)
    assert powers(force)[0] == core


@pytest.mark.parametrize(
    ("taken", "answers", "others", "rp"),
    [
        (MINING, {"affected": ["1", "3"], "rp": 2}, [(5, 1), (3, 1), (4, 6)], 8),
        (CIVILIAN, {}, [(5, 2), (3, 3), (4, 5)], 6),
        (HUB, {"affected": ["1"]}, [(2, 5), (3, 2), (4, 6)], 6),
        (SHRINE, {"affected": ["1", "4"]}, [(4, 3), (3, 3), (3, 7)], 6),
        (RESEARCH, {"rp": [1, 2]}, [(5, 2), (3, 2), (4, 6)], 9),
        (FLEET, {"affected": ["4"]}, [(5, 2), (3, 2), (4, 3)], 6),
        (POLITICAL, {"affected": ["1"]}, [(3, 2), (3, 2), (4, 6)], 6),
    ],
)
def test_a_taken_planet_changes_the_others(taken, answers, others, rp):
    force = found(SHRINE, taken, CIVILIAN, FLEET)
    take(force, "diplomat-2", **answers)
    core, _, *rest = powers(force)
    assert ([core, *rest], force.requisition_points) == (others, rp)


def test_supply_lines_wait_for_the_core_world_and_cost_more_elsewhere(force):
    with refused("not-allowed"):
        force.buy("set-up-supply-lines")
    force.set(military_points=4)
    supply(force, "4")
    assert (force.requisition_points, force.supply_limit, points(force)) == (3, 1400, (0, 0))


@pytest.mark.parametrize(
    ("core", "answers", "first", "starting_points", "rp"),
    [
        (MINING, {"rp": 1}, (2, 2), (0, 0), 6),
        (HUB, {"trade_diplomat": [2, 3], "trade_military": 1}, (2, 2), (5, 1), 4),
        (FLEET, {}, (2, 1), (0, 0), 4),
        (POLITICAL, {}, (1, 2), (0, 0), 4),
    ],
)
def test_a_supply_line_outlives_its_system(core, answers, first, starting_points, rp):
    force = found(core, AGRI, AGRI, AGRI)
    supply(force, **answers)
    assert (powers(force)[0], points(force)) == (first, starting_points)
    assert force.requisition_points == rp


def test_a_shrine_pays_for_diplomacy_in_the_next_system_only():
    force = found(SHRINE, AGRI, AGRI, AGRI)
    supply(force)
    take(force, "diplomat-4")
    assert force.requisition_points == 6
    supply(force)
    assert "collapse-of-faith" not in force.trackers


def test_supply_lines_teach_and_heal_units():
    force = found(CIVILIAN, AGRI, AGRI, AGRI)
    team = force.add(xp=15)
    team.be_given("fatigued")
    supply(force, mingling=[team])
    supply(force, resting=[team])
    assert (team.xp, team.scars) == (20, [])


def test_research_pays_for_a_prototype_whose_trait_is_the_ranks_honour():
    force = found(RESEARCH, AGRI, AGRI, AGRI)
    supply(force)
    suits = force.recruit("Stealth Battlesuits")
    assert force.buy("prototype-system", suits).price == 0
    force.answer(trait="leaping-flame")
    assert (suits.xp, suits.honour_slugs, suits.pending_honours) == (6, ["leaping-flame"], 0)
    with refused("not-allowed"):
        force.buy("prototype-system", suits)


def test_a_system_that_is_all_razed_can_be_left(force):
    with refused("not-allowed"):
        force.buy("generate-a-star-system")
    conquer(force, "razed")
    assert list(what_comes_next(force.state)) == ["Generate a star system."]
    with refused("not-allowed"):
        force.buy("set-up-supply-lines")
    force.buy("generate-a-star-system")
    force.answer(**a_system(*[AGRI] * 6))
    assert powers(force) == [(2, 2)] * 6


def test_show_of_force_is_not_for_the_prideful(force):
    force.set(military_points=3)
    force.fight(force.add())
    force.buy("show-of-force")
    assert points(force) == (2, 2)
    force.set(inhabitants_temperament="prideful")
    with refused("not-allowed"):
        force.buy("show-of-force")


def test_agendas_and_heralds_roll_for_points(force):
    ethereal = force.recruit("Ethereal")
    ethereal.be_given("heralds-of-the-tauva")
    deeds = {"secret-meeting": {"late": 1}, "hit-their-supply-lines": {"damaged": 2}}
    force.fight(ethereal.does(agendas=deeds), agendas=list(deeds), result="loss")
    force.answer(half_damaged=True, supply_lines=1, secret_meeting=2, heralds=5)
    assert (points(force), ethereal.xp) == ((3, 1), 6)


def test_kroot_gain_more_for_outflanking(force):
    army = [force.recruit("Kroot Carnivores"), force.recruit("Strike Team")]
    deeds = {"outflank-and-encircle": {"encircled": 1}}
    force.fight(*(unit.does(agendas=deeds) for unit in army), agendas=list(deeds))
    assert [unit.xp for unit in army] == [4, 3]


def test_the_healers_hands_spare_one_unit(force):
    ethereal = force.recruit("Ethereal")
    ethereal.be_given("the-healers-hands")
    team = force.recruit("Strike Team")
    force.fight(ethereal, team.falls(scar="fatigued"))
    force.answer(the_healers_hands=True)
    assert team.scars == []


def test_a_new_infusion_replaces_the_old(force):
    shaper = force.recruit("Kroot War Shaper")
    shaper.be_given("totemic-infusion-orks")
    force.fight(shaper.does(kills=1))
    force.buy("totemic-infusions", shaper)
    force.answer(award="totemic-infusion-other")
    assert shaper.honour_slugs == ["totemic-infusion-other"]


def test_the_heros_mantle_keeps_the_career(force):
    suits = force.recruit("Broadside Battlesuits", xp=7)
    suits.be_given("sentry-ai", "fatigued")
    force.buy("the-heros-mantle", suits)
    force.answer(datasheet="riptide-battlesuit-1")
    assert suits.has("RIPTIDE")
    assert (suits.xp, suits.honour_slugs, suits.scar_slugs) == (7, ["sentry-ai"], ["fatigued"])


def test_the_first_badge_needs_a_supply_line(force):
    force.set(planets_taken_over=4)
    for _ in range(2):
        force.fight(force.add())
    assert force.tracked("tau-badges") == []
    supply(force)
    assert force.tracked("tau-badges") == ["devotee-of-the-tauva"]


def test_the_outlook_names_the_next_move(force):
    assert "Win battles" in next(what_comes_next(force.state))
    force.set(diplomat_points=9)
    assert "Planet 2 (Agri World) for 2 Diplomat points" in next(what_comes_next(force.state))
    conquer(force)
    assert "Set Up Supply Lines" in next(what_comes_next(force.state))


def test_a_rank_can_earn_a_badge(force):
    ethereal = force.recruit("Ethereal")
    force.set(planets_taken_over=12)
    for _ in range(6):
        force.fight(ethereal)
    ethereal.adjust(xp=25)
    assert force.tracked("tau-badges") == ["champion-of-the-tauva"]
