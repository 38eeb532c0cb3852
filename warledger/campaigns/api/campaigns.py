from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns import desk
from warledger.campaigns.api.corrections import CorrectionActions
from warledger.campaigns.services import campaigns
from warledger.ledger import archives, discretion
from warledger.ledger.games import GAMES, game_of
from warledger.models import Campaign, Entry, Picture
from warledger.people.api.seats import NewSeatSerializer, SeatSerializer
from warledger.people.services import claims, seats
from warledger.pictures.api.serializers import PicturesField
from warledger.pictures.zips.responses import AnyAccept, zip_response
from warledger.web.api import fields
from warledger.web.api.serializers import OverrideSerializer
from warledger.web.api.writes import write

LARGEST_SEQUENCE = 2**31 - 1


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    page_url = fields.PageUrl()
    book = serializers.SerializerMethodField(help_text="Null in a game with no choice of books.")
    codexes = serializers.SerializerMethodField()
    pictures = PicturesField(Picture.Kind.CAMPAIGN, source="*")

    class Meta:
        model = Campaign
        fields = [
            "id", "page_url", "name", "system", "briefing", "published", "app_dice_only",
            "time_zone", "shared_links", "is_sample", "frozen", "version", "book", "codexes",
            "pictures",
        ]  # fmt: skip

    def get_book(self, campaign: Campaign) -> str | None:
        return game_of(campaign).book_of(campaign)

    def get_codexes(self, campaign: Campaign) -> bool:
        return game_of(campaign).plays_codexes(campaign)


class CampaignEditSerializer(serializers.Serializer[Any]):
    name = fields.name(required=False)
    briefing = fields.prose()
    published = serializers.BooleanField(required=False)
    app_dice_only = serializers.BooleanField(required=False)
    time_zone = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="Such as `America/New_York`."
    )
    shared_links = serializers.BooleanField(
        required=False, help_text="For a Crusade: whether a player may share a force by a link."
    )
    frozen = serializers.BooleanField(required=False)
    version = fields.version()


class NewCampaignSerializer(CampaignEditSerializer):
    name = fields.name()
    system = serializers.ChoiceField(list(GAMES))
    book = fields.name(
        required=False, allow_null=True, help_text="For a Crusade: a book’s slug, from `packs/`."
    )
    codexes = serializers.BooleanField(
        required=False, help_text="For a Crusade: whether each force plays its faction’s codex."
    )
    # None removes an inherited field.
    version = None  # type: ignore[assignment]
    frozen = None  # type: ignore[assignment]


class NextSeasonSerializer(OverrideSerializer):
    name = fields.name()
    carry_over = serializers.BooleanField(required=False)


class NamesSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=fields.name(), min_length=1, max_length=seats.MOST_AT_ONCE)


class JoinLinkSerializer(serializers.Serializer[Any]):
    join_url = fields.PageUrl(source="link")


class ButtonSerializer(serializers.Serializer[Any]):
    action = serializers.CharField(source="label")
    page_url = fields.PageUrl(source="url")


class DeskItemSerializer(serializers.Serializer[Any]):
    heading = serializers.CharField()
    title = serializers.CharField()
    note = serializers.CharField(allow_blank=True)
    steps = ButtonSerializer(many=True, source="buttons")
    seat = serializers.UUIDField(
        source="seat_id",
        allow_null=True,
        help_text="The player whom it is about, if it is about just one.",
    )


class EntrySerializer(serializers.ModelSerializer[Entry]):
    class Meta:
        model = Entry
        fields = [
            "id", "sequence", "action", "place", "fact", "subject", "kind", "payload", "format",
            "void", "seat", "for_seats", "undoes", "at", "summary", "reason", "waived",
        ]  # fmt: skip


class SinceSerializer(serializers.Serializer[Any]):
    since = serializers.IntegerField(
        default=0,
        min_value=0,
        max_value=LARGEST_SEQUENCE,
        help_text="Only what has a greater `sequence`.",
    )


class LogLineSerializer(serializers.ModelSerializer[Entry]):
    by = serializers.CharField(source="seat.name")
    page_url = fields.PageUrl()

    class Meta:
        model = Entry
        fields = [
            "id", "page_url", "sequence", "action", "at", "summary", "reason", "by", "seat",
            "for_seats", "kind", "fact", "subject", "void", "undoes",
        ]  # fmt: skip


class CampaignViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, CorrectionActions):
    serializer_class = CampaignSerializer

    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns

    @extend_schema(request=NewCampaignSerializer, responses={201: CampaignSerializer})
    @write()
    def create(self, request: Request) -> Response:
        """Start a campaign, with yourself as its officer. It is private unless published."""
        body = self.validated_body(NewCampaignSerializer)
        campaign = campaigns.start(actor=self.actor, **body)
        return self.respond(campaign, created=True)

    @extend_schema(request=CampaignEditSerializer)
    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        campaign = self.get_object()
        body = self.validated_body(CampaignEditSerializer)
        version = body.pop("version", None)
        campaign = campaigns.edit(actor=self.actor, campaign=campaign, version=version, **body)
        return self.respond(campaign)

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        """Delete the campaign and everything in it, for good."""
        campaigns.delete(actor=self.actor, campaign=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=SeatSerializer(many=True))
    @action(detail=True, url_path="seats", url_name="seats")
    def list_seats(self, request: Request, pk: UUID) -> Response:
        rows = self.get_object().seats.select_related("account")
        return self.paginated_response(rows, SeatSerializer)

    @extend_schema(request=NewSeatSerializer, responses={201: SeatSerializer})
    @list_seats.mapping.post
    @write()
    def add_seat(self, request: Request, pk: UUID) -> Response:
        """Seat an existing account, or make an open seat with an invitation link."""
        campaign = self.get_object()
        body = self.validated_body(NewSeatSerializer)
        username = body.pop("account", "")
        seat = seats.add(actor=self.actor, campaign=campaign, username=username, **body)
        return self.respond(seat, SeatSerializer, created=True)

    @extend_schema(request=NamesSerializer, responses={201: SeatSerializer(many=True)})
    @action(detail=True, methods=["post"], url_path="seats/bulk", pagination_class=None)
    @write()
    def add_seats(self, request: Request, pk: UUID) -> Response:
        """Make a seat for each name that has none yet."""
        campaign = self.get_object()
        body = self.validated_body(NamesSerializer)
        added = seats.add_many(actor=self.actor, campaign=campaign, **body)
        serializer = SeatSerializer(added, many=True, context=self.get_serializer_context())
        return Response(serializer.data, status.HTTP_201_CREATED)

    @extend_schema(responses=JoinLinkSerializer)
    @action(detail=True, url_path="join-link")
    def join_link(self, request: Request, pk: UUID) -> Response:
        link = claims.join_link(actor=self.actor, campaign=self.get_object())
        return self.respond({"link": link}, JoinLinkSerializer)

    @extend_schema(request=None, responses=JoinLinkSerializer)
    @join_link.mapping.post
    @write()
    def renew_join_link(self, request: Request, pk: UUID) -> Response:
        """Revoke the join link and make another."""
        claims.renew_join_link(actor=self.actor, campaign=self.get_object())
        link = claims.join_link(actor=self.actor, campaign=self.get_object())
        return self.respond({"link": link}, JoinLinkSerializer)

    @extend_schema(responses=DeskItemSerializer(many=True))
    @action(detail=True)
    def desk(self, request: Request, pk: UUID) -> Response:
        """Everything that waits for an officer."""
        role = self.actor.role_in(self.get_object())
        return self.paginated_response(desk.items(role), DeskItemSerializer)

    @extend_schema(request=NextSeasonSerializer, responses={201: CampaignSerializer})
    @action(detail=True, methods=["post"], url_path="next-season")
    @write()
    def next_season(self, request: Request, pk: UUID) -> Response:
        """Start a new campaign with the same rules, seats and roles. This one stays as it is."""
        campaign = self.get_object()
        body = self.validated_body(NextSeasonSerializer)
        season = campaigns.next_season(actor=self.actor, campaign=campaign, **body)
        return self.respond(season, created=True)

    @extend_schema(parameters=[SinceSerializer], responses=LogLineSerializer(many=True))
    @action(detail=True)
    def log(self, request: Request, pk: UUID) -> Response:
        """The log’s lines, oldest first. New lines only ever join the end."""
        campaign = self.get_object()
        lines = self._entries_since(campaign).exclude(summary="").select_related("seat")
        page: Any = self.paginate_queryset(lines)
        visible = discretion.without_reasons(self.role_in(campaign), page)
        serializer = LogLineSerializer(visible, many=True, context=self.get_serializer_context())
        return self.get_paginated_response(serializer.data)

    def _entries_since(self, campaign: Campaign) -> QuerySet[Any]:
        since = self.validated_query(SinceSerializer)["since"]
        return campaign.entries.filter(sequence__gt=since)

    @extend_schema(parameters=[SinceSerializer], responses=EntrySerializer(many=True))
    @action(detail=True)
    def entries(self, request: Request, pk: UUID) -> Response:
        """The ledger, oldest first, with every version of every fact."""
        campaign = self.get_object()
        page: Any = self.paginate_queryset(self._entries_since(campaign))
        visible = discretion.without_secrets(self.role_in(campaign), page)
        return self.get_paginated_response(EntrySerializer(visible, many=True).data)

    @extend_schema(responses=dict)
    @action(detail=True)
    def rules(self, request: Request, pk: UUID) -> Response:
        """The rules in force, house rules included."""
        campaign = self.get_object()
        return Response(game_of(campaign).rules_as_json(campaign))

    @extend_schema(responses=dict)
    @action(detail=True)
    def archive(self, request: Request, pk: UUID) -> HttpResponse:
        """For an officer: the whole campaign as one document, which `archives/` takes."""
        archive = archives.save(actor=self.actor, campaign=self.get_object())
        return HttpResponse(archive, content_type="application/json")

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=True, url_path="archive/zip", content_negotiation_class=AnyAccept)
    def archive_zip(self, request: Request, pk: UUID) -> FileResponse:
        """For an officer: a zip of that document and the pictures, which `archives/` takes too."""
        return zip_response(self.actor, self.get_object())
