import pytest

from tests.crusade.club import Club
from tests.factories import SeatFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def club():
    return Club(name="The Long Night")


def test_a_phone_opens_on_two_whole_units_with_tasks_waiting(phones, live_server, club):
    force = club.force(name="The Watch of the Ashen Gate", faction="Adeptus Mechanicus")
    for name in ("Ashen Vanguard", "Brothers of the Gate", "Cinder Rangers"):
        force.add(name=name, datasheet="Skitarii Rangers", xp=17, traits=[1], owed=True)
    club.appoint(force)
    owner = phones(live_server.url, force.row.seat.account)
    owner.open(f"/{force.path}")

    owner.sees("1 of 3")
    second_card = owner.page.locator(".card").nth(1).bounding_box()
    assert second_card["y"] + second_card["height"] <= 844
    owner.check("force-first-screen")

    owner.tap("150 / 1,000 pts")
    assert owner.page.get_by_text("Supply used").bounding_box()["y"] < 844


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_an_empty_xp_bar_is_only_an_outline(phones, live_server, club, scheme):
    force = club.force()
    force.add()
    owner = phones(live_server.url, force.row.seat.account, scheme=scheme)
    owner.open(f"/{force.path}")

    track = owner.page.locator(".xp .track")
    assert track.evaluate("track => getComputedStyle(track).fill") == "none"
    assert track.evaluate("track => getComputedStyle(track).stroke") != "none"
    assert owner.page.locator(".xp .earned").evaluate("bar => bar.getBBox().width") == 0
    owner.check(f"empty-xp-{scheme}")


def test_opponents_are_listed_with_their_player_and_faction(phones, live_server, club):
    club.force(club.officer)
    club.force(SeatFactory(campaign=club.campaign, name="Mara"), name="Rustjaws", faction="Orks")
    officer = phones(live_server.url, club.officer.account)

    officer.open(f"/{club.path}battles/new/")
    officer.sees("Rustjaws (Mara, Orks)", officer.page.get_by_label("Opponent").first)
    officer.open(f"/{club.path}desk/")
    officer.tap("Enter a battle from paper")
    officer.sees("Rustjaws (Mara, Orks)")
    officer.check("who-fought")
