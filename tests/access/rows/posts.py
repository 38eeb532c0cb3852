"""Webhooks, which only officers see."""

from tests.access.audiences import DEPUTY, OFFICERS
from tests.access.table import tables
from warledger.models import Webhook

page, api = tables()

# Saving an address at Discord looks nothing up, and these tests run no sender.
URL = "https://discord.com/api/webhooks/1/token"


def a_webhook(world):
    world.make("webhook", DEPUTY, "campaigns/{club}/webhooks/", kind="discord", url=URL)


def a_signed_webhook(world):
    a_webhook(world)
    Webhook.objects.update(kind="json")


WITH_ONE = {"given": a_webhook, "even_frozen": True}
WITH_A_SIGNED_ONE = {"given": a_signed_webhook, "even_frozen": True}

page.form(
    "campaigns/{club}/webhooks/", OFFICERS, {"kind": "discord", "address": URL}, even_frozen=True
)
page.form("webhooks/{webhook}/", OFFICERS, {"topics": ["results"]}, **WITH_ONE)
page.post("webhooks/{webhook}/test/", OFFICERS, **WITH_ONE)
page.post("webhooks/{webhook}/secret/", OFFICERS, **WITH_A_SIGNED_ONE)
page.post("webhooks/{webhook}/delete/", OFFICERS, **WITH_ONE)

api.get("campaigns/{club}/webhooks/", OFFICERS, given=a_webhook, shows="{webhook}")
api.post("campaigns/{club}/webhooks/", OFFICERS, {"kind": "discord", "url": URL}, even_frozen=True)
api.get("webhooks/{webhook}/", OFFICERS, given=a_webhook)
api.patch("webhooks/{webhook}/", OFFICERS, {"active": False}, **WITH_ONE)
api.delete("webhooks/{webhook}/", OFFICERS, **WITH_ONE)
api.post("webhooks/{webhook}/test/", OFFICERS, **WITH_ONE)
api.post("webhooks/{webhook}/secret/", OFFICERS, **WITH_A_SIGNED_ONE)
