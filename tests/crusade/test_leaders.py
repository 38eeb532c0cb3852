"""A Leader and the units that its datasheet lets it lead."""

import re

import pytest

from crusade.services import leaders
from tests.crusade.club import CHARACTER
from tests.tabs import Tab

CANNOT_LEAD = "cannot-lead"


@pytest.fixture
def marines(club):
    return club.force(faction="Space Marines")


def fight_attached(force, leader, bodyguard):
    return force.fight(leader.does(attached_to=bodyguard.id), bodyguard)


def leader_flags(club):
    return [flag for flag in club.flags if flag["rule"] == CANNOT_LEAD]


@pytest.mark.parametrize(
    ("faction", "leader", "bodyguard", "is_flagged"),
    [
        ("Necrons", "Overlord", "Immortals", False),
        ("Necrons", "Overlord", "Flayed Ones", True),
        ("Necrons", "Hexmark Destroyer", "Immortals", True),
        # Several factions have a leader with this id.
        ("Thousand Sons", "Sorcerer", "Rubric Marines", False),
        ("Chaos Space Marines", "Sorcerer", "Legionaries", False),
        ("Astra Militarum", "Ministorum Priest", "Kasrkin", False),
        ("Adepta Sororitas", "Ministorum Priest", "Exaction Squad", True),
        # By keywords, of which some are the names of datasheets.
        ("Space Marines", "Inquisitor", "Intercessor Squad", False),
        ("Space Marines", "Inquisitor", "Hellblaster Squad", True),
        ("Salamanders", "Captain", "Sternguard Veteran Squad", False),
        ("Space Marines", "Captain in Terminator Armour", "Terminator Squad", False),
        ("Space Marines", "Captain in Gravis Armour", "Eradicator Squad", False),
    ],
)
def test_the_datasheet_says_whom_a_leader_leads(club, faction, leader, bodyguard, is_flagged):
    force = club.force(faction=faction)
    fight_attached(force, force.recruit(leader), force.recruit(bodyguard))
    assert (CANNOT_LEAD in force.rules_flagged) is is_flagged


def test_an_enhancement_adds_bodyguards(club):
    force = club.force(faction="Necrons")
    lord = force.recruit("Technomancer")
    force.buy("renowned-heroes", lord, enhancement="Murdermind")
    fight_attached(force, lord, force.recruit("Skorpekh Destroyers"))
    assert CANNOT_LEAD not in force.rules_flagged


def test_a_squad_that_leads_needs_no_character_keyword(club):
    force = club.force(faction="Aeldari")
    fight_attached(force, force.recruit("Warlock Conclave"), force.recruit("Guardian Defenders"))
    assert {"attachment", CANNOT_LEAD}.isdisjoint(force.rules_flagged)


def test_hand_made_units_are_never_flagged(marines):
    fight_attached(marines, marines.recruit("Captain"), marines.add())
    fight_attached(marines, marines.add(keywords=CHARACTER), marines.recruit("Terminator Squad"))
    assert CANNOT_LEAD not in marines.rules_flagged


def test_one_ruling_allows_a_pair_for_good(club, marines):
    captain = marines.recruit("Captain")
    terminators = marines.recruit("Terminator Squad")
    fight_attached(marines, captain, terminators)
    fight_attached(marines, captain, terminators)
    [flag] = leader_flags(club)
    assert "Captain cannot lead Terminator Squad" in flag["message"]
    assert flag["message"] in [title for _, title in club.desk]

    club.rule_on(flag["fact"], "keep", rule=CANNOT_LEAD)
    fight_attached(marines, captain, terminators)
    assert leader_flags(club) == []

    fight_attached(marines, captain, marines.recruit("Aggressor Squad"))
    assert len(leader_flags(club)) == 1
    assert club.differences() == []


def test_a_pair_is_flagged_in_its_next_battle_if_the_first_is_voided(club, marines):
    captain = marines.recruit("Captain")
    terminators = marines.recruit("Terminator Squad")
    first = fight_attached(marines, captain, terminators)
    fight_attached(marines, captain, terminators)
    club.rule_on(leader_flags(club)[0]["fact"], "keep", rule=CANNOT_LEAD)
    club.void(first)
    assert len(leader_flags(club)) == 1


def test_a_battle_keeps_its_verdict_when_the_library_changes(club, marines, monkeypatch):
    captain = marines.recruit("Captain")
    squad = marines.recruit("Intercessor Squad")
    other = marines.recruit("Hellblaster Squad")
    battle = fight_attached(marines, captain, squad)

    monkeypatch.setattr(leaders, "can_lead", lambda *units: False)
    club.correct(battle, marines.against_guest(captain.does(attached_to=squad.id, kills=1), squad))
    assert leader_flags(club) == []
    assert club.differences() == []

    club.correct(battle, marines.against_guest(captain.does(attached_to=other.id), other))
    assert len(leader_flags(club)) == 1


def test_the_muster_page_groups_bodyguards_and_warns_until_the_ruling(club, marines):
    captain = marines.recruit("Captain")
    terminators = marines.recruit("Terminator Squad")
    marines.recruit("Intercessor Squad")

    def muster_page(side):
        return Tab(marines.browser, f"/{side}muster/")

    side, _ = club.plan(marines, "A guest")
    tab = muster_page(side)
    assert re.search(r'label="Can lead">\s*<option[^>]*>Intercessor Squad', tab.html)
    tab.press("Agendas", {f"attached_to-{captain.id}": terminators.id})
    assert "Captain cannot lead Terminator Squad" in muster_page(side).text
    assert CANNOT_LEAD in [warning["rule"] for warning in marines.api.get(side)["warnings"]]
    marines.api.post(f"{side}report/", result="win")

    side, _ = club.plan(marines, "Another guest")
    assert "The officer has yet to allow it" in muster_page(side).text
    [flag] = leader_flags(club)
    club.rule_on(flag["fact"], "keep", rule=CANNOT_LEAD)
    tab = muster_page(side)
    assert "cannot lead" not in tab.text
    assert "permission" not in tab.html
