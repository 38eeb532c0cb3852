"""Sangua Terra's four sites: each alliance's points and Control Level there, and who controls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crusade.engine.tables.wars import Explained
from crusade.engine.war.alliances import Alliance, BookWar

CAMPAIGN_VP = "campaign-vp"
BATTLE_POINTS = "battle-points"
SAP = "strategic-asset-points"


class Site:
    def __init__(self, war: BookWar, entry: Explained) -> None:
        self.war = war
        self.id = entry.id
        self.name = entry.name
        # For a table, which must fit a phone.
        self.short_name = entry.id.title()
        self.level_score = f"{entry.id}-level"
        self.battle_points_score = f"{entry.id}-battle-points"
        self.sap_score = f"{entry.id}-sap"
        self.controller: Alliance | None = None
        # Those whose level a reward of this phase has raised.
        self.risen: set[Alliance] = set()
        # The Campaign VP that each alliance has been given for its level.
        self.vp_posted: Counter[Alliance] = Counter()

    def level(self, alliance: Alliance) -> int:
        return alliance.scores[self.level_score]

    def battle_points(self, alliance: Alliance) -> int:
        return alliance.scores[self.battle_points_score]

    def sap(self, alliance: Alliance) -> int:
        return alliance.scores[self.sap_score]

    def place(self, alliance: Alliance) -> int:
        """By Battle points, from 1. Alliances that are tied drop one place."""
        points = self.battle_points(alliance)
        ahead = sum(self.battle_points(other) > points for other in self.war.alliances)
        return 1 + ahead + self.is_tied(alliance)

    def is_tied(self, alliance: Alliance) -> bool:
        points = self.battle_points(alliance)
        return any(self.battle_points(rival) == points for rival in self.war.rivals_of(alliance))

    def change_level(self, alliance: Alliance, amount: int, why: str) -> int:
        """Gives the change that the limits allowed."""
        before = self.level(alliance)
        after = min(max(before + amount, 0), self.war.rules.numbers["highest"])
        self.war.post(alliance, self.level_score, after - before, why)
        return after - before

    def post_campaign_vp(self) -> None:
        numbers = self.war.rules.numbers
        for alliance in self.war.alliances:
            level = self.level(alliance)
            due = (level >= numbers["first-vp"]) + (level >= numbers["second-vp"])
            why = f"Level {level} at the {self.name}"
            self.war.post(alliance, CAMPAIGN_VP, due - self.vp_posted[alliance], why)
            self.vp_posted[alliance] = due

    def pass_control(self) -> bool:
        """Gives whether the site has changed hands."""
        leader, *_ = self.war.ranked(self.level)
        if self.controller:
            takes_it = self.level(leader) > self.level(self.controller)
        else:
            takes_it = self.level(leader) >= self.war.rules.numbers["control"]
        if takes_it:
            self.controller = leader
        return takes_it


class Shift(NamedTuple):
    """A change to one Control Level."""

    alliance: Alliance
    site: Site
    amount: int
    # For the count, such as "first, with 6 Battle points".
    grounds: str = ""


def shift_levels(war: BookWar, shifts: Sequence[Shift], why: str) -> None:
    """One alliance's rewards, which all take effect before any site changes hands."""
    for shift in shifts:
        change = shift.site.change_level(shift.alliance, shift.amount, why)
        if change > 0:
            shift.site.risen.add(shift.alliance)
        war.explain(_in_words(shift, change))
    for site in (shift.site for shift in shifts):
        site.post_campaign_vp()
        if site.pass_control():
            war.explain(f"The {site.controller} take control of the {site.name}.")


def _in_words(shift: Shift, change: int) -> str:
    gainer = f"the {shift.alliance} ({shift.grounds})" if shift.grounds else f"the {shift.alliance}"
    if not shift.amount:
        return f"{shift.site.name}: nothing for {gainer}."
    outcome = "which makes" if change == shift.amount else "but it stops at"
    level = shift.site.level(shift.alliance)
    return f"{shift.site.name}: {shift.amount:+} for {gainer}, {outcome} level {level}."


def controlled_by(alliance: Alliance, sites: Iterable[Site]) -> list[Site]:
    return [site for site in sites if site.controller is alliance]
