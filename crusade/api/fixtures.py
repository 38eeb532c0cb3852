"""Fixtures, challenges, availability and calendar feeds."""

from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade.api import fixture_serializers as bodies
from crusade.api.fixture_serializers import FixtureSerializer, PairedSerializer
from crusade.models import CalendarFeed, Fixture, OrderOfBattle, availability_of
from crusade.services.fixtures import availability, calendars, challenges, edits, pairings, schedule
from warledger.models import Campaign, Seat
from warledger.web.addresses import absolute_url
from warledger.web.api.views import CampaignFilter, Row, SerializerClass, ViewSet
from warledger.web.api.writes import write


class BaseViewSet(ViewSet[Row]):
    serializer_class: SerializerClass = FixtureSerializer

    @cached_property
    def seated_in(self) -> set[UUID]:
        return set(self.actor.seats.values_list("campaign", flat=True))

    def force(self, force_id: UUID) -> OrderOfBattle:
        forces = OrderOfBattle.objects.filter(campaign__in=self.actor.campaigns, void=False)
        return get_object_or_404(forces, pk=force_id)

    def terms(self, serializer_class: SerializerClass) -> dict[str, Any]:
        """The validated body, with its two `forces` as the services name them."""
        body = self.validated_body(serializer_class)
        if "forces" in body:
            body["first"], body["second"] = map(self.force, body.pop("forces"))
        return body

    def respond_with(self, fixture: Fixture, *, created: bool = False) -> Response:
        return self.respond(Fixture.objects.listed().get(pk=fixture.pk), created=created)


class ScheduleViewSet(BaseViewSet[Campaign]):
    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns.filter(system="crusade")

    @extend_schema(responses=FixtureSerializer(many=True))
    @action(detail=True)
    def fixtures(self, request: Request, pk: UUID) -> Response:
        """The campaign’s fixtures, played or not, by date."""
        fixtures = self.get_object().fixtures.without_challenges().listed()
        return self.paginated_response(fixtures, FixtureSerializer)

    @extend_schema(request=bodies.PairingSerializer, responses={201: PairedSerializer})
    @fixtures.mapping.post
    @write()
    def pair(self, request: Request, pk: UUID) -> Response:
        """Pair everyone who is free on a night, or on each night of a season."""
        campaign = self.get_object()
        body = self.validated_body(bodies.PairingSerializer)
        previewed = body.pop("previewed")
        plan = pairings.pair(
            actor=self.actor, campaign=campaign, season=pairings.Season(**body), previewed=previewed
        )
        return self.respond(plan, PairedSerializer, created=True)

    @extend_schema(request=bodies.SeasonSerializer, responses=PairedSerializer)
    @action(detail=True, methods=["post"], url_path="fixtures/preview")
    @write()
    def preview(self, request: Request, pk: UUID) -> Response:
        """What pairing would do. Nothing is stored, so the new fixtures’ ids lead nowhere."""
        campaign = self.get_object()
        season = pairings.Season(**self.validated_body(bodies.SeasonSerializer))
        plan = pairings.preview(actor=self.actor, campaign=campaign, season=season)
        return self.respond(plan, PairedSerializer)

    @extend_schema(request=bodies.NewFixtureSerializer, responses={201: FixtureSerializer})
    @action(detail=True, methods=["post"], url_path="fixtures/add")
    @write()
    def add(self, request: Request, pk: UUID) -> Response:
        campaign = self.get_object()
        terms = self.terms(bodies.NewFixtureSerializer)
        fixture = edits.add(actor=self.actor, campaign=campaign, **terms)
        return self.respond_with(fixture, created=True)

    @extend_schema(request=bodies.FixtureSwapSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="fixtures/swap")
    @write()
    def swap(self, request: Request, pk: UUID) -> Response:
        """Give each of two forces the other’s opponent, or its bye."""
        campaign = self.get_object()
        edits.swap(actor=self.actor, campaign=campaign, **self.terms(bodies.FixtureSwapSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=bodies.NightSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="fixtures/clear")
    @write()
    def clear(self, request: Request, pk: UUID) -> Response:
        """Cancel a night: its byes, and its fixtures that have no battle."""
        campaign = self.get_object()
        night = self.validated_body(bodies.NightSerializer)
        edits.clear(actor=self.actor, campaign=campaign, **night)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=bodies.ByeSerializer(many=True))
    @action(detail=True)
    def byes(self, request: Request, pk: UUID) -> Response:
        return self.paginated_response(schedule.byes(self.get_object()), bodies.ByeSerializer)


class FixtureViewSet(mixins.RetrieveModelMixin, BaseViewSet[Fixture]):
    def get_queryset(self) -> QuerySet[Fixture]:
        fixtures = Fixture.objects.filter(campaign__in=self.actor.campaigns)
        return fixtures.without_challenges().listed()

    @extend_schema(request=bodies.FixtureChangesSerializer)
    @write()
    def partial_update(self, request: Request, pk: UUID) -> Response:
        fixture = self.get_object()
        terms = self.terms(bodies.FixtureChangesSerializer)
        return self.respond_with(edits.change(actor=self.actor, fixture=fixture, **terms))

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        edits.delete(actor=self.actor, fixture=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def start(self, request: Request, pk: UUID) -> Response:
        """Turn it into a battle, which `battle` names. Asking again gives the same one."""
        fixture = self.get_object()
        edits.start(actor=self.actor, fixture=fixture)
        return self.respond_with(fixture)


class ChallengeViewSet(mixins.ListModelMixin, BaseViewSet[Fixture]):
    """Your own challenges, sent and received, and for an officer everyone’s."""

    filterset_class = CampaignFilter

    def get_queryset(self) -> QuerySet[Fixture]:
        seats = self.actor.seats
        own = Q(first__seat__in=seats) | Q(second__seat__in=seats)
        as_officer = Q(campaign__in=seats.filter(is_officer=True).values("campaign"))
        return Fixture.objects.filter(own | as_officer).exclude(kind=Fixture.Kind.SET).listed()

    @extend_schema(request=bodies.NewChallengeSerializer)
    @write()
    def create(self, request: Request) -> Response:
        body = self.validated_body(bodies.NewChallengeSerializer)
        body |= {key: self.force(body[key]) for key in ("force", "opponent")}
        return self.respond_with(challenges.issue(actor=self.actor, **body), created=True)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def accept(self, request: Request, pk: UUID) -> Response:
        """It becomes a fixture, with the same id."""
        return self.respond_with(challenges.accept(actor=self.actor, challenge=self.get_object()))

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    @write()
    def decline(self, request: Request, pk: UUID) -> Response:
        challenges.decline(actor=self.actor, challenge=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        """Withdraw it."""
        challenges.withdraw(actor=self.actor, challenge=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class SeatScheduleViewSet(ViewSet[Seat]):
    def get_queryset(self) -> QuerySet[Seat]:
        campaigns = self.actor.campaigns.filter(system="crusade")
        return Seat.objects.filter(campaign__in=campaigns, removed=False).select_related("campaign")

    @extend_schema(responses=bodies.AvailabilitySerializer)
    @action(detail=True, url_path="availability")
    def read_availability(self, request: Request, pk: UUID) -> Response:
        seat = self.get_object()
        self.role_in(seat.campaign).require_seat()
        return self.respond(availability_of(seat), bodies.AvailabilitySerializer)

    @extend_schema(request=bodies.AvailabilitySerializer, responses=bodies.AvailabilitySerializer)
    @read_availability.mapping.patch
    @write()
    def change_availability(self, request: Request, pk: UUID) -> Response:
        """Each list that is sent replaces the stored one."""
        seat = self.get_object()
        body = self.validated_body(bodies.AvailabilitySerializer)
        changed = availability.change(
            actor=self.actor,
            seat=seat,
            weekdays=body.get("weekdays"),
            add=body.get("away", ()),
            remove=availability_of(seat).away if "away" in body else (),
        )
        return self.respond(changed, bodies.AvailabilitySerializer)

    @extend_schema(responses=bodies.CalendarSerializer)
    @action(detail=True)
    def calendar(self, request: Request, pk: UUID) -> Response:
        """The private address of the seat’s iCalendar feed."""
        return self._address(calendars.feed_of(actor=self.actor, seat=self.get_object()))

    @extend_schema(request=None, responses=bodies.CalendarSerializer)
    @calendar.mapping.post
    @write(secret_fields=["calendar_url"])
    def open_calendar(self, request: Request, pk: UUID) -> Response:
        """Make the feed, if the seat has none."""
        return self._address(calendars.open_feed(actor=self.actor, seat=self.get_object()))

    @extend_schema(responses={204: None})
    @calendar.mapping.delete
    @write()
    def revoke_calendar(self, request: Request, pk: UUID) -> Response:
        calendars.revoke(actor=self.actor, seat=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _address(self, feed: CalendarFeed | None) -> Response:
        address = None
        if feed:
            path = reverse("calendar-feed", args=[calendars.token_of(feed)])
            address = absolute_url(self.request, path)
        return self.respond({"calendar_url": address}, bodies.CalendarSerializer)
