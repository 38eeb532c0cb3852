from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger.games import game_of
from warledger.models import URL_LENGTH, Campaign, Webhook
from warledger.posts import addresses, webhooks
from warledger.web.addresses import site_origin
from warledger.web.forms import ActionForm, ChangesForm
from warledger.web.rendering import enter, page
from warledger.web.submission import Done, posted, submit, submit_button

# In the session: the webhook whose secret this browser has yet to be shown.
UNSEEN_SECRET = "unseen_webhook_secret"


class AddressField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.URLInput({"autocomplete": "off"})
        super().__init__(max_length=URL_LENGTH, widget=widget, **options)

    def clean(self, value: Any) -> addresses.Address | None:
        url = super().clean(value)
        try:
            return addresses.check(url) if url else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class TopicsField(forms.MultipleChoiceField):
    def __init__(self, campaign: Campaign) -> None:
        topics = game_of(campaign).topics
        super().__init__(
            label="What to post",
            choices=[(topic.value, topic.label) for topic in topics],
            initial=[topic.value for topic in topics],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class NewWebhookForm(ActionForm):
    kind = forms.ChoiceField(choices=Webhook.Kind.choices)
    address = AddressField(
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. "
        "It is a secret, so it is not shown again."
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["topics"] = TopicsField(campaign)


class WebhookForm(ChangesForm):
    active = forms.BooleanField(label="Switched on", required=False)
    address = AddressField(
        label="New address", required=False, help_text="Leave it empty to keep the present one."
    )

    def __init__(self, data: Any, webhook: Webhook) -> None:
        initial = {"active": webhook.active, "topics": webhook.topics}
        super().__init__(data, initial=initial)
        self.fields["topics"] = TopicsField(webhook.campaign)
        self.order_fields(["active", "topics", "address"])


def _officers_webhook(request: HttpRequest, pk: UUID) -> tuple[Webhook, Role]:
    webhook = get_object_or_404(Webhook, pk=pk)
    role = enter(request, webhook.campaign_id)
    role.require_officer()
    return webhook, role


@never_cache
def index(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    listed = webhooks.listed(role)
    form = NewWebhookForm(posted(request), role.campaign)

    def add() -> Done:
        webhook = webhooks.add(
            actor=Actor.of(request),
            campaign=role.campaign,
            origin=site_origin(request),
            **form.answers,
        )
        request.session[UNSEEN_SECRET] = str(webhook.pk)
        return Done(webhook.get_absolute_url(), "Webhook added. Send a test to try it.")

    return submit(request, form, add) or page(
        request, "posts/webhooks.html", role, form=form, webhooks=listed
    )


@never_cache
def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    webhook, role = _officers_webhook(request, pk)
    form = WebhookForm(posted(request), webhook)

    def save() -> Done:
        webhooks.change(
            actor=Actor.of(request), webhook=webhook, origin=site_origin(request), **form.changes
        )
        return Done(request.path, "Webhook saved.")

    if response := submit(request, form, save):
        return response
    secret = ""
    if request.session.get(UNSEEN_SECRET) == str(pk):
        del request.session[UNSEEN_SECRET]
        secret = webhook.secret
    return page(request, "posts/webhook.html", role, form=form, webhook=webhook, secret=secret)


@require_POST
def send_test(request: HttpRequest, pk: UUID) -> HttpResponse:
    webhook, _ = _officers_webhook(request, pk)

    def act() -> Done:
        webhooks.send_test(actor=Actor.of(request), webhook=webhook)
        return Done(webhook.get_absolute_url(), "A test is on its way.")

    return submit_button(request, act, webhook.get_absolute_url())


@require_POST
def renew_secret(request: HttpRequest, pk: UUID) -> HttpResponse:
    webhook, _ = _officers_webhook(request, pk)

    def act() -> Done:
        webhooks.renew_secret(actor=Actor.of(request), webhook=webhook)
        request.session[UNSEEN_SECRET] = str(pk)
        return Done(webhook.get_absolute_url(), "Posts are signed with a new secret.")

    return submit_button(request, act, webhook.get_absolute_url())


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    webhook, role = _officers_webhook(request, pk)
    back = reverse("webhooks", args=[role.campaign.pk])

    def act() -> Done:
        webhooks.delete(actor=Actor.of(request), webhook=webhook)
        return Done(back, "Webhook deleted.")

    return submit_button(request, act, back)
