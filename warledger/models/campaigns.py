"""A campaign, its seats, and what its people say to each other outside the ledger."""

import json
from datetime import date
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from warledger.apps import GameConfig
from warledger.models.accounts import Account
from warledger.models.base import NAME_LENGTH, PROSE_LENGTH, Described
from warledger.models.event_day import EventDay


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
    # Whether a player may share a force by a link. Switching it off raises the version.
    shared_links = models.BooleanField(default=False)
    shared_links_version = models.PositiveIntegerField(default=0)
    # The book as it was when the campaign began. It is JSON kept as text, because every page reads
    # this row, and a game can cache what it makes of a text.
    rules_copy = models.TextField()
    # Those now in force over it.
    house_rules = models.JSONField(default=dict)
    # Which of the game's published packs are in force.
    packs = models.JSONField(default=dict)
    # An `EventDay`. Empty until an officer sets any of it.
    stored_event_day = models.JSONField(default=dict)
    # Set while an archive is read into it. Until then no seat has an account, so nobody sees it.
    restoring_since = models.DateTimeField(null=True, blank=True)
    # Saves a write from looking for webhooks where there are none.
    has_webhooks = models.BooleanField(default=False)
    # Saves a query on every page of a campaign that has none.
    has_pictures = models.BooleanField(default=False)
    last_sequence = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def rules(self) -> Any:
        return json.loads(self.rules_copy)

    @rules.setter
    def rules(self, rules: Any) -> None:
        self.rules_copy = json.dumps(rules)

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

    @property
    def event_day(self) -> EventDay:
        return EventDay.model_validate(self.stored_event_day)

    @property
    def check_in_is_open(self) -> bool:
        return self.event_day.check_in_opened == self.today()


class Seat(models.Model):
    """A player in one campaign. Records point here, so they outlive the account that fills it."""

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
    # The campaign's day on which its player last checked in. It counts on that day alone.
    checked_in_on = models.DateField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "account"], name="one_seat_an_account")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_checked_in(self) -> bool:
        return self.checked_in_on == self.campaign.today()


class Claim(models.Model):
    """A request to take an open seat, or with no `seat` a new one. An officer decides."""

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
