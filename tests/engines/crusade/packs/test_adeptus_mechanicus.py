import pytest

from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

CLAIM = "claim-legendary-archeotech"
AUGUR = "augur-of-the-first-reclamation"
STOCK = ("power-sources", "weapon-parts", "force-field-parts", "techno-arcana-parts")


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Adeptus Mechanicus")


@pytest.fixture
def priest(force):
    return force.recruit("Tech-Priest Dominus")


def stock(force):
    return [force.count(part) for part in STOCK]


def assemble_weapons(force, priest, *rolls):
    for roll in rolls:
        force.set(power_sources=1, weapon_parts=1)
        force.buy("assemble-archeotech", priest)
        force.answer(treasure=roll)


def test_three_wins_and_a_re_roll_make_a_treasure(force, priest):
    force.fight(priest)
    force.answer(search=5, part="power-source")
    force.fight(priest, agendas=["tech-scavengers"])
    force.answer(search=2, scavenged=True, part="roll", part_type=3)
    force.fight(priest)
    force.answer(search=6, part="power-source")
    assert stock(force) == [2, 0, 1, 0]

    force.buy("assemble-archeotech", priest)
    force.answer(treasure=2, re_roll=True, second_roll=6)

    assert (stock(force), force.requisition_points) == ([0, 0, 0, 0], 7)
    assert (priest.honour_slugs, priest.crusade_points, priest.honours) == (["technodermis"], 1, [])
    assert force.tracked("mechanicus-badges") == ["archeotech-questors"]


@pytest.mark.parametrize("collecting", [True, False])
def test_collecting_data_gives_up_the_parts_of_every_source(force, priest, collecting):
    priest.be_given("holy-acquisitor")
    if collecting:
        force.buy("collect-location-data")
        with refused("not-eligible"):
            force.buy("scan-for-legendary-archeotech")
    seals = {"break-the-seals": {"broken": 2, "sixes": 1}}
    force.fight(priest.does(agendas=seals), agendas=list(seals))
    if not collecting:
        force.answer(search=4, holy_acquisitor=6, part="power-source", part_2="power-source")
    assert (priest.xp, force.open_steps) == (3, [])
    assert (force.count("location-data"), stock(force)[0]) == ((1, 0) if collecting else (0, 2))


def test_a_failed_scan_costs_data_and_opens_no_agenda(force, priest):
    force.set(location_data=5)
    force.buy("scan-for-legendary-archeotech")
    force.answer(scan=4)
    assert force.count("location-data") == 4
    with refused("not-eligible"):
        force.fight(priest, agendas=[CLAIM])


def test_a_claim_spends_the_data_and_rolls_a_repeat_again(force, priest):
    force.set(location_data=5, legendary_archeotech=["syntaxik-charger"])
    force.buy("scan-for-legendary-archeotech")
    force.answer(scan=5)
    force.fight(priest, result="draw", agendas=[CLAIM])
    force.answer(marker="own", piece=3, piece_2=6)
    assert force.tracked("legendary-archeotech") == ["syntaxik-charger", AUGUR]
    assert (force.count("location-data"), force.tracked("archeotech-search")) == (0, None)


def test_a_piece_is_lent_for_one_battle_and_not_for_the_next(force, priest):
    force.set(legendary_archeotech=[AUGUR])
    force.buy("auto-sermon-of-deployment", priest)
    force.fight(priest)
    force.answer(search=1, augur_of_the_first_reclamation=4, part="power-source")
    assert (priest.honour_slugs, force.count("power-sources")) == ([], 1)
    with refused("not-allowed"):
        force.buy("auto-sermon-of-deployment", priest)
    force.fight(priest, result="loss")
    force.buy("auto-sermon-of-deployment", priest)
    assert (priest.honour_slugs, priest.crusade_points) == ([AUGUR], 0)


def test_one_treasure_of_a_type_is_equipped_and_all_are_worth_a_point(force, priest):
    assemble_weapons(force, priest, 2, 6)
    assert [held.name for held in priest.abilities] == ["Neural Jammer", "Stowed Digital Cannon"]
    force.buy("equip-an-archeotech-treasure", priest)
    assert [held.name for held in priest.abilities] == ["Stowed Neural Jammer", "Digital Cannon"]
    assert priest.crusade_points == 2


def test_remodulation_makes_two_treasures_into_one(force, priest):
    enginseer = force.recruit("Tech-Priest Enginseer")
    assemble_weapons(force, priest, 1)
    with refused("not-allowed"):
        force.buy("consecrated-remodulation", enginseer)
    assemble_weapons(force, priest, 1)
    force.buy("consecrated-remodulation", enginseer)
    force.answer(type="archeotech-techno-arcana", treasure=1)
    assert (priest.crusade_points, enginseer.honour_slugs) == (0, ["hagioscope"])


def test_reprogramming_owes_each_honour_again(force):
    rangers = force.recruit("Skitarii Rangers", xp=16, traits=[1, 2])
    force.buy("battleware-reprogramming", rangers)
    assert (rangers.honours, rangers.pending_honours, force.requisition_points) == ([], 2, 2)


def test_a_machine_savant_saves_a_vehicle(force, priest):
    priest.be_given("machine-savant")
    crawler = force.recruit("Onager Dunecrawler")
    force.fight(priest, crawler.falls(), result="loss")
    force.answer(machine_savant=True)
    assert crawler.pending_tests == 0
