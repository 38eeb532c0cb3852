"""The desk's buttons for what a player has asked for, or has priced low."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from crusade.pages import lookups
from crusade.services import prices, proposals
from warledger.access import Actor
from warledger.web.submission import Done, submit_button


@require_POST
def answer(request: HttpRequest, pk: UUID, fact: UUID, approved: bool) -> HttpResponse:
    force, _ = lookups.get_force(request, pk)
    desk = reverse("desk", args=[force.campaign_id])

    def act() -> Done:
        proposals.answer(actor=Actor.of(request), force=force, proposal_id=fact, approved=approved)
        verdict = "Approved" if approved else "Declined"
        return Done(desk, f"{verdict}. {force.seat} will see your answer.")

    return submit_button(request, act, desk)


@require_POST
def settle_prices(request: HttpRequest, pk: UUID, accepted: bool) -> HttpResponse:
    force, _ = lookups.get_force(request, pk)
    desk = reverse("desk", args=[force.campaign_id])

    def act() -> Done:
        result = prices.settle_low_prices(
            actor=Actor.of(request),
            force=force,
            accepted=accepted,
            shown=request.GET.get("shown", ""),
        )
        return Done(desk, f"{force} uses {result.row.supply_used:,} points of supply.")

    return submit_button(request, act, desk)
