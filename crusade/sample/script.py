"""The shape of `forces.toml` and `season.toml`, which hold all of the sample's words and dice."""

import tomllib
from importlib.resources import files

from crusade.engine import facts
from warledger.core.facts import Value


class Unit(Value):
    name: str
    datasheet: str
    models: int
    lore: str
    honours: list[facts.Pick] = []


class Force(Value):
    name: str
    faction: str
    colour: str
    lore: str
    units: list[Unit]


class Loss(Value):
    unit: str
    to: str
    roll: facts.Die | None = None
    scar: str | None = None


class Side(Value):
    force: str
    score: int
    marked: str
    losses: list[Loss]
    story: str
    # A unit whose oldest scar is repaired before the battle.
    repairs: str = ""


class Battle(Value):
    mission: str
    sides: tuple[Side, Side]


class Chapter(Value):
    name: str
    briefing: str
    base_supply: int = 0
    battles: list[Battle]


class BattleInProgress(Value):
    mission: str
    forces: tuple[str, str]
    losses: list[Loss]


class Season(Value):
    name: str
    briefing: str
    forces: list[Force]
    chapters: list[Chapter]
    in_progress: BattleInProgress


def read() -> Season:
    season: dict[str, object] = {}
    for name in ("forces.toml", "season.toml"):
        season |= tomllib.loads(files("crusade.sample").joinpath(name).read_text(encoding="utf-8"))
    return Season.model_validate(season)
