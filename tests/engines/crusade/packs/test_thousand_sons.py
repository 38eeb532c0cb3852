import pytest

from crusade.engine import orders
from crusade.packs.thousand_sons.cults import RANKS
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

FAILED = [1, 1]
PASSED = [6, 6]


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Thousand Sons")


def sorcerer(force, cult="time", datasheet="Sorcerer", **career):
    unit = force.recruit(datasheet, name=f"{datasheet} {len(force.cards)}", **career)
    force.answer(cult=f"cult-of-{cult}")
    return unit


def points(unit):
    return unit.count("lore-points"), unit.count("arcana-points")


def perform(force, unit, *others, lore, arcana, rank=0, **answers):
    force.fight(unit, *others)
    unit.set(lore_points=lore, arcana_points=arcana, cult_rank=rank)
    force.buy("diabolic-ritual", unit)
    force.answer(**answers)


def test_a_win_pays_for_a_ritual_and_a_failed_test_makes_the_next_dearer(force):
    warlord = sorcerer(force, "scheming", "Exalted Sorcerer")
    other = sorcerer(force, "time")
    pursuit = {"pursuit-of-knowledge": {"chosen": 1}}
    army = [unit.does(agendas=pursuit) for unit in (warlord, other)]
    force.fight(*army, warlord=warlord.id, agendas=list(pursuit))
    force.answer(lore_points_on_2={warlord: 4, other: 1}, plots=[3, 3])
    assert (points(warlord), warlord.xp, force.requisition_points) == ((2, 1), 3, 6)

    force.buy("diabolic-ritual", warlord)
    force.answer(grand_schemer=5, rp=2)
    force.fight(warlord, other, warlord=warlord.id, result="loss")
    force.answer(plots=[3, 3])
    assert (points(warlord), warlord.count("cult-rank"), warlord.honours) == ((0, 0), 1, [])
    assert (points(other), other.xp, force.requisition_points) == ((0, 0), 4, 8)
    assert [row.number("rank") for row in force.tracked("brotherhood")] == [1, 0]

    other.set(lore_points=1, arcana_points=2)
    assert force.buy("diabolic-ritual", other).price == 2


def test_the_prices_that_players_read_are_those_that_they_pay(force):
    for cult in force.rules.tracker["great-cult"].options:
        prices = [f"{rank.lore} Lore and {rank.arcana} Arcana" for rank in RANKS[cult.id]]
        assert [part.split(":")[0] for part in cult.effect.split(", for ")[1:]] == prices


@pytest.mark.parametrize(
    ("others", "needed"),
    [
        ([], 6),
        (["time"], 5),
        (["time", "magic", "change"], 6),
        (["magic", "change", "mutation"], 8),
        (["magic", "change", "mutation", "prophecy", "scheming", "knowledge"], 9),
    ],
)
def test_rival_cults_make_the_test_harder(force, others, needed):
    army = [sorcerer(force, cult) for cult in ["time", *others]]
    force.fight(*army, force.recruit("Ahriman"), warlord=army[0].id, result="draw")
    assert f"passed on {needed}+" in force.questions[-1].label


def test_battle_weary_makes_the_test_harder_from_the_next_battle_on(force):
    warlord = sorcerer(force)
    for report, needed in ((warlord.falls(scar="battle-weary"), 6), (warlord, 7)):
        force.fight(report, warlord=warlord.id, result="draw")
        assert f"passed on {needed}+" in force.questions[-1].label
        force.answer(plots=PASSED)


def test_sigils_give_a_reroll_and_the_point_can_go_to_another(force):
    warlord = sorcerer(force)
    other = sorcerer(force)
    warlord.be_given("aspiring-magister")
    sigils = {"malefic-sigils": {"sigils": 1, "warlord": 1}}
    force.fight(warlord.does(agendas=sigils), other, warlord=warlord.id, agendas=list(sigils))
    force.answer(favourite=[other], plots=[1, 1], plots_again=PASSED, point="arcana-points")
    assert (points(warlord), points(other)) == ((1, 0), (0, 1))


def test_prowess_makes_a_ritual_free_even_after_a_failed_test(force):
    warlord = sorcerer(force, "prophecy")
    warlord.set(lore_points=2, arcana_points=1)
    prowess = {"sorcerous-prowess": {"destroyed": 1, "psychic": 1}}
    force.fight(warlord.does(agendas=prowess), warlord=warlord.id, agendas=list(prowess))
    force.answer(plots=FAILED)
    assert force.buy("diabolic-ritual", warlord).price == 0
    assert warlord.honour_slugs == ["empyric-portents"]


def test_each_search_rolls_for_arcana_though_its_xp_is_capped(force):
    unit = sorcerer(force)
    searches = {"arcana-long-buried": {"searched": 2}}
    force.fight(unit.does(agendas=searches), agendas=list(searches))
    force.answer(arcana_points_on_3=3, arcana_points_on_3_2=6)
    assert (unit.xp, points(unit)) == (4, (0, 2))


def test_a_shaman_stops_at_aelementus(force):
    shaman = sorcerer(force, datasheet="Tzaangor Shaman")
    with refused("not-allowed"):
        perform(force, shaman, lore=9, arcana=9, rank=1)


def test_a_cult_honour_replaces_one_of_another_kind(force):
    unit = sorcerer(force, "prophecy")
    unit.be_given("empyric-portents", "malefic-surge", "eye-of-tzeentch", "seers-bane")
    unit.be_given("flame-wreathed", "flesh-sigils")
    force.fight(unit)
    unit.set(lore_points=2, arcana_points=2, cult_rank=1)
    force.buy("diabolic-ritual", unit)
    assert "Empyric Portents" not in [option.label for option in force.questions[0].options]
    force.answer(dropped=unit.honour("seers-bane"))
    assert unit.honour_slugs[-2:] == ["flesh-sigils", "divine-the-future"]


def test_two_equal_boons_make_a_spawn_with_no_points_cult_or_scars(force):
    unit = sorcerer(force, "mutation")
    unit.be_given("fatigued")
    perform(force, unit, lore=4, arcana=4, mutation="roll", boon=[1, 2], boon_2=[1, 2])
    assert (unit.profile.datasheet, points(unit), unit.scars) == ("Chaos Spawn", (0, 0), [])
    assert (unit.pending_honours, force.tracked("brotherhood")) == (1, [])


def test_exalted_mutation_may_choose(force):
    unit = sorcerer(force, "mutation")
    perform(force, unit, lore=1, arcana=2, mutation="choose", award="warp-strider")
    assert unit.honour_slugs == ["warp-strider"]


@pytest.mark.parametrize(("is_self", "scars"), [(True, (0, 2)), (False, (2, 1))])
def test_time_flux_heals_all_its_own_scars_or_one_of_anothers(force, is_self, scars):
    unit = sorcerer(force)
    rubrics = force.recruit("Rubric Marines")
    for scarred in (unit, rubrics):
        scarred.be_given("fatigued", "disgraced")
    answers = {"healed": unit} if is_self else {"healed": rubrics, "scar": "fatigued"}
    perform(force, unit, lore=1, arcana=2, **answers)
    assert (len(unit.scars), len(rubrics.scars)) == scars


def test_magic_and_knowledge_trade_one_kind_of_point_for_the_other(force):
    mage = sorcerer(force, "magic")
    perform(force, mage, lore=2, arcana=3, traded=2)
    scholar = sorcerer(force, "knowledge")
    perform(force, scholar, lore=4, arcana=2, rank=1, traded=1, gained=2)
    assert (points(mage), points(scholar)) == ((0, 3), (2, 1))


def test_destinys_aberration_exchanges_a_trait_if_there_is_one(force):
    unit = sorcerer(force, "change")
    rubrics = force.recruit("Rubric Marines")
    rubrics.be_given("relentless-purpose")
    perform(force, unit, lore=1, arcana=2)
    assert rubrics.honour_slugs == ["relentless-purpose"]
    perform(force, unit, rubrics, lore=1, arcana=2, trait_roll=6)
    assert rubrics.honour_slugs == ["fated-emergence"]


def test_artful_dualism_gives_an_enhancement_or_a_relic(force):
    unit = sorcerer(force, "duplicity")
    perform(force, unit, lore=2, arcana=1, prize="enhancement")
    assert force.buy("renowned-heroes", unit, enhancement="Umbralefic", points=20).price == 0
    perform(force, unit, lore=2, arcana=1, prize="relic", relic="prism-of-echoes")
    assert unit.honour_slugs == ["prism-of-echoes"]


def test_honours_gather_and_spend_points_in_a_battle(force):
    unit = sorcerer(force)
    unit.be_given("divine-the-future", "seeded-strategy", "perfidious-tome", "athenaean-scrolls")
    unit.be_given("warp-strider", "forewarned-by-fate")
    tzaangors = force.recruit("Tzaangors")
    tzaangors.be_given("enthralling-soul-mark")
    force.fight(unit, tzaangors)
    force.answer(
        divined=1,
        seeded=2,
        read=3,
        soul_mark=[unit],
        discarded_lore_points=2,
        strode=True,
        forewarned=True,
        arcana_points_on_4=4,
        lore_points_on_4=4,
    )
    assert points(unit) == (5, 2)


def test_malevolence_and_an_ardent_scholar_give_xp_and_points(force):
    unit = sorcerer(force)
    unit.be_given("malevolence", "ardent-scholar")
    force.fight(unit.does(marked=True))
    force.answer(malevolence=2, malevolence_lore=1, ardent_scholar=6, scholar_lore=3, scholar_xp=2)
    assert (unit.xp, points(unit)) == (1 + 3 + 2 + 2, (4, 1))


def test_foresight_adds_agendas_and_a_blessing_and_mirrors_the_victor(force):
    unit = sorcerer(force)
    unit.be_given("guided-by-the-whispers", "ulterior-ruse", "mirrored-machinator")
    usual = orders.agendas_allowed(force.state, [unit.state], ())
    force.muster(unit)
    force.answer(guided_by_the_whispers=4, ulterior_ruse=5)
    assert orders.agendas_allowed(force.state, [unit.state], ()) == usual + 2
    assert orders.blessings_for(force.state, [unit.state], 0, 0) == 1
    force.fight(unit, result="loss")
    force.answer(mirrored_machinator=4)
    assert (force.last_battle.victor_bonuses, force.perks) == (1, [])


def test_a_revealed_trait_works_for_one_battle(force):
    unit = sorcerer(force)
    unit.be_given("fickle-revelation")
    force.muster(unit)
    force.answer(revelation="eye-of-tzeentch")
    assert unit.crusade_points == 1
    force.fight(unit.does(marked=True))
    assert (unit.xp, unit.honour_slugs) == (6, ["fickle-revelation"])


def test_a_mutated_hull_rerolls_its_test(force):
    rhino = force.recruit("Chaos Rhino")
    rhino.be_given("mutated-hull")
    force.fight(rhino.falls())
    force.answer(mutated_hull=2)
    assert rhino.failed_tests == []


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        ({"invocation": 1, "scar": "fatigued"}, (4, (0, 0), -1)),
        ({"invocation": 3, "points": 2, "xp": 1}, (2, (0, 2), 0)),
        ({"invocation": 4, "points": 1, "xp": 3}, (4, (1, 0), 0)),
        ({"invocation": 6, "boon": [1, 1]}, (2, (0, 0), 1)),
    ],
)
def test_invoking_the_architect(force, answers, outcome):
    unit = sorcerer(force)
    unit.set(lore_points=3)
    force.fight(unit)
    force.buy("invoke-the-architect-of-fate", unit)
    force.answer(**answers)
    assert (unit.xp, points(unit), unit.crusade_points) == outcome


def test_the_puppet_fails_a_test_that_it_passed(force):
    schemer = sorcerer(force, xp=6)
    schemer.be_given("ardent-scholar")
    puppet = sorcerer(force, xp=5)
    force.fight(schemer, puppet.falls(roll=6))
    with refused("not-allowed"):
        force.buy("ruthless-politicking")
    force.fight(schemer, puppet.falls(roll=6))
    force.buy("ruthless-politicking")
    force.answer(point="arcana-points", ardent_scholar=1, scar="fatigued")
    assert (schemer.xp, points(schemer), puppet.scar_slugs) == (11, (1, 1), ["fatigued"])


def test_the_eye_of_tzeentch_rerolls_a_boon(force):
    unit = sorcerer(force, xp=6, owed=True)
    unit.be_given("eye-of-tzeentch", "temporal-distortion")
    force.buy("roll-for-a-boon-of-tzeentch", unit)
    force.answer(boon=[1, 1], reroll_boon=True, boon_2=[3, 3])
    assert (unit.honour_slugs[-1], unit.pending_honours) == ("forewarned-by-fate", 0)


def test_flesh_change_leaves_one_spawn_at_the_price_of_two_with_its_boons(force):
    pair = force.recruit("Chaos Spawn")
    unit = sorcerer(force, xp=7)
    unit.be_given("flesh-sigils", "malefic-surge")
    force.buy("flesh-change", unit)
    force.answer(boon=[2, 1])
    assert (unit.profile.models, unit.points, unit.xp) == (1, pair.points, 7)
    assert unit.honour_slugs == ["flesh-sigils", "flame-wreathed", "flesh-changed"]
    assert (unit.pending_honours, force.tracked("transformations")) == (1, ["spawn"])


def test_ascension_keeps_points_and_boons(force):
    unit = sorcerer(force, xp=30)
    unit.be_given("flesh-sigils", "flame-wreathed", "immaterial-edge", "fatigued")
    unit.set(lore_points=2)
    force.fight(unit)
    force.buy("destined-ascension", unit)
    force.answer(datasheet="daemon-prince-of-tzeentch-1")
    assert (unit.has("DAEMON PRINCE"), points(unit), unit.crusade_points) == (True, (2, 0), 3)


def test_the_enlightened_gain_5_xp_when_marked(force):
    herd = force.recruit("Tzaangors")
    force.buy("path-to-enlightenment", herd)
    force.answer(datasheet="tzaangor-enlightened-3")
    force.fight(herd.does(marked=True))
    assert herd.xp == 6


def test_summoned_daemons_gain_no_xp(force):
    horrors = force.recruit("Pink Horrors")
    force.fight(horrors)
    assert horrors.xp == 0


def test_three_ranked_sorcerers_a_boon_and_three_wins_earn_a_badge(force):
    army = [sorcerer(force) for _ in range(3)]
    army[0].be_given("flesh-sigils")
    for unit in army:
        assert force.tracked("thousand-sons-badges") == []
        unit.set(cult_rank=1)
        force.fight(unit)
    assert force.tracked("thousand-sons-badges") == ["aspiring-conspirator"]


def test_a_warlord_of_another_faction_leaves_the_point_to_a_sorcerer(force):
    unit = sorcerer(force)
    daemon = force.recruit("Lord of Change")
    force.fight(daemon, unit, warlord=daemon.id)
    force.answer(plots=PASSED, point="lore-points")
    assert (points(daemon), points(unit)) == ((0, 0), (1, 0))
