"""The shape of `rules_data/vehicles/`. Entries refer to each other by id."""

from functools import cache, cached_property
from typing import Literal, Self

from pydantic import model_validator

from warledger.core.assets import read_rules
from warledger.core.facts import Value
from warledger.core.names import RuleEntry, by_id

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


class Rule(RuleEntry):
    text: str


class Mount(Value):
    """Holds one of some `weapons`, the first as standard. An open one takes any of a `grade`."""

    weapons: tuple[str, ...] = ()
    grade: Grade | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_weapon_id(cls, data: object) -> object:
        return {"weapons": [data]} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _is_fixed_or_open(self) -> Self:
        if bool(self.weapons) == self.is_open:
            raise ValueError("a mount has either weapons or a grade")
        return self

    @property
    def is_open(self) -> bool:
        return self.grade is not None

    @property
    def name(self) -> str:
        """As the chart prints it: "heavy", or "Battle Cannon/Thunderer"."""
        return self.grade or "/".join(map(charts().weapon_name, self.weapons))


class Vehicle(RuleEntry):
    army: str
    move: int = 0
    split_move: bool = False
    armour: int
    hits: int
    melee: str
    points: int
    # Its transport spaces.
    open: int = 0
    closed: int = 0
    # Whether heavy and big models fit in its closed transport.
    takes_large: bool = False
    carries_a_rhino: bool = False
    flyer: bool = False
    dreadnought: bool = False
    mounts: tuple[Mount, ...]
    # The Equipment cards that it comes with. A card is only a name.
    cards: tuple[str, ...] = ()
    note: str = ""

    @property
    def army_name(self) -> str:
        return charts().army[self.army].name

    @property
    def capacity(self) -> int:
        return self.open + self.closed

    @property
    def hit_track(self) -> range:
        return range(1, self.hits + 1)


class Weapon(RuleEntry):
    grade: Grade
    dice: str
    graze: str
    fail: str = ""
    notes: str = ""
    shots: int = 1
    # The dice of each shot, if it may take two lesser ones instead.
    or_two_shots: str = ""
    reach: int | None = None
    ignores_range: bool = False
    reloads: bool = False
    # The only army that may take it, apart from Dreadnoughts if it is `for_dreadnoughts`.
    army: str = ""
    for_dreadnoughts: bool = False

    @property
    def army_name(self) -> str:
        return charts().army[self.army].name if self.army else ""

    @property
    def twin_id(self) -> str:
        return f"twin-{self.id}"

    def suits(self, vehicle: Vehicle) -> bool:
        return self.army in ("", vehicle.army) or (self.for_dreadnoughts and vehicle.dreadnought)


class Charts(Value):
    numbers: Numbers
    rules: tuple[Rule, ...]
    armies: tuple[RuleEntry, ...]
    vehicles: tuple[Vehicle, ...]
    weapons: tuple[Weapon, ...]
    weapons_without_profile: tuple[RuleEntry, ...]

    @cached_property
    def army(self) -> dict[str, RuleEntry]:
        return by_id(self.armies)

    @cached_property
    def vehicle(self) -> dict[str, Vehicle]:
        return by_id(self.vehicles)

    @cached_property
    def weapon(self) -> dict[str, Weapon]:
        """The chart's weapons, and the twin of each heavy one."""
        twins = [self._twin(weapon) for weapon in self.weapons if weapon.grade == "heavy"]
        return by_id([*self.weapons, *twins])

    def weapon_name(self, weapon_id: str) -> str:
        """The name of any weapon that a vehicle mounts, with a profile or without."""
        weapon = self.weapon.get(weapon_id) or by_id(self.weapons_without_profile)[weapon_id]
        return weapon.name

    def _twin(self, weapon: Weapon) -> Weapon:
        bonus = f"+{self.numbers.twin_bonus}"
        changes = {
            "id": weapon.twin_id,
            "name": f"Twin {weapon.name}",
            "grade": "vehicle",
            "dice": weapon.dice + bonus,
        }
        if weapon.or_two_shots:
            changes["or_two_shots"] = weapon.or_two_shots + bonus
        return weapon.model_copy(update=changes)


@cache
def charts() -> Charts:
    return Charts.model_validate(read_rules("vehicles"))


NUMBERS = charts().numbers
