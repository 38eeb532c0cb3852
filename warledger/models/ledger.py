"""What the write path stores."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from warledger.models.campaigns import Campaign, Seat
from warledger.models.paths import cached_reverse


class Entry(models.Model):
    """One version of one fact. Entries are only ever added: a fact's latest version counts."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    sequence = models.PositiveIntegerField()
    # The sequence of the first entry that the same action appended.
    action = models.PositiveIntegerField()
    # Order in the story. A fraction puts a forgotten fact between two others.
    place = models.FloatField()
    # The fact's id, which all its versions share.
    fact = models.UUIDField(db_index=True)
    # Whose fact it is, such as a force's. Null: the whole campaign's.
    subject = models.UUIDField(null=True, db_index=True)
    kind = models.CharField(max_length=40)
    payload = models.JSONField()
    # The shape of the payload. `GameFacts.read` upgrades an older one.
    format = models.PositiveSmallIntegerField(default=1)
    void = models.BooleanField(default=False)
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="entries")
    # The other players whose records the action was typed for.
    for_seats = models.JSONField(default=list)
    # The action that this one took back.
    undoes = models.PositiveIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now)
    # Its line in the log. Often only one entry of an action has one.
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
        return cached_reverse("record", self.campaign_id, self.fact)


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
