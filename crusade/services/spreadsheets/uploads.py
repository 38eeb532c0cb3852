"""Forces, units and their opening balances from a spreadsheet, as one action in the ledger."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from crusade import limits
from crusade.engine import facts, published
from crusade.engine.rules import Rules, from_copy
from crusade.engine.state import Crusade, Force
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.projection import CrusadeProjection
from crusade.services import factions
from crusade.services.imports import approval, opening_balances
from crusade.services.ledger import Writer, writing, writing_for
from crusade.services.spreadsheets.forces import (
    ForceRows,
    group_by_force,
    group_under,
    read_balance,
)
from crusade.services.spreadsheets.reports import Report, UploadedForce
from crusade.services.spreadsheets.rows import RowReader
from crusade.services.spreadsheets.units import TALLY_COLUMNS, read_unit
from warledger.access import Actor
from warledger.core.facts import Problem, Refused, Severity
from warledger.core.names import name_key, slugify
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.spreadsheets import Table

LOG_LINE = "Moved in from a spreadsheet"
NAMES_OF_A_TOTAL = ("total", "totals", "sum")


def into_campaign(
    *, actor: Actor, campaign: Campaign, table: Table, options: WriteOptions = COMMIT
) -> WriteResult[Report]:
    """Any number of forces, for the officer. A dry run reports its errors, and refuses nothing."""
    with writing(actor, campaign.pk, None, options) as writer:
        writer.role.require_officer()
        upload = _Upload(writer, table)
        return upload.store(group_by_force(writer.campaign, upload.rows))


def into_force(
    *, actor: Actor, force: OrderOfBattle, table: Table, options: WriteOptions = COMMIT
) -> WriteResult[Report]:
    """The same for one force. From its player, the opening balances wait for the officer."""
    with writing_for(actor, force, options) as (writer, _):
        upload = _Upload(writer, table)
        return upload.store(group_under(force, upload.rows))


class _Upload:
    def __init__(self, writer: Writer, table: Table) -> None:
        self.writer = writer
        self.report = Report()
        self.rows = [RowReader(row, self.report) for row in table.rows]
        self.imported: list[facts.Proposed] = []
        self.row_by_fact: dict[UUID | None, RowReader] = {}
        for part in table.unread:
            self.report.notes.add(f"Not read: {part}.")
        if not table.rows:
            self.report.errors.add("The sheet has no rows under its header.")

    def store(self, forces: list[ForceRows]) -> WriteResult[Report]:
        """Store all the rows, or none.

        1. Read the rows as facts.
        2. Fold with those facts, and report where they break the rules.
        3. Stop at any error, or at a difference that the officer has not overridden.
        4. Stage the facts, a player's partly in a proposal, and commit.
        """
        for force in forces:
            self._read_force(force)
        if self.report.errors.is_full:
            return self._stop()

        state_after = self.writer.state_after(*self.imported)
        self._report_problems(state_after)
        self._note_other_crusade_points(state_after)
        if self.report.errors or self._needs_an_override():
            return self._stop()

        if self.writer.role.is_officer:
            self._stage_everything()
        else:
            (force,) = forces
            self._stage_for_approval(force, state_after)
        return self._commit(forces)

    @property
    def _added_units(self) -> list[facts.UnitAdded]:
        return [fact for fact in self.imported if isinstance(fact, facts.UnitAdded)]

    def _add(self, fact: facts.Proposed, row: RowReader) -> None:
        self.imported.append(fact)
        self.row_by_fact[fact.id] = row

    def _read_force(self, group: ForceRows) -> None:
        force = group.force
        if group.is_new:
            force.faction = _first_faction(group.rows)
            self.writer.write(facts.ForceFounded(id=force.pk, force=force.pk))
            factions.stage(self.writer, force, factions.codex_copy(self.writer, force.faction))

        before = self.writer.state.forces.get(force.pk)
        rules = self._rules_for(force)
        balance = read_balance(rules, force.pk, group.rows)
        if _is_empty(balance) or (before and _changes_nothing(balance, before)):
            pass
        elif before and _has_its_own_totals(before):
            self.report.notes.add(
                f"{force} already has a record, so its RP, supply and results stay as they are."
            )
        else:
            self._add(balance, group.rows[0])

        unmatched_cards = _card_names(before) if before else Counter()
        serving = [card.profile.datasheet for card in before.serving] if before else []
        for row in group.rows:
            if self.report.errors.is_full:
                return
            added = self._read_unit(rules, force, row, unmatched_cards, serving)
            # Each row counts the copies before it, so an absurdly long force stops being counted.
            if added and len(serving) < limits.LIST_LENGTH:
                serving.append(added.profile.datasheet)

    def _rules_for(self, force: OrderOfBattle) -> Rules:
        """Those of a force that the sheet founds are put together, to save a fold for each."""
        state = self.writer.state
        if force.pk in state.forces:
            return state.forces[force.pk].rules
        core = from_copy(self.writer.campaign.rules_copy)
        codex = factions.codex_copy(self.writer, force.faction)
        return published.rules_for(core, state.book, codex, state.pack)

    def _read_unit(
        self,
        rules: Rules,
        force: OrderOfBattle,
        row: RowReader,
        unmatched_cards: Counter[str],
        serving: list[str],
    ) -> facts.UnitAdded | None:
        """A row with the name of one of the `unmatched_cards` is that card, and is counted off."""
        name = row.name("Unit") or row.name("Datasheet")
        if not name:
            if row.has_any("Points", "Honours", "Scars", *TALLY_COLUMNS):
                row.add_error(
                    "It has a unit’s numbers but no Unit. If it is a total, delete the row."
                )
        elif unmatched_cards[name_key(name)]:
            unmatched_cards[name_key(name)] -= 1
            row.add_note(f"{force} already has {name}, which keeps its own history.")
        elif slugify(name) in NAMES_OF_A_TOTAL:
            row.add_note("it is a total, and was not read.")
        elif unit := read_unit(rules, force, name, row, serving):
            self._add(unit.added, row)
            if not _is_empty(unit.balance):
                self._add(unit.balance, row)
            return unit.added
        return None

    def _report_problems(self, state_after: Crusade) -> None:
        for problem in state_after.problems:
            row = self.row_by_fact.get(problem.fact)
            if row is None:
                continue
            if problem.severity is Severity.IMPOSSIBLE:
                row.add_error(problem.message)
            elif problem.stops_a_write:
                self.report.differences.add(f"{row.location}: {problem.message}")

    def _note_other_crusade_points(self, state_after: Crusade) -> None:
        for unit in self._added_units:
            card = state_after.forces[unit.force].cards[unit.id]
            row = self.row_by_fact[unit.id]
            on_paper = row.number("Crusade points", least=-limits.COUNT)
            if on_paper not in (None, card.crusade_points):
                row.add_note(
                    f"the sheet gives {card.name} {on_paper} Crusade points. "
                    f"Its honours and scars add up to {card.crusade_points}."
                )

    def _needs_an_override(self) -> bool:
        """Only an officer's write does. A player's differences go to the desk in the proposal."""
        options = self.writer.options
        if options.override or options.dry_run:
            return False
        return self.writer.role.is_officer and bool(self.report.differences)

    def _stop(self) -> WriteResult[Report]:
        """Answer a dry run with the report, and refuse a write."""
        report = self.report
        if self.writer.options.dry_run:
            return WriteResult(report).showing(report.shown)
        if report.errors:
            raise Refused(Problem("bad-row", text, Severity.IMPOSSIBLE) for text in report.errors)
        raise Refused(Problem("paper-differs", text) for text in report.differences)

    def _stage_everything(self) -> None:
        for fact in self.imported:
            # Lore is kept on the card's row, outside the ledger.
            is_unit = isinstance(fact, facts.UnitAdded)
            self.writer.write(fact.model_copy(update={"lore": ""}) if is_unit else fact)

    def _stage_for_approval(self, group: ForceRows, once_approved: Crusade) -> None:
        writer = self.writer
        force = writer.state.forces[group.force.pk]
        summary = opening_balances.summary(force, self.imported)
        proposal = approval.stage_or_propose(writer, force.id, self.imported, summary)
        if proposal is None:
            return
        self.report.waiting = [summary]
        for fact in proposal.facts:
            if isinstance(fact, facts.UnitAdded):
                self.report.waiting.append(f"{fact.name}, which does not fit yet")
        rows = writer.game.project(writer.campaign, once_approved, [force.id], set(), writer.state)
        self.report.once_approved = _uploaded_force(group, rows, self._added_units)

    def _commit(self, forces: list[ForceRows]) -> WriteResult[Report]:
        writer = self.writer
        dry_run = writer.options.dry_run
        writer.summarise(LOG_LINE)
        joining = [unit for unit in self._added_units if unit.id in writer.staged]
        if dry_run:
            # The report lists the differences, and also shows what is stored if paper wins.
            result = writer.fork(replace(writer.options, override="Paper wins")).commit()
        else:
            _save_new_seats_and_forces(forces)
            result = writer.commit()

        self.report.forces = [_uploaded_force(force, result.row, joining) for force in forces]
        if not dry_run:
            with_lore = [card for card in self.report.cards if card.lore]
            CrusadeCard.objects.bulk_update(with_lore, ["lore"])
        return result.map(lambda _: self.report).showing(self.report.shown)


def _first_faction(rows: Sequence[RowReader]) -> str:
    for row in rows:
        if faction := row.name("Faction"):
            return faction
    return ""


def _card_names(force: Force) -> Counter[str]:
    """Removed cards count too, so that a second upload does not bring them back."""
    removed = [card for card in force.cards.values() if card.removed]
    return Counter(name_key(card.name) for card in approval.expected_cards(force) + removed)


def _is_empty(balance: facts.ForceOpened | facts.CardOpened) -> bool:
    return not balance.model_dump(exclude_defaults=True, exclude={"id", "force", "card"})


def _changes_nothing(balance: facts.ForceOpened, force: Force) -> bool:
    return (
        balance.requisition_points in (None, force.requisition_points)
        and balance.supply_limit in (None, force.supply_limit)
        and not (balance.record or any(balance.counters.values()))
    )


def _has_its_own_totals(force: Force) -> bool:
    return force.opened or bool(force.results) or approval.has_asked_for_a_balance(force)


def _save_new_seats_and_forces(forces: list[ForceRows]) -> None:
    for group in forces:
        # Not `seat_is_new`, which stays true for a second force of a seat that is saved by now.
        if group.force.seat._state.adding:
            group.force.seat.save()
        if group.is_new:
            group.force.save()


def _uploaded_force(
    group: ForceRows, rows: CrusadeProjection, units: Sequence[facts.UnitAdded]
) -> UploadedForce:
    """The force's projected rows, given the names and lore that the ledger does not hold."""
    force = rows.forces[group.force.pk]
    force.name = group.force.name
    force.seat = group.force.seat
    force.faction = group.force.faction
    cards = []
    for unit in units:
        if unit.force == force.pk:
            card = rows.cards[unit.id]
            card.lore = unit.lore
            cards.append(card)
    return UploadedForce(force, cards, group.is_new, group.seat_is_new)
