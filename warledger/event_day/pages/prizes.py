"""A campaign's awards, their forms, and their certificates."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from warledger.access import Actor, Role
from warledger.event_day.services import prizes
from warledger.event_day.suggestions import suggested_prizes
from warledger.models import Campaign, Prize
from warledger.models.prizes import CITATION_LENGTH
from warledger.web.fields import NameField, Suggesting, name_field
from warledger.web.forms import ActionForm, EditForm
from warledger.web.rendering import enter, page
from warledger.web.submission import Done, posted, submit, submit_button

COMMON_TITLES = ("Best Painted", "Best Conversion", "Best Story", "Most Sporting", "Wooden Spoon")


class WordingForm(ActionForm):
    title = name_field(widget=Suggesting(COMMON_TITLES), help_text="Such as Best Painted.")
    citation = NameField(
        max_length=CITATION_LENGTH, required=False, help_text="A line for the certificate."
    )
    announced = forms.BooleanField(
        required=False, help_text="Until it is announced, it is hidden from the players."
    )


class NewPrizeForm(WordingForm):
    def __init__(self, data: Any, campaign: Campaign, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["seat_ids"] = forms.TypedMultipleChoiceField(
            label="Players",
            choices=_players(campaign),
            coerce=UUID,
            widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
            help_text="Each gets a certificate.",
        )
        self.order_fields(["title", "citation", "seat_ids"])


class PrizeForm(WordingForm, EditForm):
    def __init__(self, data: Any, prize: Prize) -> None:
        super().__init__(data, prize, seat=str(prize.seat_id))
        self.fields["seat"] = forms.TypedChoiceField(
            label="Player", choices=_players(prize.campaign), coerce=UUID
        )
        self.order_fields(["title", "citation", "seat"])


class SuggestionQuery(forms.Form):
    title = forms.CharField()
    citation = forms.CharField()


@login_not_required
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    return page(
        request,
        "event_day/prizes.html",
        role,
        shared_prizes=prizes.shared(prizes.seen_by(role)),
        suggestions=suggested_prizes(role) if role.is_officer else [],
    )


def new(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_officer()
    form = NewPrizeForm(posted(request), role.campaign, _suggested_answers(request, role))

    def give() -> Done:
        prizes.give(actor=Actor.of(request), campaign=role.campaign, **form.answers)
        return Done(_list_url(role), f"Gave “{form.answers['title']}”.")

    return submit(request, form, give) or page(
        request, "forms/page.html", role, form=form, title="Give an award", submit="Give it"
    )


def edit(request: HttpRequest, pk: UUID, prize_id: UUID) -> HttpResponse:
    prize, role = _for_an_officer(request, pk, prize_id)
    form = PrizeForm(posted(request), prize)

    def save() -> Done:
        prizes.edit(actor=Actor.of(request), prize=prize, **form.changes)
        return Done(_list_url(role), "Saved.")

    return submit(request, form, save) or page(
        request, "event_day/prize.html", role, form=form, prize=prize, title=prize, submit="Save"
    )


@require_POST
def announce(request: HttpRequest, pk: UUID, prize_id: UUID) -> HttpResponse:
    prize, role = _for_an_officer(request, pk, prize_id)

    def act() -> Done:
        prizes.announce(actor=Actor.of(request), prize=prize)
        return Done(_list_url(role), f"Announced “{prize}”.")

    return submit_button(request, act, _list_url(role))


@require_POST
def take_back(request: HttpRequest, pk: UUID, prize_id: UUID) -> HttpResponse:
    prize, role = _for_an_officer(request, pk, prize_id)

    def act() -> Done:
        prizes.take_back(actor=Actor.of(request), prize=prize)
        return Done(_list_url(role), f"Took “{prize}” back from {prize.seat}.")

    return submit_button(request, act, _list_url(role))


@login_not_required
def certificates(request: HttpRequest, pk: UUID, prize_id: UUID | None = None) -> HttpResponse:
    """All that the reader may see, or one."""
    role = enter(request, pk)
    seen = prizes.seen_by(role)
    printed = [get_object_or_404(seen, pk=prize_id)] if prize_id else seen
    return page(request, "event_day/certificates.html", role, prizes=printed, back=role.campaign)


def _for_an_officer(request: HttpRequest, campaign_id: UUID, prize_id: UUID) -> tuple[Prize, Role]:
    role = enter(request, campaign_id)
    role.require_officer()
    return get_object_or_404(prizes.seen_by(role), pk=prize_id), role


def _suggested_answers(request: HttpRequest, role: Role) -> dict[str, Any]:
    """The address names a suggestion by its words, since it could not hold an Alliance's ids."""
    query = SuggestionQuery(request.GET)
    if not query.is_valid():
        return {}
    wording = query.cleaned_data
    seat_ids = []
    for title, citation, seats in suggested_prizes(role):
        if title == wording["title"] and citation == wording["citation"]:
            seat_ids += [str(seat.pk) for seat in seats]
    return wording | {"seat_ids": seat_ids}


def _players(campaign: Campaign) -> list[tuple[str, str]]:
    seats = sorted(campaign.seats.all(), key=lambda seat: (seat.removed, seat.name.casefold()))
    return [(str(seat.pk), f"{seat} (left)" if seat.removed else seat.name) for seat in seats]


def _list_url(role: Role) -> str:
    return reverse("prizes", args=[role.campaign.pk])
