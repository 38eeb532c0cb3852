from dataclasses import replace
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
from crusade.api import inputs
from crusade.api.cards import (
    CardDetailSerializer,
    CardSerializer,
    NewCardSerializer,
)
from crusade.api.history import FlagSerializer, OccasionSerializer, secrecy_in
from crusade.api.imports import (
    ImportedSerializer,
    ImportSerializer,
    RosterSerializer,
    Upload,
    choices_from,
    read_upload,
)
from crusade.api.loadouts import ForceDatasheetActions
from crusade.api.requisitions import (
    OfferSerializer,
    PurchaseSerializer,
    RequisitionSerializer,
    purchase_from,
)
from crusade.api.spreadsheets import as_imported
from crusade.api.tracker_fields import TrackersField
from crusade.models import Colour, OrderOfBattle
from crusade.services import (
    cards,
    exports,
    forces,
    imports,
    ledger,
    prices,
    proposals,
    requisitions,
    steps,
)
from crusade.services.imports import listed_units
from crusade.services.spreadsheets import uploads
from warledger import datasheets
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Picture, Seat
from warledger.pictures.api.serializers import PicturesField
from warledger.rosters import Roster
from warledger.spreadsheets import Table
from warledger.web.api import fields
from warledger.web.api.army_lists import UPLOAD_PARSERS, ArmyListSerializer, read_army_list
from warledger.web.api.serializers import OverrideSerializer, ReasonSerializer, ResourceSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write, write


class ProposalSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    summary = serializers.CharField()
    differences = fields.strings()


class GrantedPerkSerializer(serializers.Serializer[Any]):
    source = serializers.CharField()  # type: ignore[assignment]
    card = serializers.UUIDField(allow_null=True)
    effect = serializers.CharField()


class ForceSerializer(ResourceSerializer):
    score = serializers.IntegerField(
        source="campaign_points", help_text="Its campaign points, with its `territory_points`."
    )
    trackers = TrackersField()
    perks = GrantedPerkSerializer(many=True, help_text="What rewards and steps have granted it.")
    proposals = ProposalSerializer(many=True, help_text="What is waiting for the officer.")
    cards = CardSerializer(many=True, source="serving")
    fallen = CardSerializer(many=True)
    history = serializers.SerializerMethodField()
    flags = FlagSerializer(many=True)
    pictures = PicturesField(Picture.Kind.FORCE, source="campaign")

    class Meta:
        model = OrderOfBattle
        fields = [
            *ResourceSerializer.Meta.fields, "campaign", "seat", "name", "faction", "lore",
            "colour",
            "version", "supply_limit", "supply_used", "requisition_points", "battle_tally", "wins",
            "draws", "losses", "score", "team", "counters", "crusade_points", "cards", "fallen",
            "history", "flags", "proposals", "codex", "trackers", "perks", "steps_open",
            "territory_points", "pictures",
        ]  # fmt: skip

    @extend_schema_field(OccasionSerializer(many=True))
    def get_history(self, force: OrderOfBattle) -> Any:
        secrecy = secrecy_in(self.context, force.campaign)
        return OccasionSerializer(secrecy.history(force.history), many=True).data


class NewForceSerializer(OverrideSerializer):
    seat = serializers.UUIDField()
    name = fields.name()
    faction = fields.optional_name()
    colour = serializers.ChoiceField(
        Colour.choices,
        required=False,
        help_text="By default, the one that is least worn in the campaign.",
    )
    lore = fields.prose()


class ForceEditSerializer(serializers.Serializer[Any]):
    name = fields.name(required=False)
    faction = fields.optional_name()
    team = fields.optional_name()
    colour = serializers.ChoiceField(Colour.choices, required=False)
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


def _load_datasheets(view: ViewSet[OrderOfBattle]) -> dict[str, Any]:
    """A `prepare` function: the first look-up in a process would have to build the index."""
    datasheets.load()
    return {}


class ForceViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ForceDatasheetActions):
    serializer_class = ForceSerializer
    filterset_class = ForceFilter

    def get_queryset(self) -> QuerySet[OrderOfBattle]:
        visible = OrderOfBattle.objects.filter(campaign__in=self.actor.campaigns, void=False)
        if self.action == "list":
            return visible.with_cards().prefetch_related("campaign")
        return visible.select_related("campaign")

    @extend_schema(request=NewForceSerializer)
    @ledger_write(ForceSerializer, created=True)
    def create(self, request: Request, options: WriteOptions) -> WriteResult[Any]:
        body, options = self.body_and_options(NewForceSerializer, options)
        seat = get_object_or_404(Seat, pk=body.pop("seat"), campaign__in=self.actor.campaigns)
        return forces.found(actor=self.actor, seat=seat, options=options, **body)

    @extend_schema(request=ForceEditSerializer)
    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        force = self.get_object()
        body = self.validated_body(ForceEditSerializer)
        version = body.pop("version", None)
        return self.respond(forces.edit(actor=self.actor, force=force, version=version, **body))

    @ledger_write(ForceSerializer)
    def destroy(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Disband a force that has no battles."""
        return forces.disband(actor=self.actor, force=self.get_object(), options=options)

    @extend_schema(request=NewCardSerializer)
    @action(detail=True, methods=["post"], url_path="cards", url_name="cards")
    @ledger_write(CardDetailSerializer, created=True, prepare=_load_datasheets)
    def add_card(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Add a unit. Its datasheet fills in whatever is not sent."""
        force = self.get_object()
        body, options = self.body_and_options(NewCardSerializer, options)
        name = body.pop("name", "")
        datasheet = body.pop("datasheet", "")
        if not (name or datasheet):
            raise serializers.ValidationError({"name": "Give a name or a datasheet."}, "required")
        serving = [card.datasheet for card in force.serving]
        profile = cards.profile_for(force.faction, datasheet or name, serving, **body)
        return cards.add(
            actor=self.actor, force=force, name=name or datasheet, profile=profile, options=options
        )

    @extend_schema(request=ImportSerializer)
    @action(detail=True, methods=["post"], parser_classes=UPLOAD_PARSERS)
    @ledger_write(ImportedSerializer, created=True, prepare=read_upload)
    def imports(
        self, request: Request, pk: UUID, options: WriteOptions, upload: Upload
    ) -> WriteResult[Any]:
        """Add an army list’s new units, and match the rest to their cards.

        The force’s own spreadsheet can be sent instead.
        """
        options = replace(options, override=upload.body.get("override", ""))
        if isinstance(upload.content, Table):
            result = uploads.into_force(
                actor=self.actor, force=upload.force, table=upload.content, options=options
            )
            return result.map(as_imported)
        return imports.add_units(
            actor=self.actor,
            force=upload.force,
            roster=upload.content,
            choices=choices_from(upload.content, upload.body),
            keep_standing=upload.body["keep_standing"],
            options=options,
        )

    @extend_schema(request=ArmyListSerializer, responses=RosterSerializer)
    @action(
        detail=True, methods=["post"], url_path="imports/preview", parser_classes=UPLOAD_PARSERS
    )
    @write(prepare=read_army_list)
    def preview(self, request: Request, pk: UUID, row: OrderOfBattle, roster: Roster) -> Response:
        """Read an army list, changing nothing."""
        return self.respond(listed_units.with_datasheets(row, roster), RosterSerializer)

    @extend_schema(responses=RequisitionSerializer(many=True), filters=False)
    @action(detail=True)
    def requisitions(self, request: Request, pk: UUID) -> Response:
        bought = self.get_object().requisitions.filter(void=False)
        return self.paginated_response(bought, RequisitionSerializer)

    @extend_schema(request=PurchaseSerializer)
    @requisitions.mapping.post
    @ledger_write(RequisitionSerializer, created=True, prepare=_load_datasheets)
    def buy(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        force = self.get_object()
        body, options = self.body_and_options(PurchaseSerializer, options)
        purchase = purchase_from(force, body)
        return requisitions.buy(actor=self.actor, force=force, purchase=purchase, options=options)

    @extend_schema(responses=OfferSerializer(many=True), filters=False)
    @action(detail=True)
    def offers(self, request: Request, pk: UUID) -> Response:
        """Each requisition’s price for each unit, and what rules it out."""
        force = self.get_object()
        offers = requisitions.offers(force, ledger.read_force(force))
        return self.paginated_response(offers, OfferSerializer)

    @extend_schema(request=ForceAdjustmentSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(ForceSerializer, created=True)
    def adjustments(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For an officer: change the force’s totals. Caps hold."""
        force = self.get_object()
        body, options = self.body_and_options(ForceAdjustmentSerializer, options)
        return forces.adjust(
            actor=self.actor, force=force, reason=options.reason, options=options, **body
        )

    @extend_schema(request=CatchUpSerializer)
    @action(detail=True, methods=["post"], url_path="catch-up")
    @ledger_write(ForceSerializer)
    def catch_up(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For an officer: make up for missed battles, by default with the RP and XP of playing."""
        force = self.get_object()
        body, options = self.body_and_options(CatchUpSerializer, options)
        return forces.catch_up(actor=self.actor, force=force, options=options, **body)

    @extend_schema(request=ApprovalSerializer)
    @action(detail=True, methods=["post"], url_path="proposals/<uuid:fact>")
    @ledger_write(ForceSerializer)
    def answer(
        self, request: Request, pk: UUID, fact: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """For an officer: approve or decline one of the force’s `proposals`."""
        force = self.get_object()
        body = self.validated_body(ApprovalSerializer)
        return proposals.answer(
            actor=self.actor, force=force, proposal_id=fact, options=options, **body
        )

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"], url_path="steps/<uuid:fact>/again")
    @ledger_write(ForceSerializer)
    def ask_again(
        self, request: Request, pk: UUID, fact: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """For an officer: take back a step’s answers, so that it is open again."""
        force = self.get_object()
        _, options = self.body_and_options(ReasonSerializer, options)
        return steps.ask_again(actor=self.actor, force=force, fact_id=fact, options=options)

    @extend_schema(request=LowPricesSerializer)
    @action(detail=True, methods=["post"], url_path="low-prices")
    @ledger_write(ForceSerializer)
    def low_prices(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For an officer: settle the price of every card that is `below_datasheet`."""
        force = self.get_object()
        body = self.validated_body(LowPricesSerializer)
        return prices.settle_low_prices(actor=self.actor, force=force, options=options, **body)

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(detail=True, url_path="export/<slug:extension>")
    def export(self, request: Request, pk: UUID, extension: str) -> HttpResponse:
        """The force as `txt`, `json`, `csv` or `xlsx`."""
        force = self.get_object()
        content, content_type = exports.as_file(force, extension, self.role_in(force.campaign))
        return HttpResponse(content, content_type)
