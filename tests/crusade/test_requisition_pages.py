from tests.tabs import Tab

GLORY = {"counter": "Glory", "counter_change": -2}


def shop(force):
    return Tab(force.browser, f"/{force.path}requisitions/")


def test_several_are_bought_in_a_row(force):
    tab = shop(force)
    assert "Supply Limit: 1,000 → 1,200" in tab.text
    assert "now 1,400" in tab.press("Buy for 1 RP").press("Buy for 1 RP").text


def test_going_back_and_buying_again_says_that_it_was_done(force):
    tab = shop(force)
    before = vars(tab).copy()
    tab.press("Buy for 1 RP")
    vars(tab).update(before)
    assert "already done" in tab.press("Buy for 1 RP").text
    assert force.supply_limit == 1200


def test_a_price_in_counters_is_shown_whole(club, force):
    club.house(
        counters=[{"name": "Glory", "on": "force"}],
        requisitions=[{"name": "Triumph", "rp": 0, "reward": {"supply": 50, **GLORY}}],
    )
    force.adjust(counters={"glory": 3})
    tab = shop(force)
    assert "Glory: 3 → 1" in tab.text
    assert "Bought Triumph for 2 Glory" in tab.press("Buy for 2 Glory").text
    assert (force.counters, force.supply_limit) == ({"glory": 1}, 1050)


def test_a_rearm_names_the_honour_that_it_loses_first(force):
    squad = force.add(xp=6, owed=True, weapons=["Pike", "Shot"])
    squad.take("weapon-modification", weapon="Pike", rolls=[1, 2])
    name = squad.honours[0]["name"]
    tab = Tab(force.browser, f"/{squad.path}requisitions/rearm-and-resupply/")
    assert f"Honours {name} none" in tab.press("Preview", weapons="Shot").text
    assert len(squad.honours) == 1
    tab.press("Buy for 1 RP")
    assert squad.honours == []
