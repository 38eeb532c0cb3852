"""What a report, as typed so far, would do to each unit."""

from dataclasses import dataclass
from typing import Self

from django.template.defaultfilters import pluralize

from crusade.engine import facts, orders, out_of_action
from crusade.engine.state import Card, Force, Line, Total
from crusade.models import BattleSide


@dataclass(frozen=True)
class UnitSums:
    after: Card
    gain: int
    # Those that add up to the XP gained.
    lines: list[Line]
    # What the report says of the unit, in a few words each.
    deeds: list[str]
    test: facts.OutOfActionTest | None
    # The test's die with its modifiers, in words.
    roll: str
    awaits_a_roll: bool

    @classmethod
    def of(cls, card: Card, side: BattleSide, force: Force, force_after: Force) -> Self:
        after = force_after.cards[card.id]
        unit = next(unit for unit in force_after.halves[side.pk].units if unit.card == card.id)
        lines = [
            line
            for line in force_after.lines
            if line.card == card.id
            and line.total is Total.XP
            and line.occasion.battle == side.battle_id
        ]
        return cls(
            after=after,
            gain=after.xp - card.xp,
            lines=lines,
            deeds=_deeds(unit, force_after),
            test=unit.test,
            roll=out_of_action.describe_roll(force, card, unit.test.roll) if unit.test else "",
            awaits_a_roll=unit.destroyed and after.progresses and not unit.test,
        )


def _deeds(unit: facts.UnitReport, force: Force) -> list[str]:
    deeds = []
    if unit.kills:
        deeds.append(f"{unit.kills} kill{pluralize(unit.kills)}")
    for agenda in orders.agendas_of(force.rules, tuple(unit.agendas)):
        deeds.append(f"{agenda.name} ×{sum(unit.agendas[agenda.id].values())}")
    if unit.bonus_xp:
        deeds.append(f"{unit.bonus_xp} other XP")
    if unit.marked:
        deeds.append("Marked")
    if unit.destroyed:
        deeds.append("Destroyed")
    return deeds
