"""A force moves in from a list builder, fights, and is imported again."""

import pytest

from tests.crusade import exports as x
from tests.crusade.club import Club
from tests.crusade.test_crusade_exports import ARK, FORCE, KING, LORD, MONOLITH, STANDING, immortals

pytestmark = pytest.mark.django_db(transaction=True)


def paste(phone, force, text):
    phone.open(f"/{force.path}import/")
    phone.fill("Army list", text)
    phone.tap("Preview")


def test_a_player_moves_in_and_imports_again_after_a_battle(live_server, phones):
    club = Club()
    force = club.force()
    player = phones(live_server.url, force.row.seat.account)
    paste(player, force, FORCE)
    player.sees("This counts once the officer approves it")
    player.check("import-preview")
    player.tap("Add units")
    player.sees("Waiting for the officer")

    officer = phones(live_server.url, club.officer.account)
    officer.open(f"/{club.path}desk/")
    officer.tap("Approve")
    officer.lacks("Waiting for approval")

    force.fight({"card": force.cards[2]["id"]})
    force.set_rp(3)
    army = [
        LORD,
        immortals(size=10, pts=150, xp=8),
        KING,
        ARK,
        x.unit("Arche Fantôme", 115, tags=()),
    ]
    paste(player, force, x.export(STANDING, MONOLITH, army=army))
    player.tick("Fresh Recruits")
    player.fill("Its datasheet", "Ghost Ark")
    player.page.keyboard.press("Tab")
    player.sees("Ghost Ark: DEDICATED TRANSPORT")
    player.sees("1,320 / 1,400 pts · 1 RP")
    player.check("import-again")
    player.tap("Add units")
    player.sees("Immortals: Fresh Recruits: 10 models for 150 points (2 RP).")
    assert (force.supply_used, force.requisition_points) == (1320, 1)
