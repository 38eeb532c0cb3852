"""Honours that came in as text, before the force had the codex that lists them."""

import pytest

from tests.clients import refused
from tests.crusade.club import Unit
from tests.tabs import Tab

HEADINGS = "Player,Force,Unit,Datasheet,XP,Honours"


@pytest.fixture
def boss(club):
    force = club.force(faction="Orks")
    unit = "Boss,Warboss,31,ded ard armour; Glowy Gizmo Upgrade; Big Hat"
    club.api.post(
        f"{club.path}sheets/", text=f"{HEADINGS}\n{force.row.seat.name},{force.name},{unit}"
    )
    return Unit(force, force.cards[0]["id"])


def link(boss, position):
    return boss.api.post(f"{boss.path}honours/{boss.honours[position]['id']}/link/")


def test_one_tap_links_an_honour_once_the_codex_is_on(club, boss):
    with refused("nothing-to-link"):
        link(boss, 0)
    club.api.post(f"{club.path}packs/", codexes=True)
    wounds = int(boss.stats[0]["W"])

    card = Tab(club.browser, f"/{boss.path}")
    other_tab = Tab(club.browser, f"/{boss.path}")
    assert "Link to Big Hat" not in card.text
    card.press("Link to Ded ’Ard Armour")

    assert "linked already" in other_tab.press("Link to Ded ’Ard Armour").text
    assert [honour["slug"] for honour in boss.honours] == ["", "", "ded-ard-armour"]
    assert (int(boss.stats[0]["W"]), boss.crusade_points) == (wounds + 1, 3)
    assert club.differences() == []


def test_a_linked_relic_has_its_tiers_worth_and_is_flagged_if_it_is_not_for_the_unit(club, boss):
    club.api.post(f"{club.path}packs/", codexes=True)
    assert link(boss, 1)["crusade_points"] == 4
    assert [flag["rule"] for flag in club.flags] == ["paper-differs"]
