import pytest

from crusade.engine import picks, requisitions
from crusade.packs.space_wolves import what_comes_next
from crusade.steps import answers
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

HONOUR = "honour-points"
LEADER = "Wolf Guard Battle Leader"
BOASTS = ["go-for-the-throat", "slay-the-beast", "claim-the-prize", "cut-down-the-tyrant"]


def sworn_to(campaign):
    force = Club(codexes=True).force(faction="Space Wolves")
    force.answer(campaign=campaign)
    return force


@pytest.fixture
def force():
    return sworn_to("hunters-unleashed")


def open_promotions(force, honour):
    force.set(honour_points=honour, oathsworn_battles_left=0)
    force.buy("end-the-oathsworn-campaign")


def tables_of(unit):
    return {table.id for table in picks.tables_for(unit.force.state, unit.state)}


def test_glory_seekers_keep_every_boast_or_gain_nothing():
    force = sworn_to("glory-seekers")
    leader = force.recruit(LEADER)
    battle = {"points_limit": 2000, "agendas": ["audacious-boasts"]}
    force.fight(leader, **battle)
    force.answer(boasts=BOASTS, boasts_kept=True)
    assert (leader.xp, force.count(HONOUR)) == (1 + 4, 7)
    force.fight(leader, result="loss", **battle)
    force.answer(boasts=[*BOASTS, "without-a-scratch"], boasts_kept=False)
    force.buy("deeds-beyond-counting")
    assert "extra Agenda" in next(what_comes_next(force))
    force.fight(leader, **battle)
    force.answer(boasts=BOASTS[:2], boasts_kept=True, deeds_beyond_counting="failed", honour_lost=2)
    assert (leader.xp, force.count(HONOUR)) == (3 + 6, 8)
    assert force.tracked("bonus-agendas-completed") == ["audacious-boasts"]

    force.buy("end-the-oathsworn-campaign")
    force.buy("bestow-a-deed-of-making", leader)
    assert (leader.honour_slugs, force.count(HONOUR)) == (["red-axe"], 3)


def test_a_lone_wolf_inherits_a_record_and_meets_a_glorious_death(force):
    pack = force.recruit("Grey Hunters", xp=16)
    witness = force.recruit("Blood Claws")
    pack.be_given("acute-senses", "counterassault", "fatigued")
    force.fight(pack.falls(), result="loss")
    force.answer(lone_wolf=True, fatal_scar="roll", fatal_scar_roll=3)
    assert (pack.profile.datasheet, pack.xp, pack.pending_honours) == (LEADER, 17, 2)
    assert (pack.scar_slugs, pack.pending_tests) == (["an-honourable-end"], 0)
    pack.be_given("thread-cutter", "runic-tattoos")

    force.fight(pack.falls(4), result="loss")
    force.fight(pack.falls(3), result="loss")
    force.answer(fatal_scar="pack-of-one")
    force.buy("suffer-a-devastating-blow", pack)
    assert (len(pack.scars), pack.removed) == (3, False)
    force.buy("suffer-a-devastating-blow", pack)
    force.answer(a_glorious_death=True)
    assert (force.count("glorious-deaths"), force.count(HONOUR), witness.xp) == (1, 5, 2)
    with refused("not-allowed"):
        force.buy("a-glorious-death")


def test_a_blow_that_is_already_taken_can_still_make_a_lone_wolf(force):
    pack = force.recruit("Grey Hunters", xp=6)
    pack.be_given("acute-senses")
    force.fight(pack.falls(consequence="devastating-blow"))
    force.answer(lone_wolf=False)
    force.buy("become-a-lone-wolf", pack)
    assert (pack.has("LONE WOLF"), pack.pending_honours) == (True, 1)
    pack.be_given("fatigued")
    force.answer(fatal_scar="pack-of-one")
    assert pack.scar_slugs == ["pack-of-one"]


def test_headtakers_and_their_wolves_come_and_go_together(force):
    guard = force.recruit("Wolf Guard Headtakers")
    wolves = force.unit(force.serving[-1])
    assert (wolves.points, guard.tracked("bonded-to")) == (0, wolves.id)
    assert {"space-marines-1st-company", "space-wolves-infantry"} <= tables_of(guard)
    assert "space-wolves-beasts" in tables_of(wolves) - tables_of(guard)
    force.fight(guard)
    assert any("cannot be fielded without" in line.text for line in force.lines)
    wolves.remove()
    assert force.serving == []


@pytest.mark.parametrize(("extra", "after"), [(3, (7, 0, 0)), (2, (3, 3, 3)), (1, (2, 3, 0))])
def test_pack_rivalry_compares_the_battles_xp(force, extra, after):
    first = force.recruit("Blood Claws")
    second = force.recruit("Grey Hunters")
    force.buy("pack-rivalry", first)
    assert "rival packs" in next(what_comes_next(force))
    force.fight(first.does(bonus_xp=extra), second.does(bonus_xp=2), result="draw")
    assert (first.xp, second.xp, force.count(HONOUR)) == after


def test_a_pack_is_bonded_twice_and_doubles_its_kill_xp_once(force):
    pack = force.recruit("Blood Claws", xp=14)
    force.fight(pack, result="draw")
    force.set(honour_points=10)
    force.buy("pack-bonded", pack)
    if force.questions:
        force.answer(datasheet="grey-hunters-10")
    with refused("not-allowed"):
        force.buy("pack-bonded", pack)
    force.fight(pack, result="draw")
    force.buy("pack-bonded", pack)
    force.answer(datasheet="wolf-guard-headtakers-6")
    force.fight(pack.does(kills=3), result="draw")
    assert (pack.xp, len(force.serving), force.count(HONOUR)) == (19, 2, 0)


def test_scar_struck_passes_tests_and_goes_with_the_last_scar(force):
    leader = force.recruit(LEADER)
    leader.be_given("battle-weary")
    open_promotions(force, 5)
    force.buy("bestow-a-deed-of-making", leader)
    force.answer(award="scar-struck")
    force.fight(leader.falls())
    force.answer(next_campaign=False)
    assert leader.pending_tests == 0
    force.buy("repair-and-recuperate", leader, scar="battle-weary")
    assert leader.honours == []


def test_a_warrior_of_legend_has_a_second_deed_in_no_slot(force):
    leader = force.recruit(LEADER, xp=51)
    open_promotions(force, 30)
    with refused("not-allowed"):
        force.buy("warrior-of-legend", leader)
    force.buy("bestow-a-deed-of-making", leader)
    force.answer(award="fire-eye")
    force.buy("warrior-of-legend", leader)
    force.answer(award="void-sailor")
    assert (len(leader.honours), len(leader.abilities), force.count(HONOUR)) == (1, 1, 10)

    force.set_rp(0)
    force.fight(leader)
    force.answer(fire_eye=True, sailed=True, void_sailor=2)
    assert force.requisition_points == 2
    assert any(line.text.startswith("Fire Eye: ") for line in force.lines)


def test_death_cheat_rerolls_two_tests(force):
    priest = force.recruit("Wolf Priest")
    priest.be_given("death-cheat")
    packs = [force.add() for _ in range(3)]
    force.fight(priest, *(pack.falls(scar="fatigued") for pack in packs))
    for roll in (2, 1):
        step = force.open_steps[0]
        force.club.write(answers.answered(step, {"use-death-cheat": True}, roll=None))
        step = force.open_steps[0]
        force.club.write(answers.answered(step, {"death-cheat": roll}, roll=None))
    assert ([len(pack.scars) for pack in packs], force.open_steps) == ([0, 1, 1], [])


def test_a_character_with_two_promotions_counts_once(force):
    priest = force.recruit("Iron Priest")
    open_promotions(force, 40)
    force.buy("bestow-a-deed-of-making", priest)
    force.answer(award="red-axe")
    force.buy("bestow-a-battle-honour", priest)
    force.answer(award=force.questions[0].options[0].slug)
    assert force.count("deed-promotions") + force.count("chapter-command-promotions") == 1


def test_circling_wolves_lead_by_example(force):
    packs = [force.add() for _ in range(3)]
    first, *others = packs
    report = first.does(agendas={"lead-by-example": {"advanced": 1}})
    force.fight(report, *others, agendas=["lead-by-example", "circling-wolves"], result="draw")
    force.answer(warlord_led=True, encircled=True)
    assert ([pack.xp for pack in packs], force.count(HONOUR)) == ([5, 3, 3], 6)


def test_proud_warriors_show_the_young_how_to_fight(force):
    leader = force.recruit(LEADER)
    claws = force.recruit("Blood Claws")
    force.fight(
        leader.does(agendas={"warrior-pride": {"conditions": 3}}),
        claws.does(agendas={"show-them-how-we-fight": {"lessons": 2}}),
        agendas=["show-them-how-we-fight", "warrior-pride"],
        result="draw",
    )
    assert (leader.xp, claws.xp, force.count(HONOUR)) == (4, 3, 3)


def test_tempered_heroes_are_prospects_for_the_wolf_guard():
    force = sworn_to("worthy-of-a-saga")
    claws = force.recruit("Blood Claws")
    claws.be_given("service-studs")
    force.buy("tempered-by-the-grey-beards", claws)
    force.answer(trait="fated-heroes")
    force.fight(claws, agendas=["mighty-trophies"])
    force.answer(mighty_trophies_slain=True)
    force.buy("prospective-wolf-guard", claws)
    assert (claws.xp, force.tracked("bonus-agendas-completed")) == (6, ["mighty-trophies"])


def test_deeds_beyond_counting_allows_any_extra_agenda():
    force = sworn_to("glory-seekers")
    leader = force.recruit(LEADER)
    force.buy("deeds-beyond-counting")
    agendas = ["headhunters", "critical-objectives", "monstrous-targets", "audacious-boasts"]
    force.fight(leader, warlord=leader.id, agendas=agendas)
    assert force.rules_flagged == []


def test_a_rivalry_is_for_units_that_gain_xp_and_have_not_mustered(force):
    pack = force.recruit("Blood Claws")
    with refused("not-allowed"):
        force.buy("pack-rivalry", force.recruit("Ragnar Blackmane"))
    problems = requisitions.hindrances(force.state, "pack-rivalry", pack.state, mid_battle=True)
    assert [problem.rule for problem in problems] == ["mid-battle"]


def test_the_first_company_keeps_no_double_xp(force):
    pack = force.recruit("Blood Claws", xp=6)
    force.fight(pack)
    open_promotions(force, 10)
    for requisition in ("pack-bonded", "1st-company-promotion"):
        force.buy(requisition, pack)
        if force.questions:
            force.answer(datasheet=force.questions[0].options[0].slug)
    assert force.perks == []


def test_a_walker_that_replaces_a_lone_wolf_is_not_one(force):
    pack = force.recruit("Grey Hunters", xp=6)
    pack.be_given("fatigued")
    force.fight(pack.falls())
    force.answer(lone_wolf=True, fatal_scar="pack-of-one")
    force.fight(pack.falls())
    force.answer(fatal_scar="an-honourable-end")
    force.buy("even-in-death-i-still-serve", pack)
    force.answer(datasheet=force.questions[0].options[0].slug)
    assert (pack.has("WALKER"), pack.has("LONE WOLF")) == (True, False)


def test_headtakers_who_are_older_than_the_codex_gain_their_wolves():
    force = Club(codexes=True).force()
    force.recruit("Wolf Guard Headtakers")
    force.take_up("Space Wolves")
    force.answer(campaign="hunters-unleashed")
    assert [card.name for card in force.serving] == ["Wolf Guard Headtakers", "Hunting Wolves"]
