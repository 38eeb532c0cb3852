"""The taps and the heights of an ordinary battle's pages, at 390 by 844 px. `-s` prints them."""

import pytest
from playwright.sync_api import expect

from tests.browser.ordinary_battle import PROMOTED, SCARRED, TESTS, WARLORD, OrdinaryBattle
from tests.browser.thumb import SCREEN, Thumb, height_of, small_targets

MOST_TAPS = 15


@pytest.fixture
def at_the_table(phones, live_server):
    def open_table(battle, **options):
        phone = phones(live_server.url, battle.force.row.seat.account, **options)
        phone.open(f"/{battle.side}table/")
        return phone

    return open_table


@pytest.fixture
def battle(live_server):
    battle = OrdinaryBattle()
    battle.tally()
    return battle


def measure(phone, name, screens):
    height = height_of(phone)
    print(f"{name}: {height} px")
    phone.check(name)
    assert height <= screens * SCREEN
    assert small_targets(phone) == []


def give_the_result(thumb):
    thumb.tap("Report")
    thumb.tick("Victory")
    thumb.fill("Your VP", 72)
    thumb.fill("Their VP", 55)
    thumb.tick(PROMOTED, thumb.phone.group("Marked for Greatness"))


def out_of_action(phone, name):
    return phone.group(f"Out of Action: {name}")


def type_the_tests(thumb):
    for name, die in TESTS.items():
        thumb.tick(str(die), out_of_action(thumb.phone, name))
    thumb.tick("I rolled a 3", out_of_action(thumb.phone, SCARRED))


def assert_done(thumb, battle):
    phone = thumb.phone
    phone.sees("nothing left to choose")
    phone.sees("Battle Scar: Fatigued", phone.row(SCARRED))
    phone.sees("Now Blooded", phone.row(PROMOTED))
    (honour,) = battle.units[PROMOTED].honours
    phone.sees(f"Gained {honour['name']}", phone.row(PROMOTED))
    assert battle.units[SCARRED].scar_slugs == ["fatigued"]
    assert [unit.xp for unit in battle.units.values()] == [5, 7, 1, 1, 3, 1, 1, 1, 1, 1]
    print(f"{len(thumb.taps)} taps: {thumb.taps}")
    assert len(thumb.taps) <= MOST_TAPS


def test_ten_units_fit_two_screens(at_the_table, battle):
    # An officer's masthead is the tallest.
    battle.club.appoint(battle.force)
    phone = at_the_table(battle)
    measure(phone, "table-ten-units", screens=2)
    phone.page.set_viewport_size({"width": 360, "height": SCREEN})
    assert height_of(phone) <= 2 * SCREEN
    assert small_targets(phone) == []


def test_a_units_stats_open_in_place_with_no_signal(at_the_table, battle):
    battle.units[PROMOTED].be_given_trait(3)
    phone = at_the_table(battle)
    phone.context.set_offline(True)
    unit = phone.group(PROMOTED)
    Thumb(phone).unfold("Card", unit)
    expect(unit.get_by_role("rowheader", name="Bolt rifle").first).to_be_visible()
    expect(unit.locator("mark").first).to_have_text("3*")
    Thumb(phone).unfold("Agendas", phone.group(WARLORD))
    phone.check("table-opened")
    assert small_targets(phone) == []


@pytest.mark.parametrize("script", [True, False])
def test_a_tally_takes_one_tap_and_keeps_the_place(at_the_table, battle, script):
    phone = at_the_table(battle, java_script_enabled=script)
    phone.context.set_offline(script)
    thumb = Thumb(phone)
    unit = phone.group("Hammer of Dawn")
    thumb.tap("One more", unit)
    phone.sees("7 killed")
    thumb.tap("Destroyed", unit)
    phone.sees("4 lost")
    thumb.unfold("Agendas", unit)
    thumb.tap("One more", unit.get_by_role("group", name="TITANIC units slain"))
    phone.sees("Agendas 1", unit)
    thumb.tap("One more", unit.get_by_role("group", name="TITANIC units slain"))
    phone.sees("Agendas 2", unit)
    expect(unit.get_by_role("heading", level=2)).to_be_in_viewport()


def test_the_report_with_dice_from_the_table(at_the_table, battle, app_dice):
    phone = at_the_table(battle)
    thumb = Thumb(phone)
    give_the_result(thumb)
    type_the_tests(thumb)
    phone.sees("Passed on 5")
    measure(phone, "report-typed", screens=3)
    thumb.tap("Confirm")
    phone.sees("Still to choose")
    measure(phone, "receipt-owed", screens=3)
    thumb.tap("3:", phone.group(PROMOTED))
    assert_done(thumb, battle)
    measure(phone, "receipt", screens=2.5)


@pytest.mark.parametrize("app_dice_only", [False, True])
def test_the_report_with_the_apps_dice(at_the_table, app_dice, app_dice_only):
    battle = OrdinaryBattle(app_dice_only=app_dice_only)
    battle.tally()
    app_dice.extend([*TESTS.values(), 3, 3])
    phone = at_the_table(battle, scheme="light")
    thumb = Thumb(phone)
    give_the_result(thumb)
    thumb.tap("Roll 3 for me")
    thumb.tick("Roll it for me", out_of_action(phone, SCARRED))
    phone.sees("now Blooded")
    measure(phone, "report-rolled", screens=3)
    thumb.tap("Confirm")
    thumb.tap("Roll a trait for me")
    assert_done(thumb, battle)


def test_a_weapon_modification_comes_back_to_the_receipt(at_the_table, battle):
    phone = at_the_table(battle)
    thumb = Thumb(phone)
    thumb.tap("Report")
    thumb.tick("Victory")
    thumb.tick(PROMOTED, phone.group("Marked for Greatness"))
    type_the_tests(thumb)
    thumb.tap("Confirm")
    thumb.tap("Weapon, relic or other honour")
    thumb.choose("Weapon", "Bolt rifle", phone.page.get_by_role("form", name="Modification"))
    thumb.tick("2", phone.group("First die"))
    thumb.tick("5", phone.group("Second die"))
    phone.check("honour-faces")
    thumb.tap("Take Weapon Modification")
    assert_done(thumb, battle)


def test_a_tally_is_changed_and_its_test_paid_for_with_no_signal(at_the_table, battle):
    phone = at_the_table(battle)
    phone.tap("Report")
    phone.page.wait_for_load_state("networkidle")
    phone.context.set_offline(True)
    phone.tick("Defeat")
    unit = phone.page.locator(".unit").filter(has_text=WARLORD)
    Thumb(phone).unfold(WARLORD, unit)
    phone.tick("Destroyed", unit)
    phone.tick("1", out_of_action(phone, WARLORD))
    phone.tick("I rolled a 6", out_of_action(phone, WARLORD))
    phone.check("report-no-signal")
    phone.tap("Confirm")
    phone.sees("Your report is kept on this phone")
    phone.context.set_offline(False)
    phone.sees("Battle Scar: Deep Scars", phone.row(WARLORD))
