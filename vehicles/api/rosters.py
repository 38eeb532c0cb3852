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
from vehicles.engine.loadouts import Loadout
from vehicles.engine.play import AnyEvent
from vehicles.models import RosterVehicle, VehicleRoster
from warledger.core.facts import parsed
from warledger.web.api import fields
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


@extend_schema_field(Loadout.model_json_schema())
class LoadoutField(serializers.JSONField):
    pass


class GunSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="mounted.name")
    readiness = serializers.CharField()


class InPlaySerializer(serializers.Serializer[Any]):
    hits = serializers.IntegerField()
    hits_left = serializers.IntegerField()
    cards_due = serializers.IntegerField()
    wrecked = serializers.BooleanField()
    weapons = GunSerializer(many=True)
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
    state = InPlaySerializer()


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


class RosterViewSet(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    ViewSet[VehicleRoster],
):
    serializer_class = VehicleRosterSerializer

    def get_queryset(self) -> QuerySet[VehicleRoster]:
        return (
            services.rosters_of(self.actor) if self.actor.account else VehicleRoster.objects.none()
        )

    @write()
    def create(self, request: Request) -> Response:
        return self.respond(
            services.start(actor=self.actor, **self.validated_body(VehicleRosterSerializer)),
            created=True,
        )

    @write()
    def update(self, request: Request, pk: UUID) -> Response:
        return self._edit(partial=False)

    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        return self._edit(partial=True)

    def _edit(self, *, partial: bool) -> Response:
        roster = self.get_object()
        serializer = self.get_serializer(roster, data=self.request.data, partial=partial)
        serializer.is_valid(raise_exception=True)
        services.edit(actor=self.actor, roster=roster, **serializer.validated_data)
        return self.respond(self.get_object())

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        self.get_object().delete()
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=NewVehicleSerializer, responses={201: RosterVehicleSerializer})
    @action(detail=True, methods=["post"])
    @write()
    def vehicles(self, request: Request, pk: UUID) -> Response:
        added = services.add(
            actor=self.actor, roster=self.get_object(), **self.validated_body(NewVehicleSerializer)
        )
        return self.respond(added, RosterVehicleSerializer, created=True)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def reset(self, request: Request, pk: UUID) -> Response:
        """Make every vehicle whole for the next game."""
        services.reset(actor=self.actor, roster=self.get_object())
        return self.respond(self.get_object())


class RosterVehicleViewSet(mixins.RetrieveModelMixin, ViewSet[RosterVehicle]):
    serializer_class = RosterVehicleSerializer

    def get_queryset(self) -> QuerySet[RosterVehicle]:
        return (
            services.vehicles_of(self.actor) if self.actor.account else RosterVehicle.objects.none()
        )

    @extend_schema(request=RefitSerializer)
    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        row = self.get_object()
        return self.respond(
            services.refit(actor=self.actor, pk=row.pk, **self.validated_body(RefitSerializer))
        )

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        self.get_object().delete()
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=AnyEvent)
    @action(detail=True, methods=["post"])
    @write()
    def events(self, request: Request, pk: UUID) -> Response:
        row = self.get_object()
        event = parsed(AnyEvent, request.data).root
        return self.respond(services.record(actor=self.actor, pk=row.pk, event=event))

    @extend_schema(request=FireSerializer, responses=VerdictSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def fire(self, request: Request, pk: UUID) -> Response:
        row = self.get_object()
        return self.respond(
            services.fire(actor=self.actor, pk=row.pk, **self.validated_body(FireSerializer)),
            VerdictSerializer,
        )

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def undo(self, request: Request, pk: UUID) -> Response:
        return self.respond(services.undo(actor=self.actor, pk=pk))
