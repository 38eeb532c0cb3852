"""The two links into a campaign: a seat's private one, and the join link for the club's chat."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from warledger.access import SEAT_LINKS, Actor
from warledger.models import Claim, Seat
from warledger.people import links
from warledger.people.pages.sign_in import keep_signed_in, make_account
from warledger.people.services import accounts, claims, seats
from warledger.web.fields import name_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import enter
from warledger.web.submission import Done, posted, submit, submit_button


class ClaimForm(ActionForm):
    seat = forms.ChoiceField(label="Which one are you?", required=False, widget=forms.RadioSelect)
    name = name_field(required=False, label="Or, if you are not listed, your name")

    def clean(self) -> None:
        if not (self.cleaned_data.get("seat") or self.cleaned_data.get("name")):
            raise forms.ValidationError("Choose your name, or type it.")


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """A seat's private link. Its player can use it as it is, or take the seat with an account."""
    seat = links.invited_seat(token)
    account = Actor.of(request).account
    url = seat.campaign.get_absolute_url()
    title = f"Join {seat.campaign}"
    if account and seat.account_id == account.pk:
        return redirect(url)
    if seat.account_id:
        raise Http404
    if account is None and "open" in request.POST:
        _play_by_link(request, seat)
        return redirect(url)
    if account is None:
        return make_account(
            request,
            lambda account: seats.register_by_invitation(account=account, token=token),
            url,
            title=title,
            lead=f"Anyone with this link can play as {seat}. Keep it to yourself.",
            seat=seat,
        )

    def accept() -> Done:
        seats.accept_invitation(account=account, token=token)
        return Done(url, f"You have joined {seat.campaign}.")

    if request.method == "POST":
        return submit_button(request, accept, request.path)
    lead = f"This is the seat of {seat}, with its history. You are signed in as {account.username}."
    words = {"title": title, "lead": lead, "submit": "Join as this player"}
    return render(request, "forms/page.html", words)


def _play_by_link(request: HttpRequest, seat: Seat) -> None:
    """A browser holds one seat in a campaign at a time, as a club's shared tablet must."""
    request.session.cycle_key()
    opened = dict(request.session.get(SEAT_LINKS, {}))
    for other in seat.campaign.seats.values_list("pk", flat=True):
        opened.pop(str(other), None)
    opened[str(seat.pk)] = seat.link_version
    request.session[SEAT_LINKS] = opened
    keep_signed_in(request)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = links.campaign_to_join(token)
    actor = Actor.of(request)
    title = f"Join {campaign}"
    if actor.account and actor.seats.filter(campaign=campaign).exists():
        return redirect(campaign)
    if campaign.frozen:
        return render(request, "campaigns/finished.html", {"name": campaign.name})
    if actor.account is None:
        return make_account(
            request,
            lambda account: accounts.register(account=account),
            request.path,
            title=title,
            lead=(
                "Make an account, then choose your seat. "
                "To play without one, ask for a private link."
            ),
            may_sign_in=True,
        )

    form = ClaimForm(posted(request))
    if names := campaign.seats.filter(account=None, removed=False).values_list("name", flat=True):
        form.fields["seat"].choices = [(name, name) for name in sorted(set(names))]  # type: ignore[attr-defined]
    else:
        del form.fields["seat"]
        form.fields["name"].label = "Your name"

    def ask() -> Done:
        claims.ask(actor=actor, token=token, name=form.answers["name"] or form.answers["seat"])
        return Done(reverse("home"))

    context = {"form": form, "title": title, "submit": "Ask to join"}
    return submit(request, form, ask) or render(request, "forms/page.html", context)


@require_POST
def renew_link(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = enter(request, pk).campaign
    back = reverse("players", args=[pk])

    def renew() -> Done:
        claims.renew_join_link(actor=Actor.of(request), campaign=campaign)
        return Done(back, "There is a new join link, and the old one no longer works.")

    return submit_button(request, renew, back)


@require_POST
def settle_claim(request: HttpRequest, pk: UUID, approved: bool) -> HttpResponse:
    actor = Actor.of(request)
    claim = Claim.objects.filter(pk=pk).first()
    if claim is None:
        messages.info(request, claims.ALREADY_SETTLED)
        return redirect("home")
    back = reverse("desk", args=[claim.campaign_id])

    def act() -> Done:
        if not approved:
            claims.decline(actor=actor, claim=claim)
            return Done(back, "Declined.")
        claims.approve(actor=actor, claim=claim, override=request.GET.get("override", ""))
        return Done(back, f"{claim} has joined.")

    return submit_button(request, act, back)


@require_POST
def withdraw_claim(request: HttpRequest, claim: UUID) -> HttpResponse:
    actor = Actor.of(request)
    if found := actor.require_account().claims.filter(pk=claim).first():
        claims.withdraw(actor=actor, claim=found)
    return redirect("home")
