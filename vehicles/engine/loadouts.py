"""What a vehicle may be armed and equipped with, and what that costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Annotated

from pydantic import Field

from vehicles.engine.charts import NUMBERS, Mount, Vehicle, Weapon, charts
from warledger.core.facts import Problem, Severity, Value
from warledger.core.names import Name, OneOf

MOST_CARDS = 20
DISPOSABLES = [weapon for weapon in charts().weapons if weapon.grade == "disposable"]
DisposableId = Annotated[str, OneOf({weapon.id: weapon.name for weapon in DISPOSABLES})]


class Loadout(Value):
    weapons: tuple[Annotated[str, Field(max_length=100)], ...] = Field(
        (),
        max_length=20,
        description=(
            "A weapon’s id for each of the chart’s `mounts`. Empty keeps the standard weapon."
        ),
    )
    disposables: tuple[DisposableId, ...] = Field((), max_length=2 * MOST_CARDS)
    equipment: tuple[Name, ...] = Field((), max_length=MOST_CARDS, description="The cards’ names.")

    @property
    def cards_bought(self) -> int:
        return len(self.equipment) + ceil(len(self.disposables) / NUMBERS.disposables_a_card)

    def weapon_at(self, mount_index: int) -> str:
        """The id of the weapon chosen for a mount, or "" if none is."""
        return self.weapons[mount_index] if mount_index < len(self.weapons) else ""


@dataclass(frozen=True)
class MountedWeapon:
    id: str

    @property
    def name(self) -> str:
        return charts().weapon_name(self.id)

    @property
    def profile(self) -> Weapon | None:
        """None for a weapon that the charts name but give no profile."""
        return charts().weapon.get(self.id)

    @property
    def absorbs(self) -> int:
        return NUMBERS.absorbs[self.profile.grade] if self.profile else 0


def weapon_choices(vehicle: Vehicle, mount: Mount) -> list[Weapon]:
    """Any heavy weapon can be twinned, and a twin also counts as a vehicle weapon."""
    weapons = charts().weapon.values()
    if mount.is_open:
        fitting = [
            weapon for weapon in weapons if weapon.grade == mount.grade and weapon.suits(vehicle)
        ]
    else:
        fitting = [weapon for weapon in weapons if weapon.id in mount.weapons]
    twins = [charts().weapon[weapon.twin_id] for weapon in fitting if weapon.grade == "heavy"]
    return fitting + twins


def describe_mount(mount: Mount) -> str:
    return f"a {mount.grade} weapon" if mount.is_open else mount.name


def problems(vehicle: Vehicle, loadout: Loadout) -> Iterator[Problem]:
    if len(loadout.weapons) > len(vehicle.mounts):
        message = f"A {vehicle.name} has {len(vehicle.mounts)} weapon mounts."
        yield _problem("too-many-weapons", message)
    for weapon_id, mount in zip(loadout.weapons, vehicle.mounts, strict=False):
        if _is_standard(weapon_id, mount):
            continue
        weapon = charts().weapon.get(weapon_id)
        if weapon is None:
            yield _problem("unknown-weapon", f"The weapon chart has no “{weapon_id}”.")
        elif not weapon.suits(vehicle):
            also = " and Dreadnoughts" if weapon.for_dreadnoughts else ""
            yield _problem("wrong-army", f"{weapon.name} is only for {weapon.army_name}{also}.")
        elif weapon not in weapon_choices(vehicle, mount):
            message = f"That mount takes {describe_mount(mount)}, not {weapon.name}."
            yield _problem("wrong-slot", message)


def _is_standard(weapon_id: str, mount: Mount) -> bool:
    """A loadout leaves a mount as it comes by naming nothing, or all that the chart lists there."""
    return weapon_id in ("", "-".join(mount.weapons))


def _problem(rule: str, message: str) -> Problem:
    return Problem(rule, message, Severity.IMPOSSIBLE, field="weapons")


def armament(vehicle: Vehicle, loadout: Loadout) -> list[MountedWeapon]:
    """The weapon on each mount that has one, in the chart's order, then the disposables.

    Stored events name a weapon by its index in this list.
    """
    weapon_ids = []
    for index, mount in enumerate(vehicle.mounts):
        chosen = loadout.weapon_at(index)
        if chosen in charts().weapon:
            weapon_ids.append(chosen)
        elif not mount.is_open:
            weapon_ids.append(mount.weapons[0])
    return [MountedWeapon(weapon_id) for weapon_id in [*weapon_ids, *loadout.disposables]]


def points(vehicle: Vehicle, loadout: Loadout, equipment_price: int) -> int:
    return vehicle.points + loadout.cards_bought * equipment_price
