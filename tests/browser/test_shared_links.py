from io import BytesIO

import pytest
from PIL import Image

from tests.crusade.club import Club
from warledger.pictures import services
from warledger.pictures.photos import Photo

pytestmark = pytest.mark.django_db(transaction=True)

LORE = "They held the gate at Mannheim for **nine days**, and have not slept since."


def a_photo(width=1200, height=800):
    jpeg = BytesIO()
    Image.effect_mandelbrot((width, height), (-2, -1, 1, 1), 30).save(jpeg, "JPEG")
    return Photo(jpeg.getvalue(), jpeg.getvalue(), "image/jpeg", width, height)


def test_a_player_shows_their_force_to_a_friend_and_then_revokes_the_link(phones, live_server):
    club = Club(shared_links=True)
    force = club.force(name="The Ashen Vigil", lore=LORE)
    veterans = force.add(name="The Gatekeepers", xp=16, traits=[1, 2])
    scouts = force.add(name="The Lamplighters")
    force.add(name="The Ninth")
    force.fight(veterans.does(kills=3), scouts.falls(scar="fatigued"))
    force.api.patch(veterans.path, lore="First through the breach.")
    for kind, subject in [("force", force)] * 3 + [("card", veterans), ("card", scouts)]:
        services.store(club.campaign, kind, subject.id, a_photo(), seat=None)

    player = phones(live_server.url, force.row.seat.account)
    player.open(f"/{force.path}")
    player.tap("Share by a link")
    player.tap("Make a link")
    link = player.page.get_by_label("The shared link").input_value()
    player.check("shared-link")

    friend = phones(live_server.url)
    friend.open(link)
    friend.sees("The Gatekeepers")
    assert friend.page.locator("main img").first.evaluate("image => image.naturalWidth") == 1200
    friend.check("shared-force")

    player.tap("Revoke the link")
    player.sees("The link is revoked.")
    assert friend.page.reload().status == 404
