from dominatus.engine.cards import deck
from tests.clients import refused, signed_in, text_of
from warledger.ledger import dice


def take(event, location, phase=1, achieved=None):
    """The Liberators win the phase's only game, and take its Location."""
    event.reach(location, phase)
    event.fight(event.seats[0], achieved)
    event.keep_all()
    return event.end()


def offers(event, seat):
    return [(draw["kind"], len(draw["offered"])) for draw in event.draws(seat)]


def test_the_location_is_rolled_once(event, app_dice):
    app_dice.append(4)
    assert event.begin()["location"] == "volcanus-archipelago"
    event.rule_on(event.phase, "void")
    assert event.begin()["location"] == "volcanus-archipelago"
    with refused("phase-not-ended"):
        event.begin("cerbera-base")


def test_an_ending_gives_its_count_and_deals_the_relics(event):
    one, other = event.seats
    ended = take(event, "the-mannheim-gap", achieved={other: 1})
    assert (ended["control"], ended["ascendant"]) == ("liberators", ["oppressors"])
    assert ended["narrative_points"] == {"liberators": 1, "oppressors": 1}
    assert (offers(event, one), offers(event, other)) == ([], [("relic", 1)])
    assert event.draws()[0]["offered"][0] in deck().pile["oppressors"]
    assert event.player(other)["agenda_achieved"] == 0


def test_outcomes_wait_to_be_revealed(event):
    take(event, "the-mannheim-gap")
    text = deck().briefing["liberators", 1].outcomes[2]
    player = event.as_player(event.seats[0])
    browser = signed_in(event.accounts[event.seats[0]])
    pages = [f"/{event.path}{page}" for page in ("", "screen/", "war/", "cards/")] + [
        f"/phases/{event.phase}/"
    ]
    assert player.get(f"phases/{event.phase}/")["outcomes"] == []
    assert not any(text in text_of(browser.get(page)) for page in pages)
    assert text not in text_of(event.browser.get(pages[1]))
    event.api.post(f"phases/{event.phase}/reveal/", alliances=["liberators"])
    assert player.get(f"phases/{event.phase}/")["narrative_points"] == {"liberators": 2}
    assert text in text_of(browser.get(pages[1]))


def test_a_tie_goes_to_the_campaigns_honours_and_then_the_warmaster(event):
    event.begin("the-mannheim-gap")
    with refused("control-tied") as caught:
        event.end()
    assert caught.value.errors[0]["attr"] == "control"
    event.fight(event.seats[1])
    with refused("control-differs"):
        event.end(control="liberators")
    event.end()
    event.begin("cerbera-base")
    ended = event.end()
    assert (ended["control"], ended["ascendant"]) == ("oppressors", ["liberators", "oppressors"])


def test_a_missing_game_is_closed_over_and_entered_later(event):
    one, _ = event.seats
    event.begin("the-mannheim-gap")
    event.fight(one)
    late = event.pair()["games"][0]
    with refused("games-missing") as caught:
        event.end()
    event.end(**{caught.value.errors[0]["attr"]: True})
    event.report(late, one, {one: 1}, reason="Handed in late")
    assert [flag["rule"] for flag in event.flags] == ["ascendancy-differs"]
    assert event.end(reason="Counted again")["ascendant"] == ["liberators"]
    assert (event.flags, event.differences()) == ([], [])


def test_cerbera_base_chooses_the_next_location(event):
    one, other = map(event.as_player, event.seats)
    take(event, "cerbera-base", 2)
    with refused("location-needed") as caught:
        event.begin()
    assert caught.value.errors[0]["attr"] == "location"
    with refused(403):
        other.post(f"{event.path}next-location/", location="titangrave")
    one.post(f"{event.path}next-location/", location="titangrave")
    assert event.begin()["location"] == "titangrave"


def test_victorinius_spaceport_gives_a_skill_or_a_phase_one_honour(event):
    take(event, "victorinius-spaceport", 2)
    (choice,) = event.draws()
    assert choice["offered"] == ["battle-skill", "battle-honour"]
    event.keep(choice, "battle-honour")
    assert event.keep(event.draws()[0])["kept"] in deck().pile["phase-1"]
    event.begin("titangrave")
    event.give(event.seats[1], agenda_achieved=1)
    assert event.end()["control"] == "liberators"


def test_a_swap_is_three_draws_with_nothing_dealt(event):
    one, _ = event.seats
    event.give(one, "kingslayer", "high-strategy")
    take(event, "blackfire-death-pits", 2)
    event.keep(event.draws()[0], "kingslayer")
    (replacement,) = event.draws()
    assert set(replacement["offered"]) == set(deck().pile["phase-1"]) - {"kingslayer"}
    event.keep(replacement, "grim-veterans")
    event.keep(event.draws()[0], "nothing")
    cards = set(event.player(one)["cards"])
    assert {"grim-veterans", "high-strategy"} <= cards
    assert "kingslayer" not in cards
    assert event.draws() == []


def test_the_observatory_can_change_ascendancy(event, monkeypatch):
    fixed = ["assassination", "bring-it-down"]
    monkeypatch.setattr(
        dice,
        "in_any_order",
        lambda cards: sorted(cards, key=lambda c: (c not in fixed, str(c) < "no")),
    )
    ended = take(event, "eyes-of-the-emperor-observatory", 3, {event.seats[1]: 1})
    assert ended["agenda_achieved"] == {"liberators": 2, "oppressors": 1}
    assert ended["narrative_points"] == {"liberators": 3, "oppressors": 0}


def test_the_observatory_with_physical_cards_asks_for_the_draws(event):
    event.api.patch(f"{event.path}set-up/", physical_cards=True)
    with refused("augury-needed"):
        take(event, "eyes-of-the-emperor-observatory", 3)
    assert event.end(augury={event.seats[0]: 4})["agenda_achieved"]["liberators"] == 3


def test_a_reversed_result_is_flagged_and_does_not_cascade(event):
    one, other = event.seats
    event.begin("the-mannheim-gap")
    game = event.fight(one)
    event.keep_all()
    first = event.end()
    event.begin("cerbera-base")
    with refused("reason-needed"):
        event.report(game, other)
    event.report(game, other, reason="Slip misread")
    assert [flag["rule"] for flag in event.flags] == ["not-earned", "not-earned", "control-differs"]
    assert [offers(event, seat) for seat in (one, other)] == [
        [("battle-skill", 1)],
        [("battle-honour", 1)],
    ]
    assert event.api.get(f"phases/{first['id']}/")["control"] == "liberators"

    for flag in event.flags[:2]:
        event.rule_on(flag["fact"], "choose-again", rule=flag["rule"])
    assert (
        event.api.post(f"phases/{first['id']}/end/", reason="Control changes")["control"]
        == "oppressors"
    )
    assert (event.flags, event.player(one)["cards"], event.differences()) == ([], [], [])


def test_wins_stay_with_the_alliance_they_were_won_for(event):
    one, _ = event.seats
    event.begin("the-mannheim-gap")
    event.fight(one, {one: 1})
    with refused(403):
        event.as_player(one).patch(f"players/{one}/", alliance="raiders")
    event.api.patch(f"players/{one}/", alliance="raiders", faction="Drukhari")
    ended = event.end()
    assert (ended["control"], ended["ascendant"]) == ("liberators", ["liberators"])


def test_the_next_season_keeps_the_alliances(event):
    take(event, "the-mannheim-gap")
    season = event.api.post(f"{event.path}next-season/", name="Again")["id"]
    players = event.api.all("players/", campaign=season)
    assert [(p["alliance"], p["cards"]) for p in players] == [
        ("liberators", []),
        ("oppressors", []),
    ]
