"""The three Threats of a Shadow Operation, and what each battle does to them."""

from collections.abc import Sequence
from typing import NamedTuple

from crusade.steps import (
    Ask,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Number,
    Record,
    Records,
    remind,
)

THREATS = Records("threats")
CONTROL = Number("sub-sector-control")
INVESTIGATION = Number("investigation-points")
INFLUENCE = Number("influence-points")
INTRIGUE = Number("intrigue-points")
USED = Choices("used-this-operation")
CHAMBER_READY = Flag("chamber-ready")


class Plot(NamedTuple):
    name: str
    influence_goal: int
    intrigue_goal: int


class Level(NamedTuple):
    score: int
    covert_level: int
    time_limit: int
    plots: tuple[Plot, Plot, Plot]


# The levels and their plots are in the order of the die, two faces each.
LEVELS = {
    "minoris": Level(
        1,
        4,
        3,
        (
            Plot("Compromised Agent", 4, 6),
            Plot("Enemy Sympathiser", 5, 5),
            Plot("Spy Network", 6, 4),
        ),
    ),
    "majoris": Level(
        2,
        5,
        5,
        (
            Plot("Ancient Artefact", 6, 6),
            Plot("Agent Provocateur", 7, 5),
            Plot("Saboteur Matrix", 5, 7),
        ),
    ),
    "extremis": Level(
        3,
        6,
        7,
        (Plot("Arch-nemesis", 7, 7), Plot("Diabolical Ritual", 6, 8), Plot("Cult Uprising", 8, 6)),
    ),
}
# In the order of the die.
TWISTS = {
    "plans-within-plans": "Plans Within Plans",
    "escalating-threat": "Escalating Threat",
    "counter-agents": "Counter-agents",
    "fierce-resistance": "Fierce Resistance",
    "delaying-action": "Delaying Action",
    "a-promising-lead": "A Promising Lead",
}
# The pool for each tally that can thwart a Threat, and the Asset that re-rolls its test.
POOLS = {"intrigue": INTRIGUE, "influence": INFLUENCE}
REROLLS = {"intrigue": "bound-entity", "influence": "upholder-of-the-creed"}


class Threat(NamedTuple):
    position: int
    record: Record

    @property
    def key(self) -> str:
        return f"threat-{self.position + 1}"

    @property
    def time_left(self) -> int:
        return self.record.number("time-limit") - self.record.number("time")

    @property
    def label(self) -> str:
        return f"{self.record.name} ({self.record.option('level').title()})"


def new(number: int, level_id: str) -> Record:
    level = LEVELS[level_id]
    values: dict[str, bool | int | str] = {
        "level": level_id,
        "status": "hidden",
        "score": level.score,
        "covert-level": level.covert_level,
        "time-limit": level.time_limit,
    }
    return Record(name=f"Threat {number}", values=values)


def that_are(force: Holder, *statuses: str) -> list[Threat]:
    every = (Threat(position, record) for position, record in enumerate(THREATS.of(force)))
    return [threat for threat in every if threat.record.option("status") in statuses]


def active(force: Holder) -> list[Threat]:
    return that_are(force, "hidden", "uncovered")


def has_asset(force: Force, asset_id: str) -> bool:
    return any(card.holds(asset_id) for card in force.serving)


def change(force: Force, threat: Threat, column: str, amount: int, why: str) -> Effects:
    record = _current(force, threat)
    changed = record.changed(column, max(0, record.number(column) + amount))
    text = f"{record.name}, {column.replace('-', ' ')} {amount:+} ({why})"
    yield THREATS.put(force, threat.position, changed, text)


def _current(force: Force, threat: Threat) -> Record:
    return THREATS.of(force)[threat.position]


def _choose(ask: Ask, name: str, label: str, among: Sequence[Threat]) -> Threat:
    chosen = ask.choice(name, label, {threat.key: threat.label for threat in among})
    return next(threat for threat in among if threat.key == chosen)


def _ask_who_gets(force: Force, ask: Ask, pool: Number, among: Sequence[Threat]) -> list[Threat]:
    """A Threat for each point in a pool."""
    noun = force.rules.counter_name(pool.id).removesuffix("s")
    label = f"Which Threat gets an {noun}?"
    return [
        _choose(ask, pool.id.removesuffix("-points"), label, among) for _ in range(pool.of(force))
    ]


def _allocate(force: Force, pool: Number, column: str, takers: Sequence[Threat]) -> Effects:
    for threat in takers:
        yield pool.add(force, -1, f"Allocated to {threat.record.name}")
        yield from change(force, threat, column, 1, "allocated")


def investigate(force: Force, ask: Ask) -> Effects:
    hidden = that_are(force, "hidden")
    with ask.together():
        takers = _ask_who_gets(force, ask, INVESTIGATION, active(force))
        if hidden:
            target = _choose(ask, "uncover", "Which Threat do you try to uncover?", hidden)
            roll = ask.roll("uncover-roll", "The roll to uncover a Threat")
    yield from _allocate(force, INVESTIGATION, "investigation", takers)
    if not hidden:
        return
    record = _current(force, target)
    total = roll + record.number("investigation")
    if total >= record.number("covert-level"):
        yield from _uncover(force, target, ask)
    else:
        yield remind(
            f"{record.name} stays hidden: {total} against {record.number('covert-level')}+"
        )


def _uncover(force: Force, threat: Threat, ask: Ask) -> Effects:
    record = _current(force, threat)
    # A player can blank the level by hand.
    level = LEVELS.get(record.option("level"), LEVELS["minoris"])
    plot = level.plots[(ask.roll("plot", f"{threat.label} is uncovered: what is it?") - 1) // 2]
    found: dict[str, bool | int | str] = {
        "status": "uncovered",
        "influence-goal": plot.influence_goal,
        "intrigue-goal": plot.intrigue_goal,
    }
    uncovered = Record(name=f"{record.name}: {plot.name}", values=record.values | found)
    yield THREATS.put(force, threat.position, uncovered, f"uncovered {uncovered.name}")


def confront(force: Force, ask: Ask) -> Effects:
    """The attempt to thwart, the passing of time and the Plot Twist, whose dice share a page."""
    uncovered = that_are(force, "uncovered")
    takers = {}
    rolls = {}
    with ask.together():
        if uncovered:
            for tally, pool in POOLS.items():
                takers[tally] = _ask_who_gets(force, ask, pool, uncovered)
            target = _choose(ask, "thwart", "Which Threat do you try to thwart?", uncovered)
            rolls["intrigue"] = ask.roll("intrigue-test", "The Intrigue test")
            rolls["influence"] = ask.roll("influence-test", "The Influence test, if that fails")
        twist = "" if CHAMBER_READY.is_set(force) else _roll_a_twist(ask, "Plot Twist")
    for tally, threats in takers.items():
        yield from _allocate(force, POOLS[tally], tally, threats)
    for tally, roll in rolls.items():
        if _current(force, target).option("status") == "uncovered":
            yield from _test(force, target, tally, roll, ask)

    for threat in active(force):
        yield from change(force, threat, "time", 1, "a battle")
    if active(force):
        yield from _twist_the_plot(force, _settle_the_twist(force, twist, ask), ask)
    yield CHAMBER_READY.clear(force, "used")
    for threat in active(force):
        if threat.time_left <= 0:
            yield from _close(force, threat, "fulfilled", -threat.record.number("score"))


def _test(force: Force, threat: Threat, tally: str, roll: int, ask: Ask) -> Effects:
    record = _current(force, threat)
    needed = record.number(f"{tally}-goal") - record.number(tally)
    failure = f"The {tally.title()} test against {record.name} needed a {needed}+"
    asset = force.rules.award[REROLLS[tally]]
    can_reroll = has_asset(force, asset.id) and asset.id not in USED.of(force)
    if roll < needed and can_reroll and ask.yes_no(asset.id, f"{failure}. Use {asset.name}?"):
        yield USED.add(force, asset.id, "a re-roll")
        roll = ask.roll(f"{tally}-reroll", f"The {tally.title()} test, rolled again")
    if roll >= needed:
        yield from _close(force, threat, "thwarted", record.number("score"))
    else:
        yield remind(failure)


def _close(force: Force, threat: Threat, status: str, control: int) -> Effects:
    record = _current(force, threat)
    why = f"{record.name} is {status.title()}"
    yield THREATS.put(force, threat.position, record.changed("status", status), why)
    yield CONTROL.add(force, control, why)


def _roll_a_twist(ask: Ask, label: str) -> str:
    return list(TWISTS)[ask.roll("twist", label) - 1]


def _settle_the_twist(force: Force, rolled: str, ask: Ask) -> str:
    if not rolled:
        return ask.choice("chosen-twist", "Investigation Chamber: which Plot Twist?", TWISTS)
    label = f"The Plot Twist is {TWISTS[rolled]}. Re-roll it with Master of Spies?"
    if has_asset(force, "master-of-spies") and ask.yes_no("master-of-spies", label):
        return _roll_a_twist(ask, "Plot Twist, rolled again")
    return rolled


def _twist_the_plot(force: Force, twist: str, ask: Ask) -> Effects:
    why = TWISTS[twist]
    uncovered = that_are(force, "uncovered")
    yield remind(f"Plot Twist: {why}")
    match twist:
        case "plans-within-plans":
            yield from change(force, _at_random(force, ask, why), "score", 1, why)
        case "escalating-threat":
            yield from change(force, _at_random(force, ask, why), "time", 1, why)
        case "counter-agents":
            for threat in uncovered:
                yield from change(force, threat, "intrigue-goal", 1, why)
        case "fierce-resistance":
            for threat in uncovered:
                yield from change(force, threat, "influence-goal", 1, why)
        case "delaying-action":
            threat = _choose(ask, "delayed", f"{why}: which Threat loses 1 time?", active(force))
            yield from change(force, threat, "time", -1, why)
        case "a-promising-lead" if uncovered:
            threat = _choose(ask, "lead", f"{why}: which Threat is investigated?", uncovered)
            yield from change(force, threat, "investigation", 1, why)


def _at_random(force: Force, ask: Ask, why: str) -> Threat:
    among = active(force)
    if len(among) == 1:
        return among[0]
    faces = "; ".join(f"{face}, {threat.record.name}" for face, threat in enumerate(among, 1))
    return among[ask.roll("random-threat", f"{why}: {faces}", f"D{len(among)}") - 1]
