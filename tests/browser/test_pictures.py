import pytest
from playwright.sync_api import expect

from tests.photos import JPEG

FILE = {"name": "squad.jpg", "mimeType": "image/jpeg", "buffer": JPEG}


def choose(phone, file):
    with phone.page.expect_file_chooser() as chooser:
        phone.page.get_by_text("Add a picture").click()
    chooser.value.set_files(file)


@pytest.mark.django_db(transaction=True)
def test_a_picture_takes_two_taps_and_needs_no_script(phones, live_server, force):
    squad = force.add(name="Sentries")
    phone = phones(live_server.url, force.row.seat.account)
    phone.open(f"/{squad.path}")
    choose(phone, FILE)
    phone.sees("Picture added.")
    expect(phone.page.get_by_alt_text("Picture of Sentries")).to_have_js_property(
        "naturalWidth", 60
    )
    phone.check("card-with-picture")

    plain = phones(live_server.url, force.row.seat.account, java_script_enabled=False)
    plain.open(f"/{squad.path}")
    choose(plain, FILE)
    plain.tap("Send it")
    plain.sees("Picture added.")
    assert len(squad.pictures) == 2
