"""The shape of this folder's data files, which hold all of the samples' words and dice."""

import tomllib
from importlib.resources import files

from crusade.engine import facts
from crusade.engine.tables.territories import Income, MapSettings
from warledger.core.facts import Value

# To the questions of a pack's steps, by their names. Any other takes its default.
Answers = dict[str, bool | int | str | list[int]]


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
    # The id of its alliance, in a season that plays its book's war.
    alliance: str = ""
    answers: Answers = {}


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
    # A codex's, in place of Battlefield Survivors.
    agendas: list[str] = []
    # By the unit's name, and then as a report has them.
    tallies: dict[str, dict[str, dict[str, int]]] = {}
    answers: Answers = {}


class Battle(Value):
    mission: str
    sides: tuple[Side, Side]
    territory: str = ""


class Chapter(Value):
    name: str
    briefing: str
    base_supply: int = 0
    battles: list[Battle]


class BattleInProgress(Value):
    mission: str
    forces: tuple[str, str]
    losses: list[Loss]
    territory: str = ""


class Territory(Value):
    name: str
    x: int
    y: int
    # Those that are listed before it.
    neighbours: list[str] = []
    home_of: str = ""
    income: Income | None = None


class Season(Value):
    name: str
    briefing: str
    book: str | None = None
    codexes: bool = False
    forces: list[Force]
    map: MapSettings = MapSettings()
    territories: list[Territory] = []
    # In a season with alliances, each is a phase of the war.
    chapters: list[Chapter]
    nights_to_pair: int = 0
    in_progress: BattleInProgress


def read(*file_names: str) -> Season:
    season: dict[str, object] = {}
    for name in file_names:
        season |= tomllib.loads(files("crusade.sample").joinpath(name).read_text(encoding="utf-8"))
    return Season.model_validate(season)
