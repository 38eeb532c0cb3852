import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from crusade.engine.rules import book, book_as_json
from crusade.engine.settings import settings
from tests.clients import refused, text_of
from tests.crusade.club import CHARACTER, Club

OATHS = {"name": "Oaths", "on": "force", "most": 5}
SWORN = {"counter": "Oaths", "counter_change": 2}


def leaves(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from leaves(inner)
    elif isinstance(value, int):
        yield value


def test_every_number_and_switch_of_the_book_is_a_setting():
    numbers = [s for s in settings().values() if isinstance(s.read(book()), int)]
    assert len(numbers) == len(list(leaves(book_as_json())))


def test_a_change_applies_from_there_on_unless_from_the_start(club, force):
    squad = force.add()
    force.fight(squad)
    club.set(experience__per_battle=2)
    force.fight(squad)
    assert squad.xp == 3
    assert "XP for fighting" in text_of(force.browser.get(f"/{club.path}rules/"))
    club.house(from_the_start=True, settings={"force.starting_rp": 1})
    assert (squad.xp, force.requisition_points, club.differences()) == (4, 3, [])
    with refused(403):
        force.api.post(f"{club.path}house-rules/", pack={})


def test_a_changed_worth_is_explained_on_the_card(club, force):
    squad = force.add(xp=6, traits=[1])
    club.set(honours__crusade_points=3)
    assert (squad.crusade_points, squad.history[-1]["lines"][0]["amount"]) == (3, 2)


def test_a_bonus_honour_on_a_full_card(club, force):
    club.house(missions=[{"name": "Relic Hunt", "reward": {"free_honours": 1}}])
    squad = force.add(xp=16, traits=[1, 2])
    force.fight(squad, mission="Relic Hunt", result="loss")
    assert squad.pending_honours == 0
    force.fight(force.add(), squad, mission="relic hunt", bonus_to=squad.id)
    squad.trait(3)
    force.fight(squad, mission="Relic Hunt")
    with refused("honour-limit"):
        squad.trait(4)
    squad.trait(4, replaces=squad.honours[0]["id"])
    assert (len(squad.honours), squad.crusade_points) == (3, 3)


def test_a_victor_bonus_past_the_rp_cap_is_lost(club, force):
    club.house(missions=[{"name": "Raid", "reward": {"rp": 1}}])
    force.set_rp(9)
    force.fight(force.add(), mission="Raid")
    assert (force.requisition_points, force.history[-1]["lines"][2]["amount"]) == (10, -1)
    force.buy("increase-supply-limit")
    assert force.requisition_points == 9


def test_an_extra_mark_is_for_its_own_battle(club, force):
    club.house(missions=[{"name": "Duel", "reward": {"extra_marks": 1}}])
    marked = [force.add().does(marked=True) for _ in range(2)]
    force.fight(*marked, mission="Duel")
    with refused("too-many-marks"):
        force.fight(*marked)


def test_the_11th_edition_limits(club, force):
    hero, copies = force.add(keywords=CHARACTER), [force.add(datasheet="Guard") for _ in range(4)]
    side, _ = club.plan(force, "A guest")

    def warnings(count, **more):
        units = [unit.does() for unit in (hero, *copies[:count])]
        standing = force.api.put(f"{side}muster/", units=units, warlord=hero.id, **more)
        return [warning["rule"] for warning in standing["warnings"]]

    assert (warnings(3), warnings(4)) == ([], ["datasheet-copies"])
    club.set(army__eleventh_edition=True)
    assert (warnings(3), force.flags) == (["datasheet-copies"], [])
    assert warnings(2, detachment_points=[3]) == []
    assert warnings(2, detachment_points=[1, 2]) == ["detachment-points"]


def test_chapters_raise_the_base_supply(club, force):
    club.house(missions=[{"name": "Depot", "reward": {"supply": 200}}])
    for _ in range(2):
        force.buy("increase-supply-limit")
    force.fight(force.add(), mission="Depot")
    assert force.supply_limit == 1600
    club.api.post(f"{club.path}chapters/", name="Escalation", base_supply=1250)
    assert (force.supply_limit, club.force().supply_limit) == (1850, 1250)
    with refused("base-goes-down"):
        club.api.post(f"{club.path}chapters/", name="Attrition", base_supply=1100)


def test_choosing_traits_and_rolling_scars(club, force):
    squad = force.add(xp=6, owed=True)
    with refused("must-roll"):
        squad.trait(2, chosen=True)
    club.set(honours__may_choose=True, out_of_action__may_choose=False)
    assert "(chosen)" in squad.trait(2, chosen=True)["history"][-1]["lines"][-1]["text"]
    with refused("must-roll"):
        force.fight(squad.falls(scar="fatigued"))


def test_a_faction_pack_runs_on_counters(club, force):
    club.house(
        counters=[OATHS],
        agendas=[{"name": "Swear", "tallies": [{"ask": "Oaths kept", "xp": 1, "reward": SWORN}]}],
        requisitions=[
            {"name": "Boon", "rp": 0, "reward": {"xp": 3, "counter": "Oaths", "counter_change": -4}}
        ],
    )
    squad = force.add()
    with refused("counter-too-low"):
        force.buy("boon", squad)
    force.fight(squad.does(agendas={"swear": {"oaths-kept": 3}}), agendas=["swear"])
    assert force.counters == {"oaths": 5}
    force.buy("boon", squad)
    assert (force.counters, squad.xp, force.requisition_points) == ({"oaths": 1}, 7, 6)


def test_own_tables_relics_scars_and_blessings(club, force):
    club.house(
        counters=[{"name": "Taint", "on": "unit"}],
        trait_tables=[
            {"name": "Ork", "keywords": ["orks"], "traits": [{"name": n} for n in "ABC"]}
        ],
        relics=[{"name": "Crown", "tier": "artificer", "reward": {"supply": 50}}],
        scars=[{"name": "Cursed", "reward": {"counter": "Taint", "counter_change": 1}}],
        blessings=[{"name": "Tithe", "reward": {"rp": 2}}],
    )
    boss = force.add(xp=16, owed=True, keywords=CHARACTER, faction_keywords=["ORKS"])
    boss.trait(4, "ork")
    boss.take("relic", relic="crown")
    force.fight(boss.falls(scar="cursed"), blessings=["tithe"], guest_points=20)
    assert ([honour["name"] for honour in boss.honours], boss.counters) == (
        ["B", "Crown"],
        {"taint": 1},
    )
    assert (force.supply_limit, force.requisition_points) == (1050, 8)


def test_taking_a_rule_away_flags_what_used_it(club, force):
    club.house(requisitions=[{"name": "Boon", "reward": {"supply": 10}}])
    force.buy("boon")
    club.api.put(f"{club.path}house-rules/", pack={}, from_the_start=True)
    assert (force.rules_flagged, force.requisition_points) == (["unknown-requisition"], 4)


def test_a_bad_pack_is_refused_with_every_error_named(club):
    with refused("bad-house-rules") as caught:
        club.house(
            settings={"experience.cap": -1, "no.such": 1},
            scars=[{"name": "Odd", "bars": ["flying"]}, {"name": "Sworn", "reward": SWORN}],
            trait_tables=[{"name": "Short", "traits": [{"name": n} for n in "ABCD"]}],
        )
    said = " ".join(error["detail"] for error in caught.value.errors)
    assert all(word in said for word in ("experience.cap", "no.such", "Odd", "Oaths", "Short"))
    with refused("bad-house-rules"):
        club.house(settings={"experience.ranks.blooded.xp": 40})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_moves_to_another_campaign(club, encoding):
    pack = club.house(
        counters=[OATHS | {"effect": "Père’s oaths"}], settings={"experience.cap": 40}
    )["pack"]
    text, other = club.browser.get(f"/{club.path}house-rules/download/").content.decode(), Club()
    other.browser.post(
        f"/{other.path}house-rules/load/",
        {"file": SimpleUploadedFile("p.json", text.encode(encoding))},
    )
    assert other.api.get(f"{other.path}house-rules/")["pack"] == pack == json.loads(text)


def test_the_forms_add_edit_and_remove_an_entry(club):
    url, browser = f"/{club.path}house-rules/own/agendas/", club.browser
    typed = {
        "name": "Swear",
        "tallies-0-ask": "Oaths kept",
        "tallies-0-xp": 2,
        "tallies-0-reward-rp": 1,
    }
    browser.post(url, typed)
    tally = {"ask": "Oaths kept", "xp": 2, "reward": {"rp": 1}}
    assert club.api.get(f"{club.path}house-rules/")["pack"]["agendas"] == [
        {"name": "Swear", "tallies": [tally]}
    ]
    assert 'value="Oaths kept"' in text_of(browser.get(f"{url}?name=swear"))
    browser.post(f"{url}?name=swear", typed | {"remove": "on"})
    assert club.api.get(f"{club.path}house-rules/")["pack"] == {"format": 1}


@pytest.mark.parametrize(
    "shelf",
    ["counters", "missions", "trait_tables", "relics", "scars", "blessings", "requisitions"],
)
def test_every_kind_of_entry_has_a_form(club, shelf):
    url = f"/{club.path}house-rules/own/{shelf}/"
    assert club.browser.post(url, {"name": "New", "traits-0-name": "Only"}).status_code == 302
    assert club.api.get(f"{club.path}house-rules/")["pack"][shelf][0]["name"] == "New"


def test_a_history_does_not_depend_on_the_order_of_json_keys(club, force):
    club.house(counters=[{"name": name, "on": "force"} for name in ("Zeal", "Blackstone")])
    for counters in ({"zeal": 1, "blackstone": 2}, {"blackstone": 3, "zeal": 4}):
        force.adjust(counters=counters)
    amounts = [line["amount"] for line in force.history[-1]["lines"]]
    assert (amounts[-4:], club.differences()) == ([2, 1, 3, 4], [])
