"""What holds for every pack, in seeded seasons with random answers.

For a longer search, set PACK_SEEDS to the number of seasons for each pack.
"""

import os
from copy import deepcopy

import pytest

from crusade.engine import facts
from crusade.engine.fold import fold
from crusade.packs import catalogue
from crusade.steps import System, answers, gain_rp
from tests.engines.crusade.club import CORE_RULES, OPPOSITE
from tests.engines.crusade.packs.random_play import QuickClub, RandomSeason
from tests.engines.crusade.seasons import CARD_TOTALS, sums

BATTLES = 3
SEEDS = range(int(os.environ.get("PACK_SEEDS", "1")))
pytestmark = pytest.mark.parametrize(
    ("pack_id", "seed"), [(pack_id, seed) for pack_id in catalogue.listed() for seed in SEEDS]
)


def totals(force):
    cards = [
        [card.name, card.profile, card.fate, card.counters, card.trackers, card.pending_honours]
        + [getattr(card, total) for total in CARD_TOTALS]
        + [held.name for held in card.honours + card.abilities + card.scars]
        for card in force.cards.values()
    ]
    kept = [force.counters, force.trackers, force.perks]
    return [force.requisition_points, force.supply_limit, force.supply_used, kept, cards]


def test_mending_a_pack_changes_no_stored_total(pack_id, seed, monkeypatch):
    season = RandomSeason(pack_id, seed).play(BATTLES)
    force = season.force
    before = totals(force.state)
    steps = season.steps
    for unit in season.units:
        assert all(sums(unit.history)[total] == getattr(unit, total) for total in CARD_TOTALS)
    assert sums(force.history)["requisition_points"] == force.requisition_points

    mended = System()
    mended.after_battle(lambda force, battle, ask: iter([gain_rp(-9, "Mended")]))
    monkeypatch.setattr(catalogue, "system_of", lambda _: mended)
    monkeypatch.setattr(catalogue, "copy_of", None)

    assert totals(fold(CORE_RULES, season.club.story).forces[force.id]) == before
    force.adjust(score=1)
    assert (totals(force.state), season.steps) == (before, steps)


def test_a_corrected_ledger_asks_nothing_twice_and_equals_one_entered_right(pack_id, seed):
    season = RandomSeason(pack_id, seed).play(BATTLES)
    answered = {(step.id, answer.key) for step in season.steps for answer in step.answers}
    battle, sides = season.battles[0]
    corrected = deepcopy(sides)
    corrected[0]["result"] = "loss" if sides[0]["result"] == "win" else "win"
    corrected[1]["result"] = OPPOSITE[corrected[0]["result"]]

    season.club.correct(battle, *corrected, override="Anything goes")

    for step in season.force.open_steps:
        stored = {answer.key: answer for answer in step.answers}
        for question in step.questions:
            if (step.id, question.key) in answered:
                assert question.fault or answers.fault_in(stored[question.key], question)
    season.answer_all()
    assert season.club.state == fold(CORE_RULES, season.club.story)

    entered_right = _entered_in_order(season)
    if entered_right:
        assert totals(entered_right.forces[season.force.id]) == totals(season.force.state)


def _entered_in_order(season):
    """The same facts with the same answers, one at a time. None if a later one cannot stand."""
    if any(step.objection for step in season.steps):
        return None
    given = {step.id: step.answers for step in season.steps}
    club = QuickClub()

    def write(fact):
        club.story = club.worked_out(list({one.id: one for one in [*club.story, fact]}.values()))
        club.state = club.fold(club.story)

    for fact in season.club.story:
        if isinstance(fact, facts.StepTaken):
            continue
        write(fact)
        force = club.state.forces.get(season.force.id)
        while force and force.open_steps:
            step = force.open_steps[0]
            if step.answers == given.get(step.id, ()):
                break
            write(step.model_copy(update={"answers": given[step.id]}))
            force = club.state.forces[force.id]
    return club.state
