"""Changes by hand to the counters and trackers of a random season."""

from crusade.engine import facts
from crusade.engine.facts import effects
from crusade.engine.tables import NOT_SET, Record, Tracked


def scramble(season, chance=0.5, typed_records=True):
    """Without `typed_records`, the records that a system has made are left alone."""
    force = season.force.state
    random = season.random
    trackers = [one for one in force.rules.trackers if typed_records or one.kind != "records"]
    changes = []
    for holder in [force, *force.serving]:
        kept_on, card = ("force", None) if holder is force else ("unit", holder.id)
        details = {"why": "By hand", "card": card}
        for counter in force.rules.counters:
            if counter.on == kept_on and random.random() < chance:
                amount = random.choice([-99, 1, random.randint(1, counter.most or 30), 99])
                changes.append(effects.ChangeCounter(counter=counter.id, amount=amount, **details))
        for tracker in trackers:
            if tracker.on == kept_on and random.random() < chance:
                value = NOT_SET if random.random() < 0.3 else _any_value(random, tracker, force)
                changes.append(effects.SetTracker(tracker=tracker.id, value=value, **details))
    _write(season, changes)


def provide(season, unit, needs, price):
    """The counters and the trackers that an entry needs, and its price in counters."""
    force = season.force.state
    changes = []

    def details_for(kept):
        return {"why": "By hand", "card": unit.id if kept.on == "unit" else None}

    for counter_id, amount in [*needs.at_least.items(), *price.items()]:
        details = details_for(force.rules.counter[counter_id])
        changes.append(effects.ChangeCounter(counter=counter_id, amount=amount, **details))
    for tracker_id, options in needs.trackers.items():
        tracker = force.rules.tracker[tracker_id]
        if options:
            value = Tracked(options=[season.random.choice(options)])
        elif tracker.kind == "records":
            continue
        else:
            value = _any_value(season.random, tracker, force)
        changes.append(effects.SetTracker(tracker=tracker_id, value=value, **details_for(tracker)))
    _write(season, changes)


def _any_value(random, tracker, force):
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


def _write(season, changes):
    if changes:
        season.force.write(facts.ChangedByHand, reason="A test", effects=changes, by_officer=True)
