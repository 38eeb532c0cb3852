import pytest
from playwright.sync_api import expect

from tests.crusade.club import CHARACTER, Club
from tests.factories import SeatFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("system", ["crusade", "dominatus"])
def test_the_navigation_fits_a_small_phone(phones, live_server, system):
    club = Club(name="The Long Night", system=system)
    SeatFactory.create_batch(13, campaign=club.campaign, account=None)
    officer = phones(live_server.url, club.officer.account, width=360)
    officer.open(f"/{club.path}")

    officer.tap("Desk 1")
    officer.sees("13 players have not joined yet")
    expect(officer.page.locator("#desk-count")).to_have_text("1")
    assert officer.page.locator(".masthead").bounding_box()["height"] < 110
    officer.check(f"desk-first-day-{system}")


def test_the_count_follows_the_desk_even_after_going_back(phones, live_server):
    club = Club(name="The Long Night")
    club.force()
    force = club.force()
    force.add(name="Veterans", xp=6, owed=True)
    force.fight(force.add(keywords=CHARACTER).does(bonus_xp=1))
    officer = phones(live_server.url, club.officer.account, scheme="light")
    count = officer.page.locator("#desk-count")

    officer.open(f"/{club.path}")
    officer.tap("Desk 3")
    officer.sees("3 things to do")
    expect(count).to_have_text("3")
    officer.check("desk-rows")
    officer.tap("Keep it")
    officer.sees("2 things to do")
    expect(count).to_have_text("2")
    officer.page.go_back()
    expect(count).to_have_text("2")


def test_a_count_that_cannot_be_fetched_raises_no_alarm(phones, live_server):
    club = Club()
    club.force()
    officer = phones(live_server.url, club.officer.account)
    officer.open(f"/{club.path}")
    count = officer.page.locator("#desk-count")
    expect(count).to_have_text("1")

    officer.page.route("**/desk/count/", lambda route: route.abort())
    officer.page.evaluate("dispatchEvent(new Event('pageshow'))")
    expect(count).to_be_empty()
    expect(officer.page.locator("#trouble")).to_be_hidden()
