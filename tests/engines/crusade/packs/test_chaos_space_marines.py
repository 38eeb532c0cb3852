import pytest

from crusade.engine import requisitions
from crusade.steps import units
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

GLORIES = ("personal-glory", "dark-god-glory", "warfleet-glory")
SCARS = ("fatigued", "disgraced", "battle-weary")


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Chaos Space Marines")


@pytest.fixture
def lord(force):
    return force.recruit("Chaos Lord")


def glory(force):
    return [force.count(one) for one in GLORIES]


def price(force, requisition_id):
    return requisitions.price(force.state, force.rules.requisition[requisition_id], None)


def test_a_win_and_a_failed_glory_agenda(force, lord):
    force.fight(lord)
    force.answer(chaos_points=2)
    force.buy("gain-glory")
    force.answer(personal_glory=4, warfleet_glory=1)
    assert glory(force) == [7, 3, 4]

    force.fight(lord, result="loss", agendas=["warlords-glory"])
    force.answer(chaos_points=1)
    force.buy("gain-glory")
    force.answer(warfleet_glory=1)

    assert (glory(force), force.count("chaos-points")) == ([3, 2, 4], 0)
    assert (force.requisition_points, price(force, "mortal-empowerment")) == (7, 2)


def test_a_favoured_discount_is_for_one_purchase_after_each_battle(force, lord):
    force.set(warfleet_glory=8)
    assert force.buy("increase-supply-limit").price == 0
    assert price(force, "legendary-veterans") == 3
    force.fight(lord, result="draw")
    assert price(force, "legendary-veterans") == 2


def test_a_tribute_cannot_raise_a_glory_past_six(force, lord):
    force.fight(force.recruit("Legionaries"))
    force.set(personal_glory=6, dark_god_glory=5, warfleet_glory=6, tribute_points=1)
    force.buy("a-fitting-tribute")
    force.buy("gain-glory")
    assert [(question.name, question.max) for question in force.questions] == [(GLORIES[1], 1)]
    force.answer(dark_god_glory=1)
    assert (glory(force), force.count("tribute-points")) == ([6, 6, 6], 1)


def test_a_glory_agenda_opens_daemon_weapons(force, lord):
    force.set(dark_god_glory=7)
    force.fight(lord, agendas=["glory-of-the-gods"])
    force.answer(glory_of_the_gods=["psychic-kills"], chaos_points=1)
    lord.take("award", award="zaall-the-wrathful")
    assert (lord.xp, lord.has("KHORNE"), force.count("dark-god-glory")) == (6, True, 6)


@pytest.mark.parametrize(("pacts", "level"), [(3, 4), (2, 3)])
def test_every_ritualist_must_pass_three_pacts(force, lord, pacts, level):
    counts = {force.recruit("Chosen"): 3, force.recruit("Havocs"): pacts}
    army = [unit.does(agendas={"blasphemous-ritual": {"pacts": n}}) for unit, n in counts.items()]
    force.fight(*army, agendas=["blasphemous-ritual"])
    force.answer()
    assert force.count("dark-god-glory") == level


def test_the_favoured_roll_for_honours(force, lord):
    chosen = force.recruit("Chosen")
    force.set(personal_glory=7, dark_god_glory=7, warfleet_glory=7)
    force.fight(lord.does(kills=1), chosen.does(kills=1), result="draw")
    force.answer(dark_destiny=6, boon_of_power_unit=[chosen], raiders_unit=[chosen])
    force.answer(boon_of_power=6, boon=[2, 1], unrivalled_raiders=6, honour_kind="trait")
    force.answer(trait_table="chaos-space-marines-infantry", trait="trusted-hounds")
    assert (lord.pending_honours, chosen.honour_slugs) == (1, ["scorpion-tail", "trusted-hounds"])


def test_unrivalled_raiders_choose_their_modifications(force, lord):
    chosen = force.add(weapons=["Boltgun"])
    force.set(warfleet_glory=7)
    force.fight(chosen.does(kills=1))
    force.answer(raiders_unit=[chosen], unrivalled_raiders=6, honour_kind="modification")
    force.answer(chosen_modifications=["1", "2"])
    assert [honour.weapon for honour in chosen.honours] == ["Boltgun"]


def test_the_forsaken_are_punished(force, lord):
    rival = force.recruit("Sorcerer")
    force.set(personal_glory=1, dark_god_glory=2, warfleet_glory=2)
    force.fight(lord.does(kills=2), result="loss")
    force.answer(pact_kills=2, circling_rivals=1, roll_off={lord: 2, rival: 5}, scar="fatigued")
    force.answer(dwindling_supplies=1, rp_lost=3, chaos_points=1)
    assert (lord.xp, lord.scar_slugs, rival.xp) == (3, ["fatigued"], 3)
    assert (force.requisition_points, glory(force)) == (3, [1, 1, 1])


def test_a_repeated_boon_makes_a_spawn_of_the_champion(force):
    lord = force.recruit("Chaos Lord", xp=16, owed=True)
    heir = force.recruit("Sorcerer")
    lord.be_given("fatigued")
    for _ in range(2):
        force.buy("roll-for-a-chaos-boon", lord)
        force.answer(boon=[1, 2])
    assert (lord.profile.datasheet, lord.xp, lord.pending_honours) == ("Chaos Spawn", 16, 2)
    assert (lord.honours, lord.scars, force.tracked("warband-champion")) == ([], [], heir.id)


@pytest.mark.parametrize(("choice", "rp", "is_lost"), [("raise", 4, False), ("lose", 5, True)])
def test_a_spawn_must_fit_in_the_supply_limit(force, choice, rp, is_lost):
    cultist = force.add(keywords=["CHARACTER"], points=10, xp=6, owed=True)
    force.add(points=990)
    cultist.be_given("unholy-speed")
    force.buy("roll-for-a-chaos-boon", cultist)
    force.answer(boon=[1, 1], spawn_supply=choice)
    assert (force.requisition_points, cultist.removed) == (rp, is_lost)


def test_a_fate_worse_than_death_saves_a_unit_with_nothing_left(force):
    chosen = force.recruit("Chosen")
    chosen.be_given(*SCARS)
    force.fight(chosen.falls())
    force.answer(fate_worse_than_death=True)
    assert (chosen.removed, chosen.profile.datasheet) == (False, "Chaos Spawn")
    assert force.requisition_points == 5


def test_ascension_keeps_the_boons_and_exchanges_what_a_prince_cannot_have(force):
    lord = force.recruit("Chaos Lord", xp=31)
    lord.be_given("unholy-speed", "mutant-form", "mantle-of-traitors", "fatigued")
    with refused("not-allowed"):
        force.buy("ascension-to-daemonhood", lord)
    lord.be_given("warp-stalker")
    force.buy("ascension-to-daemonhood", lord)
    force.answer(datasheet="heretic-astartes-daemon-prince-1")
    assert lord.honour_slugs == ["unholy-speed", "mutant-form", "warp-stalker"]
    assert (lord.pending_honours, lord.scars, lord.has("WARBAND CHAMPION")) == (1, [], True)


def test_a_sacrifice_shares_half_its_xp_and_cannot_wait(force, lord):
    sorcerer = force.recruit("Sorcerer")
    first = force.recruit("Warpsmith", xp=31)
    second = force.recruit("Dark Apostle", xp=31)
    force.buy("sacrifice-to-the-dark-gods", first)
    force.answer(share={lord: 10, sorcerer: 5})
    assert (lord.xp, sorcerer.xp, second.xp, first.removed) == (10, 5, 32, True)
    force.fight(sorcerer)
    with refused("not-allowed"):
        force.buy("sacrifice-to-the-dark-gods", second)


def test_mortal_empowerment_gives_one_boon(force):
    mob = force.recruit("Cultist Mob")
    force.fight(mob.does(kills=1))
    force.buy("mortal-empowerment", mob)
    force.answer(boon=[3, 3])
    assert mob.honour_slugs == ["eightfold-eyes"]
    with refused("not-allowed"):
        force.buy("mortal-empowerment", mob)


@pytest.mark.parametrize(("is_formed", "levels"), [(True, [3, 4, 4]), (False, [4, 4, 4])])
def test_agendas_raise_glory_only_once_the_warband_is_formed(force, is_formed, levels):
    if is_formed:
        force.recruit("Sorcerer")
    deeds = {"blasphemous-ritual": {"pacts": 3}, "claim-and-despoil": {"prize": 1, "home": 1}}
    force.fight(force.recruit("Chosen").does(agendas=deeds), agendas=list(deeds))
    if is_formed:
        force.answer()
    force.recruit("Chaos Lord")
    assert (glory(force), force.open_steps) == (levels, [])


def test_dark_destiny_sets_leadership_until_spawndom(force, lord):
    force.set(personal_glory=8)
    for _ in range(2):
        force.fight(lord.does(kills=1), result="draw")
        force.answer(dark_destiny=6)
    assert (units.leadership(force.state, lord.state, None), lord.crusade_points) == (5, 0)
    assert lord.honour_slugs == ["dark-destiny-leadership"]
    for _ in range(2):
        force.buy("roll-for-a-chaos-boon", lord)
        force.answer(boon=[1, 2])
    assert (lord.honour_slugs, lord.count("dark-destiny-honours")) == ([], 0)


def test_a_sacrificed_champion_is_succeeded(force):
    lord = force.recruit("Chaos Lord", xp=31)
    heir = force.recruit("Sorcerer")
    force.set(chaos_points=2)
    force.buy("sacrifice-to-the-dark-gods", lord)
    assert (force.tracked("warband-champion"), force.count("chaos-points")) == (heir.id, 0)


def test_another_character_is_named_warband_champion(force, lord):
    sorcerer = force.recruit("Sorcerer")
    force.buy("name-the-warband-champion", sorcerer)
    assert (sorcerer.has("WARBAND CHAMPION"), lord.has("WARBAND CHAMPION")) == (True, False)
