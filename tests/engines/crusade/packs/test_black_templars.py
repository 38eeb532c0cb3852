import pytest

from crusade.engine import requisitions
from crusade.packs.black_templars import what_comes_next
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

HONOUR = "honour-points"
FRAGMENTS = "relic-fragments"


def sworn_to(campaign, anoint=False, book=None):
    force = Club(book, codexes=True).force(faction="Black Templars")
    force.answer(campaign=campaign, anoint=anoint)
    return force


@pytest.fixture
def force():
    return sworn_to("precision-strike")


@pytest.fixture
def creed():
    return sworn_to("honouring-the-creed")


def end_the_campaign(force, **values):
    force.set(oathsworn_battles_left=0, **values)
    force.buy("end-the-oathsworn-campaign")


def test_a_campaign_of_oaths_with_a_champion_builds_a_relic():
    force = sworn_to("honouring-the-creed", anoint=True)
    champion = force.unit(force.serving[0])
    assert force.supply_limit - force.supply_used == 1000
    squad = force.recruit("Crusader Squad", xp=6)
    battle = {"points_limit": 2000, "agendas": ["oaths-of-crusade"]}

    force.fight(squad, champion, **battle)
    force.answer(
        deed="relics",
        foe=["three-units"],
        passions=["righteousness"],
        oath_kept=True,
        champion_kills=1,
        virtue="master-of-arms",
    )
    assert (force.count(HONOUR), force.count(FRAGMENTS)) == (6, 2)
    force.fight(squad, champion, result="loss", **battle)
    force.answer(deed="glory", foe=["monster"], virtue="roll", virtues=[6, 1])
    assert (champion.xp, champion.honour_slugs) == (0, ["master-of-arms", "epitome-of-piety"])
    force.fight(squad, **battle)
    force.answer(deed="roll", deed_roll=5, foe_roll=1, target="warlord", oath_kept=True)
    assert (force.count(HONOUR), force.count(FRAGMENTS)) == (12, 5)

    force.buy("end-the-oathsworn-campaign")
    assert "Spend Relic Fragments" in next(what_comes_next(force))
    force.buy("construct-a-reclaimed-relic", squad)
    force.answer(award="holy-orb")
    assert (force.count(FRAGMENTS), squad.has("RELIC BEARER")) == (1, True)
    assert (champion.removed, force.supply_limit) == (True, 1000)

    force.buy("begin-an-oathsworn-campaign")
    force.answer(campaign="precision-strike")
    force.fight(squad.falls(consequence="devastating-blow"))
    assert not squad.has("RELIC BEARER")


@pytest.mark.parametrize(
    ("deed", "reward", "gained"),
    [("holdings", "rp", (3, 1, 0)), ("glory", "xp", (1, 2, 0)), ("glory", "fragment", (1, 1, 1))],
)
def test_two_deeds_give_a_choice_of_reward(creed, deed, reward, gained):
    marshal = creed.recruit("Marshal")
    creed.set_rp(0)
    creed.fight(marshal)
    with refused("bad-answer"):
        creed.answer(deed=deed)
    creed.answer(deed=deed, foe=["vehicle"], oath_kept=True, oath_reward=reward)
    assert (creed.requisition_points, marshal.xp, creed.count(FRAGMENTS)) == gained


def test_a_codicil_rolls_two_different_passions_and_a_sceptre_rerolls(creed):
    squad = creed.recruit("Crusader Squad")
    squad.be_given("sceptre-of-fallen-empires")
    creed.buy("devotional-codicil")
    creed.muster(squad)
    creed.answer(
        deed="roll",
        passions_rolled=2,
        deed_roll=1,
        deed_sceptre=True,
        foe_roll=6,
        deed_reroll=3,
        target="six-units",
        passion_roll=1,
        passion_roll_2=2,
        passion_roll_3=3,
    )
    assert creed.tracked("oath-of-crusade") == ["holdings", "six-units", "artefacts", "blades"]
    assert not creed.tracked("devotional-codicil")


@pytest.mark.parametrize(("holder", "honour", "xp"), [("you", 7, 4), ("enemy", 2, 1)])
def test_a_slain_champion_leaves_his_wargear(force, holder, honour, xp):
    champion = force.recruit("Emperor’s Champion")
    squad = force.recruit("Crusader Squad")
    assert force.supply_limit == 1000 + champion.points
    force.set(honour_points=5)
    force.fight(squad, champion.does(destroyed=True))
    force.answer(champion_test=1)
    force.answer(wargear=holder, **({"wargear_unit": [squad]} if holder == "you" else {}))
    assert (champion.removed, force.count(HONOUR), squad.xp) == (True, honour, xp)
    force.recruit("Emperor’s Champion")
    assert force.supply_limit == 1000


@pytest.mark.parametrize(
    ("honour", "reward", "after"),
    [
        (9, None, (5, 0, 1)),
        (10, "honour", (20, 0, 1)),
        (10, "fragments", (10, 5, 1)),
        (10, "scars", (10, 0, 0)),
    ],
)
def test_a_penitent_crusade_stakes_the_next_campaign(force, honour, reward, after):
    squad = force.recruit("Crusader Squad")
    squad.be_given("disgraced")
    force.fight(squad, result="loss")
    end_the_campaign(force)
    force.buy("penitent-crusade")
    force.buy("begin-an-oathsworn-campaign")
    force.answer(campaign="precision-strike")
    assert "end this campaign" in next(what_comes_next(force))
    end_the_campaign(force, honour_points=honour)
    if reward:
        force.answer(atonement=reward)
    assert (force.count(HONOUR), force.count(FRAGMENTS), len(squad.scars)) == after
    assert squad.xp == (2 if reward else 1)
    with refused("not-allowed"):
        force.buy("penitent-crusade")


def test_an_abandoned_campaign_loses_its_champion():
    force = sworn_to("precision-strike", anoint=True)
    force.buy("abandon-the-oathsworn-campaign")
    assert (force.serving, force.supply_limit) == ([], 1000)


def test_the_household_copies_a_record_and_doubles_xp_for_kills(force):
    squad = force.recruit("Crusader Squad", xp=16)
    squad.be_given("faithful-squires", "holy-orb", "fatigued")
    force.fight(squad)
    force.set(honour_points=15)
    force.buy("appointed-to-the-household-with-a-new-squad", squad)
    for _ in range(2):
        (question,) = force.questions
        force.answer(**{question.name: question.options[0].slug})
    twin = force.unit(force.serving[-1])
    assert (squad.profile.datasheet, force.count(HONOUR)) == ("Sword Brethren Squad", 5)
    assert (twin.xp, twin.honour_slugs, twin.pending_honours) == (17, ["faithful-squires"], 1)
    assert twin.scar_slugs == ["fatigued"]

    force.buy("appointed-to-the-household", twin)
    force.answer(datasheet=force.questions[0].options[0].slug)
    force.fight(squad.does(kills=3), twin.does(kills=3))
    assert (squad.xp, twin.xp) == (20, 20)


def test_only_one_vow_takes_several_units(force):
    first = force.recruit("Marshal")
    second = force.recruit("Castellan")
    both = [first, second]
    force.fight(*both, agendas=["fulfil-your-vows"], result="draw")
    with refused("bad-answer"):
        force.answer(vow_challenge=both, vow_witch=both)
    force.answer(vow_challenge=both, vow_unclean=[first], vow_honour=[first], vow_witch=[first])
    assert (first.xp, second.xp, force.count(HONOUR)) == (4, 2, 2)


def test_reconsecration_gives_fragments_or_costs_the_battles_rp(force):
    squad = force.recruit("Crusader Squad")
    force.set_rp(0)
    force.fight(squad, agendas=["reconsecration"], result="draw")
    force.answer(holy_relic=["enemy"])
    force.fight(squad, agendas=["reconsecration"], result="draw")
    force.answer(holy_relic=["you"], fragments=3)
    assert (force.requisition_points, force.count(FRAGMENTS), force.count(HONOUR)) == (1, 3, 1)


def test_mentors_a_seal_and_first_hand_experience(force):
    squad = force.recruit("Crusader Squad")
    squad.be_given("exceptional-mentors", "sigismunds-seal")
    report = squad.does(agendas={"first-hand-experience": {"kills": 1, "neophytes": 1}})
    force.fight(report, agendas=["first-hand-experience"], result="draw")
    force.answer(mentored=True, sigismunds_seal=True, mentors=2)
    assert (squad.xp, force.count(HONOUR)) == (5, 3)


def test_the_breviary_blesses_an_underdog_on_a_4(force):
    chaplain = force.recruit("Chaplain")
    chaplain.be_given("ancient-breviary")
    force.muster(chaplain)
    force.answer(breviary_underdog=True, ancient_breviary=4)
    assert [granted.perk.number for granted in force.perks] == ["blessings"]


def test_the_due_pays_a_loser_the_victor_bonus():
    force = sworn_to("precision-strike", book="tyrannic-war")
    squad = force.recruit("Crusader Squad")
    force.set_rp(2)
    with refused("not-allowed"):
        force.buy("god-emperors-due")
    force.fight(squad, result="loss", mission=force.rules.missions[0].name)
    force.answer(god_emperors_due=True)
    assert force.last_battle.victor_bonuses == 1
    assert any("the battle gave 0" in line.text for line in force.lines)


def test_edification_swaps_a_trait(force):
    squad = force.recruit("Crusader Squad")
    squad.be_given("service-studs")
    force.buy("dogmatic-edification", squad)
    force.answer(trait_table="black-templars-infantry", trait="hatreds-disciples")
    assert squad.honour_slugs == ["hatreds-disciples"]


def test_a_relic_weapon_needs_its_kind_of_weapon(force):
    squad = force.add(xp=6, weapons=["Bolt rifle", "Bolt pistol"])
    end_the_campaign(force, relic_fragments=12)
    force.buy("construct-a-reclaimed-relic", squad)
    offered = {option.slug for option in force.questions[0].options}
    assert not offered & {"beastpyre", "fist-of-balthus", "sword-of-the-lost-crusader"}
    force.answer(award="penitents-roar")
    assert [honour.weapon for honour in squad.honours] == ["Bolt pistol"]


def test_an_honour_guard_counts_towards_a_badge(force):
    heroes = force.recruit("Company Heroes")
    for _ in range(3):
        force.fight(heroes)
    end_the_campaign(force, honour_points=30)
    force.buy("bestow-a-battle-honour", heroes)
    force.answer(award="roused-to-fury")
    assert force.tracked("black-templars-badges") == ["puritanical-crusader"]


def test_a_mustered_champion_starts_afresh_in_the_next_campaign():
    force = sworn_to("precision-strike", anoint=True)
    champion = force.unit(force.serving[0])
    champion.be_given("master-of-arms")
    force.set(oathsworn_battles_left=0)
    force.muster(champion)
    force.answer(next_campaign=True, campaign="precision-strike")
    force.fight(champion)
    force.answer(virtue="epitome-of-piety")
    assert champion.honour_slugs == ["epitome-of-piety"]
    assert force.supply_limit - force.supply_used == 1000
    end_the_campaign(force)
    assert champion.removed


def test_a_champion_whose_campaign_is_over_leaves_after_his_battle():
    force = sworn_to("precision-strike", anoint=True)
    champion = force.unit(force.serving[0])
    force.muster(champion)
    force.buy("abandon-the-oathsworn-campaign")
    force.fight(champion)
    force.answer(virtue="master-of-arms")
    assert (force.serving, force.supply_limit) == ([], 1000)


def test_a_codicil_goes_with_an_abandoned_campaign(creed):
    creed.buy("devotional-codicil")
    creed.buy("abandon-the-oathsworn-campaign")
    assert not creed.tracked("devotional-codicil")


@pytest.mark.parametrize(
    ("third", "flagged"), [("monstrous-targets", ["too-many-agendas"]), ("reconsecration", [])]
)
def test_the_sceptres_extra_agenda_is_the_codexs(force, third, flagged):
    marshal = force.recruit("Marshal")
    squad = force.recruit("Crusader Squad")
    squad.be_given("sceptre-of-fallen-empires")
    agendas = ["headhunters", "critical-objectives", third]
    force.fight(marshal, squad, warlord=marshal.id, agendas=agendas)
    assert force.rules_flagged == flagged


def test_the_first_company_keeps_no_relic_or_double_xp(force):
    squad = force.recruit("Crusader Squad", xp=6)
    squad.be_given("holy-orb")
    force.fight(squad)
    end_the_campaign(force, honour_points=10)
    for requisition in ("appointed-to-the-household", "1st-company-promotion"):
        force.buy(requisition, squad)
        force.answer(datasheet=force.questions[0].options[0].slug)
    assert (force.perks, squad.has("RELIC BEARER")) == ([], False)


def test_a_trait_is_not_swapped_in_a_battle(force):
    squad = force.recruit("Crusader Squad").state
    problems = requisitions.hindrances(force.state, "dogmatic-edification", squad, mid_battle=True)
    assert [problem.rule for problem in problems] == ["mid-battle"]
