from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.ledger.games import game_of
from warledger.models import Campaign, Seat
from warledger.people import links
from warledger.people.services import seats
from warledger.web.addresses import absolute_url
from warledger.web.api import fields
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


class SeatSerializer(serializers.ModelSerializer[Seat]):
    account = serializers.SerializerMethodField()
    invitation_url = serializers.SerializerMethodField()
    alliance = serializers.CharField(required=False, allow_null=True)
    faction = serializers.CharField(required=False, allow_blank=True)

    class Meta:
        model = Seat
        fields = [
            "id",
            "campaign",
            "name",
            "is_officer",
            "is_chief",
            "removed",
            "account",
            "invitation_url",
            "alliance",
            "faction",
        ]

    @cached_property
    def _details_by_campaign(self) -> dict[Campaign, dict[UUID, dict[str, Any]]]:
        """What each game adds to its seats. A list asks once for each campaign."""
        return {}

    def to_representation(self, seat: Seat) -> dict[str, Any]:
        campaign = seat.campaign
        if campaign not in self._details_by_campaign:
            self._details_by_campaign[campaign] = game_of(campaign).seat_details(campaign)
        details = self._details_by_campaign[campaign].get(seat.pk, {})
        return super().to_representation(seat) | details

    def get_account(self, seat: Seat) -> str | None:
        """The user name, shown to its owner and to officers."""
        role = self.context["view"].role_in(seat.campaign)
        return seat.account.username if seat.account and role.acts_for(seat.pk) else None

    def get_invitation_url(self, seat: Seat) -> str | None:
        """The private link that opens the seat, or gives it to an account.

        Shown to officers, but not through a read-only token.
        """
        if seat.account_id or seat.removed or self.context["view"].actor.read_only:
            return None
        if not self.context["view"].role_in(seat.campaign).is_officer:
            return None
        return absolute_url(self.context["request"], links.invitation_link(seat))


class SeatEditSerializer(serializers.Serializer[Any]):
    name = fields.name()


class NewSeatSerializer(SeatEditSerializer):
    account = serializers.CharField(max_length=150, required=False, allow_blank=True)
    alliance = fields.name(required=False, help_text="In Dominatus.")
    faction = fields.name(required=False, help_text="In Dominatus.")


class DeputySerializer(serializers.Serializer[Any]):
    is_officer = serializers.BooleanField()


class InvitationSerializer(serializers.Serializer[Any]):
    invitation_url = serializers.CharField(max_length=500)


class SeatViewSet(mixins.RetrieveModelMixin, ViewSet[Seat]):
    serializer_class = SeatSerializer

    def get_queryset(self) -> QuerySet[Seat]:
        visible = Seat.objects.filter(campaign__in=self.actor.campaigns)
        return visible.select_related("campaign", "account")

    @extend_schema(request=SeatEditSerializer)
    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        seat = self.get_object()
        body = self.validated_body(SeatEditSerializer)
        return self.respond(seats.rename(actor=self.actor, seat=seat, **body))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="new-link")
    @write()
    def new_link(self, request: Request, pk: UUID) -> Response:
        """Revoke the seat’s link and make another."""
        seat = seats.renew_link(actor=self.actor, seat=self.get_object())
        return self.respond(seat)

    @extend_schema(responses={200: SeatSerializer})
    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        """Remove the player. The seat’s records stay."""
        seat = seats.release(actor=self.actor, seat=self.get_object(), removed=True)
        return self.respond(seat)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def reopen(self, request: Request, pk: UUID) -> Response:
        """Free the seat from its account, or bring a removed one back, with a new link."""
        seat = seats.release(actor=self.actor, seat=self.get_object(), removed=False)
        return self.respond(seat)

    @extend_schema(request=DeputySerializer)
    @action(detail=True, methods=["post"])
    @write()
    def appoint(self, request: Request, pk: UUID) -> Response:
        """Make the seat’s player a deputy, or an ordinary player again."""
        seat = self.get_object()
        body = self.validated_body(DeputySerializer)
        return self.respond(seats.appoint(actor=self.actor, seat=seat, **body))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="hand-over")
    @write()
    def hand_over(self, request: Request, pk: UUID) -> Response:
        """Make the seat’s player the chief officer. You stay on as a deputy."""
        seat = seats.hand_over(actor=self.actor, seat=self.get_object())
        return self.respond(seat)

    @extend_schema(request=InvitationSerializer)
    @action(detail=False, methods=["post"])
    @write()
    def accept(self, request: Request) -> Response:
        """Join as this player that an invitation link is for."""
        body = self.validated_body(InvitationSerializer)
        token = links.token_of(body["invitation_url"])
        seat = seats.accept_invitation(account=self.actor.require_account(), token=token)
        return self.respond(seat)
