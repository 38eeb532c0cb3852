import pytest

from crusade.engine import orders
from crusade.packs import chaos_knights
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused


@pytest.fixture
def force():
    force = Club(codexes=True).force(faction="Chaos Knights")
    force.answer(allegiance="infernal-house")
    return force


@pytest.fixture
def knight(force):
    return force.recruit("Knight Despoiler")


def standings(force):
    return [force.count(base) for base in ("dark-gods", "idolator-influence", "war-dog-domination")]


def win(force, *army, raised="dark-gods", **side):
    force.fight(*army, **side)
    force.answer(power_base=raised, first_other=6, second_other=6)


def make_a_pact(force, knight, **answers):
    force.buy("path-to-damnation", knight)
    force.answer(**answers)


def test_a_win_a_loss_and_dark_ambition_move_the_standings(force, knight):
    assert standings(force) == [3, 1, 3]
    sites = {"tear-down-the-false-gods": {"desecrated": 2}}
    force.fight(knight.does(agendas=sites), agendas=list(sites))
    force.answer(power_base="dark-gods", first_other=1, second_other=2)
    assert standings(force) == [5, 1, 2]

    force.fight(knight, result="loss")
    force.answer(setback=3, fallen=3)
    force.buy("dark-ambition")
    force.answer(levels=3)
    assert (standings(force), force.requisition_points) == ([1, 4, 2], 6)

    with refused("not-eligible"):
        knight.take("award", award="raking-talons")
    knight.take("award", award="spite-capacitors")
    assert knight.crusade_points == 2
    with refused("wrong-time"):
        force.buy("dark-ambition")


def test_only_a_war_dog_raises_its_standing_by_taking_the_prey(force, knight):
    dog = force.recruit("War Dog Karnivore")
    prey = {"malicious-hunt": {"prey": 1}}
    for hunter, standing in ((knight, 3), (dog, 4)):
        force.fight(hunter.does(agendas=prey), agendas=list(prey), result="draw")
        force.answer(setback=4)
        assert (hunter.xp, force.count("war-dog-domination")) == (4, standing)


def test_tyrannical_domination_pays_the_warlord(force, knight):
    force.fight(knight, warlord=knight.id, agendas=["tyrannical-domination"], result="draw")
    force.answer(objectives=3, setback=6)
    assert knight.xp == 4


def test_a_location_holds_one_offering_rolled_or_chosen(force):
    force.set(idolator_influence=3)
    knight = force.recruit("Knight Rampager", xp=16, owed=True)
    force.buy("roll-for-an-offering", knight)
    force.answer(location="legs-offerings", offering=4)
    assert (knight.honour_slugs, knight.pending_honours) == (["cruel-spikes"], 1)
    with refused("family-limit"):
        knight.take("award", award="runes-of-scorn")


def test_the_tyrantus_array_sleeps_below_aligned_interests(force, knight):
    knight.be_given("tyrantus-array")
    dormant = orders.agendas_allowed(force.state, [knight.state], ())
    force.set(idolator_influence=5)
    assert orders.agendas_allowed(force.state, [knight.state], ()) == dormant + 1


def test_vile_reworking_can_scar_at_wary(force, knight):
    force.set(idolator_influence=3)
    with refused("not-allowed"):
        force.buy("vile-reworking", knight)
    knight.be_given("ion-cowl")
    force.buy("vile-reworking", knight)
    force.answer(award="warp-optics", mishap=1, scar="roll-on-chaos-knights", scar_table_roll=4)
    assert (knight.honour_slugs, knight.scar_slugs) == (["warp-optics"], ["inadequate-offerings"])


def test_a_cursed_price_is_uncounted_and_neither_half_of_a_pact_can_be_lost(force, knight):
    knight.be_given("feral-machine-spirit", "miasmal-emissions")
    win(force, knight)
    make_a_pact(force, knight, pact=4, award="wrathful-aura", knights_scar=4, knights_scar_2=1)
    price = "crippled-actuators-cursed-price"
    assert (knight.scar_slugs[-1], knight.crusade_points) == (price, -1)
    with refused("permanent-scar"):
        force.buy("repair-and-recuperate", knight, scar=price)

    force.fight(knight.falls(), result="loss")
    force.answer(setback=6)
    [failure] = knight.failed_tests
    assert failure.scars
    assert not failure.honours


@pytest.mark.parametrize(("roll", "scars"), [(3, ["faltering-reactor"]), (4, [])])
def test_a_broken_pact_may_leave_an_ordinary_scar(force, knight, roll, scars):
    knight.be_given("wrathful-aura", "faltering-reactor-cursed-price")
    win(force, knight)
    make_a_pact(force, knight, broken_pact=roll, pact=3)
    assert (knight.honour_slugs, knight.scar_slugs) == ([], scars)


@pytest.mark.parametrize("scar", ["inadequate-offerings", "faltering-reactor"])
def test_a_scar_that_cannot_apply_is_rolled_again(force, knight, scar):
    knight.be_given("faltering-reactor-cursed-price", scar)
    force.answer(knights_scar=6)
    assert knight.scar_slugs == ["faltering-reactor-cursed-price", "tattered-panoply"]


def test_a_new_steed_keeps_the_record(force):
    knight = force.recruit("Knight Despoiler", xp=7)
    knight.be_given("warp-walker", "faltering-reactor-cursed-price")
    force.buy("a-new-steed", knight)
    force.answer(datasheet="knight-tyrant-1")
    assert (knight.profile.datasheet, knight.xp, knight.crusade_points) == ("Knight Tyrant", 7, 1)


def test_two_wins_and_aligned_interests_make_a_dread_baron(force, knight):
    win(force, knight)
    assert force.tracked("chaos-knights-badges") == []
    win(force, knight)
    assert force.tracked("chaos-knights-badges") == ["dread-baron"]


def test_a_full_card_cannot_drop_its_dark_boon(force):
    force.set(idolator_influence=3)
    knight = force.recruit("Chaos Acastus Knight Asterius", xp=6, owed=True)
    knight.be_given("wrathful-aura", "ion-cowl", "warp-optics")
    with refused("permanent-honour"):
        knight.take("award", award="cruel-spikes", replaces=knight.honours[0].id)


def test_the_outlook_asks_for_an_allegiance_and_then_says_what_is_still_shut():
    force = Club(codexes=True).force(faction="Chaos Knights")
    assert list(chaos_knights.what_comes_next(force.state)) == ["Choose an Allegiance."]
    force.answer(allegiance="dreadblades")
    outlook = list(chaos_knights.what_comes_next(force.state))
    assert "2 more in War Dog Domination would open Hunt Tactics." in outlook
