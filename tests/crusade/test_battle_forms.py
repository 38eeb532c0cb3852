"""A battle's pages, left open while other people carry on."""

import pytest

from tests.tabs import Tab


class Game:
    def __init__(self, club, force):
        self.rival = club.force()
        self.squad = force.add(name="Lantern Guard")
        self.boyz = self.rival.add()
        self.ours, self.theirs = club.plan(force, self.rival)
        side = force.api.put(f"{self.ours}muster/", units=[self.squad.does()])["side"]
        self.path = f"battles/{side['battle']}/"
        self.rival.api.put(f"{self.theirs}muster/", units=[self.boyz.does()])

    def rival_reports(self, result, **report):
        units = [self.boyz.does(**report)]
        return self.rival.api.post(f"{self.theirs}report/", result=result, units=units)


@pytest.fixture
def game(club, force):
    return Game(club, force)


@pytest.fixture
def report(force, game):
    return Tab(force.browser, f"/{game.ours}report/")


def test_one_confirm_is_enough_while_nothing_that_counts_has_changed(force, game, report):
    force.add().adjust(xp=3)
    game.rival_reports("loss")
    report.press("Confirm", {f"kills-{game.squad.id}": 3}, result="win")
    assert game.squad.xp == 2


def test_a_unit_adjusted_meanwhile_gives_the_new_preview(force, game, report):
    game.squad.adjust(kills=2)
    report.press("Confirm", {f"kills-{game.squad.id}": 1}, result="win")
    assert "Your army has changed" in report.text
    assert force.battle_tally == 0
    assert "Dealers of Death" in report.text
    report.press("Confirm")
    assert game.squad.xp == 2


def test_another_result_reported_meanwhile_is_shown_before_it_is_disputed(force, game, report):
    game.rival_reports("win")
    report.press("Confirm", result="win")
    assert "has just reported this battle" in report.text
    assert force.battle_tally == 0
    report.press("Confirm")
    assert force.api.get(game.path)["status"] == "disputed"


def test_a_result_that_has_changed_is_not_confirmed(force, game):
    game.rival_reports("loss")
    tab = Tab(force.browser, f"/{game.path}")
    game.rival.undo()
    game.rival_reports("win")
    assert "The result has changed" in tab.press("Confirm result").text
    assert force.api.get(game.path)["status"] == "reported"


def test_a_die_typed_after_the_apps_roll_is_not_dropped_in_silence(force, game, report, app_dice):
    app_dice.append(1)
    force.api.post(f"{game.ours}rolls/", card=game.squad.id)
    typed = {f"destroyed-{game.squad.id}": "on", f"roll-{game.squad.id}": 5}
    assert "already rolled a 1" in report.press("Confirm", typed, result="win").text
    assert force.battle_tally == 0


def test_a_hidden_die_does_not_block_the_report(force, game, report):
    report.press("Confirm", {f"roll-{game.squad.id}": 11}, result="win")
    assert force.battle_tally == 1


def test_the_receipt_tells_what_the_app_rolled(game, report, app_dice):
    app_dice.extend([1, 3])
    typed = {f"destroyed-{game.squad.id}": "on", f"consequence-{game.squad.id}": "die:"}
    report.press("Confirm", typed, result="loss")
    assert "Lantern Guard failed its Out of Action test on a 1." in report.text
    assert "Lantern Guard rolled a 3 for its scar: Fatigued." in report.text


def test_a_stale_editor_keeps_a_half_that_was_reported_since(club, force, game):
    force.api.post(f"{game.ours}report/", result="win")
    editor = Tab(club.browser, f"/{game.path}edit/")
    game.rival_reports("loss", kills=3)
    typed = {f"side0-kills-{game.squad.id}": 6, "reason": "Miscounted"}
    assert "has changed since" in editor.press("Preview", typed).text
    editor.press("Apply")
    assert (game.squad.kills, game.boyz.kills) == (6, 3)


def test_two_editors_each_write_only_their_own_change(club, force, game):
    force.api.post(f"{game.ours}report/", result="win")
    game.rival_reports("loss", kills=3)
    first, second = (Tab(club.browser, f"/{game.path}edit/") for _ in range(2))
    second.press("Preview", {f"side0-kills-{game.squad.id}": 2}, reason="Two")
    first.press("Preview", {f"side1-kills-{game.boyz.id}": 4}, mission="Relic", reason="Four")
    first.press("Apply")
    second.press("Apply")
    assert (game.squad.kills, game.boyz.kills) == (2, 4)
    assert club.api.get(game.path)["mission"] == "Relic"


def test_a_stale_muster_form_writes_only_what_was_changed(force, game):
    second = force.add()
    third = force.add()
    tab = Tab(force.browser, f"/{game.ours}muster/")
    force.api.put(f"{game.ours}muster/", units=[second.does()], detachment="Gladius")
    tab.press("Agendas", {f"take-{third.id}": "on"})
    side = force.api.get(game.ours)["side"]
    assert [unit["card"] for unit in side["muster"]] == [second.id, third.id]
    assert side["detachment"] == "Gladius"


def test_an_underdog_who_chose_early_is_prompted_for_blessings(force, game):
    force.api.put(f"{game.ours}orders/", agendas=["headhunters", "monstrous-targets"])
    veterans = [game.rival.add(xp=16, traits=[1, 2]).does() for _ in range(3)]
    game.rival.api.put(f"{game.theirs}muster/", units=veterans)
    assert "is the Underdog" in force.api.all("waiting/")[0]["title"]
    for page in (game.path, f"{game.ours}report/"):
        assert "Choose Blessings" in Tab(force.browser, f"/{page}").text

    tab = Tab(force.browser, f"/{game.ours}orders/")
    assert "Choose two Agendas, or three with Secret Orders." in tab.text
    assert "Choose Blessings" not in tab.press("To battle", blessings="secret-orders").text
    assert "Choose three Agendas." in Tab(force.browser, f"/{game.ours}orders/").text
