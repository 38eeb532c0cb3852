"""A territory as its officer describes it, and the settings of the whole map."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from crusade.engine.tables.base import Count
from crusade.engine.tables.entries import Reward
from warledger.core.facts import Value
from warledger.core.names import Name

MOST_TERRITORIES = 200
MAP_SIZE = 1000
Coordinate = Annotated[int, Field(ge=0, le=MAP_SIZE)]


class Income(Value):
    """What a territory pays its holder: once taken, after each battle, or as a chapter begins."""

    when: Literal["taken", "battle", "chapter"] = Field("battle", title="Paid")
    reward: Reward = Field(Reward(), title="Effects")


class TerritoryDetails(Value):
    name: Name
    # A link goes both ways.
    neighbours: tuple[UUID, ...] = Field((), max_length=MOST_TERRITORIES)
    # From the top left. None leaves its place to whoever draws the map.
    x: Coordinate | None = None
    y: Coordinate | None = None
    # None takes the map's own.
    campaign_points: Count | None = None
    income: Income | None = None


class MapSettings(Value):
    drawn_as: Literal["places", "hexes", "stars"] = "places"
    held_by: Literal["forces", "teams"] = "forces"
    # Whether a side that holds anything can take only what borders on it.
    neighbours_only: bool = False
    # Whether a force's home ground is lost like any other territory.
    home_can_fall: bool = False
    # Whether a draw leaves a territory with its holder, or with nobody.
    draw: Literal["holds", "frees"] = "holds"
    # For each territory that has none of its own.
    campaign_points: Count = 0
    income: Income | None = None
