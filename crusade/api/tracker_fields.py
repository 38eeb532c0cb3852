from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from crusade.engine import tracker_values
from crusade.models import CrusadeCard, OrderOfBattle


@extend_schema_field({"type": "object", "additionalProperties": {}})
class TrackersField(serializers.ReadOnlyField):
    def __init__(self) -> None:
        super().__init__(
            source="*",
            help_text="Each tracker that is set, by its id: true, an option, a list of options, "
            "a card’s id, or a list of records.",
        )

    def to_representation(self, value: OrderOfBattle | CrusadeCard) -> dict[str, Any]:
        if not value.trackers:
            return {}
        force = value.force if isinstance(value, CrusadeCard) else value
        return tracker_values.all_plain(value.trackers, force.rules)
