"""The row that a URL names. Another account's is a 404."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from vehicles import services
from vehicles.models import RosterVehicle, VehicleRoster
from warledger.access import Actor


def get_roster(request: HttpRequest, pk: UUID) -> VehicleRoster:
    return get_object_or_404(services.rosters_of(Actor.of(request)), pk=pk)


def get_vehicle(request: HttpRequest, pk: UUID) -> RosterVehicle:
    return get_object_or_404(services.vehicles_of(Actor.of(request)), pk=pk)
