"""An event that the first release stored, in which Player 3 sat out and was then removed.

That release gave Player 3 Fresh Supplies in phase 2, and in phase 3 the Agenda Achieved card that
tied ascendancy. It also took a victory by 20 VP to 80.
"""

import json
from pathlib import Path

import pytest

from tests.dominatus.event import Event
from tests.factories import AccountFactory
from tests.tabs import Tab

STORED = Path(__file__).with_name("first_release")


@pytest.fixture
def old(db):
    archive = json.loads((STORED / "gone-home.archive.json").read_text(encoding="utf-8"))
    return Event.restored(archive, AccountFactory())


def last_phase(event):
    phase = event.api.all(f"{event.path}phases/")[-1]
    return phase["ascendant"], phase["narrative_points"]


def open_draws(event):
    names = {player["id"]: player["name"] for player in event.api.all("players/")}
    return sorted((names[draw["seat"]], draw["kind"]) for draw in event.draws())


def test_results_hands_and_open_draws_stay(old):
    assert last_phase(old) == (["liberators", "oppressors"], {"liberators": 3, "oppressors": 1})
    assert {player["name"]: player["cards"] for player in old.api.all("players/")} == {
        "Player 1": ["undying-duty", "battle-hungry", "path-to-conquest"],
        "Player 2": ["front-line-champion", "natural-leader"],
        "Player 3": ["front-line-champion", "fortunes-favoured", "lead-from-the-front"],
    }
    assert open_draws(old) == [("Player 1", "fresh-supplies"), ("Player 3", "fresh-supplies")]


def test_the_desk_shows_what_would_now_differ(old):
    desk = Tab(old.browser, f"/{old.path}desk/").text
    assert "the VP are 20 to 80" in desk
    assert "Phase 2 rewarded those who took no part in it: Player 3 (Fresh Supplies)." in desk
    assert "Counted again, ascendancy would go to the Oppressors." in desk
    assert desk.count("Count it again") == 2


def test_the_warmaster_keeps_one_count_and_has_another_made_again(old):
    _, second, third = old.flags
    old.rule_on(second["fact"], "keep", rule=second["rule"])
    old.phase = old.api.all(f"{old.path}phases/")[-1]["id"]
    old.end(reason="Player 3 had gone home")
    assert last_phase(old) == (["oppressors"], {"liberators": 2, "oppressors": 1})
    assert ("Player 3", "fresh-supplies") in open_draws(old)
    assert [flag["rule"] for flag in old.flags] == ["result-contradicts-vp"]
    assert third["rule"] == "took-no-part"


def test_a_correction_that_ties_an_old_phase_is_flagged(old):
    first = old.api.all(f"{old.path}phases/")[0]
    (game,) = old.api.all("games/", phase=first["id"])
    old.report(game, None, reason="It was a draw")
    assert "control-tied" in [flag["rule"] for flag in old.flags]
