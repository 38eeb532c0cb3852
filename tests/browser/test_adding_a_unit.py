"""Adding a unit from its datasheet, and rearming it, with the price kept up to date."""

from tests.crusade.club import Club


def test_a_unit_is_browsed_for_equipped_and_rearmed(live_server, phones):
    force = Club().force(faction="Blood Angels")
    player = phones(live_server.url, force.row.seat.account)
    bar = player.page.locator("#confirm")

    player.open(f"/{force.path}cards/new/")
    player.check("datasheets")
    player.tap("Intercessor Squad: 5 for 80")
    player.page.get_by_label("Size").select_option("10")
    player.sees("150 points", bar)
    player.check("picker")
    player.tap("Add unit")
    player.sees("for 150 points")

    player.open(f"/{force.path}cards/new/")
    player.fill("Search the datasheets", "terminator ass")
    player.tap("Terminator Assault Squad: 5 for")
    player.tap("One more")
    player.tap("One more")
    player.sees("2 × Thunder")
    player.tap("Add unit")
    player.sees("Terminator Assault Squad has joined")

    card = force.cards[1]
    player.open(f"/cards/{card['id']}/requisitions/rearm-and-resupply/")
    player.tap("One fewer")
    player.sees(f"{card['points'] - 5} points", bar)
    player.check("rearm")
    player.tap("Buy for 1 RP")
    player.sees("Bought Rearm and Resupply")
    assert force.cards[1]["points"] == card["points"] - 5
