"""What a unit costs in some faction's army, as lines that add up."""

from collections.abc import Mapping
from dataclasses import dataclass

from wh40kdc.data import pricing as library

from warledger.datasheets.catalogue import Datasheet
from warledger.datasheets.index import find_faction

# Every later copy of a datasheet costs what this one does.
LAST_PRICED_COPY = 6


@dataclass(frozen=True)
class PriceLine:
    text: str
    points: int


@dataclass(frozen=True)
class Quote:
    lines: tuple[PriceLine, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


def price(
    datasheet: Datasheet,
    models: int,
    faction: str = "",
    copy: int = 1,
    carried: Mapping[str, int] | None = None,
) -> Quote | None:
    """The price of an army's `copy`th unit of a datasheet. None for a size that has no price."""
    if datasheet.points_for(models) is None:
        return None
    unit = datasheet.armoury.unit
    army = find_faction(faction)
    host = {"id": army.id, "keywords": army.keywords} if army else None
    # Between two priced sizes, a unit pays for the larger.
    paid_for = next((size for size in sizes(datasheet) if size >= models), models)
    first_copy = library.host_unit_points(unit, paid_for, 1, host)
    this_copy = library.host_unit_points(unit, paid_for, copy, host) or first_copy

    size = count_models(models)
    if paid_for != models:
        size += f", priced as {paid_for}"
    if army and first_copy != library.base_unit_points(unit, paid_for):
        size += f", at the price for {army.name}"
    lines = [PriceLine(size, first_copy)]
    if this_copy != first_copy:
        lines.append(PriceLine(f"Copy {copy} of this datasheet", this_copy - first_copy))
    return Quote((*lines, *paid_wargear(datasheet, carried or {})))


def paid_wargear(datasheet: Datasheet, carried: Mapping[str, int]) -> list[PriceLine]:
    lines = []
    for name, count in carried.items():
        item = {datasheet.armoury.name_of(name): count}
        if points := library.wargear_points(datasheet.armoury.unit, item):
            lines.append(PriceLine(f"{count} × {name}", points))
    return lines


def sizes(datasheet: Datasheet) -> list[int]:
    """Every size that the library prices, or if it prices none, every size."""
    allowed = range(datasheet.min_models, (datasheet.max_models or datasheet.min_models) + 1)
    unit = datasheet.armoury.unit
    priced = [models for models in allowed if not library.points_tier_missing(unit, models)]
    return priced or list(allowed)


def count_models(models: int) -> str:
    return "1 model" if models == 1 else f"{models} models"
