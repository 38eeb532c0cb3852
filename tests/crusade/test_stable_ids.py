"""Names are not keys: whatever is renamed, every total stays and play goes on."""

import json
from collections import Counter
from pathlib import Path
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from crusade.engine import rules
from crusade.engine.house_rules import KINDS
from crusade.engine.house_rules.pack import _apply_to_todays_book
from crusade.engine.settings import settings
from tests.crusade import every_rule
from tests.crusade.club import Club
from tests.tabs import Forms, Tab
from warledger.core.assets import read_rules
from warledger.ledger import verification

# Add an entry's line when it is released. No line is ever changed or removed.
RELEASED_IDS = Path(__file__).with_name("released_ids.txt")
FORCE_TOTALS = ("requisition_points", "supply_limit", "supply_used", "score", "counters")
CARD_TOTALS = ("xp", "rank", "crusade_points", "pending_honours", "times_marked", "counters")
WORDS = ("name", "ask")


def reworded(words):
    return f"New {words[::-1]}"


def renamed(data):
    """With other words for every entry, counter and question."""
    if isinstance(data, list):
        return [renamed(part) for part in data]
    if not isinstance(data, dict):
        return data
    return {key: reworded(part) if key in WORDS else renamed(part) for key, part in data.items()}


def totals(army):
    force = army.force.read()
    flags = [flag["rule"] for flag in force["flags"]]
    found = [{name: force[name] for name in FORCE_TOTALS} | {"flags": flags}]
    for unit in (army.hero, army.squad):
        card = unit.read()
        held = [entry["slug"] for entry in card["honours"] + card["scars"]]
        found.append({name: card[name] for name in CARD_TOTALS} | {"held": held})
    return found


def assert_play_goes_on(club, army, mission="Relic Hunt"):
    army.squad.trait(4, "zealots")
    every_rule.fight(army, mission)
    army.force.buy("boon", army.squad)
    army.force.buy("repair-and-recuperate", army.squad, scar="fatigued")
    assert (army.hero.xp, army.squad.xp) == (82, 48)
    assert (army.force.requisition_points, army.force.counters) == (15, {"oaths-sworn": 12})
    assert club.differences() == []


def pack_of(club):
    return club.api.get(f"{club.path}house-rules/")["pack"]


def replace_pack(club, pack, from_the_start=True):
    return club.api.put(f"{club.path}house-rules/", pack=pack, from_the_start=from_the_start)


@pytest.fixture
def army(club):
    return every_rule.play(club)


@pytest.fixture
def publish(monkeypatch):
    """Puts another book in place, as a new release would."""

    def forget_the_book():
        rules.book.cache_clear()
        rules.book_as_json.cache_clear()
        rules.from_copy.cache_clear()
        settings.cache_clear()
        _apply_to_todays_book.cache_clear()

    def publish(book):
        monkeypatch.setattr(rules, "read_rules", lambda game: book)
        forget_the_book()

    yield publish
    forget_the_book()


def test_with_nothing_renamed(club, army):
    assert_play_goes_on(club, army)


def test_renaming_everything_in_the_book(club, army, publish):
    before = totals(army)
    publish(renamed(read_rules("crusade")))
    assert rules.book().scar["fatigued"].name == reworded("Fatigued")
    assert (club.differences(), totals(army)) == ([], before)
    assert_play_goes_on(club, army)
    assert totals(every_rule.play(Club())) == before


def test_renaming_everything_in_a_campaigns_copy(club, army):
    before = totals(army)
    club.campaign.rules = renamed(club.campaign.rules)
    club.campaign.save(update_fields=["rules_copy"])
    # Stored histories quote the old names.
    verification.differences(club.campaign, rebuild=True)
    assert army.squad.honours[0]["name"] == reworded("Vanguard Espionage")
    assert totals(army) == before
    assert_play_goes_on(club, army)


def through_the_api(club, from_the_start):
    replace_pack(club, renamed(pack_of(club)), from_the_start)


def by_loading_a_pack(club, from_the_start):
    downloaded = club.browser.get(f"/{club.path}house-rules/download/").json()
    file = SimpleUploadedFile("rules.json", json.dumps(renamed(downloaded)).encode())
    save(Tab(club.browser, f"/{club.path}house-rules/load/"), {"file": file}, from_the_start)


def entry_page(club, kind, entry_id):
    return Tab(club.browser, f"/{club.path}house-rules/own/{kind}/?name={quote(entry_id)}")


def on_the_pages(club, from_the_start):
    pack = pack_of(club)
    for kind in KINDS:
        for entry in pack.get(kind, ()):
            tab = entry_page(club, kind, entry["id"])
            shown = next(form for form in Forms(tab.html).forms if "name" in form["values"])
            typed = {
                field: reworded(values[0])
                for field, values in shown["values"].items()
                if field.endswith(WORDS) and values[0] and not field.startswith("initial-")
            }
            save(tab, typed, from_the_start)


def save(tab, typed, from_the_start):
    if from_the_start:
        tab.press("Save", typed, from_the_start="on").press("Save")
    else:
        tab.press("Save", typed)


@pytest.mark.parametrize("from_the_start", [True, False], ids=["from the start", "from now on"])
@pytest.mark.parametrize("rename", [through_the_api, by_loading_a_pack, on_the_pages])
def test_renaming_everything_in_the_house_rules(club, army, rename, from_the_start):
    before = totals(army)
    expected = renamed(pack_of(club))
    rename(club, from_the_start)
    assert pack_of(club) == expected
    assert (club.differences(), totals(army)) == ([], before)
    assert_play_goes_on(club, army, reworded("Relic Hunt"))


def test_a_pack_of_format_1_means_the_same_over_the_rules_that_it_made(club, army):
    before = totals(army)
    made = pack_of(club)
    club.house(from_the_start=True, **every_rule.PACK)
    assert pack_of(club) == made
    replace_pack(club, renamed(made))
    club.house(from_the_start=True, **every_rule.PACK)
    assert (pack_of(club), totals(army)) == (made, before)


def test_a_battle_keeps_its_mission_when_it_is_reported_or_corrected_after_renames(club, force):
    def call_it(name):
        replace_pack(club, {"missions": [{"id": "raid", "name": name, "reward": {"rp": 1}}]})

    call_it("Smash")
    squad = force.add()
    fought = force.fight(squad, mission="Smash")
    planned = force.api.post(
        "battles/planned/", force=force.id, guest="Orks", points_limit=1000, mission="Smash"
    )
    side = f"sides/{planned['sides'][0]['id']}/"
    force.api.put(f"{side}muster/", units=[squad.does()])

    call_it("Grab")
    force.api.post(f"{side}report/", result="win")
    club.correct(fought, force.against_guest(squad.does(kills=1)) | {"mission": "Smash"})
    assert force.requisition_points == 5 + 2 * 2


def test_a_tally_sheet_keeps_its_counts_when_a_question_is_reworded(club, force):
    club.house(**every_rule.PACK)
    squad = force.add()
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[squad.does()])
    force.api.put(f"{side}orders/", agendas=["swear"])
    cell = f"swear-oaths-kept-{squad.id}"
    force.api.post(f"{side}taps/", taps=[{"cell": cell, "value": 2}])
    through_the_api(club, from_the_start=False)
    assert force.api.get(f"{side}tallies/")["cells"] == {cell: 2}


def test_a_renamed_agenda_stays_secret(club, force):
    club.house(**every_rule.PACK)
    rival = club.force()
    squad = force.add()
    own = force.side(squad.does(agendas={"swear": {"oaths-kept": 1}}), agendas=["swear"])
    sides = [own, {"force": rival.id, "result": "loss"}]
    force.api.post("battles/", campaign=club.id, points_limit=1000, sides=sides)
    through_the_api(club, from_the_start=False)
    history = json.dumps(rival.api.get(squad.path)["history"])
    assert ("A secret Agenda" in history, "Swear" in history) == (True, False)


def test_pages_call_a_counter_by_its_name_and_keep_one_balance(club, force):
    club.house(**every_rule.PACK)
    force.add()
    force.adjust(counters={"oaths-sworn": 3})
    club.house(counters=[{"id": "oaths-sworn", "name": "Vows"}])
    force.adjust(counters={"oaths-sworn": 4})

    assert "-2 Vows" in Tab(club.browser, f"/{club.path}rules/").text
    assert "Buy for 2 Vows" in Tab(force.browser, f"/{force.add().path}requisitions/boon/").text
    assert "+4 Vows 7" in Tab(force.browser, f"/{force.path}accounts/").text
    assert 'value="Vows"' in entry_page(club, "missions", "relic-hunt").html


def test_the_api_gives_each_question_a_slug(club):
    agendas = club.api.get(f"{club.path}rules/")["agendas"]
    assert [tally["slug"] for tally in agendas[0]["tallies"]] == ["named", "not-below-half"]


def ids_in(data, path):
    """The path of each entry and question, such as `agendas/headhunters/tallies/warlord`."""
    if isinstance(data, list):
        for part in data:
            yield from ids_in(part, path)
    elif isinstance(data, dict):
        is_an_entry = any(key in data for key in WORDS)
        if is_an_entry:
            path = f"{path}/{data['id']}"
            yield path
        for key, part in data.items():
            yield from ids_in(part, f"{path}/{key}".removeprefix("/"))


def test_every_entry_of_the_book_has_an_id_of_its_own():
    book = read_rules("crusade")
    assert [path for path, count in Counter(ids_in(book, "")).items() if count > 1] == []
    # Facts give these ids without their tier or their table's key.
    assert len(rules.book().relic) == sum(len(tier["relics"]) for tier in book["relic_tiers"])
    assert list(rules.book().requisition) == [key.replace("_", "-") for key in book["requisitions"]]


def test_every_released_id_is_still_in_the_book():
    released = RELEASED_IDS.read_text(encoding="utf-8").split()
    assert set(released) - set(ids_in(read_rules("crusade"), "")) == set()
