"""Which force each row of a spreadsheet belongs to, and that force's own opening balance."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from crusade import limits
from crusade.engine import facts
from crusade.engine.rules import Rules
from crusade.models import OrderOfBattle
from crusade.services.spreadsheets.columns import Cells
from warledger.core.names import name_key
from warledger.models import Campaign, Seat
from warledger.people.services.seats import MOST_AT_ONCE
from warledger.rosters import MAX_UNITS

RECORD: dict[str, facts.Result] = {"Wins": "win", "Draws": "draw", "Losses": "loss"}


@dataclass
class ForceRows:
    """A force, which is unsaved if the sheet founds it, and its rows."""

    force: OrderOfBattle
    rows: list[Cells] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.is_new = self.force._state.adding
        self.seat_is_new = self.force.seat._state.adding
        self._name = name_key(self.force.name)
        self._player = name_key(self.force.seat.name)

    def fits(self, name: str, player: str) -> bool:
        """Takes the keys of a row's Force and Player, either of which may be empty."""
        return name in ("", self._name) and player in ("", self._player)


def of_one_force(force: OrderOfBattle, rows: Sequence[Cells]) -> list[ForceRows]:
    if len(rows) > MAX_UNITS:
        rows[MAX_UNITS].fault(f"A force’s own sheet can have at most {MAX_UNITS:,} rows.")
        return []
    for column in ("Force", "Player"):
        named = {name_key(name): cells for cells in rows if (name := cells.text(column))}
        if len(named) > 1:
            [*named.values()][1].fault(
                "The sheet has several forces. An officer can move them in from the desk."
            )
            break
    return [ForceRows(force, list(rows))]


class Club:
    """A campaign's seats and forces, with those that a sheet adds."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        seats = campaign.seats.filter(removed=False)
        self.seats = {name_key(seat.name): seat for seat in seats}
        forces = campaign.forces.filter(void=False).select_related("seat").defer("history")
        self.forces = [ForceRows(force) for force in forces]
        self.founded = 0

    def sort(self, rows: Iterable[Cells]) -> list[ForceRows]:
        """An empty Player or Force cell is the one above it, as under a merged cell."""
        above: ForceRows | None = None
        names_players = False
        for cells in rows:
            name = cells.text("Force")
            player = cells.text("Player")
            if not (above and above.fits(name_key(name), name_key(player))):
                inherited = above.force.seat.name if above and names_players else ""
                above = self._find(cells, name, player) or self._found(
                    cells, name, player or inherited
                )
            names_players |= bool(player)
            if above:
                above.rows.append(cells)
        return [force for force in self.forces if force.rows]

    def _find(self, cells: Cells, name: str, player: str) -> ForceRows | None:
        keys = name_key(name), name_key(player)
        matches = [force for force in self.forces if force.fits(*keys)] if any(keys) else []
        # Forces founded before names were compared loosely may differ only in their spelling.
        matches = [match for match in matches if match.force.name == name] or matches
        if len(matches) > 1:
            cells.fault(
                f"Several forces fit “{name or player}”. Give both the Force and the Player."
            )
        return next(iter(matches), None)

    def _found(self, cells: Cells, name: str, player: str) -> ForceRows | None:
        if not (name or player):
            cells.fault("Give a Force or a Player, here or on a row above.")
            return None
        if self.founded >= MOST_AT_ONCE:
            cells.fault(f"A sheet can found at most {MOST_AT_ONCE} forces.")
            return None
        self.founded += 1
        player = player or name
        seat = self.seats.setdefault(name_key(player), Seat(campaign=self.campaign, name=player))
        force = OrderOfBattle(campaign=self.campaign, seat=seat, name=name or player)
        self.forces.append(ForceRows(force))
        return self.forces[-1]


def balance(rules: Rules, force_id: UUID, rows: Sequence[Cells]) -> facts.ForceOpened:
    def number(column: str, most: int = limits.COUNT) -> int | None:
        return _agreed(column, [(cells, cells.number(column, most)) for cells in rows])

    return facts.ForceOpened(
        id=uuid4(),
        force=force_id,
        requisition_points=number("RP"),
        supply_limit=number("Supply Limit", limits.POINTS),
        record={result: count for column, result in RECORD.items() if (count := number(column))},
        counters=_counters(rules, rows),
    )


def _counters(rules: Rules, rows: Sequence[Cells]) -> dict[str, int]:
    given: dict[str, list[tuple[Cells, int | None]]] = {}
    for cells in rows:
        for column in ("Force counters", "Counters"):
            for counter, value in cells.counters(column, rules):
                if counter.on == "force":
                    given.setdefault(counter.id, []).append((cells, value))
                elif column == "Force counters":
                    cells.fault(f"{counter.name} is kept on each unit: give it under Counters.")
    return {slug: _agreed(rules.counter[slug].name, values) or 0 for slug, values in given.items()}


def _agreed(what: str, values: Iterable[tuple[Cells, int | None]]) -> int | None:
    """A force's own number, which can be on any of its rows but must not differ."""
    given = [(cells, value) for cells, value in values if value is not None]
    if not given:
        return None
    first_row, first = given[0]
    for cells, value in given:
        if value != first:
            cells.fault(
                f"{what} is {value:,}, but {first:,} for the same force at {first_row.row.where}."
            )
    return first
