"""A card's stats as they are played, and the stat block that they are worked out from."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers

from crusade.engine.played_stats import Change, PlayedStats, PlayedWeapon
from crusade.services.stat_block_edits import version_of
from warledger.core.stats import (
    CHARACTERISTIC_LENGTH,
    EDITIONS,
    MOST_ABILITIES,
    MOST_KEYWORDS,
    MOST_MODELS,
    MOST_WEAPONS,
    StatBlock,
)
from warledger.web.api import fields
from warledger.web.api.serializers import OverrideSerializer

SOURCES = "`library`, `list` (an imported file’s own) or `player` (edited)."


def _characteristic(**options: Any) -> serializers.CharField:
    return fields.NameField(
        max_length=CHARACTERISTIC_LENGTH, required=False, allow_blank=True, **options
    )


def _names(most: int) -> serializers.ListField:
    return serializers.ListField(child=fields.name(), max_length=most, required=False)


class ModelStatsSerializer(serializers.Serializer[Any]):
    name = fields.name()
    M = _characteristic()
    T = _characteristic()
    Sv = _characteristic()
    W = _characteristic()
    Ld = _characteristic()
    OC = _characteristic()
    invulnerable = _characteristic(help_text="Such as `4+` or `5+ ranged`. Empty if it has none.")


class WeaponProfileSerializer(serializers.Serializer[Any]):
    weapon = fields.name()
    mode = fields.name(
        required=False, allow_blank=True, help_text="Tells apart the profiles of one weapon."
    )
    range = _characteristic()
    A = _characteristic()
    skill = _characteristic()
    S = _characteristic()
    AP = _characteristic()
    D = _characteristic()
    keywords = _names(MOST_KEYWORDS)


class StatBlockEditSerializer(OverrideSerializer):
    edition = serializers.ChoiceField(EDITIONS, required=False, allow_blank=True)
    stats = serializers.ListField(
        child=ModelStatsSerializer(), max_length=MOST_MODELS, required=False
    )
    weapon_profiles = serializers.ListField(
        child=WeaponProfileSerializer(), max_length=MOST_WEAPONS, required=False
    )
    abilities = _names(MOST_ABILITIES)
    version = fields.name(
        required=False, help_text="The version that you read. A stale one is refused."
    )


class StatBlockSerializer(serializers.Serializer[Any]):
    edition = serializers.CharField(allow_blank=True)
    stats_source = serializers.CharField(help_text=SOURCES)
    stats = ModelStatsSerializer(many=True)
    weapon_profiles = WeaponProfileSerializer(many=True)
    abilities = fields.strings()
    version = serializers.CharField()


class StatChangeSerializer(serializers.Serializer[Any]):
    characteristic = serializers.CharField(help_text="Or `keywords` or `abilities`, for a gain.")
    printed = serializers.CharField(allow_blank=True)
    value = serializers.CharField()
    because = fields.strings(help_text="The names of the honours and scars.")


class PlayedModelSerializer(ModelStatsSerializer):
    changes = StatChangeSerializer(many=True)


class PlayedWeaponSerializer(WeaponProfileSerializer):
    count = serializers.IntegerField()
    count_is_estimate = serializers.BooleanField(help_text="The card does not record how many.")
    edition = serializers.CharField(allow_blank=True)
    modified = serializers.BooleanField()
    honour = serializers.CharField(allow_blank=True, help_text="Its modification or relic.")
    changes = StatChangeSerializer(many=True)


class PlayedStatsSerializer(serializers.Serializer[Any]):
    """Describes `played_as_json`, whose keys a card adds to its own."""

    edition = serializers.CharField(read_only=True, allow_blank=True)
    stats_source = serializers.CharField(read_only=True, help_text=SOURCES)
    stats = PlayedModelSerializer(many=True, read_only=True)
    weapon_profiles = PlayedWeaponSerializer(many=True, read_only=True)
    abilities = fields.strings(read_only=True)
    abilities_gained = StatChangeSerializer(many=True, read_only=True)


def played_as_json(played: PlayedStats) -> dict[str, Any]:
    gained = [
        Change("abilities", "", ability.name, (ability.because,))
        for ability in played.abilities
        if ability.because
    ]
    return {
        "edition": played.edition,
        "stats_source": played.source,
        "stats": [
            model.stats.model_dump() | {"changes": _changes(model.changes)}
            for model in played.models
        ],
        "weapon_profiles": [_weapon(weapon, played.edition) for weapon in played.weapons],
        "abilities": [ability.name for ability in played.abilities],
        "abilities_gained": _changes(gained),
    }


def _weapon(weapon: PlayedWeapon, edition: str) -> dict[str, Any]:
    return weapon.profile.model_dump(mode="json") | {
        "count": weapon.count,
        "count_is_estimate": weapon.is_estimate,
        "edition": weapon.profile.edition or edition,
        "modified": weapon.modified,
        "honour": weapon.honour.name if weapon.honour else "",
        "changes": _changes(weapon.changes),
    }


def _changes(changes: Iterable[Change]) -> list[dict[str, Any]]:
    return [change._asdict() | {"because": list(change.because)} for change in changes]


def block_as_json(block: StatBlock) -> Any:
    extras = {"stats_source": block.source, "version": version_of(block)}
    return StatBlockSerializer(dict(block) | extras).data
