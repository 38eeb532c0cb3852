from typing import Any
from uuid import UUID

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
from warledger.web.api.serializers import OverrideSerializer
from warledger.web.api.views import CampaignFilter, ViewSet
from warledger.web.api.writes import write


class ClaimSerializer(serializers.ModelSerializer[Claim]):
    account = serializers.CharField(source="account.username")

    class Meta:
        model = Claim
        fields = ["id", "campaign", "account", "seat", "name", "declined"]


class NewClaimSerializer(serializers.Serializer[Any]):
    join_url = serializers.CharField(max_length=500)
    name = fields.name(help_text="An open seat’s name claims it. Any other asks for a new seat.")


class ClaimViewSet(mixins.ListModelMixin, ViewSet[Claim]):
    """Your own claims, and those in the campaigns that you run."""

    serializer_class = ClaimSerializer
    filterset_class = CampaignFilter

    def get_queryset(self) -> QuerySet[Claim]:
        campaigns_run = self.actor.seats.filter(is_officer=True).values("campaign")
        visible = Q(account=self.actor.account) | Q(campaign__in=campaigns_run, declined=False)
        return Claim.objects.filter(visible).select_related("account")

    @extend_schema(request=NewClaimSerializer, responses={201: ClaimSerializer})
    @write()
    def create(self, request: Request) -> Response:
        """Ask for a seat in the campaign that a join link is for."""
        body = self.validated_body(NewClaimSerializer)
        token = links.token_of(body["join_url"])
        claim = claims.ask(actor=self.actor, token=token, name=body["name"])
        return self.respond(claim, created=True)

    @extend_schema(request=OverrideSerializer, responses=SeatSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def approve(self, request: Request, pk: UUID) -> Response:
        """For a seat that is in use by private link, this needs an `override`."""
        claim = self.get_object()
        override = self.validated_body(OverrideSerializer).get("override", "")
        seat = claims.approve(actor=self.actor, claim=claim, override=override)
        return self.respond(seat, SeatSerializer)

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        """Withdraw your own claim, or as an officer decline someone else’s."""
        claim = self.get_object()
        if claim.account == self.actor.account:
            claims.withdraw(actor=self.actor, claim=claim)
        else:
            claims.decline(actor=self.actor, claim=claim)
        return Response(status=status.HTTP_204_NO_CONTENT)
