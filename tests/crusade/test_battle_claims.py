"""What a report says is queried, limited, or put before the officer."""

import pytest

from tests.clients import refused
from tests.crusade.club import CHARACTER
from tests.tabs import Tab

WARLORD = {"headhunters": {"warlord": 1}}
TO_CHECK = "Reports to check"


@pytest.fixture
def rival(club):
    return club.force()


def unchecked(club):
    items = club.api.all(f"{club.path}desk/")
    return [item["note"] for item in items if item["heading"] == TO_CHECK]


def mustered(club, force, rival):
    sides = club.plan(force, rival)
    for own, side in zip((force, rival), sides, strict=True):
        own.api.put(f"{side}muster/", units=[own.add().does()])
    return sides


def test_each_enemy_warlord_is_slain_once(club, force):
    claims = [force.add().does(agendas=WARLORD) for _ in range(2)]
    body = force.against_guest(*claims, agendas=["headhunters"])
    with refused("agenda-limit"):
        force.api.post("battles/", body)
    three_way = [*body["sides"], {"guest": "Another", "result": "loss"}]
    force.api.post("battles/", body, sides=three_way)
    assert [card["xp"] for card in force.cards] == [5, 5]


def test_a_stored_double_claim_keeps_its_xp_and_raises_no_flag(club, force):
    claims = [force.add().does(agendas=WARLORD) for _ in range(2)]
    body = force.against_guest(*claims, agendas=["headhunters"])
    battle = club.api.post("battles/", body, override="As it was played")
    club.correct(battle, body | {"mission": "Relic"})
    assert [card["xp"] for card in force.cards] == [5, 5]
    assert "agenda-limit" not in force.rules_flagged


def test_the_report_page_shows_a_double_claim_and_refuses_it(club, force):
    units = [force.add(), force.add()]
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[unit.does() for unit in units])
    force.api.put(f"{side}orders/", agendas=["headhunters"])
    ticks = {f"headhunters-warlord-{unit.id}": "on" for unit in units}
    tab = Tab(force.browser, f"/{side}report/")
    assert (
        "claimed 2 times, but the limit is 1" in tab.press("Save draft", ticks, result="win").text
    )
    tab.press("Confirm")
    assert force.battle_tally == 0


@pytest.mark.parametrize(
    ("result", "own", "theirs", "queried"),
    [
        ("win", 35, 70, True),
        ("loss", 70, 35, True),
        ("draw", 70, 35, True),
        ("win", 50, 50, False),
        ("win", 0, None, False),
    ],
)
def test_a_result_against_the_score_is_queried(force, result, own, theirs, queried):
    body = force.against_guest(force.add(), result=result, victory_points=own)
    body["sides"][1]["victory_points"] = theirs
    if queried:
        with refused("result-against-score"):
            force.api.post("battles/", body)
    assert force.api.post("battles/", body, insist=queried)["sides"][0]["result"] == result


def test_a_player_insists_on_the_page_and_the_opponent_is_not_asked_again(club, force, rival):
    ours, theirs = mustered(club, force, rival)
    tab = Tab(force.browser, f"/{ours}report/")
    tab.press("Confirm", result="win", victory_points=15, opponent_victory_points=60)
    assert "won with 15 VP to 60" in tab.text
    assert force.wins == 0
    tab.press("Confirm", insist="on")
    rival.api.post(f"{theirs}report/", result="loss")
    assert (force.wins, rival.losses, unchecked(club)) == (1, 1, [])


def test_a_guest_battle_counts_at_once_and_waits_for_one_tap(club, force):
    squad = force.add()
    force.fight(squad.does(bonus_xp=4), guest_points=20, blessings=["what-doesnt-kill-you"])
    (note,) = unchecked(club)
    assert all(words in note for words in ("is a guest", "4 other XP", "a Blessing against 20"))
    Tab(club.browser, f"/{club.path}desk/").press("Keep it")
    assert (unchecked(club), squad.xp) == ([], 6)

    force.fight(squad)
    Tab(club.browser, f"/{club.path}desk/").press("Void it")
    assert (unchecked(club), squad.xp, force.wins) == ([], 6, 1)


def test_an_officers_own_entry_waits_for_nobody(club, force):
    club.api.post("battles/", force.against_guest(force.add().does(bonus_xp=4)))
    assert unchecked(club) == []


def test_a_battle_between_one_players_forces_is_shown(club, force):
    second = club.force(seat=force.row.seat)
    sides = [force.side(force.add()), second.side(second.add(), result="loss")]
    force.api.post("battles/", campaign=club.id, points_limit=1000, sides=sides)
    assert "One player commands both forces, so nobody can confirm it." in unchecked(club)[0]


def test_a_half_added_to_a_settled_battle_is_still_looked_at(club, force, rival):
    battle = club.record(rival.side(rival.add()), {"force": force.id, "result": "loss"})
    side = f"sides/{battle['sides'][1]['id']}/"
    squad = force.add()
    force.api.put(f"{side}muster/", units=[squad.does()])
    force.api.post(f"{side}report/", result="loss", units=[squad.does(bonus_xp=9)])
    assert "9 other XP" in unchecked(club)[0]


def test_blessings_for_a_made_up_total_are_shown(club, force, rival):
    ours, theirs = club.plan(force, rival)
    force.api.put(f"{ours}muster/", units=[force.add().does()])
    force.api.put(
        f"{ours}orders/", agendas=[], blessings=["high-strategy"], opponent_crusade_points=7
    )
    force.api.post(f"{ours}report/", result="win")
    assert unchecked(club) == []
    rival.api.put(f"{theirs}muster/", units=[rival.add().does()])
    rival.api.post(f"{theirs}report/", result="loss")
    assert "against 7 Crusade points" in unchecked(club)[0]


@pytest.mark.parametrize("answered", [False, True])
def test_a_report_changed_behind_a_confirmation_is_shown(club, force, rival, answered):
    ours, theirs = mustered(club, force, rival)
    force.api.post(f"{ours}report/", result="win")
    if answered:
        rival.api.post(f"{theirs}confirm/")
    force.undo()
    force.api.post(f"{ours}report/", result="win")
    assert len(unchecked(club)) == answered


def test_the_desk_keeps_only_the_report_that_it_showed(club, force):
    squad = force.add(keywords=CHARACTER)
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[squad.does()])
    force.api.post(f"{side}report/", result="win")
    desk = Tab(club.browser, f"/{club.path}desk/")
    force.undo()
    force.api.post(f"{side}report/", result="win", units=[squad.does(bonus_xp=2)])
    assert "has changed since" in desk.press("Keep it").text
    desk.press("Keep it")
    assert unchecked(club) == []
