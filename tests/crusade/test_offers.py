"""Under a book and a codex, a force is offered only what it may take."""

import pytest

from tests.clients import refused
from tests.crusade.club import Club, Unit
from tests.crusade.test_sheets import upload
from tests.tabs import Tab

FAVOUR = {"id": "favour", "name": "Favour"}
GIFTS = {
    "counters": [FAVOUR],
    "families": [{"id": "gifts", "name": "Gifts"}],
    "awards": [
        {
            "id": "hallowed-edge",
            "name": "Hallowed Edge",
            "family": "gifts",
            "for_rank": True,
            "price": {"favour": 2},
            "takes_slot": False,
            "is_weapon": True,
            "changes": {"S": 1, "weapons": "melee"},
        },
        {"id": "omen", "name": "Omen", "family": "gifts"},
    ],
}


@pytest.fixture
def league(db):
    return Club(book="tyrannic-war", codexes=True)


@pytest.fixture
def swarm(league):
    return league.force(faction="Tyranids")


def mustered(club, force, *units, against="A guest"):
    side, _ = club.plan(force, against)
    force.api.put(f"{side}muster/", units=[unit.does() for unit in units])
    return side


def test_an_army_chooses_from_its_book_and_its_own_codex(league, swarm):
    side = mustered(league, swarm, swarm.recruit("Termagants"))
    offered = [agenda["slug"] for agenda in swarm.api.get(side)["choices"]["agendas"]]
    assert {"headhunters", "hunt-and-slay"} <= set(offered)
    with refused("unknown-agenda"):
        swarm.api.put(f"{side}orders/", agendas=["scrap-em"])

    tab = Tab(swarm.browser, f"/{side}orders/")
    assert "Tyrannic War Agendas" in tab.text
    assert "Tyranids Agendas" in tab.text
    assert "Hunt and Slay" in tab.press("To battle", agendas=["hunt-and-slay"]).text


def test_perks_and_extra_slots_count_in_the_orders(club, force):
    tally = {"id": "done", "ask": "Did it", "xp": 1}
    perks = [
        {"number": "blessings", "by": 1},
        {"number": "army-crusade-points", "by": 2},
        {"number": "army-points", "by": 50},
    ]
    club.house(
        special_rules=[{"id": "zeal", "name": "Zeal", "perks": perks}],
        agendas=[
            {"id": "vow", "name": "Vow", "tallies": [tally], "extra_slot": "Bonus Agenda"},
            {"id": "loot", "name": "Loot", "tallies": [tally], "needs": {"factions": ["Orks"]}},
        ],
    )
    side = mustered(club, force, force.add())
    odds = force.api.get(side)
    assert (odds["crusade_points"], odds["blessings_allowed"]) == (2, 1)
    assert "/ 1,050 pts" in Tab(force.browser, f"/{side}muster/").text
    page = Tab(force.browser, f"/{side}orders/").text
    assert "Bonus Agenda You may take one of these as well. Vow" in page
    assert "Loot" not in page
    with refused("not-eligible"):
        force.api.put(f"{side}orders/", agendas=["loot"])


def test_a_codex_agenda_stays_secret_with_its_step(league):
    orks = league.force(faction="Orks")
    rival = league.force(faction="Astra Militarum")
    boyz = orks.recruit("Boyz")
    ours, theirs = league.plan(orks, rival)
    orks.api.put(f"{ours}muster/", units=[boyz.does()])
    rival.api.put(f"{theirs}muster/", units=[rival.add().does()])
    orks.api.put(f"{ours}orders/", agendas=["scrap-em"])
    scrapped = boyz.does(agendas={"scrap-em": {"scrapped": 1}})
    battle = orks.api.post(f"{ours}report/", result="win", units=[scrapped])

    def history():
        return str(rival.api.get(boyz.path)["history"])

    assert "Scrap" not in history()
    rival.api.put(f"{theirs}orders/", agendas=["headhunters"])
    assert "Scrap" in history()
    assert "Scrap ’Em" in Tab(rival.browser, f"/battles/{battle['id']}/").text


def test_a_rank_is_spent_on_an_award_with_a_price(club, force):
    club.house(**GIFTS)
    captain = force.recruit("Captain")
    captain.adjust(xp=6)
    with refused("counter-too-low"):
        captain.take("award", award="hallowed-edge", weapon="Close combat weapon")
    force.adjust(counters={"favour": 3})
    with refused("not-for-rank"):
        captain.take("award", award="omen")
    with refused("weapon-kind"):
        captain.take("award", award="hallowed-edge", weapon="Bolt pistol")

    tab = Tab(force.browser, f"/{captain.path}honour/")
    assert "Omen" not in tab.text
    tab.press("Take Other Honour", {"award-award": "hallowed-edge"})
    assert "Takes no slot" in tab.text
    assert [honour["takes_slot"] for honour in captain.honours] == [False]
    assert force.counters == {"favour": 1}
    force.buy("rearm-and-resupply", captain, weapons=["Bolt pistol"], points=captain.points)
    assert captain.honours == []
    assert club.differences() == []


def test_a_scar_table_defers_to_the_core_die(league, swarm, app_dice):
    gaunts = swarm.recruit("Termagants")
    swarm.fight(gaunts.falls(scar_table="tyranids-units", scar_roll=1))
    assert gaunts.scar_slugs == ["uncontrollable"]
    with refused("unknown-scar-table"):
        swarm.fight(gaunts.falls(scar_table="tyranids-synapse"))

    battle = swarm.fight(gaunts.falls(scar_table="tyranids-units", scar_roll=1, core_roll=3))
    assert gaunts.scar_slugs == ["uncontrollable", "fatigued"]
    league.correct(battle, battle)
    assert "table roll 1 on the Tyranids table, then 3" in str(gaunts.history)
    assert league.differences() == []


def test_the_apps_roll_on_a_scar_table_stands(league, swarm, app_dice):
    gaunts = swarm.recruit("Termagants")
    swarm.fight(gaunts.falls())
    app_dice.extend([5, 3])
    tab = Tab(swarm.browser, f"/{gaunts.path}out-of-action/")
    tab.press("Resolve test", consequence="table:tyranids-units:")
    assert gaunts.scar_slugs == ["fatigued"]
    choice = league.campaign.entries.get(kind="consequence-chosen")
    league.rule_on(choice.fact, "void")
    gaunts.settle(scar_table="tyranids-units")
    assert gaunts.scar_slugs == ["fatigued"]


def test_a_permanent_scar_is_not_for_repair(club, force):
    club.house(scars=[{"id": "cursed", "name": "Cursed", "permanent": True}])
    squad = force.add()
    force.fight(squad.falls(scar="cursed"))
    assert "Cannot be repaired · Reminder only" in Tab(force.browser, f"/{squad.path}").text
    assert "no scar that can be removed" in Tab(force.browser, f"/{force.path}requisitions/").text


def test_the_shop_has_whole_prices_and_actions_apart(club, force):
    club.house(
        counters=[FAVOUR],
        special_rules=[{"id": "dearth", "name": "Dearth", "perks": [{"number": "price", "by": 1}]}],
        requisitions=[
            {"id": "boon", "name": "Boon", "price": {"favour": 2}},
            {"id": "pray", "name": "Pray", "rp": 0, "is_action": True},
            {"id": "loot", "name": "Loot", "needs": {"factions": ["Orks"]}},
        ],
    )
    force.adjust(counters={"favour": 2})
    tab = Tab(force.browser, f"/{force.path}requisitions/")
    assert "Loot" not in tab.text
    assert "With +1 RP for Dearth" in tab.text
    assert "Bought Boon for 2 RP and 2 Favour." in tab.press("Buy for 2 RP and 2 Favour").text
    assert "It takes 2 Favour." in tab.text
    assert "Chose Pray." in tab.press("Choose").text
    log = Tab(force.browser, f"/{club.path}log/").text
    assert "chose Pray" in log
    assert "0 RP" not in log


def test_a_purchase_goes_on_to_its_step(league):
    orks = league.force(faction="Orks")
    trukk = orks.recruit("Trukk")
    orks.recruit("Mek")
    orks.adjust(counters={"stompin-points": 10})
    tab = Tab(orks.browser, f"/{trukk.path}requisitions/kustom-job/").press("Buy for 2 RP")
    assert "Fortress on Wheels" in tab.text
    assert "Shokka Hull" in tab.text


def test_a_sheet_is_read_by_each_forces_own_codex(league):
    upload(
        league,
        "Player,Faction,Unit,Datasheet,XP,Honours,Scars,Force counters\n"
        "Ana,Orks,Trukk,Trukk,6,Fortress on Wheels,,Stompin’ points 12\n"
        "Bo,Tyranids,Gaunts,Termagants,0,,Bestial Rage,\n",
    )
    orks, tyranids = league.api.all("forces/")
    (trukk,) = orks["cards"]
    assert [honour["slug"] for honour in trukk["honours"]] == ["fortress-on-wheels"]
    assert orks["counters"]["stompin-points"] == 12
    assert [scar["slug"] for scar in tyranids["cards"][0]["scars"]] == ["bestial-rage"]
    assert league.differences() == []


def test_a_unit_that_a_step_adds_is_on_every_page(league, swarm):
    while swarm.open_steps:
        swarm.answer()
    swarm.buy("synaptic-bioregenesis", swarm.recruit("Broodlord"))
    swarm.answer(datasheet="hive-tyrant-1")
    (card,) = [card for card in swarm.cards if not card["removed"]]
    tyrant = Unit(swarm, card["id"])
    swarm.api.patch(tyrant.path, name="Old Hunger")
    battle = swarm.fight(tyrant.does(kills=1))

    pages = [tyrant.path, f"{tyrant.path}edit/", f"{tyrant.path}stats/", swarm.path]
    pages += [f"{swarm.path}{name}" for name in ("requisitions/", "export.txt", "export.csv")]
    pages += [f"battles/{battle['id']}/{name}" for name in ("", "edit/")]
    for path in pages:
        assert "Old Hunger" in Tab(league.browser, f"/{path}").text, path
    assert tyrant.weapon_profiles
    assert league.differences() == []
