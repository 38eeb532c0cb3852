"""A whole map, made up from a seed."""

from collections.abc import Sequence
from random import Random
from typing import Literal
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.tables.territories import MOST_TERRITORIES, MapSettings, TerritoryDetails
from crusade.engine.war import map_generator
from crusade.engine.war.map_generator import FEWEST_TERRITORIES, Kind, Place
from crusade.services.ledger import Writer
from crusade.services.war import maps, teams
from crusade.services.war.ledger import war_in, writing_war
from crusade.services.war.maps import Map
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign

LAST_SEED = 999_999


def generate(
    *,
    actor: Actor,
    campaign: Campaign,
    kind: Kind,
    size: int,
    seed: int,
    home_ground: bool = False,
    held_by: Literal["forces", "teams"] | None = None,
    replace_map: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[Map]:
    """The same `kind`, `size` and `seed` give the same map. The other settings stay as they are."""
    with writing_war(actor, campaign, options) as writer:
        writer.role.require_officer()
        _require_size(size)
        war = war_in(writer.state)
        old_ids = [old.id for old in war.territories.values() if not old.removed]
        if old_ids and not replace_map:
            message = "This campaign already has a map. Say that the new one replaces it."
            raise Refused.outright("map-exists", message, "replace")

        changes = {"drawn_as": kind, "held_by": held_by or war.settings.held_by}
        settings = war.settings.model_copy(update=changes)
        in_place = f", in place of a map of {len(old_ids)}" if old_ids else ""
        summary = f"A map of {size} {kind} was generated from seed {seed}{in_place}"
        writer.write(facts.MapSet(id=uuid4(), settings=settings), summary)
        teams.stage_missing(writer)
        today = writer.campaign.today()
        for old_id in old_ids:
            writer.write(facts.TerritoryRemoved(id=uuid4(), territory=old_id, removed_on=today))

        dice = Random(seed).random
        places = map_generator.generate(kind, size, dice)
        ids = _stage_places(writer, places)
        home_forces = _first_force_of_each_side(campaign, settings, size) if home_ground else []
        homes = map_generator.home_grounds(places, len(home_forces), dice)
        for force_id, position in zip(home_forces, homes, strict=True):
            _stage_home_ground(writer, ids[position], force_id)

        sites = maps.sites_of(war_in(writer.state_after()))
        generated = maps.with_sides(maps.forces_of(campaign), settings, sites)
        home_names = [generated.force_names[force_id] for force_id in home_forces]
        return writer.commit().map(lambda _: generated).showing(settings.held_by, *home_names)


def _require_size(size: int) -> None:
    if not FEWEST_TERRITORIES <= size <= MOST_TERRITORIES:
        message = f"A map has from {FEWEST_TERRITORIES} to {MOST_TERRITORIES} territories."
        raise Refused.outright("map-size", message, "size")


def _stage_home_ground(writer: Writer, territory_id: UUID, force_id: UUID) -> None:
    given = facts.TerritoryGiven(
        id=uuid4(),
        territory=territory_id,
        holder=force_id,
        home_of=force_id,
        given_on=writer.campaign.today(),
    )
    writer.write(given)


def _stage_places(writer: Writer, places: Sequence[Place]) -> list[UUID]:
    ids = [uuid4() for _ in places]
    for territory_id, place in zip(ids, places, strict=True):
        neighbours = tuple(ids[position] for position in place.neighbours)
        details = TerritoryDetails(name=place.name, neighbours=neighbours, x=place.x, y=place.y)
        writer.write(facts.TerritoryAdded(id=territory_id, details=details))
    return ids


def _first_force_of_each_side(campaign: Campaign, settings: MapSettings, size: int) -> list[UUID]:
    """Players who have left get no home ground."""
    sides = dict.fromkeys(maps.with_sides(maps.forces_of(campaign), settings, []).sides.values())
    left = set(campaign.forces.filter(seat__removed=True).values_list("pk", flat=True))
    force_ids = []
    for side in sides:
        playing = [force_id for force_id in side.forces if force_id not in left]
        force_ids += playing[:1]
    if len(force_ids) > size:
        message = f"Home ground for all needs at least {len(force_ids)} territories."
        raise Refused.outright("too-few-territories", message, "size")
    return force_ids
