import pytest

from crusade.engine import facts, orders, requisitions
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

POINTS = "saint-points"
REWARDS = ["boundless-faith", "miraculous-recovery", "blazing-soulfire", "righteous-judgement"]


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Adepta Sororitas")


@pytest.fixture
def saint(force):
    canoness = force.recruit("Canoness")
    force.answer(trial="valour")
    return canoness


def fight_for(force, agenda, unit, **tallies):
    force.fight(unit.does(agendas={agenda: tallies}), agendas=[agenda])


def test_three_battles_complete_one_trial_and_carry_points_out_of_another(force, saint):
    fight_for(force, "pious-purgation", saint, purged=2)
    force.answer(enemy_zone=True)
    assert (force.count(POINTS), saint.xp) == (6, 3)
    fight_for(force, "pious-purgation", saint, purged=2)
    force.answer(enemy_zone=True, trial="purity")
    assert (force.count(POINTS), saint.honour_slugs) == (0, ["voice-of-the-emperor"])
    saint.trait(1, table="sororitas-character")

    fight_for(force, "test-of-faith", saint, dice=1)
    force.answer(centre=True)
    force.buy("divine-calling")
    force.answer(trial="faith")

    assert (force.count(POINTS), len(saint.honours), saint.xp) == (3, 2, 8)
    assert force.requisition_points == 7


@pytest.mark.parametrize(
    ("trial", "answers", "points"),
    [
        ("faith", {"acts_of_faith": True, "miracle_dice": 2}, 4),
        ("suffering", {"wounded": True}, 1),
        ("purity", {"shocked": True}, 0),
        ("righteousness", {"warlord_slain": True, "five_slain": True}, 6),
        ("righteousness", {"character_slain": True}, 2),
        ("valour", {}, 0),
    ],
)
def test_each_trial_pays_for_its_own_deeds(force, saint, trial, answers, points):
    force.set(saintly_trial=trial)
    force.fight(saint, force.recruit("Battle Sisters Squad"))
    force.answer(**answers)
    assert force.count(POINTS) == points


def test_a_martyr_teaches_her_witnesses_and_her_heir_starts_afresh(force, saint):
    heir = force.recruit("Palatine")
    absent = force.recruit("Dominion Squad")
    saint.be_given("boundless-faith", "blazing-soulfire", "phial-of-dolan")
    force.set(saint_points=7)
    force.fight(saint.falls(), heir)
    assert "martyred on 6+" in force.questions[0].label
    force.answer(martyrdom=6, trial="purity")

    assert (saint.fate, heir.xp, absent.xp) == ("Martyred", 3, 0)
    assert heir.has("SAINT POTENTIA")
    assert (force.count(POINTS), force.open_steps, force.rules_flagged) == (0, [], [])


def test_a_martyr_point_counts_towards_the_trial_of_suffering(force, saint):
    force.set(saintly_trial="suffering")
    force.fight(saint.falls(scar="fatigued"))
    force.answer(martyrdom=1, fell_on_objective=True)
    assert (saint.count("martyr-points"), force.count(POINTS)) == (1, 5)


def test_a_test_that_is_passed_on_a_re_roll_gives_no_martyr_point(force, saint):
    saint.be_given("veterans-of-the-convent")
    force.fight(saint.falls())
    force.answer(veterans_of_the_convent=2)
    assert (saint.count("martyr-points"), saint.pending_tests) == (0, 0)


def test_the_fifth_reward_displaces_an_honour_and_makes_a_living_saint(force, saint):
    saint.be_given(*REWARDS, "phial-of-dolan", "the-sigil-ecclesiasticus")
    force.set(saint_points=7)
    force.fight(saint)
    force.answer(dropped=saint.honour("the-sigil-ecclesiasticus"))
    assert saint.honour_slugs == [*REWARDS, "phial-of-dolan", "voice-of-the-emperor"]
    assert (saint.has("LIVING SAINT"), saint.has("SAINT POTENTIA")) == (True, False)


def test_a_lost_shrine_forfeits_the_battles_rp_and_a_held_one_rewards(force, saint):
    force.fight(saint, agendas=["defend-the-shrine"])
    force.answer()
    assert (force.requisition_points, force.count(POINTS)) == (5, 2)
    force.fight(saint, agendas=["defend-the-shrine"])
    force.answer(shrine_held=True, shrine_unit=[saint], shrine_reward="saint-points")
    assert (force.requisition_points, force.count(POINTS)) == (6, 7)


def test_only_the_penitent_and_the_shamed_can_atone(force):
    squad = force.recruit("Battle Sisters Squad")
    fight_for(force, "atonement-in-battle", squad, atoned=1)
    assert squad.xp == 1
    squad.be_given("fatigued")
    fight_for(force, "atonement-in-battle", squad, atoned=1)
    assert (squad.xp, squad.scar_slugs) == (5, [])


def test_atonement_does_not_remove_the_scar_of_the_same_battle(force):
    squad = force.recruit("Repentia Squad")
    atoned = {"atonement-in-battle": {"atoned": 1}}
    force.fight(squad.falls(scar="fatigued") | {"agendas": atoned}, agendas=list(atoned))
    assert (squad.xp, squad.scar_slugs) == (4, ["fatigued"])


def test_a_veterans_word_opens_the_penitent_path_only_once(force):
    squad = force.recruit("Battle Sisters Squad")
    squad.write(facts.CardOpened, veteran=True)
    force.buy("the-penitent-path", squad)
    force.answer(datasheet="repentia-squad-10")
    with refused("not-allowed"):
        force.buy("the-penitent-path", squad)


def test_suffering_lets_its_player_choose_a_weapon_modification(force):
    squad = force.recruit("Repentia Squad")
    force.fight(squad.falls(scar="fatigued"))
    force.buy("in-suffering-enlightenment", squad)
    force.answer(honour="modification", weapon="penitent-eviscerator")
    force.answer(chosen_modifications=["1", "2"])
    assert (len(squad.honours), squad.pending_honours, force.open_steps) == (1, 0, [])


def test_a_squad_ascends_repents_and_is_redeemed(force):
    force.set_rp(10)
    squad = force.recruit("Sisters Novitiate Squad", xp=6, owed=True)
    squad.trait(1, table="sororitas-infantry")
    force.buy("ascension-to-the-order", squad)
    force.answer(datasheet="battle-sisters-squad-10")
    assert (squad.xp, squad.honour_slugs) == (11, ["pure-of-soul"])
    with refused("not-allowed"):
        force.buy("the-penitent-path", squad)

    force.fight(squad.falls(consequence="devastating-blow"))
    force.buy("the-penitent-path", squad)
    force.answer(datasheet="repentia-squad-10")
    with refused("not-allowed"):
        force.buy("the-penitent-path", squad)
    force.fight(squad.does(kills=3))
    assert squad.xp == 15

    for _ in range(3):
        fight_for(force, "atonement-in-battle", squad, atoned=1)
    force.buy("glorious-redemption", squad)
    force.answer(
        datasheet="seraphim-squad-5", trait_table="sororitas-infantry", trait="armour-of-faith"
    )
    veterans = force.rules.requisition["legendary-veterans"]
    assert requisitions.price(force.state, veterans, squad.state) == 1
    assert (squad.honours, squad.honour_slugs, len(force.perks)) == ([], ["armour-of-faith"], 1)


def test_suffering_fails_a_test_for_an_honour_once(force, saint):
    force.fight(saint.falls(roll=6))
    force.buy("in-suffering-enlightenment", saint)
    force.answer(scar="roll", scar_roll=3, honour="trait", trait_table="sororitas-infantry")
    force.answer(trait="pure-of-soul", martyrdom=1)
    assert (len(saint.scars), saint.honour_slugs) == (1, ["pure-of-soul"])
    assert (saint.count("martyr-points"), force.count(POINTS)) == (2, 5)
    with refused("not-eligible"):
        force.buy("in-suffering-enlightenment", saint)


@pytest.mark.parametrize(("opponent", "blessings"), [(0, 1), (7, 1), (12, 2)])
def test_sebastian_thor_gives_a_blessing_only_to_an_army_with_none(
    force, saint, opponent, blessings
):
    saint.be_given("blessings-of-sebastian-thor")
    assert orders.blessings_for(force.state, [saint.state], 2, opponent) == blessings


def test_another_character_is_named_saint_potentia_and_begins_a_trial(force, saint):
    palatine = force.recruit("Palatine")
    force.buy("name-the-saint-potentia", palatine)
    force.answer(trial="faith")
    assert (palatine.has("SAINT POTENTIA"), saint.has("SAINT POTENTIA")) == (True, False)
    assert force.tracked("saintly-trial") == "faith"


def test_the_shrine_owes_a_modification_to_a_unit_with_no_weapons_listed(force):
    squad = force.add()
    force.fight(squad, agendas=["defend-the-shrine"])
    force.answer(shrine_held=True, shrine_unit=[squad])
    assert squad.pending_honours == 1


def test_the_shrine_gives_a_character_a_relic(force, saint):
    force.fight(saint, agendas=["defend-the-shrine"])
    force.answer(shrine_held=True, shrine_unit=[saint], shrine_reward="relic")
    relic = force.questions[0].options[0].slug
    force.answer(relic=relic)
    assert (saint.honour_slugs, saint.honours[0].kind) == ([relic], "relic")


def test_a_unit_that_is_lost_for_good_is_a_sacrifice(force):
    squad = force.recruit("Battle Sisters Squad")
    squad.be_given("fatigued", "disgraced", "battle-weary")
    force.fight(squad.falls())
    force.answer()
    assert squad.removed
    assert "sacrifice" in force.tracked("sororitas-milestones")
