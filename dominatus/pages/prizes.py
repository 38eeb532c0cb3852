"""The awards that a Dominatus campaign's records suggest."""

from collections import Counter

from dominatus.engine.cards import alliance_name
from dominatus.models import Game, Player
from dominatus.pages.room import Room
from warledger.access import Role
from warledger.campaigns.suggested_prizes import SuggestedPrize, best
from warledger.core.standings import positions_by_score
from warledger.core.words import counted
from warledger.event_day.suggestions import unless_many_tie
from warledger.models import Campaign


def suggested(campaign: Campaign) -> list[SuggestedPrize]:
    room = Room(Role(campaign, seat=None))
    for_players = [*_for_victories(room.players), *_for_agendas(campaign, room.players)]
    return [*_for_alliances(room), *unless_many_tie(for_players)]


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


def _for_victories(players: list[Player]) -> list[SuggestedPrize]:
    positions = positions_by_score({player: player.standing for player in players if player.wins})
    champions = [player for player, position in positions.items() if position == 1]
    if not champions:
        return []
    citation = f"For {counted(champions[0].wins, 'victory', 'victories')}."
    return [SuggestedPrize("Champion", citation, [player.seat for player in champions])]


def _for_agendas(campaign: Campaign, players: list[Player]) -> list[SuggestedPrize]:
    """From the results, because the cards themselves are discarded as each phase ends."""
    cards: Counter[str] = Counter()
    games = Game.objects.filter(phase__campaign=campaign, void=False)
    for sides in games.values_list("sides", flat=True):
        cards.update({side["seat"]: side["agenda_achieved"] for side in sides})
    achievers = best(players, lambda player: cards[str(player.pk)])
    if not achievers:
        return []
    citation = f"For {counted(max(cards.values()), 'Agenda Achieved card')}."
    return [SuggestedPrize("Master of Agendas", citation, [player.seat for player in achievers])]
