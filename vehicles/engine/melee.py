"""Ramming, over-running, rushing and boarding."""

from typing import Annotated

from pydantic import Field

from vehicles.engine.charts import NUMBERS, charts
from vehicles.engine.dice import Pool, Shake, throw
from vehicles.engine.moving import moving
from vehicles.engine.questions import (
    Armour,
    AVehicle,
    Notation,
    Resolver,
    Rolled,
    Verdict,
    against,
    hits,
    melee_of,
)
from warledger.core.facts import Refused
from warledger.core.names import OneOf

BUILDING = "building"
ATarget = Annotated[
    str,
    OneOf({BUILDING: "A building", **{slug: one.name for slug, one in charts().vehicle.items()}}),
]


class Ram(Resolver):
    title = "Ram"
    vehicle: AVehicle = Field(title="Rammer")
    target: ATarget = Field(title="Target")
    wrecked: bool = Field(False, title="The target is a wreck")
    armour: Armour | None = Field(None, title="Armour, of a building")
    rolled: Rolled = Field("", title="The rammer’s dice")
    their_rolled: Rolled = Field("", title="The target’s dice")

    def resolve(self, shake: Shake) -> Verdict:
        rammer, target = charts().vehicle[self.vehicle], charts().vehicle.get(self.target)
        if target and target.flyer and not (rammer.flyer or self.wrecked):
            raise Refused.outright(
                "flyer-rammed", "Flyers: only another flyer can ram one.", "target"
            )
        if (armour := target.armour if target else self.armour) is None:
            raise Refused.outright(
                "armour-needed", "Ramming: give the building’s armour.", "armour"
            )
        still = Pool.of(NUMBERS.structure_dice).plus(armour)
        back = melee_of(self.target) if target and not self.wrecked else still
        dealt, out = against(throw(melee_of(self.vehicle), self.rolled, shake), armour)
        taken, home = against(throw(back, self.their_rolled, shake, "their_rolled"), rammer.armour)
        headline = f"The {rammer.name} deals {hits(dealt)} and takes {hits(taken)}"
        return Verdict(
            headline, [f"Rammer: {out}", f"Target: {home}"], {"dealt": dealt, "taken": taken}
        )


class Contest(Resolver):
    vehicle: AVehicle = Field(title="Vehicle")
    melee: Notation = Field(title="The model’s melee dice")
    rolled: Rolled = Field("", title="The vehicle’s dice")
    their_rolled: Rolled = Field("", title="The model’s dice")

    def contest(self, shake: Shake, bonus: int = 0) -> Verdict:
        vehicle = charts().vehicle[self.vehicle]
        own = throw(melee_of(self.vehicle), self.rolled, shake)
        theirs = throw(
            Pool.of(self.melee, "melee").plus(bonus), self.their_rolled, shake, "their_rolled"
        )
        margin = own.total - theirs.total
        dealt, taken = max(0, margin), max(0, -margin - vehicle.armour)
        working = [f"Vehicle: {own}.", f"Model: {theirs}."]
        if margin < 0:
            working.append(f"The model wins by {-margin}, less armour {vehicle.armour}.")
            headline = f"The {vehicle.name} takes {hits(taken)}"
        else:
            headline = f"The {vehicle.name} does {dealt} damage" if dealt else "Neither is harmed"
        return Verdict(headline, working, {"dealt": dealt, "taken": taken})


class OverRun(Contest):
    title = "Over-run"

    def resolve(self, shake: Shake) -> Verdict:
        moving(self.vehicle)
        return self.contest(shake)


class Rush(Contest):
    title = "Rush"
    flying: bool = Field(False, title="The model can fly")
    boarded: bool = Field(False, title="It has boarded the vehicle")

    def resolve(self, shake: Shake) -> Verdict:
        if charts().vehicle[self.vehicle].flyer and not self.flying:
            raise Refused.outright("flyer-rushed", "Flyers: only another flyer can rush one.")
        return self.contest(shake, NUMBERS.boarder_bonus * self.boarded)


class Board(Resolver):
    title = "Board"
    vehicle: AVehicle = Field(title="Vehicle")
    jump: Notation = Field("", title="The model’s jump dice")
    from_a_vehicle: bool = Field(False, title="It boards from an adjacent vehicle")
    flying: bool = Field(False, title="It can fly")
    immobile: bool = Field(False, title="The vehicle can no longer move")
    rolled: Rolled = Field("", title="Dice as they fell")

    def resolve(self, shake: Shake) -> Verdict:
        vehicle = charts().vehicle[self.vehicle]
        if vehicle.flyer and not self.flying:
            raise Refused.outright("flyer-boarded", "Flyers: only another flyer can board one.")
        if not vehicle.open:
            raise Refused.outright("not-open", f"Boarding: a {vehicle.name} has no open transport.")
        boarded, working = True, "No roll is needed."
        if not (self.flying or self.immobile):
            needed = (
                NUMBERS.boarding_jump_from_a_vehicle
                if self.from_a_vehicle
                else NUMBERS.boarding_jump
            )
            jump = throw(Pool.of(self.jump, "jump"), self.rolled, shake)
            boarded, working = jump.total >= needed, f"{jump}, for a jump of {needed}″."
        headline = "It boards, if there is room" if boarded else "It misses, and takes a stun"
        return Verdict(headline, [working], {"boarded": int(boarded)})
