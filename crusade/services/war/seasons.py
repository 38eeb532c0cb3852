"""What the next season takes from the war: the map, the teams, and a fresh war of the same book."""

from collections.abc import Mapping
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.war.state import War
from crusade.models import book_of
from crusade.services.war import declarations, teams
from crusade.services.war.ledger import read_war, writing_war
from warledger.access import Actor
from warledger.ledger.writes import COMMIT
from warledger.models import Campaign


def carry_over(actor: Actor, old: Campaign, new: Campaign, force_ids: Mapping[UUID, UUID]) -> None:
    """`force_ids` are those of the forces that have carried over, by their old ones."""
    in_teams = old.forces.filter(pk__in=force_ids).exclude(team="").values_list("pk", "team")
    if in_teams:
        same_teams = {force_ids[force_id]: team for force_id, team in in_teams}
        teams.assign(actor=actor, campaign=new, teams=same_teams)

    war = read_war(old)
    # The war comes first, so that its first chapter does not pay for last season's territories.
    if war.book and book_of(old) == war.book.rules.id:
        declared = war.book.declared
        declarations.declare(
            actor=actor,
            campaign=new,
            alliances=declared.alliances,
            weeks_a_phase=declared.weeks_a_phase,
            battles_a_phase=declared.battles_a_phase,
        )
    if any(not territory.removed for territory in war.territories.values()):
        _carry_the_map(actor, war, new, force_ids)


def _carry_the_map(actor: Actor, war: War, new: Campaign, force_ids: Mapping[UUID, UUID]) -> None:
    territories = [territory for territory in war.territories.values() if not territory.removed]
    new_ids = {territory.id: uuid4() for territory in territories}

    def new_force(old_id: UUID | None) -> UUID | None:
        return force_ids.get(old_id) if old_id else None

    with writing_war(actor, new, COMMIT) as writer:
        writer.write(facts.MapSet(id=uuid4(), settings=war.settings), "The map was carried over")
        for territory in territories:
            neighbours = tuple(new_ids[neighbour] for neighbour in territory.neighbours)
            details = territory.details.model_copy(update={"neighbours": neighbours})
            writer.write(facts.TerritoryAdded(id=new_ids[territory.id], details=details))
        for territory in territories:
            given = facts.TerritoryGiven(
                id=uuid4(),
                territory=new_ids[territory.id],
                holder=new_force(territory.holder),
                home_of=new_force(territory.home_of),
                given_on=new.today(),
            )
            if given.holder or given.home_of:
                writer.write(given)
        writer.commit()
