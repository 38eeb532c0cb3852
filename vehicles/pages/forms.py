from typing import Any

from django import forms

from vehicles import services
from vehicles.engine import loadouts
from vehicles.engine.charts import NUMBERS, Mount, Vehicle, charts
from vehicles.engine.events import Carrying
from vehicles.engine.loadouts import DISPOSABLES
from vehicles.models import RosterVehicle
from warledger.web.fields import LinesField, name_field, number
from warledger.web.forms import ActionForm, ChangesForm


class RosterForm(ChangesForm):
    name = name_field()
    equipment_price = number(
        0,
        services.DEAREST_EQUIPMENT,
        initial=NUMBERS.equipment_price,
        label="Points for an Equipment card",
    )


def _vehicles_by_army() -> list[tuple[str, list[tuple[str, str]]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for vehicle in charts().vehicles:
        label = f"{vehicle.name}, {vehicle.points} pts"
        groups.setdefault(vehicle.army_name, []).append((vehicle.id, label))
    return list(groups.items())


class AddVehicleForm(ActionForm):
    vehicle = forms.ChoiceField(choices=_vehicles_by_army)


class ResetForm(ActionForm):
    # The `game_digest` of what the page showed.
    shown = forms.CharField(required=False)


class LoadoutForm(ChangesForm):
    name = name_field()

    def __init__(self, data: Any, row: RosterVehicle) -> None:
        super().__init__(data, initial={"name": row.name})
        self.mounts = row.chart.mounts
        fitted = row.fitted
        for index, mount in enumerate(self.mounts):
            self._add_mount_field(row.chart, mount, index, initial=fitted.weapon_at(index))
        for weapon in DISPOSABLES:
            held = fitted.disposables.count(weapon.id)
            self.fields[weapon.id] = number(
                0, loadouts.MOST_CARDS, label=f"{weapon.name}s", initial=held
            )
        self.fields["equipment"] = LinesField(
            loadouts.MOST_CARDS,
            label="Equipment cards",
            initial=fitted.equipment,
            help_text=f"One to a line, at {row.roster.equipment_price} points each. "
            f"{NUMBERS.disposables_a_card} disposable weapons cost as much as a card.",
        )

    def _add_mount_field(self, vehicle: Vehicle, mount: Mount, index: int, initial: str) -> None:
        """A mount that only one weapon fits gets no field."""
        weapons = loadouts.weapon_choices(vehicle, mount)
        if len(weapons) <= 1:
            return
        choices = [(weapon.id, f"{weapon.name} ({weapon.dice})") for weapon in weapons]
        if mount.is_open:
            choices.insert(0, ("", "Empty"))
        self.fields[f"mount-{index}"] = forms.ChoiceField(
            label=f"Mount {index + 1}: {loadouts.describe_mount(mount)}",
            choices=choices,
            required=False,
            initial=initial,
        )

    def loadout(self) -> dict[str, Any]:
        """The vehicle's stored loadout, with the changes."""
        values = {field.name: field.initial for field in self} | self.changes
        weapons = [values.get(f"mount-{index}", "") for index in range(len(self.mounts))]
        disposables = []
        for weapon in DISPOSABLES:
            disposables += [weapon.id] * values[weapon.id]
        return {"weapons": weapons, "disposables": disposables, "equipment": values["equipment"]}


class PassengersForm(ChangesForm):
    def __init__(self, data: Any, row: RosterVehicle) -> None:
        self.aboard = row.state.passengers
        super().__init__(data, initial=self.aboard.model_dump())
        for size in self.aboard.by_size:
            self.fields[size] = number(0, 99, required=False, attrs={"class": "number"})
        if row.chart.carries_a_rhino:
            self.fields["rhino"] = forms.BooleanField(required=False, label="A Rhino instead")

    def sizes(self) -> list[forms.BoundField]:
        return [self[size] for size in self.aboard.by_size]

    def event(self) -> Carrying:
        """The stored passengers, with the changes."""
        changes = {name: value or 0 for name, value in self.changes.items()}
        return Carrying.model_validate(self.aboard.model_dump() | changes)
