"""The number beside the desk in the navigation, which an officer asks for on every page.

Building a large desk takes several times as long as a page. So a count is kept for as long as
nothing that a desk is built from has changed.
"""

from collections.abc import Hashable
from functools import lru_cache

from warledger.access import Role
from warledger.campaigns import desk
from warledger.campaigns.game_pages import pages_of
from warledger.models import Campaign


def current(role: Role) -> int:
    role.require_officer()
    return _count(role, _desk_inputs(role.campaign))


@lru_cache(maxsize=16)
def _count(role: Role, desk_inputs: Hashable) -> int:
    """`desk_inputs` is only the cache's key."""
    return desk.count(desk.rows(role))


def _desk_inputs(campaign: Campaign) -> Hashable:
    """The ledger, the date, and whatever a desk reads from outside the ledger."""
    seats = campaign.seats.values_list("pk", "account", "is_officer", "removed", "link_opened")
    return (
        campaign.last_sequence,
        campaign.today(),
        frozenset(seats),
        campaign.claims.filter(declined=False).count(),
        campaign.correction_requests.filter(closed=False).count(),
        len(desk.dead_webhooks(campaign)),
        pages_of(campaign).desk_drafts(campaign),
    )
