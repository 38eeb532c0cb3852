"""Previews, stale forms, rulings and corrections."""

import pytest

from tests.clients import Api, refused, signed_in
from tests.dominatus.event import THREE, Event
from tests.factories import AccountFactory
from tests.tabs import Tab

CHANGED = "Check the new preview"


def rules(event):
    return [flag["rule"] for flag in event.flags]


def keep_the_count(event):
    (flag,) = event.flags
    event.rule_on(flag["fact"], "keep", rule=flag["rule"])
    assert event.flags == []


def scored(game, *results):
    return [
        {"seat": side["seat"], "result": result, "victory_points": victory_points}
        for side, (result, victory_points) in zip(game["sides"], results, strict=True)
    ]


@pytest.fixture
def game(event):
    event.begin("volcanus-archipelago")
    return event.pair()["games"][0]


def test_a_game_reported_after_the_preview_gives_a_fresh_one(event, game):
    one, other = event.seats
    event.report(game, one)
    missing = event.pair()["games"][0]
    page = Tab(event.browser, f"/phases/{event.phase}/end/").press("Preview", close_anyway="on")
    assert "2 Narrative Points" in page.text
    event.report(missing, None, {other: 1}, event.as_player(other))
    assert CHANGED in page.press("End phase 1").text
    assert "2 Narrative Points" not in page.text
    assert not event.api.get(f"phases/{event.phase}/")["ended"]
    assert "Phase 1 has ended" in page.press("End phase 1").text


def test_the_preview_covers_who_gains_what(db):
    event = Event(3)
    event.reach("cerbera-base", 2)
    paired = event.pair()
    (playing,) = set(event.seats[::2]) - set(paired["byes"])
    event.report(paired["games"][0], playing)
    path = f"phases/{event.phase}/end/"
    preview = event.api.post(f"{path}?dry_run=true")["preview"]
    event.api.delete(f"seats/{paired['byes'][0]}/")
    with refused("preview-changed"):
        event.api.post(f"{path}?preview={preview}")


def test_a_kept_count_is_flagged_again_when_it_changes(db):
    event = Event(3, THREE)
    liberator, oppressor, raider = event.seats
    event.begin("the-mannheim-gap")
    path = f"phases/{event.phase}/games/"
    first = event.api.post(path, seats=[liberator, oppressor])
    second = event.api.post(path, seats=[liberator, raider])
    event.report(first, liberator)
    event.report(second, None)
    event.end()

    event.report(first, oppressor, reason="Misread")
    keep_the_count(event)
    raised = event.report(second, raider, reason="Misread")["flags_raised"]
    assert "the Oppressors and the Raiders" in raised[0]["message"]
    keep_the_count(event)
    event.report(first, liberator, reason="Right after all")
    assert rules(event) == ["control-tied"]
    assert "Count it again" in Tab(event.browser, f"/{event.path}desk/").text
    assert event.end(control="raiders", reason="A roll-off")["control"] == "raiders"
    assert (event.flags, event.differences()) == ([], [])


def test_a_late_result_can_leave_an_augury_to_draw(db):
    event = Event(4)
    event.reach("eyes-of-the-emperor-observatory", 3)
    played, missing = event.pair()["games"]
    event.report(played, min(played["sides"], key=lambda side: side["alliance"])["seat"])
    preview = event.api.post(f"phases/{event.phase}/end/?dry_run=true", close_anyway=True)
    gains = [share["gains"] for share in preview["shares"] if share["took_part"]]
    assert gains == [["Auspicious Augury: a draw of 4"]]
    nothing = dict.fromkeys(event.seats, 0)
    event.end(close_anyway=True, augury=nothing)
    event.report(missing, None, reason="Late")
    assert rules(event) == ["augury-owed"]
    event.end(reason="Drawn now", augury=nothing)
    assert rules(event) == []


def test_counting_again_keeps_the_real_cards_that_were_drawn(event):
    event.api.patch(f"{event.path}set-up/", physical_cards=True)
    event.reach("eyes-of-the-emperor-observatory", 3)
    event.fight(event.seats[0])
    event.end(augury={event.seats[0]: 2})
    page = Tab(event.browser, f"/phases/{event.phase}/end/")
    page.press("Preview", reason="To be sure").press("Count phase 3 again")
    assert event.api.get(f"phases/{event.phase}/")["agenda_achieved"]["liberators"] == 2


def test_an_agenda_declined_by_mistake_is_corrected(event, game):
    seat = game["sides"][0]["seat"]
    for one in event.seats:
        body = {"seat": one, "disposition": "take-and-hold", "attempts_agenda": one != seat}
        event.api.put(f"games/{game['id']}/disposition/", body)
    event.report(game, seat)
    page = Tab(event.browser, f"/games/{game['id']}/result/")
    assert "declined the Agenda" in page.press("Preview", {"achieved-0": 1}, reason="Slip").text
    page.press("Preview", {"attempts-0": "on"}).press("Apply")
    side = event.api.get(f"games/{game['id']}/")["sides"][0]
    assert (side["attempts_agenda"], side["agenda_achieved"]) == (True, 1)
    assert (event.player(seat)["agenda_achieved"], event.flags) == (1, [])


@pytest.mark.parametrize(
    "results",
    [(("win", 20), ("loss", 80)), (("loss", 50), ("win", 50)), (("draw", 41), ("draw", 40))],
)
def test_a_result_that_contradicts_its_vp_is_queried(event, game, results):
    path = f"games/{game['id']}/result/"
    with refused("result-contradicts-vp"):
        event.as_player(event.seats[0]).post(path, sides=scored(game, *results))
    event.api.post(path, sides=scored(game, *results), override="Conceded")
    assert event.flags == []


@pytest.mark.parametrize("ruling", ["keep", "correct"])
def test_late_taps_are_told_to_both_players_and_the_desk(event, game, ruling):
    def tap(cell, value):
        taps = [{"id": f"tap-{value}", "cell": cell, "op": "set", "value": value}]
        event.api.post(f"games/{game['id']}/taps/", taps=taps)

    def notified():
        homes = (Tab(signed_in(event.accounts[seat]), "/").text for seat in event.seats)
        return ["Late score changes altered the winner" in home for home in homes]

    tap("0.0.ready", 1)
    event.api.post(f"games/{game['id']}/finish/")
    tap("1.1.primary", 15)
    assert (rules(event), notified()) == (["late-taps"], [True, True])
    if ruling == "keep":
        keep_the_count(event)
    else:
        page = Tab(event.browser, f"/games/{game['id']}/result/?from=sheet")
        page.press("Preview", reason="Late taps").press("Apply")
    first = event.api.get(f"games/{game['id']}/")["sides"][0]
    assert first["result"] == {"keep": "win", "correct": "loss"}[ruling]
    assert (rules(event), notified()) == ([], [False, False])
    (notice,) = event.as_player(event.seats[0]).all("notices/")
    assert {"keep": "is kept", "correct": "corrected"}[ruling] in notice["text"]


def test_test_of_mettles_buttons_say_what_they_do(event):
    one, _ = event.seats
    event.give(one, "kingslayer", "high-strategy")
    event.reach("blackfire-death-pits", 2)
    event.fight(one)
    event.keep_all()
    event.end()

    def draw():
        return Tab(signed_in(event.accounts[one]), f"/draws/{event.draws(one)[0]['id']}/")

    stale = draw()
    assert "Keep it" not in stale.text
    assert "gave up Kingslayer" in draw().press("Give it up", card="kingslayer").text
    assert "already been made: Player 01 gave up Kingslayer" in stale.press("Keep them all").text
    draw().press("Take it", card="grim-veterans")
    assert "swapped no Battle Skill" in draw().press("Keep them all").text
    assert {"grim-veterans", "high-strategy"} < set(event.player(one)["cards"])


@pytest.mark.parametrize("propose", [False, True])
def test_a_stale_alliances_page_erases_nothing(event, propose):
    one, other = event.seats
    page = Tab(event.browser, f"/{event.path}alliances/")
    event.as_player(one).patch(f"players/{one}/", faction="Necrons", sitting_out=True)
    page = page.press("Propose two Alliances") if propose else page
    page.press("Save Alliances", {f"{one}-group": "North", f"{other}-alliance": "raiders"})
    player = event.player(one)
    assert (player["faction"], player["sitting_out"], player["group"]) == ("Necrons", True, "North")
    assert event.player(other)["alliance"] == "raiders"


def test_each_alliance_change_is_signed_for_its_own_player(event):
    changes = {f"{seat}-alliance": "raiders" for seat in event.seats}
    Tab(event.browser, f"/{event.path}alliances/").press("Save Alliances", changes)
    assert "Player 01 and" not in Tab(event.browser, f"/{event.path}log/").text


def test_other_stale_forms_erase_nothing(event, game):
    one, _ = event.seats
    own = Tab(signed_in(event.accounts[one]), f"/players/{one}/edit/")
    event.api.patch(f"players/{one}/", sitting_out=True)
    own.press("Save", faction="Necrons")
    assert (event.player(one)["faction"], event.player(one)["sitting_out"]) == ("Necrons", True)

    first, second = (Tab(event.browser, f"/{event.path}set-up/") for _ in range(2))
    first.press("Save", {"battles-2": 4}, physical_cards="on")
    second.press("Save", {"points-2": 1000})
    war = event.api.get(f"{event.path}set-up/")
    assert (war["schedule"][1], war["physical_cards"]) == ({"battles": 4, "points": 1000}, True)

    event.give(one, "kingslayer", "grim-veterans")
    url = f"/games/{game['id']}/upgrades/{one}/"
    first, second = (Tab(signed_in(event.accounts[one]), url) for _ in range(2))
    first.press("Declare", {"kingslayer": "A"})
    declared = second.press("Declare", {"grim-veterans": "B"}).text
    assert "A: Kingslayer" in declared
    assert "B: Grim Veterans" in declared


def test_a_stale_correction_changes_only_what_was_typed(event, game):
    seat = game["sides"][0]["seat"]
    event.report(game, None)
    page = Tab(event.browser, f"/games/{game['id']}/result/")
    event.report(game, seat, {seat: 1}, reason="Misread")
    page.press("Preview", {"vp-0": 60, "vp-1": 40}, reason="The VP").press("Apply")
    side = event.api.get(f"games/{game['id']}/")["sides"][0]
    assert (side["result"], side["agenda_achieved"], side["victory_points"]) == ("win", 1, 60)


def test_a_result_typed_before_a_swap_is_not_the_newcomers(event, game):
    page = Tab(event.browser, f"/games/{game['id']}/result/")
    leaving = game["sides"][0]
    seats = [leaving["seat"], event.seat(leaving["alliance"])]
    event.api.post(f"rounds/{game['round']}/swap/", seats=seats)
    assert "Nothing was saved" in page.press("Save result", winner="0").text
    assert event.player(seats[1])["wins"] == 0


def test_a_player_is_shown_what_their_opponent_filed(event, game):
    one, other = event.seats
    event.report(game, one, {one: 1}, event.as_player(one))
    assert event.as_player(one).all("notices/") == []
    (notice,) = event.as_player(other).all("notices/")
    assert "Player 01 filed your result: Player 01 won." in notice["text"]
    assert "1 for Player 01" in notice["text"]


def test_undoing_a_card_is_no_way_to_declare_again(event, game):
    one, other = event.seats
    player = event.as_player(one)
    event.report(game, one)
    path = f"games/{event.pair()['games'][0]['id']}/upgrades/"
    (draw,) = event.draws(one)
    card = player.post(f"draws/{draw['id']}/keep/", card=draw["offered"][0])["kept"]
    player.put(path, seat=one, upgrades=[{"card": card, "unit": "A"}])
    event.as_player(other).put(path, seat=other, upgrades=[])
    player.post(f"{event.path}undo/")
    assert card not in str(player.get(path.removesuffix("upgrades/")))
    with refused("upgrades-revealed"):
        player.put(path, seat=one, upgrades=[])


def test_a_stranger_reads_a_history_without_the_warmasters_reasons(event):
    one, _ = event.seats
    event.api.post(f"players/{one}/hand/", add=["kingslayer"], reason="Pity: a bad day")
    event.api.patch(event.path, published=True)
    page = Tab(signed_in(None), f"/players/{one}/").text
    for read in (page, str(Api(AccountFactory()).all("players/"))):
        assert "Gained Kingslayer" in read
        assert "Pity" not in read
    assert "Pity: a bad day" in str(event.player(one))
