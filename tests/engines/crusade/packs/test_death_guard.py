import pytest

from crusade.engine import muster
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

WORLD = ("fecundity", "population-density", "vulnerability")
PLAGUE = ("rate-of-reproduction", "survival-rate", "adaptability")


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Death Guard")


@pytest.fixture
def lord(force):
    return force.recruit("Lord of Contagion")


def counts(force, counter_ids):
    return [force.count(one) for one in counter_ids]


def begin(force, world="hive", **answers):
    force.buy("concoct-a-plague")
    force.answer(world=world, **answers)


def test_two_wins_concoct_a_plague_on_an_easy_world(force, lord):
    marines = force.recruit("Plague Marines")
    begin(force, "roll", fecundity=5, population_density=5, vulnerability=5)
    sown = {"sow-the-seeds-of-corruption": {"seeded": 3}}
    force.fight(marines.does(agendas=sown), agendas=list(sown))
    force.answer(cultivation=2, cultivated=["raise-survival-rate"], counteragents=1, death_toll=3)
    assert (counts(force, WORLD), counts(force, PLAGUE)) == ([6, 4, 5], [1, 2, 1])

    harvested = {"viral-harvest": {"exhumed": 3}}
    force.fight(marines.does(agendas=harvested), agendas=list(harvested))
    force.answer(viral_harvest=4, remissive_ruse=True)

    assert (force.count("plagues-concocted"), lord.xp, force.requisition_points) == (1, 2, 6)
    assert (force.tracked("blessings-of-nurgle"), force.open_steps) == ([], [])
    begin(
        force,
        "roll",
        fecundity=6,
        population_density=5,
        vulnerability=1,
        re_rolls=["fecundity"],
        fecundity_again=2,
    )
    assert force.count("suitability-score") == 8


def test_a_final_check_follows_careful_cultivation_and_the_casket(force, lord):
    lord.be_given("casket-of-corruption")
    begin(force)
    force.set(rate_of_reproduction=5, survival_rate=3, adaptability=4)
    force.fight(lord, result="loss")
    force.answer(
        casket=True,
        careful_cultivation=True,
        cultivation=4,
        cultivated=["lower-rate-of-reproduction"],
        cultivation_2=6,
        cultivated_2=["raise-adaptability"],
        death_toll=4,
        blessing="vile-possession",
    )
    assert (lord.xp, force.requisition_points, force.tracked("concocting")) == (4, 4, False)

    rhino = force.recruit("Chaos Rhino", owed=True)
    assert (rhino.xp, rhino.pending_honours, rhino.has("DAEMON")) == (6, 1, True)
    assert muster.crusade_points(force.state, [rhino.state]) == 1


def test_a_dead_world_ends_the_plague(force, lord):
    begin(force, "other", book_fecundity=6, book_density=1)
    assert counts(force, WORLD) == [6, 1, 3]
    force.fight(lord, result="draw")
    force.answer(cultivation=3, counteragents=2, death_toll=2)
    assert (force.tracked("concocting"), force.count("plagues-concocted")) == (False, 0)


def test_a_foul_bounty_gives_a_trait(force, lord):
    begin(force, "roll", fecundity=6, population_density=5, vulnerability=3)
    force.set(adaptability=4)
    force.fight(lord, agendas=["unwitting-vectors"])
    force.answer(vectors=True, trait_roll=3)
    assert (lord.xp, lord.honour_slugs) == (6, ["bone-horns"])


@pytest.mark.parametrize(
    ("datasheet", "rolls", "trait"),
    [
        ("Plague Marines", {"trait_roll": 4}, "stolid-bulk"),
        ("Deathshroud Terminators", {"trait_roll": 4, "melee_trait": 2}, "choking-mist"),
        (
            "Plagueburst Crawler",
            {"trait_table": "death-guard-vehicle", "trait_roll": 3},
            "masterwork-maladies",
        ),
    ],
)
def test_a_foul_bounty_is_rolled_again_for_want_of_guns(force, lord, datasheet, rolls, trait):
    unit = force.recruit(datasheet)
    begin(force, "roll", fecundity=6, population_density=5, vulnerability=3)
    force.set(survival_rate=2, adaptability=4)
    force.fight(lord)
    force.answer(plague_unit=unit, **rolls)
    assert unit.honour_slugs == [trait]


def test_at_full_potency_tinkering_tailors(force, lord):
    force.set(pathogen_duration=5, pathogen_properties=["putridity"])
    force.fight(lord)
    force.buy("tainted-tinkering")
    force.answer(brew="suppress-putridity")
    force.buy("tainted-tinkering")
    force.answer(tailor="putridity", brew="lurid-flux")
    assert force.tracked("pathogen-properties") == ["lurid-flux"]
    assert force.tracked("suppressed-drawbacks") == []


def test_poxwalkers_count_towards_research_that_tailors_twice(force, lord):
    force.set(pathogen_duration=3)
    research = {"vile-research": {"afflicted": 2}}
    walkers = force.recruit("Poxwalkers")
    force.fight(lord.does(agendas=research), walkers.does(agendas=research), agendas=list(research))
    force.answer(research=2, brew="putridity", tailor="duration", brew_2="hypervector")
    assert force.tracked("pathogen-properties") == ["putridity", "hypervector"]
    assert (force.count("pathogen-duration"), walkers.xp) == (1, 0)


def test_blessings_pay_after_a_battle(force, lord):
    blessings = force.rules.tracker["blessings-of-nurgle"].options
    force.set(blessings_of_nurgle=[blessing.id for blessing in blessings])
    marines = force.recruit("Plague Marines")
    terminators = force.recruit("Blightlord Terminators")
    force.fight(lord.falls(), terminators.falls(), marines)
    force.answer(harvest=4, eye_of_nurgle=5, eye_unit=marines)
    assert (lord.pending_tests, terminators.pending_tests) == (0, 1)
    assert (marines.xp, force.requisition_points) == (6, 7)
    marines.take("award", award="seeping-poisons", weapon=marines.profile.weapons[0])
    assert marines.crusade_points == 1


def test_wretched_might_lasts_a_battle_and_the_spreading_pox_for_good(force):
    force.set(pox_spread=True)
    walkers = force.recruit("Poxwalkers", owed=True)
    assert (walkers.xp, walkers.pending_honours) == (6, 1)
    walkers.trait(1, table="death-guard-infantry")
    force.buy("wretched-might", walkers)
    force.answer(trait_table="death-guard-infantry", trait_roll=5, melee_trait=3)
    assert walkers.honour_slugs == ["spatterfilth", "bone-horns"]
    force.fight(walkers)
    assert (walkers.honour_slugs, walkers.xp) == (["spatterfilth"], 6)
    assert force.recruit("Poxwalkers").xp == 0


def test_seeping_poisons_goes_on_each_weapon_once(force):
    force.set(blessings_of_nurgle=["seeping-poisons"])
    marines = force.recruit("Plague Marines", xp=16, owed=True)
    first, second, *_others = marines.profile.weapons
    marines.take("award", award="seeping-poisons", weapon=first)
    with refused("weapon-taken"):
        marines.take("award", award="seeping-poisons", weapon=first)
    marines.take("award", award="seeping-poisons", weapon=second)
    assert marines.crusade_points == 2


def test_a_spawn_has_as_many_honours_and_scars(force):
    lord = force.recruit("Lord of Contagion", xp=6, owed=True)
    lord.be_given("plaguesight", "bone-horns", "fatigued")
    force.buy("roll-for-a-boon-of-nurgle", lord)
    force.answer(boon=[3, 2])
    assert (lord.profile.datasheet, lord.pending_honours, len(lord.scars)) == ("Chaos Spawn", 2, 1)


def test_a_malign_masterpiece_gives_5_xp_and_a_blessing(force, lord):
    begin(force, "roll", fecundity=2, population_density=2, vulnerability=2)
    force.set(rate_of_reproduction=5, survival_rate=5, adaptability=5)
    force.fight(lord, result="loss")
    force.answer(blessing="vile-possession")
    assert (lord.xp, force.tracked("blessings-of-nurgle")) == (1 + 5, ["vile-possession"])
