"""An officer's services for webhooks. They work in a frozen campaign too."""

import re
import secrets
from base64 import b64encode
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger.games import game_of
from warledger.ledger.locks import locked
from warledger.models import Campaign, Topic, Webhook
from warledger.posts import outbox
from warledger.posts.addresses import Address
from warledger.posts.news import News

MOST_WEBHOOKS = 10
SECRET_BYTES = 32
DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?")
TEST = "test"


def listed(role: Role) -> QuerySet[Webhook]:
    role.require_officer()
    return role.campaign.webhooks.all()


def add(
    *,
    actor: Actor,
    campaign: Campaign,
    kind: str,
    address: Address,
    origin: str,
    topics: Collection[str] = tuple(Topic.values),
) -> Webhook:
    with locked(campaign.pk, even_frozen=True) as campaign:
        actor.role_in(campaign).require_officer()
        if campaign.webhooks.count() >= MOST_WEBHOOKS:
            message = f"A campaign has at most {MOST_WEBHOOKS} webhooks."
            raise Refused.outright("too-many-webhooks", message)
        webhook = Webhook(campaign=campaign, kind=kind, origin=origin)
        webhook.topics = _those_posted(campaign, topics)
        _require_fit(webhook, address)
        webhook.url = address.url
        if kind == Webhook.Kind.JSON:
            webhook.secret = _new_secret()
        webhook.save()
        campaign.has_webhooks = True
        campaign.save(update_fields=["has_webhooks"])
        return webhook


def change(
    *,
    actor: Actor,
    webhook: Webhook,
    origin: str,
    address: Address | None = None,
    topics: Collection[str] | None = None,
    active: bool | None = None,
) -> Webhook:
    """A new address switches it on, unless `active` says otherwise."""
    with _changing(actor, webhook) as webhook:
        webhook.origin = origin
        if topics is not None:
            webhook.topics = _those_posted(webhook.campaign, topics)
        if address and address.url != webhook.url:
            _require_fit(webhook, address)
            webhook.url = address.url
            webhook.is_forum = False
            webhook.posts.update(message_id="", thread_id="")
        if address or active:
            _switch_on(webhook)
        if active is False:
            webhook.active = False
            webhook.problem = ""
        webhook.save()
        return webhook


def send_test(*, actor: Actor, webhook: Webhook) -> Webhook:
    """Switch it on, and queue a test behind whatever is waiting."""
    with _changing(actor, webhook) as webhook:
        _switch_on(webhook)
        webhook.save()
        ticked = ", ".join(label.lower() for label in webhook.topic_labels) or "nothing yet"
        news = News(
            topic=TEST,
            title="A test from Warledger",
            lines=[f"{webhook.campaign} will post here: {ticked}."],
            path=webhook.campaign.get_absolute_url(),
            key=TEST,
        )
        outbox.add(webhook, news)
        return webhook


def renew_secret(*, actor: Actor, webhook: Webhook) -> Webhook:
    with _changing(actor, webhook) as webhook:
        if webhook.kind != Webhook.Kind.JSON:
            raise Refused.outright("not-signed", "Only a JSON webhook has a signing secret.")
        webhook.secret = _new_secret()
        webhook.save()
        return webhook


def delete(*, actor: Actor, webhook: Webhook) -> None:
    with _changing(actor, webhook) as webhook:
        campaign = webhook.campaign
        webhook.delete()
        has_webhooks = campaign.webhooks.exists()
        Campaign.objects.filter(pk=campaign.pk).update(has_webhooks=has_webhooks)


@contextmanager
def _changing(actor: Actor, webhook: Webhook) -> Iterator[Webhook]:
    """A fresh copy. Its row is locked too, because senders do not take the campaign's lock."""
    with locked(webhook.campaign_id, even_frozen=True) as campaign:
        actor.role_in(campaign).require_officer()
        yield get_object_or_404(campaign.webhooks.select_for_update(), pk=webhook.pk)


def _switch_on(webhook: Webhook) -> None:
    is_backing_off = webhook.failures > 0 and webhook.lease is None
    if is_backing_off:
        webhook.busy_until = timezone.now()
    webhook.active = True
    webhook.problem = ""
    webhook.failures = 0
    webhook.failing_since = None


def _require_fit(webhook: Webhook, address: Address) -> None:
    if address.is_discord and webhook.kind != Webhook.Kind.DISCORD:
        message = "That address is Discord’s, so its kind must be Discord."
        raise Refused.outright("wrong-kind", message, "url")
    if address.is_discord and not DISCORD_PATH.fullmatch(urlsplit(address.url).path):
        message = "That is not a webhook’s address. In Discord, press Copy Webhook URL."
        raise Refused.outright("not-a-webhook", message, "url")
    others = webhook.campaign.webhooks.exclude(pk=webhook.pk)
    if others.filter(url=address.url, kind=webhook.kind).exists():
        message = "This campaign already posts to that address."
        raise Refused.outright("address-taken", message, "url")


def _those_posted(campaign: Campaign, topics: Collection[str]) -> list[str]:
    return [topic.value for topic in game_of(campaign).topics if topic in topics]


def _new_secret() -> str:
    return Webhook.SECRET_PREFIX + b64encode(secrets.token_bytes(SECRET_BYTES)).decode()
