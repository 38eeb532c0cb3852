"""An archive keeps its names as they are, and so did the first release. Every file must bear it."""

import io
import json

import openpyxl
import pytest
from django.test import Client
from icalendar import Calendar

from tests.clients import refused, signed_in
from tests.crusade.war import WarClub
from warledger.core.names import UNPRINTABLE
from warledger.models import Campaign

ODD = "Odd\x01\x1b\x7f\ufffe\r\nEND:VEVENT\x85"


@pytest.fixture
def club(db):
    club = WarClub(name="Odd campaign")
    force, rival = club.force(name="Odd force"), club.force(name="Rival")
    force.add(name="Odd unit")
    fixture = {"date": str(club.campaign.today()), "territory": club.territory("Odd ford")}
    club.api.post(f"{club.path}fixtures/add/", fixture, forces=[force.id, rival.id])
    return club


def restore_with(club, odd):
    archive = json.dumps(club.api.get(f"{club.path}archive/"))
    edited = archive.replace("Odd ", json.dumps(odd).strip('"'))
    return Campaign.objects.get(pk=club.api.post("archives/", json.loads(edited))["id"])


@pytest.fixture
def odd_force(club):
    return restore_with(club, ODD).forces.get(name=f"{ODD}force")


def test_a_calendar_has_each_name_on_one_line(club, odd_force):
    address = club.api.post(f"seats/{odd_force.seat_id}/calendar/")["calendar_url"]
    feed = Client().get(address).text
    assert not UNPRINTABLE.search(feed)
    calendar = Calendar.from_ical(feed)
    (event,) = calendar.events
    assert calendar["x-wr-calname"] == "Odd END:VEVENT campaign"
    assert event["summary"] == "Odd END:VEVENT force v Rival"
    assert event["description"].endswith("\nFor Odd END:VEVENT ford")


@pytest.mark.parametrize("extension", ["txt", "csv", "xlsx"])
def test_an_export_has_no_control_character(club, odd_force, extension):
    file = signed_in(club.officer.account).get(f"/forces/{odd_force.pk}/export.{extension}")
    if extension == "xlsx":
        cells = openpyxl.load_workbook(io.BytesIO(file.content)).active.values
        text = " ".join(str(cell) for row in cells for cell in row)
    else:
        text = file.text
    assert "END:VEVENT" in text
    assert not UNPRINTABLE.search(text)


def test_a_null_character_is_refused_before_any_database_sees_it(club):
    with refused("bad-archive"):
        restore_with(club, "Odd\0")
    with refused("bad-house-rules"):
        club.house(scars=[{"name": "Odd\0scar"}])
