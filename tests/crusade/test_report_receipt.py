"""A report's tests and its receipt, with no script."""

import pytest

from tests.tabs import Tab


class Battle:
    """One XP takes the veteran to its next rank."""

    def __init__(self, club, force):
        self.force = force
        self.veteran = force.add(name="Veterans", xp=5)
        self.squad = force.add(name="Squad")
        self.scouts = force.add(name="Scouts")
        self.side, _ = club.plan(force, club.force(name="Reavers"))
        army = [unit.does() for unit in (self.veteran, self.squad, self.scouts)]
        force.api.put(f"{self.side}muster/", units=army)

    def open(self, page):
        return Tab(self.force.browser, f"/{self.side}{page}/")

    def confirm(self, typed=None):
        return self.open("report").press("Confirm", typed, result="win")


@pytest.fixture
def battle(club, force):
    return Battle(club, force)


def destroyed(*units):
    return {f"destroyed-{unit.id}": "on" for unit in units}


def test_one_button_rolls_only_the_tests_that_have_no_die(battle, app_dice):
    typed = destroyed(battle.veteran, battle.squad) | {f"roll-{battle.veteran.id}": "5"}
    report = battle.open("report").press("Save draft", typed)
    stale = battle.open("report")
    app_dice.append(2)
    report.press("Roll 1 for me")
    stale.press("Roll 1 for me")
    for tab in (report, stale):
        assert "Veterans Passed on 5" in tab.text
        assert "Squad Passed on 2 The app rolled a 2." in tab.text


def test_the_receipt_says_what_was_gained_and_what_is_owed(battle):
    receipt = battle.confirm({f"kills-{battle.scouts.id}": 3}).text
    assert "Scouts 1 Battle Experience, 1 Dealers of Death +2 XP" in receipt
    assert "Veterans It has one Battle Honour to take." in receipt
    assert "The result is for Reavers to confirm." in receipt


def test_the_honour_can_wait_for_tomorrow(force, battle):
    battle.confirm()
    assert "Veterans has an honour to choose." in str(force.api.all("waiting/"))
    receipt = battle.open("receipt").press("3")
    assert f"Gained {battle.veteran.honours[0]['name']}" in receipt.text
    assert "nothing left to choose" in receipt.text


def test_a_second_tab_cannot_roll_the_honour_again(battle, app_dice):
    first = battle.confirm()
    second = battle.open("receipt")
    app_dice.append(2)
    first.press("Roll a trait for me")
    assert "was already made" in second.press("6").text
    assert (len(battle.veteran.honours), second.url) == (1, f"/{battle.side}receipt/")


def test_a_test_that_the_app_fails_at_confirm_is_paid_for_from_the_receipt(force, battle, app_dice):
    app_dice.append(1)
    receipt = battle.confirm(destroyed(battle.squad))
    url = f"/{battle.squad.path}out-of-action/?receipt={battle.side.split('/')[1]}"
    assert url in receipt.html
    paid = Tab(force.browser, url).press("Resolve test", consequence="die:3")
    assert paid.url == receipt.url
    assert "Battle Scar: Fatigued" in paid.text


def test_a_receipt_leaves_out_what_later_battles_gave(force, battle):
    battle.confirm()
    force.fight(battle.squad.does(bonus_xp=4))
    battle.squad.trait(1)
    assert "Squad 1 Battle Experience +1 XP" in battle.open("receipt").text


def test_a_report_that_is_undone_has_no_receipt(force, battle):
    battle.confirm()
    force.undo()
    assert battle.open("receipt").url.startswith("/battles/")


def test_a_mangled_way_back_leads_to_the_card(force, battle):
    battle.confirm()
    tab = Tab(force.browser, f"/{battle.veteran.path}honour/?receipt=nonsense")
    assert tab.press("Decline it for good").url == f"/{battle.veteran.path}"
