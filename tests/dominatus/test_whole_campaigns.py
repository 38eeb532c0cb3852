"""Seeded campaigns of every size, played on the engine alone."""

from collections import Counter
from random import Random
from uuid import uuid4

import pytest

from dominatus.engine import draws, facts, pairing, phases
from dominatus.engine.cards import ALLIANCES, deck
from dominatus.engine.fold import fold


class Weekend:
    def __init__(self, players, alliances, seed):
        self.random, self.story, self.met = Random(seed), [], Counter()
        for number in range(players):
            self.add(facts.Enlisted, seat=uuid4(), alliance=ALLIANCES[number % alliances])

    def add(self, kind, **fields):
        self.story.append(kind(id=uuid4(), **fields))
        return self.story[-1].id

    @property
    def state(self):
        return fold(deck().numbers, {}, self.story)

    def play_round(self, phase, most_achieved):
        entrants = pairing.entrants(self.state, within_groups=False)
        games, byes = pairing.pair(self.random.sample(entrants, len(entrants)))
        sizes = Counter(one.alliance for one in entrants)
        assert len(byes) == max(2 * max(sizes.values()) - len(entrants), len(entrants) % 2)
        paired = self.add(facts.RoundPaired, phase=phase, byes=byes)
        for seats in games:
            self.met[frozenset(seats)] += 1
            results = self.random.choice([("win", "loss"), ("loss", "win"), ("draw", "draw")])
            sides = [
                facts.Side(
                    seat=seat, result=result, agenda_achieved=self.random.randint(0, most_achieved)
                )
                for seat, result in zip(seats, results, strict=True)
            ]
            game = self.add(facts.GamePaired, phase=phase, round=paired, seats=seats)
            self.add(facts.ResultReported, game=game, sides=sides)

    def keep_cards(self):
        while owing := [player for player in self.state.players.values() if player.draws]:
            for player in owing:
                (source, seat, kind), options = (
                    player.draws[0].key,
                    draws.options(player, player.draws[0]),
                )
                self.add(
                    facts.Kept,
                    seat=seat,
                    source=source,
                    draw=kind,
                    card=self.random.choice(options),
                )

    def end(self, phase):
        control = phases.leading(state := self.state, state.phase)[0]
        self.add(facts.PhaseEnded, phase=phase, control=control, ascendant=())
        self.story[-1] = self.story[-1].model_copy(update={"ascendant": self.state.phase.ascendant})


@pytest.mark.parametrize("alliances", [2, 3])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 9, 12, 17, 32, 64])
def test_a_campaign_keeps_its_invariants(players, alliances):
    weekend = Weekend(players, alliances, seed=players * alliances)
    for number, rules in enumerate(deck().numbers.phases, 1):
        location = weekend.random.choice(deck().locations_of(number))
        phase = weekend.add(facts.PhaseBegun, location=location.id)
        for _ in range(rules.battles):
            weekend.play_round(phase, rules.agenda_cards)
            assert all(len(p.agenda_achieved) <= 3 for p in weekend.state.players.values())
        weekend.end(phase)
        weekend.keep_cards()
        assert not weekend.state.agenda_achieved()

    state = weekend.state
    assert state.problems == []
    assert players < 12 or max(weekend.met.values()) == 1
    wins = sum(player.results.count("win") for player in state.players.values())
    assert wins == sum(phase.honours(a) for phase in state.phases.values() for a in ALLIANCES)
    for player in state.players.values():
        relics = [
            deck().upgrade[card].pile
            for card in player.cards
            if deck().upgrade[card].kind == "relic"
        ]
        assert (set(relics) <= {player.alliance}, len(relics) <= 2) == (True, True)
    byes = [one.byes for one in pairing.entrants(state, False) if one.alliance == "liberators"]
    assert max(byes) - min(byes) <= 1
