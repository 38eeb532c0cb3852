"""Signing in, and making an account."""

from collections.abc import Callable
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth import SESSION_KEY, login, logout, user_logged_in
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from warledger.access import SEAT_LINKS, Actor
from warledger.core.facts import Refused
from warledger.models import Account
from warledger.people import links
from warledger.people.services import accounts, seats
from warledger.web.submission import posted
from warledger.web.throttles import Allowance

LAST_USED = "last_used"


class SeatRequiredMiddleware(LoginRequiredMiddleware):
    """Closes every page that is not marked open, except to an account or an opened seat link."""

    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        if Actor.of(request).links:
            return None
        return super().process_view(request, *view)


class KeepSignedInMiddleware(MiddlewareMixin):
    """A session ends some time after it was last saved, so each day of use saves it once."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        signed_in = session.accessed and (SESSION_KEY in session or SEAT_LINKS in session)
        if signed_in and session.get(LAST_USED) != _today() and response.status_code < 500:
            keep_signed_in(request)
        return response


@receiver(user_logged_in)
def keep_signed_in(request: HttpRequest, **signal: Any) -> None:
    request.session[LAST_USED] = _today()
    if SEAT_LINKS in request.session and not request.user.is_authenticated:
        seats.note_link_in_use(Actor.of(request).seats)


def _today() -> str:
    return timezone.localdate().isoformat()


@login_not_required
def sign_out(request: HttpRequest) -> HttpResponse:
    """For an account, and for a browser that has only opened private links."""
    actor = Actor.of(request)
    if request.method == "POST":
        logout(request)
    elif actor.key:
        return render(request, "account/logout.html", {"by_link": actor.account is None})
    return redirect("home")


class ResetPassword(SuccessMessageMixin, PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "account/reset.html"
    post_reset_login = True
    success_url = reverse_lazy("home")
    success_message = "Your new password is set."

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        """A dead link is a 404, so that it counts as a wrong guess."""
        return super().render_to_response(context, status=200 if self.validlink else 404)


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
    return make_account(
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
    return make_account(
        request,
        lambda account: accounts.register(account=account),
        reverse("home"),
        title="Make an account",
    )


def make_account(
    request: HttpRequest, register: Callable[[Account], object], then: str, **context: Any
) -> HttpResponse:
    form = NewAccountForm(posted(request))
    if form.is_valid():
        Allowance("new-accounts").spend(request)
        account = form.save(commit=False)
        try:
            register(account)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, account)
            return redirect(then)
    return render(request, "account/new.html", {"form": form, "submit": "Make account", **context})
