"""What a player counts during a battle.

The counts are stored in the side's draft report, under the names of the report form's fields.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from crusade import limits
from crusade.engine import muster, orders
from crusade.engine.state import Card, Force
from crusade.engine.tables import Agenda
from crusade.models import BattleSide, OrderOfBattle
from crusade.services.battles.sides import (
    drafting,
    reload_unreported,
    require_muster,
    still_serving,
)
from crusade.services.ledger import read_force
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor, Role
from warledger.core import readings
from warledger.core.formulas import total
from warledger.core.taps import Cell, Rules, Tap, by_name

# A draft is not validated, so a count in it can be of any length.
MOST_DIGITS = 9


def tally_name(agenda_id: str, tally_id: str, card_id: UUID) -> str:
    """The name of a unit's count for an Agenda, as a cell and as a field of the report."""
    return f"{agenda_id}-{tally_id}-{card_id}"


@dataclass(frozen=True)
class UnitCells:
    card: Card
    kills: Cell
    destroyed: Cell
    tallies: list[Cell]

    @property
    def cells(self) -> list[Cell]:
        return [self.kills, self.destroyed, *self.tallies]

    @property
    def tallied(self) -> str:
        """The name of the sum of its Agenda tallies."""
        return f"tallied-{self.card.id}"


@dataclass
class TallySheet:
    side: BattleSide
    force: OrderOfBattle
    # Why a tap had no effect, by the tap's id.
    refused: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def agendas(self) -> list[Agenda]:
        chosen = require_muster(self.side).orders
        return orders.agendas_of(self.force.rules, chosen.agendas) if chosen else []

    @cached_property
    def units(self) -> list[UnitCells]:
        state = read_force(self.force)
        army = muster.army_of(state, still_serving(state, self.side))
        return [self._cells_for(state, card) for card in army]

    @cached_property
    def offered(self) -> list[Cell]:
        return [cell for unit in self.units for cell in unit.cells]

    @cached_property
    def rules(self) -> Rules:
        sums = {
            "kills": total(*(unit.kills.name for unit in self.units)),
            "lost": total(*(unit.destroyed.name for unit in self.units)),
        }
        for unit in self.units:
            sums[unit.tallied] = total(*(cell.name for cell in unit.tallies))
        return Rules(by_name(self.offered), sums)

    @property
    def reading(self) -> readings.Reading:
        names = [cell.name for cell in self.offered]
        shape = readings.shape_of(names, self.side.blessings_due, self.side.battle.mission_id)
        revision = str(self.side.revision)
        return readings.Reading(revision, shape, self._marks(), self.rules, self.refused)

    def _cells_for(self, force: Force, card: Card) -> UnitCells:
        tallies = [
            Cell(
                name=tally_name(agenda.id, tally.id, card.id),
                label=tally.ask,
                note=agenda.name,
                most=tally.most or limits.COUNT,
            )
            for agenda in self.agendas
            for tally in orders.questions_for(force, card, agenda)
        ]
        kills = Cell(name=f"kills-{card.id}", label="Kills", most=limits.COUNT, worth=1)
        destroyed = Cell(name=f"destroyed-{card.id}", label="Destroyed")
        return UnitCells(card, kills, destroyed, tallies)

    def _marks(self) -> dict[str, int]:
        """The draft's counts. The report form saves them as typed, and a ticked box as "on"."""
        draft = self.side.draft or {}
        marks = {}
        for cell in self.offered:
            text = draft.get(cell.name, "").strip()
            if text.isdecimal():
                marks[cell.name] = int(text[:MOST_DIGITS])
            elif text:
                marks[cell.name] = 1 if cell.is_tick else 0
        return marks


def of_side(role: Role, side: BattleSide) -> TallySheet:
    """The sheet of a mustered, unreported side that the role acts for."""
    role.require_acts_for(side.seat_id)
    side, force = reload_unreported(side)
    require_muster(side)
    require_no_secret(role, side)
    force.campaign = role.campaign  # Saves a query.
    return TallySheet(side, force)


def tap(*, actor: Actor, side: BattleSide, sent: Sequence[Tap]) -> TallySheet:
    with drafting(actor, side) as (role, side, _):
        sheet = of_side(role, side)
        side = sheet.side
        marks = sheet.reading.cells
        draft = side.draft or {}

        def apply(tap: Tap) -> None:
            count = sheet.rules.after(tap, marks).get(tap.cell, 0)
            marks[tap.cell] = count
            draft[tap.cell] = str(count) if count else ""

        sheet.refused = readings.receive(side, sent, apply)
        side.draft = draft
        side.save(update_fields=["draft", "revision", "taps_seen"])
        return sheet
