"""Two phones score a mission from a campaign book."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_at_the_table import count, turn_to
from tests.crusade.club import Club

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_phones_score_a_battle_that_strategic_advantage_decides(phones, live_server):
    club = Club(book="nachmund-gauntlet")
    force = club.force(name="The Watch")
    rival = club.force(name="Red Reavers")
    side, _ = club.plan(force, rival)
    force.api.put(f"{side}muster/", units=[{"card": force.add().id}])
    (battle,) = force.api.get("battles/")["results"]
    one = phones(live_server.url, force.row.seat.account)
    other = phones(live_server.url, rival.row.seat.account)

    one.open(f"/battles/{battle['id']}/")
    one.tap("Pick or roll one")
    one.choose("Mission", "The Gauntlet")
    one.check("mission-choice")
    one.tap("Save")
    one.page.get_by_text("Its rules and scoring").click()
    one.sees("Punch Through Their Defences")
    one.check("mission-of-battle")
    one.tap("At the table")
    one.check("mission-at-the-table")
    one.tap("Score sheet")
    one.tap("The Watch", one.group("Who is the Attacker?"))
    one.check("mission-set-up")

    other.open(f"/battles/{battle['id']}/sheet/")
    other.tap("Battle Ready")
    for number in (1, 2, 3):
        turn_to(other, f"Round {number}")
        for line in ("Hold at least three", "No enemy unit is in", "An enemy unit was"):
            other.tap(line)

    one.sees("All sent")
    one.context.set_offline(True)
    for number in (2, 3):
        turn_to(one, f"Round {number}")
        count(one, "Each objective that you hold", 2)
        one.tap("wholly in the Alpha Zone")
        one.tap("wholly in the Gamma Zone")
    expect(one.page.locator(".notice:visible", has_text="ends with round 3")).to_have_count(1)
    one.context.set_offline(False)
    other.sees("Victory for The Watch on strategic advantage", other.page.locator(".task h2"))
    one.check("mission-round")

    turn_to(one, "End")
    one.sees("Victory for The Watch on strategic advantage")
    one.check("mission-end")
    one.tap("Report")
    expect(one.page.get_by_label("Your VP")).to_have_value("10")
    expect(one.page.locator("[name=result]:checked")).to_have_value("win")
