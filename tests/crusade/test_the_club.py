"""The desk, the standings and the shape of a campaign."""

from tests.clients import Api, refused, text_of
from tests.crusade.club import CHARACTER


def lone_report(club, force, rival, result, mission="", **report):
    sides = [
        force.side(force.add(keywords=CHARACTER).does(**report), result=result),
        {"force": rival.id, "result": "loss" if result == "win" else "win"},
    ]
    return force.api.post(
        "battles/", campaign=club.id, points_limit=1000, sides=sides, mission=mission
    )


def headings(club):
    return [heading for heading, _ in club.desk]


def test_two_reports_of_one_game_are_merged(club, force):
    rival = club.force()
    first = lone_report(club, force, rival, "win")
    second = lone_report(club, rival, force, "loss", kills=3)
    assert headings(club) == ["Reported twice"]
    assert "Merge the reports" in text_of(rival.browser.get(f"/battles/{second['id']}/"))
    merged = rival.api.post(f"battles/{second['id']}/merge/")
    assert (merged["id"], merged["status"], rival.cards[0]["xp"]) == (first["id"], "confirmed", 2)
    assert (force.battle_tally, rival.battle_tally, club.desk, club.differences()) == (1, 1, [], [])


def test_merged_reports_that_disagree_become_a_dispute(club, force):
    rival = club.force()
    first = lone_report(club, force, rival, "win")
    lone_report(club, rival, force, "win")
    club.api.post(f"battles/{first['id']}/merge/")
    assert headings(club) == ["Disputed results"]
    assert club.api.post(f"battles/{first['id']}/uphold/")["status"] == "confirmed"
    assert (force.wins, rival.losses, club.desk) == (1, 1, [])


def test_a_late_joiner_is_offered_a_catch_up(club, force):
    hero = force.add(keywords=CHARACTER)
    for _ in range(3):
        club.api.post("battles/", force.against_guest(hero))
    late = club.force(name="Latecomers")
    assert club.desk == [("Forces", "Latecomers has no units.")]
    recruit = late.add()
    assert club.desk == [("Forces", "Latecomers is 3 battles behind.")]
    club.api.post(f"{late.path}catch-up/", battles=3)
    assert (late.requisition_points, recruit.xp, late.battle_tally, club.desk) == (8, 3, 0, [])


def test_repricing_is_free_and_leaves_past_battles_alone(club, force):
    hero = force.add(points=990, keywords=CHARACTER)
    club.api.post("battles/", force.against_guest(hero))
    club.api.post(f"{club.path}repricing/", prices=[{"card": hero.id, "points": 1020}])
    assert (force.supply_used, force.flags, force.requisition_points) == (1020, [], 6)
    assert "20 points over" in club.desk[0][1]
    with refused("over-supply"):
        force.add(points=1)


def test_scoring_has_a_cap_for_each_chapter(club, force):
    club.set(scoring__win=4, scoring__most_per_chapter=6)
    squad = force.add()
    rival = club.force()
    for _ in range(3):
        force.fight(squad)
    club.api.post(f"{club.path}chapters/", name="Two")
    force.fight(squad)
    for member in (force, rival):
        club.api.patch(member.path, team="Imperium")
    with refused(403):
        force.api.patch(force.path, team="Chaos")
    rival.adjust(score=1)
    table = force.api.get(f"{club.path}standings/")
    assert [(row["place"], row["score"], row["over_time"]) for row in table["forces"]] == [
        (1, 10, [10]),
        (2, 1, [0]),
    ]
    assert table["teams"] == [{"place": 1, "name": "Imperium", "score": 11}]


def play(force, result, **arranged):
    others = {role: other.id for role, other in arranged.items()}
    battle = force.api.post("battles/planned/", others, force=force.id, points_limit=1000)
    side = f"sides/{battle['sides'][0]['id']}/"
    force.api.put(f"{side}muster/", units=[force.add().does()])
    return battle, lambda **more: force.api.post(f"{side}report/", result=result, **more)


def test_doubles_share_a_result(club, force):
    _, report = play(
        force, "win", ally=club.force(), opponent=club.force(), second_opponent=club.force()
    )
    assert [side["result"] for side in report()["sides"]] == ["win", "win", "loss", "loss"]


def test_the_loser_of_a_three_way_names_the_winner(club, force):
    battle, report = play(force, "loss", opponent=club.force(), second_opponent=club.force())
    with refused("winner-needed"):
        report()
    assert [side["result"] for side in report(winner=battle["sides"][2]["id"])["sides"]] == [
        "loss",
        "loss",
        "win",
    ]


def test_stories_are_markdown_and_never_markup(club, force):
    battle = force.fight(force.add(name="Reapers").does(kills=4))
    story = "**Held** <b>raw</b> [x](javascript:alert(1)) ![p](http://elsewhere.example/p.png)"
    force.api.put(f"sides/{battle['sides'][0]['id']}/story/", story=story)
    page = text_of(force.browser.get(f"/{club.path}chronicle/"))
    assert all(
        text in page for text in ("<strong>Held</strong>", "&lt;b&gt;raw", "Reapers", "4 kills")
    )
    assert not any(text in page for text in ('href="javascript', "<img"))


def test_freezing_and_reopening_change_no_total(club, force):
    squad = force.add(xp=6, traits=[1])
    before = force.read()
    club.api.patch(club.path, frozen=True)
    with refused("campaign-frozen"):
        force.fight(squad)
    with refused("campaign-frozen"):
        club.api.post(f"{club.path}seats/", name="Too late")
    club.api.patch(club.path, frozen=False)
    assert force.read() == before


def test_the_next_season_starts_fresh_or_carried_over(club, force):
    club.set(experience__cap=40)
    hero = force.add(xp=16, traits=[1], owed=True, keywords=CHARACTER)
    force.fight(hero.falls(scar="fatigued") | {"kills": 2})
    force.buy("increase-supply-limit")
    fresh, carried = (
        club.api.post(f"{club.path}next-season/", name="Two", carry_over=c) for c in (False, True)
    )
    player = Api(force.row.seat.account)
    assert player.all("forces/", campaign=fresh["id"]) == []
    assert player.get(f"campaigns/{fresh['id']}/rules/")["experience"]["cap"] == 40

    (new,) = player.all("forces/", campaign=carried["id"])
    kept = ("xp", "kills", "honours", "scars", "pending_honours", "crusade_points")
    assert [new["cards"][0][key] for key in kept] == [hero.read()[key] for key in kept]
    assert new["requisition_points"] == 5
    assert new["supply_limit"] == 1200
    assert new["score"] == 0
    assert new["flags"] == []


def test_a_merge_keeps_the_later_mission_and_story_and_can_be_undone(club, force):
    club.house(missions=[{"name": "Depot", "reward": {"supply": 200}}])
    rival = club.force()
    first = lone_report(club, force, rival, "loss")
    second = lone_report(club, rival, force, "win", "Depot")
    rival.api.put(f"sides/{second['sides'][0]['id']}/story/", story="We took it.")
    force.api.post(f"battles/{first['id']}/merge/")
    assert rival.supply_limit == 1200
    assert force.api.get(f"battles/{first['id']}/")["sides"][1]["story"] == "We took it."
    force.undo()
    assert (rival.battle_tally, headings(club), club.differences()) == (1, ["Reported twice"], [])


def test_a_carried_base_supply_is_not_given_twice(club, force):
    club.api.post(f"{club.path}chapters/", name="Late", base_supply=1500)
    season = club.api.post(f"{club.path}next-season/", name="Two", carry_over=True)["id"]
    club.api.post(f"campaigns/{season}/chapters/", name="Again", base_supply=1500)
    assert club.api.all("forces/", campaign=season)[0]["supply_limit"] == 1500


def test_a_new_chapter_takes_its_name_whatever_the_form_says_it_first_showed(club):
    typed = {"name": "The Siege", "initial-name": "The Siege"}
    assert "The Siege" in text_of(club.browser.post(f"/{club.path}chapters/new/", typed))
