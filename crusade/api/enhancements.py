from typing import Any

from rest_framework import serializers

from crusade.services.enhancements import Listing


class ListedEnhancementSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="enhancement.name")
    detachment = serializers.CharField(source="enhancement.detachment")
    points = serializers.IntegerField(source="enhancement.points")
    upgrade = serializers.BooleanField(
        source="enhancement.upgrade", help_text="It may go on a non-CHARACTER."
    )
    held_by = serializers.SerializerMethodField(help_text="The force’s cards that already have it.")

    def get_held_by(self, listing: Listing) -> list[str]:
        return [str(card.id) for card in listing.held_by]
