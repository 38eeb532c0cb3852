"""What a Crusade adds to a campaign: house rules, chapters, standings and repricing."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade import limits
from crusade.api.packs import InPlaySerializer, PackChoiceSerializer
from crusade.api.spreadsheets import SpreadsheetReportSerializer, SpreadsheetSerializer, table_from
from crusade.api.standings import ChroniclePageSerializer, ChronicleSerializer, StandingsSerializer
from crusade.engine.house_rules import Pack
from crusade.engine.rules import from_copy
from crusade.models import Chapter, CrusadeCard, pack_of
from crusade.services import cards, chronicles, house_rules, packs, standings
from crusade.services.spreadsheets import uploads
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.spreadsheets import Table
from warledger.web.api import fields
from warledger.web.api.army_lists import UPLOAD_PARSERS
from warledger.web.api.serializers import (
    CorrectableSerializer,
    OverrideSerializer,
    ResourceSerializer,
    WriteResultSerializer,
)
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write


class PackSerializer(WriteResultSerializer):
    pack = serializers.DictField(source="as_json")


class NewPackSerializer(OverrideSerializer):
    pack = serializers.DictField()
    from_the_start = serializers.BooleanField(
        default=False, help_text="Work the whole campaign out again under it."
    )


class SettingSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    book = serializers.JSONField()
    value = serializers.JSONField()


class ChapterSerializer(ResourceSerializer):
    class Meta:
        model = Chapter
        fields = [
            *ResourceSerializer.Meta.fields,
            "number",
            "name",
            "base_supply",
            "briefing",
        ]


class NewChapterSerializer(CorrectableSerializer):
    name = fields.name()
    base_supply = fields.number(0, limits.POINTS)
    briefing = fields.prose()


class PriceSerializer(serializers.Serializer[Any]):
    card = serializers.UUIDField()
    points = fields.number(0, limits.POINTS, required=True)


class RepricingSerializer(OverrideSerializer):
    prices = serializers.ListField(child=PriceSerializer(), max_length=5000)


class CrusadeViewSet(ViewSet[Campaign]):
    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns.filter(system="crusade")

    @extend_schema(responses=PackSerializer)
    @action(detail=True, url_path="house-rules")
    def pack(self, request: Request, pk: UUID) -> Response:
        return self.respond(pack_of(self.get_object()), PackSerializer)

    @extend_schema(request=NewPackSerializer)
    @pack.mapping.put
    @ledger_write(PackSerializer)
    def replace_pack(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Pack]:
        """Replace all the house rules with this pack."""
        campaign = self.get_object()
        body, options = self.body_and_options(NewPackSerializer, options)
        return house_rules.change(
            actor=self.actor,
            campaign=campaign,
            edit=lambda _: body["pack"],
            from_the_start=body["from_the_start"],
            options=options,
        )

    @extend_schema(request=NewPackSerializer)
    @pack.mapping.post
    @ledger_write(PackSerializer)
    def load_pack(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Pack]:
        """Add a pack to the house rules. Where both name the same thing, the new one wins."""
        campaign = self.get_object()
        body, options = self.body_and_options(NewPackSerializer, options)
        return house_rules.change(
            actor=self.actor,
            campaign=campaign,
            edit=house_rules.with_pack(campaign, body["pack"]),
            from_the_start=body["from_the_start"],
            options=options,
        )

    @extend_schema(responses=SettingSerializer(many=True))
    @action(detail=True, url_path="house-rules/settings")
    def list_settings(self, request: Request, pk: UUID) -> Response:
        """Every key that a pack’s `settings` can hold."""
        campaign = self.get_object()
        book = from_copy(campaign.rules_copy)
        changed = pack_of(campaign).settings
        rows = []
        for key, setting in house_rules.settings_in_force(campaign).items():
            book_value = setting.read(book)
            value = changed.get(key, book_value)
            rows.append({"key": key, "name": setting.label, "book": book_value, "value": value})
        return self.paginated_response(rows, SettingSerializer)

    @extend_schema(responses=InPlaySerializer)
    @action(detail=True, url_path="packs")
    def packs_in_play(self, request: Request, pk: UUID) -> Response:
        """The campaign’s book, and each force’s codex."""
        return self.respond(packs.in_play(self.get_object()), InPlaySerializer)

    @extend_schema(request=PackChoiceSerializer)
    @packs_in_play.mapping.post
    @ledger_write(InPlaySerializer)
    def change_packs(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Change the book, switch codexes or take mends, from here on."""
        campaign = self.get_object()
        body, options = self.body_and_options(PackChoiceSerializer, options)
        return packs.change(actor=self.actor, campaign=campaign, options=options, **body)

    @extend_schema(responses=ChapterSerializer(many=True))
    @action(detail=True)
    def chapters(self, request: Request, pk: UUID) -> Response:
        chapters = self.get_object().chapters.filter(void=False)
        return self.paginated_response(chapters, ChapterSerializer)

    @extend_schema(request=NewChapterSerializer)
    @chapters.mapping.post
    @ledger_write(ChapterSerializer, created=True)
    def begin_chapter(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        campaign = self.get_object()
        body, options = self.body_and_options(NewChapterSerializer, options)
        return house_rules.begin_chapter(
            actor=self.actor, campaign=campaign, options=options, **body
        )

    @extend_schema(request=RepricingSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(None)
    def repricing(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Give cards new totals after a points update, for free."""
        campaign = self.get_object()
        body, options = self.body_and_options(RepricingSerializer, options)
        points_by_id = {price["card"]: price["points"] for price in body["prices"]}
        campaign_cards = CrusadeCard.objects.filter(force__campaign=campaign, void=False)
        cards_by_id = campaign_cards.select_related("force").in_bulk(points_by_id)
        if len(cards_by_id) < len(points_by_id):
            raise Http404
        prices = {card: points_by_id[card.pk] for card in cards_by_id.values()}
        return cards.reprice(actor=self.actor, campaign=campaign, prices=prices, options=options)

    @extend_schema(responses=StandingsSerializer)
    @action(detail=True, url_path="standings")
    def table(self, request: Request, pk: UUID) -> Response:
        table = standings.table(self.get_object(), "scores")
        days, running_scores = standings.over_time(table)
        forces = [
            vars(force)
            | {
                "place": position,
                "score": force.campaign_points,
                "over_time": running_scores[force],
            }
            for position, force in table
        ]
        teams = [
            {"place": position, "name": name, "score": score}
            for position, name, score in standings.teams(table)
        ]
        return self.respond({"forces": forces, "teams": teams, "days": days}, StandingsSerializer)

    @extend_schema(parameters=[ChroniclePageSerializer], responses=ChronicleSerializer)
    @action(detail=True)
    def chronicle(self, request: Request, pk: UUID) -> Response:
        number = self.validated_query(ChroniclePageSerializer)["page"]
        chronicle = chronicles.read(self.get_object(), number)
        if chronicle.page.number != number:
            raise Http404
        return self.respond(chronicle, ChronicleSerializer)

    def _read_spreadsheet(self) -> dict[str, Any]:
        campaign = self.get_object()
        body = self.validated_body(SpreadsheetSerializer)
        return {
            "campaign": campaign,
            "table": table_from(body),
            "override": body.get("override", ""),
        }

    @extend_schema(request=SpreadsheetSerializer)
    @action(detail=True, methods=["post"], parser_classes=UPLOAD_PARSERS)
    @ledger_write(SpreadsheetReportSerializer, created=True, prepare=_read_spreadsheet)
    def sheets(
        self,
        request: Request,
        pk: UUID,
        options: WriteOptions,
        campaign: Campaign,
        table: Table,
        override: str,
    ) -> WriteResult[Any]:
        """Move forces in from a spreadsheet. A dry run lists its errors by row."""
        options = replace(options, override=override)
        return uploads.into_campaign(
            actor=self.actor, campaign=campaign, table=table, options=options
        )
