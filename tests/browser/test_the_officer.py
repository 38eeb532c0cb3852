import pytest

from tests.crusade.club import CHARACTER, Club
from tests.crusade.test_sheets import SHEET
from tests.rosters.exports import IOS

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def club():
    return Club(name="The Long Night")


@pytest.fixture
def officer(phones, live_server, club):
    return phones(live_server.url, club.officer.account, scheme="light")


def test_starting_a_club(phones, live_server, club, officer):
    officer.open(f"/{club.path}players/")
    officer.fill("Names", "\n".join(f"Player {n:02}" for n in range(1, 21)))
    officer.tap("Add seats")
    officer.sees("Seats added: 20")
    join, private = (
        officer.page.get_by_label(label).input_value()
        for label in ("Link to join", "Link for Player 02")
    )

    claimant = phones(live_server.url)
    claimant.open(join)
    claimant.sign_up("first")
    claimant.tick("Player 01")
    claimant.check("join")
    claimant.tap("Ask to join")
    officer.open("/")
    officer.tap("Open the desk")
    officer.tap("Approve")
    claimant.open("/")
    claimant.sees("You have no force yet")

    unregistered = phones(live_server.url)
    unregistered.open(private)
    unregistered.tap("Play without an account")
    unregistered.tap("Create a force")
    unregistered.fill("Name of the force", "The Unsigned")
    unregistered.fill("Faction", "Orks")
    unregistered.tap("Create force")

    officer.open(f"/{club.path}players/")
    officer.tap("Player 02")
    officer.page.get_by_text("A lost phone").click()
    officer.tap("New link")
    officer.check("seat")
    unregistered.page.reload()
    unregistered.sees("Nothing here")
    unregistered.open(officer.page.get_by_label("Link for Player 02").input_value())
    unregistered.sign_up("week-six")
    unregistered.sees("The Unsigned has no units yet")


def test_a_battle_from_paper_and_a_game_of_doubles(phones, live_server, club, officer):
    forces = [club.force(name=name) for name in ("Paper", "Ally", "Foe", "Other foe")]
    squads = [force.add(name="Squad", keywords=CHARACTER) for force in forces]
    officer.open(f"/{club.path}desk/")
    officer.tap("Enter a battle from paper")
    officer.tick("Paper")
    officer.fill("Guests", 1)
    officer.tap("Next")
    officer.choose("Result", "Victory", officer.group("Paper"))
    officer.fill("Kills", 3)
    officer.fill("Guest’s name", "Visitors")
    officer.choose("Result", "Defeat", officer.group("A guest"))
    officer.tap("Preview")
    officer.tap("Apply")
    officer.sees("Paper won")
    assert squads[0].xp == 2

    player = phones(live_server.url, forces[1].row.seat.account)
    player.open(f"/{club.path}battles/new/")
    player.choose("Opponent", "Foe")
    player.page.get_by_text("Doubles or three-way").click()
    player.choose("Your ally", "Paper")
    player.choose("Second opponent", "Other foe")
    for step in ("Muster the army", "Agendas", "To battle", "Report the battle"):
        player.tap(step)
    player.tick("Victory")
    player.tap("Confirm")
    player.sees("Ally and Paper won")
    player.check("doubles")


def test_a_mistake_three_battles_back(club, officer):
    force = club.force(name="The Watch")
    hero = force.add(keywords=CHARACTER)
    squad = force.add(name="Squad")
    other = force.add(name="Others")
    force.fight(hero, squad.does(kills=2), other)
    wrong = force.fight(hero, squad.does(kills=1, marked=True), other)
    squad.trait(1)
    for _ in range(3):
        force.fight(hero, squad.does(kills=1), other)

    officer.open(f"/battles/{wrong['id']}/")
    officer.tap("Edit")
    officer.fill("Kills", 0, officer.group("What Squad did"))
    officer.fill("Kills", 1, officer.group("What Others did"))
    officer.choose("Marked for Greatness", "Others")
    officer.fill("Reason", "Wrong squad")
    officer.tap("Preview")
    officer.sees("XP 10 6")
    officer.check("battle-editor")
    assert squad.xp == 10
    officer.tap("Apply")
    officer.check("desk")
    officer.tap("Keep it", officer.row("Squad has not earned"))
    officer.fill("Reason", "Earned by now")
    officer.tap("Keep it anyway")
    officer.lacks("Squad has not earned")
    assert (squad.kills, squad.xp, len(squad.honours), squad.pending_honours) == (5, 6, 1, 0)

    officer.open(f"/{squad.path}")
    officer.tap("Gained Battle-Scarred")
    officer.check("record")
    officer.tap("Edit")
    officer.tick("2", officer.group("Your die"))
    officer.fill("Reason", "It was a 2")
    officer.tap("Preview Battle Trait")
    officer.tap("Apply")
    officer.sees("Done")
    assert squad.honours[0]["name"] == "Vanguard Espionage"


def test_house_rules_and_the_end_of_a_season(phones, live_server, club, officer):
    force = club.force(name="The Watch")
    officer.open(f"/{club.path}house-rules/")
    officer.tap("Change numbers")
    officer.page.get_by_text("Standings", exact=True).last.click()
    officer.fill("Campaign points for a victory", 5)
    officer.check("house-settings")
    officer.tap("Save")
    officer.tap("Add mission")
    officer.fill("Name", "Raid")
    officer.fill("Requisition Points", 2)
    officer.check("house-edit")
    officer.tap("Save")
    officer.check("house-rules")
    assert club.api.get(f"{club.path}house-rules/")["pack"]["settings"] == {"scoring.win": 5}
    force.fight(force.add(name="Reapers", keywords=CHARACTER).does(kills=4), mission="Raid")
    assert (force.score, force.requisition_points) == (5, 8)

    officer.open(f"/{club.path}desk/")
    officer.tap("Finish and freeze")
    officer.tick("Publish it")
    officer.tap("Freeze")
    visitor = phones(live_server.url)
    visitor.open(f"/{club.path}standings/")
    visitor.check("standings")
    visitor.tap("The chronicle")
    visitor.sees("Won by The Watch")
    visitor.check("chronicle")

    officer.tap("Desk")
    officer.tap("Start the next season")
    officer.fill("Name of the new campaign", "The Longer Night")
    officer.tick("Carry the forces over")
    officer.tap("Start season")
    officer.tap("The Watch")
    officer.sees("Reapers")


def test_moving_over_in_week_seven(club, officer, tmp_path):
    sheet = tmp_path / "club.csv"
    sheet.write_text(SHEET.replace("17", "lots"), encoding="utf-8")
    officer.open(f"/{club.path}desk/")
    officer.tap("Import a spreadsheet")
    for expected in ("Row 2: XP is “lots”", "34 XP, where the rules allow 30"):
        officer.page.get_by_label("CSV or XLSX").set_input_files(sheet)
        officer.tap("Preview")
        officer.sees(expected)
        officer.check("sheet")
        sheet.write_text(SHEET.replace("17", "34"), encoding="utf-8")
        if "lots" in expected:
            officer.tap("Upload another")
    officer.tick("Use the sheet’s numbers")
    officer.tap("Import")
    officer.sees("Units imported: 3")

    officer.tap("The Watch")
    officer.tap("Paste a list")
    officer.fill("Army list", IOS.replace("4x", "9x").replace("(80 P", "(160 P"))
    officer.tap("Preview")
    officer.sees("Fresh Recruits: 10 models")
    officer.check("import-again")

    officer.open(f"/{club.path}desk/")
    with officer.page.expect_download() as download:
        officer.tap("Download the archive")
    officer.tap("Import a spreadsheet")
    officer.tap("Undo it all")
    officer.tap("Undo it")
    officer.sees("There are no forces yet")
    officer.open("/archives/")
    officer.page.get_by_label("Campaign archive").set_input_files(download.value.path())
    officer.tap("Restore")
    officer.sees("The Watch")
