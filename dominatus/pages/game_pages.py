from collections.abc import Hashable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from dominatus.engine import facts
from dominatus.pages import desk, prizes, screen, tasks
from dominatus.pages.campaign import chronicle
from dominatus.pages.room import Room
from dominatus.services import flags
from warledger.access import Role
from warledger.campaigns.game_pages import GamePages
from warledger.campaigns.prompts import Button, DeskItem, PlayerTask
from warledger.campaigns.screen_sections import Section
from warledger.campaigns.suggested_prizes import SuggestedPrize
from warledger.ledger.flags import Remedy
from warledger.models import Campaign, Seat

# Each one's label, the name of its page, and the query for that page.
REMEDIES = {
    flags.COUNT_AGAIN: ("Count it again", "phase-end", ""),
    flags.CORRECT_RESULT: ("Correct the result", "game-result", ""),
    flags.TAKE_RESULT_FROM_SHEET: ("Correct the result", "game-result", "?from=sheet"),
    flags.SWAP_PLAYERS: ("Swap players", "round-swap", ""),
    flags.CALL_OFF: ("Call it off", "game-call-off", ""),
}


class DominatusPages(GamePages):
    def overview(self, role: Role) -> dict[str, Any]:
        return {"room": Room(role)}

    def war_page(self, request: HttpRequest, role: Role) -> HttpResponse:
        return chronicle(request, role)

    def screen_sections(self, onlooker: Role) -> list[Section]:
        return screen.sections(onlooker)

    def suggested_prizes(self, campaign: Campaign) -> list[SuggestedPrize]:
        return prizes.suggested(campaign)

    def tasks(self, seats: Sequence[Seat]) -> list[PlayerTask]:
        return tasks.for_seats(seats)

    def desk(self, campaign: Campaign) -> list[DeskItem]:
        return desk.items(campaign)

    def desk_drafts(self, campaign: Campaign) -> Hashable:
        return desk.contested_games(campaign)

    def edit_url(self, campaign: Campaign, fact: facts.DominatusFact) -> str:
        match fact:
            case facts.ResultReported():
                return reverse("game-result", args=[fact.game])
            case facts.Kept():
                return reverse("draw", args=[fact.key.id])
            case facts.PhaseEnded():
                return reverse("phase-end", args=[fact.phase])
            case facts.PhaseBegun():
                return f"{reverse('phase-new', args=[campaign.pk])}?corrects={fact.id}"
            case facts.Enlisted():
                return f"{reverse('stash-edit', args=[fact.seat])}?corrects={fact.id}"
            case facts.RoundPaired():
                return reverse("round-swap", args=[fact.id])
            case facts.GamePaired() if fact.round:
                return reverse("round-swap", args=[fact.round])
        return ""

    def remedy_button(self, remedy: Remedy) -> Button:
        label, url_name, query = REMEDIES[remedy.kind]
        return Button(label, reverse(url_name, args=[remedy.target]) + query)
