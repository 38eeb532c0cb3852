"""A card's own copy of its datasheet: how it is stored, shown and edited."""

from importlib import import_module

import pytest
from django.apps import apps

from crusade.models import StoredStatBlock
from tests.clients import refused
from tests.crusade.test_next_season import carried, next_season
from tests.tabs import Tab
from warledger import datasheets
from warledger.core.stats import EDITIONS, ModelStats, StatBlock
from warledger.datasheets.catalogue import catalogue

SHOWN = ("edition", "stats", "weapon_profiles", "abilities")
COUNTS = {"Bolt rifle": 5, "Plasma pistol": 1}


@pytest.fixture
def force(club):
    return club.force(faction="Space Marines")


@pytest.fixture
def squad(force):
    loadout = {"weapons": list(COUNTS), "weapon_counts": COUNTS}
    return force.add(
        datasheet="Intercessor Squad", models=5, points=80, xp=16, owed=True, **loadout
    )


@pytest.fixture
def change_the_library(monkeypatch):
    def stat_block(name, *_):
        return StatBlock(datasheet=name, stats=[ModelStats(name="Changed", T="9")])

    return lambda: monkeypatch.setattr(datasheets, "stat_block", stat_block)


def shown(card):
    return {key: card[key] for key in SHOWN}


def last_in_the_log(club):
    return club.campaign.entries.latest("sequence").summary


def test_a_card_shows_its_datasheet(squad):
    card = squad.read()
    line = {"name": "Intercessor", "M": '6"', "T": "5", "Sv": "3+", "W": "2", "Ld": "6+", "OC": "2"}
    assert card["stats"] == [line | {"invulnerable": "", "changes": []}]
    assert [(row["count"], row["weapon"], row["mode"]) for row in card["weapon_profiles"]][-2:] == [
        (1, "Plasma pistol", "Standard"),
        (1, "Plasma pistol", "Supercharge"),
    ]
    assert {row["weapon"] for row in card["weapon_profiles"]} == set(COUNTS)
    assert (card["edition"], card["abilities"]) == (
        "11th",
        ["Objective Secured", "Target Elimination"],
    )


def test_honours_say_what_they_changed(force, squad):
    squad.trait(3)
    squad.take("weapon-modification", weapon="Plasma pistol", rolls=[2, 6])
    (change,) = squad.stats[0]["changes"]
    assert change == {
        "characteristic": "OC",
        "printed": "2",
        "value": "3",
        "because": ["Obdurate Obedience"],
    }
    assert [row["S"] for row in squad.weapon_profiles if row["modified"]] == ["8", "9"]
    for url in (f"/{squad.path}", f"/{force.path}print/cards/"):
        text = Tab(force.browser, url).text
        for words in ("* OC 2 → 3: Obdurate Obedience", "* S 7 → 8: Brutal", "11th edition."):
            assert words in text
        assert "Precise: An attack that scores a Critical Wound" in text


def test_a_house_rule_changes_stats(club, squad):
    trait = {"name": "Thick Plate", "changes": {"Sv": 1, "range": 6}}
    club.house(trait_tables=[{"name": "Ours", "traits": [trait]}])
    squad.trait(1, table="ours")
    assert (squad.stats[0]["Sv"], squad.weapon_profiles[-1]["range"]) == ("2+", '18"')


def test_every_datasheet_is_found_by_its_own_faction():
    for faction in catalogue().factions:
        for sheet in faction.datasheets:
            block = datasheets.stat_block(sheet.name, sheet.faction, sheet.faction_keywords)
            assert block.stats, sheet.name
            assert block.edition in EDITIONS


def test_an_allys_datasheet_is_found_by_its_keywords():
    rhino = datasheets.stat_block("Chaos Rhino", "Chaos Knights", ["DEATH GUARD"])
    assert rhino == datasheets.stat_block("Chaos Rhino", "Death Guard")
    assert rhino != datasheets.stat_block("Chaos Rhino", "World Eaters")


def test_a_new_library_changes_only_new_cards(force, squad, change_the_library):
    hand_made = force.add()
    before = shown(squad.read())
    change_the_library()
    squad.api.patch(squad.path, points=85)
    assert (shown(squad.read()), hand_made.stats) == (before, [])
    assert force.add().stats[0]["T"] == "9"


def test_the_copy_follows_a_corrected_datasheet_and_its_undoing(force, squad, change_the_library):
    squad.api.patch(f"{squad.path}stats/", abilities=["Ours"])
    before = shown(squad.read())
    squad.api.patch(squad.path, datasheet="Terminator Squad")
    change_the_library()
    assert squad.stats[0]["invulnerable"] == "4+"
    force.undo()
    assert shown(squad.read()) == before


def test_undoing_a_correction_stores_a_missing_copy(force, squad, change_the_library):
    squad.api.patch(squad.path, datasheet="Terminator Squad")
    StoredStatBlock.objects.all().delete()
    force.undo()
    change_the_library()
    assert squad.stats[0]["name"] == "Intercessor"


def test_a_new_unit_shows_its_default_loadout(force):
    card = force.api.post(f"{force.path}cards/", datasheet="Intercessor Squad", models=5)
    rows = card["weapon_profiles"]
    assert {row["weapon"]: row["count"] for row in rows} == card["weapon_counts"]
    assert not any(row["count_is_estimate"] or row["A"] == "-" for row in rows)


@pytest.mark.parametrize("edits", [{}, {"edition": "10th"}])
def test_it_goes_into_the_next_season(club, force, squad, change_the_library, edits):
    squad.api.patch(f"{squad.path}stats/", edits)
    change_the_library()
    (card,) = carried(force, next_season(club)).cards
    assert shown(club.api.get(f"cards/{card['id']}/")) == shown(squad.read())


def restored_card(club, archive):
    restored = club.api.post("archives/", archive)
    (force,) = club.api.all(f"forces/?campaign={restored['id']}")
    return club.api.get(f"cards/{force['cards'][0]['id']}/")


def test_it_travels_in_an_archive(club, squad, change_the_library):
    archive = club.api.client.get(f"/api/v1/{club.path}archive/").json()
    change_the_library()
    assert shown(restored_card(club, archive)) == shown(squad.read())


def test_the_cards_of_an_archive_without_any_gain_theirs(club, squad):
    archive = club.api.client.get(f"/api/v1/{club.path}archive/").json()
    del archive["words"]["stat_blocks"]
    card = restored_card(club, archive)
    assert StoredStatBlock.objects.filter(card=card["id"]).exists()
    assert shown(card) == shown(squad.read())


def test_existing_cards_gain_theirs(squad, change_the_library):
    before = squad.read()
    StoredStatBlock.objects.all().delete()
    import_module("crusade.migrations.0009_existing_stat_blocks").copy_from_the_library(apps, None)
    change_the_library()
    assert squad.read() == before


def test_a_veterans_stats_are_edited_logged_and_undone(club, force, squad):
    force.fight(squad)
    squad.trait(3)
    block = squad.api.get(f"{squad.path}stats/")
    block["stats"][0] |= {"T": "4", "OC": "1"}
    card = squad.api.patch(f"{squad.path}stats/", block, edition="10th")
    assert (card["stats"][0]["OC"], card["edition"], card["points"]) == ("2", "10th", 80)
    assert last_in_the_log(club).endswith("T 5 → 4; Intercessor OC 2 → 1; 10th edition")
    assert club.differences() == []
    with refused("edit-conflict"):
        squad.api.patch(f"{squad.path}stats/", block)
    force.undo()
    assert (squad.stats[0]["T"], squad.stats_source) == ("5", "library")


def test_a_bad_characteristic_is_refused(squad):
    with refused("invalid"):
        squad.api.patch(f"{squad.path}stats/", stats=[{"name": "Marine", "Sv": "good"}])


def test_a_hand_made_unit_is_given_stats_on_the_page(force):
    unit = force.add()
    tab = Tab(force.browser, f"/{unit.path}stats/")
    typed = {"stats-0-M": "5", "stats-0-T": "tough", "weapon_profiles-0-A": "d6"}
    assert "Give it a name" in tab.press("Save", typed).text
    assert "cannot have T “tough”" in tab.press("Save", {"weapon_profiles-0-weapon": "Axe"}).text
    assert "1× Axe" in tab.press("Save", {"stats-0-T": "7"}).text
    unit.api.patch(unit.path, datasheet="Another name")
    assert (unit.stats[0]["M"], unit.weapon_profiles[0]["A"]) == ('5"', "D6")


def test_saving_the_page_unchanged_writes_nothing(club, force, squad):
    entries = club.campaign.entries.count()
    assert "Saved." in Tab(force.browser, f"/{squad.path}stats/").press("Save").text
    assert club.campaign.entries.count() == entries


def test_a_second_tab_is_told_and_keeps_what_it_typed(force, squad):
    first = Tab(force.browser, f"/{squad.path}stats/")
    second = Tab(force.browser, f"/{squad.path}stats/")
    first.press("Save", {"weapon_profiles-0-remove": "on", "weapon_profiles-1-remove": "on"})
    assert "changed since you opened them" in second.press("Save", {"stats-0-W": "3"}).text
    second.press("Save")
    assert squad.stats[0]["W"] == "3"
    Tab(force.browser, f"/{squad.path}stats/").press("Undo all edits")
    assert squad.stats[0]["W"] == "2"
