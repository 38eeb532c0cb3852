"""A Crusade report on a phone whose signal comes and goes."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_no_signal import origin, signal  # noqa: F401
from tests.crusade.club import CHARACTER, Club


class Evening:
    def __init__(self, phones, address):
        self.club = Club()
        self.force = self.club.force(name="The Lantern Host")
        self.hero = self.force.add(name="Captain Vael", keywords=CHARACTER)
        side, _ = self.club.plan(self.force, "Visiting Orks")
        self.force.api.put(f"{side}muster/", units=[self.hero.does()], warlord=self.hero.id)
        self.url = f"/{side}report/"
        self.phone = phones(address, self.force.row.seat.account)
        self.phone.open(self.url)


@pytest.fixture
def evening(phones, live_server, origin):  # noqa: F811
    # Loopback counts as HTTPS, so the service worker runs. `origin` has static files cached.
    return Evening(phones, live_server.url)


def test_a_report_confirmed_with_no_signal_is_kept_and_sent(evening, signal):  # noqa: F811
    phone = evening.phone
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.page.wait_for_load_state("networkidle")
    signal.lost = True
    phone.fill("Kills", 3)
    phone.page.reload()
    expect(phone.page.get_by_label("Kills")).to_have_value("3")
    expect(phone.page.locator("#totals")).to_be_hidden()
    signal.lost = False
    phone.open(evening.url)
    expect(phone.page.get_by_text("1 Dealers of Death")).to_be_visible()
    phone.page.wait_for_load_state("networkidle")

    signal.lost = True
    phone.tick("Victory")
    phone.fill("Kills", 6)
    phone.tap("Confirm")
    phone.sees("Your report is kept on this phone")
    phone.check("report-unsent")
    phone.page.reload()
    phone.sees("Your report is kept on this phone")
    phone.page.goto("about:blank")
    assert evening.force.battle_tally == 0

    signal.lost = False
    phone.open(f"/{evening.club.path}")
    phone.sees("Your report has reached the server")
    assert (evening.force.wins, evening.hero.xp) == (1, 3)
    assert phone.page.evaluate("localStorage.length") == 0


def test_a_hidden_die_does_not_block_and_a_doubt_is_shown(evening, signal):  # noqa: F811
    phone = evening.phone
    phone.tick("Victory")
    phone.fill("Your VP", 10)
    phone.fill("Their VP", 45)
    phone.tick("Destroyed")
    phone.tick("1", phone.group("Out of Action: Captain Vael"))
    phone.page.get_by_label("Destroyed").uncheck()
    expect(phone.page.get_by_text("Out of Action tests")).to_be_hidden()
    signal.lost = True
    phone.tap("Confirm")
    phone.sees("Your report is kept on this phone")
    signal.lost = False
    phone.sees("won with 10 VP to 45")
    phone.check("report-queried")
    phone.tick("Yes, that is right")
    phone.tap("Confirm")
    phone.sees("Battle reported. Your Crusade cards are up to date.")
    assert (evening.force.wins, evening.hero.battles_survived) == (1, 1)


def test_a_confirm_whose_answer_is_lost_still_ends_on_the_receipt(evening):
    phone = evening.phone

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.page.wait_for_load_state("networkidle")
    phone.tick("Victory")
    phone.sees("Draft saved")
    phone.context.route(f"**{evening.url}", lose_the_answer, times=1)
    phone.tap("Confirm")
    phone.sees("Your report is kept on this phone")
    phone.sees("What The Lantern Host gained")
    assert (evening.force.battle_tally, phone.page.evaluate("localStorage.length")) == (1, 0)


def test_double_taps_and_back_give_one_report_and_one_honour(evening):
    phone = evening.phone
    phone.tick("Victory")
    phone.fill("Kills", 45)
    phone.page.get_by_role("button", name="Confirm").dblclick()
    phone.sees("It has two Battle Honours to take")
    phone.page.get_by_role("button", name="Roll a trait for me").first.dblclick()
    phone.sees("It has one Battle Honour to take")
    phone.page.go_back()
    phone.sees("It has one Battle Honour to take")
    assert (evening.force.battle_tally, len(evening.hero.honours)) == (1, 1)
