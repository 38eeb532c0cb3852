"""Counters and trackers: their picture, their API, and changing them by hand."""

import pytest

from tests.clients import refused
from tests.crusade.club import Club
from tests.tabs import Tab

MOODS = [
    {"id": "calm", "name": "Calm"},
    {"id": "angry", "name": "Angry", "effect": "Charges re-roll."},
]
COLUMNS = [
    {"name": "Unrest"},
    {"name": "Held", "kind": "flag"},
    {"name": "Mood", "kind": "choice", "options": MOODS},
]
TRACKERS = [
    {"name": "Blessed"},
    {"name": "Mood", "kind": "choice", "options": MOODS, "drawn_as": "track"},
    {"name": "Visions", "kind": "set", "options": MOODS, "drawn_as": "grid"},
    {"name": "Champion", "kind": "unit", "keyword": "CHAMPION"},
    {"name": "Planets", "kind": "records", "columns": COLUMNS},
    {"name": "Sworn", "on": "unit"},
]
COUNTERS = [
    {"name": "Glory", "most": 5, "drawn_as": "pips"},
    {"name": "Faith", "needs": {"factions": ["Adepta Sororitas"]}},
    {"name": "Trophies", "on": "unit"},
]
KARSK = {"name": "Karsk", "values": {"unrest": 2, "held": True, "mood": "calm"}, "unit": None}


@pytest.fixture
def keeper(club, force):
    """A force on the club tables, under an officer's own counters and trackers."""
    club.house(counters=COUNTERS, trackers=TRACKERS)
    return force


def set_by_hand(holder, api=None, **body):
    return (api or holder.api).post(f"{holder.path}trackers/", reason="From the codex", **body)


def test_a_player_sets_every_kind_and_the_desk_says_what_changed(club, keeper):
    squad = keeper.add(name="Pikes")
    values = {
        "blessed": True,
        "mood": "angry",
        "visions": ["angry", "calm"],
        "champion": squad.id,
        "planets": [KARSK],
    }
    set_by_hand(keeper, counters={"glory": 3}, trackers=values)
    set_by_hand(squad, counters={"trophies": 2}, trackers={"sworn": True})
    assert (keeper.counters["glory"], keeper.trackers) == (3, values)
    assert (squad.trackers, squad.keyword_changes) == ({"sworn": True}, {"CHAMPION": True})
    first, _ = (title for heading, title in club.desk if heading == "Flagged")
    assert "Glory +3" in first
    assert "Karsk (Unrest 2, Held yes, Mood Calm)" in first

    page = Tab(keeper.browser, f"/{keeper.path}").text
    assert "Glory 3 / 5" in page
    assert "Angry Charges re-roll." in page
    assert "Karsk 2 yes Calm" in page
    assert "CHAMPION Trophies: 2 Sworn" in page
    assert "Faith" not in page
    assert "Trophies 2" in Tab(keeper.browser, f"/{squad.path}").text
    assert club.differences() == []


def test_an_officers_change_is_not_put_before_the_officer(club, keeper):
    set_by_hand(keeper, club.api, trackers={"mood": "calm"})
    assert (keeper.trackers, club.flags) == ({"mood": "calm"}, [])


def test_a_value_must_fit(club, keeper):
    stranger = club.force().add()
    for code, body in [
        ("bad-counter", {"counters": {"glory": 6}}),
        ("unknown-counter", {"counters": {"trophies": 1}}),
        ("unknown-tracker", {"trackers": {"xp": 1}}),
        ("nothing-changed", {"trackers": {"blessed": False}}),
        ("bad-tracker", {"trackers": {"blessed": "yes"}}),
        ("bad-tracker", {"trackers": {"mood": "sleepy"}}),
        ("bad-tracker", {"trackers": {"visions": ["calm", "calm"]}}),
        ("bad-tracker", {"trackers": {"champion": stranger.id}}),
        ("bad-tracker", {"trackers": {"planets": [{"name": "Karsk", "values": {"held": 3}}]}}),
    ]:
        with refused(code):
            set_by_hand(keeper, **body)


def test_the_page_writes_only_what_was_changed_on_it(keeper):
    set_by_hand(keeper, trackers={"planets": [KARSK], "visions": ["angry"]})
    tab = Tab(keeper.browser, f"/{keeper.path}trackers/")
    set_by_hand(keeper, counters={"glory": 4}, trackers={"mood": "calm"})
    typed = {
        "tracker.visions": ["calm", "angry"],
        "record.planets.0.value.unrest": 5,
        "record.planets.new.name": "Voss",
    }
    tab.press("Save", typed, reason="A long night")
    karsk = KARSK | {"values": KARSK["values"] | {"unrest": 5}}
    planets = [karsk, {"name": "Voss", "values": {}, "unit": None}]
    assert keeper.trackers == {"mood": "calm", "visions": ["angry", "calm"], "planets": planets}
    assert keeper.counters["glory"] == 4


def test_a_preview_names_each_tracker_that_changes(club, keeper):
    set_by_hand(keeper, counters={"glory": 2}, trackers={"mood": "angry"})
    fact = club.campaign.entries.last().fact
    preview = Tab(club.browser, f"/{club.path}records/{fact}/void/").text
    assert "Glory 2 0 Mood Angry None" in preview


def test_an_own_honour_uses_a_pending_one_and_gives_it_back(club, force):
    squad = force.add(xp=6, owed=True)
    tab = Tab(force.browser, f"/{squad.path}own-honours/")
    tab.press("Add the honour", name="Held the Gate", effect="+1 OC", reason="White Dwarf")
    assert (squad.pending_honours, squad.crusade_points) == (0, 1)
    force.api.post(f"{squad.path}own-honours/", name="A gift", reason="From the codex")

    earned, gift = squad.honours
    force.api.post(f"{squad.path}own-honours/{gift['id']}/remove/", reason="A slip")
    assert squad.pending_honours == 0
    Tab(force.browser, f"/{squad.path}own-honours/{earned['id']}/remove/").press(
        "Take it off", reason="A slip"
    )
    assert (squad.pending_honours, squad.honours, squad.xp) == (1, [], 6)
    assert club.differences() == []


def test_an_honour_of_the_rules_cannot_be_taken_off_by_hand(force):
    squad = force.add(xp=6, traits=[1])
    with refused("unknown-honour"):
        force.api.post(f"{squad.path}own-honours/{squad.honours[0]['id']}/remove/", reason="Weak")


def test_a_codex_is_drawn_with_what_comes_next(db):
    orks = Club(codexes=True).force(faction="Orks")
    orks.recruit("Warboss")
    set_by_hand(orks, counters={"stompin-points": 12})
    page = Tab(orks.browser, f"/{orks.path}").text
    assert "Stompin’ points 12 10 25 50 Stage 2: Escalating Waaagh!" in page
    assert "13 more Stompin’ points reach Stage 3" in page
    assert orks.codex == "orks"


def test_what_is_empty_takes_a_line_and_a_card_shows_only_what_is_set(club, force):
    planets = {"name": "Planets", "kind": "records", "columns": COLUMNS, "drawn_as": "grid"}
    visions = {"name": "Visions", "kind": "set", "options": MOODS, "drawn_as": "grid"}
    club.house(counters=[{"name": "Ore"}, {"name": "Fuel"}], trackers=[planets, visions])
    set_by_hand(force, trackers={"planets": [KARSK, {"name": "Voss"}]})
    page = Tab(force.browser, f"/{force.path}").text
    assert "Karsk Unrest: 2 Held Mood: Calm Voss Unrest: 0 At 0: Ore · Fuel" in page
    assert "Visions: none yet Calm Angry Charges re-roll." in page
