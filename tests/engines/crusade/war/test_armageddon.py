import pytest

from crusade.engine.war import phases
from crusade.packs import catalogue, wars
from crusade.steps import answers
from tests.engines.crusade.club import CHARACTER
from tests.engines.crusade.war.club import WarClub
from warledger.core.facts import Refused
from warledger.core.names import by_id

RULES = wars.rules_of("armageddon")
STRATEGIC = "strategic-points"
CAMPAIGN = "campaign-points"
SUPPLY = "increase-supply-limit"
# By the id of each goal or perk: the goal that leads to it, and whether by success.
ROUTES = {}
for earlier in RULES.goals:
    for succeeded, outcome in ((True, earlier.success), (False, earlier.failure)):
        ROUTES[outcome.goal] = ROUTES[outcome.upgrade] = (earlier, succeeded)


@pytest.fixture
def club():
    club = WarClub("armageddon")
    club.forces = club.enlist("Gatebreakers", "Desecrators", "Marauders")
    club.declare()
    return club


def reach(club, entry_id):
    """End phases until an alliance has this goal or perk. Gives its force."""
    if entry_id in ROUTES:
        goal, succeeded = ROUTES[entry_id]
        reach(club, goal.id)
        club.adjust_score(goal.alliance, STRATEGIC, int(succeeded))
        club.end_phase()
    else:
        goal = RULES.goal[entry_id]
    return club.forces[list(RULES.alliance).index(goal.alliance)]


def fight(force, *units, **more):
    """Against a guest, up to the questions that follow the battle."""
    force.fight(*(units or [force.squad]), **more)
    step, *_ = force.open_steps
    role = "defender" if more.get("mission") == "Breakout" else "attacker"
    force.club.write(answers.answered(step, {"role": role}, roll=None))


def end_with(club, *points):
    for alliance, amount in zip(RULES.alliance, points, strict=True):
        club.adjust_score(alliance, STRATEGIC, amount)
    return club.end_phase()


def tracked(club, tracker_id):
    return [force.tracked(tracker_id) for force in club.forces]


def test_example_a_an_underdog_desecrates_the_field_and_is_rewarded(club):
    force = reach(club, "rewards-of-success")
    squad = force.add(xp=10)
    squad.be_given("warp-hardened-veterans")
    force.set_rp(3)
    fight(
        force,
        squad.does(kills=1, marked=True, agendas={"assassinate": {"warlord": 1}}),
        mission="Veil Between Worlds",
        agendas=["assassinate", "tactical-agendas"],
        blessings=["to-the-victor-the-spoils", "tempered-in-the-fires-of-war"],
        guest_points=13,
    )
    assert force.asked == ["vile-rituals", "tactical-agendas", "rewards-of-success"]
    force.answer(
        vile_rituals=True,
        tactical_agendas=["duel-of-honour"],
        rewards_of_success=5,
        duel_of_honour_how="melee",
        duel_of_honour=[squad],
    )
    assert (squad.xp, squad.rank, squad.pending_honours) == (24, "battle-hardened", 1)
    assert (force.requisition_points, force.count(STRATEGIC)) == (8, 6)
    assert club.scores(STRATEGIC) == [0, 6, 0]
    assert squad.tracked("armageddon-campaign-badge")


def test_example_b_a_tied_last_phase_goes_to_campaign_points(club):
    gatebreaker, *_ = club.forces
    end_with(club, 11, 10, 7)
    assert (club.scores(STRATEGIC), club.scores(CAMPAIGN)) == ([0, 0, 0], [1, 0, 0])
    goals = ["reclaim-the-lost-hives", "corrupt-the-fire-wastes", "escalation"]
    assert tracked(club, "narrative-goal") == goals
    gatebreaker.buy(SUPPLY)
    assert gatebreaker.supply_limit == 1250

    second = end_with(club, 12, 12, 5)
    assert "The lead is shared, so every alliance fails in its goal." in second.count
    assert club.scores(CAMPAIGN) == [1, 0, 0]
    goals = ["light-in-the-dark", "the-dark-gods-demand", "bloodied-but-unbowed"]
    assert tracked(club, "narrative-goal") == goals
    gatebreaker.buy(SUPPLY)
    assert gatebreaker.supply_limit == 1450

    end_with(club, 5, 6, 10)
    assert club.scores(CAMPAIGN) == [1, 0, 1]
    goals = ["shatter-the-red-angels-gate", "warp-made-manifest", "endless-war"]
    assert tracked(club, "narrative-goal") == goals
    assert tracked(club, "extra-command-points") == ["1", None, "1"]

    last = end_with(club, 15, 15, 9)
    assert club.scores(CAMPAIGN) == [1, 0, 1]
    assert last.count[-1] == "Among those tied the most campaign points is 1, for the Gatebreakers."
    assert phases.verdict(club.war) == "The Gatebreakers won the war."
    for tracker_id in ("narrative-goal", "alliance-perk", "extra-command-points"):
        assert tracked(club, tracker_id) == [None, None, None]


def test_the_last_phase_alone_decides_the_war(club):
    for _ in range(3):
        end_with(club, 30, 0, 0)
    end_with(club, 0, 0, 1)
    assert phases.verdict(club.war) == "The Marauders won the war."


def test_two_alliances_can_draw_though_one_is_empty():
    club = WarClub("armageddon")
    _, bystander = club.enlist("Marauders", "Gatebreakers")
    club.declare("desecrators", "marauders")
    fight(bystander)
    for _ in range(4):
        club.end_phase()
    assert phases.verdict(club.war).startswith("The war was drawn between the Desecrators and")
    assert (bystander.open_steps, bystander.count(STRATEGIC)) == ([], 0)
    assert (bystander.trackers, bystander.squad.trackers) == ({}, {})


@pytest.mark.parametrize(("adjustment", "shown"), [(-2, "0 CP"), (7, "7 CP")])
def test_command_points_follow_whatever_an_officer_has_adjusted(club, adjustment, shown):
    club.adjust_score("gatebreakers", CAMPAIGN, adjustment)
    for _ in range(3):
        club.end_phase()
    tables = {table.title: table for table in club.war.tables}
    assert tables["Extra Command points"].rows[0].cells == (shown,)


def test_an_adjustment_in_the_last_phase_reaches_each_members_reminder(club):
    end_with(club, 5, 0, 0)
    club.end_phase()
    club.end_phase()
    club.forces += club.enlist("Gatebreakers")
    club.adjust_score("gatebreakers", CAMPAIGN, 1)
    club.adjust_score("marauders", CAMPAIGN, 1)
    assert tracked(club, "extra-command-points") == ["2", None, "1", "2"]

    club.adjust_score("marauders", CAMPAIGN, -1)
    club.forces += club.enlist("Gatebreakers")
    assert tracked(club, "extra-command-points") == ["2", None, None, "2", "2"]


def test_the_book_tells_each_goal_perk_and_badge_as_the_war_does():
    trackers = by_id(catalogue.load("armageddon").trackers)
    lasting = [perk for perk in RULES.upgrades if perk.for_the_phase]
    for tracker_id, entries in (("narrative-goal", RULES.goals), ("alliance-perk", lasting)):
        options = [(one.id, one.name, one.effect) for one in trackers[tracker_id].options]
        assert options == [(entry.id, entry.name, entry.effect) for entry in entries]
    assert by_id(trackers["armageddon-badges"].options).keys() == by_id(RULES.badges).keys()
    assert (len(RULES.goals), len(RULES.upgrades), len(RULES.badges)) == (18, 30, 9)


@pytest.mark.parametrize("goal", [goal.id for goal in RULES.goals if not goal.question])
def test_a_goal_that_is_met_by_winning_asks_nothing(club, goal):
    force = reach(club, goal)
    for result in ("win", "draw", "loss"):
        fight(force, result=result)
    assert (force.open_steps, force.count(STRATEGIC), sum(club.scores(STRATEGIC))) == ([], 5, 5)


@pytest.mark.parametrize("goal", [goal.id for goal in RULES.goals if goal.question])
def test_a_loser_can_meet_any_other_goal(club, goal):
    force = reach(club, goal)
    for is_met in (True, False):
        fight(force, force.add().does(kills=1), force.add(), force.add(), result="loss")
        assert force.asked == [goal]
        force.answer(**{goal: is_met})
    assert (force.count(STRATEGIC), sum(club.scores(STRATEGIC))) == (5, 5)


@pytest.mark.parametrize(
    ("goal", "survivors"),
    [
        ("reclaim-the-lost-hives", 1),
        ("corrupt-the-fire-wastes", 2),
        ("escalation", 2),
        ("bloodied-but-unbowed", 0),
        ("vile-rituals", 3),
    ],
)
def test_an_army_with_too_few_survivors_or_no_kill_is_not_asked(club, goal, survivors):
    force = reach(club, goal)
    fight(force, force.squad.falls(6), *(force.add() for _ in range(survivors)), result="loss")
    assert (force.asked, force.count(STRATEGIC)) == ([], 0)


def test_an_aircraft_cannot_reclaim_a_hive(club):
    force = reach(club, "reclaim-the-lost-hives")
    fight(force, force.squad, force.add(keywords=["AIRCRAFT"]))
    assert force.asked == []


@pytest.mark.parametrize(("kills", "points"), [(0, 0), (1, 5)])
def test_forgotten_relics_go_by_the_xp_before_the_battle(club, kills, points):
    force = reach(club, "forgotten-relics")
    fight(force, force.add(xp=1).does(kills=kills), force.squad.does(kills=3, marked=True))
    assert (force.asked, force.count(STRATEGIC)) == ([], points)


def test_light_in_the_dark_says_what_the_army_lost(club):
    force = reach(club, "light-in-the-dark")
    fight(force, force.squad, force.add(points=120).falls(6))
    assert force.questions[0].label.endswith("Yours were worth 120.")


@pytest.mark.parametrize("perk", [perk.id for perk in RULES.upgrades if perk.for_the_phase])
def test_a_perk_is_shown_on_the_force_for_one_phase(club, perk):
    force = reach(club, perk)
    assert force.tracked("alliance-perk") == perk
    club.end_phase()
    assert (force.tracked("alliance-perk") != perk, force.perks) == (True, [])


def test_a_force_that_changes_sides_changes_its_goal_and_perk(club):
    force = reach(club, "resurgent-morale")
    club.join(force, "Marauders")
    force.buy(SUPPLY)
    assert (force.supply_limit, force.tracked("narrative-goal")) == (1200, "escalation")


def test_impenetrable_wall_adds_to_a_mark(club):
    force = reach(club, "impenetrable-wall")
    fight(force, force.squad.does(marked=True))
    assert force.squad.xp == 5


@pytest.mark.parametrize(
    ("entry", "goal", "xp"),
    [
        ("strengthen-the-imperator-line", "strengthen-the-imperator-line", 4),
        ("impenetrable-wall", "raze-the-monoliths", 5),
    ],
)
def test_a_late_report_has_the_goal_and_perk_of_its_own_phase(club, entry, goal, xp):
    force = reach(club, entry)
    half = force.fight(force.squad.does(marked=True))
    club.story.remove(half)
    club.state = club.fold(club.story)
    fought_in = end_with(club, 1, 0, 0).number

    club.write(half)
    force.answer(role="attacker", **{goal: True})
    assert (force.squad.xp, club.scores(STRATEGIC)) == (xp, [0, 0, 0])
    assert club.war.phases[fought_in - 1].final_scores["gatebreakers"][STRATEGIC] == 6


@pytest.mark.parametrize(("roll", "rp"), [(3, 6), (4, 7)])
def test_rewards_of_success_need_a_four(club, roll, rp):
    force = reach(club, "rewards-of-success")
    fight(force)
    force.answer(rewards_of_success=roll)
    assert force.requisition_points == rp


@pytest.mark.parametrize(
    ("perk", "keyword"), [("faith-rewarded", "CHARACTER"), ("overwhelming-numbers", "BATTLELINE")]
)
def test_some_units_gain_xp_for_ending_on_the_battlefield(club, perk, keyword):
    force = reach(club, perk)
    standing, fallen, escaped = (force.add(keywords=[keyword]) for _ in range(3))
    army = (standing, fallen.falls(6), escaped, force.squad)
    fight(force, *army, mission="Breakout", result="loss")
    force.answer(escaped=[escaped])
    assert [unit.xp for unit in (standing, fallen, escaped, force.squad)] == [2, 1, 1, 1]


def test_spoils_of_victory_open_antiquity_relics_alone(club):
    force = reach(club, "spoils-of-victory")
    leader = force.add(xp=6, keywords=CHARACTER, owed=True)
    with pytest.raises(Refused, match="Legendary"):
        leader.take("relic", relic="vengeance-totem")
    leader.take("relic", relic="riftwalkers-astrolabe")
    assert leader.honour_slugs == ["riftwalkers-astrolabe"]


@pytest.mark.parametrize(
    ("results", "prices"),
    [(["draw"], [0, 1]), (["loss", "loss"], [0, 1]), (["loss", "win"], [1, 1]), ([], [1, 1])],
)
def test_blunted_momentum_cheapens_one_purchase_before_the_next_battle(club, results, prices):
    force = reach(club, "blunted-momentum")
    for result in results:
        fight(force, result=result)
    assert [force.buy(SUPPLY).price for _ in range(2)] == prices


def test_commit_the_reserves_gives_new_units_xp(club):
    force = reach(club, "commit-the-reserves")
    recruits = [force.add(), force.add(keywords=["BATTLELINE"], owed=True)]
    assert [(unit.xp, unit.pending_honours) for unit in recruits] == [(3, 0), (6, 1)]
    club.end_phase()
    assert force.add().xp == 0


def test_a_new_champion_takes_its_traits_afresh_and_one_more(club):
    _, force, _ = club.forces
    lord = force.add(xp=6, keywords=CHARACTER)
    lord.be_given("footsloggers")
    reach(club, "a-new-champion-rises")
    force.answer(new_champion=[lord], trait_roll=4, trait_roll_2=6)
    assert (lord.xp, lord.honour_slugs) == (6, ["stalwarts", "warp-hunters"])


@pytest.mark.parametrize(
    ("alliance", "victories", "successes", "earned"),
    [
        ("gatebreakers", 6, 4, 3),
        ("gatebreakers", 6, 3, 2),
        ("desecrators", 6, 3, 3),
        ("desecrators", 5, 3, 2),
        ("desecrators", 1, 4, 0),
        ("marauders", 6, 3, 3),
        ("marauders", 4, 1, 1),
    ],
)
def test_a_badge_needs_both_points_and_goals(club, alliance, victories, successes, earned):
    force = club.forces[list(RULES.alliance).index(alliance)]
    for _ in range(victories):
        fight(force)
    for phase in range(4):
        assert force.tracked("armageddon-badges") == []
        club.adjust_score(alliance, STRATEGIC, int(phase < successes))
        club.end_phase()
    badges = [badge.id for badge in RULES.badges if badge.alliance == alliance]
    assert force.tracked("armageddon-badges") == badges[:earned]


def test_a_correction_of_the_first_phase_changes_the_goals_and_perks(club):
    gatebreaker, desecrator, _ = club.forces
    first = club.battle(gatebreaker, desecrator)
    club.end_phase()
    gatebreaker.buy(SUPPLY)

    club.correct(first, *club.sides(gatebreaker, desecrator, "loss"))
    assert (club.scores(CAMPAIGN), gatebreaker.supply_limit) == ([0, 1, 0], 1200)
    perks = ["grim-determination", "rewards-of-success", "blunted-momentum"]
    assert tracked(club, "alliance-perk") == perks
