"""What the big screen shows of a Crusade. It reads only rows."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q
from django.utils.dateformat import format as format_date

from crusade.engine.war.board import Table
from crusade.models import Battle, BattleSide, Fixture, OrderOfBattle, War
from crusade.models.battles import battles_of
from crusade.pages.maps.drawings import Drawing, drawing_of
from crusade.services import standings
from crusade.services.fixtures import schedule
from crusade.services.standings import Standing
from crusade.services.war.secrecy import WarSecrecy
from warledger.access import Role
from warledger.campaigns.screen_sections import (
    GAME_COLUMNS,
    LEADERS_DURING_PLAY,
    Cell,
    Column,
    Mark,
    Section,
    bye_row,
    result_cell,
    table_cell,
)
from warledger.core.words import counted
from warledger.models import Campaign

NEXT_FIXTURES = 8
LABEL_SHARE = 28
STANDING_COLUMNS = (
    Column("Place", 10),
    Column("Force", 56),
    Column("W–D–L", 22),
    Column("Points", 12),
)


def sections(onlooker: Role) -> list[Section]:
    campaign = onlooker.campaign
    secrecy = WarSecrecy.of(onlooker)
    table = standings.table(campaign)
    today = _Today(campaign, {force.pk: force for _, force in table})

    shown = [today.section()]
    if secrecy.war and secrecy.war.phase:
        shown.append(_scores(secrecy.war))
        shown += map(_book_table, secrecy.tables())
    else:
        shown.append(_teams(table))
    if drawing := drawing_of(campaign, secrecy.war):
        shown.append(_map(drawing))
    shown.append(_standings(table, LEADERS_DURING_PLAY if today.in_play else None))
    shown.append(_next_fixtures(campaign))
    return shown


class _Today:
    """The day's fixtures in order, then the battles that had none, then the byes."""

    def __init__(self, campaign: Campaign, forces: dict[UUID, OrderOfBattle]) -> None:
        self.event_day = campaign.event_day
        self.forces = forces
        (self.night,) = schedule.nights(campaign, [campaign.today()])
        settling = [fixture.battle_id for fixture in self.night.fixtures if fixture.battle_id]
        of_today = Q(battle__played_on=campaign.today()) | Q(battle__in=settling)
        sides = BattleSide.objects.filter(of_today, battle__campaign=campaign, battle__void=False)
        self.battles = {battle.pk: battle for battle in reversed(battles_of(sides))}
        self.game_count = len(self.night.fixtures) + len(self.battles.keys() - settling)
        self.reported = sum(battle.recorded for battle in self.battles.values())

    @property
    def in_play(self) -> bool:
        return self.reported < self.game_count

    def section(self) -> Section:
        unlisted = dict(self.battles)
        rows = []
        for fixture in self.night.fixtures:
            table = table_cell(fixture.table, self.event_day.table_name(fixture.table))
            if fixture.battle_id in unlisted:
                rows.append([table, *self._battle_cells(unlisted.pop(fixture.battle_id))])
            else:
                rows.append([table, *_fixture_cells(fixture)])
        rows += [[Cell("–"), *self._battle_cells(battle)] for battle in unlisted.values()]
        rows += [bye_row(_player(bye.force)) for bye in self.night.byes]
        note = f"{self.reported} of {self.game_count} reported"
        return Section("Today’s battles", GAME_COLUMNS, rows, note)

    def _battle_cells(self, battle: Battle) -> list[Cell]:
        """In a battle of more than two teams, the winner stands against all the rest."""
        teams = battle.teams
        if len(teams) > 2:
            teams.sort(key=lambda allies: allies[0].result != "win")
        first, *others = teams
        result = first[0].result if battle.recorded else ""
        points = [allies[0].victory_points for allies in teams]
        opponents = [side for allies in others for side in allies]
        return [self._sides(first), result_cell(result, points), self._sides(opponents)]

    def _sides(self, sides: Sequence[BattleSide]) -> Cell:
        have_won = any(side.result == "win" for side in sides)
        players = [self._side(side) for side in sides]
        if len(players) == 1:
            return players[0]._replace(is_brass=have_won)
        return Cell(", ".join(player.text for player in players), is_brass=have_won)

    def _side(self, side: BattleSide) -> Cell:
        if side.force_id in self.forces:
            return _player(self.forces[side.force_id])
        return Cell(side.name)


def _player(force: OrderOfBattle) -> Cell:
    return Cell(force.seat.name, force.faction or force.name, Mark("banner", force.colour))


def _fixture_cells(fixture: Fixture) -> list[Cell]:
    time = f"{fixture.time:%H:%M}" if fixture.time else ""
    return [_player(fixture.first), Cell("v", time), _player(fixture.second)]


def _next_fixtures(campaign: Campaign) -> Section:
    ahead = campaign.fixtures.filter(date__gt=campaign.today()).without_challenges().unplayed()
    rows = [
        [Cell(format_date(fixture.date, "D j M")), *_fixture_cells(fixture)]
        for fixture in ahead[:NEXT_FIXTURES]
    ]
    columns = [Column("Day", 22), Column("Player", 32), Column("Time", 14), Column("Opponent", 32)]
    return Section("Next fixtures", columns, rows)


def _scores(war: War) -> Section:
    rows = []
    for alliance in war.alliances:
        totals = [Cell(f"{alliance['scores'][score['slug']]:,}") for score in war.scores]
        rows.append([Cell(alliance["name"]), *totals])
    headings = ["Alliance", *(score["name"] for score in war.scores)]
    progress = f"Phase {war.phase} of {war.phases} · {counted(war.battles, 'battle')}"
    return Section(str(war), _columns(headings), rows, war.verdict or progress)


def _book_table(table: Table) -> Section:
    rows = [[Cell(row.label), *(Cell(str(cell)) for cell in row.cells)] for row in table.rows]
    return Section(table.title, _columns(table.columns), rows)


def _columns(headings: Sequence[str]) -> list[Column]:
    label, *others = headings
    shared = [Column(heading, (100 - LABEL_SHARE) // len(others)) for heading in others]
    return [Column(label, 100 - sum(column.share for column in shared)), *shared]


def _teams(table: list[Standing]) -> Section:
    rows = [
        [Cell(str(position)), Cell(name), Cell(f"{score:,}")]
        for position, name, score in standings.teams(table)
    ]
    return Section("Teams", [Column("Place", 10), Column("Team", 78), Column("Points", 12)], rows)


def _standings(table: list[Standing], most: int | None) -> Section:
    rows = [
        [
            Cell(str(position)),
            Cell(force.name, force.seat.name, Mark("banner", force.colour)),
            Cell(force.record),
            Cell(f"{force.campaign_points:,}"),
        ]
        for position, force in table[:most]
    ]
    return Section("Leading forces" if most else "Standings", STANDING_COLUMNS, rows)


def _map(drawing: Drawing) -> Section:
    rows = []
    for side, held in drawing.map.holdings():
        badge = Mark("badge", side.colour, side.mark)
        rows.append([Cell(side.name, mark=badge), Cell(str(held))])
    if drawing.unclaimed:
        rows.append([Cell("Unclaimed"), Cell(str(drawing.unclaimed))])
    columns = [Column("Holder", 80), Column("Held", 20)]
    return Section(
        "The map", columns, rows, picture="crusade/parts/map.html", context={"drawing": drawing}
    )
