import pytest

from crusade.engine import facts
from crusade.packs import catalogue
from crusade.packs.dark_angels import what_comes_next
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

HONOUR = "honour-points"
COMPLETED = "oathsworn-campaigns-completed"
BEGIN = "begin-an-oathsworn-campaign"
END = "end-the-oathsworn-campaign"
CAPTURE = ["capture-the-fallen"]


def sworn_to(campaign):
    force = Club(codexes=True).force(faction="Dark Angels")
    force.answer(campaign=campaign)
    force.adjust(supply_limit=1000)
    return force


def end_and_offer(force):
    """End the campaign with no Honour points, and give the campaigns that can follow it."""
    force.set(oathsworn_battles_left=0, honour_points=0)
    force.buy(END)
    force.buy(BEGIN)
    return {option.value for option in force.questions[0].options}


@pytest.fixture
def force():
    """One that has just begun the hunt."""
    force = sworn_to("secrets-of-the-unforgiven")
    force.set(oathsworn_campaigns_completed=1)
    end_and_offer(force)
    force.answer(campaign="hunt-the-fallen")
    return force


@pytest.fixture
def captain(force):
    return force.recruit("Captain in Terminator Armour")


@pytest.fixture
def at_bay(force):
    force.set(the_hunt="capture-the-fallen", oathsworn_battles_left=1)


def test_a_hunt_makes_a_master_of_the_deathwing_and_bars_belial(force, captain):
    chaplain = force.recruit("Chaplain")
    force.fight(captain, points_limit=2000, agendas=["a-trail-uncovered"])
    force.answer(clues=["objective", "warlord"])
    assert force.count(HONOUR) == 7
    assert list(what_comes_next(force)) == [
        "Complete Pursuit Across Worlds next, or the trail is lost."
    ]
    with refused("not-eligible"):
        force.fight(captain, agendas=CAPTURE)
    force.fight(captain, result="loss", agendas=["pursuit-across-worlds"])
    force.answer(pursued=True)
    assert force.count(HONOUR) == 12
    force.fight(captain, chaplain, warlord=captain.id, points_limit=2000, agendas=CAPTURE)
    force.answer(captured=True)
    assert (force.count(HONOUR), force.count("fallen-captured")) == (25, 1)
    assert list(what_comes_next(force)) == ["The Fallen is captured."]
    assert chaplain.tracked("saw-a-capture")

    assert force.buy("rite-of-honour", captain).price == 0
    force.answer(slew_a_character=True)
    assert captain.xp == 3 + 8
    force.buy(END)
    force.buy("bestow-a-battle-honour", captain)
    force.answer(award="master-of-the-deathwing")
    assert (force.count(HONOUR), force.count(COMPLETED)) == (5, 3)
    assert force.tracked("dark-angels-badges") == ["ritesworn-inductee"]
    assert force.recruit("Belial").removed


def test_a_hunt_needs_the_secrets_and_another_campaign_and_then_two_more():
    force = sworn_to("secrets-of-the-unforgiven")
    offers = []
    for campaign in ("for-the-lion", "hunt-the-fallen", "for-the-lion", "precision-strike"):
        offers.append("hunt-the-fallen" in end_and_offer(force))
        force.answer(campaign=campaign)
    offers.append("hunt-the-fallen" in end_and_offer(force))
    assert offers == [False, True, False, False, True]


@pytest.mark.parametrize(
    ("stage", "given"),
    [("a-trail-uncovered", {"clues": ["objective"]}), ("pursuit-across-worlds", {})],
)
def test_a_failure_ends_the_hunt_without_completing_it(force, captain, stage, given):
    force.set(the_hunt=stage)
    force.fight(captain, agendas=[stage])
    force.answer(**given)
    assert list(what_comes_next(force)) == ["The trail is lost."]
    with refused("not-allowed"):
        force.buy("penitents-hope")
    with refused("not-eligible"):
        force.buy("enduring-duty")
    force.buy(END)
    assert (force.count(HONOUR), force.count(COMPLETED)) == (2, 2)


def test_penitents_hope_gives_one_more_attempt_in_ten_battles(force, captain, at_bay):
    force.fight(captain, agendas=CAPTURE)
    force.answer(captured=False)
    force.buy("penitents-hope")
    force.fight(captain, agendas=CAPTURE)
    force.answer(captured=False)
    assert force.count("battles-before-another-penitents-hope") == 9
    with refused("not-eligible"):
        force.buy("penitents-hope")


def test_a_suspended_hunt_borrows_a_bonus_agenda_for_one_battle(force, captain, at_bay):
    force.buy("suspend-the-hunt")
    force.answer(campaign="for-the-lion")
    assert list(what_comes_next(force)) == ["The hunt resumes after the next battle."]
    force.fight(captain, result="loss", agendas=["instruments-of-vengeance"])
    force.answer(by_warlord=2, by_deathwing=1)
    assert (force.count(HONOUR), force.count("oathsworn-battles-left")) == (4, 1)
    assert force.tracked("oathsworn-campaign") == "hunt-the-fallen"
    force.buy("abandon-the-oathsworn-campaign")
    assert force.tracked("the-hunt") is None


def test_named_characters_join_the_inner_circle_for_no_crusade_points(force):
    sammael = force.recruit("Sammael")
    assert (sammael.honour_slugs, sammael.crusade_points) == (["master-of-the-ravenwing"], 0)
    assert force.count("inner-circle-promotions") == 0


def test_a_force_that_takes_the_codex_seats_its_named_characters():
    force = Club(codexes=True).force()
    lazarus = force.recruit("Lazarus")
    force.write(facts.FactionSet, faction="Dark Angels", codex=catalogue.copy_of("dark-angels"))
    force.answer(campaign="none")
    assert lazarus.honour_slugs == ["keeper-of-the-unseen-ritual"]


def test_the_deadliest_unit_the_stoic_and_the_watchers_give_honour():
    force = sworn_to("for-the-lion")
    squad = force.recruit("Intercessor Squad")
    master = force.recruit("Lieutenant")
    master.be_given("master-of-watchers")
    reports = [unit.does(kills=3) for unit in (squad, master)]
    force.fight(*reports, result="loss", agendas=["slay-the-unrighteous"])
    force.answer(deadliest=squad, master_of_watchers=3)
    force.buy("exemplars-of-stoicism", squad)
    assert (squad.xp, master.xp, force.count(HONOUR)) == (8, 2, 7)


@pytest.mark.parametrize(("corners", "xp"), [(2, 1), (3, 3)])
def test_encircling_takes_three_corners(corners, xp):
    force = sworn_to("secrets-of-the-unforgiven")
    force.buy("secret-quest")
    riders = [force.recruit("Outrider Squad", f"Riders {number}") for number in range(corners)]
    reports = [unit.does(agendas={"encircle-the-foe": {"corner": 1}}) for unit in riders]
    force.fight(*reports, agendas=["encircle-the-foe"])
    assert {unit.xp for unit in riders} == {xp}


def test_veteran_initiates_is_for_new_deathwing_infantry_once(force):
    terminators = force.recruit("Terminator Squad")
    force.buy("veteran-initiates", terminators)
    assert (terminators.xp, terminators.pending_honours) == (6, 1)
    for unit in (terminators, force.recruit("Land Raider")):
        with refused("not-allowed"):
            force.buy("veteran-initiates", unit)


def test_a_thunderhawk_is_of_the_ravenwing(force):
    assert force.recruit("Thunderhawk Gunship").has("RAVENWING")
