"""A position in the standings is not stored, since another force's battle moves it."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from crusade.models import OrderOfBattle
from warledger.core.standings import positions_by_score
from warledger.ledger.projection import Change
from warledger.models import Campaign


def moves(
    campaign: Campaign, projected: Mapping[UUID, OrderOfBattle], changes: Sequence[Change]
) -> list[Change]:
    """How changes to the `projected` forces move any force in the standings."""
    old_scores = {change.row.pk: change.before for change in changes if change.field == "score"}
    old_wins = {change.row.pk: change.before for change in changes if change.field == "wins"}
    if not (old_scores or old_wins):
        return []

    def old_standing(force: OrderOfBattle) -> tuple[int, int]:
        return old_scores.get(force.pk, force.score), old_wins.get(force.pk, force.wins)

    others = campaign.forces.filter(void=False).exclude(pk__in=projected)
    forces = [force for force in projected.values() if not force.void]
    forces += others.only("name", "campaign", "score", "wins")
    before = positions_by_score({force: old_standing(force) for force in forces})
    after = positions_by_score({force: force.standing for force in forces})
    return [
        Change(force, "place", before[force], after[force])
        for force in forces
        if before[force] != after[force]
    ]
