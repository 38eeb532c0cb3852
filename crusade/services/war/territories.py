"""An officer's changes to the map."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID, uuid4

from django.http import Http404

from crusade.engine import facts, rewards
from crusade.engine.tables.territories import (
    MOST_TERRITORIES,
    Income,
    MapSettings,
    TerritoryDetails,
)
from crusade.engine.war import state
from crusade.models import Territory, War, rules_of
from crusade.projection import CrusadeProjection
from crusade.services.house_rules import THE_START
from crusade.services.ledger import Writer
from crusade.services.war import teams
from crusade.services.war.ledger import row_in, war_in, writing_war
from warledger.access import Actor
from warledger.core.facts import Refused, parsed
from warledger.core.names import name_key
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign

# What `change` takes besides a territory's details.
HOLDINGS = ("holder", "home_of")


def change_settings(
    *,
    actor: Actor,
    campaign: Campaign,
    changes: Mapping[str, Any],
    from_the_start: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[War]:
    """What is left out stays as it is. `from_the_start` settles every battle again under them."""
    with writing_war(actor, campaign, options) as writer:
        writer.role.require_officer()
        stage_settings(writer, changes, from_the_start=from_the_start)
        result = writer.commit().map(row_in)
        return result.showing(result.row.map_settings)


def stage_settings(
    writer: Writer, changes: Mapping[str, Any], *, from_the_start: bool = False
) -> None:
    war = war_in(writer.state)
    settings = parsed(MapSettings, {**dict(war.settings), **changes})
    if settings.income != war.settings.income:
        _require_payable(writer, settings.income)
    teams.stage_missing(writer)
    fact = facts.MapSet(id=uuid4(), settings=settings)
    if from_the_start:
        writer.write(fact, "The map’s settings changed, from the start of the campaign", THE_START)
        for earlier in writer.facts_of(facts.MapSet):
            writer.void(earlier.id)
    elif settings != war.settings or not war.has_begun:
        writer.write(fact, "The map’s settings changed")


def add(
    *,
    actor: Actor,
    campaign: Campaign,
    holder: UUID | None = None,
    home_of: UUID | None = None,
    options: WriteOptions = COMMIT,
    **details: Any,
) -> WriteResult[Territory]:
    with writing_war(actor, campaign, options) as writer:
        writer.role.require_officer()
        require_room_for(writer, 1)
        added = facts.TerritoryAdded(id=uuid4(), details=parsed(TerritoryDetails, details))
        _require_fitting(writer, added.id, added.details)
        _require_payable(writer, added.details.income)
        teams.stage_missing(writer)
        writer.write(added, f"{added.details.name} was added to the map")
        if holder or home_of:
            stage_giving(writer, added.id, added.details.name, holder, home_of)
        return writer.commit().map(lambda rows: _row(rows, added.id))


def change(
    *,
    actor: Actor,
    territory: Territory,
    changes: Mapping[str, Any],
    from_the_start: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[Territory]:
    """`changes` are to its details, its `holder` and its `home_of`, and count from here on.

    With `from_the_start`, its income and its links also hold for every battle so far.
    """
    with writing_war(actor, territory.campaign, options) as writer:
        writer.role.require_officer()
        old = _on_the_map(writer, territory)
        current = _linked_to(old.details, old.neighbours)
        new_details = {name: value for name, value in changes.items() if name not in HOLDINGS}
        details = parsed(TerritoryDetails, dict(current) | new_details)
        if details.income != current.income:
            _require_payable(writer, details.income)
        if _linked_to(details, details.neighbours) != current:
            _require_fitting(writer, old.id, details)
            changed = facts.TerritoryChanged(id=uuid4(), territory=old.id, details=details)
            writer.write(changed, f"{details.name} was changed on the map")
        if from_the_start:
            _backdate(writer, old.id, details)

        holder = changes.get("holder", old.holder)
        home_of = changes.get("home_of", old.home_of)
        if (holder, home_of) != (old.holder, old.home_of):
            stage_giving(writer, old.id, details.name, holder, home_of)
        return writer.commit().map(lambda rows: _row(rows, old.id))


def remove(
    *, actor: Actor, territory: Territory, options: WriteOptions = COMMIT
) -> WriteResult[Territory]:
    """From here on. The battles that were fought for it keep what it paid."""
    with writing_war(actor, territory.campaign, options) as writer:
        writer.role.require_officer()
        old = _on_the_map(writer, territory)
        today = writer.campaign.today()
        removed = facts.TerritoryRemoved(id=uuid4(), territory=old.id, removed_on=today)
        writer.write(removed, f"{old.details.name} was taken off the map")
        return writer.commit().map(lambda rows: _row(rows, old.id))


def require_room_for(writer: Writer, count: int) -> None:
    territories = war_in(writer.state).territories.values()
    if sum(not territory.removed for territory in territories) + count > MOST_TERRITORIES:
        message = f"A map has at most {MOST_TERRITORIES} territories."
        raise Refused.outright("too-many-territories", message)


def _linked_to(details: TerritoryDetails, neighbour_ids: Collection[UUID]) -> TerritoryDetails:
    return details.model_copy(update={"neighbours": tuple(sorted(set(neighbour_ids)))})


def _backdate(writer: Writer, territory_id: UUID, details: TerritoryDetails) -> None:
    """Correct each fact that describes the territory, or that links another to it."""
    territories = war_in(writer.state).territories.values()
    removed_ids = {territory.id for territory in territories if territory.removed}
    descriptions: list[facts.TerritoryAdded | facts.TerritoryChanged] = [
        *writer.facts_of(facts.TerritoryAdded),
        *writer.facts_of(facts.TerritoryChanged),
    ]
    summary = f"The links and income of {details.name} count from the start of the campaign"
    for fact in descriptions:
        described_id = fact.id if isinstance(fact, facts.TerritoryAdded) else fact.territory
        links = set(fact.details.neighbours)
        corrected = fact.details
        if described_id == territory_id:
            links = (links & removed_ids).union(details.neighbours)
            corrected = corrected.model_copy(update={"income": details.income})
        elif described_id in details.neighbours:
            links.add(territory_id)
        elif described_id not in removed_ids:
            links.discard(territory_id)
        if links != set(fact.details.neighbours) or corrected != fact.details:
            writer.write(fact.model_copy(update={"details": _linked_to(corrected, links)}), summary)
            summary = ""


def stage_giving(
    writer: Writer, territory_id: UUID, name: str, holder: UUID | None, home_of: UUID | None
) -> None:
    force_ids = [force_id for force_id in (holder, home_of) if force_id]
    forces = writer.campaign.forces.filter(void=False, pk__in=force_ids)
    names = dict(forces.values_list("pk", "name"))
    for field, force_id in (("holder", holder), ("home_of", home_of)):
        if force_id and force_id not in names:
            raise Refused.outright("unknown-force", "Choose a force of this campaign.", field)
    given = facts.TerritoryGiven(
        id=uuid4(),
        territory=territory_id,
        holder=holder,
        home_of=home_of,
        given_on=writer.campaign.today(),
    )
    home = f", and is the home ground of {names[home_of]}" if home_of else ""
    writer.write(given, f"{name} is held by {names[holder] if holder else 'nobody'}{home}")


def _row(rows: CrusadeProjection, territory_id: UUID) -> Territory:
    assert rows.war is not None
    return rows.war.territories[territory_id]


def _on_the_map(writer: Writer, row: Territory) -> state.Territory:
    territory = war_in(writer.state).territories.get(row.pk)
    if territory is None or territory.removed:
        raise Http404
    return territory


def _require_fitting(writer: Writer, territory_id: UUID, details: TerritoryDetails) -> None:
    territories = war_in(writer.state).territories.values()
    others = [other for other in territories if not other.removed and other.id != territory_id]
    if any(name_key(other.details.name) == name_key(details.name) for other in others):
        raise Refused.outright("name-taken", f"{details.name} is already on the map.", "name")
    if not set(details.neighbours) <= {other.id for other in others}:
        message = "Each neighbour must be another territory of this map."
        raise Refused.outright("unknown-territory", message, "neighbours")
    if (details.x is None) != (details.y is None):
        message = "Give both numbers of its place on the map, or neither."
        raise Refused.outright("half-a-place", message, "x" if details.x is None else "y")


def _require_payable(writer: Writer, income: Income | None) -> None:
    if income is None:
        return
    rules = rules_of(writer.campaign)
    reward = income.reward
    if reward.counter and reward.counter not in rules.counter:
        message = f"The campaign has no counter “{reward.counter}”."
        raise Refused.outright("unknown-counter", message, "income")
    if reward.tracker and reward.tracker not in rules.tracker:
        message = f"The campaign has no tracker “{reward.tracker}”."
        raise Refused.outright("unknown-tracker", message, "income")
    tracker = rules.tracker.get(reward.tracker or "")
    option_ids = [option.id for option in tracker.options] if tracker else []
    is_fitting = reward.option in option_ids if option_ids else not reward.option
    if not is_fitting:
        message = "Choose a tracker together with one of its options, if it has any."
        raise Refused.outright("unknown-option", message, "income")
    if income.when == "chapter" and rewards.needs_a_unit(rules, reward):
        message = "What goes to a unit is paid with a battle, and not as a chapter begins."
        raise Refused.outright("needs-a-unit", message, "income")
