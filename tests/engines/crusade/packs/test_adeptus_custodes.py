import pytest

from crusade.engine import muster
from crusade.engine.tables import Record
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused
from warledger.core.names import slugify

DOMAIN = [1, 1]
EXAMPLE = [2, 3]
DIRECTIVE = [3, 5]
MASTERY = [3, 6]
SHADOW = [4, 1]
ALPHA = [5, 3]
ANNIHILATION = [6, 4]
INSPIRATION = [6, 6]


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Adeptus Custodes")


@pytest.fixture
def captain(force):
    return force.recruit("Shield-Captain")


def commence(force, first=DOMAIN, second=EXAMPLE, third=ALPHA):
    force.buy("claim-the-magisterium-lex-ultima")
    force.answer(imperative=first, imperative_2=second, imperative_3=third)


def win_by(force, lead, *army):
    own = force.side(*army, victory_points=40 + lead)
    force.club.record(own, {"result": "loss", "crusade_points": None, "victory_points": 40})


def test_five_battles_complete_an_endeavour(force, captain):
    force.set_rp(3)
    commence(force)
    for _ in range(2):
        win_by(force, 15, captain)
        force.answer(emperors_domain=True)
    force.buy("artefacts-of-the-vaults", captain)
    force.answer(artefact="mortis-gyre")
    win_by(force, 10, captain)
    assert (captain.crusade_points, force.tracked("active-imperative")) == (1, "make-an-example")
    win_by(force, 11, captain)
    assert captain.crusade_points == 0
    force.fight(captain)
    force.answer(alpha_threat_confirmed=True, reward="emperors-domain")

    assert (force.requisition_points, force.count("imperatives-completed")) == (10, 3)
    assert force.tracked("endeavour") == []
    assert force.tracked("custodes-badges") == ["trusted-sentinel"]


def test_an_endeavour_needs_a_captain_and_rolls_a_repeat_again(force):
    with refused("not-allowed"):
        force.buy("claim-the-magisterium-lex-ultima")
    force.recruit("Trajann Valoris")
    commence(force, DOMAIN, [3, 1], ALPHA)
    force.answer(imperative_4=SHADOW)
    force.buy("superhuman-focus")
    force.answer(replaced="emperors-domain", replacement="annihilation")
    names = [imperative.name for imperative in force.tracked("endeavour")]
    assert names == ["Annihilation", "Alpha Threat Confirmed", "Shadow of the Throne"]
    assert force.tracked("active-imperative") == "annihilation"
    with refused("not-eligible"):
        force.buy("superhuman-focus")


def test_damage_limitation_halves_the_last_battle_and_two_more(force, captain):
    veterans = force.recruit("Custodian Guard", xp=29)
    commence(force)
    force.fight(captain.does(marked=True), veterans.does(bonus_xp=3))
    force.answer()
    force.buy("abandon-the-endeavour")
    force.answer(dishonour="damage-limitation")
    assert (captain.xp, veterans.xp) == (2, 30)
    totals = []
    for _ in range(3):
        force.fight(captain.does(marked=True))
        totals.append(captain.xp)
    assert totals == [4, 6, 10]


def test_a_petition_takes_all_rp_and_that_of_two_more_battles(force, captain):
    commence(force)
    force.set(endeavour_battles=8)
    force.fight(captain)
    force.answer(dishonour="petition")
    totals = [force.requisition_points]
    for _ in range(3):
        force.fight(captain)
        totals.append(force.requisition_points)
    assert totals == [0, 0, 0, 1]


def test_two_imperatives_give_a_random_reward_and_a_persistent_one_costs_a_point(force, captain):
    commence(force, SHADOW, ANNIHILATION)
    for imperative in ("shadow_of_the_throne", "annihilation"):
        force.fight(captain)
        force.answer(**{imperative: True})
    force.buy("abandon-the-endeavour")
    force.answer(reward_roll=4, dishonour="command-in-question")
    assert captain.scar_slugs == ["disgraced", "mark-of-shame"]

    force.muster(captain)
    force.answer(active_reward=["annihilation"])
    assert muster.crusade_points(force.state, [captain.state]) == -1
    force.fight(captain)
    assert muster.crusade_points(force.state, [captain.state]) == -2


@pytest.mark.parametrize(
    ("reward", "asked", "xp", "honours"),
    [
        ("inspirational-example", [], 3, 1),
        ("make-an-example", [], 4, 0),
        ("alpha-threat-confirmed", ["warlord_slayer"], 3, 1),
        ("alpha-threat-confirmed", ["marked"], 6, 1),
    ],
)
def test_a_reward_finds_its_unit(force, captain, reward, asked, xp, honours):
    commence(force, INSPIRATION)
    force.fight(captain)
    force.answer(inspiration=[captain])
    win_by(force, 11, captain)
    force.fight(captain)
    force.answer(alpha_threat_confirmed=True, reward=reward, **{name: [captain] for name in asked})
    assert (captain.xp, captain.pending_honours) == (xp, honours)


@pytest.mark.parametrize(("imperative", "met"), [(DIRECTIVE, 1), (MASTERY, 0)])
def test_excellence_pays_the_least_experienced_and_is_of_the_codex(force, captain, imperative, met):
    guard = force.recruit("Custodian Guard", xp=1)
    commence(force, imperative)
    force.fight(captain.does(kills=3, marked=True), guard, agendas=["pursuit-of-excellence"])
    force.answer(on_objective=True)
    assert (captain.xp, guard.xp) == (9, 2)
    assert force.tracked("endeavour")[0].number("met") == met


def test_judgement_pays_the_survivors(force, captain):
    guard = force.recruit("Custodian Guard")
    force.fight(captain, guard.falls(roll=6), agendas=["judgement-delivered"])
    force.answer(wiped_out=True)
    assert (captain.xp, guard.xp) == (3, 1)


def test_proven_mettle_makes_a_character_and_the_squad_earns_its_ranks_again(force):
    guard = force.recruit("Custodian Guard", xp=30, traits=[1, 2])
    first_honour = guard.honours[0]
    force.buy("proven-mettle", guard)
    force.answer(datasheet="blade-champion-1", kept_honour=[first_honour])
    champion = force.serving[-1]
    assert (champion.xp, champion.pending_honours) == (30, 2)
    assert (guard.xp, guard.honours, guard.pending_honours) == (6, [first_honour], 0)
    guard.adjust(xp=10)
    assert guard.pending_honours == 1


def test_the_vaults_swap_an_enhancement_for_one_rp(force, captain):
    points = captain.points
    force.buy("renowned-heroes", captain, enhancement="Auric Mantle", points=15)
    force.fight(captain)
    force.buy("artefacts-of-the-vaults", captain)
    force.buy("renowned-heroes", captain, enhancement="Panoptispex", points=5)
    assert (captain.enhancement.name, captain.points) == ("Panoptispex", points + 5)
    assert (force.requisition_points, force.supply_used, force.perks) == (4, points + 5, [])


def test_a_name_is_earned_once_and_is_worth_nothing(force, captain):
    force.fight(captain)
    with refused("not-allowed"):
        force.buy("earning-of-a-name", captain)
    force.fight(captain.does(kills=1))
    force.buy("earning-of-a-name", captain)
    assert (captain.honour_slugs, captain.crusade_points) == (["earned-name"], 0)
    with refused("not-allowed"):
        force.buy("earning-of-a-name", captain)


def test_a_scar_rolled_in_the_codex_replaces_the_new_one(force, captain):
    force.fight(captain.falls(scar_roll=3))
    force.buy("use-the-custodes-scar-table", captain)
    force.answer(scar="lions-not-wolves")
    assert captain.scar_slugs == ["lions-not-wolves"]


def question_the_command(force):
    force.answer()
    force.buy("abandon-the-endeavour")
    force.answer(dishonour="command-in-question")


def test_a_fourth_scar_of_dishonour_is_a_devastating_blow(force, captain):
    captain.be_given("fatigued", "battle-weary", "flawless-bladework")
    commence(force)
    force.fight(captain)
    question_the_command(force)
    assert captain.scar_slugs == ["fatigued", "battle-weary", "disgraced"]
    assert (captain.honours, captain.removed) == ([], False)


def test_the_codex_table_replaces_no_scar_of_dishonour(force, captain):
    commence(force)
    force.fight(captain.falls(scar="fatigued"))
    question_the_command(force)
    force.buy("use-the-custodes-scar-table", captain)
    force.answer(scar="lions-not-wolves")
    assert captain.scar_slugs == ["disgraced", "mark-of-shame", "lions-not-wolves"]


def test_an_imperative_that_was_typed_in_is_asked_about_and_has_no_reward(force, captain):
    force.set(endeavour=[Record(name="Guard the Gate")])
    force.fight(captain)
    force.answer(imperative_met=True)
    assert (force.count("imperatives-completed"), force.tracked("endeavour")) == (1, [])
    assert force.tracked("persistent-rewards") == []


@pytest.mark.parametrize(
    ("name", "xp", "rp"),
    [
        ("Vital Targets", (0, 5), 1),
        ("Shadowed Directive", (1, 2), 0),
        ("Absolute Mastery", (5, 0), 0),
    ],
)
def test_a_reward_that_looks_at_the_last_battle(force, captain, name, xp, rp):
    sisters = force.recruit("Vigilators")
    completed = Record(name=name, values={"completed": True})
    force.set(endeavour=[completed, Record(name="Annihilation")])
    tithe = {"great-tithe": {"destroyed": 1}}
    force.fight(captain, sisters.does(agendas=tithe), warlord=captain.id, agendas=list(tithe))
    captain_xp = captain.xp
    sisters_xp = sisters.xp
    force.answer(annihilation=True, reward=slugify(name))

    gained = (captain.xp - captain_xp, sisters.xp - sisters_xp)
    assert (gained, force.requisition_points) == (xp, 6 + rp)


@pytest.mark.parametrize("name", ["Wrath of the Emperor", "Alpha Threat Confirmed"])
def test_a_reward_marks_two_more_units(force, captain, name):
    guard = force.recruit("Custodian Guard")
    force.set(endeavour=[Record(name=name)])
    force.fight(captain, guard)
    force.answer(**{slugify(name): True}, marked=[captain, guard])
    assert (captain.xp, guard.xp) == (1 + 3, 1 + 3)
