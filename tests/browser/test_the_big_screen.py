"""The big screen from across a hall, and the certificates on paper."""

import pytest

from tests.browser.big_screen import slides
from tests.browser.test_paper import LONG_NAME, printed
from tests.dominatus.event import Event
from warledger.models import Seat

pytestmark = pytest.mark.django_db(transaction=True)

WIDEST = "W" * 100


def test_64_tables_come_round_whole_and_legible(phones, live_server):
    event = Event(128, name="The Armageddon Open")
    event.begin("the-mannheim-gap")
    event.report(event.pair()["games"][0], winner=None)
    Seat.objects.filter(pk__in=event.seats[20:22]).update(name=LONG_NAME)
    Seat.objects.filter(pk=event.seats[40]).update(name=WIDEST)
    event.campaign.players.update(faction="Adeptus Mechanicus")
    event.api.post(f"{event.path}event-day/clock/start/", minutes=150, label="Round 1")
    event.api.post(f"{event.path}event-day/announcements/", text="Lunch is at one.")
    screen = phones(live_server.url, event.officer.account)
    screen.page.clock.install()

    tables = []
    for page in slides(screen, event, "screen"):
        screen.sees("Lunch is at one.")
        assert page.get_by_role("timer").is_visible()
        if page.locator("h1").inner_text() == "Round 1":
            tables += page.locator("td:first-child p:first-child").all_inner_texts()
    assert tables == [str(number) for number in range(1, 65)]


def test_the_clock_stays_in_view_while_the_server_is_away(phones, live_server):
    event = Event(4)
    event.begin()
    event.pair()
    event.api.post(f"{event.path}event-day/clock/start/", minutes=150)
    screen = phones(live_server.url, event.officer.account)
    screen.page.set_viewport_size({"width": 1920, "height": 1080})
    screen.page.clock.install()
    screen.open(f"/{event.path}screen/")

    screen.context.set_offline(True)
    screen.page.clock.run_for(11_000)
    warning = screen.page.get_by_role("alert")
    screen.sees("out of reach", warning)
    clock = screen.page.get_by_role("timer").bounding_box()
    assert warning.bounding_box()["y"] > clock["y"] + clock["height"]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_certificate_takes_one_page(phones, live_server, paper):
    event = Event(2, name="The Armageddon Open")
    short, long = event.seats
    Seat.objects.filter(pk=long).update(name=WIDEST)
    prizes = [(short, "Best Painted", "For the rust."), (long, WIDEST, WIDEST * 2)]
    for seat, title, citation in [*prizes, (short, "W" * 30, WIDEST * 2)]:
        event.api.post("prizes/", campaign=event.id, seat=seat, title=title, citation=citation)
    officer = phones(live_server.url, event.officer.account)

    pages = printed(officer, f"/{event.path}awards/certificates/", "certificates", paper)
    assert len(pages) == 3
    assert "Best Painted" in pages[0]
    officer.check("certificates")
