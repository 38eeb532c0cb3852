"""Where a campaign posts its news, and the outbox of what is to be posted there."""

from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from warledger.models.campaigns import Campaign

URL_LENGTH = 1000


class Topic(models.TextChoices):
    RESULTS = "results", "Results"
    PROMOTIONS = "promotions", "Promotions"
    FALLEN = "fallen", "The fallen"
    TERRITORY = "territory", "Territory"
    FIXTURES = "fixtures", "Fixtures"
    PAIRINGS = "pairings", "Pairings"
    PHASES = "phases", "The end of a phase"


class Webhook(models.Model):
    class Kind(models.TextChoices):
        DISCORD = "discord", "Discord"
        JSON = "json", "Signed JSON"

    SECRET_PREFIX = "whsec_"

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    kind = models.CharField(max_length=10, choices=Kind)
    # Both are secrets. Only JSON is signed.
    url = models.CharField(max_length=URL_LENGTH)
    secret = models.CharField(max_length=100, blank=True)
    topics = models.JSONField(default=list)
    # The site's address as the officer saw it, for links when the host has set none.
    origin = models.CharField(max_length=URL_LENGTH)
    active = models.BooleanField(default=True)
    # Why the last attempt failed. Empty once one succeeds.
    problem = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0)
    failing_since = models.DateTimeField(null=True, blank=True)
    last_sent = models.DateTimeField(null=True, blank=True)
    # Discord has said that the channel is a forum, where each post needs a thread.
    is_forum = models.BooleanField(default=False)
    # No sender takes it before this time: another holds its lease, or it is backing off.
    busy_until = models.DateTimeField(default=timezone.now)
    lease = models.UUIDField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} webhook"

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.pk])

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def topic_labels(self) -> list[str]:
        return [str(Topic(topic).label) for topic in self.topics]

    def count_waiting(self) -> int:
        return self.posts.filter(sent=None).count()

    def link_to(self, path: str) -> str:
        return f"{settings.SITE_URL or self.origin}{path}"


class Post(models.Model):
    """One piece of news for one webhook. Posts go out in the order of their primary keys."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    # What a JSON receiver tells a repeat by.
    public_id = models.UUIDField(default=uuid4)
    key = models.CharField(max_length=200, blank=True)
    news = models.JSONField()
    # Whether it takes the place of the last post that was sent under its key.
    amends = models.BooleanField(default=False)
    due = models.DateTimeField(default=timezone.now)
    # From its first attempt it may have arrived, so its words are fixed.
    attempted = models.BooleanField(default=False)
    sent = models.DateTimeField(null=True, blank=True)
    # Discord's ids, by which the message is edited.
    message_id = models.CharField(max_length=30, blank=True)
    thread_id = models.CharField(max_length=30, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["due"], condition=models.Q(sent=None), name="unsent_posts"),
            models.Index(fields=["webhook", "key"], name="posts_by_key"),
        ]

    def __str__(self) -> str:
        return str(self.news["title"])
