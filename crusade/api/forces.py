from functools import cached_property
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade import limits
from crusade.api import imports as lists
from crusade.api import inputs
from crusade.api.cards import (
    CardDetailSerializer,
    CardSerializer,
    NewCardSerializer,
    OccasionSerializer,
    secrecy_in,
)
from crusade.api.requisitions import (
    OfferSerializer,
    PurchaseSerializer,
    RequisitionSerializer,
    purchase_from,
)
from crusade.api.spreadsheets import as_imported, table_if_any
from crusade.models import OrderOfBattle
from crusade.services import (
    cards,
    exports,
    forces,
    imports,
    ledger,
    prices,
    proposals,
    requisitions,
)
from crusade.services.imports import listed_units
from crusade.services.spreadsheets import uploads
from warledger import datasheets
from warledger.models import Seat
from warledger.rosters import Roster
from warledger.spreadsheets import Table
from warledger.web.api import fields
from warledger.web.api.army_lists import UPLOAD_PARSERS, ArmyListSerializer, roster_from
from warledger.web.api.base import ViewSet
from warledger.web.api.serializers import OverrideSerializer, ProblemSerializer, ResourceSerializer


class FlagSerializer(ProblemSerializer):
    fact = serializers.UUIDField()
    battle = serializers.UUIDField(allow_null=True)
    card = serializers.UUIDField(allow_null=True)
    occasion = serializers.CharField()


class ProposalSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    summary = serializers.CharField()
    differences = fields.strings()


class ForceSerializer(ResourceSerializer):
    proposals = ProposalSerializer(many=True, help_text="What is waiting for the officer.")
    cards = CardSerializer(many=True, source="serving")
    fallen = CardSerializer(many=True)
    history = serializers.SerializerMethodField()
    flags = FlagSerializer(many=True)

    class Meta:
        model = OrderOfBattle
        fields = [
            *ResourceSerializer.Meta.fields, "campaign", "seat", "name", "faction", "lore",
            "version", "supply_limit", "supply_used", "requisition_points", "battle_tally", "wins",
            "draws", "losses", "score", "team", "counters", "crusade_points", "cards", "fallen",
            "history", "flags", "proposals",
        ]  # fmt: skip

    @extend_schema_field(OccasionSerializer(many=True))
    def get_history(self, force: OrderOfBattle) -> Any:
        secrecy = secrecy_in(self.context, force.campaign)
        return OccasionSerializer(secrecy.history(force.history), many=True).data


class NewForceSerializer(OverrideSerializer):
    seat = serializers.UUIDField()
    name = fields.name()
    faction = fields.optional_name()
    lore = fields.prose()


class ForceEditSerializer(serializers.Serializer[Any]):
    name = fields.name(required=False)
    faction = fields.optional_name()
    team = fields.optional_name()
    lore = fields.prose()
    version = fields.version()


class ForceAdjustmentSerializer(inputs.AdjustmentSerializer):
    score = fields.number(-limits.COUNT, limits.COUNT)
    requisition_points = fields.number(-limits.COUNT, limits.COUNT)
    supply_limit = fields.number(-limits.POINTS, limits.POINTS)


class CatchUpSerializer(OverrideSerializer):
    battles = fields.number(1, limits.BATTLES_MISSED, required=True)
    requisition_points = fields.number(0, limits.COUNT)
    xp = fields.number(0, limits.COUNT, help_text="For each unit.")
    supply_limit = fields.number(0, limits.POINTS)


class ApprovalSerializer(serializers.Serializer[Any]):
    approved = serializers.BooleanField()


class LowPricesSerializer(serializers.Serializer[Any]):
    accepted = serializers.BooleanField(help_text="False raises each to its datasheet’s price.")


class ForceFilter(django_filters.FilterSet):  # type: ignore[misc]
    campaign = django_filters.UUIDFilter()
    seat = django_filters.UUIDFilter()


class ForceViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[OrderOfBattle]):
    serializer_class = ForceSerializer
    filterset_class = ForceFilter
    ledger_actions = {
        "create", "destroy", "add_card", "imports", "buy", "adjustments", "catch_up", "answer",
        "low_prices",
    }  # fmt: skip

    def get_queryset(self) -> QuerySet[OrderOfBattle]:
        visible = OrderOfBattle.objects.filter(campaign__in=self.actor.campaigns, void=False)
        if self.action == "list":
            return visible.with_cards().prefetch_related("campaign")
        return visible.select_related("campaign")

    def prepare(self) -> None:
        if self.action == "imports":
            self.army_list  # noqa: B018
        elif self.action in ("add_card", "buy"):
            datasheets.load()

    @cached_property
    def army_list(self) -> tuple[OrderOfBattle, Roster | Table, dict[str, Any]]:
        force = self.get_object()
        data = self.read(lists.ImportSerializer)
        return force, table_if_any(data) or roster_from(data), data

    @extend_schema(request=NewForceSerializer, responses={201: ForceSerializer})
    def create(self, request: Request) -> Response:
        data = self.read(NewForceSerializer)
        seat = get_object_or_404(Seat, pk=data.pop("seat"), campaign__in=self.actor.campaigns)
        outcome = forces.found(actor=self.actor, seat=seat, options=self.write_options, **data)
        return self.show(outcome, created=True)

    @extend_schema(request=ForceEditSerializer)
    def partial_update(self, request: Request, pk: Any) -> Response:
        force = self.get_object()
        data = self.read(ForceEditSerializer)
        version = data.pop("version", None)
        return self.show(forces.edit(actor=self.actor, force=force, version=version, **data))

    @extend_schema(responses={200: ForceSerializer})
    def destroy(self, request: Request, pk: Any) -> Response:
        """Disband a force that has no battles."""
        return self.show(
            forces.disband(actor=self.actor, force=self.get_object(), options=self.write_options)
        )

    @extend_schema(request=NewCardSerializer, responses={201: CardDetailSerializer})
    @action(detail=True, methods=["post"], url_path="cards", url_name="cards")
    def add_card(self, request: Request, pk: Any) -> Response:
        """Add a unit. What is sent wins over its datasheet."""
        force = self.get_object()
        data = self.read(NewCardSerializer)
        name = data.pop("name", "")
        datasheet = data.pop("datasheet", "")
        if not (name or datasheet):
            raise serializers.ValidationError({"name": "Give a name or a datasheet."}, "required")
        profile = cards.profile_for(force.faction, datasheet or name, **data)
        outcome = cards.add(
            actor=self.actor,
            force=force,
            name=name or datasheet,
            profile=profile,
            options=self.write_options,
        )
        return self.show(outcome, CardDetailSerializer, created=True)

    @extend_schema(request=lists.ImportSerializer, responses={201: lists.ImportedSerializer})
    @action(detail=True, methods=["post"], parser_classes=UPLOAD_PARSERS)
    def imports(self, request: Request, pk: Any) -> Response:
        """Add an army list’s new units, and match the rest to their cards. A sheet is read too."""
        force, roster, data = self.army_list
        if isinstance(roster, Table):
            moved = uploads.into_force(
                actor=self.actor, force=force, table=roster, options=self.write_options
            )
            return self.show(moved.map(as_imported), lists.ImportedSerializer, created=True)
        choices = lists.choices_from(roster, data)
        outcome = imports.add_units(
            actor=self.actor,
            force=force,
            roster=roster,
            choices=choices,
            keep_standing=data["keep_standing"],
            options=self.write_options,
        )
        return self.show(outcome, lists.ImportedSerializer, created=True)

    @extend_schema(request=ArmyListSerializer, responses=lists.RosterSerializer)
    @action(
        detail=True, methods=["post"], url_path="imports/preview", parser_classes=UPLOAD_PARSERS
    )
    def preview(self, request: Request, pk: Any) -> Response:
        """Read an army list, changing nothing."""
        force = self.get_object()
        roster = listed_units.with_datasheets(force, roster_from(self.read(ArmyListSerializer)))
        return self.show(roster, lists.RosterSerializer)

    @extend_schema(responses=RequisitionSerializer(many=True), filters=False)
    @action(detail=True)
    def requisitions(self, request: Request, pk: Any) -> Response:
        return self.page(self.get_object().requisitions.filter(void=False), RequisitionSerializer)

    @extend_schema(request=PurchaseSerializer, responses={201: RequisitionSerializer})
    @requisitions.mapping.post
    def buy(self, request: Request, pk: Any) -> Response:
        force = self.get_object()
        purchase = purchase_from(force, self.read(PurchaseSerializer))
        outcome = requisitions.buy(
            actor=self.actor, force=force, purchase=purchase, options=self.write_options
        )
        return self.show(outcome, RequisitionSerializer, created=True)

    @extend_schema(responses=OfferSerializer(many=True), filters=False)
    @action(detail=True)
    def offers(self, request: Request, pk: Any) -> Response:
        """Each requisition’s price for each unit, and what rules it out."""
        force = self.get_object()
        return self.page(requisitions.offers(force, ledger.read_force(force)), OfferSerializer)

    @extend_schema(request=ForceAdjustmentSerializer, responses={201: ForceSerializer})
    @action(detail=True, methods=["post"])
    def adjustments(self, request: Request, pk: Any) -> Response:
        """An officer’s change. Caps hold."""
        force = self.get_object()
        data = self.read(ForceAdjustmentSerializer)
        outcome = forces.adjust(actor=self.actor, force=force, options=self.write_options, **data)
        return self.show(outcome, created=True)

    @extend_schema(request=CatchUpSerializer)
    @action(detail=True, methods=["post"], url_path="catch-up")
    def catch_up(self, request: Request, pk: Any) -> Response:
        """An officer’s grant for missed battles: by default the RP and XP of turning up."""
        force = self.get_object()
        data = self.read(CatchUpSerializer)
        return self.show(
            forces.catch_up(actor=self.actor, force=force, options=self.write_options, **data)
        )

    @extend_schema(request=ApprovalSerializer)
    @action(detail=True, methods=["post"], url_path="proposals/<uuid:fact>")
    def answer(self, request: Request, pk: Any, fact: UUID) -> Response:
        """For an officer: approve or decline one of the force’s `proposals`."""
        force = self.get_object()
        data = self.read(ApprovalSerializer)
        return self.show(
            proposals.answer(
                actor=self.actor, force=force, proposal_id=fact, options=self.write_options, **data
            )
        )

    @extend_schema(request=LowPricesSerializer)
    @action(detail=True, methods=["post"], url_path="low-prices")
    def low_prices(self, request: Request, pk: Any) -> Response:
        """For an officer: settle the price of every card that is `below_datasheet`."""
        force = self.get_object()
        data = self.read(LowPricesSerializer)
        return self.show(
            prices.settle_low_prices(
                actor=self.actor, force=force, options=self.write_options, **data
            )
        )

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(detail=True, url_path="export/<slug:extension>")
    def export(self, request: Request, pk: Any, extension: str) -> HttpResponse:
        """The force as `txt`, `json`, `csv` or `xlsx`."""
        force = self.get_object()
        return HttpResponse(*exports.as_file(force, extension, self.role_in(force.campaign)))
