"""The bodies and answers of the endpoints for fixtures, challenges and availability."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from crusade import limits
from crusade.engine.availability import MOST_ABSENCES, Absence
from crusade.models import Fixture
from warledger.web.api import fields


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.UUIDField(), **options)


def _table() -> serializers.IntegerField:
    help_text = "An unplayed fixture with the same table and time moves to another."
    return fields.number(1, limits.FIXTURES, allow_null=True, help_text=help_text)


def _start_time() -> serializers.TimeField:
    help_text = "In the campaign’s time zone."
    return serializers.TimeField(
        required=False, allow_null=True, input_formats=["%H:%M", "%H:%M:%S"], help_text=help_text
    )


class FixtureSerializer(serializers.ModelSerializer[Fixture]):
    page_url = fields.PageUrl()
    kind = serializers.CharField(help_text="`set` by an officer, a `challenge`, or `accepted`.")
    forces = serializers.SerializerMethodField(help_text="In a challenge, the challenger is first.")
    factions = serializers.SerializerMethodField(help_text="In the order of `forces`.")
    table_name = serializers.SerializerMethodField(help_text="Empty unless its table has a name.")
    territory = serializers.UUIDField(source="stake.pk", allow_null=True)
    battle = serializers.UUIDField(source="battle_id", allow_null=True)
    absent = serializers.SerializerMethodField(help_text="The seats that cannot play that day.")

    class Meta:
        model = Fixture
        fields = [
            "id", "page_url", "campaign", "kind", "date", "time", "points_limit", "forces",
            "factions", "table", "table_name", "territory", "battle", "absent",
        ]  # fmt: skip

    @extend_schema_field(_ids())
    def get_forces(self, fixture: Fixture) -> list[str]:
        return [str(force.pk) for force in fixture.forces]

    def get_factions(self, fixture: Fixture) -> list[str]:
        return [force.faction for force in fixture.forces]

    def get_table_name(self, fixture: Fixture) -> str:
        return fixture.campaign.event_day.table_name(fixture.table) if fixture.table else ""

    @extend_schema_field(_ids())
    def get_absent(self, fixture: Fixture) -> list[str]:
        """A stranger to a published campaign is not told who is away."""
        if fixture.campaign_id not in self.context["view"].seated_in:
            return []
        return [str(seat.pk) for seat in fixture.absent]


class ByeSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    force = serializers.UUIDField(source="force_id")


class PairedSerializer(serializers.Serializer[Any]):
    fixtures = FixtureSerializer(many=True, help_text="All that the nights now have.")
    byes = serializers.SerializerMethodField(help_text="The forces left without an opponent.")
    byes_by_date = ByeSerializer(many=True, source="byes")
    not_checked_in = serializers.SerializerMethodField(help_text="The seats left out for that.")
    preview = serializers.CharField(source="digest", help_text="Send it back as `previewed`.")

    @extend_schema_field(_ids())
    def get_byes(self, plan: Any) -> list[str]:
        return [str(bye.force_id) for bye in plan.byes]

    @extend_schema_field(_ids())
    def get_not_checked_in(self, plan: Any) -> list[str]:
        return [str(seat.pk) for seat in plan.not_checked_in]


class NightSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()


class SeasonSerializer(NightSerializer):
    nights = fields.number(1, limits.NIGHTS)
    days_between = fields.number(1, limits.DAYS_BETWEEN, help_text="7 if it is left out.")
    time = _start_time()
    points_limit = fields.number(1, limits.POINTS, allow_null=True)
    again = serializers.BooleanField(
        default=False,
        help_text="Replace the nights’ fixtures, except accepted challenges and played ones.",
    )
    checked_in_only = serializers.BooleanField(
        default=False, help_text="On today’s night, leave out those who have not checked in."
    )


class PairingSerializer(SeasonSerializer):
    previewed = serializers.CharField(
        default="", max_length=64, help_text="A preview’s `preview`. Other pairings are refused."
    )


class InsistingSerializer(NightSerializer):
    insist = serializers.BooleanField(
        default=False, help_text="Even for allies, or a player who is away or has another fixture."
    )


class FixtureSwapSerializer(InsistingSerializer):
    forces = _ids(min_length=2, max_length=2)


class FixtureTermsSerializer(InsistingSerializer):
    time = _start_time()
    points_limit = fields.number(1, limits.POINTS, allow_null=True)
    territory = serializers.UUIDField(source="territory_id", required=False, allow_null=True)


class NewFixtureSerializer(FixtureTermsSerializer):
    forces = _ids(min_length=2, max_length=2)
    table = _table()


class FixtureChangesSerializer(FixtureTermsSerializer):
    date = serializers.DateField(required=False)
    forces = _ids(min_length=2, max_length=2, required=False)
    table = _table()


class NewChallengeSerializer(FixtureTermsSerializer):
    force = serializers.UUIDField()
    opponent = serializers.UUIDField()


class AbsenceSerializer(serializers.Serializer[Any]):
    first = serializers.DateField()
    last = serializers.DateField(required=False, help_text="`first` if it is left out.")

    def validate(self, attrs: dict[str, Any]) -> Absence:
        last = attrs.get("last", attrs["first"])
        if last < attrs["first"]:
            raise serializers.ValidationError("The last day cannot be before the first.")
        return Absence(first=attrs["first"], last=last)


class AvailabilitySerializer(serializers.Serializer[Any]):
    weekdays = serializers.ListField(
        child=fields.number(0, 6),
        max_length=7,
        required=False,
        help_text="Monday is 0. Empty: any day.",
    )
    away = serializers.ListField(
        child=AbsenceSerializer(), max_length=MOST_ABSENCES, required=False
    )


class CalendarSerializer(serializers.Serializer[Any]):
    calendar_url = serializers.URLField(allow_null=True, help_text="Null if the seat has no feed.")
