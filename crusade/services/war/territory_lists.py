"""Many territories and their links, added from one typed list."""

from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.tables.territories import MOST_TERRITORIES, TerritoryDetails
from crusade.engine.war import state, territory_lists
from crusade.services.ledger import Writer
from crusade.services.war import teams, territories
from crusade.services.war.ledger import war_in, writing_war
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.core.names import name_key
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import NAME_LENGTH, Campaign

MOST_CHARACTERS = 20_000


def add(
    *, actor: Actor, campaign: Campaign, text: str, options: WriteOptions = COMMIT
) -> WriteResult[list[str]]:
    """A place that is on the map already only gains links. Gives a line for each that changes."""
    listed = territory_lists.read(text, MOST_TERRITORIES)
    with writing_war(actor, campaign, options) as writer:
        writer.role.require_officer()
        _require_names(listed)
        on_the_map = {
            name_key(territory.details.name): territory
            for territory in war_in(writer.state).territories.values()
            if not territory.removed
        }
        new_ids = {key: uuid4() for key in listed.names if key not in on_the_map}
        territories.require_room_for(writer, len(new_ids))
        ids = new_ids | {key: territory.id for key, territory in on_the_map.items()}

        lines = []
        for key, name in listed.names.items():
            names_by_id = {ids[other]: listed.names[other] for other in listed.neighbours_of(key)}
            if key in new_ids:
                lines.append(_stage_new(writer, ids[key], name, names_by_id))
            elif not names_by_id.keys() <= on_the_map[key].neighbours:
                lines.append(_stage_links(writer, on_the_map[key], names_by_id))
        if not lines:
            raise Refused.outright("nothing-new", "All of that is on the map already.", "text")

        writer.summarise(_summary(len(new_ids)))
        teams.stage_missing(writer)
        return writer.commit().map(lambda _: lines).showing(*lines)


def _require_names(listed: territory_lists.TerritoryList) -> None:
    if not listed.names:
        raise Refused.outright("no-places", "Name at least one place.", "text")
    for name in listed.names.values():
        if len(name) > NAME_LENGTH:
            message = f"A name has at most {NAME_LENGTH} characters. Shorten “{name:.40}…”."
            raise Refused.outright("name-too-long", message, "text")


def _stage_new(writer: Writer, territory_id: UUID, name: str, neighbours: dict[UUID, str]) -> str:
    details = TerritoryDetails(name=name, neighbours=tuple(neighbours))
    writer.write(facts.TerritoryAdded(id=territory_id, details=details))
    if neighbours:
        return f"{name} is new, next to {', '.join(neighbours.values())}"
    return f"{name} is new, with no neighbour"


def _stage_links(writer: Writer, territory: state.Territory, neighbours: dict[UUID, str]) -> str:
    neighbour_ids = tuple(sorted(territory.neighbours.union(neighbours)))
    details = territory.details.model_copy(update={"neighbours": neighbour_ids})
    writer.write(facts.TerritoryChanged(id=uuid4(), territory=territory.id, details=details))
    gained = [name for pk, name in neighbours.items() if pk not in territory.neighbours]
    return f"{details.name} is on the map already, and is linked to {', '.join(gained)}"


def _summary(added: int) -> str:
    if added > 1:
        return f"{added} territories were added to the map"
    return "A territory was added to the map" if added else "Territories were linked on the map"
