from typing import Any, cast
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from warledger.models import CAPTION_LENGTH, Campaign, Picture
from warledger.pictures import services
from warledger.web.addresses import absolute_url
from warledger.web.api import fields


class PictureSerializer(serializers.ModelSerializer[Picture]):
    url = fields.PageUrl()
    small_url = serializers.SerializerMethodField()

    class Meta:
        model = Picture
        fields = [
            "id", "url", "small_url", "campaign", "kind", "subject", "caption", "content_type",
            "width", "height", "size", "created",
        ]  # fmt: skip

    @extend_schema_field(OpenApiTypes.URI)
    def get_small_url(self, picture: Picture) -> str:
        return absolute_url(self.context["request"], picture.small_url)


class CaptionSerializer(serializers.Serializer[Any]):
    caption = fields.NameField(max_length=CAPTION_LENGTH, allow_blank=True)


class NewPictureSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A JPEG, PNG or WebP.")
    caption = fields.NameField(max_length=CAPTION_LENGTH, allow_blank=True, default="")


@extend_schema_field(PictureSerializer(many=True))
class PicturesField(serializers.ReadOnlyField):
    """A resource's pictures, oldest first. Its `source` is the resource's campaign."""

    def __init__(self, kind: str, source: str) -> None:
        super().__init__(source=source)
        self.kind = kind
        self.by_campaign: dict[UUID, dict[UUID, list[Picture]]] = {}

    def get_attribute(self, row: Any) -> list[Picture]:
        campaign = cast(Campaign, super().get_attribute(row))
        if self.parent is self.root:
            return services.pictures_of(campaign, self.kind, row.pk)
        # One query serves all of a campaign's rows in a list.
        if campaign.pk not in self.by_campaign:
            self.by_campaign[campaign.pk] = services.by_subject(campaign, self.kind)
        return self.by_campaign[campaign.pk].get(row.pk, [])

    def to_representation(self, pictures: list[Picture]) -> Any:
        return PictureSerializer(pictures, many=True, context=self.context).data if pictures else []
