import pytest

from crusade.engine.tables import Record
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused


@pytest.fixture
def force():
    force = Club(codexes=True).force(faction="Imperial Knights")
    force.adjust(supply_limit=2000)
    return force


@pytest.fixture
def paladin(force):
    return recruit(force, "Knight Paladin")


def recruit(force, datasheet, pilot="questor-imperialis"):
    knight = force.recruit(datasheet)
    force.answer(new_pilot=pilot)
    return knight


def seat(force, knight, **values):
    """Make this the force's only pilot."""
    values = {"alignment": "questor-imperialis"} | {
        key.replace("_", "-"): value for key, value in values.items()
    }
    force.set(pilots=[Record(name="Sir Test", values=values, unit=knight.id)])


def is_scarred(force, knight, **answers):
    force.fight(knight.falls(scar="fatigued"), result="loss")
    force.answer(**answers)


def test_a_fourth_battle_lifts_a_quest_to_its_middle_reward(force, paladin):
    armigers = [recruit(force, "Armiger Warglaive") for _ in range(2)]
    force.set_rp(0)
    force.fight(paladin, warlord=paladin.id)
    force.answer(quest=["champions"], characters=1, warlord_slain=True)
    sallied = {"sally-forth": {"sallied": 1}}
    reports = [knight.does(agendas=sallied) for knight in (paladin, *armigers)]
    force.fight(*reports, agendas=list(sallied))
    force.answer(characters=1)
    force.fight(paladin)
    force.answer()
    assert (force.count("quest-tally"), armigers[0].xp) == (5, 3)

    force.buy("failure-is-not-an-option")
    assert force.requisition_points == 1
    force.fight(paladin)
    force.answer(warlord_slain=True)
    assert (force.count("chivalric-points"), force.tracked("chivalric-quest")) == (2, None)

    force.buy("allocate-a-chivalric-point")
    force.answer(pilot="pilot-1", mastery="mastery-of-obduracy")
    assert (paladin.crusade_points, paladin.tracked("level-of-honour")) == (1, "aspiring")
    assert force.tracked("imperial-knights-badges") == ["chivalric-champion"]


@pytest.mark.parametrize(
    ("quest", "answers", "tally"),
    [
        ("behemoths", {"behemoths": 2, "titanic": 1}, 4),
        ("pennants", {"markers": 1, "enemy_markers": 2}, 5),
        ("realm", {"centre_held": True, "enemy_zone": True}, 2),
    ],
)
def test_each_quest_has_its_own_tally(force, paladin, quest, answers, tally):
    force.fight(paladin, warlord=paladin.id)
    force.answer(quest=[quest], **answers)
    assert force.count("quest-tally") == tally


def test_a_failed_quest_dishonours_until_the_warlord_redeems_it(force, paladin):
    force.set(chivalric_quest="realm", quest_tally=3)
    redeemed = {"death-before-dishonour": {"redeemed": 1}}
    force.fight(paladin.does(agendas=redeemed), agendas=list(redeemed))
    assert force.tracked("dishonoured")
    force.fight(paladin.does(agendas=redeemed), agendas=list(redeemed), warlord=paladin.id)
    assert (force.tracked("dishonoured"), paladin.xp) == (False, 8)
    with refused("not-eligible"):
        force.fight(paladin, agendas=list(redeemed))


def test_a_scar_can_become_a_burden_and_the_third_kills_the_pilot(force, paladin):
    seat(force, paladin, points=4, mastery="mastery-of-joust")
    is_scarred(force, paladin, scar_or_burden=4, burden=1)
    is_scarred(force, paladin, scar_or_burden=6, burden=2, burden_2=3)
    assert paladin.scar_slugs == ["stain-of-dishonour", "bonded-in-shame"]
    assert paladin.crusade_points == -1

    is_scarred(force, paladin, scar_or_burden=5, new_pilot="freeblade")
    [heir] = force.tracked("pilots")
    assert (heir.values, heir.unit) == ({"alignment": "freeblade"}, paladin.id)
    assert (paladin.scar_slugs, paladin.honour_slugs) == ([], [])
    is_scarred(force, paladin, scar_or_burden=3)
    assert paladin.scar_slugs == ["fatigued"]


def test_a_pilot_takes_mastery_and_burden_to_a_new_knight(force, paladin):
    seat(force, paladin, points=4, mastery="mastery-of-clarion", bonded_in_shame=True)
    armiger = recruit(force, "Armiger Helverin")
    with refused("not-allowed"):
        force.buy("hand-of-the-sacristan", armiger)
    errant = recruit(force, "Knight Errant")
    force.buy("hand-of-the-sacristan", errant)
    assert (errant.xp, errant.honour_slugs) == (6, ["mastery-of-clarion"])
    assert (errant.scar_slugs, paladin.scar_slugs) == (["bonded-in-shame"], [])
    force.muster(paladin)
    assert force.asked == ["new-pilot"]


def test_a_mastery_on_a_card_is_its_pilots_and_outlives_the_knight(force, paladin):
    paladin.be_given("mastery-of-ambush")
    paladin.remove()
    armiger = recruit(force, "Armiger Helverin", pilot="pilot-1")
    assert armiger.honour_slugs == ["mastery-of-ambush"]


def test_an_armigers_pilot_stops_at_six_points(force):
    armiger = recruit(force, "Armiger Helverin")
    seat(force, armiger, points=5, mastery="mastery-of-ambush")
    force.set(chivalric_points=2)
    force.buy("allocate-a-chivalric-point")
    with refused("not-allowed"):
        force.buy("allocate-a-chivalric-point")


def test_autonomy_opens_any_mastery_to_a_pilot_who_takes_the_oath(force, paladin):
    seat(force, paladin, points=2, mastery="mastery-of-joust")
    force.buy("autonomy-in-exile")
    force.buy("oath-of-the-freeblade")
    force.answer(alignment="freeblade", mastery="mastery-of-mechanisms", burden=6)
    assert paladin.honour_slugs == ["mastery-of-mechanisms"]
    assert paladin.scar_slugs == ["desperate-for-redemption"]
    assert not force.tracked("autonomy-in-exile")


def test_an_esteemed_tutor_teaches_two_survivors(force, paladin):
    armigers = [recruit(force, "Armiger Warglaive") for _ in range(3)]
    force.set(chivalric_points=4)
    force.buy("allocate-a-chivalric-point")
    force.answer(pilot="pilot-1", mastery="mastery-of-tuition")
    for _ in range(3):
        force.buy("allocate-a-chivalric-point")
        force.answer(pilot="pilot-1")
    force.fight(paladin, *armigers)
    with refused("bad-answer"):
        force.answer(pupils=armigers)
    force.answer(pupils=armigers[:2])
    assert [armiger.xp for armiger in armigers] == [2, 2, 1]


@pytest.mark.parametrize(
    ("deeds", "answers", "xp"),
    [
        ({"break-their-will": {"chosen": 1}}, {"all_broken": True}, 3),
        ({"petitioned-for-aid": {"held": 1, "cleared": 1}}, {}, 4),
        ({"honour-must-be-satisfied": {"destroyed": 1, "early": 1}}, {}, 3),
    ],
)
def test_an_agenda_adds_to_the_tally(force, paladin, deeds, answers, xp):
    force.set(chivalric_quest="realm", quest_battles_left=3)
    force.fight(paladin.does(agendas=deeds), agendas=list(deeds))
    force.answer(**answers)
    assert (force.count("quest-tally"), paladin.xp) == (1, xp)


def test_a_burdened_knight_redeems_itself_but_not_an_abandoned_quest(force, paladin):
    seat(force, paladin, bonded_in_shame=True)
    force.set(chivalric_quest="realm", quest_battles_left=2)
    force.buy("abandon-the-quest")
    redeemed = {"death-before-dishonour": {"redeemed": 1}}
    force.fight(paladin.does(agendas=redeemed), agendas=list(redeemed))
    assert (paladin.scar_slugs, force.tracked("dishonoured")) == ([], True)


def test_a_warlord_that_is_lost_for_good_still_lifts_the_dishonour(force, paladin):
    force.set(dishonoured=True)
    redeemed = {"death-before-dishonour": {"redeemed": 1}}
    for scar in ("fatigued", "deep-scars", "crippling-damage"):
        paladin.be_given(scar)
        force.answer(**dict.fromkeys(force.asked, 1))
    report = paladin.falls() | paladin.does(agendas=redeemed)
    force.fight(report, agendas=list(redeemed), warlord=paladin.id)
    assert paladin.removed
    assert not force.tracked("dishonoured")
