"""Territories through the API and the officer's forms."""

import json

import pytest

from tests.clients import refused
from tests.crusade.war import WarClub
from tests.tabs import Tab

PAYS_SUPPLY = {"when": "battle", "reward": {"supply": 50}}


@pytest.fixture
def club(db):
    return WarClub()


def territories(club):
    return {one["name"]: one for one in club.api.all(f"{club.path}territories/")}


def set_map(club, query="", **settings):
    return club.api.patch(f"{club.path}map/settings/{query}", settings)


def test_links_go_both_ways_and_leave_with_their_territory(club):
    force = club.force()
    path = f"{club.path}territories/"
    assert club.api.post(f"{path}?dry_run=true", name="Docks", holder=force.id)["name"] == "Docks"
    docks = club.api.post(path, name="Docks", neighbours=[], holder=None)
    sump = club.api.post(path, name="Sump", neighbours=[docks["id"]], holder=force.id)
    assert territories(club)["Docks"]["neighbours"] == [sump["id"]]
    assert "Held by" in Tab(force.browser, sump["page_url"]).text

    with refused("name-taken"):
        club.api.post(path, name="docks")
    with refused("unknown-territory"):
        club.api.patch(f"territories/{sump['id']}/", neighbours=[sump["id"]])
    with refused("half-a-place"):
        club.api.patch(f"territories/{sump['id']}/", x=3)
    with refused("invalid"):
        club.api.patch(f"territories/{sump['id']}/", income={"reward": {"gold": 1}})

    assert club.api.delete(f"territories/{sump['id']}/")["removed"]
    assert [one["neighbours"] for one in territories(club).values()] == [[]]
    assert club.differences() == []


def test_a_list_adds_places_and_links_those_on_the_map(club):
    club.territory("Docks", income=PAYS_SUPPLY)
    club.territory("Moon")
    tab = Tab(club.browser, f"/{club.path}territories/list/")
    tab.press("Preview", text="Hive: docks, Sump\nDocks - Moon")
    assert "Sump is new, next to Hive" in tab.text
    tab.press("Add them")
    on_the_map = territories(club)
    links = {name: len(one["neighbours"]) for name, one in on_the_map.items()}
    assert links == {"Docks": 2, "Moon": 1, "Hive": 2, "Sump": 1}
    assert on_the_map["Docks"]["income"] == PAYS_SUPPLY
    with refused("nothing-new"):
        club.api.post(f"{club.path}territories/list/", text="Hive: Sump")
    with refused("too-many-territories"):
        club.api.post(f"{club.path}territories/list/", text=",".join(map(str, range(197))))
    assert club.differences() == []


def test_a_stale_form_writes_only_what_it_changed(club):
    force = club.force()
    docks, sump, moon = map(club.territory, ("Docks", "Sump", "Moon"))
    hive = club.territory("Hive", neighbours=[docks], income=PAYS_SUPPLY)
    tab = Tab(club.browser, f"/territories/{hive}/edit/")
    income = {"when": "taken", "reward": {"supply": 70}}
    meanwhile = {"name": "Spire", "holder": force.id, "neighbours": [docks, sump], "income": income}
    club.api.patch(f"territories/{hive}/", meanwhile)
    tab.press("Save", {"neighbours": [moon], "reward-rp": 1})
    spire = territories(club)["Spire"]
    assert (spire["holder"], spire["neighbours"]) == (force.id, [sump, moon])
    assert spire["income"] == {"when": "taken", "reward": {"rp": 1, "supply": 70}}


def test_a_form_that_is_left_alone_writes_nothing(club):
    club.house(counters=[{"name": "Ore", "on": "force"}])
    income = {"reward": {"counter": "ore", "counter_change": 2, "keywords": ["MINER"]}}
    force = club.force()
    hive = club.territory("Hive", force, neighbours=[club.territory("Docks")], income=income)
    entries = club.campaign.entries.count()
    for url in (f"/territories/{hive}/edit/", f"/{club.path}map/settings/"):
        assert Tab(club.browser, url).press("Save").url != url
    assert club.campaign.entries.count() == entries


def test_half_an_income_is_asked_about(club):
    tab = Tab(club.browser, f"/{club.path}territories/new/")
    assert "Say when it pays" in tab.press("Add it", {"name": "Hive", "reward-rp": 1}).text
    assert "Say what it pays" in tab.press("Add it", {"income": "taken", "reward-rp": 0}).text
    tab.press("Add it", {"reward-rp": 1})
    assert territories(club)["Hive"]["income"] == {"when": "taken", "reward": {"rp": 1}}


def test_rules_that_are_set_late_apply_from_the_start(club):
    red, blue = club.enlist("", "")
    hive = club.territory("Hive")
    club.battle(red, blue, territory=hive)
    assert set_map(club, income=PAYS_SUPPLY)["income"] == PAYS_SUPPLY
    assert red.supply_limit == 1000

    tab = Tab(club.browser, f"/{club.path}map/settings/").press("Save", from_the_start="on")
    assert "Supply Limit 1,000 1,050" in tab.text
    tab.press("Save")
    assert red.supply_limit == 1050

    income = {"when": "taken", "reward": {"supply": 200}}
    club.api.patch(f"territories/{hive}/", income=income, from_the_start=True)
    assert red.supply_limit == 1200
    assert club.differences() == []


def test_every_account_of_campaign_points_agrees(club):
    red, blue = club.enlist("Us", "Them")
    set_map(club, campaign_points=2)
    club.territory("Hive", blue, campaign_points=10)
    battle = club.battle(red, blue, territory=club.territory("Docks"))
    from_battles = club.campaign.forces.get(pk=red.id).score
    total = from_battles + 2

    scores = [change for change in battle["changes"] if change["field"] == "score"]
    assert (red.id, total) in [(change["id"], change["after"]) for change in scores]
    standings = club.api.get(f"{club.path}standings/")
    assert [row["score"] for row in standings["forces"]] == [blue.score, total]
    assert [row["score"] for row in standings["teams"]] == [blue.score, total]
    assert (red.score, red.territory_points) == (total, 2)
    assert json.loads(red.browser.get(f"/{red.path}export.json").content)["score"] == total
    assert f"Docks +2 Total {total}" in Tab(red.browser, f"/{red.path}accounts/").text
    assert "2 from territories" in Tab(red.browser, f"/{club.path}standings/").text
    assert "Territories Docks" in Tab(red.browser, f"/{red.path}").text


def test_a_battle_says_what_became_of_its_territory(club):
    red, blue = club.enlist("", "")
    assert "Fought for" not in Tab(red.browser, f"/{club.path}battles/new/").text
    hive = club.territory("Hive", blue)
    battle = club.battle(red, blue, territory=hive)
    sentence = f"{red.name} won, and took Hive from {blue.name}."
    receipt = f"/sides/{battle['sides'][0]['id']}/receipt/"
    for url in (battle["page_url"], receipt, f"/{club.path}chronicle/", f"/territories/{hive}/"):
        assert sentence in Tab(red.browser, url).text
    (episode,) = club.api.get(f"{club.path}chronicle/")["results"]
    assert episode["territory"]["outcome"] == sentence

    changes = club.reverse(battle, red, blue, "?dry_run=true")["changes"]
    (holder,) = [change for change in changes if change["field"] == "holder"]
    assert (holder["before"]["name"], holder["after"]["name"]) == (red.name, blue.name)


def test_a_territory_is_changed_until_the_report(club):
    red, blue = club.enlist("", "")
    docks = club.territory("Docks", red)
    hive = club.territory("Hive", blue, neighbours=[docks])
    moon = club.territory("Moon")
    set_map(club, neighbours_only=True)
    tab = Tab(red.browser, f"/{club.path}battles/new/?territory={hive}")
    assert f'<optgroup label="Out of reach for {red.name}">' in tab.html
    tab.press("Muster the army", opponent=blue.id)
    battle = club.campaign.battles.get()
    assert str(battle.territory_id) == hive

    tab = Tab(blue.browser, f"/battles/{battle.pk}/territory/").press("Save", territory=moon)
    assert "For Moon. Nobody holds it." in tab.text
    assert red.api.put(f"battles/{battle.pk}/territory/", territory=None)["territory"] is None
    reported = club.battle(red, blue)
    with refused("already-reported"):
        red.api.put(f"battles/{reported['id']}/territory/", territory=moon)


def test_an_edit_keeps_a_territory_that_has_left_the_map(club):
    red, blue = club.enlist("", "")
    hive = club.territory("Hive")
    battle = club.battle(red, blue, territory=hive)
    club.api.delete(f"territories/{hive}/")
    tab = Tab(club.browser, f"/battles/{battle['id']}/edit/")
    tab.press("Preview", points_limit=500, reason="A slip").press("Apply")
    corrected = club.api.get(f"battles/{battle['id']}/")
    assert (corrected["points_limit"], corrected["territory"]) == (500, hive)


def test_a_merge_keeps_the_territory_that_one_report_named(club):
    red, blue = club.enlist("", "")
    hive = club.territory("Hive")

    def report(force, result, rival, rivals_result, **more):
        sides = [
            force.side(force.squad, result=result),
            {"force": rival.id, "result": rivals_result},
        ]
        return force.api.post("battles/", more, campaign=club.id, points_limit=1000, sides=sides)

    def restore(battle, version):
        entries = club.campaign.entries.filter(fact=battle["id"])
        club.rule_on(battle["id"], "restore", action=entries[version].action)

    first = report(red, "win", blue, "loss")
    second = report(blue, "loss", red, "win", territory=hive)
    assert red.api.post(f"battles/{first['id']}/merge/")["territory"] == hive
    restore(second, 0)
    assert club.api.get(f"battles/{first['id']}/")["territory"] is None
    restore(first, 1)
    assert club.api.get(f"battles/{first['id']}/")["territory"] == hive
    assert club.holder_of(hive) == red.id
    assert club.differences() == []


def test_a_map_that_is_drawn_late_settles_earlier_battles(club):
    red, blue = club.enlist("", "")
    battles = [club.battle(red, blue) for _ in range(3)]
    docks = club.territory("Docks")
    hive = club.territory("Hive", neighbours=[docks])
    moon = club.territory("Moon")
    set_map(club, neighbours_only=True, from_the_start=True)
    for battle, territory in zip(battles, (docks, hive, moon), strict=True):
        body = {"points_limit": 1000, "sides": club.sides(red, blue), "territory": territory}
        club.correct(battle, body)
    assert [club.holder_of(hive), club.holder_of(moon)] == [red.id, None]

    club.api.patch(f"territories/{moon}/", neighbours=[hive])
    assert club.holder_of(moon) is None
    club.api.patch(f"territories/{moon}/", from_the_start=True)
    assert club.holder_of(moon) == red.id
    club.api.patch(f"territories/{docks}/", neighbours=[], from_the_start=True)
    assert [club.holder_of(hive), club.holder_of(moon)] == [None, None]
    assert club.differences() == []


def test_an_income_that_another_tab_has_cleared_can_be_saved_again(club):
    hive = club.territory("Hive", income=PAYS_SUPPLY)
    stale = Tab(club.browser, f"/territories/{hive}/edit/")
    Tab(club.browser, f"/territories/{hive}/edit/").press("Save", income="")
    assert territories(club)["Hive"]["income"] is None
    stale.press("Save", {"reward-rp": 1})
    assert territories(club)["Hive"]["income"]["reward"] == {"rp": 1, "supply": 50}


def test_a_removal_is_undone_and_a_voided_territory_breaks_no_battle(club):
    red, blue = club.enlist("", "")
    hive = club.territory("Hive", blue)
    Tab(club.browser, f"/territories/{hive}/remove/").press("Take it off the map")
    club.api.post(f"{club.path}undo/")
    assert club.holder_of(hive) == blue.id

    battle = club.battle(red, blue, territory=hive)
    club.rule_on(hive, "void")
    assert "Hive" not in Tab(red.browser, battle["page_url"]).text
    copy = club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    (copied,) = club.api.all(f"battles/?campaign={copy['id']}")
    assert "off the map" in Tab(club.browser, f"/battles/{copied['id']}/edit/").text


def test_a_merge_disputes_everything_that_the_reports_differ_on(club):
    red, blue = club.enlist("", "")

    def claim_victory(force, rival, **more):
        sides = [force.side(force.squad), {"force": rival.id, "result": "loss"}]
        return force.api.post("battles/", more, campaign=club.id, points_limit=1000, sides=sides)

    first = claim_victory(red, blue, territory=club.territory("Hive"), mission="Ambush")
    claim_victory(blue, red, territory=club.territory("Docks"), mission="Siege")
    red.api.post(f"battles/{first['id']}/merge/")
    note = "It was a victory for us. The mission was Siege. It was fought for Docks."
    assert note in Tab(club.browser, f"/battles/{first['id']}/").text


def test_the_muster_and_the_report_name_the_territory(club):
    red, blue = club.enlist("", "")
    path, _ = club.plan(red, blue)
    club.campaign.battles.update(territory=club.territory("<i>Hive</i>"))
    red.api.put(f"{path}muster/", units=[{"card": red.squad.id}])
    for page in ("muster", "report"):
        assert "Fought for &lt;i&gt;Hive" in Tab(red.browser, f"/{path}{page}/").html


def test_a_teams_territories_are_on_each_members_page_where_teams_hold(club):
    holder, ally, rival = club.enlist("Imperium", "Imperium", "Chaos")
    club.territory("Hive Primus", holder)

    def pages_that_list_it():
        pages = {force: Tab(club.browser, f"/{force.path}") for force in (holder, ally, rival)}
        return [force for force, page in pages.items() if "Hive Primus" in page.text]

    assert pages_that_list_it() == [holder]
    set_map(club, held_by="teams", campaign_points=2)
    assert pages_that_list_it() == [holder, ally]
    assert "Hive Primus" not in Tab(club.browser, f"/{ally.path}accounts/").text
