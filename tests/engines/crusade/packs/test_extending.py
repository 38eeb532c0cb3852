"""A made-up chapter that extends Space Marines."""

import sys
from types import SimpleNamespace

import pytest

from crusade.packs import catalogue
from crusade.packs.space_marines import campaigns
from crusade.steps import Number, System
from tests.engines.crusade.club import Club
from tests.engines.crusade.packs.test_space_marines import BESTOW, HONOUR, LEFT, offered, sworn_to

MADE_UP_CHAPTER = """
id = "salamanders"
name = "Salamanders"
kind = "codex"
factions = ["Salamanders"]
extends = "space-marines"
counters = [{ id = "embers", name = "Embers" }]
families = [{ id = "brands", name = "Brands" }]

[[trackers]]
id = "oathsworn-campaign"
name = "Oathsworn Campaign"
options = [
    { id = "trial", name = "Trial" },
    { id = "last-trial", name = "Last Trial", needs = { at_least = { embers = 1 } } },
]

[[agendas]]
id = "endure"
name = "Endure"
extra_slot = "Bonus Agenda"
needs = { trackers = { oathsworn-campaign = ["trial"] } }
army_questions = [
    { id = "did", ask = "Did you?", reward = { counter = "honour-points", counter_change = 4 } },
]

[[awards]]
id = "brand"
name = "Brand"
family = "brands"
needs = { trackers = { promotions-open = [] } }
price = { honour-points = 2, embers = 5 }
"""


@pytest.fixture
def made_up_chapter(monkeypatch, tmp_path):
    system = System()

    @campaigns.BEGUN.rule_of(system)
    def make_it_short(force, ask):
        yield campaigns.BATTLES_LEFT.set(force, 1, "A short trial")

    @campaigns.ENDED.rule_of(system)
    def gather_embers(force, ask):
        yield Number("embers").add(force, campaigns.HONOUR.of(force), "Embers")

    path = tmp_path / "salamanders.toml"
    path.write_text(MADE_UP_CHAPTER)
    listed = catalogue.Listed("salamanders", "Salamanders", "codex", "", ["Salamanders"], path)
    monkeypatch.setitem(catalogue.listed(), "salamanders", listed)
    monkeypatch.setitem(sys.modules, "crusade.packs.salamanders", SimpleNamespace(system=system))


def test_a_chapter_adds_campaigns_agendas_honours_and_rules_of_its_own(made_up_chapter):
    force = Club(codexes=True).force(faction="Salamanders")
    assert {"precision-strike", "trial"} <= offered(force)
    assert "last-trial" not in offered(force)
    force.answer(campaign="trial")
    squad = force.add()
    force.fight(squad, agendas=["endure"])
    force.answer(endure_did=True)
    force.buy("end-the-oathsworn-campaign")
    force.buy(BESTOW, squad)
    assert (squad.honour_slugs, force.count(HONOUR), force.count("embers")) == (["brand"], 4, 1)
    force.buy("begin-an-oathsworn-campaign")
    force.answer(campaign="last-trial")
    assert force.count(LEFT) == 1

    assert sworn_to("precision-strike").count(LEFT) == 3
