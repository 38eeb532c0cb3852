"""The shape of `rules_data/vehicles/`."""

from functools import cache, cached_property
from typing import Literal

from warledger.core.assets import read_rules
from warledger.core.facts import Value
from warledger.core.names import Named, by_id

Grade = Literal["basic", "heavy", "vehicle", "disposable"]


class Numbers(Value):
    dice: dict[str, tuple[int, ...]]
    highest_faces_to_fail: int
    range_step: int
    penetration: int
    twin_bonus: int
    boarder_bonus: int
    hits_a_damage_card: int
    absorbs: dict[Grade, int]
    an_equipment_card_absorbs: int
    equipment_price: int
    disposables_a_card: int
    spaces: dict[str, int]
    reverse_cost: int
    turn_degrees: int
    turn_cost: int
    over_run_cost: dict[str, int]
    ram_cost: int
    structure_dice: str
    run_up_a_die: int
    jump_rerolls_at_armour: int
    fall_a_die: int
    fall_bonus: int
    boarding_jump: int
    boarding_jump_from_a_vehicle: int
    explosion_dice: str
    pod_turn: int
    pod_deviation_dice: int
    pod_template: int
    pod_blast: int
    pod_dice: str


class Rule(Named):
    text: str


class Vehicle(Named):
    army: str
    move: int = 0
    split_move: bool = False
    armour: int
    hits: int
    melee: str
    points: int
    open: int = 0
    closed: int = 0
    # Whether heavy and big models fit in its closed transport.
    takes_large: bool = False
    carries_a_rhino: bool = False
    flyer: bool = False
    dreadnought: bool = False
    mounts: tuple[str, ...]
    cards: tuple[str, ...] = ()
    note: str = ""

    @property
    def capacity(self) -> int:
        return self.open + self.closed

    @property
    def hit_track(self) -> range:
        return range(1, self.hits + 1)


class Weapon(Named):
    grade: Grade
    dice: str
    graze: str
    fail: str = ""
    notes: str = ""
    shots: int = 1
    or_two_shots: str = ""
    reach: int | None = None
    ignores_range: bool = False
    reloads: bool = False
    army: str = ""
    for_dreadnoughts: bool = False

    def suits(self, vehicle: Vehicle) -> bool:
        return self.army in ("", vehicle.army) or (self.for_dreadnoughts and vehicle.dreadnought)


class Charts(Value):
    numbers: Numbers
    rules: tuple[Rule, ...]
    vehicles: tuple[Vehicle, ...]
    weapons: tuple[Weapon, ...]

    @cached_property
    def vehicle(self) -> dict[str, Vehicle]:
        return by_id(self.vehicles)

    @cached_property
    def weapon(self) -> dict[str, Weapon]:
        """The chart's weapons, and the twin of each heavy one."""
        twins = (self._twin(weapon) for weapon in self.weapons if weapon.grade == "heavy")
        return by_id([*self.weapons, *twins])

    @property
    def armies(self) -> list[str]:
        return list(dict.fromkeys(vehicle.army for vehicle in self.vehicles))

    def _twin(self, weapon: Weapon) -> Weapon:
        bonus = f"+{self.numbers.twin_bonus}"
        changes = {
            "name": f"Twin {weapon.name}",
            "grade": "vehicle",
            "dice": weapon.dice + bonus,
            "or_two_shots": weapon.or_two_shots and weapon.or_two_shots + bonus,
        }
        return weapon.model_copy(update=changes)


@cache
def charts() -> Charts:
    return Charts.model_validate(read_rules("vehicles"))


NUMBERS = charts().numbers
