"""An event stored in format 1, in which Player 3 sat out and was then removed.

Its endings have no `away`, so they give Player 3 Fresh Supplies in phase 2, and in phase 3 the
Agenda Achieved card that ties ascendancy. It also holds a victory by 20 VP to 80.
"""

import json
from pathlib import Path

import pytest

from tests.dominatus.event import Event
from tests.factories import AccountFactory
from tests.tabs import Tab

STORED = Path(__file__).with_name("format_1")


@pytest.fixture
def restored(db):
    archive = json.loads((STORED / "gone-home.archive.json").read_text(encoding="utf-8"))
    return Event.restored(archive, AccountFactory())


def last_phase(event):
    phase = event.api.all(f"{event.path}phases/")[-1]
    return phase["ascendant"], phase["narrative_points"]


def open_draws(event):
    names = {player["id"]: player["name"] for player in event.api.all("players/")}
    return sorted((names[draw["seat"]], draw["kind"]) for draw in event.draws())


def test_results_hands_and_open_draws_stay(restored):
    assert last_phase(restored) == (
        ["liberators", "oppressors"],
        {"liberators": 3, "oppressors": 1},
    )
    assert {player["name"]: player["cards"] for player in restored.api.all("players/")} == {
        "Player 1": ["undying-duty", "battle-hungry", "path-to-conquest"],
        "Player 2": ["front-line-champion", "natural-leader"],
        "Player 3": ["front-line-champion", "fortunes-favoured", "lead-from-the-front"],
    }
    assert open_draws(restored) == [("Player 1", "fresh-supplies"), ("Player 3", "fresh-supplies")]


def test_the_desk_shows_how_a_new_count_would_differ(restored):
    desk = Tab(restored.browser, f"/{restored.path}desk/").text
    assert "the VP are 20 to 80" in desk
    assert "Phase 2 rewarded those who took no part in it: Player 3 (Fresh Supplies)." in desk
    assert "Counted again, ascendancy would go to the Oppressors." in desk
    assert desk.count("Count it again") == 2


def test_the_warmaster_keeps_one_count_and_has_another_made_again(restored):
    _, second, third = restored.flags
    restored.rule_on(second["fact"], "keep", rule=second["rule"])
    restored.phase = restored.api.all(f"{restored.path}phases/")[-1]["id"]
    restored.end(reason="Player 3 had gone home")
    assert last_phase(restored) == (["oppressors"], {"liberators": 2, "oppressors": 1})
    assert ("Player 3", "fresh-supplies") in open_draws(restored)
    assert [flag["rule"] for flag in restored.flags] == ["result-contradicts-vp"]
    assert third["rule"] == "took-no-part"


def test_a_correction_that_ties_an_ending_without_away_is_flagged(restored):
    first = restored.api.all(f"{restored.path}phases/")[0]
    (game,) = restored.api.all("games/", phase=first["id"])
    restored.report(game, None, reason="It was a draw")
    assert "control-tied" in [flag["rule"] for flag in restored.flags]
