import pytest

from crusade.engine import muster, played_stats
from crusade.packs.genestealer_cults import what_comes_next
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

KISS = ["genestealers-kiss"]


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Genestealer Cults")


@pytest.fixture
def patriarch(force):
    return force.recruit("Patriarch")


def begin(force, world="forge", infiltrated=("military",)):
    force.buy("begin-a-path-of-ascension")
    force.answer(world=world, infiltrated=infiltrated)


def counts(force):
    return [force.count(one) for one in ("ascension-points", "control-count", "propagation-count")]


def walk(force, *army, target="industry", ascension=1, setback=(1, 1), battle=None, **answers):
    force.fight(*army, **{"result": "draw"} | (battle or {}))
    chosen = {"target": target} if target else {}
    force.answer(**chosen, ascension=ascension, setback=setback, **answers)


def take_control(force, *army, **answers):
    force.set(ascension_points=2)
    walk(force, *army, ascension=4, **answers)


def test_two_battles_gain_control_and_bring_the_great_ordeal(force, patriarch):
    neophytes = force.recruit("Neophyte Hybrids")
    begin(force)
    won = {"result": "win", "agendas": KISS}
    walk(force, patriarch.does(kills=1), neophytes, target="military", ascension=5, battle=won)
    assert (counts(force), patriarch.xp, neophytes.xp) == ([2, 0, 0], 3, 2)

    lost = {"result": "loss"}
    walk(
        force,
        neophytes,
        target="military",
        ascension=3,
        setback=[4, 6],
        battle=lost,
        spoils="benefit",
    )
    assert (counts(force), neophytes.xp, force.tracked("great-ordeal")) == ([0, 1, 0], 6, True)

    force.fight(neophytes, result="draw")
    force.fight(neophytes)
    assert (counts(force), patriarch.xp) == ([0, 0, 0], 5)
    assert force.tracked("cult-badges") == ["uprising-hero"]
    assert force.recruit("Goliath Truck").xp == 6
    assert muster.crusade_points(force.state, [patriarch.state]) == 1


def test_a_path_needs_a_leader_and_its_world_can_be_rolled(force):
    with refused("not-allowed"):
        force.buy("begin-a-path-of-ascension")
    force.recruit("Magus")
    force.buy("begin-a-path-of-ascension")
    force.answer(world="roll", world_roll=3, infiltrated=["politics"])
    assert force.tracked("cult-world") == "cardinal"


def test_an_institution_can_be_attacked_until_its_benefit_is_taken(force, patriarch):
    begin(force)
    take_control(force, patriarch, spoils="rp")
    assert force.requisition_points == 7
    take_control(force, patriarch, spoils="benefit")
    assert [held.perk.uses for held in force.perks] == [2]
    force.muster(patriarch)
    assert [option.value for option in force.questions[0].options] == ["military", "religion"]


def test_four_control_ascend_and_the_next_path_infiltrates_twice(force, patriarch):
    begin(force)
    force.set(control_count=3)
    take_control(force, patriarch, setback=[6, 6])
    assert (force.tracked("ascension-rewards"), patriarch.xp) == (["forge"], 3)
    assert "great-ordeal" not in force.trackers
    begin(force, "hive", ["community", "politics"])
    institutions = force.trackers["institutions"].records
    assert [one.flag("infiltrated") for one in institutions] == [True, False, True]


def test_with_every_institution_controlled_there_is_no_target(force, patriarch):
    begin(force)
    institutions = force.trackers["institutions"].records
    force.set(institutions=[one.changed("controlled", True) for one in institutions])
    take_control(force, patriarch, target=None)
    assert force.requisition_points == 7


def test_influence_counts_for_the_setback_roll_that_follows_it(force, patriarch):
    begin(force, "hive", ["community"])
    take_control(force, patriarch, target="politics", setback=[5, 6], spoils="benefit")
    assert ("great-ordeal" in force.trackers, force.count("setback-modifier")) == (False, 0)


@pytest.mark.parametrize(("avert", "is_set_back"), [(True, False), (False, True)])
def test_agendas_move_the_setback_roll(force, patriarch, avert, is_set_back):
    force.club.set(army__agendas=3)
    sanctus = force.recruit("Sanctus")
    begin(force)
    dominating = patriarch.does(kills=3, agendas={"telepathic-domination": {"turns": 2}})
    silencing = sanctus.does(agendas={"silence-detractor": {"silenced": 1}})
    battle = {"agendas": [*KISS, "telepathic-domination", "silence-detractor"]}
    walk(force, dominating, silencing, setback=[5, 6], battle=battle, avert=avert)
    assert ("great-ordeal" in force.trackers) == is_set_back


def test_preparing_counts_only_on_a_path(force, patriarch):
    deeds = {"prepared-for-the-ordeal": {"prepared": 3}}
    preparing = force.recruit("Neophyte Hybrids").does(agendas=deeds)
    force.fight(preparing, agendas=list(deeds))
    assert "prepared-for-the-ordeal" not in force.trackers
    begin(force)
    walk(force, preparing, battle={"agendas": list(deeds)})
    assert force.tracked("prepared-for-the-ordeal")


def test_propagating_spends_control_and_seeds_the_stars(force, patriarch):
    begin(force)
    force.set(control_count=2, propagation_count=3)
    walk(force, patriarch)
    force.buy("the-cult-grows")
    force.answer(roll="propagation")
    force.buy("propagate")
    force.answer(propagation=2)
    assert counts(force) == [0, 1, 4]
    with refused("not-allowed"):
        force.buy("propagate")
    walk(force, patriarch)
    force.buy("propagate")
    force.answer(propagation=4)
    assert (counts(force), patriarch.xp, force.tracked("ascension-rewards")) == ([0, 0, 0], 4, [])


def test_a_lost_ordeal_or_an_abandoned_path_costs_an_ignominy(force, patriarch):
    begin(force)
    force.set(ascension_rewards=["fortress"], great_ordeal=True)
    force.fight(patriarch, result="loss")
    assert [option.value for option in force.questions[0].options] == ["scars", "fortress"]
    force.answer(ignominy="fortress")
    begin(force)
    force.buy("abandon-the-path")
    force.answer(ignominy="scars", scar="roll-on-cults-character", scar_table_roll=4)
    assert (patriarch.scar_slugs, force.tracked("ascension-rewards")) == (["gene-affliction"], [])


def test_a_leader_who_can_take_no_scar_does_not_spare_a_reward(force, patriarch):
    patriarch.be_given("fatigued", "gene-affliction", "out-of-favour")
    begin(force)
    force.set(ascension_rewards=["fortress"])
    force.buy("abandon-the-path")
    assert force.tracked("ascension-rewards") == []


def test_any_part_of_an_assassins_unit_can_silence_a_detractor(force):
    primus = force.recruit("Primus")
    locus = force.recruit("Locus")
    neophytes = force.recruit("Neophyte Hybrids")
    begin(force)
    deeds = {"silence-detractor": {"silenced": 1}}
    leaders = [primus.does(agendas=deeds), locus.does()]
    attached = [report | {"attached_to": neophytes.id} for report in leaders]
    walk(force, *attached, neophytes, battle={"agendas": list(deeds)})
    assert "silenced-detractor" in force.trackers


def test_rewards_change_every_later_battle(force):
    force.set(ascension_rewards=["hive", "cardinal", "agri-mining", "frontier-feudal"])
    neophytes = force.recruit("Neophyte Hybrids")
    fallen = [force.add(), force.add()]
    force.fight(neophytes.does(marked=True), *(unit.falls(scar="fatigued") for unit in fallen))
    force.answer(hard_graft=4)
    assert (neophytes.xp, force.requisition_points) == (6, 7)
    assert [unit.scar_slugs for unit in fallen] == [[], ["fatigued"]]


def test_a_looted_armoury_adds_a_third_modification_to_a_new_pair(force):
    force.set(ascension_rewards=["fortress"])
    squad = force.add(xp=16, owed=True, weapons=["Autogun", "Webber"])
    squad.take("weapon-modification", weapon="Autogun", rolls=[1, 2])
    force.fight(squad)
    with refused("not-allowed"):
        force.buy("looted-armoury", squad)
    squad.take("weapon-modification", weapon="Webber", rolls=[1, 2])
    force.buy("looted-armoury", squad)
    force.answer(third_modification=2, third_modification_2=6)
    results = played_stats.entries_of(force.rules, "weapon-modification", squad.honour_slugs[1])
    assert list(results) == [force.rules.weapon_modifications[row] for row in (0, 1, 5)]
    assert squad.crusade_points == 2
    with refused("not-allowed"):
        force.buy("looted-armoury", squad)


def test_a_flawless_incursion_can_gain_the_control_that_opens_purestrain(force, patriarch):
    begin(force)
    force.set(ascension_points=2, control_count=2)
    walk(force, patriarch, battle={"result": "win", "agendas": KISS})
    for barred in ("flawless-incursion", "purestrain"):
        with refused("not-allowed"):
            force.buy(barred)
    walk(
        force, patriarch.does(kills=1), target="religion", battle={"result": "win", "agendas": KISS}
    )
    force.buy("flawless-incursion")
    force.answer(spoils="benefit")
    force.buy("purestrain")
    force.answer(datasheet="purestrain-genestealers-5")
    assert (counts(force), patriarch.xp, force.serving[-1].xp) == ([0, 3, 0], 6, 6)


def test_a_blessed_leader_is_the_first_of_its_kind_under_a_hardened_patriarch(force, patriarch):
    magus = force.recruit("Magus")
    with refused("not-allowed"):
        force.buy("blessed-leader", magus)
    patriarch.adjust(xp=16)
    force.buy("blessed-leader", magus)
    assert (magus.xp, magus.pending_honours) == (6, 1)
    with refused("not-allowed"):
        force.buy("blessed-leader", force.recruit("Magus"))


def test_one_unit_is_beloved_and_inspires_survivors(force):
    primus, magus = force.recruit("Primus", xp=31), force.recruit("Magus", xp=31)
    force.buy("beloved-of-the-cult", magus)
    force.buy("beloved-of-the-cult", primus)
    force.fight(primus, magus)
    force.answer(beloved=6)
    assert (primus.crusade_points, magus.crusade_points, magus.xp) == (1, 0, 33)


def test_a_bond_names_its_unit_and_a_plan_lasts_one_battle(force, patriarch):
    neophytes = force.recruit("Neophyte Hybrids")
    patriarch.be_given("unbreakable-bond")
    assert patriarch.tracked("unbreakable-bond") == neophytes.id
    force.buy("proficient-planning")
    force.fight(patriarch)
    assert force.count("proficient-plans") == 0


def test_the_outlook_names_the_next_move(force, patriarch):
    assert "Begin a Path" in next(what_comes_next(force.state))
    begin(force)
    force.set(control_count=2)
    assert "2 more Control" in next(what_comes_next(force.state))
    take_control(force, patriarch, setback=[6, 6], spoils="rp")
    ordeal, propagation, purestrain = what_comes_next(force.state)
    assert "Great Ordeal" in ordeal
    assert "Propagate" in propagation
    assert "Purestrain" in purestrain


def test_a_legend_can_earn_the_last_badge(force, patriarch):
    for _ in range(10):
        force.fight(patriarch)
    victories = ["glorious-ascension", "seed-the-stars", "great-ordeal"]
    force.set(paths_completed=5, worlds_won=["hive", "forge", "cardinal"], cult_victories=victories)
    patriarch.adjust(xp=41)
    assert "saint-of-ascension" in force.tracked("cult-badges")
