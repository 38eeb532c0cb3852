"""Rival Activity: what the Rival Lords do after a battle."""

from dataclasses import dataclass

from crusade.engine import out_of_action
from crusade.packs.drukhari import claims, commorragh, rivals
from crusade.packs.drukhari.commorragh import YOU
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    casualties,
    gain_rp,
    gain_xp,
    purchases,
    remind,
    units,
)

ACTIVITIES = {
    1: "Ominous Plotting",
    2: "Power Vacuum",
    3: "Under New Management",
    4: "Districts Raided",
    5: "Gang War",
    6: "Assassination Attempt",
}
PLOTTING = 1
# What each trait does in place of Ominous Plotting.
PLOTS = {"master-of-murder": 6, "ruthless-expansionist": 3, "lord-of-thieves": 4}
TERRITORIES_THAT_DRAW_RIVALS = 3


@dataclass
class Activity:
    """The rivals' turn after one battle."""

    force: Force
    battle: Battle
    ask: Ask
    lord: Card
    may_reroll: bool

    def of_all(self) -> Effects:
        if len(commorragh.held_by(self.force, YOU)) < TERRITORIES_THAT_DRAW_RIVALS:
            return
        lord_fell = self.battle.failed_test(self.lord)
        for seat, rival in commorragh.rivals(self.force).items():
            is_opportunist = rival.option("trait") == "devious-opportunist"
            for _ in range(2 if lord_fell and is_opportunist else 1):
                # A defeated rival's seat may have gone to a newcomer, which has had its roll.
                if commorragh.rivals(self.force).get(seat) == rival:
                    yield from self._of_one(seat)

    def _of_one(self, seat: str) -> Effects:
        if self.lord.removed:
            return
        total = self._roll(seat)
        may_subtract = commorragh.you_control(self.force, "shadow-district")
        while response := self._response(seat, total, may_subtract):
            if response == "thwart":
                yield purchases.pay(self.force, "master-schemer")
                yield remind(f"{self._headline(seat, total)} is thwarted")
                return
            if response == "reroll":
                self.may_reroll = False
                total = self._roll(seat)
                may_subtract = commorragh.you_control(self.force, "shadow-district")
            else:
                may_subtract = False
                total -= 1
                yield remind("Shadow District: −1 to the Activity roll")
        yield remind(self._headline(seat, total))
        yield from self._carry_out(seat, self._result(seat, total))
        yield from claims.pay_for_success(self.force, self.ask)

    def _roll(self, seat: str) -> int:
        lead = commorragh.power_of(self.force, seat) - commorragh.power_of(self.force, YOU)
        modifier = int(lead > 0) - int(lead < 0)
        label = f"Activity of {commorragh.name_of(self.force, seat)}"
        return self.ask.roll(f"activity-{seat}", label, claims.d6_plus(modifier))

    def _result(self, seat: str, total: int) -> int:
        if total <= PLOTTING:
            return PLOTS.get(commorragh.rivals(self.force)[seat].option("trait"), PLOTTING)
        return min(total, max(ACTIVITIES))

    def _headline(self, seat: str, total: int) -> str:
        return f"{commorragh.name_of(self.force, seat)}: {ACTIVITIES[self._result(seat, total)]}"

    def _response(self, seat: str, total: int, may_subtract: bool) -> str | None:
        """Its default lets the result stand, so it shares a page with the dice that follow."""
        result = self._result(seat, total)
        if result == PLOTTING:
            return None
        options = {}
        if may_subtract and (lower := self._result(seat, total - 1)) != result:
            options["subtract"] = f"Shadow District: make it {ACTIVITIES[lower]}"
        if self.may_reroll:
            options["reroll"] = "To Feed the Dark City: re-roll it"
        is_a_schemer = rivals.has_the_ways_of(self.force, "archon")
        if is_a_schemer and purchases.can_afford(self.force, "master-schemer"):
            options["thwart"] = f"Thwart it: {purchases.priced(self.force, 'master-schemer')}"
        label = f"{self._headline(seat, total)}. Do you step in?"
        return next(iter(self.ask.choices(f"response-{seat}", label, options, most=1)), None)

    def _carry_out(self, seat: str, result: int) -> Effects:
        match result:
            case 2:
                yield from self._power_vacuum(seat)
            case 3:
                yield from claims.claim(self.force, self.ask, seat)
            case 4:
                yield gain_rp(-1, "Districts Raided")
                if not self.force.requisition_points:
                    yield from claims.lose_one(self.force, self.ask, "Districts Raided", to=seat)
            case 5:
                yield from self._gang_war(seat)
            case 6:
                yield from self._assassination()

    def _power_vacuum(self, seat: str) -> Effects:
        force = self.force
        free = commorragh.unclaimed(force)
        if not free:
            return
        claimant = f"{commorragh.name_of(force, seat)} claims"
        territory = claims.roll_among(force, self.ask, f"territory-{seat}", claimant, free)
        yield from commorragh.hand_over(force, {territory: seat}, f"{claimant} {territory}")
        if rivals.free_seats(force) and commorragh.unclaimed(force):
            new_seat = rivals.free_seats(force)[0]
            count = self.ask.roll("newcomer-territories", "Territories of a new rival", "D3+3")
            yield from rivals.raise_up(force, self.ask, [new_seat], count)
            yield from self._of_one(new_seat)

    def _gang_war(self, seat: str) -> Effects:
        force = self.force
        why = "Gang War"
        failures = 0
        for card in self._gangs():
            yield gain_xp(card, 1, why)
            roll = self.ask.roll("out-of-action", f"Out of Action test for {card.name}", about=card)
            if not out_of_action.passes(force, card, roll):
                failures += 1
                yield from casualties.fail_test(force, card, self.ask, why)
        if failures:
            yield from claims.lose_one(force, self.ask, why, to=seat if failures > 1 else None)

    def _gangs(self) -> list[Card]:
        drukhari = units.that_progress(units.having(self.force, "DRUKHARI"))
        left = [card for card in drukhari if not card.has("CHARACTER")]
        count = self.ask.roll("gangs", "Units in the Gang War", "D3") if left else 0
        if count >= len(left):
            return left
        gangs = []
        for _ in range(count):
            label = "A unit for the Gang War, counting down the Order of Battle"
            gangs.append(claims.at_random(self.ask, "gang", label, left))
            left.remove(gangs[-1])
        return gangs

    def _assassination(self) -> Effects:
        why = "Assassination Attempt"
        yield gain_xp(self.lord, 1, why)
        needed = casualties.leadership_needed(self.force, self.lord, self.ask)
        label = f"{why}: Leadership test, passed on {needed}+"
        roll = self.ask.roll("assassination", label, "2D6")
        if roll < needed and self._is_guarded():
            roll = self.ask.roll("incubi-shrine", f"{label}, re-rolled for the Incubi", "2D6")
        if roll < needed:
            yield from casualties.gain_scar(self.force, self.lord, self.ask, why)

    def _is_guarded(self) -> bool:
        bodyguard_id = self.battle.report(self.lord).attached_to
        guards = [card for card in self.battle.survivors if card.id == bodyguard_id]
        has_incubi = any(card.has("INCUBI") for card in guards)
        return has_incubi and commorragh.you_control(self.force, "incubi-shrine")
