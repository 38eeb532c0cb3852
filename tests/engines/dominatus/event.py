"""An event that plays on the Dominatus engine alone, in the words of `tests.dominatus.event`.

    def test_a_victory_earns_a_draw(event):
        winner, _ = event.seats
        event.begin("the-mannheim-gap")
        event.fight(winner)
        assert [draw.key.kind for draw in event.draws(winner)] == ["battle-honour"]

Each verb builds facts, and the fold judges them. Nothing is shuffled or dealt, so a draw offers
every card that it could.
"""

from functools import partial
from itertools import cycle, islice
from uuid import uuid4

from dominatus.engine import draws, facts, pairing, phases
from dominatus.engine.cards import deck
from dominatus.engine.fold import fold
from tests.engines.ledger import Ledger

TWO = ("liberators", "oppressors")
THREE = (*TWO, "raiders")


class Event(Ledger):
    def __init__(self, players, alliances=TWO):
        super().__init__(partial(fold, deck().numbers, {}))
        self.seats = []
        for alliance in islice(cycle(alliances), players):
            self.seat(alliance)

    @property
    def phase(self):
        return self.state.phase

    def seat(self, alliance, **standing):
        seat = uuid4()
        self.seats.append(seat)
        self.enlist(seat, alliance, **standing)
        return seat

    def enlist(self, seat, alliance, **standing):
        self.write(facts.Enlisted(id=uuid4(), seat=seat, alliance=alliance, **standing))

    def player(self, seat):
        return self.state.players[seat]

    def give(self, seat, *cards, agenda_achieved=0):
        gift = facts.HandChanged(
            id=uuid4(), seat=seat, add=cards, agenda_achieved=agenda_achieved, reason="Set up"
        )
        self.write(gift)

    def begin(self, location):
        self.write(facts.PhaseBegun(id=uuid4(), location=location))

    def reach(self, location, phase):
        """Skip to a phase, giving the Locations before it to the Oppressors."""
        for earlier in ("volcanus-archipelago", "cerbera-base")[: phase - 1]:
            self.begin(earlier)
            self.end(control="oppressors")
        self.begin(location)

    def pair(self, within_groups=False, random=None):
        """Pair a round, and give its games and its byes. `random` breaks ties."""
        entrants = pairing.entrants(self.state, within_groups)
        if random:
            random.shuffle(entrants)
        pairs, byes = pairing.pair(entrants)
        paired = facts.RoundPaired(id=uuid4(), phase=self.phase.begun.id, byes=byes)
        games = [
            facts.GamePaired(id=uuid4(), phase=paired.phase, round=paired.id, seats=seats)
            for seats in pairs
        ]
        self.write(paired, *games)
        return games, byes

    def report(self, game, winner, achieved=None):
        self.write(result_of(game, winner, achieved))

    def fight(self, winner, achieved=None):
        """Pair the two players, and report their game."""
        (game,), _ = self.pair()
        self.report(game, winner, achieved)

    def draws(self, seat=None):
        """The open draws: each player's first, or one player's."""
        players = [self.player(seat)] if seat else self.state.players.values()
        return [player.draws[0] for player in players if player.draws]

    def offered(self, draw):
        return draws.options(self.player(draw.key.seat), draw)

    def keep(self, draw, card):
        self.write(_keeping(draw, card))

    def keep_all(self, choose=min):
        while open_draws := self.draws():
            self.write(*(_keeping(draw, choose(self.offered(draw))) for draw in open_draws))

    def end(self, control=None, augury=None):
        """End the phase as the engine counts it, and give it. `control` can decide a tie."""
        ending = facts.PhaseEnded(
            id=uuid4(),
            phase=self.phase.begun.id,
            control=control or phases.leading(self.state, self.phase)[0],
            ascendant=(),
            augury=augury or {},
            away=self.state.away,
        )
        ascendant = tuple(self.state_after(ending).phase.ascendant)
        self.write(ending.model_copy(update={"ascendant": ascendant}))
        return self.phase


def result_of(game, winner, achieved=None):
    """With no `winner` it is a draw. `achieved` is by seat."""
    achieved = achieved or {}
    sides = [
        facts.Side(
            seat=seat, result=result_for(seat, winner), agenda_achieved=achieved.get(seat, 0)
        )
        for seat in game.seats
    ]
    return facts.ResultReported(id=uuid4(), game=game.id, sides=sides)


def result_for(seat, winner):
    if winner is None:
        return "draw"
    return "win" if seat == winner else "loss"


def _keeping(draw, card):
    key = draw.key
    return facts.Kept(id=uuid4(), seat=key.seat, source=key.source, draw=key.kind, card=card)
