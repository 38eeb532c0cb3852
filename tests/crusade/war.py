"""A club at war, which plays through the API and the war's services."""

from crusade.models import Territory, war_of
from crusade.services.war import declarations, phases, teams, territories
from tests.crusade.club import Club
from tests.engines.crusade.club import OPPOSITE
from warledger.access import Actor


class WarClub(Club):
    def __init__(self, book=None, **settings):
        super().__init__(**settings)
        self.actor = Actor(self.officer.account)
        if book:
            self.api.post(f"{self.path}packs/", book=book)
            self.campaign.refresh_from_db()

    @property
    def as_officer(self):
        return {"actor": self.actor, "campaign": self.campaign}

    @property
    def war(self):
        return war_of(self.campaign)

    def enlist(self, *team_names):
        """A force in each team, with a `squad`."""
        forces = [self.force() for _ in team_names]
        for force in forces:
            force.squad = force.add()
        by_force = {force.row.pk: team for force, team in zip(forces, team_names, strict=True)}
        teams.assign(**self.as_officer, teams=by_force)
        return forces

    def declare(self, **details):
        return declarations.declare(**self.as_officer, **details)

    def end_phase(self, **details):
        return phases.end(**self.as_officer, phase=self.war.phase, **details).row

    def scores(self, score):
        """In the order of the book's alliances."""
        return [alliance["scores"][score] for alliance in self.war.alliances]

    def territory(self, name, holder=None, **details):
        """Gives its id."""
        holder_id = holder and holder.row.pk
        return str(
            territories.add(**self.as_officer, name=name, holder=holder_id, **details).row.pk
        )

    def holder_of(self, territory):
        holder_id = Territory.objects.get(pk=territory).holder_id
        return holder_id and str(holder_id)

    def sides(self, force, opponent, result="win"):
        return [
            force.side(force.squad, result=result),
            opponent.side(opponent.squad, result=OPPOSITE[result]),
        ]

    def battle(self, force, opponent, result="win", **more):
        """Between the `squad`s of two forces. The result is the first one's."""
        return self.record(*self.sides(force, opponent, result), **more)

    def reverse(self, battle, force, opponent, query=""):
        """Correct a battle, so that `force` lost it."""
        sides = self.sides(force, opponent, "loss")
        return self.correct(battle, {"points_limit": battle["points_limit"], "sides": sides}, query)
