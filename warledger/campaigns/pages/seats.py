from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from warledger.campaigns import links
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.models import Seat
from warledger.campaigns.pages.campaigns import enter
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import ActionForm, Done, name_field, posted, press, submit
from warledger.campaigns.services import seats


class SeatForm(ActionForm):
    name = name_field(label="Player’s name")


class InviteForm(SeatForm):
    username = forms.CharField(
        label="Their user name here",
        max_length=150,
        required=False,
        help_text="Only if they have an account already. Otherwise you get a link to send them.",
    )


def open_seat(request: HttpRequest, pk: UUID) -> tuple[Seat, Role]:
    seat = get_object_or_404(Seat.objects.select_related("campaign"), pk=pk)
    return seat, Actor.of(request).role_in(seat.campaign)


def players(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_officer()
    form = InviteForm(posted(request))

    def invite() -> Done:
        seat = seats.add(actor=Actor.of(request), campaign=role.campaign, **form.answers)
        return Done(
            request.path, f"{seat} has a seat.{'' if seat.account else ' Send the link below.'}"
        )

    if response := submit(request, form, invite):
        return response
    rows = [
        (seat, "" if seat.account else request.build_absolute_uri(links.invitation_link(seat)))
        for seat in role.campaign.seats.select_related("account").order_by("-created")
    ]
    return page(request, "campaigns/players.html", role, form=form, seats=rows, tab="campaign")


def rename(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat, role = open_seat(request, pk)
    role.require_acts_for(seat.pk)
    form = SeatForm(posted(request), initial={"name": seat.name})

    def save() -> Done:
        seats.rename(actor=Actor.of(request), seat=seat, **form.answers)
        return Done(role.campaign.get_absolute_url(), "Name saved.")

    return submit(request, form, save) or page(
        request, "forms/page.html", role, form=form, title=f"Rename {seat}", submit="Save"
    )


@require_POST
def renew_link(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat, _ = open_seat(request, pk)
    back = reverse("players", args=[seat.campaign_id])

    def renew() -> Done:
        seats.renew_link(actor=Actor.of(request), seat=seat)
        return Done(back, f"{seat} has a new link, and the old one is dead.")

    return press(request, renew, back)
