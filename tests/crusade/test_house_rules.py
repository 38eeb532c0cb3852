import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from crusade.engine.house_rules import KINDS
from tests.clients import refused, text_of
from tests.crusade.club import CHARACTER, Club

OATHS = {"name": "Oaths", "on": "force", "most": 5}
SWORN = {"counter": "Oaths", "counter_change": 2}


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


def test_the_11th_edition_limits(club, force):
    hero = force.add(keywords=CHARACTER)
    copies = [force.add(datasheet="Guard") for _ in range(4)]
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


def test_a_victor_bonus_goes_to_the_unit_named_for_it(club, force):
    reward = {"free_honours": 1, "counter": "Taint", "counter_change": 1}
    club.house(
        counters=[{"name": "Taint", "on": "unit"}],
        missions=[{"name": "Relic Hunt", "reward": reward}],
    )
    boss = force.add(faction_keywords=["ORKS"])
    force.fight(force.add(), boss, mission="relic hunt", bonus_to=boss.id)
    assert (boss.pending_honours, boss.counters) == (1, {"taint": 1})
    club.house(trait_tables=[{"name": "Ork", "keywords": ["orks"], "traits": [{"name": "Waaagh"}]}])
    assert [honour["name"] for honour in boss.trait(4, "ork")["honours"]] == ["Waaagh"]
    club.set(honours__crusade_points=3)
    assert (boss.crusade_points, club.differences()) == (3, [])


def test_a_chapter_raises_the_base_supply_and_never_lowers_it(club, force):
    club.api.post(f"{club.path}chapters/", name="Escalation", base_supply=1250)
    assert (force.supply_limit, club.force().supply_limit) == (1250, 1250)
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
    text = club.browser.get(f"/{club.path}house-rules/download/").content.decode()
    other = Club()
    other.browser.post(
        f"/{other.path}house-rules/load/",
        {"file": SimpleUploadedFile("p.json", text.encode(encoding))},
    )
    assert other.api.get(f"{other.path}house-rules/")["pack"] == pack == json.loads(text)


def test_the_forms_add_edit_and_remove_an_entry(club):
    url = f"/{club.path}house-rules/own/agendas/"
    browser = club.browser
    typed = {
        "name": "Swear",
        "tallies-0-ask": "Oaths kept",
        "tallies-0-xp": 2,
        "tallies-0-reward-rp": 1,
    }
    browser.post(url, typed)
    tally = {"id": "oaths-kept", "ask": "Oaths kept", "xp": 2, "reward": {"rp": 1}}
    assert club.api.get(f"{club.path}house-rules/")["pack"]["agendas"] == [
        {"id": "swear", "name": "Swear", "tallies": [tally]}
    ]
    assert 'value="Oaths kept"' in text_of(browser.get(f"{url}?name=swear"))
    browser.post(f"{url}?name=swear", typed | {"remove": "on"})
    assert club.api.get(f"{club.path}house-rules/")["pack"] == {"format": 2}


@pytest.mark.parametrize(
    "shelf",
    sorted(KINDS.keys() - {"agendas", "awards", "scar_tables"}),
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
