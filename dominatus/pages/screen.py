"""What the big screen shows of a Dominatus campaign."""

from typing import Any

from dominatus.engine.cards import alliance_name
from dominatus.models import Game, Phase, Player
from dominatus.pages.room import AllianceStanding, Room, RoundOfGames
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
from warledger.core.standings import positions_by_score
from warledger.core.words import counted
from warledger.models.event_day import EventDay

ALLIANCE_COLUMNS = (
    Column("Alliance", 39),
    Column("Battle Honours", 17),
    Column("Agenda Achieved", 17),
    Column("W–D–L", 27),
)
COMMANDER_COLUMNS = (
    Column("Place", 10),
    Column("Player", 38),
    Column("Faction", 33),
    Column("W–D–L", 19),
)


def sections(onlooker: Role) -> list[Section]:
    room = Room(onlooker)
    rounds = _rounds_on_show(room)
    in_play = any(pairings.reported < len(pairings.games) for pairings in rounds)
    shown = [_games(room, pairings) for pairings in rounds]
    if phase := room.read_out:
        shown.append(_outcomes(phase))
    shown.append(_alliances(room))
    shown.append(_commanders(room.players, LEADERS_DURING_PLAY if in_play else None))
    return shown


def _rounds_on_show(room: Room) -> list[RoundOfGames]:
    """The latest round, the arranged games, and any earlier game that is still to be reported."""
    if room.phase is None or room.phase.ending:
        return []
    rounds = room.rounds[:1]
    for earlier in room.rounds[1:]:
        if earlier.round is None:
            rounds.append(earlier)
        elif unreported := [game for game in earlier.games if not game.result]:
            rounds.append(RoundOfGames(earlier.round, unreported, byes=[]))
    return rounds


def _games(room: Room, pairings: RoundOfGames) -> Section:
    event_day = room.role.campaign.event_day
    rows = [_game_row(game, event_day) for game in pairings.games]
    rows += [bye_row(Cell(name)) for name in pairings.byes]
    note = f"{_phase_in_words(room)} · {pairings.reported} of {len(pairings.games)} reported"
    return Section(str(pairings.round or "Arranged games"), GAME_COLUMNS, rows, note)


def _game_row(game: Game, event_day: EventDay) -> list[Cell]:
    first, second = game.named_sides
    return [
        table_cell(game.table, event_day.table_name(game.table)),
        _side(first),
        result_cell(first["result"], [first["victory_points"], second["victory_points"]]),
        _side(second),
    ]


def _side(side: dict[str, Any]) -> Cell:
    note = side["faction"] or alliance_name(side["alliance"])
    return Cell(
        side["name"], note, Mark("sigil", side["alliance"]), is_brass=side["result"] == "win"
    )


def _outcomes(phase: Phase) -> Section:
    rows = []
    for outcome in phase.outcomes():
        alliance = outcome["alliance"]
        points = counted(outcome["narrative_points"], "Narrative Point")
        rows.append(
            [Cell(alliance_name(alliance), points, Mark("sigil", alliance)), Cell(outcome["text"])]
        )
    columns = [Column("Alliance", 28), Column("Outcome", 72, is_prose=True)]
    return Section(f"{phase}: Outcomes", columns, rows, _location(phase), is_revealed=True)


def _alliances(room: Room) -> Section:
    rows = []
    for alliance in room.alliances:
        record = "–".join(map(str, alliance.results or (0, 0, 0)))
        rows.append(
            [
                Cell(alliance_name(alliance.id), _holdings(alliance), Mark("sigil", alliance.id)),
                Cell(str(len(alliance.honours)), is_brass=alliance.leading),
                Cell(str(len(alliance.achieved)), is_brass=alliance.rising),
                Cell(record),
            ]
        )
    return Section("Alliances", ALLIANCE_COLUMNS, rows, _phase_in_words(room))


def _holdings(alliance: AllianceStanding) -> str:
    honours = f"{counted(alliance.campaign_honours, 'Honour')} in the campaign."
    return " ".join([honours, *(f"Holds {location.name}." for location in alliance.held)])


def _commanders(players: list[Player], most: int | None) -> Section:
    veterans = [player for player in players if player.wins or player.draws or player.losses]
    records = {player: player.standing for player in veterans}
    rows = [
        [
            Cell(str(position)),
            Cell(player.seat.name, mark=Mark("sigil", player.alliance)),
            Cell(player.faction),
            Cell(f"{player.wins}–{player.draws}–{player.losses}"),
        ]
        for player, position in positions_by_score(records).items()
    ]
    return Section("Leading commanders" if most else "Commanders", COMMANDER_COLUMNS, rows[:most])


def _phase_in_words(room: Room) -> str:
    return f"{room.phase} · {_location(room.phase)}" if room.phase else ""


def _location(phase: Phase) -> str:
    """The phase's Location, and who took it if the phase has ended."""
    location = phase.location_card.name
    return f"{location} · {alliance_name(phase.control)} took it" if phase.control else location
