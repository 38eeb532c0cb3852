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
from warledger.web.api.base import ViewSet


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
    def details(self) -> dict[Campaign, dict[UUID, dict[str, Any]]]:
        return {}

    def to_representation(self, seat: Seat) -> dict[str, Any]:
        if seat.campaign not in self.details:
            self.details[seat.campaign] = game_of(seat.campaign).seat_details(seat.campaign)
        return {**super().to_representation(seat), **self.details[seat.campaign].get(seat.pk, {})}

    def get_account(self, seat: Seat) -> str | None:
        """The user name, shown to its owner and to officers."""
        role = self.context["view"].role_in(seat.campaign)
        return seat.account.username if seat.account and role.acts_for(seat.pk) else None

    def get_invitation_url(self, seat: Seat) -> str | None:
        """The private link that opens the seat, or gives it to an account. Shown to officers."""
        if (
            seat.account_id
            or seat.removed
            or not self.context["view"].role_in(seat.campaign).is_officer
        ):
            return None
        return absolute_url(self.context["request"], links.invitation_link(seat))


class SeatEditSerializer(fields.Plain):
    name = fields.name()


class NewSeatSerializer(SeatEditSerializer):
    account = serializers.CharField(max_length=150, required=False, allow_blank=True)
    alliance = fields.name(required=False, help_text="In Dominatus.")
    faction = fields.name(required=False, help_text="In Dominatus.")


class DeputySerializer(fields.Plain):
    is_officer = serializers.BooleanField()


class InvitationSerializer(fields.Plain):
    invitation_url = serializers.CharField(max_length=500)


class SeatViewSet(mixins.RetrieveModelMixin, ViewSet[Seat]):
    serializer_class = SeatSerializer

    def get_queryset(self) -> QuerySet[Seat]:
        visible = Seat.objects.filter(campaign__in=self.actor.campaigns)
        return visible.select_related("campaign", "account")

    @extend_schema(request=SeatEditSerializer)
    def partial_update(self, request: Request, pk: Any) -> Response:
        seat = self.get_object()
        return self.show(seats.rename(actor=self.actor, seat=seat, **self.read(SeatEditSerializer)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="new-link")
    def new_link(self, request: Request, pk: Any) -> Response:
        """Kill the seat’s link and make another."""
        return self.show(seats.renew_link(actor=self.actor, seat=self.get_object()))

    @extend_schema(responses={200: SeatSerializer})
    def destroy(self, request: Request, pk: Any) -> Response:
        """Remove the player. The seat’s records stay."""
        return self.show(seats.release(actor=self.actor, seat=self.get_object(), removed=True))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, pk: Any) -> Response:
        """Free the seat from its account, or bring a removed one back, with a new link."""
        return self.show(seats.release(actor=self.actor, seat=self.get_object(), removed=False))

    @extend_schema(request=DeputySerializer)
    @action(detail=True, methods=["post"])
    def appoint(self, request: Request, pk: Any) -> Response:
        seat = self.get_object()
        return self.show(seats.appoint(actor=self.actor, seat=seat, **self.read(DeputySerializer)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="hand-over")
    def hand_over(self, request: Request, pk: Any) -> Response:
        return self.show(seats.hand_over(actor=self.actor, seat=self.get_object()))

    @extend_schema(request=InvitationSerializer)
    @action(detail=False, methods=["post"])
    def accept(self, request: Request) -> Response:
        """Take the seat that an invitation link is for."""
        token = links.token_of(self.read(InvitationSerializer)["invitation_url"])
        return self.show(seats.accept_invitation(account=self.actor.require_account(), token=token))
