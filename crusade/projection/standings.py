"""A position in the standings is not stored, since another force's battle moves it."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from crusade.models import OrderOfBattle
from warledger.core.standings import positions_by_score
from warledger.ledger.projection import Change
from warledger.models import Campaign

# The columns that add up to a force's campaign points.
POINTS = ("score", "territory_points")
# The columns that the standings sort by.
RANKED = (*POINTS, "wins")


def moves(
    campaign: Campaign,
    projected: Mapping[UUID, OrderOfBattle],
    changes: Sequence[Change],
    has_every_force: bool,
) -> list[Change]:
    """How changes to the `projected` forces move any force in the standings."""
    old = {
        (change.row, change.field): change.before for change in changes if change.field in RANKED
    }
    if not old:
        return []

    def old_standing(force: OrderOfBattle) -> tuple[int, int]:
        columns = {name: old.get((force, name), getattr(force, name)) for name in RANKED}
        return columns["score"] + columns["territory_points"], columns["wins"]

    forces = [force for force in projected.values() if not force.void]
    if not has_every_force:
        others = campaign.forces.filter(void=False).exclude(pk__in=projected)
        forces += others.only("name", "campaign", *RANKED)
    before = positions_by_score({force: old_standing(force) for force in forces})
    after = positions_by_score({force: force.standing for force in forces})
    return [
        Change(force, "place", before[force], after[force])
        for force in forces
        if before[force] != after[force]
    ]


def with_territories(changes: Sequence[Change]) -> list[Change]:
    """A force's `score` is shown as the standings have it, with its territories counted."""
    old = {(change.row, change.field): change.before for change in changes}
    shown = []
    counted = set()
    for change in changes:
        force = change.row
        is_of_points = isinstance(force, OrderOfBattle) and change.field in POINTS
        if is_of_points and force not in counted:
            counted.add(force)
            before = sum(old.get((force, name), getattr(force, name)) for name in POINTS)
            after = sum(getattr(force, name) for name in POINTS)
            if before != after:
                shown.append(Change(force, "score", before, after))
        if not (is_of_points and change.field == "score"):
            shown.append(change)
    return shown
