"""Brings the war's rows in line with its fold, as a part of a Crusade's projection."""

from collections.abc import Iterator, Mapping
from typing import Any
from uuid import UUID

from crusade.engine.war.state import War
from crusade.models import OrderOfBattle, Territory
from crusade.models import War as WarRow
from crusade.projection import war_columns
from crusade.projection.tracker_changes import Itemised
from warledger.ledger.game_facts import Waivers
from warledger.ledger.projection import Change, Projection, Rows, Shown
from warledger.models import Campaign

FORCE_COLUMNS = ("campaign", "name", "score", "wins", "territory_points", "decisions_open", "void")


class WarRows:
    """Given the war `before` a write, it reads only the territories that differ."""

    def __init__(
        self,
        projection: Projection,
        campaign: Campaign,
        war: War,
        before: War | None,
        waivers: Waivers,
        projected: Mapping[UUID, OrderOfBattle],
    ) -> None:
        self.projection = projection
        self.campaign = campaign
        self.row = self._put_war(war, waivers)
        self.territories = self._put_territories(war, before)

        others = campaign.forces.exclude(pk__in=projected).only(*FORCE_COLUMNS).order_by()
        self.forces = {**projected, **others.in_bulk()}
        points = war.territory_points()
        decisions = war_columns.decisions_open(war)
        for pk, force in self.forces.items():
            projection.set(force, territory_points=points[pk], decisions_open=decisions[pk])

    def _put_war(self, war: War, waivers: Waivers) -> WarRow:
        pk = self.campaign.pk
        rows = WarRow.objects.in_bulk([pk])
        columns = war_columns.of_war(war, waivers)
        if war.has_begun:
            return self.projection.put(rows, WarRow, pk, **columns)
        row = rows.get(pk) or WarRow(pk=pk)
        self.projection.set(row, void=True, **columns)
        return row

    def _put_territories(self, war: War, before: War | None) -> Rows[Territory]:
        touched = None if before is None else _touched(before, war)
        rows = Rows(self.campaign.territories.all(), only=touched)
        positions = {
            territory_id: position for position, territory_id in enumerate(war.territories)
        }
        for territory in war.territories.values():
            if touched is None or territory.id in touched:
                columns = war_columns.of_territory(territory, positions)
                self.projection.put(
                    rows, Territory, territory.id, campaign_id=self.campaign.pk, **columns
                )
        self.projection.void_the_rest(rows.values())
        return rows

    def itemised(self, change: Change) -> Change:
        """A preview names a holder, and shows scores and tables one number at a time."""
        shown: tuple[Shown, ...]
        if change.field == "holder_id":
            return self._change_of_holder(change)
        if change.field == "alliances":
            shown = _differences(self._scores(change.before), self._scores(change.after))
        elif change.field == "tables":
            shown = _differences(dict(_cells(change.before)), dict(_cells(change.after)))
        else:
            return change
        return Itemised(change.row, change.field, change.before, change.after, shown)

    def _change_of_holder(self, change: Change) -> Change:
        """With names as well as ids, since a preview's digest leaves every id out."""
        shown = Shown(change.label, self._name(change.before), self._name(change.after))
        before = {"id": str(change.before), "name": shown.before} if change.before else None
        after = {"id": str(change.after), "name": shown.after} if change.after else None
        return Itemised(change.row, "holder", before, after, (shown,))

    def _name(self, force_id: UUID | None) -> str:
        return self.forces[force_id].name if force_id else "Nobody"

    def _scores(self, alliances: list[dict[str, Any]]) -> dict[str, int]:
        return {
            f"{alliance['name']}: {score['name']}": alliance["scores"][score["slug"]]
            for alliance in alliances
            for score in self.row.scores
        }


def _touched(before: War, after: War) -> set[UUID]:
    old = list(before.territories)
    if list(after.territories)[: len(old)] != old:
        return {*before.territories, *after.territories}
    territories = after.territories.values()
    return {new.id for new in territories if new != before.territories.get(new.id)}


def _cells(tables: list[dict[str, Any]]) -> Iterator[tuple[str, Any]]:
    for table in tables:
        _, *headings = table["columns"]
        for row in table["rows"]:
            for heading, cell in zip(headings, row["cells"], strict=True):
                yield f"{table['title']}: {row['label']}, {heading}", cell


def _differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> tuple[Shown, ...]:
    """What only comes or goes, as with a new phase's tables, would bury the rest."""
    both = [label for label in after if label in before]
    return tuple(
        Shown(label, before[label], after[label]) for label in both if before[label] != after[label]
    )
