"""A campaign's tables, clock, announcements and check-in."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.event_day.services import announcements, check_ins, clock, tables
from warledger.models import Campaign, Seat
from warledger.models.event_day import MOST_TABLES
from warledger.web.addresses import absolute_url
from warledger.web.api import fields
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


class ClockSerializer(serializers.Serializer[Any]):
    label = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    running = serializers.BooleanField(help_text="False while it is paused.")
    seconds_left = serializers.IntegerField(help_text="As of this answer. Count down from it.")


class AnnouncementSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    text = fields.NameField(max_length=announcements.LENGTH)
    posted = serializers.DateTimeField(read_only=True)


class EventDaySerializer(serializers.Serializer[Campaign]):
    date = serializers.DateField(source="today", help_text="Today, where the club plays.")
    tables = fields.strings(source="event_day.tables", help_text="Their names, from table 1.")
    clock = ClockSerializer(source="event_day.clock", allow_null=True)
    announcements = AnnouncementSerializer(source="event_day.announcements", many=True)
    check_in_open = serializers.BooleanField(source="check_in_is_open")
    check_in_url = serializers.SerializerMethodField(help_text="What the QR code holds.")

    @extend_schema_field(serializers.URLField())
    def get_check_in_url(self, campaign: Campaign) -> str:
        return absolute_url(self.context["request"], reverse("check-in", args=[campaign.pk]))


class CheckInSerializer(serializers.Serializer[Seat]):
    seat = serializers.UUIDField(source="pk")
    name = serializers.CharField()
    checked_in = serializers.BooleanField(source="is_checked_in")


class TableNamesSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=fields.name(), max_length=MOST_TABLES)


class StartClockSerializer(serializers.Serializer[Any]):
    minutes = fields.number(1, clock.MOST_MINUTES, required=True)
    label = fields.optional_name()  # type: ignore[assignment]


class AddTimeSerializer(serializers.Serializer[Any]):
    minutes = fields.number(
        -clock.MOST_MINUTES, clock.MOST_MINUTES, required=True, help_text="Negative takes time off."
    )


class EventDayViewSet(ViewSet[Campaign]):
    serializer_class = EventDaySerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns

    def _change(self, service: Callable[..., Campaign], **details: Any) -> Response:
        return self.respond(service(actor=self.actor, campaign=self.get_object(), **details))

    def _officers_body(self, serializer_class: Any) -> dict[str, Any]:
        self.role_in(self.get_object()).require_officer()
        return self.validated_body(serializer_class)

    @action(detail=True, url_path="event-day")
    def event_day(self, request: Request, pk: UUID) -> Response:
        """The tables’ names, the round clock, the announcements, and whether check-in is open."""
        return self.respond(self.get_object())

    @extend_schema(request=TableNamesSerializer)
    @action(detail=True, methods=["put"], url_path="event-day/tables")
    @write()
    def name_tables(self, request: Request, pk: UUID) -> Response:
        return self._change(tables.name, **self._officers_body(TableNamesSerializer))

    @extend_schema(request=StartClockSerializer)
    @action(detail=True, methods=["post"], url_path="event-day/clock/start")
    @write()
    def start_clock(self, request: Request, pk: UUID) -> Response:
        return self._change(clock.start, **self._officers_body(StartClockSerializer))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="event-day/clock/pause")
    @write()
    def pause_clock(self, request: Request, pk: UUID) -> Response:
        return self._change(clock.pause)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="event-day/clock/resume")
    @write()
    def resume_clock(self, request: Request, pk: UUID) -> Response:
        return self._change(clock.resume)

    @extend_schema(request=AddTimeSerializer)
    @action(detail=True, methods=["post"], url_path="event-day/clock/add")
    @write()
    def add_time(self, request: Request, pk: UUID) -> Response:
        return self._change(clock.add_time, **self._officers_body(AddTimeSerializer))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="event-day/clock/stop")
    @write()
    def stop_clock(self, request: Request, pk: UUID) -> Response:
        return self._change(clock.stop)

    @extend_schema(request=AnnouncementSerializer, responses={201: AnnouncementSerializer})
    @action(detail=True, methods=["post"], url_path="event-day/announcements")
    @write()
    def announce(self, request: Request, pk: UUID) -> Response:
        body = self._officers_body(AnnouncementSerializer)
        posted = announcements.post(actor=self.actor, campaign=self.get_object(), **body)
        return self.respond(posted, AnnouncementSerializer, created=True)

    @action(
        detail=True, methods=["delete"], url_path="event-day/announcements/<uuid:announcement_id>"
    )
    @write()
    def withdraw(self, request: Request, pk: UUID, announcement_id: UUID) -> Response:
        campaign = self.get_object()
        announcements.withdraw(actor=self.actor, campaign=campaign, announcement_id=announcement_id)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="event-day/check-in/open")
    @write()
    def open_check_in(self, request: Request, pk: UUID) -> Response:
        """Let players check themselves in, until the end of the day."""
        return self._change(check_ins.set_open, is_open=True)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="event-day/check-in/close")
    @write()
    def close_check_in(self, request: Request, pk: UUID) -> Response:
        return self._change(check_ins.set_open, is_open=False)

    @extend_schema(responses=CheckInSerializer(many=True))
    @action(detail=True, url_path="event-day/check-ins")
    def attendance(self, request: Request, pk: UUID) -> Response:
        """For an officer: every seat, with the missing ones first."""
        campaign = self.get_object()
        self.role_in(campaign).require_officer()
        present, missing = check_ins.attendance(campaign)
        return self.paginated_response(missing + present, CheckInSerializer)


class CheckInViewSet(ViewSet[Seat]):
    serializer_class = CheckInSerializer

    def get_queryset(self) -> QuerySet[Seat]:
        return Seat.objects.filter(campaign__in=self.actor.campaigns).select_related("campaign")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="check-in")
    @write()
    def check_in(self, request: Request, pk: UUID) -> Response:
        """For today. An officer can do it while check-in is closed."""
        seat = self.get_object()
        return self.respond(check_ins.set_checked_in(actor=self.actor, seat=seat, checked_in=True))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="check-out")
    @write()
    def check_out(self, request: Request, pk: UUID) -> Response:
        seat = self.get_object()
        return self.respond(check_ins.set_checked_in(actor=self.actor, seat=seat, checked_in=False))
