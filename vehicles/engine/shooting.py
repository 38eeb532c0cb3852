"""Shots at a vehicle, their exact odds, and explosions."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

import icepool
from pydantic import Field

from vehicles.engine.charts import NUMBERS, Weapon, charts
from vehicles.engine.dice import Pool, Shake, Throw, faces_of, throw
from vehicles.engine.questions import (
    Armour,
    Inches,
    Notation,
    Resolver,
    Rolled,
    Verdict,
    against,
    hits,
)
from warledger.core.facts import Refused, Value
from warledger.core.names import OneOf

AWeapon = Annotated[
    str, OneOf({"": "Other dice", **{slug: one.name for slug, one in charts().weapon.items()}})
]
FAILURES = {"J": "it jams", "X": "it is destroyed (X)", "J/X": "it jams, or is destroyed (J/X)"}


@dataclass(frozen=True)
class Odds:
    hits: dict[int, Fraction]
    fail: Fraction

    @property
    def mean(self) -> Fraction:
        return sum((count * chance for count, chance in self.hits.items()), Fraction())


class Aim(Value):
    weapon: AWeapon = Field("", title="Weapon")
    dice: Notation = Field("", title="Or other dice")
    armour: Armour = Field(0, title="Target’s armour")
    range: Inches = Field(0, title="Range in inches")
    two_shots: bool = Field(False, title="A Lascannon’s two lesser shots")
    boarded: bool = Field(False, title="The firer has boarded the target")

    @property
    def profile(self) -> Weapon | None:
        return charts().weapon.get(self.weapon)

    @property
    def shots(self) -> list[Pool]:
        weapon = self.profile
        if bool(weapon) == bool(self.dice):
            raise Refused.outright("weapon-or-dice", "Give either a weapon or its dice.", "dice")
        if weapon and weapon.reach and self.range > weapon.reach:
            raise Refused.outright(
                "out-of-range", f"Range: {weapon.name} reach {weapon.reach}″.", "range"
            )
        if self.two_shots and not (weapon and weapon.or_two_shots):
            raise Refused.outright(
                "one-shot", "Only a Lascannon can take two lesser shots.", "two_shots"
            )
        if weapon is None:
            notations = [self.dice]
        else:
            notations = (
                [weapon.or_two_shots] * 2 if self.two_shots else [weapon.dice] * weapon.shots
            )
        return [Pool.of(one).plus(NUMBERS.boarder_bonus * self.boarded) for one in notations]

    @property
    def range_penalty(self) -> int:
        ignored = self.profile and self.profile.ignores_range
        return 0 if ignored else int(self.range // NUMBERS.range_step)

    @property
    def can_fail(self) -> bool:
        return self.profile is None or bool(self.profile.fail)

    def odds(self) -> Odds:
        """Armour is taken off each shot, and the weapon fails if any shot does."""
        shots = self.shots
        dice, edge = shots[0].dice, shots[0].bonus - self.range_penalty - self.armour
        one_shot = (sum((icepool.Die(die) for die in dice), icepool.Die([edge]))).clip(0, None)
        highest = sum(
            (icepool.Die([int(face == max(die)) for face in die]) for die in dice), icepool.Die([0])
        )
        holds = highest.probability("<", NUMBERS.highest_faces_to_fail) ** len(shots)
        total = len(shots) @ one_shot
        return Odds(
            {count: Fraction(total.probability(count)) for count in range(total.max_outcome() + 1)},
            Fraction(1 - holds if self.can_fail else 0),
        )


class Shoot(Aim, Resolver):
    title = "Shoot"
    rolled: Rolled = Field("", title="Dice as they fell, a shot at a time")

    def resolve(self, shake: Shake) -> Verdict:
        shots = self.shots
        faces = iter(faces_of([die for shot in shots for die in shot.dice], self.rolled, shake))
        throws = [Throw(shot, tuple(next(faces) for _ in shot.dice)) for shot in shots]
        each = [max(0, one.total - self.range_penalty - self.armour) for one in throws]
        less = f"{self.range_penalty} for range and " if self.range_penalty else ""
        working = [
            f"{one}, less {less}armour {self.armour}, is {hits(count)}."
            for one, count in zip(throws, each, strict=True)
        ]
        if failed := self.can_fail and any(one.fails for one in throws):
            effect = f": {FAILURES[self.profile.fail]}" if self.profile else ""
            working.append(f"The weapon fails{effect}. The shot still counts.")
        return Verdict(
            hits(sum(each)).capitalize(), working, {"hits": sum(each), "failed": int(failed)}
        )


class Explosion(Resolver):
    title = "Explosion"
    width: Inches = Field(title="The vehicle’s width, in inches")
    distance: Inches = Field(0, title="Inches from its centre to the target")
    armour: Armour = Field(0, title="Target’s armour")
    rolled: Rolled = Field("", title="Dice as they fell")

    def resolve(self, shake: Shake) -> Verdict:
        if self.distance > self.width:
            return Verdict("Out of reach", [f"The blast’s radius is {self.width:g}″."], {"hits": 0})
        taken, working = against(
            throw(Pool.of(NUMBERS.explosion_dice), self.rolled, shake), self.armour
        )
        effects = "Troops are knocked back from the centre, and a graze wounds them."
        return Verdict(f"The target takes {hits(taken)}", [working, effects], {"hits": taken})
