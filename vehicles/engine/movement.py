"""A move's cost, jumps, falls and drop pods."""

from math import ceil
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from vehicles.engine.charts import NUMBERS, Vehicle, charts
from vehicles.engine.dice import RED, Pool, RollDie, Throw, throw, typed_or_rolled
from vehicles.engine.questions import (
    Armour,
    Count,
    Inches,
    Resolver,
    TypedFaces,
    VehicleId,
    Verdict,
    describe_hits,
    hits_through_armour,
)
from warledger.core.facts import Refused, Value

D6 = range(1, 7)
CLOCK_FACE = range(1, 13)
# Inches are added as floats. Rounding to this many places keeps an exact move within its limit.
DECIMAL_PLACES = 6


def require_mobile(vehicle: Vehicle) -> None:
    if not vehicle.move:
        raise Refused.outright("drop-pod", f"Drop pods: a {vehicle.name} cannot move.", "vehicle")


class LegCost(NamedTuple):
    inches: float
    working: str


class Leg(Value):
    """A move, or one part of a split move."""

    forward: Inches = Field(0, title="Inches forward")
    reverse: Inches = Field(0, title="Inches in reverse")
    turns: tuple[Annotated[int, Field(ge=0, le=360)], ...] = Field(
        (), max_length=20, title="Degrees of each turn"
    )
    small: Count = Field(0, title="Small models over-run")
    normal: Count = Field(0, title="Normal models over-run")
    heavy: Count = Field(0, title="Heavy models over-run")
    big: Count = Field(0, title="Big or mounted models over-run")
    rams: Count = Field(0, title="Rams")
    rams_a_flyer: bool = Field(False, title="It rams a flyer")
    breaks_through: bool = Field(False, title="What it rams is destroyed, or is a smaller vehicle")
    after_the_ram: Inches = Field(0, title="Inches moved after the last ram")

    def cost(self, vehicle: Vehicle) -> LegCost:
        self._check_rams(vehicle)
        costs = self._costs_before_last_ram()
        if self.rams:
            # A ram costs no more than the move that is left.
            left = max(0, vehicle.move - sum(costs.values()))
            costs["the ram"] = min(NUMBERS.ram_cost, left)
        cost_an_inch = NUMBERS.reverse_cost if self.reverse else 1
        costs["going on"] = self.after_the_ram * cost_an_inch

        total = round(sum(costs.values()), DECIMAL_PLACES)
        terms = [f"{cost:g}″ {label}" for label, cost in costs.items() if cost]
        working = " + ".join(terms) or "0″"
        if total > vehicle.move:
            message = (
                f"Movement: {working} is {total:g}″, and a {vehicle.name} has {vehicle.move}″."
            )
            raise Refused.outright("too-far", message)
        return LegCost(total, f"{working}: {total:g}″ of {vehicle.move}″.")

    def _check_rams(self, vehicle: Vehicle) -> None:
        if self.rams_a_flyer and not vehicle.flyer:
            raise Refused.outright("flyer-rammed", "Flyers: only another flyer can ram one.")
        goes_on = self.rams > 1 or (self.rams and self.after_the_ram)
        if goes_on and not self.breaks_through:
            message = (
                "Ramming: it goes on only if its target is destroyed, or is a smaller vehicle."
            )
            raise Refused.outright("ram-stops", message)

    def _costs_before_last_ram(self) -> dict[str, float]:
        turns = sum(ceil(degrees / NUMBERS.turn_degrees) for degrees in self.turns)
        over_run = {
            "small": self.small,
            "normal": self.normal,
            "heavy": self.heavy,
            "big": self.big,
        }
        over_run_cost = sum(count * NUMBERS.over_run_cost[size] for size, count in over_run.items())
        return {
            "forward": self.forward,
            "reverse": self.reverse * NUMBERS.reverse_cost,
            "turning": turns * NUMBERS.turn_cost,
            "over-running": over_run_cost,
            "earlier rams": max(0, self.rams - 1) * NUMBERS.ram_cost,
        }


class Move(Resolver):
    id = "move"
    title = "Move"

    vehicle: VehicleId = Field(title="Vehicle")
    first: Leg = Field(Leg(), title="The move")
    second: Leg = Field(Leg(), title="A split move, after the action")
    reveals_a_blip: bool = Field(False, title="It reveals a blip")
    indoors: bool = Field(False, title="It goes inside a building")

    @property
    def legs(self) -> list[Leg]:
        is_split = self.second != Leg()
        return [self.first, self.second] if is_split else [self.first]

    def resolve(self, roll_die: RollDie) -> Verdict:
        vehicle = charts().vehicle[self.vehicle]
        self._check(vehicle)
        costs = [leg.cost(vehicle) for leg in self.legs]
        total = sum(cost.inches for cost in costs)
        # Each leg has the vehicle's whole move, so only the last one leaves any.
        left = round(vehicle.move - costs[-1].inches, DECIMAL_PLACES)
        headline = f"It costs {total:g}″, with {left:g}″ left"
        return Verdict(headline, [cost.working for cost in costs], {"cost": total, "left": left})

    def _check(self, vehicle: Vehicle) -> None:
        require_mobile(vehicle)
        reverses = any(leg.reverse for leg in self.legs)
        if len(self.legs) > 1 and not vehicle.split_move:
            raise Refused.outright("no-split-move", f"Split move: a {vehicle.name} has none.")
        if reverses and vehicle.flyer:
            raise Refused.outright("flyer-reverses", "Flyers: they cannot move in reverse.")
        if self.reveals_a_blip and vehicle.flyer:
            raise Refused.outright("flyer-blips", "Flyers: they cannot reveal blips.")
        if reverses and any(leg.forward for leg in self.legs):
            message = "Reversing: a vehicle cannot go both forward and back in one turn."
            raise Refused.outright("one-direction", message)
        if self.indoors:
            raise Refused.outright("indoors", "Indoors: a vehicle cannot move inside a building.")


class Jump(Resolver):
    id = "jump"
    title = "Jump"

    vehicle: VehicleId = Field(title="Vehicle")
    run_up: Inches = Field(title="Inches of straight run-up")
    gap: Inches = Field(title="Inches to clear")
    rolled: TypedFaces = Field("", title="Dice rolled")
    rerolled: TypedFaces = Field("", title="At armour 1: the lowest die, rerolled")

    def resolve(self, roll_die: RollDie) -> Verdict:
        vehicle = charts().vehicle[self.vehicle]
        require_mobile(vehicle)
        may_reroll = vehicle.armour <= NUMBERS.jump_rerolls_at_armour
        if self.rerolled and not may_reroll:
            message = (
                f"Jumps: only a vehicle with armour {NUMBERS.jump_rerolls_at_armour} can reroll."
            )
            raise Refused.outright("no-reroll", message, "rerolled")

        dice_count = int(self.run_up // NUMBERS.run_up_a_die)
        jump = throw(Pool(RED * dice_count), self.rolled, roll_die)
        working = [f"{jump}."]
        # The app rerolls a short jump only if it rolled the jump itself.
        wants_reroll = self.rerolled or (jump.total < self.gap and not self.rolled)
        if may_reroll and jump.faces and wants_reroll:
            jump = self._with_lowest_rerolled(jump, roll_die)
            working.append(f"With the lowest rerolled, {jump}.")

        cleared = jump.total >= self.gap
        headline = f"It jumps {jump.total}″ and {'clears it' if cleared else 'falls short'}"
        return Verdict(headline, working, {"distance": jump.total, "cleared": int(cleared)})

    def _with_lowest_rerolled(self, jump: Throw, roll_die: RollDie) -> Throw:
        _lowest, *others = sorted(jump.faces)
        reroll = throw(Pool(RED), self.rerolled, roll_die, "rerolled")
        return Throw(jump.pool, (*others, *reroll.faces))


class Fall(Resolver):
    id = "fall"
    title = "Fall"

    vehicle: VehicleId = Field(title="Vehicle")
    height: Inches = Field(title="Inches fallen")
    rolled: TypedFaces = Field("", title="Dice rolled")

    def resolve(self, roll_die: RollDie) -> Verdict:
        vehicle = charts().vehicle[self.vehicle]
        dice_count = int(self.height // NUMBERS.fall_a_die)
        fall = throw(Pool(RED * dice_count, NUMBERS.fall_bonus), self.rolled, roll_die)
        hits, working = hits_through_armour(fall, vehicle.armour)
        return Verdict(f"It takes {describe_hits(hits)}", [working], {"hits": hits})


class DropPod(Resolver):
    id = "drop-pod"
    title = "Drop pod"

    turn: Count = Field(NUMBERS.pod_turn, title="Turn of the game")
    rolled: TypedFaces = Field("", title="The two D6 for deviation")
    direction: Annotated[int, Field(ge=1, le=12)] | None = Field(
        None, title="Direction, by the clock", description="Leave it empty and the app rolls."
    )
    lands_on: Literal["open ground", "troops", "a vehicle or building"] = Field(
        "open ground", title="It lands on"
    )
    armour: Armour = Field(0, title="Armour of the troops")
    blast_rolled: TypedFaces = Field("", title="Dice for the blast")

    def resolve(self, roll_die: RollDie) -> Verdict:
        if self.turn != NUMBERS.pod_turn:
            message = f"Drop pods: they always arrive on turn {NUMBERS.pod_turn}."
            raise Refused.outright("pod-turn", message, "turn")
        faces = typed_or_rolled([D6] * NUMBERS.pod_deviation_dice, self.rolled, roll_die)
        deviation = sum(faces)
        direction = self.direction or roll_die(CLOCK_FACE)
        figures: dict[str, float] = {"deviation": deviation, "direction": direction}
        working = [
            f"The D6 roll {' and '.join(map(str, faces))}. "
            f"It hits whatever is under a {NUMBERS.pod_template}″ template."
        ]
        if self.lands_on == "troops":
            blast = throw(Pool.parse(NUMBERS.pod_dice), self.blast_rolled, roll_die, "blast_rolled")
            hits, blast_working = hits_through_armour(blast, self.armour)
            figures["hits"] = hits
            working.append(f"As a {NUMBERS.pod_blast}″ blast, {blast_working}")
        elif self.lands_on != "open ground":
            working.append("That is a ram: resolve it under Ram.")
        headline = f"It deviates {deviation}″ towards {direction} o’clock"
        return Verdict(headline, working, figures)
