"""What a Crusade adds to a campaign: house rules, chapters, standings and repricing."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from crusade import limits
from crusade.api.cards import CardSerializer
from crusade.api.spreadsheets import MovedInSerializer, SheetSerializer, table_from
from crusade.engine.house_rules import Pack
from crusade.engine.rules import from_copy
from crusade.engine.settings import settings
from crusade.models import Chapter, CrusadeCard, pack_of
from crusade.services import cards, chronicles, house_rules, standings
from crusade.services.spreadsheets import uploads
from warledger.models import Campaign
from warledger.web.api import fields
from warledger.web.api.army_lists import UPLOAD_PARSERS
from warledger.web.api.base import ViewSet
from warledger.web.api.serializers import (
    CorrectableSerializer,
    OverrideSerializer,
    ResourceSerializer,
    WriteResultSerializer,
)


class PackSerializer(WriteResultSerializer):
    pack = serializers.DictField()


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


class PlaceSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    name = serializers.CharField()
    score = serializers.IntegerField()


class ForcePlaceSerializer(PlaceSerializer):
    force = serializers.UUIDField(source="id")
    team = serializers.CharField(allow_blank=True)
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    over_time = serializers.ListField(child=serializers.IntegerField(), help_text="By `days`.")


class StandingsSerializer(serializers.Serializer[Any]):
    forces = ForcePlaceSerializer(many=True)
    teams = PlaceSerializer(many=True)
    days = serializers.ListField(child=serializers.DateField())


class StorySideSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    result = serializers.CharField()
    story = serializers.CharField(allow_blank=True)


class StoriedBattleSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    page_url = fields.PageUrl()
    chapter = serializers.IntegerField()
    played_on = serializers.DateField()
    verdict = serializers.CharField()
    sides = StorySideSerializer(many=True, source="armies")


class ChroniclePageSerializer(serializers.Serializer[Any]):
    page = fields.number(1, fields.LARGEST_INTEGER, default=1)


class ChronicleSerializer(serializers.Serializer[Any]):
    deadliest = CardSerializer(many=True)
    most_scarred = CardSerializer(many=True)
    fallen = CardSerializer(many=True, help_text="Paged with `results`.")
    fallen_count = serializers.IntegerField()
    count = serializers.IntegerField(source="battle_count")
    next = serializers.SerializerMethodField()
    previous = serializers.SerializerMethodField()
    results = StoriedBattleSerializer(many=True, source="battles", help_text="Oldest first.")

    def get_next(self, told: chronicles.Chronicle) -> str | None:
        return self._page_url(told.page.number + 1) if told.page.has_next() else None

    def get_previous(self, told: chronicles.Chronicle) -> str | None:
        return self._page_url(told.page.number - 1) if told.page.has_previous() else None

    def _page_url(self, number: int) -> str:
        return replace_query_param(self.context["request"].build_absolute_uri(), "page", number)


class CrusadeViewSet(ViewSet[Campaign]):
    ledger_actions = {"replace_pack", "load_pack", "begin_chapter", "repricing", "sheets"}

    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns.filter(system="crusade")

    @extend_schema(responses=PackSerializer)
    @action(detail=True, url_path="house-rules")
    def pack(self, request: Request, pk: Any) -> Response:
        return self.show({"pack": pack_of(self.get_object()).as_json()}, PackSerializer)

    @extend_schema(request=NewPackSerializer, responses=PackSerializer)
    @pack.mapping.put
    def replace_pack(self, request: Request, pk: Any) -> Response:
        return self._change(lambda data: lambda _: data)

    @extend_schema(request=NewPackSerializer, responses=PackSerializer)
    @pack.mapping.post
    def load_pack(self, request: Request, pk: Any) -> Response:
        """Add a pack to the house rules. Where both name the same thing, the new one wins."""
        return self._change(house_rules.with_pack)

    def _change(self, edit: Callable[[object], Callable[[Pack], object]]) -> Response:
        campaign = self.get_object()
        data = self.read(NewPackSerializer)
        outcome = house_rules.change(
            actor=self.actor,
            campaign=campaign,
            edit=edit(data["pack"]),
            from_the_start=data["from_the_start"],
            options=self.write_options,
        )
        return self.show(outcome.map(lambda pack: {"pack": pack.as_json()}), PackSerializer)

    @extend_schema(responses=SettingSerializer(many=True))
    @action(detail=True, url_path="house-rules/settings")
    def list_settings(self, request: Request, pk: Any) -> Response:
        """Every key that a pack’s `settings` can hold."""
        campaign = self.get_object()
        book = from_copy(campaign.rules)
        changed = pack_of(campaign).settings
        rows = [
            {
                "key": key,
                "name": s.label,
                "book": s.read(book),
                "value": changed.get(key, s.read(book)),
            }
            for key, s in settings().items()
        ]
        return self.page(rows, SettingSerializer)

    @extend_schema(responses=ChapterSerializer(many=True))
    @action(detail=True)
    def chapters(self, request: Request, pk: Any) -> Response:
        return self.page(self.get_object().chapters.filter(void=False), ChapterSerializer)

    @extend_schema(request=NewChapterSerializer, responses={201: ChapterSerializer})
    @chapters.mapping.post
    def begin_chapter(self, request: Request, pk: Any) -> Response:
        campaign = self.get_object()
        data = self.read(NewChapterSerializer)
        data.pop("reason", None)
        outcome = house_rules.begin_chapter(
            actor=self.actor, campaign=campaign, options=self.write_options, **data
        )
        return self.show(outcome, ChapterSerializer, created=True)

    @extend_schema(request=RepricingSerializer, responses=WriteResultSerializer)
    @action(detail=True, methods=["post"])
    def repricing(self, request: Request, pk: Any) -> Response:
        """Give cards new totals after a points update, for free."""
        campaign = self.get_object()
        wanted = {
            price["card"]: price["points"] for price in self.read(RepricingSerializer)["prices"]
        }
        found = (
            CrusadeCard.objects.filter(force__campaign=campaign, void=False)
            .select_related("force")
            .in_bulk(wanted)
        )
        if len(found) < len(wanted):
            raise Http404
        prices = {card: wanted[pk] for pk, card in found.items()}
        return self.show_outcome(
            cards.reprice(
                actor=self.actor, campaign=campaign, prices=prices, options=self.write_options
            )
        )

    @extend_schema(responses=StandingsSerializer)
    @action(detail=True, url_path="standings")
    def table(self, request: Request, pk: Any) -> Response:
        table = standings.table(self.get_object(), "scores")
        days, running = standings.over_time(table)
        forces = [
            vars(force) | {"place": place, "over_time": running[force]} for place, force in table
        ]
        teams = [
            {"place": place, "name": name, "score": score}
            for place, name, score in standings.teams(table)
        ]
        return self.show({"forces": forces, "teams": teams, "days": days}, StandingsSerializer)

    @extend_schema(parameters=[ChroniclePageSerializer], responses=ChronicleSerializer)
    @action(detail=True)
    def chronicle(self, request: Request, pk: Any) -> Response:
        number = self.query(ChroniclePageSerializer)["page"]
        told = chronicles.read(self.get_object(), number)
        if told.page.number != number:
            raise Http404
        return self.show(told, ChronicleSerializer)

    @extend_schema(request=SheetSerializer, responses={201: MovedInSerializer})
    @action(detail=True, methods=["post"], parser_classes=UPLOAD_PARSERS)
    def sheets(self, request: Request, pk: Any) -> Response:
        """Move forces in from a spreadsheet. A dry run lists its errors by row."""
        campaign = self.get_object()
        table = table_from(self.read(SheetSerializer))
        report = uploads.into_campaign(
            actor=self.actor, campaign=campaign, table=table, options=self.write_options
        )
        return self.show(report, MovedInSerializer, created=True)
