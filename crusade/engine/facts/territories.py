"""Facts about the map. A battle names its territory in its header."""

from datetime import date
from typing import Literal
from uuid import UUID

from crusade.engine.tables.territories import MapSettings, TerritoryDetails
from warledger.core.facts import Fact


class MapSet(Fact):
    """The map's settings from here on."""

    kind: Literal["map-set"] = "map-set"
    settings: MapSettings


class TerritoryAdded(Fact):
    """The territory takes this fact's id."""

    kind: Literal["territory-added"] = "territory-added"
    details: TerritoryDetails


class TerritoryChanged(Fact):
    """Its whole details from here on."""

    kind: Literal["territory-changed"] = "territory-changed"
    territory: UUID
    details: TerritoryDetails


class TerritoryGiven(Fact):
    """An officer says who holds a territory, and whose home ground it is."""

    kind: Literal["territory-given"] = "territory-given"
    territory: UUID
    holder: UUID | None
    home_of: UUID | None = None
    given_on: date


class TerritoryRemoved(Fact):
    kind: Literal["territory-removed"] = "territory-removed"
    territory: UUID
    removed_on: date
