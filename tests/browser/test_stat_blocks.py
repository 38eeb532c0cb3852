"""A card as it is played from, on a phone."""

from tests.crusade.club import Club


def test_a_card_opens_on_its_stats_and_they_can_be_edited(phones, live_server):
    force = Club().force(name="The Lantern Host", faction="Space Marines")
    counts = {"Bolt rifle": 5, "Plasma pistol": 1, "Power fist": 1, "Close combat weapon": 4}
    squad = force.add(
        name="Squad Tyrus",
        datasheet="Intercessor Squad",
        models=5,
        points=80,
        weapons=list(counts),
        weapon_counts=counts,
        xp=16,
        owed=True,
    )
    squad.trait(3)
    squad.take("weapon-modification", weapon="Bolt rifle", rolls=[2, 6])
    force.add(name="Captain Vael", datasheet="Captain", points=80, weapons=["Heavy bolt pistol"])
    phone = phones(live_server.url, force.row.seat.account)

    phone.open(f"/{squad.path}")
    assert phone.page.locator(".stat-line").first.bounding_box()["y"] < 844 / 2
    phone.check("card-stats")
    phone.tap("Edit stats")
    phone.check("card-stats-edit")
    phone.page.get_by_label("OC", exact=True).first.fill("1")
    phone.tap("Save")
    phone.sees("OC 1 → 2: Obdurate Obedience")

    phone.open(f"/{force.path}print/cards/")
    phone.page.emulate_media(media="print")
    phone.check("cards-on-paper")
