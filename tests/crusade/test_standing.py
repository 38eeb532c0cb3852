"""Standing comes from play or from the officer, never from a player's word."""

import pytest

from tests.clients import refused
from tests.crusade.club import CHARACTER
from tests.tabs import Tab
from warledger import datasheets

SQUAD = "Intercessor Squad"
FIVE, TEN = map(datasheets.find(SQUAD, "Space Marines").points_for, (5, 10))


@pytest.fixture
def veterans(force):
    squad = force.add(name="Veterans", datasheet=SQUAD, models=5, points=FIVE + 20)
    force.fight(squad)
    return squad


def reprice(force, unit, points):
    prices = [{"card": unit.id, "points": points}]
    return force.api.post(f"{force.club.path}repricing/", prices=prices)


def desk(club):
    return Tab(club.browser, f"/{club.path}desk/")


def headings(club):
    return [heading for heading, _ in club.desk]


def news(force):
    return [notice["text"] for notice in force.api.all("notices/")]


@pytest.mark.parametrize("points", [FIVE, FIVE + 25])
def test_the_datasheets_price_or_a_higher_one_stands_at_once(force, veterans, points):
    reprice(force, veterans, points)
    assert (veterans.points, force.proposals) == (points, [])


@pytest.mark.parametrize(("tap", "points"), [("Approve", 12), ("Decline", FIVE + 20)])
def test_any_other_price_waits_for_one_tap(club, force, veterans, tap, points):
    reprice(force, veterans, 11)
    reprice(force, veterans, 12)
    assert (veterans.points, len(force.proposals)) == (FIVE + 20, 1)
    first = desk(club)
    second = desk(club)
    first.press(tap)
    assert "already been answered" in second.press("Approve").text
    assert (veterans.points, force.proposals, club.differences()) == (points, [], [])
    assert f"{tap.lower()}d this: Veterans at 12 points" in news(force)[0]


def test_only_an_officer_answers(club, force, veterans):
    reprice(force, veterans, 12)
    answer = f"{force.path}proposals/{force.proposals[0]['id']}/"
    with refused(403):
        force.api.post(answer, approved=True)
    with refused(403):
        force.api.post(f"{force.path}low-prices/", accepted=True)
    assert club.api.post(answer, approved=True)["supply_used"] == 12


def test_an_approval_can_be_undone_or_voided(club, force, veterans):
    reprice(force, veterans, 12)
    proposal = force.proposals[0]["id"]
    club.api.post(f"{force.path}proposals/{proposal}/", approved=True)
    club.api.post(f"{club.path}undo/")
    assert (veterans.points, len(force.proposals)) == (FIVE + 20, 1)
    club.api.post(f"{force.path}proposals/{proposal}/", approved=True)
    assert veterans.points == 12
    club.rule_on(proposal, "void")
    assert (veterans.points, force.proposals, club.differences()) == (FIVE + 20, [], [])


def test_a_rearm_that_changes_nothing_costs_nothing(force, veterans):
    held = force.requisition_points
    for details in ({}, {"points": 9, "weapons": veterans.weapons[::-1]}):
        with refused("nothing-to-rearm"):
            force.buy("rearm-and-resupply", veterans, **details)
    assert (force.requisition_points, veterans.points) == (held, FIVE + 20)


@pytest.mark.parametrize(
    ("kind", "details", "due"),
    [
        ("rearm-and-resupply", {"weapons": ["Bolt rifle"]}, FIVE + 20),
        ("fresh-recruits", {"models": 10}, TEN + 20),
    ],
)
def test_a_purchase_is_made_at_the_rules_price(club, force, veterans, kind, details, due):
    force.buy(kind, veterans, points=9, **details)
    assert veterans.points == due
    desk(club).press("Approve")
    assert veterans.points == 9


def test_a_veterans_enhancement_costs_its_list_price(club, force):
    listed = datasheets.find_enhancement("Artificer Armour", "Space Marines")
    hero = force.add(keywords=CHARACTER, xp=5)
    force.fight(hero)
    force.buy("renowned-heroes", hero, enhancement=listed.name, points=0)
    assert (hero.points, headings(club)[0]) == (50 + listed.points, "Waiting for approval")


def test_an_officers_price_needs_nobody(club, force, veterans):
    purchase = {"kind": "fresh-recruits", "card": veterans.id, "models": 10, "points": 9}
    club.api.post(f"{force.path}requisitions/", purchase)
    club.api.post(f"{force.path}cards/", datasheet=SQUAD, points=1)
    assert (force.supply_used, force.proposals) == (10, [])
    assert "Priced below the datasheet" not in headings(club)


@pytest.mark.parametrize(("tap", "points"), [("Accept", 30), ("Raise them", FIVE)])
def test_a_new_units_low_price_stands_and_shows_at_the_desk(club, force, tap, points):
    squads = [force.add(datasheet=SQUAD, models=5, points=30) for _ in range(2)]
    force.add(datasheet=SQUAD, models=5, points=FIVE)
    force.fight(*squads)
    assert [squad.points for squad in squads] == [30, 30]
    assert headings(club).count("Priced below the datasheet") == 1
    desk(club).press(tap)
    assert force.supply_used == 2 * points + FIVE
    assert "Priced below the datasheet" not in headings(club)
    assert (len(news(force)), club.differences()) == (int(points == FIVE), [])


def test_a_low_price_follows_its_players_corrections(force):
    squad = force.add(datasheet=SQUAD, models=5, points=FIVE)
    assert force.api.patch(squad.path, models=10)["below_datasheet"] == TEN - FIVE
    assert force.api.patch(squad.path, points=TEN)["below_datasheet"] == 0
    force.undo()
    assert squad.below_datasheet == TEN - FIVE


def test_the_desk_has_one_row_a_player_for_choices_not_made(club, force):
    units = [force.add(xp=6, owed=True) for _ in range(3)]
    for _ in range(2):
        club.record(force.side(*units), {"guest": "A guest", "result": "loss"})
    assert force.rules_flagged.count("choice-pending") == 6
    rows = [title for heading, title in club.desk if heading == "Choices not made"]
    assert rows == [f"{force.row.seat} has 3 choices to make."]
    assert "went into battle with" not in desk(club).text


def test_a_stale_desk_accepts_no_price_that_it_did_not_show(club, force):
    force.add(datasheet=SQUAD, models=5, points=FIVE - 5)
    stale = desk(club)
    unseen = force.add(datasheet=SQUAD, models=5, points=1)
    assert "have just changed" in stale.press("Accept").text
    assert unseen.below_datasheet == FIVE - 1


def test_the_desk_shows_a_long_list_of_flags_a_part_at_a_time(club, force, monkeypatch):
    monkeypatch.setattr("warledger.campaigns.desk.FLAGS_SHOWN", 2)
    for _ in range(5):
        force.add(points=100)
    club.house(from_the_start=True, settings={"force.supply_limit": 50})
    titles = [title for heading, title in club.desk if heading == "Flagged"]
    assert (len(club.flags), titles[2:]) == (5, ["And 3 more."])
