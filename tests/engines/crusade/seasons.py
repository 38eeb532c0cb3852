"""Random but seeded seasons of play, for a club on the engine or one on the API."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from functools import partial
from random import Random

from tests.engines.crusade.club import CHARACTER, OPPOSITE

KINDS = [CHARACTER, ["INFANTRY"], ["VEHICLE", "TITANIC"], ["SWARM"]]
SCARS = ["fatigued", "battle-weary", "deep-scars", "crippling-damage"]
CARD_TOTALS = [
    "xp", "kills", "battles_fought", "battles_survived", "times_marked", "points", "crusade_points",
]  # fmt: skip
ATTEMPTS_AFTER_A_BATTLE = 5


class Season:
    """Two forces of four units, which fight each other and do their paperwork."""

    def __init__(self, club, seed):
        self.club = club
        self.random = Random(seed)
        self.forces = [club.force(name=f"Force {number}") for number in range(2)]
        self.units = {force: list(self._enlist(force)) for force in self.forces}
        self.accepted = set()

    def _enlist(self, force):
        for number, keywords in enumerate(KINDS):
            xp = 0 if "SWARM" in keywords else self.random.choice([0, 4, 27])
            yield force.add(name=f"Unit {number}", keywords=keywords, xp=xp)

    @property
    def all_units(self):
        return [unit for units in self.units.values() for unit in units]

    def sides(self):
        first_result = self.random.choice(list(OPPOSITE))
        results = zip(self.forces, (first_result, OPPOSITE[first_result]), strict=True)
        return [
            force.side(*map(self._report, self.units[force]), result=result)
            for force, result in results
        ]

    def _report(self, unit):
        tallies = {"kills": self.random.randrange(4), "bonus_xp": self.random.randrange(3)}
        if self.random.random() < 0.4:
            return unit.falls(self.random.randint(1, 3)) | tallies
        return unit.does(**tallies)

    def paperwork(self):
        """One thing that a player might try between battles. The rules may refuse it."""
        force = self.random.choice(self.forces)
        unit = self.random.choice(self.units[force])
        die = self.random.randint(1, 6)
        scar = self.random.choice(SCARS)
        attempts = [
            partial(unit.trait, die, self.random.choice(["infantry", "vehicle"])),
            partial(unit.settle, scar=scar),
            partial(force.buy, "increase-supply-limit"),
            partial(force.buy, "legendary-veterans", unit),
            partial(force.buy, "repair-and-recuperate", unit, scar=scar),
            partial(force.buy, "fresh-recruits", unit, models=die + 1, points=die * 40),
            partial(force.adjust, requisition_points=self.random.choice([-4, 4])),
        ]
        return self.random.choice(attempts)

    def play(self, battles, only=None):
        """With `only`, just the attempts that another season with this seed had `accepted`."""
        for battle in range(battles):
            attempts = [partial(self.club.record, *self.sides())]
            attempts += [self.paperwork() for _ in range(ATTEMPTS_AFTER_A_BATTLE)]
            for number, attempt in enumerate(attempts):
                if only is None or (battle, number) in only:
                    with suppress(self.club.refusal):
                        attempt()
                        self.accepted.add((battle, number))


class LongSeason(Season):
    """Adds what leaves a mark on a force that none of its totals shows."""

    def __init__(self, club, seed):
        super().__init__(club, seed)
        reward = {"extra_marks": 1, "counter": "Glory", "counter_change": 1}
        club.house(
            counters=[{"name": "Glory", "on": "force"}],
            requisitions=[{"name": "Acclaim", "rp": 0, "reward": reward}],
        )

    def paperwork(self):
        force = self.random.choice(self.forces)
        unit = self.random.choice(self.units[force])
        hero, squad, *_ = self.units[force]
        attempts = [
            partial(unit.be_given_trait, self.random.randint(1, 6)),
            partial(self.club.begin_chapter, "Onwards", self.random.choice([1200, 1500, 2000])),
            partial(force.buy, "renowned-heroes", hero, enhancement="A banner", points=10),
            partial(force.buy, "acclaim"),
            partial(unit.adjust, xp=self.random.choice([-6, 6])),
            partial(force.fight, hero.does(marked=True), squad.does(marked=True)),
        ]
        ordinary = [super().paperwork()] * 4
        return self.random.choice(attempts + ordinary)

    def settle_tests(self):
        for unit in self.all_units:
            for scar in ("fatigued", "battle-weary", "deep-scars", "disgraced"):
                if unit.pending_tests:
                    with suppress(self.club.refusal):
                        unit.settle(scar=scar)


def misremembered(sides, seed):
    random = Random(seed)
    wrong = deepcopy(sides)
    for side in wrong:
        side["result"] = OPPOSITE[side["result"]]
        for unit in side["units"]:
            unit["kills"] = random.randrange(4)
    return wrong


def sums(history):
    """What the lines of a history add up to, by total."""
    totals = Counter()
    for occasion in history:
        for line in occasion["lines"]:
            totals[line["total"]] += line["amount"]
    return totals
