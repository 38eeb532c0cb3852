"""Codexes and books in mid-season: switching, factions, mends, new seasons and archives."""

import pytest

from crusade.packs import catalogue
from crusade.services import ledger
from tests.clients import refused
from tests.crusade.club import Club
from tests.crusade.test_next_season import carried, next_season
from tests.tabs import Tab
from warledger.ledger import verification
from warledger.models import Campaign, Entry


@pytest.fixture
def orks(db):
    return Club(codexes=True).force(faction="Orks")


def change(club, query="", **body):
    return club.api.post(f"{club.path}packs/{query}", body)


def codex_of(force):
    in_play = force.club.api.get(f"{force.club.path}packs/")["forces"]
    return next(row["codex"] for row in in_play if row["force"] == force.id)


def forget_factions():
    """As a ledger is that has each force's faction only on its row."""
    Entry.objects.filter(kind="faction-set").delete()


def test_switching_codexes_on_names_each_codex_and_its_questions(club):
    orks = club.force(name="Da Boyz", faction="Orks")
    club.force(name="Squats", faction="Homebrew")
    orks.recruit("Warboss")
    orks.recruit("Beastboss")
    orks.fight(orks.add())
    forget_factions()

    tab = Tab(club.browser, f"/{club.path}packs/change/").press("Preview", codexes="on")
    assert "Da Boyz Plays the Orks codex. Its player is asked" in tab.text
    assert "Homebrew: no codex" in tab.text
    assert codex_of(orks) == ""
    assert "Set the trackers" in tab.press("Apply").text
    assert codex_of(orks) == "orks"
    assert club.differences() == []

    club.api.post(f"{club.path}undo/")
    assert (codex_of(orks), orks.faction, orks.open_steps) == ("", "Orks", [])
    assert club.differences() == []


def test_trackers_wait_while_codexes_are_off(orks):
    orks.adjust(counters={"stompin-points": 7})
    change(orks.club, codexes=False)
    assert "stompin-points" not in orks.counters
    change(orks.club, codexes=True)
    assert orks.counters["stompin-points"] == 7


def test_a_codex_that_is_taken_up_again_has_no_second_founding(db):
    club = Club(codexes=True)
    force = club.force(faction="Space Marines")
    force.answer(campaign="none")
    change(club, codexes=False)
    change(club, codexes=True)
    assert force.open_steps == []


def test_rules_do_not_leave_under_a_battle(orks):
    orks.club.plan(orks, "A guest")
    with refused("battle-under-way"):
        change(orks.club, codexes=False)
    assert change(orks.club, codexes=False, override="Agreed")["codexes"] is False


def test_a_faction_changed_before_any_battle_keeps_nothing_of_the_old_codex(orks):
    orks.recruit("Warboss")
    assert ledger.read_force(orks.row).trackers
    orks.api.patch(orks.path, faction="Homebrew")
    assert (codex_of(orks), ledger.read_force(orks.row).trackers) == ("", {})
    orks.api.patch(orks.path, faction="Orks")
    assert ledger.read_force(orks.row).trackers
    assert orks.club.differences() == []


def test_after_a_battle_only_an_officer_changes_a_codex(orks):
    orks.fight(orks.add(), result="loss")
    with refused("faction-fixed"):
        orks.api.patch(orks.path, faction="Homebrew")
    assert orks.api.patch(orks.path, faction="orks")["faction"] == "orks"
    orks.club.api.patch(orks.path, faction="Homebrew")
    assert codex_of(orks) == ""


def test_a_house_rule_for_one_faction_reaches_a_force_that_has_it_only_on_its_row(club):
    force = club.force(faction="Orks")
    forget_factions()
    club.house(requisitions=[{"name": "Feast", "needs": {"factions": ["Orks"]}}])
    assert force.buy("feast")["price"] == 1
    force.fight(force.add())
    with refused("faction-fixed"):
        force.api.patch(force.path, faction="Necrons")
    assert club.differences() == []


def test_the_desk_offers_a_mended_pack(orks, monkeypatch):
    club = orks.club
    assert "Book and codexes" not in dict(club.desk)
    mended = catalogue.copy_of("orks").replace("Stompin’ points", "Stomps")
    monkeypatch.setattr(catalogue, "copy_of", lambda _: mended)
    desk = club.api.all(f"{club.path}desk/")
    (item,) = [item for item in desk if item["heading"] == "Book and codexes"]
    assert item["note"] == "The Orks codex has been mended."
    assert "Stomps" not in Tab(club.browser, f"/{club.path}rules/").text

    Tab(club.browser, item["steps"][0]["page_url"]).press("Preview").press("Apply")
    assert "Book and codexes" not in dict(club.desk)
    assert "Stomps" in Tab(club.browser, f"/{club.path}rules/").text


def test_a_new_season_carries_what_the_packs_keep(orks):
    club = orks.club
    spite = {"name": "Spite", "least": -5}
    perk = {"number": "price", "to": 0, "uses": 2, "only": "increase-supply-limit"}
    reward = {"keywords": ["LOUD"], "perks": [perk]}
    club.house(counters=[spite], requisitions=[{"name": "Shout", "on": "unit", "reward": reward}])
    orks.recruit("Beastboss")
    orks.buy("shout", orks.recruit("Warboss"))
    orks.adjust(counters={"stompin-points": 7, "spite": -3})

    later = next_season(club)
    again = carried(orks, later)
    assert codex_of(again) == "orks"
    assert again.counters == orks.counters
    assert again.counters["spite"] == -3
    assert not later.campaign.entries.filter(kind="step-taken").exists()
    boss, warboss = ledger.read_force(again.row).serving
    assert (boss.has("WAAAGH!BOSS"), warboss.has("WAAAGH!BOSS")) == (True, False)
    assert warboss.has("LOUD")
    assert [granted.perk.uses for granted in ledger.read_force(again.row).perks] == [2]
    assert (later.flags, later.differences()) == ([], [])
    again.fight(again.add())
    assert again.open_steps or again.counters["stompin-points"] > 7


def test_an_open_step_is_settled_before_the_next_season(orks):
    orks.fight(orks.recruit("Warboss"))
    assert orks.open_steps
    with refused("unsettled"):
        next_season(orks.club)


def test_an_archive_restores_whole_unless_a_copy_is_damaged(orks):
    club = orks.club
    orks.fight(orks.recruit("Warboss"))
    archive = club.api.get(f"{club.path}archive/")
    restored = Campaign.objects.get(pk=club.api.post("archives/", archive)["id"])
    force = restored.forces.get()
    assert (force.codex, force.steps_open, restored.packs) == ("orks", 1, {"codexes": True})
    assert force.trackers["waaagh-boss"]["unit"] == str(force.cards.get().pk)
    assert verification.differences(restored) == []

    (entry,) = [entry for entry in archive["entries"] if entry["payload"].get("codex")]
    entry["payload"]["codex"] = entry["payload"]["codex"][:-20]
    with pytest.raises(club.refusal, match="not a copy of a pack"):
        club.api.post("archives/", archive)
    assert Campaign.objects.count() == 2


def test_a_new_book_takes_nothing_from_a_unit(club, force):
    squad = force.add(xp=6, traits=[1])
    force.fight(squad.falls(scar="fatigued"))
    before = (squad.xp, squad.crusade_points, squad.honours[0]["name"], squad.scar_slugs)
    shown = change(club, "?dry_run=true", book="tyrannic-war")
    assert (shown["book"], shown["changes"], shown["flags_raised"]) == ("tyrannic-war", [], [])
    assert club.api.get(club.path)["book"] == "club-tables"

    change(club, f"?preview={shown['preview']}", book="tyrannic-war")
    assert (squad.xp, squad.crusade_points, squad.honours[0]["name"], squad.scar_slugs) == before
    assert "Book: Tyrannic War" in Tab(club.browser, f"/{club.path}rules/").text
    assert club.api.get(next_season(club).path)["book"] == "tyrannic-war"
    assert club.differences() == []


def test_house_rules_go_over_the_book_in_force(db):
    club = Club(book="tyrannic-war")
    keys = [row["key"] for row in club.api.all(f"{club.path}house-rules/settings/")]
    assert "force.starting_rp" in keys
    assert not [key for key in keys if key.startswith(("agendas", "blessings", "trait_tables"))]
    Tab(club.browser, f"/{club.path}house-rules/settings/").press("Save", {"scoring.win": 5})
    assert club.api.get(f"{club.path}rules/")["scoring"]["win"] == 5

    taken = catalogue.load("tyrannic-war").blessings[0]
    with pytest.raises(club.refusal, match="already used"):
        club.house(blessings=[{"id": "ours", "name": taken.name}])
