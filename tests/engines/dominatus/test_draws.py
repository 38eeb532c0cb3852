def offers(event, seat):
    return [(draw.key.kind, draw.count) for draw in event.draws(seat)]


def test_the_victor_draws_an_honour_and_the_loser_a_skill(event):
    winner, loser = event.seats
    event.begin("volcanus-archipelago")
    event.fight(winner, {loser: 1})
    assert offers(event, winner) == [("battle-honour", 1)]
    assert offers(event, loser) == [("battle-skill", 2)]


def test_a_drawn_game_gives_two_skills_and_no_honour(event):
    event.begin("volcanus-archipelago")
    event.fight(None)
    assert [offers(event, seat) for seat in event.seats] == [[("battle-skill", 1)]] * 2
    assert event.phase.honours("liberators") == event.phase.honours("oppressors") == 0


def test_a_fourth_agenda_card_is_lost_with_its_extra_draw(event):
    winner, _ = event.seats
    event.begin("volcanus-archipelago")
    event.give(winner, agenda_achieved=3)
    event.fight(winner, {winner: 1})
    assert len(event.player(winner).agenda_achieved) == 3
    assert offers(event, winner) == [("battle-honour", 1)]


def test_phase_three_gives_path_to_conquest_and_no_draws(event):
    winner, loser = event.seats
    event.reach("titangrave", 3)
    event.fight(winner, {winner: 2, loser: 1})
    assert event.player(winner).cards == ["path-to-conquest"]
    assert len(event.player(winner).agenda_achieved) == 2
    assert event.draws() == []
