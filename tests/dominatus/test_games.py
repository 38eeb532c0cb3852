import pytest
from django.test import Client

from dominatus.engine.cards import deck
from tests.clients import refused
from tests.dominatus.event import Event
from tests.rosters.exports import IOS
from tests.tabs import Tab


@pytest.fixture
def game(event):
    event.begin("volcanus-archipelago")
    return event.pair()["games"][0]


def summary(draws):
    return [(draw["kind"], len(draw["offered"])) for draw in draws]


def test_each_draw_is_dealt_its_count_of_cards_once(event, game):
    one, other = event.seats
    event.report(game, one, {other: 1}, event.as_player(other))
    assert summary(event.draws(one)) == [("battle-honour", 1)]
    assert summary(event.draws(other)) == [("battle-skill", 2)]
    assert event.draws(one)[0]["offered"][0] in deck().pile["phase-1"]
    assert event.draws() == event.draws()
    assert event.player(other)["agenda_achieved"] == 1


def test_draws_come_in_order_and_never_repeat_a_card(event, game):
    one, _ = event.seats
    event.report(game, one)
    for _ in range(5):
        event.report(event.pair(override="One more")["games"][0], one)
    (waiting, *_) = event.api.all("draws/", seat=one, open="false")
    with refused("not-open"):
        event.keep(waiting, "kingslayer")
    with refused("not-on-offer"):
        event.keep(event.draws(one)[0], "high-strategy")
    event.keep_all()
    assert sorted(event.player(one)["cards"]) == sorted(deck().pile["phase-1"])
    assert event.api.get(f"phases/{event.phase}/")["honours"]["liberators"] == 6


def test_dispositions_give_each_side_its_mission(event, game):
    one, other = event.seats
    path = f"games/{game['id']}/disposition/"
    event.as_player(one).put(path, seat=one, disposition="take-and-hold")
    sides = event.as_player(one).put(
        path, seat=other, disposition="disruption", attempts_agenda=False
    )["sides"]
    assert {side["seat"]: side["mission"] for side in sides} == {
        one: "vital-strongpoint",
        other: "death-trap",
    }
    with refused("agenda-declined"):
        event.report(game, one, {other: 1})
    with refused("agenda-limit"):
        event.report(game, one, {one: 2})


def test_the_warmaster_is_told_of_a_result_that_came_in_while_they_typed(event, game):
    one, _ = event.seats
    tab = Tab(event.browser, f"/games/{game['id']}/result/")
    event.report(game, one, api=event.as_player(one))
    assert (
        "The result is already in: Player 01 won." in tab.press("Save result", winner="draw").text
    )


def test_a_finished_game_waits_for_no_upgrades(event, game):
    assert "Not declared yet" in Tab(event.browser, f"/games/{game['id']}/").text
    event.report(game, event.seats[0])
    player = Client()
    player.force_login(event.accounts[event.seats[0]])
    assert "Not declared yet" not in Tab(player, f"/games/{game['id']}/").text


def give(event, game, seat, *upgrades, api=None):
    given = [dict(zip(("card", "unit", "keywords"), one, strict=False)) for one in upgrades]
    return (api or event.as_player(seat)).put(
        f"games/{game['id']}/upgrades/", seat=seat, upgrades=given
    )


def test_upgrades_are_secret_even_from_a_playing_warmaster(db):
    event = Event(1)
    (player,) = event.seats
    warmaster = str(event.officer.pk)
    event.api.patch(f"players/{warmaster}/", alliance="oppressors")
    event.begin()
    game = event.pair()["games"][0]
    event.give(player, "kingslayer")
    give(event, game, player, ("kingslayer", "Hushhush"))

    dry = event.api.post(
        f"games/{game['id']}/result/?dry_run=true",
        sides=[{"seat": s, "result": "draw"} for s in (player, warmaster)],
    )
    assert "Hushhush" not in str(
        [event.api.get(f"games/{game['id']}/"), dry, event.api.all(f"{event.path}entries/")]
    )
    assert b"Hushhush" not in event.browser.get(f"/games/{game['id']}/").content
    assert event.browser.get(f"/games/{game['id']}/upgrades/{player}/").status_code == 403
    assert "Hushhush" in str(give(event, game, warmaster, api=event.api))
    with refused("upgrades-revealed"):
        give(event, game, player)


@pytest.mark.parametrize(
    ("upgrades", "rule"),
    [
        ([("kingslayer", "A"), ("grim-veterans", "a")], "one-upgrade-a-unit"),
        ([("shadow-stalker", "A")], "not-held"),
        ([("ruinator", "A", ["epic hero"])], "not-eligible"),
        ([("kingslayer", "Intercessor Squad")], "not-eligible"),
        ([("path-to-conquest", "A")], "not-for-a-unit"),
        (
            [
                ("kingslayer", "A"),
                ("grim-veterans", "B"),
                ("ruinator", "C"),
                ("born-survivor", "D"),
            ],
            "too-many-upgrades",
        ),
    ],
)
def test_upgrades_go_to_different_eligible_units(event, game, upgrades, rule):
    event.give(
        event.seats[0],
        "kingslayer",
        "grim-veterans",
        "ruinator",
        "born-survivor",
        "path-to-conquest",
    )
    with refused(rule):
        give(event, game, event.seats[0], *upgrades)


def test_titangrave_allows_a_fourth_upgrade(event):
    event.reach("titangrave", 3)
    cards = deck().pile["skills"][:4]
    event.give(event.seats[0], *cards)
    sides = give(event, event.pair()["games"][0], event.seats[0], *zip(cards, "ABCD", strict=True))[
        "sides"
    ]
    assert sorted(len(side["upgrades"]) for side in sides) == [0, 4]


def test_physical_cards_are_typed_in(event, game):
    event.api.patch(f"{event.path}set-up/", physical_cards=True)
    event.report(game, event.seats[0])
    (draw,) = event.draws(event.seats[0])
    assert (draw["count"], draw["offered"]) == (1, deck().pile["phase-1"])


def test_both_players_may_send_the_same_result_but_not_another(event, game):
    one, other = event.seats
    for seat in event.seats:
        event.report(game, one, api=event.as_player(seat))
    with refused("already-reported"):
        event.report(game, other, api=event.as_player(other))
    assert event.player(one)["wins"] == 1


def test_undoing_a_result_finds_the_same_cards(event, game):
    one, _ = event.seats
    player = event.as_player(one)
    event.report(game, one, {one: 1}, player)
    dealt = event.draws()
    player.post(f"{event.path}undo/")
    assert event.draws() == []
    event.report(game, one, {one: 1}, player)
    assert event.draws() == dealt


def test_players_arrange_games_only_when_allowed(event):
    event.begin()
    path = f"phases/{event.phase}/games/"
    player = event.as_player(event.seats[0])
    with refused(403):
        player.post(path, seats=event.seats)
    event.api.patch(f"{event.path}set-up/", players_arrange=True)
    assert (
        player.post(path, seats=event.seats)["id"]
        == player.post(path, seats=event.seats[::-1])["id"]
    )
    with refused("allies"):
        player.post(path, seats=[event.seats[0], event.seat("liberators")])


def test_an_army_list_says_which_units_are_eligible(event, game):
    one = event.seats[0]
    event.give(one, "ruinator", "high-strategy")
    event.as_player(one).put(f"players/{one}/list/", text=IOS)
    for unit in ("Vindicare Assassin", "Lantern Guard"):
        with refused("not-eligible"):
            give(event, game, one, ("ruinator", unit))
    assert "WARLORD" in str(give(event, game, one, ("high-strategy", "captain")))
