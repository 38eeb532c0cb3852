"""Pictures are in the database, so that every server has them and a backup is whole."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from warledger.models.campaigns import Campaign, Seat
from warledger.models.paths import cached_reverse

CAPTION_LENGTH = 200


class Picture(models.Model):
    """What a list of pictures reads. The bytes are in its `file`."""

    class Kind(models.TextChoices):
        CAMPAIGN = "campaign"
        MAP = "map"
        FORCE = "force"
        CARD = "card"
        BATTLE = "battle"

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    kind = models.CharField(max_length=10, choices=Kind)
    # The id of what it shows. For the campaign and its map, that is the campaign's.
    subject = models.UUIDField(db_index=True)
    # Who added it.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    caption = models.CharField(max_length=CAPTION_LENGTH, blank=True)
    content_type = models.CharField(max_length=20)
    # In pixels, at the display size.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # In bytes, for both sizes together.
    size = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.caption or "A picture"

    def get_absolute_url(self) -> str:
        return cached_reverse("picture", self.pk)

    @property
    def small_url(self) -> str:
        return cached_reverse("picture-small", self.pk)


class PictureFile(models.Model):
    """A picture's bytes, which never change."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="file")
    # First, because SQLite reads through a row's earlier columns to reach a later one.
    small = models.BinaryField()
    display = models.BinaryField()

    def __str__(self) -> str:
        return f"The file of {self.picture_id}"
