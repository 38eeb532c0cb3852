"""Every form as a plain POST, with no script."""

from uuid import uuid4

import pytest

from tests.clients import text_of
from tests.crusade.club import CHARACTER
from tests.tabs import Tab

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def browser(force):
    return force.browser


def test_a_unit_is_found_by_typing_and_added_at_its_list_price(force, browser):
    found = browser.get(f"/{force.path}cards/new/?q=interces", headers={"HX-Request": "true"})
    assert "Intercessor Squad" in text_of(found)
    assert "<html" not in text_of(found)
    form = {"datasheet": "Intercessor Squad", "models": 5, "keywords": ["INFANTRY"]}
    browser.post(f"/{force.path}cards/new/?datasheet=Intercessor+Squad", form)
    assert force.supply_used == force.cards[0]["points"] > 0


def test_a_report_keeps_its_draft_and_counts_once(club, force, browser, app_dice):
    hero = force.add(keywords=CHARACTER)
    side, _ = club.plan(force, "A guest")
    browser.post(f"/{side}muster/", {f"take-{hero.id}": "on", "warlord": hero.id})
    browser.post(f"/{side}orders/", {"agendas": ["headhunters"]})
    typed = {
        f"kills-{hero.id}": 3,
        f"destroyed-{hero.id}": "on",
        f"headhunters-warlord-{hero.id}": "on",
        "marked": hero.id,
    }
    app_dice.append(4)
    browser.post(f"/{side}report/", typed | {"roll": hero.id})
    reloaded = force.browser.get(f"/{side}report/")
    assert reloaded.context["xp"] == 9
    assert "Passed on 4" in text_of(reloaded)
    assert hero.xp == 0

    confirmed = typed | {"result": "win", "confirm": "", "request_key": str(uuid4())}
    first, second = (browser.post(f"/{side}report/", confirmed) for _ in range(2))
    assert (first.url, hero.xp, force.battle_tally) == (second.url, 9, 1)


def test_a_refusal_keeps_the_typing_and_offers_only_an_officer_an_override(club, force, browser):
    url = f"/{force.path}cards/new/?datasheet=Colossus"
    form = {"name": "Too big", "datasheet": "Colossus", "models": 1, "points": 1500}
    page = text_of(browser.post(url, form))
    assert "500 over the limit" in page
    assert "Too big" in page
    assert "override" not in page
    assert 'name="override"' in text_of(club.browser.post(url, form))
    club.browser.post(url, form | {"override": "Narrative centrepiece"})
    assert force.supply_used == 1500


def test_a_stale_edit_is_shown_the_conflict(club, force, browser):
    squad = force.add()
    club.api.patch(squad.path, lore="The officer’s words")
    force.fight(squad)
    page = browser.post(f"/{squad.path}edit/", {"name": squad.name, "lore": "Mine", "version": 1})
    assert "The officer’s words" in text_of(page)
    assert (page.context["form"]["lore"].value(), squad.lore) == ("Mine", "The officer’s words")


def test_choices_and_purchases_by_form(force, browser):
    squad = force.add(xp=5, weapons=["Rifle"])
    force.fight(squad.falls())
    browser.post(f"/{squad.path}out-of-action/", {"consequence": "die:3"})
    dice = {"weapon-modification-first": 1, "weapon-modification-second": 2}
    pick = {"kind": "weapon-modification", "weapon-modification-weapon": "Rifle"}
    browser.post(f"/{squad.path}honour/", pick | dice)
    assert (squad.scar_slugs, squad.honours[0]["weapon"]) == (["fatigued"], "Rifle")
    Tab(browser, f"/{squad.path}requisitions/repair-and-recuperate/").press("Buy for 2 RP")
    assert (squad.scars, force.requisition_points) == ([], 4)


def test_names_stay_text(club):
    force = club.force(name=MARKUP, lore=MARKUP)
    squad = force.add(name=MARKUP, weapons=[MARKUP], xp=6, owed=True)
    battle = force.fight(squad)
    for path in (
        club.path,
        force.path,
        squad.path,
        f"{squad.path}honour/",
        f"battles/{battle['id']}/",
    ):
        page = text_of(force.browser.get(f"/{path}"))
        assert "&lt;script&gt;" in page
        assert MARKUP not in page


def test_a_name_of_spaces_is_refused(club, force, browser):
    page = browser.post(f"/{club.path}forces/new/", {"name": "   ", "faction": "Orks"})
    assert page.context["form"].errors["name"] == ["This field is required."]


def test_an_order_of_battle_says_how_its_rp_add_up(club, force):
    squad = force.add()
    force.buy("increase-supply-limit")
    battle = force.fight(squad)
    squad.adjust(kills=1)
    assert "6 gained − 1 spent or lost" in text_of(force.browser.get(f"/{force.path}"))

    club.void(battle)
    assert "5 gained − 1 spent or lost" in text_of(force.browser.get(f"/{force.path}"))
