"""Random but seeded seasons of play, for the property tests."""

from contextlib import suppress
from copy import deepcopy
from functools import partial
from random import Random

from tests.clients import ApiError
from tests.crusade.club import CHARACTER, OPPOSITE

KINDS = [CHARACTER, ["INFANTRY"], ["VEHICLE", "TITANIC"], ["SWARM"]]
SCARS = ["fatigued", "battle-weary", "deep-scars", "crippling-damage"]


class Season:
    def __init__(self, club, seed):
        self.club, self.random = club, Random(seed)
        self.forces = [club.force(name=f"Force {number}") for number in range(2)]
        self.units = {
            force: [
                force.add(name=f"Unit {n}", keywords=keywords, xp=self.random.choice([0, 4, 27]))
                if "SWARM" not in keywords
                else force.add(name=f"Unit {n}", keywords=keywords)
                for n, keywords in enumerate(KINDS)
            ]
            for force in self.forces
        }

    def sides(self):
        result = self.random.choice(list(OPPOSITE))
        results = zip(self.forces, (result, OPPOSITE[result]), strict=True)
        return [force.side(*map(self.told, self.units[force]), result=r) for force, r in results]

    def told(self, unit):
        told = {"kills": self.random.randrange(4), "bonus_xp": self.random.randrange(3)}
        if self.random.random() < 0.4:
            return unit.falls(self.random.randint(1, 3)) | told
        return unit.does(**told)

    def paperwork(self):
        """One thing that a player might try between battles. The rules may refuse it."""
        force = self.random.choice(self.forces)
        unit, die = self.random.choice(self.units[force]), self.random.randint(1, 6)
        scar = self.random.choice(SCARS)
        attempts = [
            partial(unit.trait, die, self.random.choice(["infantry", "vehicle"])),
            lambda: unit.settle(scar=scar),
            lambda: force.buy("increase-supply-limit"),
            lambda: force.buy("legendary-veterans", unit),
            lambda: force.buy("repair-and-recuperate", unit, scar=scar),
            lambda: force.buy("fresh-recruits", unit, models=die + 1, points=die * 40),
            partial(force.adjust, requisition_points=self.random.choice([-4, 4])),
        ]
        return self.random.choice(attempts)

    def play(self, battles, only=None):
        """With `only`, just the steps that another season with this seed had accepted."""
        self.accepted = set()
        for battle in range(battles):
            steps = [
                partial(self.club.record, *self.sides()),
                *(self.paperwork() for _ in range(5)),
            ]
            for number, step in enumerate(steps):
                if only is None or (battle, number) in only:
                    with suppress(ApiError):
                        step()
                        self.accepted.add((battle, number))
            yield


def misremembered(sides, seed):
    random, wrong = Random(seed), deepcopy(sides)
    for side in wrong:
        side["result"] = OPPOSITE[side["result"]]
        for unit in side["units"]:
            unit["kills"] = random.randrange(4)
    return wrong
