"""A player can set any counter or tracker by hand, so a system must run on any value."""

import os

import pytest

from crusade.engine import facts
from crusade.engine.facts import effects
from crusade.engine.tables import NOT_SET, Record, Tracked
from crusade.packs import catalogue
from tests.engines.crusade.packs.random_play import RandomSeason

SEEDS = range(int(os.environ.get("PACK_SEEDS", "1")))


def any_value(random, tracker, force):
    if random.random() < 0.3:
        return NOT_SET
    options = [option.id for option in tracker.options]
    unit = random.choice(force.serving).id
    match tracker.kind:
        case "flag":
            return Tracked(flag=True)
        case "choice":
            return Tracked(options=[random.choice(options)])
        case "set":
            return Tracked(options=random.sample(options, random.randint(0, len(options))))
        case "unit":
            return Tracked(unit=unit)
    record = Record(name="Typed in", unit=random.choice([unit, None]))
    return Tracked(records=[record] * random.choice([1, 5]))


def scramble(season):
    force = season.force.state
    random = season.random
    changes = []
    for holder in [force, *force.serving]:
        kept_on, card = ("force", None) if holder is force else ("unit", holder.id)
        details = {"why": "By hand", "card": card}
        for counter in force.rules.counters:
            if counter.on == kept_on and random.random() < 0.5:
                amount = random.choice([-99, 1, 99])
                changes.append(effects.ChangeCounter(counter=counter.id, amount=amount, **details))
        for tracker in force.rules.trackers:
            if tracker.on == kept_on and random.random() < 0.5:
                value = any_value(random, tracker, force)
                changes.append(effects.SetTracker(tracker=tracker.id, value=value, **details))
    season.force.write(facts.ChangedByHand, reason="A test", effects=changes, by_officer=True)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("pack_id", catalogue.listed())
def test_a_system_runs_on_whatever_is_set_by_hand(pack_id, seed):
    season = RandomSeason(pack_id, seed)
    for _ in range(2):
        scramble(season)
        for outlook in catalogue.system_of(pack_id).outlooks:
            assert all(outlook(season.force.state))
        season.buy()
        season.play(1)
    assert (len(season.force.results), season.force.open_steps) == (2, [])
