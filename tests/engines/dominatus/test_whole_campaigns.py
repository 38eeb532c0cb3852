"""Seeded campaigns of every size."""

from collections import Counter
from random import Random

import pytest

from dominatus.engine import pairing
from dominatus.engine.cards import ALLIANCES, deck
from tests.engines.dominatus.event import Event, result_of


def play_round(event, random, most_achieved):
    games, byes = event.pair(random=random)
    players = len(event.seats)
    sizes = Counter(event.player(seat).alliance for seat in event.seats)
    assert len(byes) == max(2 * max(sizes.values()) - players, players % 2)
    seated = [seat for game in games for seat in game.seats]
    assert sorted(seated + byes) == sorted(event.seats)

    results = []
    for game in games:
        assert len({event.player(seat).alliance for seat in game.seats}) == 2
        winner = random.choice([*game.seats, None])
        achieved = {seat: random.randint(0, most_achieved) for seat in game.seats}
        results.append(result_of(game, winner, achieved))
    event.write(*results)
    assert all(len(event.player(seat).agenda_achieved) <= 3 for seat in event.seats)


def play_campaign(event, random):
    for number, rules in enumerate(deck().numbers.phases, 1):
        event.begin(random.choice(deck().locations_of(number)).id)
        for _ in range(rules.battles):
            play_round(event, random, rules.agenda_cards)
        phase = event.end(augury=dict.fromkeys(event.seats, 0))
        assert phase.honours(phase.ended.control) == max(map(phase.honours, ALLIANCES))
        event.keep_all(choose=random.choice)
        assert not event.state.agenda_achieved()


@pytest.mark.parametrize("alliances", [2, 3])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 7, 9, 12, 17, 32, 64])
def test_a_campaign_keeps_its_invariants(players, alliances):
    event = Event(players, ALLIANCES[:alliances])
    play_campaign(event, Random(players * alliances))
    state = event.state

    # A tie for control is the Warmaster's to decide, and breaks no rule.
    assert {problem.rule for problem in state.problems} <= {"control-tied"}
    meetings = Counter(frozenset(game.paired.seats) for game in state.games.values())
    assert players < 12 or max(meetings.values()) == 1
    wins = sum(player.results.count("win") for player in state.players.values())
    assert wins == sum(sum(map(phase.honours, ALLIANCES)) for phase in state.phases.values())

    for player in state.players.values():
        # Every game gives a card, except perhaps the last.
        assert len(set(player.cards)) == len(player.cards) >= len(player.results) - 1 > 0
        cards = [deck().upgrade[card] for card in player.cards]
        relic_piles = [card.pile for card in cards if card.kind == "relic"]
        assert set(relic_piles) <= {player.alliance}
        assert len(relic_piles) <= 2

    entrants = pairing.entrants(state, within_groups=False)
    byes = [entrant.byes for entrant in entrants if entrant.alliance == "liberators"]
    assert max(byes) - min(byes) <= 1
