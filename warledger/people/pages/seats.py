from collections import Counter
from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from warledger.access import Actor, Role
from warledger.models import Seat
from warledger.people import links
from warledger.people.services import claims, seats
from warledger.web.addresses import absolute_url
from warledger.web.fields import PastedListField, name_field
from warledger.web.forms import ActionForm, ChangesForm
from warledger.web.rendering import enter, page
from warledger.web.submission import Done, posted, submit, submit_button

# By the last part of the address: the service, and what to say afterwards.
CHANGES: dict[str, tuple[Callable[..., Seat], str]] = {
    "new-link": (seats.renew_link, "{} has a new link, and the old one no longer works."),
    "appoint": (partial(seats.appoint, is_officer=True), "{} is now a deputy."),
    "dismiss": (partial(seats.appoint, is_officer=False), "{} is no longer a deputy."),
    "hand-over": (seats.hand_over, "{} now runs the campaign, with you as a deputy."),
    "remove": (
        partial(seats.release, removed=True),
        "{} has left. Their forces and battles are kept.",
    ),
    "reopen": (partial(seats.release, removed=False), "The seat of {} is open, with a new link."),
}


class SeatForm(ChangesForm):
    name = name_field()


class NamesForm(ActionForm):
    names = PastedListField(
        required=True,
        most=seats.MOST_AT_ONCE,
        help_text="One to a line. Names that are already listed are skipped.",
    )


def _own_seat(request: HttpRequest, pk: UUID) -> tuple[Seat, Role]:
    seat = get_object_or_404(Seat.objects.select_related("campaign", "account"), pk=pk)
    role = Actor.of(request).role_in(seat.campaign)
    role.require_acts_for(seat.pk)
    return seat, role


def _private_link(request: HttpRequest, seat: Seat) -> str:
    if seat.account_id or seat.removed:
        return ""
    return absolute_url(request, links.invitation_link(seat))


@never_cache
def players(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    actor = Actor.of(request)
    join_link = absolute_url(request, claims.join_link(actor=actor, campaign=role.campaign))
    form = NamesForm(posted(request))

    def add() -> Done:
        added = seats.add_many(actor=actor, campaign=role.campaign, **form.answers)
        skipped = Counter(form.answers["names"]) - Counter(seat.name for seat in added)
        note = (
            f" Skipped, because they are already listed: {', '.join(skipped)}." if skipped else ""
        )
        return Done(request.path, f"Seats added: {len(added)}.{note}")

    if response := submit(request, form, add):
        return response
    listed = role.campaign.seats.select_related("account").order_by("removed", Lower("name"))
    rows = [(seat, _private_link(request, seat)) for seat in listed]
    return page(
        request,
        "campaigns/players.html",
        role,
        form=form,
        seats=rows,
        join_link=join_link,
        tab="campaign",
    )


@never_cache
def seat(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat, role = _own_seat(request, pk)
    form = SeatForm(posted(request), initial={"name": seat.name})

    def save() -> Done:
        if form.changes:
            seats.rename(actor=Actor.of(request), seat=seat, **form.changes)
        return Done(request.path, "Name saved.")

    return submit(request, form, save) or page(
        request,
        "campaigns/seat.html",
        role,
        form=form,
        seat=seat,
        link=_private_link(request, seat),
    )


@require_POST
def change(request: HttpRequest, pk: UUID, step: str) -> HttpResponse:
    seat, role = _own_seat(request, pk)
    if step not in CHANGES:
        raise Http404
    service, message = CHANGES[step]
    back = reverse("seat", args=[pk])

    def act() -> Done:
        service(actor=Actor.of(request), seat=seat)
        return Done(reverse("home") if role.holds(pk) else back, message.format(seat))

    return submit_button(request, act, back)


@never_cache
def slips(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_officer()
    listed = role.campaign.seats.order_by(Lower("name"))
    rows = [(seat, _private_link(request, seat)) for seat in listed]
    rows = [(seat, link) for seat, link in rows if link]
    return page(request, "campaigns/seat_slips.html", role, seats=rows, back=role.campaign)
