import pytest

from crusade.engine import facts, requisitions
from crusade.packs.blood_angels import what_comes_next
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

HONOUR = "honour-points"
SCARS = ["consumed-by-rage", "visions-of-bloodshed", "inured-to-agony"]


def sworn_to(campaign):
    force = Club(codexes=True).force(faction="Blood Angels")
    force.answer(campaign=campaign)
    force.adjust(supply_limit=1000)
    return force


@pytest.fixture
def force():
    return sworn_to("legacy-of-the-black-rage")


@pytest.fixture
def lost(force):
    return force.recruit("Death Company Marines")


def open_promotions(force, honour):
    force.set(honour_points=honour, oathsworn_battles_left=0)
    force.buy("end-the-oathsworn-campaign")


def test_damned_souls_gain_scars_and_no_xp_until_the_flaw_takes_them(force):
    squad = force.recruit("Assault Intercessor Squad", xp=8)
    squad.be_given("fury-unbound")
    force.set_rp(3)
    force.buy("damned-souls", squad)
    force.answer(datasheet="death-company-marines-5")
    assert (force.requisition_points, squad.crusade_points) == (2, 1)

    force.fight(squad)
    force.answer(flaw=2)
    assert squad.scars == []
    force.fight(squad.does(destroyed=True), agendas=["fallen-heroes"], result="loss")
    force.answer(flaw=2, fatal_scar="roll", fatal_scar_roll=5)
    assert (squad.scar_slugs, force.count(HONOUR)) == (["inured-to-agony"], 3)
    force.fight(squad)
    force.answer(flaw=3, fatal_scar="consumed-by-rage")
    assert (squad.xp, squad.honour_slugs, squad.crusade_points) == (8, ["fury-unbound"], 1)
    assert force.tracked("bonus-agendas-completed") == ["fallen-heroes"]
    with refused("permanent-scar"):
        force.buy("repair-and-recuperate", squad, scar="inured-to-agony")

    for _ in range(2):
        assert not squad.removed
        force.fight(squad)
        force.answer(flaw=1)
    assert (squad.removed, force.count("martyrs")) == (True, 1)


def test_inured_to_agony_fails_on_a_3_at_most_even_when_destroyed(force, lost):
    lost.be_given("inured-to-agony")
    force.fight(lost.does(destroyed=True))
    force.answer(flaw=4)
    assert (lost.scar_slugs, force.open_steps) == (["inured-to-agony"], [])


def test_an_aquila_or_a_chief_apothecary_saves_the_death_company(force, lost):
    apothecary = force.recruit("Apothecary")
    apothecary.be_given("battlefield-chirurgy")
    lost.be_given("aquila-imperialis")
    force.fight(lost, apothecary)
    force.answer(flaw=1, aquila_imperialis=2)
    force.fight(lost, apothecary)
    force.answer(flaw=1, aquila_imperialis=1, battlefield_chirurgy=True)
    assert (lost.scars, force.open_steps) == ([], [])


@pytest.mark.parametrize(
    ("datasheet", "becomes"),
    [("Captain", "Death Company Captain"), ("Redemptor Dreadnought", "Death Company Dreadnought")],
)
def test_damned_souls_keep_their_kind(force, datasheet, becomes):
    unit = force.recruit(datasheet)
    force.buy("damned-souls", unit)
    if force.questions:
        force.answer(datasheet="death-company-captain-1")
    assert unit.profile.datasheet == becomes


def test_damned_souls_refuses_other_characters_and_a_unit_that_is_owed_an_honour(force):
    for unit in (force.recruit("Chaplain"), force.recruit("Captain", xp=6, owed=True)):
        with refused("not-allowed"):
            force.buy("damned-souls", unit)


def test_a_damned_soul_chooses_again_the_honour_of_a_weapon_that_it_loses(force):
    squad = force.recruit("Hellblaster Squad", xp=6, owed=True)
    squad.take("weapon-modification", weapon="Plasma incinerator", rolls=[1, 2])
    force.buy("damned-souls", squad)
    force.answer(datasheet="death-company-marines-5")
    assert (squad.honours, squad.pending_honours) == ([], 1)
    squad.trait(3, table="blood-angels-infantry")
    assert squad.honour_slugs == ["fury-unbound"]


def test_damned_souls_is_not_bought_for_a_unit_that_is_mustered(force):
    captain = force.recruit("Captain")
    problems = requisitions.hindrances(force.state, "damned-souls", captain.state, mid_battle=True)
    assert [problem.rule for problem in problems] == ["mid-battle"]


@pytest.mark.parametrize(
    ("datasheet", "flags"), [("Death Company Marines", []), ("Lemartes", ["paper-differs"])]
)
def test_the_death_company_is_imported_with_its_record(force, datasheet, flags):
    unit = force.recruit(datasheet)
    unit.write(facts.CardOpened, xp=8, scars=SCARS[:2], imported=True)
    assert (unit.xp, unit.pending_honours, force.rules_flagged) == (8, 0, flags)


def test_descent_into_madness_tops_the_battles_scar_up_to_two(force, lost):
    veterans = force.recruit("Death Company Dreadnought")
    veterans.be_given("consumed-by-rage")
    force.fight(lost, veterans)
    force.answer(flaw={lost: 1, veterans: 6}, fatal_scar=SCARS[0])
    with refused("not-allowed"):
        force.buy("descent-into-madness", veterans)
    force.buy("descent-into-madness", lost)
    force.answer(fatal_scar=SCARS[1])
    assert lost.scar_slugs == SCARS[:2]
    force.buy("suffer-a-devastating-blow", lost)
    assert lost.scar_slugs == SCARS


@pytest.mark.parametrize(
    ("given", "honour"),
    [
        ({"in_the_angels_name": "achieved"}, 7),
        ({"in_the_angels_name": "failed", "honour_lost": 3}, 1),
    ],
)
def test_in_the_angels_name_stakes_honour_on_an_extra_agenda(given, honour):
    force = sworn_to("blade-of-sanguinius")
    captain = force.recruit("Captain")
    force.set(honour_points=1)
    force.buy("in-the-angels-name")
    assert len(list(what_comes_next(force))) == 1
    agendas = ["know-no-fear", "armoured-assault", "against-the-darkness", "decapitating-strike"]
    force.fight(captain, result="loss", agendas=agendas)
    force.answer(decapitated=["warlord"], **given)
    assert (force.count(HONOUR), force.rules_flagged) == (honour, [])
    with refused("not-allowed"):
        force.buy("in-the-angels-name")


@pytest.mark.parametrize(
    ("is_bought", "agendas", "is_flagged"),
    [
        (True, ["know-no-fear", "armoured-assault"], False),
        (True, ["know-no-fear", "armoured-assault", "against-the-darkness"], True),
        (True, ["decapitating-strike"], True),
        (False, [], True),
    ],
)
def test_in_the_angels_name_allows_a_second_bonus_agenda(is_bought, agendas, is_flagged):
    force = sworn_to("blade-of-sanguinius")
    captain = force.recruit("Captain")
    if is_bought:
        force.buy("in-the-angels-name")
    force.fight(captain, agendas=["death-from-above", "shock-tactics", *agendas])
    assert ("too-many-agendas" in force.rules_flagged) == is_flagged


def test_each_search_and_each_army_question_gives_honour(force):
    priest = force.recruit("Sanguinary Priest")
    searcher = priest.does(agendas={"search-for-the-cure": {"searched": 2}})
    force.fight(searcher, result="loss", agendas=["search-for-the-cure", "fury-of-the-lost"])
    force.answer(fury_of_the_lost_slain=True)
    assert (priest.xp, force.count(HONOUR)) == (5, 5)
    assert force.tracked("bonus-agendas-completed") == ["fury-of-the-lost"]


def test_noble_bearing_rewards_three_characters_and_the_protectors_their_marker():
    force = sworn_to("angels-of-deliverance")
    heroes = [force.recruit(name) for name in ("Captain", "Chaplain", "Librarian", "Ancient")]
    reports = [hero.does(agendas={"noble-bearing": {"conditions": 3}}) for hero in heroes]
    force.buy("protectors-of-the-imperium-nihilus")
    assert len(list(what_comes_next(force))) == 1
    force.fight(*reports, result="loss", agendas=["noble-bearing"])
    force.answer(champions=heroes[:3], protected=True)
    assert ([hero.xp for hero in heroes], force.count(HONOUR)) == ([4, 4, 4, 1], 5)


def test_for_baal_doubles_against_chaos_and_liberators_roll_for_honour(force):
    squad = force.recruit("Intercessor Squad")
    force.fight(squad, result="loss", agendas=["for-baal-and-the-angel", "liberators-from-tyranny"])
    force.answer(outnumbered_by=["hated"], liberated=["all"], liberators=2)
    assert (squad.xp, force.count(HONOUR)) == (3, 7)


def test_valour_of_the_angels_marks_a_character_who_failed_his_test(force):
    captain = force.recruit("Captain")
    force.fight(captain, result="loss")
    with refused("not-allowed"):
        force.buy("valour-of-the-angels", captain)
    force.fight(captain.falls(scar="fatigued"), result="loss")
    force.buy("valour-of-the-angels", captain)
    force.answer(slew_a_model=True)
    assert (captain.xp, force.count(HONOUR)) == (5, 5)


def test_noble_heritage_gives_one_trait_without_a_slot_from_71_xp(force):
    captain = force.recruit("Captain", xp=70)
    with refused("not-allowed"):
        force.buy("noble-heritage", captain)
    captain.adjust(xp=1)
    force.buy("noble-heritage", captain)
    force.answer(trait_table="blood-angels-character", trait_roll=3)
    assert (captain.honours, captain.honour_slugs) == ([], ["soulwarden"])
    with refused("not-eligible"):
        force.buy("noble-heritage", captain)


def test_promotions_keep_the_record_and_earn_a_badge(force):
    squad = force.recruit("Assault Intercessors with Jump Packs", xp=16)
    squad.be_given("skies-of-fury", "fatigued")
    priest = force.recruit("Sanguinary Priest")
    force.fight(squad)
    force.fight(squad)
    force.set(most_death_company_scars=1)
    open_promotions(force, 25)
    force.buy("exemplars-of-the-host", squad)
    force.answer(datasheet="sanguinary-guard-3")
    assert (squad.xp, squad.honour_slugs, squad.scar_slugs) == (18, ["skies-of-fury"], ["fatigued"])
    assert force.tracked("blood-angels-badges") == ["sanguinary-initiate"]
    force.buy("bestow-a-battle-honour", priest)
    assert (force.count(HONOUR), force.count("other-promotions")) == (0, 2)
