import json

import pytest

from tests.crusade.test_sheet_moves import VETERANS

pytestmark = pytest.mark.django_db(transaction=True)


def choose_file(phone, label, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    phone.page.get_by_label(label).set_input_files(file)


def test_a_players_sheet_then_a_pack_from_the_start(phones, live_server, club):
    force = club.force(name="The Watch")
    player = phones(live_server.url, force.row.seat.account)
    player.open(f"/{force.path}sheet/")
    choose_file(player, "CSV or XLSX", "mine.csv", VETERANS)
    player.tap("Preview")
    player.sees("2 units would be added now")
    player.check("own-sheet")
    player.tap("Import")
    player.sees("need the officer’s approval")

    officer = phones(live_server.url, club.officer.account)
    officer.open(f"/{club.path}house-rules/")
    officer.tap("Add agenda")
    officer.fill("Name", "Hunt")
    officer.tap("Save")
    officer.sees("An Agenda needs at least one question")
    officer.check("house-fault")
    officer.tap("Back to the house rules")
    officer.tap("Load a pack")
    pack = {"settings": {"force.starting_rp": 2}, "missions": [{"name": "Raid"}]}
    choose_file(officer, "House rules file", "rules.json", json.dumps(pack))
    officer.tap("Save")
    officer.sees("Starting RP: 5 becomes 2")
    officer.check("house-pack")
    officer.tap("Save")
    officer.sees("The house rules are saved")
    assert force.requisition_points == 2
