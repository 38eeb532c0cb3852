"""Which force each row of a spreadsheet belongs to, and that force's own opening balance."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID, uuid4

from crusade import limits
from crusade.engine import facts
from crusade.engine.rules import Rules
from crusade.models import Colour, OrderOfBattle
from crusade.services.spreadsheets.rows import RowReader
from warledger.core.names import name_key
from warledger.models import Campaign, Seat
from warledger.people.services.seats import MOST_AT_ONCE
from warledger.rosters import MAX_UNITS

RESULT_COLUMNS: dict[str, facts.Result] = {"Wins": "win", "Draws": "draw", "Losses": "loss"}


class ForceRows:
    """A force and its rows. The force and its seat are unsaved if the spreadsheet adds them."""

    def __init__(self, force: OrderOfBattle, rows: Iterable[RowReader] = ()) -> None:
        self.force = force
        self.rows = list(rows)
        self.is_new = force._state.adding
        self.seat_is_new = force.seat._state.adding
        self._force_key = name_key(force.name)
        self._player_key = name_key(force.seat.name)

    def fits(self, force_key: str, player_key: str) -> bool:
        """Whether a row's Force and Player, either of which may be empty, could mean this force."""
        return force_key in ("", self._force_key) and player_key in ("", self._player_key)


def group_under(force: OrderOfBattle, rows: Sequence[RowReader]) -> list[ForceRows]:
    """All the rows as one force's, with an error if they are too many or name several forces."""
    if len(rows) > MAX_UNITS:
        rows[MAX_UNITS].add_error(f"A force’s own sheet can have at most {MAX_UNITS:,} rows.")
        return []
    second = _row_with_a_second_name(rows, "Force") or _row_with_a_second_name(rows, "Player")
    if second:
        second.add_error("The sheet has several forces. An officer can import it from the desk.")
    return [ForceRows(force, rows)]


def _row_with_a_second_name(rows: Sequence[RowReader], column: str) -> RowReader | None:
    row_by_name = {}
    for row in rows:
        if name := row.name(column):
            row_by_name[name_key(name)] = row
    return list(row_by_name.values())[1] if len(row_by_name) > 1 else None


def group_by_force(campaign: Campaign, rows: Iterable[RowReader]) -> list[ForceRows]:
    """An empty Player or Force cell means the one above it, as under a merged cell."""
    forces = _CampaignForces(campaign)
    current: ForceRows | None = None
    has_named_a_player = False
    for row in rows:
        name = row.name("Force")
        player = row.name("Player")
        if not (current and current.fits(name_key(name), name_key(player))):
            player_above = current.force.seat.name if current and has_named_a_player else ""
            current = forces.find(row, name, player) or forces.add(
                row, name, player or player_above
            )
        if player:
            has_named_a_player = True
        if current:
            current.rows.append(row)
    return [force for force in forces.all if force.rows]


class _CampaignForces:
    """A campaign's forces, with those that a spreadsheet adds."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._seats = {name_key(seat.name): seat for seat in campaign.seats.filter(removed=False)}
        self._added = 0
        forces = campaign.forces.filter(void=False).select_related("seat").defer("history")
        self.all = [ForceRows(force) for force in forces]

    def find(self, row: RowReader, name: str, player: str) -> ForceRows | None:
        force_key = name_key(name)
        player_key = name_key(player)
        if not (force_key or player_key):
            return None
        fitting = [force for force in self.all if force.fits(force_key, player_key)]
        # Two stored forces may differ only in their spelling.
        matches = [match for match in fitting if match.force.name == name] or fitting
        if len(matches) > 1:
            row.add_error(
                f"Several forces fit “{name or player}”. Give both the Force and the Player."
            )
        return matches[0] if matches else None

    def add(self, row: RowReader, name: str, player: str) -> ForceRows | None:
        if not (name or player):
            row.add_error("Give a Force or a Player, here or on a row above.")
            return None
        if self._added >= MOST_AT_ONCE:
            row.add_error(f"A sheet can create at most {MOST_AT_ONCE} forces.")
            return None
        self._added += 1
        player = player or name
        seat = self._seats.setdefault(name_key(player), Seat(campaign=self._campaign, name=player))
        colour = Colour.least_used(other.force.colour for other in self.all)
        force = OrderOfBattle(
            campaign=self._campaign, seat=seat, name=name or player, colour=colour
        )
        added = ForceRows(force)
        self.all.append(added)
        return added


def read_balance(rules: Rules, force_id: UUID, rows: Sequence[RowReader]) -> facts.ForceOpened:
    requisition_points = _force_number(rows, "RP")
    supply_limit = _force_number(rows, "Supply Limit", limits.POINTS)
    results = {}
    for column, result in RESULT_COLUMNS.items():
        if count := _force_number(rows, column):
            results[result] = count
    return facts.ForceOpened(
        id=uuid4(),
        force=force_id,
        requisition_points=requisition_points,
        supply_limit=supply_limit,
        record=results,
        counters=_force_counters(rules, rows),
    )


def _force_number(rows: Sequence[RowReader], column: str, most: int = limits.COUNT) -> int | None:
    numbers = [(row, row.number(column, most)) for row in rows]
    given = [(row, number) for row, number in numbers if number is not None]
    return _agreed(column, given) if given else None


def _force_counters(rules: Rules, rows: Sequence[RowReader]) -> dict[str, int]:
    counts: defaultdict[str, list[tuple[RowReader, int]]] = defaultdict(list)
    for row in rows:
        for column in ("Force counters", "Counters"):
            for counter, count in row.counters(column, rules):
                if counter.on == "force":
                    counts[counter.id].append((row, count))
                elif column == "Force counters":
                    row.add_error(f"{counter.name} is kept on each unit: give it under Counters.")
    return {
        counter_id: _agreed(rules.counter[counter_id].name, given)
        for counter_id, given in counts.items()
    }


def _agreed(what: str, given: Sequence[tuple[RowReader, int]]) -> int:
    """A force's own number, which can be on any of its rows but must not differ between them."""
    first_row, first = given[0]
    for row, number in given:
        if number != first:
            row.add_error(
                f"{what} is {number:,}, but {first:,} for the same force at {first_row.location}."
            )
    return first
