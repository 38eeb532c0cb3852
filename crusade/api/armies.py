"""A battle's sides and units. They have one shape, so that what is read can be sent back."""

from typing import Any

from rest_framework import serializers

from crusade import limits
from crusade.api import inputs
from crusade.api.history import FlagSerializer, LineSerializer, secrecy_in
from crusade.engine import facts
from crusade.engine.facts import RESULT_NAMES
from crusade.models import BattleSide
from crusade.services.battles.report_dice import UnitInput
from crusade.services.secrecy import without_agendas
from warledger.rosters import MAX_UNITS
from warledger.web.api import fields


def result() -> serializers.ChoiceField:
    return serializers.ChoiceField(list(RESULT_NAMES))


def victory_points() -> serializers.IntegerField:
    return fields.number(0, limits.COUNT, allow_null=True)


def insist() -> serializers.BooleanField:
    return serializers.BooleanField(
        required=False,
        help_text="Confirms an unlikely date, or a result that goes against the score.",
    )


def enemy_broken() -> serializers.ChoiceField:
    return serializers.ChoiceField(
        ["half", "all"],
        required=False,
        allow_null=True,
        help_text="For Mass Destruction: enemy units destroyed or Below Half-strength.",
    )


class FieldedUnitSerializer(serializers.Serializer[Any]):
    card = serializers.UUIDField()
    attached_to = inputs.card_id()
    carries = inputs.card_id()


class OutOfActionSerializer(inputs.ConsequenceSerializer):
    roll = inputs.die()
    passed = serializers.BooleanField(read_only=True)
    by_app = serializers.BooleanField(read_only=True)


class UnitReportSerializer(FieldedUnitSerializer):
    kills = fields.number(0, limits.COUNT)
    destroyed = serializers.BooleanField(required=False)
    marked = serializers.BooleanField(required=False)
    bonus_xp = fields.number(0, limits.COUNT)
    agendas = serializers.DictField(
        child=serializers.DictField(child=fields.number(0, limits.COUNT)),
        required=False,
        help_text='Counts by Agenda and tally, as in `{"headhunters": {"characters": 1}}`.',
    )
    out_of_action = OutOfActionSerializer(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> UnitInput:
        test = attrs.get("out_of_action") or {}
        if test:
            attrs.setdefault("destroyed", True)
        if test and not attrs["destroyed"]:
            raise serializers.ValidationError("Only a destroyed unit takes an Out of Action test.")
        return inputs.build(UnitInput, attrs | test)

    def to_representation(self, unit: facts.UnitReport) -> dict[str, Any]:
        return super().to_representation(dict(unit) | {"out_of_action": _out_of_action(unit)})


def _out_of_action(unit: facts.UnitReport) -> dict[str, Any] | None:
    """The unit's test and its consequence, as the one object that a client sends."""
    if unit.test is None:
        return None
    test = unit.test.model_dump()
    match unit.consequence:
        case facts.BattleScar(kind=kind, scar=scar, roll=roll, table=table, core_roll=core_roll):
            test |= {"consequence": kind, "scar": scar, "scar_roll": roll}
            test |= {"scar_table": table, "core_roll": core_roll}
        case facts.DevastatingBlow(kind=kind, honour=honour):
            test |= {"consequence": kind, "honour": honour}
    return test


def units(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(
        child=UnitReportSerializer(), required=False, max_length=MAX_UNITS, **kwargs
    )


class SideInputSerializer(serializers.Serializer[Any]):
    force = serializers.UUIDField(required=False, allow_null=True)
    guest = fields.optional_name()
    result = result()
    victory_points = victory_points()
    crusade_points = inputs.crusade_points()
    warlord = inputs.card_id()
    detachment = fields.optional_name()
    detachment_points = inputs.detachment_points()
    team = fields.number(
        1, limits.SIDES, allow_null=True, help_text="Sides that share one are allies."
    )
    bonus_to = inputs.card_id()
    agendas = inputs.names()
    blessings = inputs.names()
    enemy_broken = enemy_broken()
    units = units(allow_null=True, help_text="Leave out to let the force’s player report later.")


class SideLineSerializer(LineSerializer):
    card = serializers.UUIDField(allow_null=True)


class SideSerializer(SideInputSerializer):
    id = serializers.UUIDField()
    battle = serializers.UUIDField()
    name = serializers.CharField()
    result = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    muster = FieldedUnitSerializer(many=True, allow_null=True)
    agendas_secret = serializers.BooleanField()
    blessings_due = serializers.BooleanField(help_text="It became the Underdog after its orders.")
    calls_off = serializers.BooleanField(help_text="Its player has asked to call the battle off.")
    reported = serializers.BooleanField()
    agrees = serializers.BooleanField(allow_null=True)
    dispute = serializers.CharField(allow_blank=True)
    story = serializers.CharField(allow_blank=True)
    version = serializers.IntegerField()
    lines = SideLineSerializer(many=True)
    flags = FlagSerializer(many=True)

    def to_representation(self, side: BattleSide) -> dict[str, Any]:
        muster = side.muster
        half = side.half
        orders = muster.orders if muster else None
        secrecy = secrecy_in(self.context, side.battle.campaign)
        secret = secrecy.hides(side)
        if half and secret:
            half = without_agendas(half)
        return super().to_representation(
            {
                "id": side.pk,
                "battle": side.battle_id,
                "force": side.force_id,
                "guest": "" if side.force_id else side.name,
                "name": side.name,
                "result": side.result or None,
                "victory_points": side.victory_points,
                "crusade_points": orders.crusade_points if orders else side.stated_crusade_points,
                "warlord": muster.warlord if muster else None,
                "detachment": muster.detachment if muster else "",
                "detachment_points": muster.detachment_points if muster else [],
                "team": side.team,
                "bonus_to": half.bonus_to if half else None,
                "story": side.story,
                "version": side.version,
                "muster": muster.units if muster else None,
                "agendas": orders.agendas if orders and not secret else [],
                "agendas_secret": secret,
                "blessings": orders.blessings if orders else [],
                "enemy_broken": half.enemy_broken if half else None,
                "units": half.units if half else None,
                "blessings_due": side.blessings_due and not side.reported,
                "calls_off": side.calls_off and not side.battle.recorded,
                "reported": side.reported,
                "agrees": side.agrees,
                "dispute": secrecy.dispute(side),
                "lines": secrecy.lines(side.history),
                "flags": side.flags,
            }
        )
