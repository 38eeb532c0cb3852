"""A club at war, on the engine alone.

def test_a_victory_scores():
    club = WarClub("tyrannic-war")
    defender, invader = club.enlist("Defenders", "Invaders")
    club.declare()
    club.battle(defender, invader, points_limit=3000)
    assert club.scores("campaign-points") == [5, 1, 0]
"""

from datetime import date
from uuid import uuid4

from crusade.engine import facts
from crusade.engine.fold import fold
from crusade.engine.tables.territories import MapSettings, TerritoryDetails
from crusade.engine.war import exchange
from crusade.engine.war import fold as war_fold
from crusade.packs import wars
from tests.engines.crusade.club import CORE_RULES, OPPOSITE, Club

TODAY = date(2026, 1, 1)


def fold_with_the_war(story):
    state = fold(CORE_RULES, story)
    state.war = war_fold.fold(story, wars.system_of)
    return state


class WarClub(Club):
    def __init__(self, book=None, codexes=False):
        super().__init__(book, codexes)
        self.fold = fold_with_the_war
        self.state = self.fold(self.story)

    def worked_out(self, story):
        """As `crusade.services.war.exchange.work_out` does."""
        points = {}
        spoils = self._spoils_due(story, points)
        while True:
            with_spoils = _updated(story, exchange.spoils_updates(spoils, story))
            with_steps = super().worked_out(with_spoils)
            points = exchange.points_changed(self.state, self.fold(with_steps))
            used, spoils = spoils, self._spoils_due(story, points)
            if spoils == used:
                return _updated(with_steps, exchange.points_updates(points, story))

    def _spoils_due(self, story, points):
        counted = _updated(story, exchange.points_updates(points, story))
        return exchange.spoils_changed(self.state.war, war_fold.fold(counted, wars.system_of))

    # A book's war.

    @property
    def war(self):
        return self.state.war.book

    def enlist(self, *teams):
        """A force in each team, with a `squad`."""
        forces = [self.force(f"{team} {len(self.names) + 1}") for team in teams]
        for force, team in zip(forces, teams, strict=True):
            force.squad = force.add()
            self.join(force, team)
        return forces

    def join(self, force, team):
        return force.write(facts.TeamJoined, team=team)

    def declare(self, *alliances):
        rules = wars.rules_of(self.state.rules.book)
        self._begin_phase(
            facts.WarDeclared,
            rules=rules,
            alliances=alliances or tuple(rules.alliance),
            declared_on=TODAY,
        )

    def end_phase(self, lots=(), **choices):
        """`choices` are by their questions' names, with underscores. Gives the ended phase."""
        number = self.war.phase.number
        choices = {name.replace("_", "-"): option for name, option in choices.items()}
        self._begin_phase(
            facts.PhaseEnded, phase=number, ended_on=TODAY, lots=lots, choices=choices
        )
        return self.war.phases[number - 1]

    def _begin_phase(self, fact_type, **fields):
        chapter = facts.ChapterBegun(id=uuid4(), name="A phase")
        self.write(chapter, fact_type(id=uuid4(), chapter=chapter.id, **fields))

    def battle(self, force, opponent, result="win", **more):
        """Between the `squad`s of two forces. The result is the first one's."""
        return self.record(*self.sides(force, opponent, result), **more)

    def sides(self, force, opponent, result="win"):
        return (
            force.side(force.squad, result=result),
            opponent.side(opponent.squad, result=OPPOSITE[result]),
        )

    def scores(self, score):
        """In the order of the book's alliances."""
        return [alliance.scores[score] for alliance in self.war.alliances]

    def adjust_score(self, alliance, score, amount):
        self.write(
            facts.ScoreAdjusted(
                id=uuid4(), alliance=alliance, score=score, amount=amount, reason="Set up"
            )
        )

    def open_decisions(self, alliance=None):
        asked = [decision for decision, answer in self.war.phase.decisions if answer is None]
        return [decision for decision in asked if alliance in (None, decision.alliance)]

    def decide(self, alliance, name, option):
        """The alliance's first open decision of that name."""
        decision = next(one for one in self.open_decisions(alliance) if one.name == name)
        about = decision.model_dump(include={"phase", "alliance", "name", "side", "secret"})
        decided = facts.Decided(id=uuid4(), option=option, **about)
        self.write(decided)
        return decided

    # The map.

    def set_map(self, **settings):
        changed = MapSettings(**dict(self.state.war.settings) | settings)
        self.write(facts.MapSet(id=uuid4(), settings=changed))

    def territory(self, name, holder=None, home_of=None, **details):
        """Gives its id."""
        added = facts.TerritoryAdded(id=uuid4(), details=TerritoryDetails(name=name, **details))
        self.write(added)
        if holder or home_of:
            self.give(added.id, holder, home_of)
        return added.id

    def give(self, territory, holder, home_of=None):
        holders = {"holder": holder and holder.id, "home_of": home_of and home_of.id}
        self.write(facts.TerritoryGiven(id=uuid4(), territory=territory, given_on=TODAY, **holders))

    def holder_of(self, territory):
        return self.state.war.territories[territory].holder


def _updated(story, updates):
    versions = {fact.id: fact for fact in story}
    for fact, void in updates:
        versions[fact.id] = None if void else fact
    return [fact for fact in versions.values() if fact]
