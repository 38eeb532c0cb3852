from functools import cached_property
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.models import Campaign, Picture
from warledger.pictures import services
from warledger.pictures.api.serializers import (
    CaptionSerializer,
    NewPictureSerializer,
    PictureSerializer,
)
from warledger.pictures.photos import Photo, read_photo
from warledger.web.api.views import CampaignFilter, ViewSet
from warledger.web.api.writes import write


def _read_upload(view: "SubjectPicturesViewSet") -> dict[str, Any]:
    services.require_may_add(view.actor.role_in(view.campaign), view.kind, view.kwargs["pk"])
    body = view.validated_body(NewPictureSerializer)
    return {"photo": read_photo(body["file"]), "caption": body["caption"]}


class SubjectPicturesViewSet(ViewSet[Any]):
    """Adds pictures to one kind of subject. A subclass gives the subjects as its queryset."""

    serializer_class = PictureSerializer
    kind: str

    def campaign_of(self, subject: Any) -> Campaign:
        campaign: Campaign = subject.campaign
        return campaign

    @cached_property
    def campaign(self) -> Campaign:
        return self.campaign_of(self.get_object())

    @extend_schema(request=NewPictureSerializer, responses={201: PictureSerializer})
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    @write(prepare=_read_upload)
    def pictures(self, request: Request, pk: UUID, photo: Photo, caption: str) -> Response:
        """Add a picture. It is turned upright and resized, and its metadata is removed."""
        picture = services.add(
            actor=self.actor,
            campaign=self.campaign,
            kind=self.kind,
            subject_id=pk,
            photo=photo,
            caption=caption,
        )
        return self.respond(picture, created=True)


class CampaignPicturesViewSet(SubjectPicturesViewSet):
    kind = Picture.Kind.CAMPAIGN

    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns

    def campaign_of(self, subject: Campaign) -> Campaign:
        return subject


class PictureFilter(CampaignFilter):
    kind = django_filters.ChoiceFilter(choices=Picture.Kind.choices)
    subject = django_filters.UUIDFilter()


class PictureViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Picture]):
    serializer_class = PictureSerializer
    filterset_class = PictureFilter

    def get_queryset(self) -> QuerySet[Picture]:
        return Picture.objects.filter(campaign__in=self.actor.campaigns)

    @extend_schema(request=CaptionSerializer)
    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        picture = self.get_object()
        body = self.validated_body(CaptionSerializer)
        return self.respond(services.set_caption(actor=self.actor, picture=picture, **body))

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        """Remove the picture for good."""
        services.remove(actor=self.actor, picture=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)
