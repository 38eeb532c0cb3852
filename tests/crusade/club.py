"""A club that plays through the API, so that a test reads like a worked example.

    def test_only_an_officer_voids_a_battle(club, force):
        squad = force.add(xp=4)
        battle = force.fight(squad.does(kills=3))
        with refused(403):
            force.api.post(f"battles/{battle['id']}/void/", reason="I lost")
        club.void(battle)
        assert squad.xp == 4

`club.api` and `club.browser` are the officer's, and `force.api` and `force.browser` a player's.
A test of a rule alone is quicker with `tests.engines.crusade.club`, which has the same words.
"""

from itertools import count

from crusade import fold_cache
from dominatus import fold_cache as dominatus_fold_cache
from tests.clients import Api, ApiError, signed_in
from tests.engines.crusade.club import OPPOSITE
from tests.factories import CampaignFactory, ForceFactory, SeatFactory
from warledger.ledger import verification

CHARACTER = ["CHARACTER", "INFANTRY"]
unit_numbers = count(1)


class Resource:
    """Every attribute is read afresh from the API."""

    def __init__(self, club, path, pk):
        self.club = club
        self.id = str(pk)
        self.path = f"{path}/{pk}/"

    def read(self):
        return self.club.api.get(self.path)

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self.read()[name]

    def adjust(self, **amounts):
        return self.club.api.post(f"{self.path}adjustments/", reason="Set up", **amounts)


class Unit(Resource):
    def __init__(self, force, pk):
        super().__init__(force.club, "cards", pk)
        self.api = force.api

    def does(self, **report):
        """The unit's part of a battle report."""
        return {"card": self.id, **report}

    def falls(self, roll=1, **consequence):
        """The same for a destroyed unit, with its Out of Action roll."""
        return self.does(destroyed=True, out_of_action={"roll": roll, **consequence})

    def take(self, kind, **pick):
        return self.api.post(f"{self.path}honours/", kind=kind, **pick)

    def trait(self, roll, table="infantry", **more):
        return self.take("trait", table=table, roll=roll, **more)

    def be_given_trait(self, roll):
        """An officer's gift, whatever the rules say."""
        pick = {"kind": "trait", "table": "infantry", "roll": roll}
        return self.club.api.post(f"{self.path}honours/", pick, override="A gift")

    def decline(self):
        return self.api.post(f"{self.path}honours/decline/")

    def settle(self, **choice):
        """Pay for a failed Out of Action test."""
        return self.api.post(f"{self.path}out-of-action/", **choice)

    @property
    def scar_slugs(self):
        return [scar["slug"] for scar in self.scars]


class Force(Resource):
    def __init__(self, club, row):
        super().__init__(club, "forces", row.pk)
        self.row = row
        self.api = Api(row.seat.account)

    @property
    def browser(self):
        return signed_in(self.row.seat.account)

    @property
    def rules_flagged(self):
        return [flag["rule"] for flag in self.flags]

    def add(self, xp=0, kills=0, traits=(), owed=False, **profile):
        """A unit that has already used the honours of its ranks, unless they are `owed`."""
        body = {
            "name": f"Unit {next(unit_numbers)}",
            "points": 50,
            "keywords": ["INFANTRY"],
        } | profile
        unit = Unit(self, self.api.post(f"{self.path}cards/", body)["id"])
        if not (xp or kills):
            return unit
        earned = unit.adjust(xp=xp, kills=kills)["pending_honours"]
        for roll in traits:
            unit.trait(roll)
        if not owed:
            for _ in range(earned - len(traits)):
                unit.decline()
        return unit

    def recruit(self, datasheet):
        """A unit as its datasheet has it."""
        return Unit(self, self.api.post(f"{self.path}cards/", datasheet=datasheet)["id"])

    def side(self, *units, result="win", **more):
        """Each of `units` is a `Unit`, or what one `does`, or how it `falls`."""
        reports = [unit.does() if isinstance(unit, Unit) else unit for unit in units]
        return {"force": self.id, "result": result, "units": reports, **more}

    def against_guest(self, *units, guest_points=None, points_limit=1000, **side):
        """The body of a battle against a guest."""
        own = self.side(*units, **side)
        guest = {"guest": "A guest", "result": OPPOSITE[own["result"]]}
        sides = [own, guest | {"crusade_points": guest_points}]
        return {"campaign": self.club.id, "points_limit": points_limit, "sides": sides}

    def fight(self, *units, mission="", **side):
        """Record a battle against a guest, as the force's player."""
        return self.api.post("battles/", self.against_guest(*units, **side), mission=mission)

    def buy(self, kind, unit=None, **details):
        card = {"card": unit.id} if unit else {}
        return self.api.post(f"{self.path}requisitions/", kind=kind, **card, **details)

    @property
    def open_steps(self):
        return self.api.all(f"steps/?force={self.id}")

    @property
    def asked(self):
        """The names of the questions of its first open step."""
        return [question["name"] for step in self.open_steps[:1] for question in step["questions"]]

    def answer(self, **given):
        """Answer open steps, by the questions' names with underscores, until all are used.

        A question that is left out takes its default, and dice that are left out are rolled.
        A unit stands for its option.
        """
        left = {name.replace("_", "-"): _as_sent(value) for name, value in given.items()}
        while True:
            step, *_ = self.open_steps
            sent = {}
            for question in step["questions"]:
                name = question["name"].removesuffix(f"-{question['card']}")
                if name in left:
                    sent[question["name"]] = left.pop(name)
            answered = self.api.post(f"steps/{step['id']}/", answers=sent)
            if not left:
                return answered

    def undo(self):
        return self.api.post(f"{self.club.path}undo/")

    def set_rp(self, rp):
        if change := rp - self.requisition_points:
            self.adjust(requisition_points=change)


def _as_sent(answer):
    if isinstance(answer, list):
        return [_as_sent(part) for part in answer]
    return answer.id if isinstance(answer, Unit) else answer


class Club:
    refusal = ApiError

    def __init__(self, **settings):
        self.campaign = CampaignFactory(**settings)
        self.id = str(self.campaign.pk)
        self.path = f"campaigns/{self.campaign.pk}/"
        self.officer = self.campaign.seats.get()
        self.api = Api(self.officer.account)

    @property
    def browser(self):
        return signed_in(self.officer.account)

    def force(self, seat=None, **details):
        seat = seat or SeatFactory(campaign=self.campaign)
        return Force(self, ForceFactory(seat=seat, **details))

    def appoint(self, force):
        self.api.post(f"seats/{force.row.seat_id}/appoint/", is_officer=True)

    def record(self, *sides, points_limit=1000, **more):
        body = {"campaign": self.id, "points_limit": points_limit, "sides": list(sides)}
        return self.api.post("battles/", body, **more)

    def void(self, battle, query=""):
        return self.api.post(f"battles/{battle['id']}/void/{query}", reason="Never played")

    def correct(self, battle, body, query=""):
        return self.api.put(f"battles/{battle['id']}/{query}", body, reason="Misreported")

    def plan(self, force, opponent, points_limit=1000):
        """A battle under way. Gives the API paths of its two sides."""
        against = {"guest": opponent} if isinstance(opponent, str) else {"opponent": opponent.id}
        battle = force.api.post(
            "battles/planned/", against, force=force.id, points_limit=points_limit
        )
        return [f"sides/{side['id']}/" for side in battle["sides"]]

    def house(self, from_the_start=False, **pack):
        """Add house rules to those in force."""
        return self.api.post(f"{self.path}house-rules/", pack=pack, from_the_start=from_the_start)

    def set(self, **settings):
        """Change settings, with a double underscore for each dot of a key."""
        return self.house(
            settings={key.replace("__", "."): value for key, value in settings.items()}
        )

    def begin_chapter(self, name, base_supply=0):
        return self.api.post(f"{self.path}chapters/", name=name, base_supply=base_supply)

    def rule_on(self, fact, ruling, **body):
        return self.api.post(f"{self.path}facts/{fact}/{ruling}/", body, reason="So ruled")

    @property
    def flags(self):
        return self.api.all(f"{self.path}flags/")

    @property
    def desk(self):
        return [(item["heading"], item["title"]) for item in self.api.all(f"{self.path}desk/")]

    def differences(self):
        """Where the stored rows differ from a fresh fold, as `warledger verify` reports."""
        fold_cache._recent.clear()
        fold_cache._recent_wars.clear()
        dominatus_fold_cache._recent.clear()
        return verification.differences(self.campaign)
