"""Who can sign in, and the installation that they share."""

from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models

from warledger.models.base import NAME_LENGTH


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
    """The name and the power that its owner gave to one of knox's hashed tokens."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    secret = models.OneToOneField(settings.KNOX_TOKEN_MODEL, models.CASCADE, related_name="+")
    account = models.ForeignKey(Account, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    read_only = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name
