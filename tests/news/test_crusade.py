from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.crusade.war import WarClub
from tests.news.channel import Channel, words
from warledger.models import Post


@pytest.fixture
def club(db):
    return WarClub()


@pytest.fixture
def rivals(club):
    forces = [club.force(name="Iron Host"), club.force(name="The Swarm")]
    for force, name in zip(forces, ["Anvil", "Brood"], strict=True):
        force.squad = force.add(name=name, xp=5)
    return forces


def report(force, side, result, agendas=(), unit=None):
    force.api.put(f"{side}muster/", units=[{"card": force.squad.id}])
    if agendas:
        force.api.put(f"{side}orders/", agendas=list(agendas))
    return force.api.post(f"{side}report/", result=result, units=[unit or force.squad.does()])


def test_a_battle_is_one_post_with_only_the_ticked_topics(club, rivals):
    host, swarm = rivals
    hive = club.territory("Hive Tertius")
    everything = Channel(club)
    promotions = Channel(club, ["promotions"])
    fixtures = Channel(club, ["fixtures"])

    fallen = swarm.squad.falls(scar="fatigued")
    sides = [host.side(host.squad), swarm.side(fallen, result="loss")]
    battle = club.record(*sides, territory=hive)

    post = everything.read_one()
    assert post.news["path"] == f"/battles/{battle['id']}/"
    assert "Iron Host won." in words(post)
    assert "Anvil (Iron Host) is now Blooded." in words(post)
    assert "Brood (The Swarm) bears a new Battle Scar: Fatigued." in words(post)
    assert "Iron Host won, and took Hive Tertius." in words(post)
    post = promotions.read_one()
    assert "won" not in words(post)
    assert set(post.news["data"]) == {"battle", "promotions"}
    assert fixtures.read() == []


def test_a_preview_posts_nothing_and_a_players_whole_battle_does_not_wait(club, rivals):
    host, swarm = rivals
    channel = Channel(club)
    sides = [host.side(host.squad), {"force": swarm.id, "result": "loss"}]
    body = {"campaign": club.id, "points_limit": 1000, "sides": sides}
    host.api.post("battles/?dry_run=true", body)
    assert not Post.objects.exists()
    host.api.post("battles/", body)
    assert "Iron Host won." in words(channel.read_one())


def test_a_campaign_with_no_webhook_does_no_work(club, rivals):
    with CaptureQueriesContext(connection) as queries:
        club.battle(*rivals)
    assert not [query for query in queries if "campaigns_webhook" in query["sql"]]


def test_a_half_waits_for_the_other(club, rivals):
    host, swarm = rivals
    channel = Channel(club)
    results = Channel(club, ["results"])
    first, second = club.plan(host, swarm)
    report(host, first, "win")
    assert channel.read() == []
    assert Post.objects.last().due <= timezone.now() + timedelta(minutes=15)

    report(swarm, second, "loss")
    post = channel.read_one()
    assert "Anvil" in words(post)
    assert "Brood" in words(post)
    assert "won" in words(results.read_one())


def test_a_late_half_and_a_late_scar_amend_the_post(club, rivals):
    host, swarm = rivals
    swarm.squad.be_given_trait(1)
    channel = Channel(club)
    first, second = club.plan(host, swarm)
    report(host, first, "win")
    channel.stop_waiting()
    assert not channel.read_one().amends

    report(swarm, second, "loss", unit=swarm.squad.falls())
    assert channel.read_one().amends
    swarm.squad.settle(scar="fatigued")
    post = channel.read_one()
    assert (post.amends, post.news["correction"]) == (True, False)
    assert "Fatigued" in words(post)


def test_a_report_undone_while_it_waits_is_never_posted(club, rivals):
    host, swarm = rivals
    Channel(club)
    first, _ = club.plan(host, swarm)
    report(host, first, "win")
    host.undo()
    assert not Post.objects.exists()


def test_disputing_and_upholding_post_nothing(club, rivals):
    host, swarm = rivals
    channel = Channel(club)
    first, second = club.plan(host, swarm)
    battle = report(host, first, "win")
    channel.stop_waiting()
    channel.read_one()
    swarm.api.post(f"{second}dispute/", note="They cheated")
    club.api.post(f"battles/{battle['id']}/uphold/")
    assert Post.objects.count() == 1


def test_a_correction_says_so_once_and_only_where_it_changes_the_post(club, rivals):
    host, swarm = rivals
    channel = Channel(club)
    promotions = Channel(club, ["promotions"])
    battle, *_ = [club.battle(host, swarm) for _ in range(4)]
    assert len(channel.read()) == 4
    promotions.read()

    club.correct(battle, {"points_limit": 1000, "sides": club.sides(host, swarm)})
    assert channel.read() == []

    club.reverse(battle, host, swarm)
    post = channel.read_one()
    assert post.news["correction"]
    assert "The Swarm won." in words(post)
    assert "Misreported" not in str(post.news)
    assert promotions.read() == []

    # The promotions move to the next battle, which is not posted again.
    club.void(battle)
    post = channel.read_one()
    assert "voided" in words(post)
    assert post.news["data"]["withdrawn"]


def test_a_merge_is_one_correction(club, rivals):
    host, swarm = rivals
    channel = Channel(club)
    for force, opponent, result, other in [
        (host, swarm, "win", "loss"),
        (swarm, host, "loss", "win"),
    ]:
        sides = [force.side(force.squad, result=result), {"force": opponent.id, "result": other}]
        battle = force.api.post("battles/", campaign=club.id, points_limit=1000, sides=sides)
    assert len(channel.read()) == 2
    host.api.post(f"battles/{battle['id']}/merge/")
    post = channel.read_one()
    assert post.news["correction"]
    assert "merged" in words(post)


def test_a_promotion_does_not_name_its_secret_agenda(club, rivals):
    host, swarm = rivals
    agenda = club.api.get(f"{club.path}rules/")["agendas"][0]
    tallies = {agenda["id"]: {agenda["tallies"][0]["id"]: 1}}
    Channel(club)
    first, _ = club.plan(host, swarm)
    report(host, first, "win", [agenda["id"]], host.squad.does(agendas=tallies))
    news = str(Post.objects.get().news)
    assert "Blooded" in news
    assert agenda["name"] not in news
    assert agenda["id"] not in news


def test_ranks_and_losses_outside_a_battle(club, rivals):
    host, _ = rivals
    recruit = host.add()
    club.battle(*rivals)
    channel = Channel(club)

    host.squad.adjust(xp=10)
    post = channel.read_one()
    assert post.news["lines"] == ["Anvil (Iron Host) is now Battle-hardened."]
    assert "Set up" not in str(post.news)
    club.api.post(f"{club.path}undo/")
    assert "undone" in words(channel.read_one())

    host.squad.adjust(xp=-3)
    host.api.delete(recruit.path)
    assert channel.read() == []
    host.api.delete(host.squad.path)
    assert "has left the Order of Battle" in words(channel.read_one())


def test_a_catch_up_grant_is_one_post(club, rivals):
    host, _ = rivals
    host.add(xp=5)
    channel = Channel(club)
    club.api.post(f"{host.path}catch-up/", battles=2)
    assert len(channel.read_one().news["data"]["promotions"]) == 2


def test_a_promotion_that_a_correction_takes_away_is_withdrawn(club, rivals):
    host, _ = rivals
    other = host.add()
    channel = Channel(club, ["promotions"])
    battle = host.fight(host.squad)
    channel.read_one()
    club.correct(battle, host.against_guest(other))
    assert "no longer so" in words(channel.read_one())


def test_an_archive_and_a_next_season_post_nothing(club, rivals):
    channel = Channel(club)
    club.battle(*rivals)
    channel.read_one()
    club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    club.api.post(f"{club.path}next-season/", name="Again", carry_over=True, override="Go on")
    assert Post.objects.count() == 1


def test_territory_that_an_officer_gives(club, rivals):
    host, _ = rivals
    channel = Channel(club)
    club.territory("Ash Wastes")
    assert channel.read() == []
    club.territory("Hive Tertius", holder=host)
    assert "gave Hive Tertius to Iron Host" in words(channel.read_one())


def test_the_end_of_a_phase_is_posted_once(db):
    club = WarClub("tyrannic-war")
    defender, invader = club.enlist("Defenders", "Invaders")
    channel = Channel(club, ["phases"])
    club.declare()
    battle = club.battle(defender, invader)
    assert channel.read() == []
    club.end_phase()
    assert "The Defenders win the phase" in words(channel.read_one())
    club.battle(defender, invader)
    assert channel.read() == []

    club.reverse(battle, defender, invader)
    post = channel.read_one()
    assert post.news["correction"]
    assert "The Invaders win the phase" in words(post)


def test_a_season_is_one_post_and_a_cancelled_fixture_is_a_correction(club, rivals):
    channel = Channel(club)
    day = str(club.campaign.today() + timedelta(days=1))
    club.api.post(f"{club.path}fixtures/", date=day, nights=5)
    post = channel.read_one()
    assert "And 4 more" in words(post)
    assert len(post.news["data"]["added"]) == 5

    fixture, *_ = club.api.all(f"{club.path}fixtures/")
    club.api.delete(f"fixtures/{fixture['id']}/")
    assert channel.read_one().news["correction"]
