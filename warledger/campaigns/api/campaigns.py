from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns import desk
from warledger.campaigns.api.corrections import PastActions
from warledger.campaigns.services import campaigns
from warledger.ledger import archives, discretion
from warledger.ledger.games import GAMES, game_of
from warledger.models import Campaign, Entry
from warledger.people.api.seats import NewSeatSerializer, SeatSerializer
from warledger.people.services import claims, seats
from warledger.web.api import fields


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    page_url = fields.PageUrl()

    class Meta:
        model = Campaign
        fields = [
            "id", "page_url", "name", "system", "briefing", "published", "app_dice_only",
            "time_zone", "is_sample", "frozen", "version",
        ]  # fmt: skip


class CampaignEditSerializer(fields.Plain):
    name = fields.name(required=False)
    briefing = fields.prose()
    published = serializers.BooleanField(required=False)
    app_dice_only = serializers.BooleanField(required=False)
    time_zone = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="Such as `America/New_York`."
    )
    frozen = serializers.BooleanField(required=False)
    version = fields.version()


class NewCampaignSerializer(CampaignEditSerializer):
    name = fields.name()
    system = serializers.ChoiceField(list(GAMES))
    version = frozen = None  # type: ignore[assignment]


class NextSeasonSerializer(fields.LedgerWriteSerializer):
    name = fields.name()
    carry_over = serializers.BooleanField(required=False)


class NamesSerializer(fields.Plain):
    names = serializers.ListField(child=fields.name(), min_length=1, max_length=seats.MOST_AT_ONCE)


class JoinLinkSerializer(fields.Plain):
    join_url = fields.PageUrl(source="link")


class StepSerializer(fields.Plain):
    action = serializers.CharField(source="label")
    page_url = fields.PageUrl(source="url")


class MatterSerializer(fields.Plain):
    heading = serializers.CharField()
    title = serializers.CharField()
    note = serializers.CharField(allow_blank=True)
    steps = StepSerializer(many=True, source="buttons")


class EntrySerializer(serializers.ModelSerializer[Entry]):
    class Meta:
        model = Entry
        fields = [
            "id", "sequence", "action", "place", "fact", "subject", "kind", "payload", "format",
            "void", "seat", "for_seats", "undoes", "at", "summary", "reason", "waived",
        ]  # fmt: skip


class CampaignViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, PastActions):
    serializer_class = CampaignSerializer

    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns

    @extend_schema(request=NewCampaignSerializer, responses={201: CampaignSerializer})
    def create(self, request: Request) -> Response:
        """Start a campaign, with yourself as its officer. It is private unless published."""
        data = self.read(NewCampaignSerializer)
        return self.show(campaigns.start(actor=self.actor, **data), created=True)

    @extend_schema(request=CampaignEditSerializer)
    def partial_update(self, request: Request, pk: Any) -> Response:
        campaign, data = self.get_object(), self.read(CampaignEditSerializer)
        version = data.pop("version", None)
        return self.show(
            campaigns.edit(actor=self.actor, campaign=campaign, version=version, **data)
        )

    def destroy(self, request: Request, pk: Any) -> Response:
        """Delete the campaign and everything in it, for good."""
        campaigns.delete(actor=self.actor, campaign=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=SeatSerializer(many=True))
    @action(detail=True, url_path="seats", url_name="seats")
    def list_seats(self, request: Request, pk: Any) -> Response:
        return self.page(self.get_object().seats.select_related("account"), SeatSerializer)

    @extend_schema(request=NewSeatSerializer, responses={201: SeatSerializer})
    @list_seats.mapping.post
    def add_seat(self, request: Request, pk: Any) -> Response:
        """Seat an existing account, or make an open seat with an invitation link."""
        campaign, data = self.get_object(), self.read(NewSeatSerializer)
        seat = seats.add(
            actor=self.actor, campaign=campaign, username=data.pop("account", ""), **data
        )
        return self.show(seat, SeatSerializer, created=True)

    @extend_schema(request=NamesSerializer, responses={201: SeatSerializer(many=True)})
    @action(detail=True, methods=["post"], url_path="seats/bulk", pagination_class=None)
    def add_seats(self, request: Request, pk: Any) -> Response:
        """Make a seat for each name that has none yet."""
        added = seats.add_many(
            actor=self.actor, campaign=self.get_object(), **self.read(NamesSerializer)
        )
        shown = SeatSerializer(added, many=True, context=self.get_serializer_context())
        return Response(shown.data, status.HTTP_201_CREATED)

    @extend_schema(responses=JoinLinkSerializer)
    @action(detail=True, url_path="join-link")
    def join_link(self, request: Request, pk: Any) -> Response:
        link = claims.join_link(actor=self.actor, campaign=self.get_object())
        return self.show({"link": link}, JoinLinkSerializer)

    @extend_schema(request=None, responses=JoinLinkSerializer)
    @join_link.mapping.post
    def renew_join_link(self, request: Request, pk: Any) -> Response:
        """Kill the join link and make another."""
        claims.renew_join_link(actor=self.actor, campaign=self.get_object())
        link = claims.join_link(actor=self.actor, campaign=self.get_object())
        return self.show({"link": link}, JoinLinkSerializer)

    @extend_schema(responses=MatterSerializer(many=True))
    @action(detail=True)
    def desk(self, request: Request, pk: Any) -> Response:
        """Everything that waits for an officer."""
        return self.page(desk.items(self.actor.role_in(self.get_object())), MatterSerializer)

    @extend_schema(request=NextSeasonSerializer, responses={201: CampaignSerializer})
    @action(detail=True, methods=["post"], url_path="next-season")
    def next_season(self, request: Request, pk: Any) -> Response:
        campaign, data = self.get_object(), self.read(NextSeasonSerializer)
        started = campaigns.next_season(
            actor=self.actor, campaign=campaign, override=self.write_options.override, **data
        )
        return self.show(started, created=True)

    @extend_schema(responses=EntrySerializer(many=True))
    @action(detail=True)
    def entries(self, request: Request, pk: Any) -> Response:
        """The ledger, oldest first, with every version of every fact."""
        campaign = self.get_object()
        entries = self.paginate_queryset(cast(Any, campaign.entries.all())) or []
        shown = discretion.without_secrets(self.role_in(campaign), cast(list[Entry], entries))
        return self.get_paginated_response(EntrySerializer(shown, many=True).data)

    @extend_schema(responses=dict)
    @action(detail=True)
    def rules(self, request: Request, pk: Any) -> Response:
        """The rules in force, house rules included."""
        campaign = self.get_object()
        return Response(game_of(campaign).rules_in_force(campaign).model_dump(mode="json"))

    @extend_schema(responses=dict)
    @action(detail=True)
    def archive(self, request: Request, pk: Any) -> HttpResponse:
        """For an officer: the whole campaign as one document, which `archives/` takes."""
        archive = archives.save(actor=self.actor, campaign=self.get_object())
        return HttpResponse(archive, content_type="application/json")
