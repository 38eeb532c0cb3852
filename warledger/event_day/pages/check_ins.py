"""The check-in code, the page that it opens, and an officer's buttons beside each name."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from warledger.access import Actor, Role
from warledger.event_day.pages.day import check_in_address, require_officer, url_of
from warledger.event_day.services import check_ins
from warledger.web.rendering import page
from warledger.web.submission import Done, submit_button


def code(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = require_officer(request, pk)
    address = check_in_address(request, role.campaign)
    return page(request, "event_day/code.html", role, address=address, back=role.campaign)


@login_not_required
def check_in(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The code gives no access. Without a seat, the page is the same for any id."""
    actor = Actor.of(request)
    seat = actor.seats.filter(campaign=pk).select_related("campaign").first()
    if seat is None:
        return render(request, "event_day/no_seat.html")

    def act() -> Done:
        check_ins.set_checked_in(actor=actor, seat=seat, checked_in=True)
        return Done(seat.campaign.get_absolute_url(), f"You are checked in, {seat}.")

    if request.method == "POST":
        return submit_button(request, act, request.path)
    return page(request, "event_day/check_in.html", Role(seat.campaign, seat))


@require_POST
def set_checked_in(request: HttpRequest, pk: UUID, seat_id: UUID, checked_in: bool) -> HttpResponse:
    actor = Actor.of(request)
    role = actor.enter(pk)
    role.require_acts_for(seat_id)
    campaign = role.campaign
    seat = get_object_or_404(campaign.seats, pk=seat_id)
    back = url_of(campaign, "attendance") if role.is_officer else campaign.get_absolute_url()

    def act() -> Done:
        check_ins.set_checked_in(actor=actor, seat=seat, checked_in=checked_in)
        return Done(back, f"{seat} is checked {'in' if checked_in else 'out'}.")

    return submit_button(request, act, back)
