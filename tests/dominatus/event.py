"""A Dominatus event that plays through the API.

    def test_a_victory_deals_a_card(event):
        winner, _ = event.seats
        event.begin("the-mannheim-gap")
        event.fight(winner)
        (draw,) = event.draws(winner)
        assert event.keep(draw)["kept"] in event.player(winner)["cards"]

`event.api` and `event.browser` are the Warmaster's, and `event.as_player(seat)` a player's API.
A test of a rule alone is quicker with `tests.engines.dominatus.event`, which has the same words.
"""

from itertools import cycle, islice

from tests.clients import Api
from tests.crusade.club import Club
from tests.engines.dominatus.event import result_for
from tests.factories import AccountFactory

TWO = ("liberators", "oppressors")
THREE = (*TWO, "raiders")
# The players of a larger event have no accounts, which are slow to make.
MOST_WITH_ACCOUNTS = 4


class Event(Club):
    def __init__(self, players, alliances=TWO, **settings):
        super().__init__(system="dominatus", **settings)
        self.seats = []
        self.accounts = {}
        for alliance in islice(cycle(alliances), players):
            self.seat(alliance, AccountFactory() if players <= MOST_WITH_ACCOUNTS else None)

    @classmethod
    def restored(cls, archive, account):
        """The event in an archive, restored by the account that is to be its Warmaster."""
        event = cls.__new__(cls)
        event.api = Api(account)
        event.id = event.api.post("archives/", archive)["id"]
        event.path = f"campaigns/{event.id}/"
        event.officer = account.seats.get(campaign=event.id)
        return event

    def seat(self, alliance, account=None):
        body = {
            "name": f"Player {len(self.seats) + 1:02}",
            "alliance": alliance,
            "account": account.username if account else "",
        }
        seat = self.api.post(f"{self.path}seats/", body)["id"]
        self.seats.append(seat)
        self.accounts[seat] = account
        return seat

    def as_player(self, seat):
        return Api(self.accounts[seat])

    def player(self, seat):
        return self.api.get(f"players/{seat}/")

    def give(self, seat, *cards, agenda_achieved=0):
        return self.api.post(
            f"players/{seat}/hand/", add=cards, agenda_achieved=agenda_achieved, reason="Set up"
        )

    def begin(self, location=None):
        """Begin the next phase. With no `location` the app rolls for it."""
        phase = self.api.post(f"{self.path}phases/", {"location": location} if location else {})
        self.phase = phase["id"]
        return phase

    def reach(self, location, phase):
        """Skip to a phase, giving the Locations before it to the Oppressors."""
        for earlier in ("volcanus-archipelago", "cerbera-base")[: phase - 1]:
            self.begin(earlier)
            self.end(control="oppressors")
        return self.begin(location)

    def pair(self, **options):
        return self.api.post(f"phases/{self.phase}/rounds/", options)

    def report(self, game, winner, achieved=None, api=None, **more):
        """With no `winner` it is a draw. `achieved` is by seat."""
        achieved = achieved or {}
        seats = [side["seat"] for side in game["sides"]]
        sides = [
            {
                "seat": seat,
                "result": result_for(seat, winner),
                "agenda_achieved": achieved.get(seat, 0),
            }
            for seat in seats
        ]
        return (api or self.api).post(f"games/{game['id']}/result/", sides=sides, **more)

    def fight(self, winner, achieved=None):
        """Pair a round, and report its first game."""
        return self.report(self.pair()["games"][0], winner, achieved)

    def play_round(self, keep=True):
        """One more round, whatever the schedule says."""
        paired = self.pair(override="One more")
        games = [self.report(game, game["sides"][0]["seat"]) for game in paired["games"]]
        if keep:
            self.keep_all()
        return games

    def draws(self, seat=None):
        """The open draws: each player's first, or one player's."""
        filters = {"seat": seat} if seat else {}
        return self.api.all("draws/", campaign=self.id, open="true", **filters)

    def keep(self, draw, card=None):
        return self.api.post(f"draws/{draw['id']}/keep/", card=card or draw["offered"][0])

    def keep_all(self):
        while draws := self.draws():
            for draw in draws:
                self.keep(draw)

    def end(self, **ruling):
        return self.api.post(f"phases/{self.phase}/end/", ruling)
