"""The three Threats of a Shadow Operation."""

from collections.abc import Sequence
from typing import NamedTuple

from crusade.steps import (
    Ask,
    Choices,
    Effects,
    Force,
    Holder,
    Number,
    Record,
    Records,
)

THREATS = Records("threats")
CONTROL = Number("sub-sector-control")
INVESTIGATION = Number("investigation-points")
INFLUENCE = Number("influence-points")
INTRIGUE = Number("intrigue-points")
USED = Choices("used-this-operation")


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
# The pool for each tally that can thwart a Threat.
POOLS = {"intrigue": INTRIGUE, "influence": INFLUENCE}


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
    record = current(force, threat)
    changed = record.changed(column, max(0, record.number(column) + amount))
    text = f"{record.name}, {column.replace('-', ' ')} {amount:+} ({why})"
    yield THREATS.put(force, threat.position, changed, text)


def current(force: Force, threat: Threat) -> Record:
    return THREATS.of(force)[threat.position]


def choose(ask: Ask, name: str, label: str, among: Sequence[Threat]) -> Threat:
    chosen = ask.choice(name, label, {threat.key: threat.label for threat in among})
    return next(threat for threat in among if threat.key == chosen)


def uncover(force: Force, threat: Threat, roll: int) -> Effects:
    record = current(force, threat)
    # A player can blank the level by hand.
    level = LEVELS.get(record.option("level"), LEVELS["minoris"])
    plot = level.plots[(roll - 1) // 2]
    found: dict[str, bool | int | str] = {
        "status": "uncovered",
        "influence-goal": plot.influence_goal,
        "intrigue-goal": plot.intrigue_goal,
    }
    uncovered = Record(name=f"{record.name}: {plot.name}", values=record.values | found)
    yield THREATS.put(force, threat.position, uncovered, f"uncovered {uncovered.name}")


def close(force: Force, threat: Threat, status: str, control: int) -> Effects:
    record = current(force, threat)
    why = f"{record.name} is {status.title()}"
    yield THREATS.put(force, threat.position, record.changed("status", status), why)
    yield CONTROL.add(force, control, why)
