from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.models import Claim
from warledger.people import links
from warledger.people.api.seats import SeatSerializer
from warledger.people.services import claims
from warledger.web.api import fields
from warledger.web.api.base import CampaignFilter, ViewSet


class ClaimSerializer(serializers.ModelSerializer[Claim]):
    account = serializers.CharField(source="account.username")

    class Meta:
        model = Claim
        fields = ["id", "campaign", "account", "seat", "name", "declined"]


class NewClaimSerializer(fields.Plain):
    join_url = serializers.CharField(max_length=500)
    name = fields.name(help_text="An open seat’s name claims it. Any other asks for a new seat.")


class ClaimViewSet(mixins.ListModelMixin, ViewSet[Claim]):
    """Your own claims, and those in the campaigns that you run."""

    serializer_class = ClaimSerializer
    filterset_class = CampaignFilter

    def get_queryset(self) -> QuerySet[Claim]:
        run = self.actor.seats.filter(is_officer=True).values("campaign")
        visible = Q(account=self.actor.account) | Q(campaign__in=run, declined=False)
        return Claim.objects.filter(visible).select_related("account")

    @extend_schema(request=NewClaimSerializer, responses={201: ClaimSerializer})
    def create(self, request: Request) -> Response:
        data = self.read(NewClaimSerializer)
        claim = claims.ask(
            actor=self.actor, token=links.token_of(data["join_url"]), name=data["name"]
        )
        return self.show(claim, created=True)

    @extend_schema(request=fields.LedgerWriteSerializer, responses=SeatSerializer)
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, pk: Any) -> Response:
        """For a seat that is in use by private link, this needs an `override`."""
        claim = self.get_object()
        self.read(fields.LedgerWriteSerializer)
        seat = claims.approve(actor=self.actor, claim=claim, override=self.write_options.override)
        return self.show(seat, SeatSerializer)

    def destroy(self, request: Request, pk: Any) -> Response:
        """Withdraw your own claim, or as an officer decline someone else’s."""
        claim = self.get_object()
        settle = claims.withdraw if claim.account == self.actor.account else claims.decline
        settle(actor=self.actor, claim=claim)
        return Response(status=status.HTTP_204_NO_CONTENT)
