import random
from uuid import uuid4

import pytest

from crusade.engine import facts
from crusade.engine.war.phases import verdict
from tests.engines.crusade.club import CHARACTER
from tests.engines.crusade.war.club import TODAY
from tests.engines.crusade.war.gauntlet import ALLIANCES, RULES, SITES, Gauntlet, in_full
from tests.engines.ledger import refused


@pytest.fixture
def club():
    return Gauntlet()


def test_example_b(club):
    club.set_up(battle_points="6/3/1 3/3/1 1/2/2 2/3/2", sap="3/1/1 0/1/1 0/1/0 0/1/0")
    club.decide("guardians", "goal", "decisive-first-strike")
    club.decide("despoilers", "goal", "recon-in-force")
    club.decide("marauders", "goal", "recon-in-force")
    count = club.end_phase().count

    assert club.levels == "3/1/0 1/1/0 0/1/1 0/2/0"
    assert club.controllers == {"bastion": "guardians"}
    assert club.scores("campaign-vp") == [1, 1, 0]
    assert club.scores("battle-points") == club.scores("bastion-sap") == [0, 0, 0]
    assert "The Despoilers met it, but no site qualifies for its reward." in count
    assert count[2] == (
        "Emperor’s Voice Grand Battery: +1 for the Guardians "
        "(second after a tie, with 3 Battle points), which makes level 1."
    )
    assert "SAP at the Praefectus Bastion: Guardians 3, Despoilers 1, Marauders 1." in count
    assert "The Marauders did not meet it." in count
    assert "The Guardians take control of the Praefectus Bastion." in count
    assert list(club.guardian.tracked("site-bonuses")) == ["bastion"]

    club.finish()
    assert club.scores("campaign-vp") == [2, 1, 0]
    assert [alliance.id for alliance in club.war.winners] == ["guardians"]


@pytest.mark.parametrize(
    ("points_limit", "after_a_win", "after_a_draw"),
    [(1000, [2, 1, 0], [4, 3, 0]), (2000, [3, 1, 0], [5, 3, 0]), (3000, [4, 2, 0], [7, 5, 0])],
)
def test_battle_points(club, points_limit, after_a_win, after_a_draw):
    club.play(club.guardian, club.despoiler, points_limit=points_limit)
    assert club.scores("battle-points") == after_a_win
    club.play(club.guardian, club.despoiler, "draw", points_limit=points_limit)
    assert club.scores("battle-points") == after_a_draw


def test_a_battle_s_points_and_its_sap_go_to_a_site_each(club):
    club.play(club.guardian, club.despoiler, mission="Saboteurs", points_limit=2000)
    asked = [(one.alliance, one.name, one.secret) for one in club.open_decisions() if one.side]
    assert asked == [
        ("guardians", "battle-points", False),
        ("guardians", "sap", True),
        ("despoilers", "battle-points", False),
    ]
    club.decide("guardians", "battle-points", "tower")
    club.decide("guardians", "sap", "battery")
    assert (club.scores("tower-battle-points"), club.scores("battery-sap")) == (
        [3, 0, 0],
        [1, 0, 0],
    )

    count = club.end_phase().count
    assert club.levels == "0/0/0 0/0/0 2/0/0 0/0/0"
    assert "Battle points that the Despoilers assigned to no site: 1." in count


@pytest.mark.parametrize(
    ("phase", "levels"),
    [
        (1, "2/1/0 1/1/1 2/0/0 0/0/0"),
        (2, "2/1/1 1/1/1 2/1/1 0/0/0"),
        (3, "3/2/1 2/2/2 3/1/1 0/0/0"),
    ],
)
def test_places_ties_and_a_site_that_nobody_fought_for(club, phase, levels):
    club.skip_to(phase)
    club.set_up(battle_points="3/2/1 2/2/2 3/1/1 0/0/0")
    club.end_phase()
    assert club.levels == levels


@pytest.mark.parametrize(
    ("elsewhere", "lots", "first"),
    [
        ("0/1/0", ALLIANCES, "despoilers"),
        ("1/0/0", ALLIANCES[::-1], "guardians"),
        ("0", ALLIANCES, "guardians"),
        ("0", ALLIANCES[::-1], "despoilers"),
    ],
)
def test_whoever_collects_first_takes_a_site_that_two_reach(club, elsewhere, lots, first):
    club.set_up(levels="2/2/0", battle_points=f"1/1/0 {elsewhere}")
    club.end_phase(lots)
    assert club.controllers == {"bastion": first}


def test_control_and_campaign_vp_follow_an_officer_s_adjustments(club):
    club.adjust_score("guardians", "tower-level", 9)
    assert (club.scores("tower-level"), club.scores("campaign-vp")) == ([7, 0, 0], [2, 0, 0])
    club.adjust_score("despoilers", "tower-level", 2)
    club.adjust_score("guardians", "tower-level", -5)
    assert (club.controllers, club.scores("campaign-vp")) == ({"tower": "guardians"}, [1, 1, 0])
    club.adjust_score("guardians", "tower-level", -1)
    assert (club.controllers, club.scores("campaign-vp")) == ({"tower": "despoilers"}, [0, 1, 0])


def test_a_phase_cannot_end_without_a_choice_that_matters(club):
    club.set_up(sap="1 1")
    club.decide("guardians", "goal", "decisive-first-strike")
    with refused("choice-needed"):
        club.end_phase()
    with refused("choice-needed"):
        club.end_phase(guardians_site="tower")


def test_the_tower_gives_a_spare_goal_and_one_is_discarded(club):
    club.set_up(levels="0 0 0/3/0 3")
    club.end_phase()
    assert [one.alliance for one in club.open_decisions() if one.name == "spare-goal"] == [
        "despoilers"
    ]
    club.decide("despoilers", "goal", "raid-supply-lines")
    club.decide("despoilers", "spare-goal", "wrest-control")
    club.set_up(sap="0 0 0 0/1/0")
    count = club.end_phase(despoilers_goal="wrest-control").count
    assert "The Despoilers discard Raid Supply Lines." in count
    assert club.levels == in_full("0 0 0/3/0 3/2/0")


def test_a_site_s_bonus_lasts_for_the_phase_and_stays_with_the_alliance(club):
    club.set_up(levels="3 3 3 3")
    assert club.guardian.tracked("site-bonuses") == []
    club.end_phase()
    [recruit] = club.enlist("Guardians")
    assert club.guardian.tracked("site-bonuses") == recruit.tracked("site-bonuses") == list(SITES)

    club.join(recruit, "Marauders")
    club.set_up(levels="0/4/0")
    club.end_phase()
    assert (recruit.tracked("site-bonuses"), recruit.perks) == ([], [])
    assert (club.guardian.tracked("site-bonuses"), club.guardian.perks) == (list(SITES[1:]), [])
    assert club.despoiler.tracked("site-bonuses") == ["bastion"]


@pytest.mark.parametrize(("primary", "flagged"), [(900, False), (901, True)])
def test_the_bastion_makes_room_for_a_fourth_wave(club, primary, flagged):
    club.set_up(levels="3")
    club.end_phase()
    force = club.guardian
    force.adjust(supply_limit=3000)
    warlord = force.add(keywords=CHARACTER, points=primary)
    force.fight(warlord, force.add(points=4 * 550), warlord=warlord.id, points_limit=2000)
    assert bool(force.rules_flagged) == flagged


def test_of_four_waves_two_never_arrive(club):
    club.set_up(levels="3")
    club.end_phase()
    force = club.guardian
    waves = {f"{wave}_wave": [force.add()] for wave in ("first", "second", "third", "fourth")}
    reserves = [unit for [unit] in waves.values()]
    force.muster(force.squad, *reserves)
    force.answer(role="attacker", muster_waves=True, stance="alpha", **waves)
    force.fight(force.squad, *reserves)
    with refused("bad-answer"):
        force.answer(absent_waves=["first"])
    force.answer(absent_waves=["first", "third"])
    assert [unit.xp for unit in reserves] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("levels", "sap", "outcome"),
    [
        ("5/0/0 0/3/0", "0/9/0", "The Guardians won the war."),
        ("3/2/0 0/2/0", "0/9/0", "The Guardians won the war."),
        ("3/0/0 0/3/0", "1/2/9", "The Despoilers won the war."),
        ("3/0/0 0/3/0", "2/2/9", "The war was drawn between the Guardians and the Despoilers."),
    ],
)
def test_the_war_goes_to_campaign_vp_then_sites_then_sap(club, levels, sap, outcome):
    club.skip_to(3)
    club.set_up(levels=levels, sap=sap)
    club.end_phase()
    assert verdict(club.war) == outcome


@pytest.mark.parametrize(
    ("member", "levels", "sap", "tiers"),
    [
        ("guardian", "5 5 5", 15, 3),
        ("guardian", "5 5 5", 14, 2),
        ("guardian", "5 5 5", 9, 1),
        ("guardian", "5 5 5", 4, 0),
        ("guardian", "5 5/6/0 5", 15, 2),
        ("guardian", "5 4 4", 15, 1),
        ("despoiler", "0/3 0/3 0 0/3", 15, 3),
        ("despoiler", "0/3 0/3 0/3 0", 15, 2),
        ("despoiler", "0/3 0/2", 10, 1),
        ("despoiler", "0/2", 15, 0),
        ("marauder", "0/0/1 0/0/1 0/0/3 0/0/1", 15, 3),
        ("marauder", "0/0/3 0/0/1 0/0/2 0/0/1", 15, 2),
        ("marauder", "0/0/1 0/0/1 0/0/3", 15, 1),
    ],
)
def test_badges_are_awarded_as_the_war_ends(club, member, levels, sap, tiers):
    force = getattr(club, member)
    rival = club.despoiler if force is club.guardian else club.guardian
    side, _ = club.play(force, rival).sides
    club.write(facts.PointsCounted(id=uuid4(), force=force.id, cause=side.id, points=sap))
    club.set_up(levels=levels)
    club.skip_to(3)
    assert force.tracked("nachmund-badges") == []
    club.end_phase()
    every = [f"{member}-{tier}" for tier in ("adepts", "warriors", "conquerors")]
    assert (force.tracked("nachmund-badges"), force.open_steps) == (every[:tiers], [])


def test_sap_from_outside_the_wars_battles_earn_no_badge(club):
    club.guardian.set(strategic_asset_points=15)
    club.set_up(levels="5 5 5")
    club.finish()
    assert club.guardian.tracked("nachmund-badges") == []


def test_correcting_an_early_battle_moves_a_site_and_its_bonus(club):
    club.set_up(levels="1/1/0")
    battle = club.play(club.guardian, club.despoiler)
    club.decide("guardians", "battle-points", "bastion")
    club.decide("despoilers", "battle-points", "bastion")
    club.skip_to(3)
    assert club.guardian.tracked("site-bonuses") == ["bastion"]

    club.correct(battle, *club.sides(club.guardian, club.despoiler, "loss"))
    assert (club.levels, club.controllers) == (in_full("2/3/0"), {"bastion": "despoilers"})
    assert club.guardian.tracked("site-bonuses") == []
    assert club.despoiler.tracked("site-bonuses") == ["bastion"]


def test_nothing_public_depends_on_a_secret(club):
    def in_public():
        war = club.war
        lines = [line for line in war.phase.lines if not RULES.score[line.score].secret]
        tables = [table for table in war.tables if not table.secret_to]
        forces = [(force.lines, force.trackers) for force in club.state.forces.values()]
        return lines, tables, forces, club.open_decisions(), dict(war.spoils), war.problems

    def own_tables():
        return [table for table in club.war.tables if table.secret_to == "guardians"]

    club.set_up(levels="0 0 3")
    club.end_phase()
    club.play(club.guardian, club.despoiler, mission="Saboteurs")
    goal = club.decide("guardians", "goal", "raid-supply-lines")
    sap = club.decide("guardians", "sap", "tower")
    public = in_public()
    own = own_tables()
    club.write(goal.model_copy(update={"option": "shifting-priorities"}))
    club.write(sap.model_copy(update={"option": "battery"}))
    assert in_public() == public
    assert all(table not in own for table in own_tables())

    club.write(facts.SecretsRevealed(id=uuid4(), phase=2))
    *_, revealed = club.war.tables
    assert (own_tables(), revealed.rows[0].cells) == ([], ("Shifting Priorities",))


def end_with_any_choices(club, dice):
    choices = {}
    while True:
        ending = facts.PhaseEnded(
            id=uuid4(),
            phase=club.war.phase.number,
            ended_on=TODAY,
            chapter=uuid4(),
            choices=choices,
        )
        counted = club.state_after(ending).war.book.phases[ending.phase - 1]
        unanswered = [question for question, answer in counted.choices if answer is None]
        if not unanswered:
            return club.end_phase(**choices)
        choices[unanswered[0].name] = dice.choice(unanswered[0].options).id


@pytest.mark.parametrize("seed", range(6))
def test_any_war_can_be_ended_and_its_lines_add_up(seed):
    dice = random.Random(seed)
    club = Gauntlet(*ALLIANCES[seed % 2 :])
    for _ in RULES.phases:
        for _ in range(25):
            alliance = dice.choice(club.war.alliances)
            club.adjust_score(alliance.id, dice.choice(RULES.scores).id, dice.randint(-1, 4))
        club.despoiler.fight(club.despoiler.squad)
        for decision in club.open_decisions():
            club.decide(decision.alliance, decision.name, dice.choice(decision.options).id)
        end_with_any_choices(club, dice)

    lines = [line for phase in club.war.phases for line in phase.lines]
    for alliance in club.war.alliances:
        own = [line for line in lines if line.alliance == alliance.id]
        vp = sum(line.amount for line in own if line.score == "campaign-vp")
        assert vp == alliance.scores["campaign-vp"]
        assert all(0 <= alliance.scores[f"{site}-level"] <= 7 for site in SITES)
    assert (club.war.is_over, club.war.problems) == (True, [])
