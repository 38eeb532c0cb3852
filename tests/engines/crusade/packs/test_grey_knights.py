import pytest

from crusade.engine import requisitions
from crusade.engine.tables import Record
from crusade.packs.grey_knights import augurium, what_comes_next
from crusade.packs.grey_knights.augurium import MALEFIC, SANCTIC, in_state
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

BANISHMENT = "banishment-points"
TOTAL = "banishment-total"
PURGATION = "purgation-points"
BESTOW = "bestow-a-gift-of-the-prescient"


@pytest.fixture
def force():
    force = Club(codexes=True).force(faction="Grey Knights")
    force.adjust(supply_limit=2000)
    return force


@pytest.fixture
def captain(force):
    return force.recruit("Brother-Captain")


@pytest.fixture
def squad(force):
    return force.recruit("Strike Squad")


def foresee(force, malefic=(), sanctic=()):
    states = dict.fromkeys(malefic, MALEFIC) | dict.fromkeys(sanctic, SANCTIC)
    records = [
        Record(name=vision.label, values={"state": states.get(vision.number, "blank")})
        for vision in augurium.VISIONS
    ]
    force.set(augurium=records)


def test_three_battles_fill_the_middle_row_and_begin_an_incursion(force, captain, squad):
    purgers = squad.does(agendas={"purge-corruption": {"purged": 3}})
    force.fight(captain, purgers, agendas=["purge-corruption"])
    force.answer(vision=[1, 3], vision_2=[2, 2], purge_corruption=4, sanctified="13")
    assert (in_state(force, MALEFIC), in_state(force, SANCTIC), squad.xp) == ({22}, {13}, 4)
    force.fight(captain)
    force.answer(vision=[2, 1])
    assert list(what_comes_next(force))[-1] == "No Witnesses would bring a Chaos Incursion."
    force.fight(captain)
    force.answer(vision=[2, 2], vision_2=[2, 3], incursion=2)
    assert (in_state(force, MALEFIC), in_state(force, SANCTIC)) == ({21, 22, 23}, {13})
    assert (force.count(BANISHMENT), force.count(TOTAL)) == (0, 5)
    assert list(what_comes_next(force)) == [
        "Banishment points to end the Chaos Incursion: 5.",
        "Purgation points due: 1.",
    ]
    with refused("not-allowed"):
        force.buy("rites-of-banishment")


def test_four_sanctic_visions_bring_two_and_the_scrolls_choose_one(force, captain):
    foresee(force, malefic=[11], sanctic=[12, 13, 21, 23])
    force.set(purgation_points=2)
    assert len(list(what_comes_next(force))) == 2
    force.buy("unseal-the-scrolls")
    force.fight(captain)
    force.answer(unsealed="12", vision=[3, 2])
    assert (in_state(force, MALEFIC), force.count(PURGATION)) == ({11, 12, 32}, 0)


def test_agendas_make_one_vision_sanctic_in_time_to_stop_an_incursion(force, squad):
    foresee(force, malefic=[11, 22, 33])
    deeds = {"empyric-interdiction": {"strikes": 3}, "unmake-omens": {"held": 1}}
    force.fight(squad.does(agendas=deeds), agendas=list(deeds))
    force.answer(empyric_interdiction=6, markers=2, unmake_omens=5)
    offered = {option.value for option in force.questions[0].options}
    assert offered == {"11", "23", "32", "12", "21", "33", "none"}
    force.answer(sanctified="33")
    assert (in_state(force, SANCTIC), force.count(TOTAL), force.open_steps) == ({33}, 0, [])


def test_in_an_incursion_every_source_banishes_and_a_sanctic_row_pays_once(force, captain):
    foresee(force, malefic=[11, 12, 13], sanctic=[21, 22, 23, 31, 32, 33])
    force.set(banishment_total=5)
    force.set_rp(3)
    captain.be_given("domina-liber-daemonica")
    squads = [force.recruit("Strike Squad", f"Squad {number}") for number in range(3)]
    deeds = {"destroy-the-infernal": {"kills": 1, "primarch": 1}, "purge-corruption": {"purged": 1}}
    reports = [squad.does(agendas=deeds) for squad in squads]
    force.fight(captain, *reports, agendas=[*deeds, "no-witnesses"])
    force.answer(no_witnesses=True, purge_corruption=4, infernal=2, tome_in_place=True, tome=5)
    assert (force.count(PURGATION), force.count(TOTAL), force.count(BANISHMENT)) == (7, 0, 0)
    assert (in_state(force, SANCTIC), force.requisition_points) == (set(), 5)
    assert set(force.tracked("grey-knights-deeds")) == {"daemon-primarch", "no-witnesses"}
    assert force.buy("deeds-of-legend", captain).price == 2


def test_the_tome_makes_any_vision_sanctic(force, captain):
    foresee(force, malefic=[11])
    captain.be_given("domina-liber-daemonica")
    force.fight(captain)
    force.answer(vision=[1, 2], tome_in_place=True, tome=6, sanctified="12")
    assert (in_state(force, MALEFIC), in_state(force, SANCTIC)) == ({11}, {12})


def test_rites_that_end_an_incursion_first_sanctify_a_vision(force, squad):
    foresee(force, malefic=[11, 12, 13], sanctic=[21, 31])
    force.set(banishment_total=4, banishment_points=3)
    force.fight(squad)
    force.buy("rites-of-banishment")
    force.answer(rites=1)
    assert force.count(BANISHMENT) == 3
    force.buy("rites-of-banishment")
    force.answer(rites=2, sanctified="11")
    assert (force.count(PURGATION), force.count("chaos-incursions-ended")) == (4, 1)


def test_gifts_are_limited_by_price_and_rank_and_earn_a_badge(force, captain, squad):
    for _ in range(3):
        force.fight(squad)
    force.set(purgation_points=1, chaos_incursions_ended=1)
    with refused("not-allowed"):
        force.buy(BESTOW, captain)
    force.set(purgation_points=9)
    force.buy(BESTOW, captain)
    force.answer(gift="hour-of-need")
    with refused("not-allowed"):
        force.buy(BESTOW, captain)
    captain.adjust(xp=16)
    force.buy(BESTOW, captain)
    force.answer(gift="prism-of-potential")
    assert (force.count(PURGATION), captain.crusade_points) == (3, 2)
    assert force.tracked("grey-knights-badges") == ["exemplar-of-the-chapter"]


def test_the_scrolls_of_prophecy_bless_an_underdog(force, captain):
    captain.be_given("scrolls-of-prophecy")
    force.set(banishment_total=4)
    force.muster(captain)
    force.answer(underdog=True)
    assert [granted.perk.number for granted in force.perks] == ["blessings"]


def test_mighty_destiny_adds_to_either_mark(force, captain):
    force.set(banishment_total=9)
    captain.be_given("mighty-destiny")
    force.fight(captain.does(marked=True))
    assert captain.xp == 6
    force.fight(captain)
    force.buy("deeds-of-legend", captain)
    assert captain.xp == 12


def test_armoured_raiment_keeps_the_record_and_adds_to_dealers_of_death(force):
    force.set(banishment_total=9)
    librarian = force.recruit("Brotherhood Librarian", xp=31)
    with refused("not-allowed"):
        force.buy("armoured-raiment", librarian)
    librarian.be_given("fatigued", "force-acuity")
    force.buy("armoured-raiment", librarian)
    assert librarian.profile.datasheet == "Venerable Dreadnought"
    assert librarian.has("GREY KNIGHTS")
    assert (librarian.honour_slugs, librarian.scar_slugs) == (["force-acuity"], ["fatigued"])
    force.fight(librarian.does(kills=3))
    force.answer(slew_a_giant=True)
    assert librarian.xp == 34


def test_a_brother_captain_needs_no_scar_to_become_a_grand_master(force):
    captain = force.recruit("Brother-Captain", xp=31)
    force.buy("armoured-raiment", captain)
    force.answer(datasheet="grand-master-1")
    assert captain.profile.datasheet == "Grand Master"


def test_armoured_raiment_is_not_bought_for_a_unit_that_is_mustered(force):
    captain = force.recruit("Brother-Captain", xp=31)
    problems = requisitions.hindrances(
        force.state, "armoured-raiment", captain.state, mid_battle=True
    )
    assert [problem.rule for problem in problems] == ["mid-battle"]


def test_a_master_gains_a_fortitude_without_a_slot_and_must_recondition_that(force):
    dreadnought = force.recruit("Venerable Dreadnought", xp=71)
    dreadnought.be_given("force-acuity")
    force.buy("master-among-masters", dreadnought)
    force.answer(trait_kind="fortitude")
    assert force.questions[0].max == 3
    force.answer(fortitude=2)
    assert dreadnought.crusade_points == 3
    force.buy("psycho-reconditioning", dreadnought)
    force.answer(trait_kind="fortitude", fortitude=2, fortitude_2=3)
    assert dreadnought.honour_slugs == ["force-acuity", "astral-aim"]
    assert len(dreadnought.honours) == 1


def test_reconditioning_gives_a_different_grey_knights_trait(force, squad):
    with refused("not-allowed"):
        force.buy("psycho-reconditioning", squad)
    squad.be_given("sigils-of-swiftness")
    force.buy("psycho-reconditioning", squad)
    force.answer(trait_roll=1, trait_roll_2=2)
    assert squad.honour_slugs == ["strike-specialists"]


@pytest.mark.parametrize(
    ("third", "flagged"), [("monstrous-targets", ["too-many-agendas"]), ("purge-corruption", [])]
)
def test_an_extra_agenda_that_is_the_codexs_must_be_one_of_its_own(third, flagged):
    force = Club(codexes=True).force(faction="Grey Knights")
    hero = force.add(keywords=["CHARACTER", "INFANTRY"])
    hero.be_given("prism-of-potential")
    force.fight(hero, warlord=hero.id, agendas=["headhunters", "critical-objectives", third])
    assert force.rules_flagged == flagged
