"""The three ways to an account: the first-account link, an invitation, and open sign-up."""

from collections.abc import Callable
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from warledger.campaigns import links
from warledger.campaigns.access import Actor
from warledger.campaigns.models import Account
from warledger.campaigns.pages.submitting import Done, posted, press
from warledger.campaigns.services import accounts, seats
from warledger.facts import Refused


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return accounts.signup_is_open()

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """The masthead already shows who is signed in."""


class NewAccountForm(UserCreationForm[Account]):
    class Meta:
        model = Account
        fields = ["username"]
        labels = {"username": "User name"}
        help_texts = {"username": "Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].help_text = ""


@login_not_required
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    links.check_first_account(token)
    return _sign_up(
        request,
        lambda account: accounts.register(account=account, as_host=True),
        reverse("home"),
        title="Make the first account",
        lead="It is the host’s: it can start campaigns, and decides who else may.",
    )


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    if not accounts.signup_is_open():
        raise Http404
    return _sign_up(
        request,
        lambda account: accounts.register(account=account),
        reverse("home"),
        title="Make an account",
    )


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    seat, account = links.invited_seat(token), Actor.of(request).account
    url = seat.campaign.get_absolute_url()
    if account and seat.account_id == account.pk:
        return redirect(url)
    if seat.account_id:
        raise Http404
    if account is None:
        return _sign_up(
            request,
            lambda account: seats.register_by_invitation(account=account, token=token),
            url,
            title=f"Join {seat.campaign}",
            lead=f"A seat is waiting for {seat}. Make an account to take it.",
            may_sign_in=True,
        )
    if request.method == "POST":

        def accept() -> Done:
            seats.accept_invitation(account=account, token=token)
            return Done(url, f"You have joined {seat.campaign}.")

        return press(request, accept, request.path)
    lead = f"A seat is waiting for {seat}. You are signed in as {account.username}."
    context = {"title": f"Join {seat.campaign}", "lead": lead, "submit": "Take the seat"}
    return render(request, "forms/page.html", context)


def _sign_up(
    request: HttpRequest, register: Callable[[Account], object], then: str, **context: Any
) -> HttpResponse:
    form = NewAccountForm(posted(request))
    if form.is_valid():
        account = form.save(commit=False)
        try:
            register(account)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, account)
            return redirect(then)
    return render(request, "account/new.html", {"form": form, "submit": "Make account", **context})
