"""A force's shared link, and what it shows. Each field is listed here, so none joins unasked."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade.models import OrderOfBattle
from crusade.services import shared_links
from crusade.services.shared_links import SharedForce
from warledger.models import Picture
from warledger.web.addresses import absolute_url
from warledger.web.api.views import OpenViewSet, ViewSet
from warledger.web.api.writes import write

LINK = OpenApiParameter(
    "link", location=OpenApiParameter.PATH, description="The last part of a `shared_url`."
)


def _shared_url(request: Request, link: str) -> str:
    return absolute_url(request, reverse("shared-force", args=[link]))


class SharedLinkSerializer(serializers.Serializer[Any]):
    shared_url = serializers.URLField(allow_null=True, help_text="Null if it is not shared.")


class SharedPictureSerializer(serializers.Serializer[Any]):
    url = serializers.SerializerMethodField()
    small_url = serializers.SerializerMethodField()
    caption = serializers.CharField(allow_blank=True)
    width = serializers.IntegerField()
    height = serializers.IntegerField()

    @extend_schema_field(serializers.URLField)
    def get_url(self, picture: Picture) -> str:
        return self._url("shared-picture", picture)

    @extend_schema_field(serializers.URLField)
    def get_small_url(self, picture: Picture) -> str:
        return self._url("shared-picture-small", picture)

    def _url(self, route: str, picture: Picture) -> str:
        link = self.context["view"].kwargs["link"]
        return absolute_url(self.context["request"], reverse(route, args=[link, picture.pk]))


class SharedAwardSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    effect = serializers.CharField(allow_blank=True)


class SharedCardSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="card.name")
    datasheet = serializers.CharField(source="card.datasheet", allow_blank=True)
    lore = serializers.CharField(source="card.lore", allow_blank=True)
    models = serializers.IntegerField(source="card.model_count")
    points = serializers.IntegerField(source="card.points")
    xp = serializers.IntegerField(source="card.xp")
    rank = serializers.CharField(source="card.rank")
    kills = serializers.IntegerField(source="card.kills")
    battles_fought = serializers.IntegerField(source="card.battles_fought")
    crusade_points = serializers.IntegerField(source="card.crusade_points")
    enhancement = serializers.CharField(source="card.enhancement.name", allow_null=True)
    honours = SharedAwardSerializer(source="card.honours", many=True)
    scars = SharedAwardSerializer(source="card.scars", many=True)
    fate = serializers.CharField(source="card.fate", allow_blank=True)
    pictures = SharedPictureSerializer(many=True)


class SharedForceSerializer(serializers.Serializer[Any]):
    page_url = serializers.SerializerMethodField()
    name = serializers.CharField(source="force.name")
    faction = serializers.CharField(source="force.faction", allow_blank=True)
    colour = serializers.CharField(source="force.colour")
    lore = serializers.CharField(source="force.lore", allow_blank=True)
    supply_used = serializers.IntegerField(source="force.supply_used")
    crusade_points = serializers.IntegerField(source="force.crusade_points")
    battle_tally = serializers.IntegerField(source="force.battle_tally")
    wins = serializers.IntegerField(source="force.wins")
    draws = serializers.IntegerField(source="force.draws")
    losses = serializers.IntegerField(source="force.losses")
    pictures = SharedPictureSerializer(many=True)
    cards = SharedCardSerializer(source="serving", many=True)
    fallen = SharedCardSerializer(many=True)

    @extend_schema_field(serializers.URLField)
    def get_page_url(self, shared: SharedForce) -> str:
        return _shared_url(self.context["request"], shared.link)


class SharedLinkViewSet(ViewSet[OrderOfBattle]):
    serializer_class = SharedLinkSerializer

    def get_queryset(self) -> QuerySet[OrderOfBattle]:
        forces = OrderOfBattle.objects.filter(campaign__in=self.actor.campaigns, void=False)
        return forces.select_related("campaign")

    @action(detail=True, url_path="shared-link")
    def shared_link(self, request: Request, pk: UUID) -> Response:
        """The link that shows this force to anyone who has it."""
        return self._link(shared_links.link_of(actor=self.actor, force=self.get_object()))

    @extend_schema(request=None)
    @shared_link.mapping.post
    @write(secret_fields=["shared_url"])
    def share(self, request: Request, pk: UUID) -> Response:
        """Make the link, if the force has none. The campaign must allow `shared_links`."""
        return self._link(shared_links.share(actor=self.actor, force=self.get_object()))

    @extend_schema(responses={204: None})
    @shared_link.mapping.delete
    @write()
    def revoke(self, request: Request, pk: UUID) -> Response:
        shared_links.revoke(actor=self.actor, force=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _link(self, link: str | None) -> Response:
        return self.respond({"shared_url": _shared_url(self.request, link) if link else None})


class SharedForceViewSet(OpenViewSet):
    serializer_class = SharedForceSerializer
    lookup_field = "link"
    lookup_value_converter = "str"

    @extend_schema(parameters=[LINK])
    def retrieve(self, request: Request, link: str) -> Response:
        """What a shared link shows. It needs no token."""
        response = self.respond(shared_links.shared_force(link))
        response["X-Robots-Tag"] = "noindex"
        add_never_cache_headers(response)
        return response
