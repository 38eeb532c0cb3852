import pytest

from crusade.engine import orders
from crusade.engine.tables import Record
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

CONTROL = "sub-sector-control"
COUNTER_AGENTS = 3


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Imperial Agents")


@pytest.fixture
def inquisitor(force):
    inquisitor = force.recruit("Inquisitor")
    force.answer(level="minoris", level_2="roll", level_3="extremis", level_roll=4)
    return inquisitor


def column(force, column_id):
    return [threat.values.get(column_id, 0) for threat in force.tracked("threats")]


def leave_one_threat(force, control=0, **changes):
    values = {"status": "uncovered", "score": 1, "time-limit": 3}
    values |= {"intrigue-goal": 5, "influence-goal": 5} | changes
    force.set(threats=[Record(name="The last", values=values)], sub_sector_control=control)


def roll_ones(force, twist=COUNTER_AGENTS, **answers):
    force.answer(intrigue_test=1, influence_test=1, twist=twist, **answers)


def test_one_battle_uncovers_and_thwarts_a_spy_network(force, inquisitor):
    force.fight(inquisitor, agendas=["clandestine-infiltration"])
    force.answer(
        infiltrated=True,
        uncover="threat-1",
        uncover_roll=3,
        plot=5,
        intrigue_test=2,
        influence_test=1,
        twist=5,
        random_threat=1,
    )
    force.answer(infiltration=2, delayed="threat-2")

    assert force.tracked("threats")[0].name == "Threat 1: Spy Network"
    assert column(force, "status") == ["thwarted", "hidden", "hidden"]
    assert (column(force, "time"), column(force, "time-limit")) == ([0, 0, 1], [3, 5, 7])
    assert (force.count(CONTROL), force.count("intrigue-points"), force.asked) == (1, 0, [])


def test_a_random_threat_grows_and_runs_out_of_time(force, inquisitor):
    force.set(influence_points=2)
    for twist in (1, 2):
        force.fight(inquisitor)
        roll_ones(force, twist, uncover="threat-3", uncover_roll=1, plot=1, random_threat=2)
    assert column(force, "status") == ["fulfilled", "hidden", "hidden"]
    assert (force.count(CONTROL), force.count("influence-points")) == (-2, 2)


def uncover_the_first(force, inquisitor):
    force.fight(inquisitor)
    roll_ones(force, uncover="threat-1", uncover_roll=6, plot=1, random_threat=1)


def test_an_ordinary_battle_takes_one_page(force, inquisitor):
    uncover_the_first(force, inquisitor)
    force.set(intrigue_points=2)
    force.fight(inquisitor)
    page = {"uncover": "threat-2", "uncover_roll": 6, "plot": 1, "thwart": "threat-2"}
    page |= {"split": False, "intrigue_test": 4, "influence_test": 1}
    page |= {"twist": 1, "random_threat": 4}
    assert force.asked == [name.replace("_", "-") for name in page]
    force.answer(**page)
    assert column(force, "status") == ["uncovered", "thwarted", "hidden"]
    assert (column(force, "score"), force.asked) == ([1, 2, 4], [])


def test_points_for_a_threat_that_stays_hidden_go_to_an_uncovered_one(force, inquisitor):
    uncover_the_first(force, inquisitor)
    force.set(influence_points=1)
    force.fight(inquisitor)
    roll_ones(force, uncover="threat-3", uncover_roll=1, plot=1, thwart="threat-3", random_threat=1)
    assert (column(force, "influence"), force.asked) == ([1, 0, 0], [])


def test_points_can_be_split_among_threats(force, inquisitor):
    uncover_the_first(force, inquisitor)
    force.set(intrigue_points=2)
    force.fight(inquisitor)
    page = {"uncover": "threat-2", "uncover_roll": 6, "plot": 1, "thwart": "threat-1"}
    roll_ones(force, **page, split=True, random_threat=1)
    force.answer(investigation="threat-3", thwart_now="threat-2")
    force.answer(intrigue="threat-1", intrigue_2="threat-2")
    assert (column(force, "investigation"), column(force, "intrigue")) == ([1, 0, 1], [1, 1, 0])


def test_a_chamber_is_refunded_if_no_plot_twist_comes(force, inquisitor):
    leave_one_threat(force, intrigue=4)
    force.buy("investigation-chamber")
    force.fight(inquisitor)
    force.answer(intrigue_test=1, influence_test=1)
    assert (force.requisition_points, force.tracked("chamber-ready")) == (7, False)


def test_each_brotherhood_relearns_once_a_battle(force):
    teams = [force.recruit("Deathwatch Kill Team") for _ in range(2)]
    for team in teams:
        team.be_given("brotherhood-of-veterans", "unwavering-enmity")
    for _ in range(2):
        force.fight(*teams)
        for team in teams:
            force.buy("use-brotherhood-of-veterans", team)
            team.be_given("unwavering-enmity")
            with refused("not-allowed"):
                force.buy("use-brotherhood-of-veterans", team)


def test_a_chosen_delay_saves_a_threat_once_an_operation(force, inquisitor):
    leave_one_threat(force, time=2)
    force.buy("investigation-chamber")
    force.fight(inquisitor)
    force.answer(intrigue_test=1, influence_test=1, chosen_twist="delaying-action")
    assert (column(force, "status"), column(force, "time")) == (["uncovered"], [2])
    with refused("not-allowed"):
        force.buy("investigation-chamber")


def test_influence_wins_an_asset_that_starts_the_next_operation(force, inquisitor):
    leave_one_threat(force, control=1, influence=2)
    force.fight(inquisitor)
    force.answer(intrigue_test=4, influence_test=3, twist=1, outcome_rp=2, award="secret-forces")
    assert (force.requisition_points, inquisitor.honour_slugs) == (8, ["secret-forces"])
    force.buy("begin-a-shadow-operation")
    force.answer(level="minoris", level_2="minoris", level_3="minoris")
    assert (force.count(CONTROL), force.count("influence-points")) == (0, 1)


def test_shameful_losses_scar_a_character(force, inquisitor):
    leave_one_threat(force, control=-1, time=2)
    force.fight(inquisitor)
    roll_ones(force, consequence="mark-of-shame")
    assert inquisitor.scar_slugs == ["mark-of-shame"]


def test_total_collapse_costs_even_a_unit_that_stayed_home(force, inquisitor):
    squad = force.recruit("Vigilant Squad")
    leave_one_threat(force, control=-6, time=2)
    force.fight(inquisitor)
    roll_ones(force, scar={inquisitor: "roll", squad: "roll"}, scar_roll={inquisitor: 1, squad: 2})
    assert (len(inquisitor.scars), len(squad.scars)) == (1, 1)


def test_assets_reroll_one_test_an_operation_and_any_twist(force, inquisitor):
    inquisitor.be_given("extreme-methods", "bound-entity", "master-of-spies")
    leave_one_threat(force)
    force.fight(inquisitor)
    roll_ones(force, bound_entity=True, intrigue_reroll=2)
    assert force.open_steps == []
    force.fight(inquisitor)
    roll_ones(force, master_of_spies=True, twist_2=4)
    assert (column(force, "intrigue-goal"), column(force, "influence-goal")) == ([6], [6])


def test_turning_puritan_strips_what_a_radical_had(force, inquisitor):
    inquisitor.be_given("extreme-methods", "bound-entity")
    assert inquisitor.has("RADICAL")
    inquisitor.be_given("intolerant-zeal")
    assert inquisitor.honour_slugs == ["intolerant-zeal"]
    assert (inquisitor.has("RADICAL"), inquisitor.has("PURITAN")) == (False, True)


def test_a_mandate_adds_an_agenda_and_is_repaid_if_that_scores(force, inquisitor):
    force.set(threats=[Record(name="Over", values={"status": "thwarted"})])
    force.buy("inquisitorial-mandate")
    allowed = orders.agendas_allowed(force.state, [inquisitor.state], [])
    kills = {"strategic-excruciation": {"others": 2, "characters": 1, "warlord": 1}}
    force.fight(inquisitor.does(agendas=kills), agendas=list(kills))
    force.answer(excruciation=3)
    assert allowed == force.rules.army.agendas + 1
    assert (force.requisition_points, force.count("intrigue-points"), inquisitor.xp) == (6, 4, 4)


def test_privateering_sells_points_from_the_pool_and_from_a_threat(force, inquisitor):
    force.recruit("Navigator")
    leave_one_threat(force, influence=2)
    force.set(intrigue_points=1)
    force.buy("privateering")
    force.answer(privateering="rp", point_lost="intrigue", plunder=2)
    assert (force.requisition_points, column(force, "influence")) == (7, [0])


def test_a_negotiated_modification_is_sold_by_a_void_trader(force, inquisitor):
    force.set(threats=[Record(name="Over", values={"status": "thwarted"})])
    inquisitor.be_given("void-trader")
    supply = force.supply_limit
    force.fight(inquisitor, agendas=["aggressive-negotiation"])
    force.answer(target_held=True, negotiation=1, negotiator=[inquisitor], prize="modification")
    force.answer(weapon=force.questions[0].options[0].slug, modifications=[1, 2])
    force.buy("use-void-trader", inquisitor)
    force.answer(bought="truesilver-weave")
    assert inquisitor.honour_slugs == ["void-trader", "truesilver-weave"]
    assert force.supply_limit == supply + 50


def test_a_kill_team_keeps_the_vigil_is_forged_and_relearns(force):
    team = force.recruit("Deathwatch Kill Team")
    team.be_given("brotherhood-of-veterans", "tenacious-hunters")
    force.fight(team, agendas=["long-vigil"])
    force.answer(zone_clear=True, tenacious_hunters=True)
    assert (team.xp, force.count("influence-points")) == (2, 2)
    with refused("not-allowed"):
        force.buy("forge-kill-team", team)
    force.recruit("Watch Master")
    force.answer(level="minoris", level_2="minoris", level_3="minoris")
    force.buy("forge-kill-team", team)
    force.buy("use-brotherhood-of-veterans", team)
    assert (team.times_marked, team.pending_honours) == (1, 1)


def test_a_retinue_is_crafted_only_for_a_hardened_agent(force, inquisitor):
    retinue = force.recruit("Inquisitorial Agents")
    with refused("not-allowed"):
        force.buy("crafted-for-battle", retinue)
    inquisitor.adjust(xp=16)
    force.buy("crafted-for-battle", retinue)
    assert (retinue.xp, retinue.pending_honours) == (6, 1)


def test_survivors_pay_for_their_traits_and_assets(force, inquisitor):
    force.set(threats=[Record(name="Over", values={"status": "thwarted"})])
    retinue = force.recruit("Inquisitorial Agents")
    breachers = force.recruit("Imperial Navy Breachers")
    inquisitor.be_given("clandestine-investigator", "highly-placed-ally", "intolerant-zeal")
    retinue.be_given("ruthless-interrogators", "devotion-to-the-throne")
    breachers.be_given("bridgehead-specialists")
    force.fight(inquisitor, retinue, breachers, warlord=inquisitor.id)
    force.answer(
        ruthless_interrogators=True,
        bridgehead=True,
        devotion=6,
        deep_bridgehead=True,
        bridgehead_roll=3,
        devotion_point="influence",
        investigator=True,
        investigator_roll=4,
        ally=4,
    )
    assert (force.count("investigation-points"), force.count("influence-points")) == (2, 2)
    assert force.requisition_points == 8


def test_a_blow_that_takes_a_creeds_trait_takes_its_asset(force, inquisitor):
    force.set(threats=[Record(name="Over", values={"status": "thwarted"})])
    inquisitor.be_given("extreme-methods", "bound-entity")
    force.fight(inquisitor.falls(honour=inquisitor.honours[0].id))
    assert (inquisitor.honour_slugs, inquisitor.has("RADICAL")) == ([], False)


def test_a_masterful_execution_gives_two_characters_different_assets(force, inquisitor):
    navigator = force.recruit("Navigator")
    leave_one_threat(force, control=6, intrigue=4)
    force.fight(inquisitor)
    roll_ones(force, outcome_rp=4, asset_takers=[inquisitor, navigator])
    force.answer(award={inquisitor: "void-trader"})
    with refused("bad-answer"):
        force.answer(award={navigator: "void-trader"})
    force.answer(award={navigator: "secret-forces"})
    assert (force.requisition_points, navigator.honour_slugs) == (10, ["secret-forces"])
