"""A club that plays Nachmund Gauntlet's war."""

from crusade.packs import wars
from tests.engines.crusade.war.club import WarClub

RULES = wars.rules_of("nachmund-gauntlet")
ALLIANCES = ("guardians", "despoilers", "marauders")
SITES = ("bastion", "battery", "tower", "spaceport")
SAP = "strategic-asset-points"


class Gauntlet(WarClub):
    """Grids are written as the book's tables are: "6/3/1" is one site, by alliance."""

    def __init__(self, *alliances):
        super().__init__("nachmund-gauntlet")
        forces = self.enlist("Guardians", "Despoilers", "Marauders")
        self.guardian, self.despoiler, self.marauder = forces
        self.declare(*alliances)

    def put(self, kind, grid, total=None):
        for site, cell in zip(SITES, grid.split(), strict=False):
            for alliance, amount in zip(ALLIANCES, map(int, cell.split("/")), strict=False):
                if amount:
                    self.adjust_score(alliance, f"{site}-{kind}", amount)
                if amount and total:
                    self.adjust_score(alliance, total, amount)

    def set_up(self, levels="", battle_points="", sap=""):
        self.put("level", levels)
        self.put("battle-points", battle_points, "battle-points")
        self.put("sap", sap, SAP)

    def skip_to(self, phase):
        while self.war.phase.number < phase:
            self.end_phase()

    def finish(self):
        self.skip_to(3)
        return self.end_phase()

    @property
    def levels(self):
        return " ".join("/".join(map(str, self.scores(f"{site}-level"))) for site in SITES)

    @property
    def controllers(self):
        """By site."""
        levels, *_ = self.war.tables
        found = {}
        for site, row in zip(SITES, levels.rows, strict=True):
            for alliance, cell in zip(ALLIANCES, row.cells, strict=False):
                if "controls" in str(cell):
                    found[site] = alliance
        return found

    def play(self, force, opponent, result="win", **more):
        battle = self.battle(force, opponent, result, **more)
        force.answer(role="attacker")
        opponent.answer(role="defender")
        return battle


def in_full(grid):
    """With every 0 that was left out."""
    cells = [*grid.split(), "0", "0", "0"][: len(SITES)]
    return " ".join(cell + "/0" * (2 - cell.count("/")) for cell in cells)
