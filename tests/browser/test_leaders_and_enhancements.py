import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_enhancement_fills_its_price_and_a_wrong_bodyguard_warns(live_server, phones, club):
    force = club.force(faction="Necrons")
    overlord = force.recruit("Overlord")
    force.recruit("Flayed Ones")
    force.recruit("Immortals")
    veil = next(
        row
        for row in force.api.all(f"{overlord.path}enhancements/")
        if row["name"] == "Veil of Darkness"
    )
    phone = phones(live_server.url, force.row.seat.account)

    phone.open(f"/{overlord.path}requisitions/renowned-heroes/")
    phone.choose("Enhancement", f"Veil of Darkness · {veil['points']} pts")
    expect(phone.page.get_by_label("Points")).to_have_value(str(veil["points"]))
    phone.tap("Preview")
    phone.check("renowned-heroes")
    phone.tap("Buy for 1 RP")
    phone.sees("Veil of Darkness")

    side, _ = club.plan(force, "A guest")
    phone.open(f"/{side}muster/")
    phone.choose("Leads", "Flayed Ones")
    phone.sees("Overlord cannot lead Flayed Ones")
    phone.check("muster-with-a-wrong-bodyguard")
    phone.choose("Leads", "Immortals")
    phone.lacks("cannot lead")
