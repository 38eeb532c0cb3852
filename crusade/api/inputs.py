"""Request bodies, and the engine's values that they stand for."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel
from rest_framework import serializers

from crusade import limits
from crusade.engine import facts
from crusade.engine.tables import DIE_FACES
from warledger.web.api import fields
from warledger.web.api.serializers import CorrectableSerializer

Model = TypeVar("Model", bound=BaseModel)


def build(model: type[Model], body: Mapping[str, Any]) -> Model:
    """An engine value from the keys that it takes.

    One serializer serves several kinds of value, so only the kind knows which keys are required.
    """
    required = [key for key, field in model.model_fields.items() if field.is_required()]
    missing = {key: "This field is required." for key in required if key not in body}
    if missing:
        raise serializers.ValidationError(missing, code="required")
    return model.model_validate({key: body[key] for key in model.model_fields if key in body})


def die(**options: Any) -> serializers.IntegerField:
    return fields.number(1, DIE_FACES, allow_null=True, **options)


def names() -> serializers.ListField:
    return serializers.ListField(child=fields.name(), max_length=limits.LIST_LENGTH, required=False)


def weapon_counts() -> serializers.DictField:
    return serializers.DictField(
        child=fields.number(1, limits.COUNT),
        required=False,
        help_text="How many the unit carries, by the weapon’s name. Empty if unknown.",
    )


def swaps() -> serializers.DictField:
    return serializers.DictField(
        child=fields.number(0, limits.COUNT),
        required=False,
        help_text="How often each of its datasheet’s swaps is taken in all, by the swap’s id.",
    )


def card_id() -> serializers.UUIDField:
    return serializers.UUIDField(required=False, allow_null=True)


def crusade_points() -> serializers.IntegerField:
    return fields.number(-limits.COUNT, limits.COUNT, allow_null=True)


def detachment_points() -> serializers.ListField:
    return serializers.ListField(
        child=fields.number(0, 9),
        max_length=6,
        required=False,
        help_text="Each detachment’s cost, in 11th edition.",
    )


class ConsequenceSerializer(serializers.Serializer[Any]):
    """What a failed test costs: a scar by name, by `scar_roll` or by the app’s roll, or a Blow."""

    consequence = serializers.ChoiceField(
        ["scar", "devastating-blow"], required=False, allow_null=True
    )
    scar = fields.name(required=False, allow_null=True)
    scar_roll = die()
    scar_table = fields.name(
        required=False, allow_null=True, help_text="A pack’s table, to roll on in the core’s place."
    )
    core_roll = die(help_text="The second die, if `scar_table` defers to the core table.")
    honour = serializers.UUIDField(
        required=False, allow_null=True, help_text="The honour lost to a Devastating Blow."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        kind = attrs.get("consequence")
        if attrs.get("core_roll") and not (attrs.get("scar_table") and attrs.get("scar_roll")):
            raise serializers.ValidationError({"core_roll": "Give scar_table and scar_roll too."})
        takes_scar = kind == "scar" or any(map(attrs.get, ("scar", "scar_roll", "scar_table")))
        takes_blow = kind == "devastating-blow" or attrs.get("honour")
        if takes_scar and takes_blow:
            raise serializers.ValidationError("Take a scar or a Devastating Blow, not both.")
        if takes_scar:
            attrs["consequence"] = facts.BattleScar(
                scar=attrs.get("scar"),
                roll=attrs.get("scar_roll"),
                table=attrs.get("scar_table"),
                core_roll=attrs.get("core_roll"),
            )
        elif takes_blow:
            attrs["consequence"] = facts.DevastatingBlow(honour=attrs.get("honour"))
        return attrs


class AdjustmentSerializer(CorrectableSerializer):
    reason = fields.reason()
    counters = serializers.DictField(
        child=fields.number(-limits.COUNT, limits.COUNT),
        required=False,
        help_text="Changes, by the counter’s id.",
    )
