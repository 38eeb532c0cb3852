"""The benchmark's campaigns, played through the API and so through the real services."""

from itertools import cycle, islice

from tests.crusade.club import Club
from tests.dominatus.event import Event
from tests.factories import AccountFactory

ARMY = 12
BOOK = "tyrannic-war"
# The first two are the measured forces'. Their systems have a step after every battle.
FACTIONS = ("Tyranids", "Orks", "Necrons", "Space Marines")


class Season:
    """At scale 1: 20 forces and 200 battles. One has 20 cards and 30 battles, another 50."""

    def __init__(self, scale, packs=False):
        self.packs = packs
        self.club = club = Club(book=BOOK, codexes=True) if packs else Club()
        factions = cycle(FACTIONS)
        club.set(force__supply_limit=2000 * scale)
        self.force, self.veteran, *others = (
            club.force(faction=next(factions)) for _ in range(20 * scale)
        )
        self.cards = [self.force.add(xp=16, traits=[1, 2]) for _ in range(20 * scale)]
        veterans = [self.veteran.add() for _ in range(ARMY)]
        armies = {other: [other.add() for _ in range(4)] for other in others}
        self.answer_steps(self.force, self.veteran, *others)
        rivals = cycle(others)

        def fight(force, army):
            rival = next(rivals)
            reports = [unit.does(kills=n % 3, marked=n == 0) for n, unit in enumerate(army)]
            battle = club.record(force.side(*reports), rival.side(*armies[rival], result="loss"))
            self.answer_steps(force, rival)
            return battle

        self.first_battle, *_ = [fight(self.veteran, veterans) for _ in range(50 * scale)]
        rotation = cycle(self.cards)
        for _ in range(30 * scale):
            fight(self.force, list(islice(rotation, ARMY)))
        for _ in range(120 * scale):
            force = next(rivals)
            fight(force, armies[force])
        self.rival, self.deputy, *_ = others
        club.appoint(self.deputy)

    def answer_steps(self, *forces):
        """With each default, the first options, and high dice, so that every run is the same."""
        for force in forces:
            while self.packs and (steps := force.open_steps):
                answers = {}
                for question in steps[0]["questions"]:
                    values = [option["value"] for option in question["options"]]
                    if question["kind"] == "dice":
                        answers[question["name"]] = [question["max"]] * question["dice"]
                    elif values:
                        answers[question["name"]] = values[: question["min"]]
                force.api.post(f"steps/{steps[0]['id']}/", answers=answers)


def tables(players):
    """A round of Dominatus with its missions set. Gives each game with its players' accounts."""
    event = Event(0)
    for alliance in islice(cycle(("liberators", "oppressors")), players):
        event.seat(alliance, AccountFactory())
    event.begin()
    for game in event.pair()["games"]:
        path = f"games/{game['id']}/"
        seats = [side["seat"] for side in game["sides"]]
        for seat in seats:
            event.api.put(f"{path}disposition/", seat=seat, disposition="take-and-hold")
        draws = [{"cell": f"{side}.{number}.draw"} for side in (0, 1) for number in (1, 2, 3)]
        event.api.post(f"{path}taps/", taps=draws)
        yield path, [event.accounts[seat] for seat in seats]
