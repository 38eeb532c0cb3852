from warledger.access import Role
from warledger.campaigns.game_pages import pages_of
from warledger.campaigns.suggested_prizes import SuggestedPrize
from warledger.models.prizes import CITATION_LENGTH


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
