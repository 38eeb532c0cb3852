"""The Threat, and the three Threads of Fate that lead to it."""

from collections.abc import Sequence

from crusade.steps import (
    Ask,
    Battle,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Number,
    Record,
    Records,
    gain_xp,
    units,
)

THREAT = Number("threat")
THREADS = Records("threads-of-fate")
GOALS = Choices("thread-goals")
ARE_NEW = Flag("threads-are-new")
LAST_RISE = Number("last-threat-rise")
SLIPPED = Records("slipped-thread")

# In the order of the die.
NAMES = (
    "Destined Device",
    "Rising Nemesis",
    "Humble Beginnings",
    "Enemy of My Enemy",
    "Cleanse the Corruption",
    "Isha’s Bounty",
)
STAGES = ("dawning", "waning", "frayed")
REDUCTIONS = {"dawning": 3, "waning": 2, "frayed": 1}
NEXT_STAGE = {"dawning": "waning", "waning": "frayed", "frayed": "failed"}
THREADS_ROLLED = 3
DISASTER = 13


def still_open(force: Holder) -> list[Record]:
    return [thread for thread in THREADS.of(force) if thread.option("stage") in STAGES]


def all_failed(force: Holder) -> bool:
    return all(thread.option("stage") == "failed" for thread in THREADS.of(force))


def is_decided(force: Holder) -> bool:
    return THREAT.of(force) >= DISASTER or not still_open(force)


def begin(force: Force, ask: Ask) -> Effects:
    faces = ask.dice("threads", "Threads of Fate", f"{THREADS_ROLLED}D6").dice
    threads = [_dawning(face) for face in dict.fromkeys(faces)]
    while len(threads) < THREADS_ROLLED:
        threads.append(_roll_another(ask, threads))
    yield THREAT.set(force, 1, "Began Guiding Fate")
    yield from store(force, threads, ", ".join(thread.name for thread in threads))
    yield ARE_NEW.set(force, "Began Guiding Fate")


def swap_one(force: Force, ask: Ask) -> Effects:
    threads = THREADS.of(force)
    old = _pick(ask, "Which Thread is replaced?", threads)
    new = _roll_another(ask, threads)
    yield from _put(force, old.name, new, f"{new.name} replaces {old.name}")


def move_on(force: Force, battle: Battle, ask: Ask) -> Effects:
    """What a battle does to the Thread that it attempted, and then to the Threat."""
    thread = None
    is_met = False
    with ask.together():
        if "fulcrum-of-fate" in battle.agendas and still_open(force):
            label = "Fulcrum of Fate: which Thread did you attempt?"
            thread = _pick(ask, label, still_open(force))
            is_met = ask.yes_no("goal-met", "Fulcrum of Fate: did you meet its goal?")
        rise = 3 if battle.lost else ask.roll("threat", "The Threat grows", "D3")

    yield ARE_NEW.clear(force, "a battle was fought")
    yield SLIPPED.clear(force, "another battle was fought")
    if thread and is_met:
        yield from _succeed(force, battle, ask, thread)
    elif thread:
        yield SLIPPED.set(force, [thread], thread.name)
        yield from _set_stage(force, thread, NEXT_STAGE[thread.option("stage")])
    yield THREAT.add(force, rise, "Lost a battle" if battle.lost else "Growing Threats")
    yield LAST_RISE.set(force, rise, "Growing Threats")


def _succeed(force: Force, battle: Battle, ask: Ask, thread: Record) -> Effects:
    stage = thread.option("stage")
    yield from _set_stage(force, thread, "succeeded")
    yield THREAT.add(force, -REDUCTIONS[stage], f"Ended {thread.name} while {stage}")
    if survivors := units.that_progress(battle.survivors):
        card = ask.one("fulcrum", "Fulcrum of Fate: which unit gains 3 XP?", survivors)
        yield gain_xp(card, 3, "Fulcrum of Fate")


def _set_stage(force: Force, thread: Record, stage: str) -> Effects:
    yield from _put(force, thread.name, thread.changed("stage", stage), f"{thread.name}, {stage}")


def take_back_setbacks(force: Force, why: str) -> Effects:
    yield THREAT.add(force, -LAST_RISE.of(force), why)
    for thread in SLIPPED.of(force):
        stage = thread.option("stage")
        yield from _put(force, thread.name, thread, f"{thread.name} stays {stage} ({why})")
    yield from forget_setbacks(force, why)


def forget_setbacks(force: Force, why: str) -> Effects:
    yield LAST_RISE.set(force, 0, why)
    yield SLIPPED.clear(force, why)


def store(force: Force, threads: Sequence[Record], why: str) -> Effects:
    """The goals on show follow the Threads."""
    yield THREADS.set(force, threads, why)
    every_goal = list(GOALS.options(force))
    goals = []
    for thread in still_open(force):
        # A player can rename a Thread by hand.
        if thread.name in NAMES:
            first_goal = NAMES.index(thread.name) * len(STAGES)
            goals.append(every_goal[first_goal + STAGES.index(thread.option("stage"))])
    yield GOALS.set(force, goals, "Guiding Fate")


def _put(force: Force, name: str, new: Record, why: str) -> Effects:
    threads = [new if thread.name == name else thread for thread in THREADS.of(force)]
    yield from store(force, threads, why)


def _pick(ask: Ask, label: str, threads: Sequence[Record]) -> Record:
    name = ask.name("thread", label, [thread.name for thread in threads])
    return next(thread for thread in threads if thread.name == name)


def _roll_another(ask: Ask, held: Sequence[Record]) -> Record:
    names = [thread.name for thread in held]
    faces = [face for face, name in enumerate(NAMES, 1) if name not in names]
    return _dawning(ask.roll_among("another-thread", "Another Thread of Fate", faces))


def _dawning(face: int) -> Record:
    return Record(name=NAMES[face - 1], values={"stage": "dawning"})
