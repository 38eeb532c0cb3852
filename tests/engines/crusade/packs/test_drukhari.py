import pytest

from crusade.engine import muster, orders
from crusade.engine.tables import Record
from crusade.packs.drukhari import commorragh
from crusade.steps import answers
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

DEVIOUS = 3


def dice(code):
    """Such as A61: the table, then the D66."""
    return [1 if code[0] == "A" else 4, int(code[1]), int(code[2])]


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Drukhari")


def found(force, datasheet, trait=DEVIOUS):
    """Rivals: an Archon on B41, A11, A21; a Succubus on A31, A41, A51; and one on B21, B11, B31."""
    lord = force.recruit(datasheet)
    starts = {"i": (1, "A11", "A21"), "ii": (3, "A41", "A51"), "iii": (5, "B11", "B31")}
    given = {}
    for seat, (lord_type, second, third) in starts.items():
        given |= {f"type_{seat}": lord_type, f"home_{seat}": 1, f"trait_{seat}": trait}
        given |= {f"start_{seat}": dice(second), f"start_{seat}_2": dice(third)}
    force.answer(**given)
    return lord


@pytest.fixture
def lord(force):
    return found(force, "Succubus")


def territory(force, code):
    table, tens, ones = dice(code)
    return commorragh.territories(force)[(36 if table > 3 else 0) + (tens - 1) * 6 + ones - 1]


def hold(force, *codes):
    force.set(territories=[territory(force, code).id for code in codes])


def owner(force, code):
    return commorragh.owners(force).get(territory(force, code))


def powers(force):
    return [rival.number("power") for rival in force.tracked("rival-lords")]


def leave_only(force, *codes):
    """The Archon is the one rival, on these territories."""
    names = [territory(force, code).name for code in codes]
    force.set(
        rival_lords=force.tracked("rival-lords")[:1],
        rival_territories=[Record(name=name, values={"rival": "i"}) for name in names],
    )


def face_the_archon(force, *army, **given):
    """A loss with no claim, at equal Power."""
    leave_only(force, "A11", "A21", "A41")
    hold(force, "A52", "B52", "B62")
    force.fight(*army, result="loss")
    force.answer(claims=1, **given)


def test_two_battles_take_the_weapon_forge_from_a_rival(force, lord):
    assert powers(force) == [3, 3, 3]
    force.fight(lord)
    force.answer(claims=3, territory_you=dice("A61"), territory_you_2=dice("A12"))
    assert (force.count("power"), powers(force), force.open_steps) == (1, [2, 3, 3], [])

    force.fight(lord, result="loss")
    force.answer(dock=1, claims=3, territory_you=dice("A11"), attack_you=5, defence_i=3)
    force.answer(activity_i=4, activity_ii=5, assassination=[4, 4])
    force.answer(activity_iii=1, territory_iii=dice("B51"))

    assert force.tracked("districts") == ["weapon-forge", "dock"]
    assert (len(force.tracked("territories")), force.requisition_points, lord.xp) == (3, 6, 3)
    assert (powers(force), muster.crusade_points(force.state, [lord.state])) == ([2, 3, 4], 1)
    assert force.tracked("commorragh")[0] == Record(name="Weapon Forge", values={"you": 2})


def test_with_the_apps_dice_a_battle_stops_only_for_a_choice(force):
    lord = found(force, "Archon")
    hold(force, "A52", "B52", "B62")
    force.fight(lord, result="loss")
    pages = 0
    while force.open_steps:
        step = force.open_steps[0]
        pages += any(question.kind != "dice" for question in step.questions)
        force.club.write(answers.answered(step, {}, roll=lambda faces: 4))
    assert pages == 3


def test_new_rivals_roll_again_for_claimed_territories(force):
    force.recruit("Archon")
    given = {}
    for seat, start in {"i": "A1", "ii": "A2", "iii": "A4"}.items():
        given |= {f"type_{seat}": 1, f"home_{seat}": 1, f"trait_{seat}": 1}
        given |= {f"start_{seat}": dice(f"{start}1"), f"start_{seat}_2": dice(f"{start}2")}
    force.answer(**given | {"trait_i": 2, "start_ii": dice("A11")})
    force.answer(extra_i=dice("A61"), home_ii_of_5=1, extra_ii=dice("A23"), home_iii_of_4=4)
    assert [owner(force, code) for code in ("B41", "B42", "B46")] == ["i", "ii", "iii"]
    assert powers(force) == [2, 2, 2]


@pytest.mark.parametrize(("die", "holder"), [(3, "i"), (4, None)])
def test_a_tied_takeover_is_settled_by_another_die(force, lord, die, holder):
    force.fight(lord, result="loss")
    force.answer(claims=3, territory_you=dice("A11"), attack_you=4, defence_i=3, tie=die)
    assert owner(force, "A11") == holder


def test_a_rival_that_loses_its_last_territory_serves_and_others_rise(force, lord):
    leave_only(force, "A11")
    hold(force, "B51")
    force.fight(lord, result="loss")
    force.answer(claims=3, territory_you=dice("A11"), attack_you=3, defence_i=3)
    assert (force.supply_limit, powers(force)) == (1050, [])

    force.buy("serve-me-or-die")
    recruit = force.serving[-1]
    assert (recruit.name, recruit.xp, recruit.pending_honours) == ("Archon", 16, 2)
    with refused("not-allowed"):
        force.buy("serve-me-or-die")

    force.fight(lord, result="loss")
    force.answer(
        claims=1,
        new_rivals=1,
        type_i=3,
        home_i=2,
        trait_i=1,
        start_i=dice("A21"),
        start_i_2=dice("A22"),
    )
    assert [rival.name for rival in force.tracked("rival-lords")] == ["Succubus I"]


def test_a_powerless_rival_gives_up_its_territories_on_a_four(force, lord):
    leave_only(force, "A11", "A12")
    force.fight(lord, result="loss")
    force.answer(claims=3, territory_you=dice("A11"), attack_you=6, defence_i=1)
    force.buy("serve-me-or-die")
    force.answer(submission=4)
    assert (owner(force, "A12"), force.count("power")) == (None, 1)
    assert force.tracked("beaten-rivals") == []


def test_a_raid_that_takes_the_last_rp_takes_a_territory(force, lord):
    force.set_rp(0)
    face_the_archon(force, lord, activity_i=4, lost_of_3=3)
    assert (force.requisition_points, owner(force, "B62")) == (0, "i")


@pytest.mark.parametrize(("second_test", "holder"), [(2, None), (1, "i")])
def test_a_gang_war_costs_one_territory(force, lord, second_test, holder):
    wyches = force.recruit("Wyches")
    wracks = force.recruit("Wracks")
    face_the_archon(force, lord, activity_i=5, gangs=3)
    force.answer(out_of_action={wyches: 1}, scar="roll", scar_roll=1)
    scarred = {"scar": "roll", "scar_roll": 1} if holder else {}
    force.answer(out_of_action={wracks: second_test}, **scarred, lost_of_3=1)
    assert (owner(force, "A52"), len(force.tracked("territories"))) == (holder, 2)
    assert (wyches.xp, wracks.xp) == (1, 1)


def test_a_power_vacuum_raises_a_rival_that_rolls_at_once(force, lord):
    face_the_archon(force, lord, activity_i=2, territory_i=dice("A12"), newcomer_territories=1)
    starts = {"start_ii": dice("A61"), "start_ii_2": dice("A62"), "start_ii_3": dice("A63")}
    force.answer(type_ii=3, home_ii=1, trait_ii=6, **starts, activity_ii=1)
    assert len(commorragh.held_by(force, "ii")) == 4
    assert (force.requisition_points, force.open_steps) == (5, [])


def test_an_archon_thwarts_a_plot_for_one_rp(force):
    lord = found(force, "Archon")
    face_the_archon(force, lord, activity_i=6, response_i=["thwart"])
    assert (force.requisition_points, lord.xp, force.open_steps) == (5, 1, [])


def test_incubi_reroll_an_assassination(force, lord):
    incubi = force.recruit("Incubi")
    army = [lord.does(attached_to=incubi.id), incubi]
    face_the_archon(force, *army, activity_i=6, assassination=[1, 1], incubi_shrine=[6, 6])
    assert (lord.scars, force.open_steps) == ([], [])


def test_an_opportunist_rolls_twice_and_the_shadows_soften_it(force, lord):
    leave_only(force, "A11")
    hold(force, "B32", "B33", "B34")
    force.fight(lord.falls(scar_roll=1), result="loss")
    force.answer(claims=1, activity_i=2, response_i=["subtract"], activity_i_2=1)
    assert (len(commorragh.held_by(force, "i")), force.open_steps) == (1, [])


def test_the_lords_agendas_add_to_the_roll_and_choose_the_claim(force, lord):
    feats = {"demonstrate-superiority": {"feats": 3}, "sublime-agonies": {"first": 1, "second": 1}}
    force.fight(lord.does(agendas=feats), result="loss", agendas=list(feats))
    force.answer(claims=2, chosen_territory="pinion")
    assert (force.tracked("territories"), lord.xp) == (["pinion"], 6)
    assert not force.tracked("chooses-next-claim")


def test_feeding_the_city_rerolls_one_activity(force, lord):
    leave_only(force, "A11", "A21", "A41")
    hold(force, "A52", "B52", "B62")
    fed = {"to-feed-the-dark-city": {"destroyed": 3, "prizes": 2}}
    force.fight(lord.does(agendas=fed), result="loss", agendas=list(fed))
    force.answer(claims=1, activity_i=6, response_i=["reroll"], activity_i_2=4)
    assert (lord.xp, force.requisition_points, force.open_steps) == (5, 5, [])


def test_a_dead_lord_costs_territories(force, lord):
    heir = force.recruit("Archon")
    hold(force, "A61", "A62", "B51")
    lord.remove()
    force.answer(territories_lost=2, lost_of_3=3, lost_of_2=1)
    assert (force.tracked("ascendant-lord"), force.tracked("territories")) == (
        heir.id,
        ["shardbreak"],
    )


def test_twelve_districts_bring_vect(force, lord):
    heir = force.recruit("Archon")
    force.fight(lord, result="loss")
    force.answer(claims=1)
    leave_only(force, "A11")
    codes = [f"{table}{tens}2" for table in "AB" for tens in range(1, 7)]
    hold(force, *codes)
    force.buy("expansionist-plot")
    force.answer(territory_you=dice("A13"), kept_territory="shardbreak", price_of_success=3)
    assert (lord.removed, heir.has("ASCENDANT LORD")) == (True, True)
    assert (force.tracked("territories"), force.open_steps) == (["shardbreak"], [])
    assert force.tracked("drukhari-badges") == ["commorrite-overlord"]


def test_districts_give_xp_an_agenda_a_blessing_and_one_reroll(force, lord):
    scourges = force.recruit("Scourges with Shardcarbines")
    wracks = force.recruit("Wracks")
    leave_only(force, "A11")
    hold(force, "A32", "A42", "B12", "B22", "B42")
    usual = orders.agendas_allowed(force.state, [], [])
    force.muster(lord, scourges, wracks)
    force.answer(sprawl_slum=4, noble_spire=4, underdog=True)
    assert orders.agendas_allowed(force.state, [], []) == usual + 1
    assert orders.blessings_for(force.state, [], 0, 0) == 1
    assert muster.crusade_points(force.state, [lord.state]) == 3

    force.fight(scourges.does(kills=3), lord.falls(scar_roll=1), wracks.falls(scar_roll=1))
    force.answer(use_flesh_market=True, flesh_market=5)
    assert (scourges.xp, len(lord.scars), len(wracks.scars)) == (4, 0, 1)


def test_herding_two_units_pays_three_hunters_and_the_force(force):
    hunters = [force.recruit(name) for name in ("Wyches", "Wracks", "Reavers")]
    force.fight(*hunters, agendas=["herd-the-prey"])
    force.answer(prey=2)
    assert ([unit.xp for unit in hunters], force.requisition_points) == ([4, 4, 4], 7)


def test_a_succubus_rewards_killers_and_punishes_the_scarred(force, lord):
    wyches = force.recruit("Wyches")
    wracks = force.recruit("Wracks", xp=6)
    force.fight(wyches.does(kills=1), wracks.falls(scar_roll=1), result="loss")
    force.answer(claims=1)
    force.buy("patron-of-the-killing-arts", wyches)
    with refused("not-allowed"):
        force.buy("patron-of-the-killing-arts", wyches)
    force.buy("source-of-disappointment", wracks)
    assert (wracks.removed, wyches.xp, lord.xp) == (True, 1 + 3 + 1, 1)


def test_a_haemonculus_swaps_traits_for_chosen_ones(force):
    found(force, "Haemonculus")
    wracks = force.recruit("Wracks", xp=16)
    wracks.be_given("scabhide")
    force.buy("involuntary-procedures", wracks)
    force.answer(traits=["haemoxytes"])
    assert (wracks.honour_slugs, force.tracked("dark-deeds")) == (["haemoxytes"], ["elite"])


def test_a_unit_that_is_blooded_only_after_its_scar_is_no_disappointment(force):
    wracks = force.recruit("Wracks", xp=5)
    force.fight(wracks.falls(scar_roll=1))
    assert wracks.xp == 6
    with refused("not-allowed"):
        force.buy("source-of-disappointment", wracks)


def test_another_character_is_named_ascendant_lord(force, lord):
    archon = force.recruit("Archon")
    force.buy("name-the-ascendant-lord", archon)
    assert (archon.has("ASCENDANT LORD"), lord.has("ASCENDANT LORD")) == (True, False)


def test_a_lords_death_can_cost_every_territory(force, lord):
    hold(force, "A61", "A62")
    lord.remove()
    force.answer(territories_lost=2)
    assert (force.tracked("territories"), force.open_steps) == ([], [])
