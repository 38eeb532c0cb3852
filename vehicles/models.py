from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from vehicles.engine import loadouts, play
from vehicles.engine.charts import NUMBERS, Vehicle, charts
from vehicles.engine.events import AnyEvent
from warledger.models import NAME_LENGTH


class VehicleRoster(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    equipment_price = models.PositiveSmallIntegerField(default=NUMBERS.equipment_price)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("vehicle-roster", args=[self.pk])

    @property
    def points(self) -> int:
        return sum(vehicle.points for vehicle in self.vehicles.all())


class RosterVehicle(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    roster = models.ForeignKey(VehicleRoster, models.CASCADE, related_name="vehicles")
    # The id of its entry in the vehicle chart.
    vehicle = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    loadout = models.JSONField(default=dict)
    # What has happened to it in this game.
    events = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("roster-vehicle", args=[self.pk])

    @property
    def chart(self) -> Vehicle:
        return charts().vehicle[self.vehicle]

    @property
    def fitted(self) -> loadouts.Loadout:
        return loadouts.Loadout.model_validate(self.loadout)

    @property
    def points(self) -> int:
        return loadouts.points(self.chart, self.fitted, self.roster.equipment_price)

    @property
    def state(self) -> play.VehicleState:
        events = (AnyEvent.model_validate(event).root for event in self.events)
        return play.fold(self.chart, self.fitted, events)
