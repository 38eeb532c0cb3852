"""The benchmark's campaigns, played through the API and so through the real services."""

from datetime import timedelta
from itertools import cycle, islice

from tests.crusade.club import Club
from tests.photos import give_picture

ARMY = 12
TERRITORIES = 60
BOOK = "tyrannic-war"
# The first two are the measured forces'. Their systems have a step after every battle.
DATASHEETS = {
    "Tyranids": ("Termagants", "Hormagaunts", "Genestealers", "Barbgaunts", "Zoanthropes"),
    "Orks": ("Boyz", "Nobz", "Kommandos", "Stormboyz"),
    "Necrons": ("Necron Warriors", "Immortals", "Deathmarks", "Flayed Ones"),
    "Space Marines": ("Intercessor Squad", "Hellblaster Squad", "Scout Squad"),
}


class Season:
    """At scale 1: 20 forces and 200 battles. One has 20 cards and 30 battles, another 50."""

    def __init__(self, scale, packs=False, war=False, webhook_url=None):
        """With `packs` it has a book, codexes, pictures, and cards from real datasheets."""
        self.scale = scale
        self.packs = packs
        self.webhook_url = webhook_url
        self.club = club = Club(book=BOOK, codexes=True) if packs else Club()
        if webhook_url:
            club.api.post(f"{club.path}webhooks/", kind="discord", url=webhook_url)
        factions = cycle(DATASHEETS)
        club.set(force__supply_limit=3000 * scale)
        self.force, self.veteran, *others = (
            club.force(faction=next(factions)) for _ in range(20 * scale)
        )
        self.cards = self.enlist(self.force, 20 * scale)
        for unit in self.cards:
            unit.adjust(xp=16)
            unit.trait(1)
            unit.trait(2)
        veterans = self.enlist(self.veteran, ARMY)
        armies = {other: self.enlist(other, 4) for other in others}
        self.answer_steps(self.force, self.veteran, *others)
        territories = cycle(self.go_to_war() if war else [None])
        rivals = cycle(others)

        def fight(force, army):
            rival = next(rivals)
            reports = [unit.does(kills=n % 3, marked=n == 0) for n, unit in enumerate(army)]
            sides = (force.side(*reports), rival.side(*armies[rival], result="loss"))
            battle = club.record(*sides, territory=next(territories))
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
        if packs:
            self.add_pictures([self.force, self.veteran, *others])

    def enlist(self, force, units):
        if not self.packs:
            return [force.add() for _ in range(units)]
        datasheets = cycle(DATASHEETS[force.row.faction])
        return [force.recruit(next(datasheets)) for _ in range(units)]

    def add_pictures(self, forces):
        campaign = self.club.campaign
        give_picture(campaign, "campaign", campaign.pk)
        for force in forces:
            give_picture(campaign, "force", force.id)
        for unit in self.cards:
            give_picture(campaign, "card", unit.id)

    def go_to_war(self):
        """Three alliances, three nights of fixtures, and a map on which every sixth place pays."""
        club = self.club
        forces = club.campaign.forces.values_list("pk", flat=True)
        alliances = cycle(("defenders", "invaders", "raiders"))
        members = [{"force": force, "alliance": next(alliances)} for force in forces]
        club.api.post(f"{club.path}war/", members=members)
        # One at a time, since a league of ten times the size may not pair three at once.
        for days in (7, 14, 21):
            club.api.post(f"{club.path}fixtures/", date=club.campaign.today() + timedelta(days))
        club.api.post(f"{club.path}map/generate/", drawn_as="hexes", size=TERRITORIES, seed=1)
        territories = [one["id"] for one in club.api.all(f"{club.path}territories/")]
        for territory in territories[::6]:
            income = {"when": "battle", "reward": {"rp": 1}}
            club.api.patch(f"territories/{territory}/", income=income, campaign_points=1)
        return territories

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
