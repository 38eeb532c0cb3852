"""Opening balances from a spreadsheet with a row for each unit, as one action in the ledger."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from crusade import limits
from crusade.engine import facts, paper
from crusade.engine.state import Crusade
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import cards
from crusade.services.ledger import Writer, writing
from crusade.services.sheet_rows import Cells
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Terms
from warledger.campaigns.models import Campaign, Seat
from warledger.facts import Fact, Problem, Refused, Severity
from warledger.naming import slugify
from warledger.rosters import datasheets
from warledger.sheets import Table

SUMMARY = "Moved in from a spreadsheet"
RECORD: dict[str, facts.Result] = {"Wins": "win", "Draws": "draw", "Losses": "loss"}
TALLIES = dict(zip(("XP", "Kills", "Battles", "Survived", "Marked"), facts.TALLIES, strict=True))


@dataclass
class Report:
    """What a sheet would do, or did. `differences` need the officer to say that paper wins."""

    errors: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    forces: list[OrderOfBattle] = field(default_factory=list)
    cards: list[CrusadeCard] = field(default_factory=list)


def move_in(
    *,
    actor: Actor,
    campaign: Campaign,
    table: Table,
    into: OrderOfBattle | None = None,
    terms: Terms = COMMIT,
) -> Report:
    """For the officer, or `into` one force for its player. A dry run only reports."""
    with writing(actor, campaign.pk, [into.pk] if into else None, terms) as writer:
        writer.role.require_acts_for(into.seat_id) if into else writer.role.require_officer()
        move = _Move(writer, into)
        move.stage(table)
        report = move.compare()
        stopping = [Problem("bad-row", error, Severity.IMPOSSIBLE) for error in report.errors]
        stopping += [
            Problem("paper-differs", text) for text in report.differences if not terms.override
        ]
        if stopping and not terms.dry_run:
            raise Refused(stopping)
        if not report.errors:
            move.commit()
        return report


class _Move:
    def __init__(self, writer: Writer, into: OrderOfBattle | None) -> None:
        self.writer, self.into, self.report = writer, into, Report()
        self.state: Crusade = writer.state
        campaign = writer.campaign
        self.seats = {seat.name.casefold(): seat for seat in campaign.seats.filter(removed=False)}
        self.forces = list(
            campaign.forces.filter(void=False).select_related("seat").defer("history")
        )
        self.where: dict[UUID | None, str] = {}
        self.lore: dict[UUID, str] = {}
        self.on_paper: dict[UUID, int] = {}
        self.touched: dict[OrderOfBattle, list[Cells]] = {}

    def stage(self, table: Table) -> None:
        self.report.notes += [f"Not read: {what}." for what in table.unread]
        force = self.into
        for row in table.rows:
            cells = Cells(row, self.report.errors)
            if not self.into and (cells.text("Force") or cells.text("Player")):
                force = self._force_of(cells, force)
            if force is None:
                cells.fault("Give a Force or a Player, here or on a row above.")
            else:
                self.touched.setdefault(force, []).append(cells)
        if (
            self.into
            and len({row.cells["Force"].casefold() for row in table.rows if "Force" in row.cells})
            > 1
        ):
            self.report.errors.append(
                "The sheet has several forces. An officer can move them in from the desk."
            )
        if not table.rows:
            self.report.errors.append("The sheet has no rows under its header.")
        for force, rows in self.touched.items():
            self._open_force(force, rows)
            self._add_units(force, rows)

    def _force_of(self, cells: Cells, above: OrderOfBattle | None) -> OrderOfBattle:
        """An empty Player or Force cell is the one above it, as under a merged cell."""
        name, player = cells.text("Force"), cells.text("Player")

        def fits(force: OrderOfBattle) -> bool:
            return name.casefold() in ("", force.name.casefold()) and player.casefold() in (
                "",
                force.seat.name.casefold(),
            )

        if above and fits(above):
            return above
        matches = [force for force in self.forces if fits(force)]
        if len(matches) > 1:
            cells.fault(
                f"Several forces fit “{name or player}”. Give both the Force and the Player."
            )
        if matches:
            return matches[0]
        if (
            not player
            and above
            and "Player"
            in {column for rows in self.touched.values() for column in rows[0].row.cells}
        ):
            player = above.seat.name
        player = player or name
        seat = self.seats.setdefault(
            player.casefold(), Seat(campaign=self.writer.campaign, name=player)
        )
        self.forces.append(
            OrderOfBattle(campaign=self.writer.campaign, seat=seat, name=name or player)
        )
        return self.forces[-1]

    def _write(self, fact: Fact, cells: Cells) -> None:
        self.where[fact.id] = cells.row.where
        self.writer.write(fact, "" if self.writer.staged else SUMMARY)

    def _agreed(self, rows: list[Cells], column: str, most: int) -> int | None:
        """A force's own number, which can be on any of its rows but must not differ."""
        given = [
            (cells, value) for cells in rows if (value := cells.number(column, most)) is not None
        ]
        for cells, value in given:
            if value != given[0][1]:
                cells.fault(
                    f"{column} is {value:,}, but {given[0][1]:,} for the same "
                    f"force at {given[0][0].row.where}."
                )
        return given[0][1] if given else None

    def _open_force(self, force: OrderOfBattle, rows: list[Cells]) -> None:
        if force._state.adding:
            force.faction = next(filter(None, (cells.text("Faction") for cells in rows)), "")
            self._write(facts.ForceFounded(id=force.pk, force=force.pk), rows[0])
        opening = facts.ForceOpened(
            id=uuid4(),
            force=force.pk,
            requisition_points=self._agreed(rows, "RP", limits.COUNT),
            supply_limit=self._agreed(rows, "Supply Limit", limits.POINTS),
            record={
                result: n
                for column, result in RECORD.items()
                if (n := self._agreed(rows, column, limits.COUNT))
            },
            counters={
                slug: value
                for cells in rows
                for slug, value in self._counters(cells, "Force counters").items()
            },
        )
        if not opening.model_dump(exclude_defaults=True, exclude={"id", "force"}):
            return
        if (
            any(earlier.force == force.pk for earlier in self.writer.live(facts.ForceOpened))
            or force.battle_tally
        ):
            self.report.notes.append(
                f"{force} already has a record, so its RP, supply and results stay as they are."
            )
        else:
            self._write(opening, rows[0])

    def _counters(self, cells: Cells, column: str) -> dict[str, int]:
        counted = cells.counters(column)
        for slug in counted.keys() - self.state.rules.counter.keys():
            cells.fault(
                f"This campaign has no counter called “{slug}”. Add it under House rules first."
            )
        return counted

    def _add_units(self, force: OrderOfBattle, rows: list[Cells]) -> None:
        known = self.state.forces.get(force.pk)
        held = (
            Counter(card.name.casefold() for card in known.cards.values()) if known else Counter()
        )
        for cells in rows:
            name = cells.text("Unit") or cells.text("Datasheet")
            if not name:
                if cells.row.cells.keys() & {"Points", "Honours", "Scars", *TALLIES}:
                    cells.fault(
                        "It has a unit’s numbers but no Unit. If it is a total, delete the row."
                    )
            elif held[name.casefold()]:
                held[name.casefold()] -= 1
                self.report.notes.append(
                    f"{cells.row.where}: {force} already has {name}, which keeps its own history."
                )
            elif slugify(name) in ("total", "totals", "sum"):
                self.report.notes.append(f"{cells.row.where} is a total, and was not read.")
            else:
                self._add_unit(force, name, cells)

    def _add_unit(self, force: OrderOfBattle, name: str, cells: Cells) -> None:
        given: dict[str, Any] = {
            "points": cells.number("Points", limits.POINTS),
            "models": cells.number("Models", limits.MODELS, 1),
            "max_models": cells.number("Largest size", limits.MODELS, 1),
            "outside_progression": cells.switch("No progression") or None,
            **{
                slugify(column).replace("-", "_"): cells.names(column) or None
                for column in ("Keywords", "Faction keywords", "Weapons", "Wargear")
            },
        }
        datasheet = cells.text("Datasheet") or name
        try:
            profile = cards.profile_for(
                force.faction, datasheet, **{k: v for k, v in given.items() if v is not None}
            )
        except Refused as refusal:
            return cells.fault(str(refusal)) if not cells.raw("Points") else None
        if not profile.keywords:
            self.report.notes.append(
                f"{cells.row.where}: no datasheet is called {datasheet}, so {name} has no keywords."
            )
        added = facts.UnitAdded(id=uuid4(), force=force.pk, name=name, profile=profile)
        self._write(added, cells)
        self.lore[added.id] = cells.text("Lore")
        if (points := cells.number("Crusade points", least=-limits.COUNT)) is not None:
            self.on_paper[added.id] = points
        opening = self._balance(added, force, cells)
        if opening.model_dump(exclude_defaults=True, exclude={"id", "force", "card"}):
            self._write(opening, cells)
        return None

    def _balance(
        self, added: facts.UnitAdded, force: OrderOfBattle, cells: Cells
    ) -> facts.CardOpened:
        rules, where = self.state.rules, cells.row.where
        honours = [
            paper.honour_named(rules, name, uuid4())
            for name in paper.rejoin(rules, cells.names("Honours"))
        ]
        for honour in honours:
            if honour.name.isdigit():
                cells.fault(
                    f"Honours is {honour.name}: give their names, so that their points are known."
                )
            elif not honour.slugs:
                self.report.notes.append(
                    f"{where}: “{honour.name}” is not in the rules, so it counts as a trait."
                )
        enhancement = None
        if name := cells.text("Enhancement"):
            listed = datasheets.find_enhancement(name, force.faction)
            points = (
                cells.number("Enhancement points", limits.POINTS) or (listed and listed.points) or 0
            )
            enhancement = facts.Enhancement(
                name=name, points=points, upgrade=bool(listed and listed.upgrade)
            )
        tallies: dict[str, Any] = {
            total: cells.number(column) or 0 for column, total in TALLIES.items()
        }
        owed = cells.number("Honours to choose")
        if owed is None and (earned := rules.experience.ranks_gained(tallies["xp"])) > len(
            honours
        ) + bool(enhancement):
            self.report.notes.append(
                f"{where}: {added.name} has {len(honours)} of the {earned} honours that its "
                "rank earns. None is owed unless “Honours to choose” says so."
            )
        return facts.CardOpened(
            id=uuid4(),
            force=added.force,
            card=added.id,
            honours=tuple(honours),
            scars=tuple(slugify(scar) for scar in cells.names("Scars") if scar != "0"),
            pending_honours=owed or 0,
            enhancement=enhancement,
            legendary_veterans=cells.switch("Legendary Veterans"),
            counters=self._counters(cells, "Counters"),
            **tallies,
        )

    def compare(self) -> Report:
        after = self.writer.preview()
        for problem in after.problems:
            if problem.fact in self.where and problem.stops_a_write:
                listed = (
                    self.report.errors
                    if problem.severity is Severity.IMPOSSIBLE
                    else self.report.differences
                )
                listed.append(f"{self.where[problem.fact]}: {problem.message}")
        for card in (card for force in after.forces.values() for card in force.serving):
            if self.on_paper.get(card.id, card.crusade_points) != card.crusade_points:
                self.report.notes.append(
                    f"{self.where[card.id]}: paper gives {card.name} {self.on_paper[card.id]} "
                    f"Crusade points. Its honours and scars add up to {card.crusade_points}."
                )
        return self.report

    def commit(self) -> None:
        writer = self.writer
        if writer.terms.dry_run:
            writer.terms = Terms(dry_run=True, override="A preview shows it as if paper wins")
        for force in [
            force for force in self.touched if force._state.adding and not writer.terms.dry_run
        ]:
            if force.seat._state.adding:
                force.seat.save()
            force.save()
        books = writer.commit().row
        self.report.cards = [books.cards[card_id] for card_id in self.lore]
        for force in self.touched:
            self.report.forces.append(row := books.forces[force.pk])
            row.name, row.seat, row.faction = force.name, force.seat, force.faction
        for card in self.report.cards:
            card.lore = self.lore[card.pk]
        if not writer.terms.dry_run:
            CrusadeCard.objects.bulk_update(
                [card for card in self.report.cards if card.lore], ["lore"]
            )
