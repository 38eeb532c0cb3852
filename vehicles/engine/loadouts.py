"""What a vehicle may be armed and equipped with, and what that costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Annotated

from pydantic import Field

from vehicles.engine.charts import NUMBERS, Vehicle, Weapon, charts
from warledger.core.facts import Problem, Severity, Value
from warledger.core.names import Name, OneOf, slugify

MOST_CARDS = 20
ADisposable = Annotated[
    str, OneOf({slug: w.name for slug, w in charts().weapon.items() if w.grade == "disposable"})
]


class Loadout(Value):
    weapons: tuple[Annotated[str, Field(max_length=100)], ...] = Field(
        (),
        max_length=20,
        description=(
            "A weapon’s slug for each of the chart’s `mounts`. An empty one is left as it comes."
        ),
    )
    disposables: tuple[ADisposable, ...] = Field((), max_length=2 * MOST_CARDS)
    equipment: tuple[Name, ...] = Field((), max_length=MOST_CARDS, description="The cards’ names.")

    @property
    def cards_bought(self) -> int:
        return len(self.equipment) + ceil(len(self.disposables) / NUMBERS.disposables_a_card)


@dataclass(frozen=True)
class Mounted:
    name: str
    # None for a weapon that the charts name but give no profile.
    profile: Weapon | None

    @property
    def absorbs(self) -> int:
        return NUMBERS.absorbs[self.profile.grade] if self.profile else 0


def is_open(mount: str) -> bool:
    return mount in NUMBERS.absorbs


def options(vehicle: Vehicle, mount: str) -> list[Weapon]:
    """Any heavy weapon can be twinned, and a twin also counts as a vehicle weapon."""
    named, weapons = mount.split("/"), charts().weapon
    fitting = [
        w for w in weapons.values() if w.name in named or (w.grade == mount and w.suits(vehicle))
    ]
    return fitting + [weapons[f"twin-{w.id}"] for w in fitting if w.grade == "heavy"]


def problems(vehicle: Vehicle, loadout: Loadout) -> Iterator[Problem]:
    def problem(rule: str, message: str) -> Problem:
        return Problem(rule, message, Severity.IMPOSSIBLE, field="weapons")

    if len(loadout.weapons) > len(vehicle.mounts):
        yield problem(
            "too-many-weapons", f"A {vehicle.name} has {len(vehicle.mounts)} weapon mounts."
        )
    for slug, mount in zip(loadout.weapons, vehicle.mounts, strict=False):
        if not slug or slug == slugify(mount if not is_open(mount) else ""):
            continue
        if (weapon := charts().weapon.get(slug)) is None:
            yield problem("unknown-weapon", f"The weapon chart has no “{slug}”.")
        elif not weapon.suits(vehicle):
            also = " and Dreadnoughts" if weapon.for_dreadnoughts else ""
            yield problem("wrong-army", f"{weapon.name} is only for {weapon.army}{also}.")
        elif weapon not in options(vehicle, mount):
            takes = f"a {mount} weapon" if is_open(mount) else mount
            yield problem("wrong-slot", f"That mount takes {takes}, not {weapon.name}.")


def armament(vehicle: Vehicle, loadout: Loadout) -> list[Mounted]:
    """Its mounts in the chart's order, less any open slot left empty, then its disposables."""
    chosen, weapons = [*loadout.weapons, *[""] * len(vehicle.mounts)], charts().weapon
    names = [
        weapons[slug].name if slug in weapons else mount.partition("/")[0]
        for slug, mount in zip(chosen, vehicle.mounts, strict=False)
        if slug or not is_open(mount)
    ]
    names += [weapons[slug].name for slug in loadout.disposables]
    return [Mounted(name, weapons.get(slugify(name))) for name in names]


def points(vehicle: Vehicle, loadout: Loadout, equipment_price: int) -> int:
    return vehicle.points + loadout.cards_bought * equipment_price
