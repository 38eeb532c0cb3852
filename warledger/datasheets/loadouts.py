"""What a unit of some size carries by default, and the swaps that its datasheet allows.

The library gives the default loadout, each option's cap and the shared allowances. Its solvers,
whose time has no bound, are never called: a choice of swaps is checked by counting.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from wh40kdc.data import loadout as library

from warledger.core.names import slugify
from warledger.datasheets.armouries import Record
from warledger.datasheets.catalogue import Datasheet

# How many times each swap is taken, by its id.
Taken = Mapping[str, int]


@dataclass(frozen=True)
class Swap:
    id: str
    # The kind of model that may take it. Empty for any.
    model: str
    replaces: tuple[str, ...]
    gives: tuple[str, ...]

    @property
    def name(self) -> str:
        return in_words(self.gives)


@dataclass(frozen=True)
class Option:
    """One line of a datasheet's wargear options. Its swaps share the limit of `most`."""

    text: str
    most: int
    replaces: tuple[str, ...]
    swaps: tuple[Swap, ...]


def in_words(names: Iterable[str]) -> str:
    counted = Counter(names).items()
    return " and ".join(name if count == 1 else f"{count} × {name}" for name, count in counted)


class Loadouts:
    """The loadouts of one datasheet at one size."""

    def __init__(self, datasheet: Datasheet, models: int) -> None:
        self.armoury = datasheet.armoury
        self.models = models
        self._rows = self._composition()

    @cached_property
    def default(self) -> Counter[str]:
        armed = [row for row in self._rows if row["default_weapon_ids"]]
        size = sum(row["min"] for row in armed) if armed else self.models
        return Counter(library.base_loadout(self.armoury.unit, size, self.armoury.options, armed))

    @cached_property
    def options(self) -> list[Option]:
        """The same options at every size. One that this size cannot take has a `most` of 0."""
        options = []
        seen: Counter[str] = Counter()
        for record in self.armoury.options:
            swaps = tuple(self._swaps(record, seen))
            most = library.option_cap(record, self.models, self._rows)
            if len(swaps) == 1 and not record["replaces"]:
                most = self._most_allowed(swaps[0], most)
            options.append(Option(self._describe(record), most, tuple(record["replaces"]), swaps))
        return options

    @cached_property
    def swaps(self) -> dict[str, Swap]:
        return {swap.id: swap for option in self.options for swap in option.swaps}

    @property
    def allowances(self) -> list[str]:
        """The limits that several options share, in words."""
        return [_describe_budget(budget) for budget in self.armoury.unit["wargear_budgets"]]

    def carried(self, taken: Taken) -> Counter[str]:
        """What the unit carries after some swaps. A count is negative if they are not allowed."""
        return _after(self.default, self._taken_swaps(taken))

    def faults(self, taken: Taken) -> list[str]:
        """Why the datasheet does not allow these swaps together. Empty if it does."""
        if unknown := [swap_id for swap_id in taken if swap_id not in self.swaps]:
            return [f"The datasheet has no swap called “{unknown[0][:100]}”."]
        faults = []
        for option in self.options:
            chosen = sum(taken.get(swap.id, 0) for swap in option.swaps)
            if chosen > option.most:
                faults.append(f"{option.text}: at most {option.most} at this size, not {chosen}.")
        for name in self._overdrawn(taken):
            faults.append(f"These swaps give up more than the unit has of: {name}.")
        return faults + self._over_allowances(self.carried(taken))

    def closest(self, carried: Mapping[str, int | None]) -> dict[str, int]:
        """The allowed swaps that come nearest to what a unit carries. None is an unknown count."""
        taken: Counter[str] = Counter()
        while swap_id := self._best_next_swap(taken, carried):
            taken[swap_id] += 1
        return dict(taken)

    def _best_next_swap(self, taken: Counter[str], wanted: Mapping[str, int | None]) -> str | None:
        now = self.carried(taken)
        distances = {
            swap.id: _distance(_after(now, {swap: 1}), wanted) for swap in self.swaps.values()
        }
        distance_now = _distance(now, wanted)
        nearer = [swap_id for swap_id in distances if distances[swap_id] < distance_now]
        for swap_id in sorted(nearer, key=distances.__getitem__):
            if not self.faults(taken + Counter([swap_id])):
                return swap_id
        return None

    def _composition(self) -> list[Record]:
        """The first tier that fits, or one that adds an Ancient or the like with the same gear."""
        tiers = list(filter(self._fits, self.armoury.tiers)) or [self.armoury.models]
        compositions = [self._allocate(rows) for rows in tiers]
        usual = _held_by(compositions[0])
        alike = [rows for rows in compositions if _held_by(rows) == usual]
        return max(alike, key=lambda rows: sum(row["min"] > 0 for row in rows))

    def _allocate(self, rows: list[Record]) -> list[Record]:
        """Each kind of model, with both its `min` and its `max` set to how many there are."""
        # Two kinds of model can share a name, so the library is asked about each by its place.
        numbered = [row | {"name": f"row {place}"} for place, row in enumerate(rows)]
        counts = [self._count(row["name"], numbered) for row in numbered]
        # The library leaves leaders at their minimum, even when the unit then falls short.
        for place, row in enumerate(rows):
            missing = self.models - sum(counts)
            counts[place] += max(0, min(missing, row["max"] - counts[place]))
        return [row | {"min": count, "max": count} for row, count in zip(rows, counts, strict=True)]

    def _fits(self, rows: list[Record]) -> bool:
        fewest: int = sum(row["min"] for row in rows)
        most: int = sum(row["max"] for row in rows)
        return fewest <= self.models <= most

    def _count(self, name: str, rows: list[Record]) -> int:
        one_each = {"model_constraint": {"any_number": True, "model_name": name}}
        return library.option_cap(one_each, self.models, rows)

    def _swaps(self, record: Record, seen: Counter[str]) -> Iterator[Swap]:
        model = record["model_constraint"].get("model_name", "")
        replaces = tuple(record["replaces"])
        choices = {tuple(sorted(choice)): choice for choice in record["replacement_choice"]}
        for gives in choices.values():
            verb = "to" if replaces else "add"
            swap_id = slugify(" ".join([model, *replaces, verb, *gives]))
            seen[swap_id] += 1
            if seen[swap_id] > 1:
                swap_id += f"-{seen[swap_id]}"
            yield Swap(swap_id, model, replaces, tuple(gives))

    def _most_allowed(self, extra: Swap, cap: int) -> int:
        """The default loadout may already use some of an extra item's allowance."""
        while cap and self._over_allowances(_after(self.default, {extra: cap})):
            cap -= 1
        return cap

    def _describe(self, record: Record) -> str:
        constraint = record["model_constraint"]
        action = f"swap {in_words(record['replaces'])} for" if record["replaces"] else "take"
        return f"{self._who(constraint)} may {action}"

    def _who(self, constraint: Record) -> str:
        model = constraint.get("model_name", "model")
        kinds = [row for row in self.armoury.models if model in (row["name"], "model")]
        if sum(row["max"] for row in kinds) == 1:
            return f"The {model}"
        if per_models := constraint.get("per_n_models"):
            return f"1 {model} in {per_models}"
        if constraint.get("any_number"):
            return f"Any {model}"
        most = constraint.get("max_count", 1)
        return f"1 {model}" if most == 1 else f"Up to {most} × {model}"

    def _taken_swaps(self, taken: Taken) -> dict[Swap, int]:
        return {self.swaps[swap_id]: times for swap_id, times in taken.items()}

    def _overdrawn(self, taken: Taken) -> list[str]:
        """What is swapped away more often than the unit, or one kind of its models, has it."""
        swaps = self._taken_swaps(taken)
        overdrawn = list(-self.carried(taken))
        for kind in dict.fromkeys(row["name"] for row in self._rows):
            held = _held_by(row for row in self._rows if row["name"] == kind)
            own = {swap: times for swap, times in swaps.items() if swap.model == kind}
            # The dataset's defaults are sometimes on the wrong kind of model.
            overdrawn += [name for name in -_after(held, own) if name in held]
        return list(dict.fromkeys(overdrawn))

    def _over_allowances(self, carried: Counter[str]) -> list[str]:
        faults = []
        for budget in self.armoury.unit["wargear_budgets"]:
            # Some default loadouts are over an allowance by themselves.
            has_more = any(carried[name] > self.default[name] for name in budget["items"])
            unit = {"wargear_budgets": [budget]}
            if has_more and library.validate_loadout(unit, self.models, [], dict(carried)):
                faults.append(_describe_budget(budget))
        return faults


def _held_by(rows: Iterable[Record]) -> Counter[str]:
    return Counter(name for row in rows for name in row["default_weapon_ids"] * row["min"])


def _after(held: Counter[str], swaps: Mapping[Swap, int]) -> Counter[str]:
    after = held.copy()
    for swap, times in swaps.items():
        for name in swap.replaces:
            after[name] -= times
        for name in swap.gives:
            after[name] += times
    return after


def _distance(carried: Counter[str], wanted: Mapping[str, int | None]) -> int:
    """How unlike two loadouts are. Lacking an item altogether weighs more than a wrong count."""
    distance = sum(count for name, count in carried.items() if count > 0 and name not in wanted)
    for name, count in wanted.items():
        if carried[name] <= 0:
            distance += 3
        if count is not None:
            distance += abs(count - carried[name])
    return distance


def _describe_budget(budget: Record) -> str:
    per_models = budget.get("per_models")
    scope = f"for every {per_models} models" if per_models else "in the unit"
    sentence = f"At most {budget['count']} {scope}: {', '.join(budget['items'])}"
    if duplicates := budget.get("duplicate_limit"):
        sentence += f" ({duplicates} of a kind)"
    return f"{sentence}."
