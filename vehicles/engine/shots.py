"""Shots at a vehicle, their exact odds, and explosions."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Annotated

import icepool
from pydantic import Field

from vehicles.engine.charts import NUMBERS, Weapon, charts
from vehicles.engine.dice import Die, Pool, RollDie, Throw, throw, typed_or_rolled
from vehicles.engine.questions import (
    Armour,
    DiceNotation,
    Inches,
    Resolver,
    TypedFaces,
    Verdict,
    describe_hits,
    hits_through_armour,
)
from warledger.core.facts import Refused, Value
from warledger.core.names import OneOf

WEAPON_NAMES = {weapon.id: weapon.name for weapon in charts().weapon.values()}
WeaponId = Annotated[str, OneOf({"": "Other dice", **WEAPON_NAMES})]
# By the chart's letter.
FAILURES = {"J": "it jams", "X": "it is destroyed (X)", "J/X": "it jams, or is destroyed (J/X)"}


@dataclass(frozen=True)
class Odds:
    # The chance of each number of hits, from none to the most.
    hits: dict[int, Fraction]
    fail: Fraction

    @property
    def mean(self) -> Fraction:
        return sum((count * chance for count, chance in self.hits.items()), Fraction())

    def at_least(self, hits: int) -> Fraction:
        return sum((chance for count, chance in self.hits.items() if count >= hits), Fraction())


class Aim(Value):
    weapon: WeaponId = Field("", title="Weapon")
    dice: DiceNotation = Field("", title="Or other dice")
    armour: Armour = Field(0, title="Target’s armour")
    range: Inches = Field(0, title="Range in inches")
    two_shots: bool = Field(False, title="A Lascannon’s two lesser shots")
    boarded: bool = Field(False, title="The firer has boarded the target")

    @property
    def profile(self) -> Weapon | None:
        return charts().weapon.get(self.weapon)

    def shots(self) -> list[Pool]:
        """The dice of each shot, which are all alike."""
        self._check()
        weapon = self.profile
        if weapon is None:
            notations = [self.dice]
        elif self.two_shots:
            notations = [weapon.or_two_shots] * 2
        else:
            notations = [weapon.dice] * weapon.shots
        bonus = NUMBERS.boarder_bonus if self.boarded else 0
        return [Pool.parse(notation).plus(bonus) for notation in notations]

    def _check(self) -> None:
        weapon = self.profile
        if bool(weapon) == bool(self.dice):
            raise Refused.outright("weapon-or-dice", "Give either a weapon or its dice.", "dice")
        if weapon and weapon.reach and self.range > weapon.reach:
            message = f"Range: {weapon.name} reach {weapon.reach}″."
            raise Refused.outright("out-of-range", message, "range")
        if self.two_shots and not (weapon and weapon.or_two_shots):
            message = "Only a Lascannon can take two lesser shots."
            raise Refused.outright("one-shot", message, "two_shots")

    @property
    def range_penalty(self) -> int:
        if self.profile and self.profile.ignores_range:
            return 0
        return int(self.range // NUMBERS.range_step)

    @property
    def can_fail(self) -> bool:
        return self.profile is None or bool(self.profile.fail)

    def odds(self) -> Odds:
        """Armour is taken off each shot, and the weapon fails if any shot does."""
        shots = self.shots()
        pool = shots[0]
        modifier = pool.bonus - self.range_penalty - self.armour
        one_shot = (_sum_of(pool.dice) + modifier).clip(0, None)
        # In icepool, `n @ die` is the sum of n rolls.
        total = len(shots) @ one_shot
        hits = {
            count: Fraction(total.probability(count)) for count in range(total.max_outcome() + 1)
        }
        if not self.can_fail:
            return Odds(hits, fail=Fraction(0))
        return Odds(hits, fail=1 - _chance_not_to_fail(pool) ** len(shots))


def _sum_of(dice: Iterable[Die]) -> icepool.Die:
    return sum((icepool.Die(die) for die in dice), start=icepool.Die([0]))


def _chance_not_to_fail(pool: Pool) -> Fraction:
    highest_faces = _sum_of(_marking_highest(die) for die in pool.dice)
    return Fraction(highest_faces.probability("<", NUMBERS.highest_faces_to_fail))


def _marking_highest(die: Die) -> Die:
    """The same die, with 1 on its highest face and 0 on the others."""
    return [int(face == max(die)) for face in die]


class Shoot(Aim, Resolver):
    id = "shoot"
    title = "Shoot"

    rolled: TypedFaces = Field("", title="Dice rolled, a shot at a time")

    def resolve(self, roll_die: RollDie) -> Verdict:
        throws = self._throw_each_shot(roll_die)
        for_range = f"{self.range_penalty} for range and " if self.range_penalty else ""
        total = 0
        working = []
        for shot in throws:
            hits = max(0, shot.total - self.range_penalty - self.armour)
            total += hits
            working.append(
                f"{shot}, less {for_range}armour {self.armour}, is {describe_hits(hits)}."
            )

        failed = self.can_fail and any(shot.fails for shot in throws)
        if failed:
            effect = f": {FAILURES[self.profile.fail]}" if self.profile else ""
            working.append(f"The weapon fails{effect}. The shot still counts.")
        headline = describe_hits(total).capitalize()
        return Verdict(headline, working, {"hits": total, "failed": int(failed)})

    def _throw_each_shot(self, roll_die: RollDie) -> list[Throw]:
        """The dice of all the shots are typed into one field."""
        pools = self.shots()
        all_dice = [die for pool in pools for die in pool.dice]
        faces = iter(typed_or_rolled(all_dice, self.rolled, roll_die))
        return [Throw(pool, tuple(islice(faces, len(pool.dice)))) for pool in pools]


class Explosion(Resolver):
    id = "explosion"
    title = "Explosion"

    width: Inches = Field(title="The vehicle’s width, in inches")
    distance: Inches = Field(0, title="Inches from its centre to the target")
    armour: Armour = Field(0, title="Target’s armour")
    rolled: TypedFaces = Field("", title="Dice rolled")

    def resolve(self, roll_die: RollDie) -> Verdict:
        if self.distance > self.width:
            return Verdict("Out of reach", [f"The blast’s radius is {self.width:g}″."], {"hits": 0})
        blast = throw(Pool.parse(NUMBERS.explosion_dice), self.rolled, roll_die)
        hits, working = hits_through_armour(blast, self.armour)
        effects = "Troops are knocked back from the centre, and a graze wounds them."
        headline = f"The target takes {describe_hits(hits)}"
        return Verdict(headline, [working, effects], {"hits": hits})
