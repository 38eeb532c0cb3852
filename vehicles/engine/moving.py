"""A move's cost, jumps, falls and drop pods."""

from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from vehicles.engine.charts import NUMBERS, Vehicle, charts
from vehicles.engine.dice import Pool, Shake, Throw, faces_of, throw
from vehicles.engine.questions import (
    Armour,
    AVehicle,
    Count,
    Inches,
    Resolver,
    Rolled,
    Verdict,
    against,
    hits,
)
from warledger.core.facts import Refused, Value

D6, CLOCK = range(1, 7), range(1, 13)


def moving(slug: str) -> Vehicle:
    if not (vehicle := charts().vehicle[slug]).move:
        raise Refused.outright("drop-pod", f"Drop pods: a {vehicle.name} cannot move.", "vehicle")
    return vehicle


class Leg(Value):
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

    def costs(self) -> dict[str, float]:
        """Up to its last ram."""
        turns = sum(ceil(degrees / NUMBERS.turn_degrees) for degrees in self.turns)
        return {
            "forward": self.forward,
            "reverse": self.reverse * NUMBERS.reverse_cost,
            "turning": turns * NUMBERS.turn_cost,
            "over-running": sum(
                getattr(self, size) * cost for size, cost in NUMBERS.over_run_cost.items()
            ),
            "earlier rams": max(0, self.rams - 1) * NUMBERS.ram_cost,
        }

    def spend(self, vehicle: Vehicle) -> tuple[float, str]:
        if self.rams_a_flyer and not vehicle.flyer:
            raise Refused.outright("flyer-rammed", "Flyers: only another flyer can ram one.")
        if (self.rams > 1 or (self.rams and self.after_the_ram)) and not self.breaks_through:
            message = (
                "Ramming: it goes on only if its target is destroyed, or is a smaller vehicle."
            )
            raise Refused.outright("ram-stops", message)
        costs = self.costs()
        # A ram takes whatever is left, so it is never too dear.
        left = max(0, vehicle.move - sum(costs.values()))
        costs["the ram"] = min(NUMBERS.ram_cost, left) if self.rams else 0
        costs["going on"] = self.after_the_ram * (NUMBERS.reverse_cost if self.reverse else 1)
        total = round(sum(costs.values()), 6)
        working = " + ".join(f"{cost:g}″ {what}" for what, cost in costs.items() if cost) or "0″"
        if total > vehicle.move:
            message = (
                f"Movement: {working} is {total:g}″, and a {vehicle.name} has {vehicle.move}″."
            )
            raise Refused.outright("too-far", message)
        return total, f"{working}: {total:g}″ of {vehicle.move}″."


class Move(Resolver):
    title = "Move"
    vehicle: AVehicle = Field(title="Vehicle")
    first: Leg = Field(Leg(), title="The move")
    second: Leg = Field(Leg(), title="A split move, after the action")
    reveals_a_blip: bool = Field(False, title="It reveals a blip")
    indoors: bool = Field(False, title="It goes inside a building")

    def resolve(self, shake: Shake) -> Verdict:
        vehicle, legs = (
            moving(self.vehicle),
            [self.first, *([self.second] if self.second != Leg() else [])],
        )
        reverses = any(leg.reverse for leg in legs)
        forbidden = {
            "no-split-move": (
                len(legs) > 1 and not vehicle.split_move,
                f"Split move: a {vehicle.name} has none.",
            ),
            "flyer-reverses": (reverses and vehicle.flyer, "Flyers: they cannot move in reverse."),
            "flyer-blips": (
                self.reveals_a_blip and vehicle.flyer,
                "Flyers: they cannot reveal blips.",
            ),
            "one-direction": (
                reverses and any(leg.forward for leg in legs),
                "Reversing: a vehicle cannot go both forward and back in one turn.",
            ),
            "indoors": (self.indoors, "Indoors: a vehicle cannot move inside a building."),
        }
        for rule, (broken, message) in forbidden.items():
            if broken:
                raise Refused.outright(rule, message)
        spent = [leg.spend(vehicle) for leg in legs]
        cost, left = sum(total for total, _ in spent), round(vehicle.move - spent[-1][0], 6)
        headline = f"It costs {cost:g}″, with {left:g}″ left"
        return Verdict(headline, [working for _, working in spent], {"cost": cost, "left": left})


class Jump(Resolver):
    title = "Jump"
    vehicle: AVehicle = Field(title="Vehicle")
    run_up: Inches = Field(title="Inches of straight run-up")
    gap: Inches = Field(title="Inches to clear")
    rolled: Rolled = Field("", title="Dice as they fell")
    rerolled: Rolled = Field("", title="At armour 1: the lowest die, rerolled")

    def resolve(self, shake: Shake) -> Verdict:
        vehicle = moving(self.vehicle)
        may_reroll = vehicle.armour <= NUMBERS.jump_rerolls_at_armour
        if self.rerolled and not may_reroll:
            message = (
                f"Jumps: only a vehicle with armour {NUMBERS.jump_rerolls_at_armour} can reroll."
            )
            raise Refused.outright("no-reroll", message, "rerolled")
        jump = throw(Pool("O" * int(self.run_up // NUMBERS.run_up_a_die)), self.rolled, shake)
        working = [f"{jump}."]
        if (
            may_reroll
            and jump.faces
            and (self.rerolled or (jump.total < self.gap and not self.rolled))
        ):
            again = faces_of(jump.pool.dice[:1], self.rerolled, shake, "rerolled")
            jump = Throw(jump.pool, (*sorted(jump.faces)[1:], *again))
            working.append(f"With the lowest rerolled, {jump}.")
        cleared = jump.total >= self.gap
        headline = f"It jumps {jump.total}″ and {'clears it' if cleared else 'falls short'}"
        return Verdict(headline, working, {"distance": jump.total, "cleared": int(cleared)})


class Fall(Resolver):
    title = "Fall"
    vehicle: AVehicle = Field(title="Vehicle")
    height: Inches = Field(title="Inches fallen")
    rolled: Rolled = Field("", title="Dice as they fell")

    def resolve(self, shake: Shake) -> Verdict:
        pool = Pool("O" * int(self.height // NUMBERS.fall_a_die), NUMBERS.fall_bonus)
        taken, working = against(
            throw(pool, self.rolled, shake), charts().vehicle[self.vehicle].armour
        )
        return Verdict(f"It takes {hits(taken)}", [working], {"hits": taken})


class DropPod(Resolver):
    title = "Drop pod"
    turn: Count = Field(NUMBERS.pod_turn, title="Turn of the game")
    rolled: Rolled = Field("", title="The two D6 for deviation")
    direction: Annotated[int, Field(ge=1, le=12)] | None = Field(
        None, title="Direction, by the clock", description="Leave it empty and the app rolls."
    )
    lands_on: Literal["open ground", "troops", "a vehicle or building"] = Field(
        "open ground", title="It lands on"
    )
    armour: Armour = Field(0, title="Armour of the troops")
    blast_rolled: Rolled = Field("", title="Dice for the blast")

    def resolve(self, shake: Shake) -> Verdict:
        if self.turn != NUMBERS.pod_turn:
            message = f"Drop pods: they always arrive on turn {NUMBERS.pod_turn}."
            raise Refused.outright("pod-turn", message, "turn")
        faces = faces_of([D6] * NUMBERS.pod_deviation_dice, self.rolled, shake)
        figures: dict[str, float] = {
            "deviation": sum(faces),
            "direction": self.direction or shake(CLOCK),
        }
        working = [
            f"The D6 roll {' and '.join(map(str, faces))}. "
            f"It hits whatever is under a {NUMBERS.pod_template}″ template."
        ]
        if self.lands_on == "troops":
            blast = throw(Pool.of(NUMBERS.pod_dice), self.blast_rolled, shake, "blast_rolled")
            figures["hits"], sums = against(blast, self.armour)
            working.append(f"As a {NUMBERS.pod_blast}″ blast, {sums}")
        elif self.lands_on != "open ground":
            working.append("That is a ram: resolve it under Ram.")
        headline = f"It deviates {sum(faces)}″ towards {figures['direction']} o’clock"
        return Verdict(headline, working, figures)
