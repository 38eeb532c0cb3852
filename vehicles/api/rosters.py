from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from vehicles import services
from vehicles.api.charts import VerdictSerializer
from vehicles.engine.charts import charts
from vehicles.engine.events import AnyEvent
from vehicles.engine.loadouts import Loadout
from vehicles.models import RosterVehicle, VehicleRoster
from warledger.core.facts import parsed
from warledger.web.api import fields
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


@extend_schema_field(Loadout.model_json_schema())
class LoadoutField(serializers.JSONField):
    pass


class WeaponStateSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="mounted.name")
    readiness = serializers.CharField()


class VehicleStateSerializer(serializers.Serializer[Any]):
    hits = serializers.IntegerField()
    hits_left = serializers.IntegerField()
    cards_due = serializers.IntegerField()
    wrecked = serializers.BooleanField()
    weapons = WeaponStateSerializer(many=True)
    equipment = fields.strings()
    damage_cards = fields.strings()
    log = fields.strings()
    discarded = serializers.ListField(child=serializers.IntegerField())
    spaces_filled = serializers.IntegerField(source="passengers.spaces")


class RefitSerializer(serializers.Serializer[Any]):
    name = fields.optional_name()
    loadout = LoadoutField(required=False)


class NewVehicleSerializer(RefitSerializer):
    vehicle = serializers.ChoiceField(list(charts().vehicle))


class RosterVehicleSerializer(NewVehicleSerializer):
    id = serializers.UUIDField()
    page_url = fields.PageUrl()
    points = serializers.IntegerField()
    state = VehicleStateSerializer()


class VehicleRosterSerializer(serializers.ModelSerializer[VehicleRoster]):
    page_url = fields.PageUrl()
    equipment_price = fields.number(0, services.DEAREST_EQUIPMENT)
    points = serializers.IntegerField(read_only=True)
    vehicles = RosterVehicleSerializer(many=True, read_only=True)

    class Meta:
        model = VehicleRoster
        fields = ["id", "page_url", "name", "equipment_price", "points", "vehicles"]
        read_only_fields = ["id"]


class FireSerializer(serializers.Serializer[Any]):
    weapon = fields.number(0, 99, required=True, help_text="Its index in `state.weapons`.")
    armour = serializers.IntegerField(required=False)
    range = serializers.FloatField(required=False)
    two_shots = serializers.BooleanField(required=False)
    rolled = fields.optional_name()


class RosterViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[VehicleRoster]):
    serializer_class = VehicleRosterSerializer

    def get_queryset(self) -> QuerySet[VehicleRoster]:
        # The schema generator asks with no account.
        if self.actor.account is None:
            return VehicleRoster.objects.none()
        return services.rosters_of(self.actor)

    @write()
    def create(self, request: Request) -> Response:
        body = self.validated_body(VehicleRosterSerializer)
        roster = services.create_roster(actor=self.actor, **body)
        return self.respond(roster, created=True)

    @write()
    def update(self, request: Request, pk: UUID) -> Response:
        return self._edit(partial=False)

    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        return self._edit(partial=True)

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        services.delete_roster(actor=self.actor, roster=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=NewVehicleSerializer, responses={201: RosterVehicleSerializer})
    @action(detail=True, methods=["post"])
    @write()
    def vehicles(self, request: Request, pk: UUID) -> Response:
        roster = self.get_object()
        body = self.validated_body(NewVehicleSerializer)
        row = services.add_vehicle(actor=self.actor, roster=roster, **body)
        return self.respond(row, RosterVehicleSerializer, created=True)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def reset(self, request: Request, pk: UUID) -> Response:
        """Make every vehicle whole for the next game."""
        services.reset_roster(actor=self.actor, roster=self.get_object())
        return self.respond(self.get_object())

    def _edit(self, *, partial: bool) -> Response:
        roster = self.get_object()
        serializer = self.get_serializer(roster, data=self.request.data, partial=partial)
        serializer.is_valid(raise_exception=True)
        services.edit_roster(actor=self.actor, roster=roster, **serializer.validated_data)
        return self.respond(self.get_object())


class RosterVehicleViewSet(mixins.RetrieveModelMixin, ViewSet[RosterVehicle]):
    serializer_class = RosterVehicleSerializer

    def get_queryset(self) -> QuerySet[RosterVehicle]:
        # The schema generator asks with no account.
        if self.actor.account is None:
            return RosterVehicle.objects.none()
        return services.vehicles_of(self.actor)

    @extend_schema(request=RefitSerializer)
    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        row = self.get_object()
        body = self.validated_body(RefitSerializer)
        return self.respond(services.refit(actor=self.actor, pk=row.pk, **body))

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        services.remove_vehicle(actor=self.actor, pk=self.get_object().pk)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=AnyEvent)
    @action(detail=True, methods=["post"])
    @write()
    def events(self, request: Request, pk: UUID) -> Response:
        """Add something that has happened to the vehicle in this game."""
        row = self.get_object()
        event = parsed(AnyEvent, request.data).root
        return self.respond(services.add_event(actor=self.actor, pk=row.pk, event=event))

    @extend_schema(request=FireSerializer, responses=VerdictSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def fire(self, request: Request, pk: UUID) -> Response:
        """Resolve a shot with one of its weapons, which may leave that jammed, empty or spent."""
        row = self.get_object()
        body = self.validated_body(FireSerializer)
        verdict = services.fire(actor=self.actor, pk=row.pk, **body)
        return self.respond(verdict, VerdictSerializer)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def undo(self, request: Request, pk: UUID) -> Response:
        """Take back the vehicle’s latest event."""
        return self.respond(services.undo(actor=self.actor, pk=pk))
