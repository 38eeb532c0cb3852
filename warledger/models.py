from datetime import date
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

from warledger.apps import GameConfig

NAME_LENGTH = 100
REASON_LENGTH = 500
PROSE_LENGTH = 20_000


class Account(AbstractUser):
    is_host = models.BooleanField(default=False)
    may_create_campaigns = models.BooleanField(default=False)


class Installation(models.Model):
    """A single row, locked by whatever may happen only once on an installation."""

    sample_loaded = models.BooleanField(default=False)
    # Here and not in a file, so that several servers share it and a backup keeps links working.
    secret_key = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return "This installation"


class ApiToken(models.Model):
    """The name that its owner gave to one of knox's hashed tokens."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    secret = models.OneToOneField(settings.KNOX_TOKEN_MODEL, models.CASCADE, related_name="+")
    account = models.ForeignKey(Account, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name


class Versioned(models.Model):
    """A row with words that people edit outside the ledger. The version catches a stale edit."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        abstract = True


class Tapped(models.Model):
    """A sheet that phones change by taps."""

    revision = models.PositiveIntegerField(default=0)
    # Each tap's id, and why it was refused if it was.
    taps_seen = models.JSONField(default=dict)

    class Meta:
        abstract = True


class Described(Versioned):
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Campaign(Described):
    system = models.CharField(max_length=20)
    briefing = models.TextField(blank=True, max_length=PROSE_LENGTH)
    published = models.BooleanField(default=False)
    app_dice_only = models.BooleanField(default=False)
    is_sample = models.BooleanField(default=False)
    frozen = models.BooleanField(default=False)
    # Where the club plays. Empty: the site's own zone.
    time_zone = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    join_link_version = models.PositiveIntegerField(default=0)
    # The book as it was when the campaign began, and the house rules now in force over it.
    rules = models.JSONField()
    house_rules = models.JSONField(default=dict)
    # Set while an archive is read into it. Until then no seat has an account, so nobody sees it.
    restoring_since = models.DateTimeField(null=True, blank=True)
    last_sequence = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def game_name(self) -> str:
        return str(GameConfig.of(self.system).verbose_name)

    @property
    def officer_title(self) -> str:
        return GameConfig.of(self.system).officer_title

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Seat(models.Model):
    """A place in a campaign. Records point here, so they outlive the account that fills it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    account = models.ForeignKey(
        Account, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    is_officer = models.BooleanField(default=False)
    # An officer who is not the chief is a deputy, and cannot appoint others or delete the campaign.
    is_chief = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    link_version = models.PositiveIntegerField(default=0)
    # When its present private link was last opened.
    link_opened = models.DateTimeField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "account"], name="one_seat_an_account")
        ]

    def __str__(self) -> str:
        return self.name


class Claim(models.Model):
    """Someone who followed the join link, waiting for an officer. With no seat, a newcomer."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="claims")
    account = models.ForeignKey(Account, models.CASCADE, related_name="claims")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="claims")
    name = models.CharField(max_length=NAME_LENGTH)
    # A declined claim is kept until its account has seen the answer.
    declined = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "account"], name="one_claim_an_account")
        ]

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """One version of one fact. Entries are only ever added: a fact's latest version counts."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    sequence = models.PositiveIntegerField()
    # The sequence of the first entry that the same action appended.
    action = models.PositiveIntegerField()
    # Order in the story. A fraction puts a forgotten fact between two others.
    place = models.FloatField()
    fact = models.UUIDField(db_index=True)
    subject = models.UUIDField(null=True, db_index=True)
    kind = models.CharField(max_length=40)
    payload = models.JSONField()
    # The shape of the payload. `GameFacts.read` upgrades an older one.
    format = models.PositiveSmallIntegerField(default=1)
    void = models.BooleanField(default=False)
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="entries")
    # The other players whose records the action was typed for.
    for_seats = models.JSONField(default=list)
    undoes = models.PositiveIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now)
    summary = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    # The rules that an officer set aside for this fact.
    waived = models.JSONField(default=list)

    class Meta:
        ordering = ["sequence"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "sequence"], name="one_entry_a_sequence")
        ]

    def __str__(self) -> str:
        return f"{self.sequence}: {self.kind}"

    def get_absolute_url(self) -> str:
        return reverse("record", args=[self.campaign_id, self.fact])


class CorrectionRequest(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="correction_requests")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    fact = models.UUIDField()
    note = models.TextField()
    closed = models.BooleanField(default=False)
    answer = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("record", args=[self.campaign_id, self.fact])


class Notice(models.Model):
    """News for one player, such as an officer's answer. It stays until they have read it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notices")
    text = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.text


class Roll(models.Model):
    """The app's dice for one purpose, kept so that asking again finds the same ones."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls")
    subject = models.UUIDField()
    purpose = models.CharField(max_length=40)
    # What the dice were used for. Until then they wait for whichever occasion comes first.
    occasion = models.UUIDField(null=True)
    dice = models.JSONField(default=list)

    class Meta:
        indexes = [models.Index(fields=["subject", "purpose"])]

    def __str__(self) -> str:
        return f"{self.purpose}: {self.dice}"


class Receipt(models.Model):
    """The answer that a keyed request got, for any repeat of it."""

    actor = models.CharField(max_length=60)
    key = models.CharField(max_length=255)
    digest = models.CharField(max_length=64)
    answer = models.JSONField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["actor", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return self.key
