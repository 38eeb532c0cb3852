"""From a first start to the paperwork after a battle, against a real `warledger serve`."""

import re

from tests.rosters.exports import IOS
from tests.servers import Installation


def test_from_a_pasted_list_to_the_paperwork(phones, tmp_path):
    with Installation(tmp_path).serving() as server:
        origin = server.origin
        log = server.log
        officer = phones(origin, scheme="light")
        friend = phones(origin)
        officer.open(re.search(r"http\S+/accounts/first/\S+", log.read_text())[0])
        officer.check("first-account")
        officer.sign_up("officer")
        friend.open(start_campaign(officer))
        friend.check("invitation")
        friend.sign_up("friend")
        found_force(officer, "The Watch")
        found_force(friend, "The Raiders")

        friend.tap("New battle")
        friend.choose("Opponent", "The Watch")
        friend.check("new-battle")
        friend.tap("Muster the army")
        muster(friend)
        officer.open("/")
        officer.check("home")
        officer.tap("Muster")
        muster(officer)
        officer.sees("Headhunters")

        report(friend)
        officer.open("/")
        officer.tap("See the result")
        officer.tap("Confirm result")
        officer.sees("Confirmed")
        officer.check("battle")
        do_paperwork(friend)
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700
    assert "Traceback" not in log.read_text()


def start_campaign(officer):
    officer.tap("Start your campaign")
    officer.fill("Name", "The Long Night")
    officer.choose("Campaign book", "Club tables")
    officer.page.get_by_label("Play with codexes").uncheck()
    officer.tap("Start campaign")
    officer.check("empty-campaign")
    officer.tap("Players")
    officer.fill("Names", "A friend")
    officer.tap("Add seats")
    officer.check("players")
    return officer.page.get_by_label("Link for A friend").input_value()


def found_force(player, name):
    player.open("/")
    player.page.get_by_role("link", name="The Long Night").click()
    player.page.get_by_role("link", name="Force", exact=True).click()
    player.fill("Name of the force", name)
    player.fill("Faction", "Space Marines")
    player.tap("Create force")
    player.tap("Paste a list")
    player.fill("Army list", IOS)
    player.tap("Preview")
    player.page.get_by_label("Vindicare Assassin").uncheck()
    player.fill("Its points without Heirloom", 75)
    player.page.get_by_text("Or tick its keywords").click()
    player.tick("MOUNTED")
    player.sees("275 / 1,000")
    player.check("import-preview")
    player.tap("Add units")
    player.sees("725 points free")


def muster(player):
    player.choose("Leads", "Intercessor Squad")
    player.check("muster")
    player.tap("Agendas")
    player.tick("Headhunters")
    player.tick("Battlefield Survivors")
    player.check("orders")
    player.tap("To battle")


def report(player):
    player.tap("Report the battle")
    captain = player.group("Captain")
    squad = player.group("Intercessor Squad")
    player.tick("Victory")
    for _ in range(3):
        player.tap("One more", captain)
    player.tick("Captain", player.group("Marked for Greatness"))
    captain.get_by_text("Agendas and other XP").click()
    player.tick("Slew the enemy Warlord", captain)
    player.sees("now Blooded", captain)
    player.tick("Destroyed", squad)
    squads_test = player.group("Out of Action: Intercessor Squad")
    player.tick("1", squads_test)
    player.sees("Failed on 1", squads_test)
    squads_test.get_by_text("Choose a Battle Scar").click()
    squads_test.get_by_label("Fatigued").last.check()
    player.tick("Destroyed", player.group("Lantern Guard"))
    player.tap("Roll 1 for me")
    player.sees("The app rolled", player.group("Out of Action: Lantern Guard"))

    player.page.reload()
    player.sees("+11 XP")
    player.check("report")
    player.tap("Confirm")
    player.sees("Battle reported")


def do_paperwork(player):
    player.tap("Weapon, relic or other honour")
    player.check("honour")
    player.tick("3", player.group("Your die"))
    player.tap("Take Battle Trait")
    player.sees("Captain gained Natural Leader")
    player.page.get_by_role("link", name="Captain", exact=True).click()
    player.check("card")
    player.tap("Requisitions")
    player.check("requisitions")
    player.tap("Buy for 1 RP")
    player.sees("The Supply Limit is now 1,200")
    player.page.get_by_role("link", name="Force", exact=True).click()
    player.sees("Fatigued")
    player.check("force")
