"""The awards that a Dominatus campaign's records suggest."""

from dominatus.engine.cards import alliance_name
from dominatus.models import Player
from dominatus.pages.room import Room
from warledger.access import Role
from warledger.campaigns.suggested_prizes import SuggestedPrize, best, counted
from warledger.models import Campaign


def suggested(campaign: Campaign) -> list[SuggestedPrize]:
    room = Room(Role(campaign, seat=None))
    return [*_for_alliances(room), *_for_players(room.players)]


def _for_alliances(room: Room) -> list[SuggestedPrize]:
    """By the Narrative Points of the latest phase to have ended."""
    ended = [phase for phase in room.phases if phase.ending]
    if not ended:
        return []
    points = ended[-1].narrative_points
    prizes = []
    for alliance in best(room.alliances, lambda alliance: points.get(alliance.id, 0)):
        earned = counted(points[alliance.id], "Narrative Point")
        citation = f"For fighting with the {alliance_name(alliance.id)}, who earned {earned}."
        seats = [player.seat for player in alliance.players]
        prizes.append(SuggestedPrize("Victorious Alliance", citation, seats))
    return prizes


def _for_players(players: list[Player]) -> list[SuggestedPrize]:
    prizes = []
    if victors := best(players, lambda player: player.wins):
        citation = f"For {counted(victors[0].wins, 'victory', 'victories')}."
        prizes.append(SuggestedPrize("Champion", citation, [player.seat for player in victors]))
    if achievers := best(players, lambda player: player.agenda_achieved):
        citation = f"For {counted(achievers[0].agenda_achieved, 'Agenda Achieved card')}."
        seats = [player.seat for player in achievers]
        prizes.append(SuggestedPrize("Master of Agendas", citation, seats))
    return prizes
