"""The war in the ledger: writes about a few forces, corrections, archives and seasons."""

from datetime import timedelta

import pytest

from crusade.models import Territory, war_of
from crusade.services.war import phases
from tests.clients import refused
from tests.crusade.war import WarClub
from warledger.ledger import verification
from warledger.models import Campaign

RP_A_BATTLE = {"when": "battle", "reward": {"rp": 1}}


@pytest.fixture
def club(db):
    club = WarClub("tyrannic-war")
    club.forces = club.enlist("Defenders", "Invaders", "Raiders")
    club.declare()
    club.mine = club.territory("Mine", income=RP_A_BATTLE, campaign_points=2)
    return club


def test_a_correction_reaches_a_force_that_was_not_in_the_battle(club):
    defender, invader, raider = club.forces
    first = club.battle(defender, invader, territory=club.mine)
    club.battle(defender, raider, "draw")
    club.battle(raider, invader, territory=club.mine)
    club.end_phase()
    assert club.scores("strategic-points") == [0, 0, 0]

    preview = club.reverse(first, defender, invader, "?dry_run=true")
    assert {"alliances", "requisition_points"} <= {one["field"] for one in preview["changes"]}
    assert club.scores("strategic-points") == [0, 0, 0]

    club.reverse(first, defender, invader)
    assert club.scores("strategic-points") == [0, 0, 1]
    assert [force.requisition_points for force in club.forces] == [7, 8, 8]
    assert club.differences() == []


def test_a_void_battle_gives_its_territory_back_with_its_points(club):
    defender, invader, raider = club.forces
    club.battle(raider, invader, territory=club.mine)
    second = club.battle(defender, invader, territory=club.mine)
    club.void(second)
    assert club.holder_of(club.mine) == raider.id
    points = club.campaign.forces.values_list("territory_points", flat=True)
    assert (list(points), club.differences()) == ([0, 0, 2], [])


def test_a_player_undoes_a_victory_until_its_phase_has_been_counted(club):
    defender, *_ = club.forces
    body = defender.against_guest(defender.squad) | {"territory": club.mine}
    defender.api.post("battles/", body)
    assert (club.holder_of(club.mine), defender.requisition_points) == (defender.id, 7)
    defender.undo()
    assert (club.holder_of(club.mine), defender.requisition_points) == (None, 5)

    defender.api.post("battles/", body)
    club.api.post(f"{club.path}war/phases/1/end/", override="The undone report is still a draft")
    with refused("built-upon"):
        defender.undo()
    assert club.differences() == []


def test_voiding_an_ending_reopens_its_phase_and_takes_back_its_chapter(club):
    defender, invader, _ = club.forces
    club.battle(defender, invader)
    ending = club.end_phase().phase.ending
    club.rule_on(ending.id, "void")
    assert (club.war.phase, club.scores("campaign-points")) == (1, [3, 1, 0])
    assert [chapter.name for chapter in club.campaign.chapters.filter(void=False)] == ["Phase 1"]


def test_a_first_alliance_counts_from_the_start_of_the_phase(club):
    defender, *_ = club.forces
    latecomer = club.force()
    latecomer.squad = latecomer.add()
    club.battle(latecomer, defender)
    club.api.patch(latecomer.path, team="raiders")
    assert (latecomer.team, club.scores("campaign-points")) == ("Raiders", [1, 0, 3])


def test_a_count_can_be_read_while_its_ending_is_refused(club):
    counted = phases.count(**club.as_officer, phase=1)
    assert [objection.rule for objection in counted.objections] == ["no-battles"]
    assert counted.phase.count[-1] == "The phase is drawn, and nobody gains Strategic points."


def test_an_archive_and_the_next_season_carry_the_war(club):
    defender, invader, _ = club.forces
    first = club.battle(defender, invader, territory=club.mine)
    club.battle(invader, defender)
    club.reverse(first, defender, invader)
    club.end_phase()

    archive = club.api.get(f"{club.path}archive/")
    copy = Campaign.objects.get(pk=club.api.post("archives/", archive)["id"])
    assert war_of(copy).alliances == club.war.alliances
    assert Territory.objects.get(campaign=copy).holder.name == invader.name
    assert verification.differences(copy) == []

    season = club.api.post(f"{club.path}next-season/", name="Two", carry_over=True)
    following = Campaign.objects.get(pk=season["id"])
    mine = Territory.objects.get(campaign=following)
    assert (war_of(following).phase, mine.holder.team, mine.income) == (
        1,
        "Invaders",
        {"reward": {"rp": 1}},
    )
    assert verification.differences(following) == []


def test_a_territory_is_not_undone_from_under_a_battle(club):
    defender, *_ = club.forces
    defender.api.post("battles/", defender.against_guest(defender.squad), territory=club.mine)
    with refused("built-upon"):
        club.api.post(f"{club.path}undo/")


def test_a_battle_that_is_still_on_the_table_is_a_reason_to_wait(club):
    defender, invader, raider = club.forces
    club.battle(defender, invader)
    next_week = str(club.campaign.today() + timedelta(weeks=1))
    ahead = {"force": defender.id, "opponent": raider.id, "played_on": next_week}
    defender.api.post("battles/planned/", ahead, points_limit=1000)
    count = f"{club.path}war/phases/1/count/"
    assert club.api.post(count)["objections"] == []

    club.plan(invader, "A guest")
    (objection,) = club.api.post(count)["objections"]
    assert f"A battle is still to be reported by {invader.name}." in objection.values()
