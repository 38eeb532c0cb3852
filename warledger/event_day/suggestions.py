from collections import defaultdict

from warledger.access import Role
from warledger.campaigns.game_pages import pages_of
from warledger.campaigns.suggested_prizes import SuggestedPrize
from warledger.models import Seat
from warledger.models.prizes import CITATION_LENGTH

MOST_TIED = 3


def suggested_prizes(role: Role) -> list[SuggestedPrize]:
    """What the records suggest to an officer, less what has been given."""
    role.require_officer()
    campaign = role.campaign
    given = set(campaign.prizes.values_list("title", "seat"))
    suggestions = []
    for title, citation, seats in pages_of(campaign).suggested_prizes(campaign):
        without_it = [seat for seat in seats if (title, seat.pk) not in given]
        if without_it:
            suggestions.append(SuggestedPrize(title, citation[:CITATION_LENGTH], without_it))
    return suggestions


def unless_many_tie(prizes: list[SuggestedPrize]) -> list[SuggestedPrize]:
    """For prizes that single a player out, which they cannot do if half the hall has them."""
    winners: defaultdict[str, set[Seat]] = defaultdict(set)
    for prize in prizes:
        winners[prize.title].update(prize.seats)
    return [prize for prize in prizes if len(winners[prize.title]) <= MOST_TIED]
