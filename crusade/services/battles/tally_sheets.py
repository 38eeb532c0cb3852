"""What a player counts during a battle. The counts are the first draft of their report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from crusade import limits
from crusade.engine import muster, orders
from crusade.engine.state import Card
from crusade.engine.tables import Agenda, Tally
from crusade.models import BattleSide, OrderOfBattle
from crusade.services.battles.sides import drafting, require_muster, still_serving, unreported
from crusade.services.ledger import read_force
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor, Role
from warledger.core import readings
from warledger.core.formulas import total
from warledger.core.taps import Cell, Rules, Tap, by_name


def tally_name(agenda: Agenda, tally: Tally, card_id: UUID) -> str:
    return f"{agenda.id}-{tally.key}-{card_id}"


@dataclass(frozen=True)
class Fielded:
    card: Card
    kills: Cell
    destroyed: Cell
    tallies: list[Cell]


@dataclass
class TallySheet:
    side: BattleSide
    force: OrderOfBattle
    refused: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def agendas(self) -> list[Agenda]:
        chosen = require_muster(self.side).orders
        return list(orders.agendas_of(self.force.rules, chosen.agendas if chosen else ()))

    @cached_property
    def units(self) -> list[Fielded]:
        state = read_force(self.force)
        return list(map(self._fielded, muster.army_of(state, still_serving(state, self.side))))

    def _fielded(self, card: Card) -> Fielded:
        tallies = [
            Cell(
                name=tally_name(agenda, tally, card.id),
                label=tally.ask,
                note=agenda.name,
                most=tally.most or limits.COUNT,
            )
            for agenda in self.agendas
            for tally in orders.asks(card, agenda)
        ]
        kills = Cell(name=f"kills-{card.id}", label="Kills", most=limits.COUNT, worth=1)
        return Fielded(card, kills, Cell(name=f"destroyed-{card.id}", label="Destroyed"), tallies)

    @cached_property
    def offered(self) -> list[Cell]:
        return [cell for unit in self.units for cell in (unit.kills, unit.destroyed, *unit.tallies)]

    @cached_property
    def rules(self) -> Rules:
        sums = {
            "kills": total(*(unit.kills.name for unit in self.units)),
            "lost": total(*(unit.destroyed.name for unit in self.units)),
        }
        return Rules(by_name(self.offered), sums)

    @property
    def reading(self) -> readings.Reading:
        draft = self.side.draft or {}
        # The report's form writes to the same draft, as text.
        cells = {
            cell.name: int(text[:9]) if text.isdecimal() else int(cell.is_tick)
            for cell in self.offered
            if (text := draft.get(cell.name, "").strip())
        }
        shape = readings.shape_of([cell.name for cell in self.offered], self.side.blessings_due)
        return readings.Reading(str(self.side.revision), shape, cells, self.rules, self.refused)


def of_side(role: Role, side: BattleSide) -> TallySheet:
    role.require_acts_for(side.seat_id)
    side, force = unreported(side)
    require_muster(side)
    require_no_secret(role, side)
    force.campaign = role.campaign
    return TallySheet(side, force)


def tap(*, actor: Actor, side: BattleSide, sent: Sequence[Tap]) -> TallySheet:
    with drafting(actor, side) as (role, side, _):
        sheet = of_side(role, side)
        side = sheet.side
        marks = sheet.reading.cells
        draft = side.draft or {}

        def apply(tap: Tap) -> None:
            marks[tap.cell] = sheet.rules.after(tap, marks).get(tap.cell, 0)
            draft[tap.cell] = str(marks[tap.cell] or "")

        sheet.refused = readings.receive(side, sent, apply)
        side.draft = draft
        side.save(update_fields=["draft", "revision", "taps_seen"])
        return sheet
