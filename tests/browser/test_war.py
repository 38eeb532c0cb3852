import pytest

from tests.browser.big_screen import slides
from tests.crusade.war import WarClub

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = ("The Ashen Vigil", "Waaagh! Gorsnik", "Hive Splinter Karkinos", "The Ninth")


def club_of(book, names=NAMES):
    club = WarClub(book, name="The Long Night")
    club.forces = [club.force(name=name) for name in names]
    for force in club.forces:
        force.squad = force.add()
    return club


def show_on_a_screen(phone, club, name):
    phone.page.clock.install()
    assert list(slides(phone, club, f"{name}-screen"))


def test_a_phase_from_the_wars_beginning_to_its_count(phones, live_server):
    club = club_of("nachmund-gauntlet")
    vigil, orks, *_ = club.forces
    officer = phones(live_server.url, club.officer.account)
    officer.open(f"/{club.path}war/")
    officer.check("war-not-begun")
    officer.tap("Begin the war")
    for name, alliance in zip(NAMES, ("Guardians", "Despoilers", "Marauders"), strict=False):
        officer.choose(name, alliance)
    officer.check("war-begin")
    officer.tap("Begin the war")
    officer.sees("The war has begun")
    officer.open(f"/{club.path}map/generate/")
    officer.page.locator("main .primary").click()
    if officer.page.locator("[name=apply]").count():
        officer.page.locator("[name=apply]").click()
    club.api.post(f"{club.path}fixtures/", date=str(club.campaign.today()))
    club.battle(vigil, orks)

    player = phones(live_server.url, vigil.row.seat.account)
    player.open(f"/{club.path}war/")
    player.page.set_viewport_size({"width": 360, "height": 844})
    tabs = player.page.get_by_role("navigation", name="Campaign").get_by_role("link").all()
    assert len({tab.bounding_box()["y"] for tab in tabs}) == 1
    player.page.set_viewport_size({"width": 390, "height": 844})
    player.tap("Decide")
    player.tick("Decisive First Strike")
    player.tick("Tower", player.group("Battle points"))
    player.check("war-decisions")
    player.page.get_by_role("button", name="Decide").dblclick()
    player.sees("Strategic Goal of the Guardians")
    player.check("war")
    player.tap("How they add up")
    player.page.get_by_text("Battle points:").first.click()
    player.check("war-phase")
    player.tap("How the war is won")
    player.check("war-rules")
    show_on_a_screen(player, club, "nachmund")

    officer.open(f"/{club.path}war/")
    officer.tap("End phase 1")
    officer.sees("Decisions that the alliances have yet to make")
    officer.fill("End it anyway", "They have gone home")
    officer.tap("Preview")
    officer.check("war-ending")
    officer.tap("End phase 1")
    officer.sees("Phase 1 has ended")
    player.open(f"/{club.path}war/")
    player.sees("Ended")


@pytest.mark.parametrize("book", ["pariah-nexus", "armageddon"])
def test_a_books_tables_fit_a_phone_and_a_screen(phones, live_server, book):
    club = club_of(book)
    alliances = club.api.get(f"{club.path}war/rules/")["alliances"]
    pairs = zip(club.forces, alliances, strict=False)
    club.declare(members={force.row.pk: alliance["slug"] for force, alliance in pairs})
    club.battle(*club.forces[:2])
    officer = phones(live_server.url, club.officer.account, scheme="light")
    officer.open(f"/{club.path}war/")
    officer.check(book)
    officer.tap("End phase 1")
    officer.check(f"{book}-ending")
    show_on_a_screen(officer, club, book)
