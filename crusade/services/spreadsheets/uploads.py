"""Opening balances from a spreadsheet with a row for each unit, as one action in the ledger."""

from collections import Counter
from dataclasses import dataclass, field, replace
from uuid import UUID

from crusade import limits
from crusade.engine import facts
from crusade.engine.state import Crusade, Force
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.projection import CrusadeProjection
from crusade.services import exports
from crusade.services.imports import approval, opening_balances
from crusade.services.ledger import Writer, writing, writing_for
from crusade.services.spreadsheets import forces, units
from crusade.services.spreadsheets.columns import Cells, Findings
from crusade.services.spreadsheets.forces import ForceRows
from warledger.access import Actor
from warledger.core.facts import Problem, Refused, Severity
from warledger.core.names import name_key, slugify
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.spreadsheets import Table

SUMMARY = "Moved in from a spreadsheet"
TOTALS = ("total", "totals", "sum")
SHOWN_AT_ZERO = ("Points", "XP", "RP", "Supply Limit")


@dataclass
class Arrival:
    """A force as a sheet leaves it, with the units that the sheet adds."""

    force: OrderOfBattle
    cards: list[CrusadeCard]
    is_new: bool
    seat_is_new: bool

    @property
    def in_words(self) -> str:
        more = {"Supply used": self.force.supply_used, "Campaign points": self.force.score}
        return _in_words(exports.force_cells(self.force) | more, "Player", "Force")

    @property
    def units_in_words(self) -> list[tuple[str, str]]:
        return [(card.name, _in_words(exports.unit_cells(card), "Unit")) for card in self.cards]

    @property
    def lines(self) -> list[str]:
        force = f"{self.force} ({self.force.seat}): {self.in_words}"
        return [force, *(f"{name}: {words}" for name, words in self.units_in_words)]


def _in_words(cells: dict[str, object], *left_out: str) -> str:
    """All that is stored, under the sheet's own headings."""
    return " · ".join(
        f"{column}: {value}"
        for column, value in cells.items()
        if column not in left_out and (value or (value == 0 and column in SHOWN_AT_ZERO))
    )


@dataclass
class Report(Findings):
    """What a sheet would do, or did."""

    arrivals: list[Arrival] = field(default_factory=list)
    # For a player's sheet: what waits for the officer, and the force once that is approved.
    waiting: list[str] = field(default_factory=list)
    once_approved: Arrival | None = None

    @property
    def cards(self) -> list[CrusadeCard]:
        return [card for arrival in self.arrivals for card in arrival.cards]

    @property
    def lines(self) -> list[str]:
        """All that is stored, now or on approval, a line for each force and unit."""
        lines = [line for arrival in self.arrivals for line in arrival.lines]
        later = self.once_approved.lines if self.once_approved else []
        return lines + [f"Once approved, {line}" for line in later]

    @property
    def shown(self) -> list[object]:
        new = [(arrival.is_new, arrival.seat_is_new) for arrival in self.arrivals]
        return [self.errors, self.differences, self.notes, self.lines, new]


def into_campaign(
    *, actor: Actor, campaign: Campaign, table: Table, options: WriteOptions = COMMIT
) -> WriteResult[Report]:
    """Any number of forces, for the officer. A dry run reports its errors, and refuses nothing."""
    with writing(actor, campaign.pk, None, options) as writer:
        writer.role.require_officer()
        move = _Move(writer, table)
        return move.make(forces.Club(writer.campaign).sort(move.rows))


def into_force(
    *, actor: Actor, force: OrderOfBattle, table: Table, options: WriteOptions = COMMIT
) -> WriteResult[Report]:
    """As `move_in`, for one force. From its player, the record waits for the officer."""
    with writing_for(actor, force, options) as (writer, _):
        move = _Move(writer, table)
        return move.make(forces.of_one_force(force, move.rows))


class _Move:
    def __init__(self, writer: Writer, table: Table) -> None:
        self.writer = writer
        self.report = Report()
        self.rows = [Cells(row, self.report) for row in table.rows]
        self.arriving: list[facts.Proposed] = []
        # The row that each fact came from.
        self.sources: dict[UUID | None, Cells] = {}
        for what in table.unread:
            self.report.notes.add(f"Not read: {what}.")
        if not table.rows:
            self.report.errors.add("The sheet has no rows under its header.")

    def make(self, forces: list[ForceRows]) -> WriteResult[Report]:
        """Read the rows, try them against the rules, and commit unless something stops that."""
        for force in forces:
            self._read(force)
        if self.report.errors.is_full:
            return self._stop()
        whole = self.writer.state_after(*self.arriving)
        self._compare(whole)
        if self.report.errors or self._needs_paper_to_win():
            return self._stop()
        if self.writer.role.is_officer:
            for fact in self.arriving:
                is_unit = isinstance(fact, facts.UnitAdded)
                self.writer.write(fact.model_copy(update={"lore": ""}) if is_unit else fact)
        else:
            self._hold_the_record(forces[0], whole)
        return self._commit(forces)

    def _read(self, force: ForceRows) -> None:
        pk = force.force.pk
        if force.is_new:
            factions = (cells.text("Faction") for cells in force.rows)
            force.force.faction = next(filter(None, factions), "")
            self.writer.write(facts.ForceFounded(id=pk, force=pk))
        known = self.writer.state.forces.get(pk)
        opening = forces.balance(self.writer.state.rules, pk, force.rows)
        if _says_anything(opening) and not (known and _changes_nothing(opening, known)):
            if known and _has_a_record(known):
                self.report.notes.add(
                    f"{force.force} already has a record, "
                    "so its RP, supply and results stay as they are."
                )
            else:
                self._add(opening, force.rows[0])
        self._read_units(force, known)

    def _read_units(self, force: ForceRows, known: Force | None) -> None:
        gone = [card for card in known.cards.values() if card.removed] if known else []
        expected = approval.expected_cards(known) if known else []
        held = Counter(name_key(card.name) for card in [*expected, *gone])
        for cells in force.rows:
            if self.report.errors.is_full:
                return
            name = cells.text("Unit") or cells.text("Datasheet")
            if not name:
                if cells.has("Points", "Honours", "Scars", *units.TALLIES):
                    cells.fault(
                        "It has a unit’s numbers but no Unit. If it is a total, delete the row."
                    )
            elif held[name_key(name)]:
                held[name_key(name)] -= 1
                cells.note(f"{force.force} already has {name}, which keeps its own history.")
            elif slugify(name) in TOTALS:
                cells.note("it is a total, and was not read.")
            elif unit := units.read(self.writer.state.rules, force.force, name, cells):
                added, opening = unit
                self._add(added, cells)
                if _says_anything(opening):
                    self._add(opening, cells)

    def _add(self, fact: facts.Proposed, cells: Cells) -> None:
        self.arriving.append(fact)
        self.sources[fact.id] = cells

    def _compare(self, whole: Crusade) -> None:
        for problem in whole.problems:
            cells = self.sources.get(problem.fact)
            if cells and problem.severity is Severity.IMPOSSIBLE:
                cells.fault(problem.message)
            elif cells and problem.stops_a_write:
                self.report.differences.add(f"{cells.row.where}: {problem.message}")
        for unit in self._units():
            card = whole.forces[unit.force].cards[unit.id]
            cells = self.sources[unit.id]
            on_paper = cells.number("Crusade points", least=-limits.COUNT)
            if on_paper not in (None, card.crusade_points):
                cells.note(
                    f"paper gives {card.name} {on_paper} Crusade points. "
                    f"Its honours and scars add up to {card.crusade_points}."
                )

    def _units(self) -> list[facts.UnitAdded]:
        return [fact for fact in self.arriving if isinstance(fact, facts.UnitAdded)]

    def _needs_paper_to_win(self) -> bool:
        """A player's differences go to the desk with the record, and a dry run shows past them."""
        options = self.writer.options
        unsettled = self.report.differences and not (options.override or options.dry_run)
        return bool(unsettled) and self.writer.role.is_officer

    def _stop(self) -> WriteResult[Report]:
        report = self.report
        if self.writer.options.dry_run:
            return WriteResult(report).showing(report.shown)
        errors = [Problem("bad-row", error, Severity.IMPOSSIBLE) for error in report.errors]
        raise Refused(errors or [Problem("paper-differs", text) for text in report.differences])

    def _hold_the_record(self, force: ForceRows, whole: Crusade) -> None:
        writer = self.writer
        before = writer.state.forces[force.force.pk]
        summary = opening_balances.summary(before, self.arriving)
        if proposal := approval.arrive(writer, before.id, self.arriving, summary):
            late = [fact.name for fact in proposal.facts if isinstance(fact, facts.UnitAdded)]
            self.report.waiting = [summary, *(f"{name}, which does not fit yet" for name in late)]
            books = writer.game.project(writer.campaign, whole, [before.id], set(), writer.state)
            self.report.once_approved = self._arrival(force, books, self._units())

    def _commit(self, forces: list[ForceRows]) -> WriteResult[Report]:
        writer = self.writer
        if unsaid := [key for key, summary in writer.summaries.items() if not summary]:
            writer.summaries[unsaid[0]] = SUMMARY
        if writer.options.dry_run:
            writer.options = replace(writer.options, override="A preview shows it as if paper wins")
        else:
            _save_the_new(forces)
        joining = [unit for unit in self._units() if unit.id in writer.staged]
        outcome = writer.commit()
        self.report.arrivals = [self._arrival(force, outcome.row, joining) for force in forces]
        if not writer.options.dry_run:
            described = [card for card in self.report.cards if card.lore]
            CrusadeCard.objects.bulk_update(described, ["lore"])
        return outcome.map(lambda _: self.report).showing(self.report.shown)

    def _arrival(
        self, force: ForceRows, books: CrusadeProjection, units: list[facts.UnitAdded]
    ) -> Arrival:
        row = books.forces[force.force.pk]
        row.name = force.force.name
        row.seat = force.force.seat
        row.faction = force.force.faction
        own = [unit for unit in units if unit.force == row.pk]
        for unit in own:
            books.cards[unit.id].lore = unit.lore
        cards = [books.cards[unit.id] for unit in own]
        return Arrival(row, cards, force.is_new, force.seat_is_new)


def _save_the_new(forces: list[ForceRows]) -> None:
    for force in forces:
        if force.force.seat._state.adding:
            force.force.seat.save()
        if force.is_new:
            force.force.save()


def _says_anything(opening: facts.ForceOpened | facts.CardOpened) -> bool:
    return bool(opening.model_dump(exclude_defaults=True, exclude={"id", "force", "card"}))


def _changes_nothing(opening: facts.ForceOpened, force: Force) -> bool:
    return (
        opening.requisition_points in (None, force.requisition_points)
        and opening.supply_limit in (None, force.supply_limit)
        and not (opening.record or any(opening.counters.values()))
    )


def _has_a_record(force: Force) -> bool:
    asked = any(isinstance(fact, facts.ForceOpened) for fact in approval.waiting(force))
    return force.opened or asked or bool(force.results)
