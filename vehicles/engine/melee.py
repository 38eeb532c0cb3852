"""Ramming, over-running, rushing and boarding."""

from typing import Annotated

from pydantic import Field

from vehicles.engine.charts import NUMBERS, Vehicle, charts
from vehicles.engine.dice import Pool, RollDie, throw
from vehicles.engine.movement import require_mobile
from vehicles.engine.questions import (
    VEHICLE_NAMES,
    Armour,
    DiceNotation,
    Resolver,
    TypedFaces,
    VehicleId,
    Verdict,
    describe_hits,
    hits_through_armour,
)
from warledger.core.facts import Refused
from warledger.core.names import OneOf

BUILDING = "building"
TargetId = Annotated[str, OneOf({BUILDING: "A building", **VEHICLE_NAMES})]


def _melee_dice(vehicle: Vehicle) -> Pool:
    return Pool.parse(vehicle.melee) if vehicle.melee else Pool()


class Ram(Resolver):
    id = "ram"
    title = "Ram"

    vehicle: VehicleId = Field(title="Rammer")
    target: TargetId = Field(title="Target")
    wrecked: bool = Field(False, title="The target is a wreck")
    armour: Armour | None = Field(None, title="Armour, of a building")
    rolled: TypedFaces = Field("", title="The rammer’s dice")
    their_rolled: TypedFaces = Field("", title="The target’s dice")

    def resolve(self, roll_die: RollDie) -> Verdict:
        rammer = charts().vehicle[self.vehicle]
        # None for a building.
        target = charts().vehicle.get(self.target)
        if target and target.flyer and not (rammer.flyer or self.wrecked):
            raise Refused.outright(
                "flyer-rammed", "Flyers: only another flyer can ram one.", "target"
            )
        armour = target.armour if target else self.armour
        if armour is None:
            raise Refused.outright(
                "armour-needed", "Ramming: give the building’s armour.", "armour"
            )

        if target and not self.wrecked:
            target_dice = _melee_dice(target)
        else:
            target_dice = Pool.parse(NUMBERS.structure_dice).plus(armour)
        rammer_throw = throw(_melee_dice(rammer), self.rolled, roll_die)
        target_throw = throw(target_dice, self.their_rolled, roll_die, "their_rolled")
        dealt, rammer_working = hits_through_armour(rammer_throw, armour)
        taken, target_working = hits_through_armour(target_throw, rammer.armour)

        headline = (
            f"The {rammer.name} deals {describe_hits(dealt)} and takes {describe_hits(taken)}"
        )
        working = [f"Rammer: {rammer_working}", f"Target: {target_working}"]
        return Verdict(headline, working, {"dealt": dealt, "taken": taken})


class Contest(Resolver):
    """A contested melee roll between a vehicle and a model."""

    vehicle: VehicleId = Field(title="Vehicle")
    melee: DiceNotation = Field(title="The model’s melee dice")
    rolled: TypedFaces = Field("", title="The vehicle’s dice")
    their_rolled: TypedFaces = Field("", title="The model’s dice")

    def contest(self, roll_die: RollDie, model_bonus: int = 0) -> Verdict:
        vehicle = charts().vehicle[self.vehicle]
        vehicle_throw = throw(_melee_dice(vehicle), self.rolled, roll_die)
        model_dice = Pool.parse(self.melee, "melee").plus(model_bonus)
        model_throw = throw(model_dice, self.their_rolled, roll_die, "their_rolled")
        margin = vehicle_throw.total - model_throw.total
        dealt = max(0, margin)
        taken = max(0, -margin - vehicle.armour)

        working = [f"Vehicle: {vehicle_throw}.", f"Model: {model_throw}."]
        if margin < 0:
            working.append(f"The model wins by {-margin}, less armour {vehicle.armour}.")
            headline = f"The {vehicle.name} takes {describe_hits(taken)}"
        elif margin > 0:
            headline = f"The {vehicle.name} does {dealt} damage"
        else:
            headline = "Neither is harmed"
        return Verdict(headline, working, {"dealt": dealt, "taken": taken})


class OverRun(Contest):
    id = "over-run"
    title = "Over-run"

    def resolve(self, roll_die: RollDie) -> Verdict:
        require_mobile(charts().vehicle[self.vehicle])
        return self.contest(roll_die)


class Rush(Contest):
    id = "rush"
    title = "Rush"

    flying: bool = Field(False, title="The model can fly")
    boarded: bool = Field(False, title="It has boarded the vehicle")

    def resolve(self, roll_die: RollDie) -> Verdict:
        if charts().vehicle[self.vehicle].flyer and not self.flying:
            raise Refused.outright("flyer-rushed", "Flyers: only another flyer can rush one.")
        bonus = NUMBERS.boarder_bonus if self.boarded else 0
        return self.contest(roll_die, bonus)


class Board(Resolver):
    id = "board"
    title = "Board"

    vehicle: VehicleId = Field(title="Vehicle")
    jump: DiceNotation = Field("", title="The model’s jump dice")
    from_a_vehicle: bool = Field(False, title="It boards from an adjacent vehicle")
    flying: bool = Field(False, title="It can fly")
    immobile: bool = Field(False, title="The vehicle can no longer move")
    rolled: TypedFaces = Field("", title="Dice rolled")

    def resolve(self, roll_die: RollDie) -> Verdict:
        vehicle = charts().vehicle[self.vehicle]
        if vehicle.flyer and not self.flying:
            raise Refused.outright("flyer-boarded", "Flyers: only another flyer can board one.")
        if not vehicle.open:
            raise Refused.outright("not-open", f"Boarding: a {vehicle.name} has no open transport.")
        if self.flying or self.immobile:
            boarded = True
            working = "No roll is needed."
        else:
            jump = throw(Pool.parse(self.jump, "jump"), self.rolled, roll_die)
            boarded = jump.total >= self._jump_needed
            working = f"{jump}, for a jump of {self._jump_needed}″."
        headline = "It boards, if there is room" if boarded else "It misses, and takes a stun"
        return Verdict(headline, [working], {"boarded": int(boarded)})

    @property
    def _jump_needed(self) -> int:
        if self.from_a_vehicle:
            return NUMBERS.boarding_jump_from_a_vehicle
        return NUMBERS.boarding_jump
