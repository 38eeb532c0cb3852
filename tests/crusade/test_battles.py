import pytest

from tests.clients import refused
from tests.crusade.club import CHARACTER


@pytest.fixture
def rival(club):
    return club.force()


def muster(force, side, *units, **more):
    return force.api.put(f"{side}muster/", units=[unit.does() for unit in units], **more)


def warnings(standing):
    return [warning["rule"] for warning in standing["warnings"]]


def test_the_underdog_is_the_weaker_army_not_the_weaker_force(club, force, rival):
    for _ in range(4):
        force.add(xp=16, traits=[1, 2])
    ours, theirs = club.plan(force, rival)
    muster(rival, theirs, *(rival.add(xp=16, traits=[1, 2]) for _ in range(3)))
    assert muster(force, ours, force.add(xp=6, traits=[1]))["blessings_allowed"] == 1
    three = ["headhunters", "monstrous-targets", "critical-objectives"]
    with refused("too-many-agendas"):
        force.api.put(f"{ours}orders/", agendas=three)
    chosen = force.api.put(f"{ours}orders/", agendas=three, blessings=["secret-orders"])
    assert chosen["side"]["agendas"] == three


def test_agendas_are_secret_even_from_a_playing_officer(club, rival):
    force = club.force(seat=club.officer)
    ours, theirs = club.plan(force, rival)
    muster(force, ours, force.add())
    muster(rival, theirs, rival.add())
    battle = rival.api.put(f"{theirs}orders/", agendas=["headhunters"])["side"]["battle"]

    assert "headhunters" not in str([club.api.get(theirs), club.api.get(f"battles/{battle}/")])
    assert b"Headhunters" not in club.browser.get(f"/battles/{battle}/").content
    for step in ("orders", "report"):
        assert club.browser.get(f"/{theirs}{step}/").status_code == 403

    force.api.put(f"{ours}orders/", agendas=["monstrous-targets"])
    assert club.api.get(theirs)["side"]["agendas"] == ["headhunters"]
    with refused("agendas-revealed"):
        force.api.put(f"{ours}orders/", agendas=["headhunters"])


def test_each_half_counts_at_once_and_the_opponent_answers(club, force, rival):
    squad = force.add()
    boyz = rival.add()
    ours, theirs = club.plan(force, rival)
    muster(force, ours, squad)
    battle = force.api.post(f"{ours}report/", result="win", units=[squad.does(kills=3)])
    assert (battle["status"], squad.xp, force.wins, rival.battle_tally) == ("reported", 2, 1, 0)
    assert "has a result" in rival.api.all("waiting/")[0]["title"]

    assert rival.api.post(f"{theirs}dispute/", note="We drew")["status"] == "disputed"
    assert "disputes" in club.api.all("waiting/")[0]["title"]
    assert rival.api.post(f"{theirs}confirm/")["status"] == "confirmed"
    muster(rival, theirs, boyz)
    rival.api.post(f"{theirs}report/", result="loss")
    assert (boyz.xp, rival.losses, rival.requisition_points) == (1, 1, 6)
    with refused("already-reported"):
        rival.api.post(f"{theirs}report/", result="loss")
    assert club.differences() == []


def test_two_players_who_set_up_one_game_share_it(club, force, rival):
    assert club.plan(force, rival) == club.plan(rival, force)


def test_a_player_tells_only_their_own_half(club, force, rival):
    body = {"campaign": club.id, "points_limit": 1000}
    ours = force.side(force.add())
    with refused(403):
        force.api.post("battles/", body, sides=[ours, rival.side(rival.add(), result="loss")])
    battle = force.api.post("battles/", body, sides=[ours, {"force": rival.id, "result": "loss"}])
    assert [side["reported"] for side in battle["sides"]] == [True, False]


def test_results_must_agree(club, force, rival):
    with refused("results-disagree"):
        club.record(force.side(force.add()), rival.side(rival.add()))


def test_army_limits_bind_the_army_and_not_the_order_of_battle(club, force):
    force.buy("increase-supply-limit")
    hero = force.add(keywords=CHARACTER, points=415)
    copies = [force.add(datasheet="Lantern Guard", points=190) for _ in range(4)]
    side, _ = club.plan(force, "A guest")
    assert (force.supply_used, force.flags) == (1175, [])
    assert warnings(muster(force, side, hero, *copies[:3], warlord=hero.id)) == []
    illegal = muster(force, side, hero, *copies, warlord=hero.id)
    assert warnings(illegal) == ["army-points", "datasheet-copies"]

    force.api.post(f"{side}report/", result="win")
    assert (force.battle_tally, force.rules_flagged) == (1, ["army-points", "datasheet-copies"])


def test_reporting_early_does_not_show_the_opponents_agendas(club, force, rival):
    ours, theirs = club.plan(force, rival)
    muster(force, ours, force.add())
    muster(rival, theirs, rival.add())
    rival.api.put(f"{theirs}orders/", agendas=["headhunters"])
    for query in ("?dry_run=true", ""):
        assert "headhunters" not in str(force.api.post(f"{ours}report/{query}", result="win"))


def test_a_muster_is_warned_of_what_is_never_flagged(club, force):
    hero = force.add(keywords=CHARACTER)
    transport = force.add(keywords=["DEDICATED TRANSPORT"])
    side, _ = club.plan(force, "A guest")
    assert warnings(muster(force, side, hero, transport, warlord=hero.id)) == ["empty-transport"]
    force.api.post(f"{side}report/", result="win")
    assert force.flags == []
