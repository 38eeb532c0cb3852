from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.people.services import accounts
from warledger.web.addresses import absolute_url
from warledger.web.fields import name_field
from warledger.web.forms import ActionForm
from warledger.web.submission import Done, posted, submit, submit_button


class TokenForm(ActionForm):
    name = name_field(label="Token name", help_text="What will use it, such as “roster script”.")
    read_only = forms.BooleanField(
        required=False,
        label="Read only",
        help_text="For a bot or a website. It can change nothing, and reads no secret link.",
    )


class DeleteForm(ActionForm):
    password = forms.CharField(strip=False, widget=forms.PasswordInput)


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "forms/page.html"
    title = "Change your password"
    extra_context = {"submit": "Change password"}
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request)
    account = actor.require_account()
    form = TokenForm(posted(request))
    new_token = ""

    def create() -> Done:
        nonlocal new_token
        _, new_token = accounts.create_token(actor=actor, **form.answers)
        return Done(reverse("account"))

    # The token is shown in this answer alone: it is never put in a receipt, session or cookie.
    response = submit(request, form, create)
    if response and not new_token:
        return response
    context = {
        "form": TokenForm() if new_token else form,
        "new_token": new_token,
        "tokens": account.api_tokens.all(),
        "others": actor.accounts.filter(is_host=False).order_by("username"),
    }
    return render(request, "account/account.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: UUID) -> HttpResponse:
    token = get_object_or_404(Actor.of(request).require_account().api_tokens, pk=pk)

    def revoke() -> Done:
        accounts.revoke_token(token=token)
        return Done(reverse("account"), f"“{token}” no longer works.")

    return submit_button(request, revoke, reverse("account"))


@require_POST
def allow_campaigns(request: HttpRequest, username: str) -> HttpResponse:
    actor = Actor.of(request)
    other = get_object_or_404(actor.accounts, username=username)
    allowed = "allow" in request.POST

    def allow() -> Done:
        accounts.allow_campaigns(actor=actor, account=other, allowed=allowed)
        return Done(
            reverse("account"), f"{other} may {'now' if allowed else 'not'} start campaigns."
        )

    return submit_button(request, allow, reverse("account"))


@never_cache
def reset_link(request: HttpRequest, username: str) -> HttpResponse:
    actor = Actor.of(request)
    other = get_object_or_404(actor.accounts, username=username)
    link = absolute_url(request, accounts.password_reset_link(actor=actor, account=other))
    return render(request, "account/reset_link.html", {"other": other, "link": link})


def delete(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request)
    form = DeleteForm(posted(request))
    actor.require_account()
    # Not through `submit`: a receipt would outlive the account, with a hash of its password.
    if form.is_valid():
        try:
            accounts.delete(actor=actor, **form.answers)
        except Refused as refusal:
            form.refuse(refusal, None)
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    lead = (
        "Your seats keep their names, forces and battles, "
        "so that your opponents’ histories stay complete."
    )
    words = {"title": "Delete your account", "lead": lead, "submit": "Delete account"}
    return render(request, "forms/page.html", {"form": form, **words})
