import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from crusade.engine import house_rules
from tests.clients import refused
from tests.tabs import Tab

RAID = {"id": "raid", "name": "Raid"}
HUNT = {"name": "Hunt", "tallies": [{"ask": "Beasts", "xp": 1}, {"ask": "Lairs", "xp": 2}]}


def tab(club, page):
    return Tab(club.browser, f"/{club.path}house-rules/{page}")


def pack(club):
    return club.api.get(f"{club.path}house-rules/")["pack"]


def file(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return SimpleUploadedFile("rules.json", data)


def errors(tab):
    """By field."""
    return dict(re.findall(r'id="id_([^"]+)_error">\s*<li>(.*?)</li>', tab.html))


def test_a_pack_from_the_start_is_applied_only_as_previewed(club, force):
    squad = force.add(name="Wardens")
    force.fight(squad)
    rules = {"settings": {"experience.per_battle": 2}, "missions": [{"name": "Raid"}]}
    page = tab(club, "load/").press("Save", file=file(rules), from_the_start="on")
    assert all(said in page.text for said in ("Wardens", "1 becomes 2", "Mission added: Raid"))
    assert (squad.xp, pack(club)) == (1, {"format": 2})

    force.fight(squad)
    assert "Check the new preview" in page.press("Save").text
    assert squad.xp == 2
    page.press("Save")
    assert squad.xp == 4
    assert pack(club) == rules | {"format": 2, "missions": [RAID]}


def test_a_change_before_the_first_battle_previews_the_totals_that_it_moves(club, force):
    page = tab(club, "settings/").press("Save", {"force.starting_rp": 2})
    assert ("Before and after" in page.text, force.requisition_points) == (True, 5)
    page.press("Preview again", {"force.starting_rp": 5, "scoring.win": 4})
    assert pack(club) == {"format": 2}
    page.press("Preview again", {"force.starting_rp": 2}).press("Save")
    assert force.requisition_points == 2


def test_the_api_applies_house_rules_only_as_previewed(club):
    path = f"{club.path}house-rules/"
    body = {"pack": {"missions": [{"name": "Raid"}]}, "from_the_start": True}
    stale = club.api.post(f"{path}?dry_run=true", body)["preview"]
    club.set(experience__cap=40)
    with refused("preview-changed"):
        club.api.post(f"{path}?preview={stale}", body)
    fresh = club.api.post(f"{path}?dry_run=true", body)["preview"]
    assert club.api.post(f"{path}?preview={fresh}", body)["pack"]["missions"] == [RAID]


def test_two_tabs_each_keep_their_settings(club):
    first = tab(club, "settings/")
    second = tab(club, "settings/")
    first.press("Save", {"experience.cap": 40, "army.one_faction": []})
    second.press("Save", {"scoring.win": 7})
    assert pack(club)["settings"] == {
        "experience.cap": 40,
        "army.one_faction": False,
        "scoring.win": 7,
    }


def test_two_tabs_each_keep_their_change_to_an_entry(club):
    club.house(scars=[{"name": "Lame", "bars": ["mark"]}, {"name": "Mute"}])
    first, second = (tab(club, "own/scars/?name=lame") for _ in range(2))
    first.press("Save", {"reward-rp": 1}, effect="Slow.", bars=[])
    second.press("Save", out_of_action=-1)
    assert pack(club)["scars"] == [
        {"id": "lame", "name": "Lame", "effect": "Slow.", "reward": {"rp": 1}, "out_of_action": -1},
        {"id": "mute", "name": "Mute"},
    ]


@pytest.mark.parametrize(
    "meanwhile", [{"name": "Chase"}, {"remove": "on"}, {"tallies-0-ask": ""}], ids=str
)
def test_a_stale_form_hits_no_other_entry_or_question(club, meanwhile):
    club.house(agendas=[HUNT])
    first, second = (tab(club, "own/agendas/?name=hunt") for _ in range(2))
    opened = pack(club)
    first.press("Save", meanwhile)
    before = pack(club)
    assert before != opened
    assert "since you opened it" in second.press("Save", {"tallies-0-xp": 9}).text
    assert pack(club) == before


@pytest.mark.parametrize(
    ("page", "typed", "field", "said"),
    [
        ("own/agendas/", {}, "tallies-0-ask", "An Agenda needs at least one question."),
        ("own/agendas/", {"tallies-2-xp": 3}, "tallies-2-ask", "This is needed."),
        ("own/agendas/", {"tallies-1-ask": "?"}, "tallies-1-ask", "A name needs a letter"),
        ("own/trait_tables/", {}, "traits-0-name", "A table has 6 traits"),
        ("own/missions/", {"name": "RAID"}, "name", "That name is already used."),
        ("own/missions/", {"reward-counter": "Zeal"}, "reward-counter_change", "Give both"),
        (
            "own/relics/",
            {"reward-counter": "Zeal", "reward-counter_change": 1},
            "reward-counter",
            "There is no counter called “Zeal”.",
        ),
        ("own/relics/", {"only_for": "PSYKER, !"}, "only_for", "A name needs a letter"),
        (
            "settings/",
            {"experience.ranks.heroic.xp": 2},
            "experience.ranks.heroic.xp",
            "The first rank is at 0 XP",
        ),
    ],
)
def test_a_fault_is_told_in_plain_words_beside_its_field(club, page, typed, field, said):
    club.house(missions=[{"name": "Raid"}])
    shown = tab(club, page).press("Save", {"name": "New"} | typed)
    assert list(errors(shown)) == [field]
    assert errors(shown)[field].startswith(said)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"Player,Unit\nA,B\n", "not a pack of house rules"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a pack of house rules"),
        ([1], "not a pack of house rules"),
        ({"roster": {"forces": []}}, "not a pack of house rules"),
        ({"format": "warledger-force", "counters": {}, "cards": []}, "not a pack of house rules"),
        (b'{\n"format": 1,\n}', "past line 3, character 1"),
        ({"scars": {"name": "Lame"}}, "scars: Give a list"),
        ({"scars": [{"name": "Lame", "bar": []}]}, "scars › Lame › bar: Nothing has this name"),
        ({"settings": {"experience.cap": "x"}}, "experience.cap: Give a whole number."),
        ({"scars": [{"name": "A", "effect": "x" * 1001}]}, "Use at most 1,000 characters"),
        ({"scars": [{"name": "A", "reward": {"counter": "x" * 101}}]}, "at most 100"),
        ({"scars": [{"name": "\ud800"}]}, "an invalid character"),
    ],
)
def test_the_wrong_file_is_told_beside_its_field(club, content, said):
    assert said in errors(tab(club, "load/").press("Save", file=file(content)))["file"]


def test_a_pack_copied_from_a_chat_loads(club):
    tab(club, "load/").press(
        "Save", file=file('```json\n{"counters": [{"name": "钢冈伶哥钢"}]}\n```\n'.encode())
    ).press("Save")
    assert pack(club)["counters"] == [{"id": "钢冈伶哥钢", "name": "钢冈伶哥钢"}]


def test_the_faults_of_a_pack_are_capped():
    with pytest.raises(house_rules.BadPack) as caught:
        house_rules.read({"settings": {f"key {n}": n for n in range(500)}})
    assert len(caught.value.problems) == house_rules.faults.MOST_FAULTS + 1


def test_the_forms_make_a_tracker_a_faction_limit_a_perk_and_a_reward_for_the_force(club):
    tab(club, "own/trackers/").press(
        "Save", {"options-0-name": "For Glory"}, name="Oath", kind="choice"
    )
    typed = {
        "needs-factions": "Orks",
        "tallies-0-ask": "Oaths kept",
        "bonuses-0-tally": "Oaths kept",
        "bonuses-0-reward-tracker": "Oath",
        "bonuses-0-reward-option": "For Glory",
        "perks-0-number": "marks",
        "perks-0-by": 1,
    }
    tab(club, "own/agendas/").press("Save", typed, name="Swear")
    assert pack(club)["agendas"] == [
        {
            "id": "swear",
            "name": "Swear",
            "needs": {"factions": ["Orks"]},
            "perks": [{"number": "marks", "by": 1}],
            "tallies": [{"id": "oaths-kept", "ask": "Oaths kept"}],
            "bonuses": [
                {"tally": "oaths-kept", "reward": {"tracker": "oath", "option": "for-glory"}}
            ],
        }
    ]
