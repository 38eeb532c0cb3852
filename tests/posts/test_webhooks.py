"""From an officer's webhook to a stand-in. `send` does what a server's sender does each round."""

import hmac
from base64 import b64decode, b64encode
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.clients import refused, signed_in, text_of
from tests.posts.stand_in import TOKEN
from tests.tabs import Tab
from warledger.ledger.games import game_of
from warledger.models import Campaign, Post, Receipt, Topic, Webhook
from warledger.posts import News, deliveries, discord, outbox, queue, sender


@pytest.fixture
def add(club, stand_in):
    def add(kind, query="", **more):
        url = getattr(stand_in, f"{kind}_url") + query
        return club.api.post(f"{club.path}webhooks/", kind=kind, url=url, **more)

    return add


@pytest.fixture
def officer(club):
    return signed_in(Campaign.objects.get().seats.get(is_chief=True).account)


def tell(title, hold=outbox.NO_HOLD, amend=False, **details):
    news = News(topic=Topic.RESULTS, title=title, path="/battle/", **details)
    queue(Campaign.objects.get(), news, hold=hold, amend=amend)


def send():
    for webhook_id in sender.due_webhooks():
        deliveries.send_due(webhook_id)


def skip_the_wait():
    """Gives the seconds that were left."""
    left = Webhook.objects.get().busy_until - timezone.now()
    Webhook.objects.update(busy_until=timezone.now())
    return left.total_seconds()


def titles(stand_in):
    return [message["embeds"][0]["title"] for message in stand_in.messages.values()]


def test_the_longest_news_fits_discord_and_pings_nobody(add, stand_in, settings):
    assert add("discord", "?thread_id=5")["topics"] == list(game_of(Campaign.objects.get()).topics)
    settings.SITE_URL = "https://club.example.org"
    tell("*💀" * 300, lines=["@everyone " + "_" * 2000] * 64, correction=True)
    send()
    (message,) = stand_in.messages.values()
    assert message["allowed_mentions"] == {"parse": []}
    assert message["embeds"][0]["title"].startswith("Correction: ")
    assert message["embeds"][0]["url"] == "https://club.example.org/battle/"
    assert stand_in.requests[0].query == {"thread_id": "5", "wait": "true"}


@pytest.mark.parametrize("is_forum", [False, True])
def test_an_amendment_edits_the_message_unless_it_was_deleted(add, stand_in, is_forum):
    stand_in.is_forum = is_forum
    add("discord")
    for title in ("Half", "Whole"):
        tell(title, key="battle", amend=True)
        send()
    tell("Void", key="battle", correction=True)
    send()
    assert titles(stand_in) == ["Whole", "Correction: Void"]
    assert len(set(stand_in.threads.values())) == 1

    stand_in.messages.clear()
    tell("Again", key="battle", amend=True)
    send()
    assert titles(stand_in) == ["Again"]


def test_a_held_post_is_replaced_and_never_overtaken(add, stand_in):
    add("discord")
    tell("Half", key="battle", hold=timedelta(hours=1))
    tell("More", key="battle", hold=timedelta(hours=1))
    send()
    assert titles(stand_in) == []
    tell("Next")
    send()
    assert titles(stand_in) == ["More", "Next"]


def test_a_rate_limit_is_waited_out(add, stand_in):
    add("discord")
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "100"}
    stand_in.script = [(429, {"retry_after": 500.5}, {}), (200, {"id": "1"}, spent)]
    tell("First")
    tell("Second")
    send()
    send()
    assert len(stand_in.requests) == 1
    assert 400 < skip_the_wait() <= 500.5
    send()
    assert 0 < skip_the_wait() <= 100
    send()
    assert titles(stand_in) == ["Second"]


def test_json_is_signed_and_keeps_its_id_and_order_through_an_outage(add, stand_in):
    secret = add("json")["secret"]
    stand_in.script = [(503, {}, {}), lambda connection: None]
    tell("First", key="battle")
    send()
    tell("Second", key="battle", amend=True)
    for _ in range(2):
        skip_the_wait()
        send()

    bodies = [request.body for request in stand_in.requests]
    assert [body["title"] for body in bodies] == ["First", "First", "First", "Second"]
    assert bodies[0] == bodies[2]
    assert (bodies[3]["amends"], bodies[3]["url"]) == (True, "http://testserver/battle/")
    last = stand_in.requests[-1]
    assert last.headers["webhook-id"] == last.body["id"] != bodies[0]["id"]
    signed = f"{last.body['id']}.{last.headers['webhook-timestamp']}.".encode() + last.raw
    digest = hmac.digest(b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    assert last.headers["webhook-signature"] == f"v1,{b64encode(digest).decode()}"
    assert Webhook.objects.get().problem == ""


def test_a_refused_post_does_not_block_the_next(add, stand_in):
    add("discord")
    stand_in.script = [(400, {"code": 200000}, {})]
    tell("Blocked")
    tell("Next")
    send()
    assert titles(stand_in) == ["Next"]


def test_a_lease_keeps_other_senders_away_until_it_ends(add, stand_in):
    webhook_id = add("discord")["id"]
    tell("Once")
    assert deliveries._take_lease(webhook_id)
    deliveries.send_due(webhook_id)
    assert stand_in.requests == []
    skip_the_wait()
    send()
    assert titles(stand_in) == ["Once"]


def test_a_dead_address_waits_at_the_desk_for_a_new_one(club, add, stand_in, officer):
    def desk_count():
        return text_of(officer.get(f"/{club.path}desk/count/"))

    webhook_id = add("discord")["id"]
    before = desk_count()
    stand_in.script = [(404, {"message": TOKEN, "code": 10015}, {})]
    tell("Kept")
    send()
    desk = text_of(officer.get(f"/{club.path}desk/"))
    assert "A Discord webhook is switched off" in desk
    assert TOKEN not in desk
    assert desk_count() != before

    tab = Tab(officer, f"/webhooks/{webhook_id}/")
    tab.press("Save", address=f"{stand_in.discord_url}?thread_id=5")
    send()
    assert titles(stand_in) == ["Kept"]
    assert desk_count() == before


def test_the_outbox_is_bounded(add, stand_in, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_WAITING", 3)
    monkeypatch.setattr(deliveries, "MOST_KEPT", 2)
    add("discord")
    for title in "ABCDE":
        tell(title)
    send()
    assert titles(stand_in) == ["C", "D", "E"]
    assert Post.objects.count() == 2


def test_secrets_stay_out_of_answers_receipts_archives_and_the_log(
    club, add, officer, caplog, monkeypatch
):
    def fail(webhook, post):
        raise RuntimeError(webhook.url)

    made = add("json", key="a")
    add("discord")
    monkeypatch.setattr(discord, "deliver", fail)
    tell("News")
    send()
    assert "RuntimeError" in caplog.text
    seen = [
        caplog.text,
        club.api.get(f"{club.path}webhooks/"),
        club.api.get(f"{club.path}archive/"),
        Receipt.objects.get(key="a").answer,
        text_of(officer.get(f"/{club.path}webhooks/")),
        text_of(officer.get(f"/webhooks/{made['id']}/")),
    ]
    assert TOKEN not in str(seen)
    assert made["secret"] not in str(seen)


def test_an_officer_adds_tests_and_deletes_on_the_page(club, stand_in, officer):
    tab = Tab(officer, f"/{club.path}webhooks/")
    tab.press("Add webhook", kind="json", address="https://10.0.0.1/")
    assert "not on the public internet" in tab.text
    tab.press("Add webhook", address=stand_in.json_url)
    assert Webhook.objects.get().secret in tab.html
    tab.press("Send a test")
    assert Webhook.objects.get().secret not in tab.html
    send()
    assert stand_in.requests[0].body["type"] == "test"
    tab.press("Delete webhook")
    assert not Campaign.objects.get().has_webhooks


def test_a_mistaken_address_is_refused(club, add):
    add("json")
    with refused("address-taken"):
        add("json")
    with refused("not-a-webhook"):
        club.api.post(f"{club.path}webhooks/", kind="discord", url="https://discord.com/channels/1")


def test_no_webhook_follows_an_archive_or_a_new_season(club, add):
    add("json")
    club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    club.api.post(f"{club.path}next-season/", name="Next")
    assert Campaign.objects.filter(has_webhooks=False, webhooks=None).count() == 2
    assert not Post.objects.exists()
