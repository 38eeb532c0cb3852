from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns.api import fields
from warledger.campaigns.api.base import ViewSet
from warledger.campaigns.api.seats import NewSeatSerializer, SeatSerializer
from warledger.campaigns.games import GAMES
from warledger.campaigns.models import Campaign, Entry
from warledger.campaigns.services import campaigns, seats


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    page_url = fields.PageUrl()

    class Meta:
        model = Campaign
        fields = [
            "id", "page_url", "name", "system", "briefing", "published", "app_dice_only",
            "is_sample", "version",
        ]  # fmt: skip


class CampaignEditSerializer(fields.Plain):
    name = fields.name(required=False)
    briefing = fields.prose()
    published = serializers.BooleanField(required=False)
    app_dice_only = serializers.BooleanField(required=False)
    version = fields.version()


class NewCampaignSerializer(CampaignEditSerializer):
    name = fields.name()
    system = serializers.ChoiceField(list(GAMES))
    version = None  # type: ignore[assignment]


class EntrySerializer(serializers.ModelSerializer[Entry]):
    class Meta:
        model = Entry
        fields = [
            "id", "sequence", "action", "place", "fact", "subject", "kind", "payload", "format",
            "void", "seat", "at", "summary", "reason", "waived",
        ]  # fmt: skip


class CampaignViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Campaign]):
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
            actor=self.actor, campaign=campaign, name=data["name"], username=data.get("account", "")
        )
        return self.show(seat, SeatSerializer, created=True)

    @extend_schema(responses=EntrySerializer(many=True))
    @action(detail=True)
    def entries(self, request: Request, pk: Any) -> Response:
        """The ledger, oldest first, with every version of every fact."""
        return self.page(self.get_object().entries.all(), EntrySerializer)

    @extend_schema(responses=dict)
    @action(detail=True)
    def rules(self, request: Request, pk: Any) -> Response:
        """The campaign’s own copy of the rules."""
        return Response(self.get_object().rules)
