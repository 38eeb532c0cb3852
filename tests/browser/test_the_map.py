"""An officer generates a map on a phone, and steps through its history."""

from crusade.models import Territory
from tests.crusade.war import WarClub


def test_an_officer_generates_a_map_and_steps_through_its_history(phones, live_server):
    club = WarClub()
    red, blue = club.enlist("", "")
    phone = phones(live_server.url, club.officer.account)
    phone.open(f"/{club.path}map/")
    phone.tap("Generate")
    phone.fill("Territories", 60)
    phone.tick("home ground")
    phone.tap("Preview")
    phone.tap("Try another")
    phone.sees("The new map")
    phone.check("map-generator")
    phone.tap("Use this map")
    phone.sees("The map is ready")

    prize = Territory.objects.filter(holder=None).first()
    club.battle(red, blue, territory=str(prize.pk))
    phone.page.reload()
    phone.tap("From the start")
    phone.tap("Later")
    phone.sees(f"{red.name} won, and took {prize}.")
    phone.check("map-history")

    phone.tap(f"{prize}: {red.name}", within=phone.group("The map"))
    phone.page.wait_for_url(f"**/{prize.pk}/")
