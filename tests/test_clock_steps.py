"""The machine's clock is set back or forwards, as a laptop's is when it finds a network."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from crusade.services.news.writes import WAIT_FOR_HALVES
from tests.clients import Api, signed_in
from tests.factories import PASSWORD, AccountFactory, CampaignFactory, SeatFactory
from warledger.hosting import startup
from warledger.models import Campaign, Post, Receipt, Webhook
from warledger.people import links
from warledger.posts import deliveries, schedule, sender

pytestmark = pytest.mark.django_db
YEAR = timedelta(days=365)
STEPS = [timedelta(minutes=-30), -YEAR, YEAR]


@pytest.fixture
def step(monkeypatch):
    """Stops the clock, and gives a function that moves it."""
    seconds = time.time()

    def move(by):
        nonlocal seconds
        seconds += by.total_seconds()

    def now():
        return datetime.fromtimestamp(seconds, UTC)

    monkeypatch.setattr("time.time", lambda: seconds)
    monkeypatch.setattr("warledger.web.throttles.Allowance.timer", lambda self: seconds)
    monkeypatch.setattr("django.utils.timezone.now", now)
    monkeypatch.setattr("django.core.cache.backends.db.tz_now", now)
    monkeypatch.setattr(default_token_generator, "_now", lambda: now().replace(tzinfo=None))
    return move


def signs_in(client, account, password=PASSWORD):
    form = {"login": account.username, "password": password}
    return client.post(reverse("account_login"), form).status_code == 302


@pytest.mark.parametrize("by", STEPS)
def test_wrong_passwords_from_before_the_step_keep_nobody_out(client, step, by):
    account = AccountFactory()
    account.set_password(PASSWORD)
    account.save()
    for _ in range(5):
        signs_in(client, account, "a wrong one")
    assert not signs_in(client, account)
    step(by)
    assert signs_in(client, account)


@pytest.mark.parametrize("by", STEPS)
def test_a_link_opens_after_the_step_and_guesses_are_still_limited(client, step, by):
    link = links.invitation_link(SeatFactory(account=None))
    for _ in range(2):
        assert client.get(link).status_code == 200
        for _ in range(20):
            client.get("/join/guess/")
        assert client.get(link).status_code == 429
        step(by)


def test_a_lock_left_in_the_cache_before_a_step_back_is_taken_over(step):
    assert [cache.add("lock", True, 10), cache.add("lock", True, 10)] == [True, False]
    step(-YEAR)
    assert [cache.add("lock", True, 10), cache.add("lock", True, 10)] == [True, False]


@pytest.mark.parametrize("by", [-YEAR, timedelta(days=60)])
def test_a_sign_in_outlives_the_step_and_a_restart(step, by):
    browser = signed_in(AccountFactory())
    step(by)
    startup.tidy()
    assert browser.get("/").wsgi_request.user.is_authenticated


def opens(link):
    return signed_in(None).get(link, follow=True).status_code == 200


@pytest.mark.parametrize(
    ("by", "survives"), [(-YEAR, True), (timedelta(days=2), True), (YEAR, False)]
)
def test_a_password_link_ends_only_at_a_long_step_forwards_and_another_works(step, by, survives):
    account = AccountFactory()
    link = links.password_reset_link(account)
    step(by)
    assert opens(link) == survives
    assert opens(links.password_reset_link(account))


@pytest.mark.parametrize("by", STEPS)
def test_a_repeated_request_counts_once_after_the_step_and_a_restart(step, by):
    api = Api(AccountFactory(may_create_campaigns=True))
    first = api.post("campaigns/", key="once", name="The war", system="crusade")
    step(by)
    startup.tidy()
    assert api.post("campaigns/", key="once", name="The war", system="crusade") == first
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(("by", "kept"), [(-YEAR, True), (timedelta(days=6), True), (YEAR, False)])
def test_a_strangers_receipt_is_dropped_only_when_it_seems_a_week_old(step, by, kept):
    Receipt.objects.create(actor="", key="once", digest="", created=timezone.now())
    step(by)
    startup.tidy()
    assert Receipt.objects.exists() == kept


@pytest.mark.parametrize("by", [-YEAR, YEAR])
@pytest.mark.parametrize("sender_was_killed", [False, True])
def test_the_outbox_goes_on(step, by, sender_was_killed):
    webhook = Webhook.objects.create(campaign=CampaignFactory(), busy_until=schedule.LONG_AGO)
    Post.objects.create(webhook=webhook, news={}, due=schedule.end_of_wait(1))
    if sender_was_killed:
        deliveries._take_lease(webhook.pk)
    assert sender.due_webhooks() == set()
    step(by)
    assert sender.due_webhooks() == {webhook.pk}


@pytest.mark.parametrize("use", [deliveries.send_due, deliveries._take_lease])
def test_a_new_post_goes_out_after_a_small_step_back(step, use):
    webhook = Webhook.objects.create(campaign=CampaignFactory(), busy_until=schedule.LONG_AGO)
    use(webhook.pk)
    step(timedelta(minutes=-30))
    Post.objects.create(webhook=webhook, news={}, due=timezone.now())
    assert sender.due_webhooks() == {webhook.pk}


def test_no_real_wait_is_taken_for_a_step():
    assert WAIT_FOR_HALVES < schedule.BEYOND_ANY_WAIT
    assert deliveries.LEASE < schedule.BEYOND_ANY_LEASE
