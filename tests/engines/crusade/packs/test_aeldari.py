import pytest

from crusade.engine import picks
from crusade.engine.tables import Record
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

FULCRUM = ["fulcrum-of-fate"]


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Aeldari")


@pytest.fixture
def seer(force):
    seer = force.recruit("Farseer")
    force.buy("begin-guiding-fate")
    force.answer(threads=[1, 2, 3])
    return seer


def stages(force):
    return [thread.option("stage") for thread in force.tracked("threads-of-fate")]


def set_stages(force, *stages):
    threads = zip(force.tracked("threads-of-fate"), stages, strict=True)
    force.set(threads_of_fate=[Record(name=old.name, values={"stage": s}) for old, s in threads])


def attempt(force, unit, **answers):
    force.fight(unit, agendas=FULCRUM)
    force.answer(**answers)


def test_five_battles_end_three_threads_in_a_brief_respite(force, seer):
    force.set_rp(1)
    force.fight(seer, result="loss")
    assert force.count("threat") == 4
    attempt(force, seer, thread="destined-device", goal_met=True, threat=2)
    attempt(force, seer, thread="rising-nemesis", threat=1)
    assert (force.count("threat"), stages(force)) == (4, ["succeeded", "waning", "dawning"])
    assert force.tracked("thread-goals") == ["sever-the-head", "destined-for-greatness"]
    attempt(force, seer, thread="rising-nemesis", goal_met=True, threat=1)
    assert force.count("threat") == 3

    attempt(force, seer, goal_met=True, threat=1, results_rp=1, path_of_the_seer=[seer])

    assert (force.requisition_points, seer.xp) == (9, 5 + 9)
    assert seer.has("PATH OF THE SEER")
    assert force.tracked("aeldari-badges") == ["seer-of-the-fates"]
    assert (stages(force), force.count("fates-guided"), force.open_steps) == ([], 1, [])


def test_duplicate_threads_are_rolled_again_and_the_runes_swap_one(force):
    force.recruit("Troupe")
    force.buy("begin-guiding-fate")
    force.answer(threads=[6, 6, 1], another_thread=1, another_thread_2=2)
    force.buy("consult-the-runes")
    force.answer(thread="destined-device", another_thread=4)
    goals = ["author-of-destruction", "unknowing-ally", "sow-dissent"]
    assert force.tracked("thread-goals") == goals
    with refused("not-allowed"):
        force.buy("consult-the-runes")


def test_the_runes_are_too_late_after_a_battle(force, seer):
    force.fight(seer, result="loss")
    with refused("not-allowed"):
        force.buy("consult-the-runes")


def test_burned_futures_takes_back_one_battle_once(force, seer):
    attempt(force, seer, thread="rising-nemesis", threat=3)
    force.buy("burned-futures")
    assert (force.count("threat"), stages(force)) == (1, ["dawning"] * 3)
    force.fight(seer, result="loss")
    with refused("not-allowed"):
        force.buy("burned-futures")


def test_burned_futures_is_offered_before_a_disaster(force, seer):
    force.set(threat=11)
    force.fight(seer, result="loss")
    force.answer(burned_futures=True)
    assert (force.count("threat"), force.requisition_points, seer.scars) == (11, 4, [])
    force.fight(seer, result="loss")
    assert force.asked == ["scar"]


def test_three_failures_are_a_disaster_whatever_the_threat(force, seer):
    others = [force.recruit("Rangers"), force.recruit("Falcon")]
    set_stages(force, "failed", "failed", "frayed")
    attempt(force, seer, threat=1, twice_scarred=seer)
    while force.open_steps:
        (question,) = force.questions
        force.answer(**{question.name: question.options[-1].slug})
    assert [len(unit.scars) for unit in (seer, *others)] == [2, 1, 1]
    assert force.tracked("fate-results") == ["endure-the-inevitable"]


def test_watchful_gives_one_leader_a_path_and_its_trait(force, seer):
    autarch = force.recruit("Autarch")
    force.set(threat=6)
    set_stages(force, "succeeded", "failed", "frayed")
    force.fight(seer, agendas=FULCRUM)
    force.answer(
        goal_met=True,
        threat=1,
        results_rp=2,
        path_of_the_seer_or_path_of_command=[autarch],
        path_traits=[autarch],
        trait_roll=3,
    )
    assert (autarch.honour_slugs, force.requisition_points) == (["master-misdirector"], 8)

    def has_the_table():
        tables = picks.tables_for(force.state, autarch.state)
        return "aeldari-path-of-command" in [table.id for table in tables]

    assert not has_the_table()
    force.buy("begin-guiding-fate")
    force.answer(threads=[4, 5, 6])
    assert has_the_table()


def test_the_avatar_uses_no_supply_and_leaves_with_the_results(force, seer):
    banshees = force.recruit("Howling Banshees")
    free = force.supply_limit - force.supply_used
    force.buy("court-of-the-young-king", banshees)
    force.answer(scar="roll", scar_roll=1)
    avatar = force.unit(force.serving[-1])
    assert (force.supply_limit - force.supply_used, len(banshees.scars)) == (free, 1)
    with refused("not-allowed"):
        force.buy("court-of-the-young-king", banshees)

    set_stages(force, "succeeded", "succeeded", "dawning")
    attempt(force, seer, goal_met=True, threat=1, results_rp=1)
    assert (avatar.removed, force.supply_limit) == (True, 1000)


def test_the_yncarne_needs_yvraine_and_a_loss(force, seer):
    force.fight(seer, result="loss")
    with refused("not-allowed"):
        force.buy("manifest-the-yncarne")
    force.recruit("Yvraine")
    force.buy("manifest-the-yncarne")
    assert force.serving[-1].name == "The Yncarne"


def test_a_second_scar_raises_wraiths_that_reroll_their_tests(force):
    rangers = force.recruit("Rangers", xp=15)
    force.fight(rangers.falls(scar_roll=1))
    with refused("not-allowed"):
        force.buy("spiritual-necromancy", rangers)
    force.fight(rangers.falls(scar_roll=3))
    force.buy("spiritual-necromancy", rangers)
    force.answer(datasheet="wraithguard-5")
    wraiths = force.unit(force.serving[-1])
    assert (rangers.removed, wraiths.xp, wraiths.pending_honours) == (True, 17, 2)

    force.fight(wraiths.falls(scar_roll=1))
    force.answer(spiritual_necromancy=4)
    assert wraiths.scars == []


def test_legendary_veterans_keep_all_their_xp_on_a_new_path(force):
    rangers = force.recruit("Rangers", xp=30)
    force.buy("legendary-veterans", rangers)
    force.fight(rangers)
    force.buy("paths-of-the-aeldari", rangers)
    force.answer(datasheet="dire-avengers-5", xp=2)
    avengers = force.serving[-1]
    assert (avengers.xp, avengers.has("PATH OF THE WARRIOR")) == (31 + 3, True)


def test_agendas_pay_by_their_bands(force):
    seer = force.recruit("Farseer")
    rangers = force.recruit("Rangers")
    psychic = {"eldritch-supremacy": {"models": 14}}
    corner = {"evasive-warfare": {"corner": 1}}
    force.fight(
        seer.does(agendas=psychic), rangers.does(agendas=corner), agendas=[*psychic, *corner]
    )
    force.answer(corners=3)
    assert (seer.xp, rangers.xp) == (1 + 3, 1 + 2)
