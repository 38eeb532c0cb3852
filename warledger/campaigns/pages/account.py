from uuid import UUID

from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from warledger.campaigns.access import Actor
from warledger.campaigns.pages.submitting import ActionForm, Done, name_field, posted, press, submit
from warledger.campaigns.services import accounts


class TokenForm(ActionForm):
    name = name_field(label="Token name", help_text="What will use it, such as “roster script”.")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "forms/page.html"
    title = "Change your password"
    extra_context = {"submit": "Change password"}
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    actor, form, made = Actor.of(request), TokenForm(posted(request)), []

    def create() -> Done:
        made.append(accounts.create_token(actor=actor, **form.answers)[1])
        return Done(reverse("account"))

    # The token is shown in this answer alone: it is never put in a receipt, session or cookie.
    if (response := submit(request, form, create)) and not made:
        return response
    context = {
        "form": TokenForm() if made else form,
        "new_token": made[0] if made else "",
        "tokens": actor.require_account().api_tokens.all(),
        "others": actor.accounts.filter(is_host=False).order_by("username"),
    }
    return render(request, "account/account.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: UUID) -> HttpResponse:
    token = get_object_or_404(Actor.of(request).require_account().api_tokens, pk=pk)

    def revoke() -> Done:
        accounts.revoke_token(token=token)
        return Done(reverse("account"), f"“{token}” no longer works.")

    return press(request, revoke, reverse("account"))


@require_POST
def allow_campaigns(request: HttpRequest, username: str) -> HttpResponse:
    actor = Actor.of(request)
    other, allowed = get_object_or_404(actor.accounts, username=username), "allow" in request.POST

    def allow() -> Done:
        accounts.allow_campaigns(actor=actor, account=other, allowed=allowed)
        return Done(
            reverse("account"), f"{other} may {'now' if allowed else 'not'} start campaigns."
        )

    return press(request, allow, reverse("account"))
