"""The awards that a Crusade's records suggest."""

from collections.abc import Callable

from crusade.models import CrusadeCard, war_of
from crusade.services import standings
from crusade.services.standings import Standing
from warledger.campaigns.suggested_prizes import SuggestedPrize, best
from warledger.core.names import name_key
from warledger.core.words import counted
from warledger.event_day.suggestions import unless_many_tie
from warledger.models import Campaign, Seat

CARD_COLUMNS = ("name", "kills", "xp", "scars", "force__seat__name")


def suggested(campaign: Campaign) -> list[SuggestedPrize]:
    table = standings.table(campaign)
    for_players = [*_for_forces(table), *_for_units(campaign)]
    return [*_for_teams(campaign, table), *unless_many_tie(for_players)]


def _for_forces(table: list[Standing]) -> list[SuggestedPrize]:
    prizes = []
    for position, force in table:
        if position == 1 and force.battle_tally:
            points = counted(force.campaign_points, "campaign point")
            citation = f"For leading {force} to first place, with {points}."
            prizes.append(SuggestedPrize("Champion", citation, [force.seat]))
    for _, force in best(table, lambda standing: standing.force.battle_tally):
        citation = f"For leading {force} into {counted(force.battle_tally, 'battle')}."
        prizes.append(SuggestedPrize("Most Battles Fought", citation, [force.seat]))
    return prizes


def _for_teams(campaign: Campaign, table: list[Standing]) -> list[SuggestedPrize]:
    """A book's war is won by its own rules, so campaign points decide only without one."""
    war = war_of(campaign)
    if war and war.phase:
        # The verdict names the winner, or those who share a draw.
        winners = [name for name in war.alliance_names.values() if name in war.verdict]
        seats = _seats_in(winners, table)
        return [SuggestedPrize("Victorious Alliance", war.verdict, seats)]
    prizes = []
    for team in best(standings.teams(table), lambda team: team.score):
        citation = f"For fighting with {team.name}, who earned {counted(team.score, 'point')}."
        prizes.append(SuggestedPrize("Victorious Team", citation, _seats_in([team.name], table)))
    return prizes


def _seats_in(teams: list[str], table: list[Standing]) -> list[Seat]:
    keys = set(map(name_key, teams))
    return list(dict.fromkeys(force.seat for _, force in table if name_key(force.team) in keys))


def _for_units(campaign: Campaign) -> list[SuggestedPrize]:
    veterans = CrusadeCard.objects.filter(
        force__campaign=campaign, force__void=False, void=False, battles_fought__gt=0
    )
    cards = list(veterans.select_related("force__seat").only(*CARD_COLUMNS))
    return [
        *_for_the_best_unit(cards, "Deadliest Unit", lambda card: card.kills, "kill"),
        *_for_the_best_unit(cards, "Greatest Veteran", lambda card: card.xp, "experience point"),
        *_for_the_best_unit(cards, "Most Scarred", lambda card: len(card.scars), "Battle Scar"),
    ]


def _for_the_best_unit(
    cards: list[CrusadeCard], title: str, score: Callable[[CrusadeCard], int], noun: str
) -> list[SuggestedPrize]:
    """A player whose own units tie is named once."""
    by_seat = {card.force.seat: card for card in best(cards, score)}
    return [
        SuggestedPrize(title, f"For {card}, with {counted(score(card), noun)}.", [seat])
        for seat, card in by_seat.items()
    ]
