import json
import logging
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from tests.clients import is_private
from tests.factories import SeatFactory
from warledger.hosting.logs import Redacting


def address_of(club, force):
    return club.api.post(f"seats/{force.row.seat_id}/calendar/")["calendar_url"]


def calendar_at(address):
    return Calendar.from_ical(Client().get(address).content)


def test_a_feed_keeps_the_clubs_clock_across_a_change_to_summer_time(club, force):
    club.api.patch(club.path, time_zone="Europe/London")
    name = "Orks; a,b\\ END:VEVENT <b>Ωμέγα</b> " + "waaagh" * 9
    club.force(name=name)
    year = club.campaign.today().year + 1
    season = {"date": f"{year}-03-20", "nights": 2, "days_between": 14, "time": "19:00"}
    club.api.post(f"{club.path}fixtures/", season)
    club.api.post(f"{club.path}fixtures/", date=f"{year}-05-01")

    address = address_of(club, force)
    calendar = calendar_at(address)
    winter, summer, all_day = calendar.events
    assert winter.start == datetime(year, 3, 20, 19, tzinfo=UTC)
    assert summer.start == datetime(year, 4, 3, 18, tzinfo=UTC)
    assert (all_day.start, all_day.duration) == (date(year, 5, 1), timedelta(days=1))
    assert winter["summary"] == f"{force.name} v {name}"
    # An app without a list of zones goes by the feed's own description of this one.
    (zone,) = calendar.timezones
    described = datetime(year, 4, 3, 19, tzinfo=zone.to_tz(lookup_tzid=False))
    assert described.utcoffset() == timedelta(hours=1)
    assert is_private(Client().get(address))

    club.api.patch(f"fixtures/{winter['uid']}/", date=f"{year}-03-21")
    moved, *_ = calendar_at(address).events
    assert (moved["uid"], moved.start.day) == (winter["uid"], 21)


@pytest.mark.parametrize(
    ("method", "step"), [("delete", "calendar/"), ("delete", ""), ("post", "new-link/")]
)
def test_a_feed_dies_when_it_is_revoked_or_its_seat_is_shut(club, method, step):
    force = club.force(SeatFactory(campaign=club.campaign, account=None))
    address = address_of(club, force)
    assert address_of(club, force) == address
    assert calendar_at(address).events == []
    club.force()
    club.api.post(f"{club.path}fixtures/", date=str(club.campaign.today()), time="00:00")
    assert calendar_at(address).events[0].duration == timedelta(hours=3)
    club.api.call(method, f"seats/{force.row.seat_id}/{step}")
    assert Client().get(address).status_code == 404


def test_a_feeds_address_is_in_no_archive_or_log(club, force):
    address = address_of(club, force)
    feed_id, signature = address.split("/")[-2].split("~")
    archive = json.dumps(club.api.get(f"{club.path}archive/")).replace("-", "")
    assert feed_id not in archive
    assert signature not in Redacting().format(logging.makeLogRecord({"msg": f"GET {address}"}))
