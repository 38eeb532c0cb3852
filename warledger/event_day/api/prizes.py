from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.event_day.services import prizes
from warledger.event_day.suggestions import suggested_prizes
from warledger.models import Campaign, Prize
from warledger.models.prizes import CITATION_LENGTH
from warledger.web.api import fields
from warledger.web.api.views import CampaignFilter, ViewSet
from warledger.web.api.writes import write


class PrizeSerializer(serializers.ModelSerializer[Prize]):
    page_url = fields.PageUrl()
    player = serializers.CharField(source="seat.name")

    class Meta:
        model = Prize
        fields = [
            "id",
            "page_url",
            "campaign",
            "seat",
            "player",
            "title",
            "citation",
            "announced",
            "given_on",
            "version",
        ]


class PrizeWordingSerializer(serializers.Serializer[Any]):
    citation = fields.NameField(max_length=CITATION_LENGTH, required=False, allow_blank=True)
    announced = serializers.BooleanField(
        required=False, help_text="Only officers see it until this is true."
    )


class NewPrizeSerializer(PrizeWordingSerializer):
    campaign = serializers.UUIDField()
    seat = serializers.UUIDField()
    title = fields.name()


class PrizeChangeSerializer(PrizeWordingSerializer):
    seat = serializers.UUIDField(required=False)
    title = fields.name(required=False)
    version = fields.version()


class SuggestedPrizeSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    citation = serializers.CharField()
    seats = serializers.ListField(child=serializers.UUIDField())


class PrizeViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Prize]):
    """The awards that officers give to players, such as Best Painted."""

    serializer_class = PrizeSerializer
    filterset_class = CampaignFilter

    def get_queryset(self) -> QuerySet[Prize]:
        as_officer = self.actor.seats.filter(is_officer=True).values("campaign")
        readable = Prize.objects.filter(campaign__in=self.actor.campaigns)
        seen = readable.filter(Q(announced=True) | Q(campaign__in=as_officer))
        return seen.select_related("seat").order_by("campaign_id", "position")

    @extend_schema(request=NewPrizeSerializer, responses={201: PrizeSerializer})
    @write()
    def create(self, request: Request) -> Response:
        body = self.validated_body(NewPrizeSerializer)
        campaign = get_object_or_404(self.actor.campaigns, pk=body.pop("campaign"))
        seat_ids = [body.pop("seat")]
        (prize,) = prizes.give(actor=self.actor, campaign=campaign, seat_ids=seat_ids, **body)
        return self.respond(prize, created=True)

    @extend_schema(request=PrizeChangeSerializer)
    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        prize = self.get_object()
        body = self.validated_body(PrizeChangeSerializer)
        return self.respond(prizes.edit(actor=self.actor, prize=prize, **body))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def announce(self, request: Request, pk: UUID) -> Response:
        """Announces it, with any others that have its title and citation."""
        prizes.announce(actor=self.actor, prize=self.get_object())
        return self.respond(self.get_object())

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        prizes.take_back(actor=self.actor, prize=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class SuggestedPrizeViewSet(ViewSet[Campaign]):
    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns

    @extend_schema(responses=SuggestedPrizeSerializer(many=True))
    @action(detail=True, url_path="suggested-prizes", filter_backends=())
    def suggested_prizes(self, request: Request, pk: UUID) -> Response:
        """For officers: the awards that the records suggest, and that are not given yet."""
        suggestions = [
            {"title": title, "citation": citation, "seats": [seat.pk for seat in seats]}
            for title, citation, seats in suggested_prizes(self.role_in(self.get_object()))
        ]
        return self.paginated_response(suggestions, SuggestedPrizeSerializer)
