"""A vehicle in a game, worked out from what has happened to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, RootModel

from vehicles.engine import loadouts
from vehicles.engine.charts import NUMBERS, Vehicle
from vehicles.engine.loadouts import Loadout, Mounted
from vehicles.engine.questions import Count, hits
from warledger.core.facts import Refused, Value
from warledger.core.names import Name

Readiness = Literal["ready", "jammed", "reloading", "spent", "destroyed"]
# By the chart's letter. The chapter does not say which of J/X happens, so the milder is taken.
AFTER_FAILING: dict[str, Readiness] = {"J": "jammed", "J/X": "jammed", "X": "destroyed"}


class Hit(Value):
    kind: Literal["hit"] = "hit"
    hits: Annotated[int, Field(ge=1, le=99)]
    weapons: frozenset[Count] = Field(frozenset(), description="Given up to absorb hits, by index.")
    equipment: frozenset[Count] = Field(
        frozenset(), description="Discarded to absorb hits, by index."
    )


class Fired(Value):
    kind: Literal["fired"] = "fired"
    weapon: Count
    failed: bool = False


class Tended(Value):
    """Clearing a jam, reloading, or what a Damage card does to a weapon."""

    kind: Literal["tended"] = "tended"
    weapon: Count
    to: Literal["ready", "jammed", "destroyed"] = "ready"


class Drew(Value):
    kind: Literal["drew"] = "drew"
    card: Name


class Carrying(Value):
    """Everyone who is now aboard."""

    kind: Literal["carrying"] = "carrying"
    normal: Count = Field(0, description="Small models too.")
    heavy: Count = 0
    big: Count = 0
    rhino: bool = False

    @property
    def by_size(self) -> dict[str, int]:
        return {size: getattr(self, size) for size in NUMBERS.spaces}

    @property
    def spaces(self) -> int:
        return sum(count * NUMBERS.spaces[size] for size, count in self.by_size.items())


Event = Annotated[Hit | Fired | Tended | Drew | Carrying, Field(discriminator="kind")]


class AnyEvent(RootModel[Event]):
    pass


@dataclass
class Gun:
    mounted: Mounted
    readiness: Readiness = "ready"
    # Reloading is still to do once a jam is cleared.
    empty: bool = False

    @property
    def can_absorb(self) -> bool:
        return bool(self.mounted.absorbs) and self.readiness not in ("spent", "destroyed")


@dataclass
class InPlay:
    vehicle: Vehicle
    weapons: list[Gun]
    equipment: list[str]
    discarded: set[int] = field(default_factory=set)
    hits: int = 0
    damage_cards: list[str] = field(default_factory=list)
    passengers: Carrying = field(default_factory=Carrying)
    log: list[str] = field(default_factory=list)

    @property
    def hits_left(self) -> int:
        return self.vehicle.hits - self.hits

    @property
    def wrecked(self) -> bool:
        return not self.hits_left

    @property
    def cards_due(self) -> int:
        if self.wrecked:
            return 0
        return self.hits // NUMBERS.hits_a_damage_card - len(self.damage_cards)

    def check(self, event: Event) -> None:
        """Refuse a new event that cannot happen now."""
        match event:
            case Hit():
                self._check_hit(event)
            case Fired():
                self.ready(event.weapon)
            case Tended():
                self._check_tending(event)
            case Drew():
                self._check_draw()
            case Carrying():
                self._check_passengers(event)

    def apply(self, event: Event) -> None:
        """Never refuses, so that a stored game still opens after a rule is mended."""
        match event:
            case Hit():
                self.log.append(self._hit(event))
            case Fired():
                self.log.append(self._fire(event))
            case Tended():
                self.log.append(self._tend(event))
            case Drew():
                self.log.append(self._draw(event.card))
            case Carrying():
                self.log.append(self._carry(event))

    def gun(self, index: int) -> Gun:
        if index >= len(self.weapons):
            raise Refused.outright("no-such-weapon", "It has no such weapon.", "weapon")
        return self.weapons[index]

    def ready(self, index: int) -> Gun:
        gun = self.gun(index)
        self._require_whole("it cannot fire")
        if gun.readiness != "ready":
            raise Refused.outright(
                "not-ready", f"Firing: the {gun.mounted.name} is {gun.readiness}."
            )
        return gun

    def _require_whole(self, or_else: str) -> None:
        if self.wrecked:
            raise Refused.outright("wrecked", f"It is Wrecked, so {or_else}.")

    def _shares(self, hit: Hit) -> list[int]:
        """The hits that each thing given up can absorb."""
        by_weapons = [self.weapons[index].mounted.absorbs for index in hit.weapons]
        return by_weapons + [NUMBERS.an_equipment_card_absorbs] * len(hit.equipment)

    def _check_hit(self, hit: Hit) -> None:
        self._require_whole("it takes no more hits")
        guns = [self.gun(index) for index in hit.weapons]
        held = set(range(len(self.equipment))) - self.discarded
        if not (all(gun.can_absorb for gun in guns) and hit.equipment <= held):
            raise Refused.outright(
                "cannot-absorb", "Only a weapon or card that it still has can absorb hits."
            )
        shares = self._shares(hit)
        if shares and sum(shares) - min(shares) >= hit.hits:
            raise Refused.outright(
                "absorbs-nothing", f"That is more than {hits(hit.hits)} can use up."
            )

    def _hit(self, hit: Hit) -> str:
        guns = [self.weapons[index] for index in sorted(hit.weapons)]
        absorbed = min(sum(self._shares(hit)), hit.hits)
        for gun in guns:
            gun.readiness = "destroyed"
        self.discarded |= hit.equipment
        self.hits = min(self.vehicle.hits, self.hits + hit.hits - absorbed)
        lost = [
            *(gun.mounted.name for gun in guns),
            *(self.equipment[n] for n in sorted(hit.equipment)),
        ]
        return f"Took {hits(hit.hits)}" + (
            f", {absorbed} absorbed by {', '.join(lost)}" if lost else ""
        )

    def _fire(self, fired: Fired) -> str:
        gun = self.weapons[fired.weapon]
        if profile := gun.mounted.profile:
            gun.empty = profile.reloads
            if profile.grade == "disposable":
                gun.readiness = "spent"
            elif fired.failed and profile.fail:
                gun.readiness = AFTER_FAILING[profile.fail]
            elif gun.empty:
                gun.readiness = "reloading"
        return f"Fired the {gun.mounted.name}{', which failed' if fired.failed else ''}"

    def _check_tending(self, tended: Tended) -> None:
        gun = self.gun(tended.weapon)
        if gun.readiness in ("spent", "destroyed"):
            raise Refused.outright(
                "weapon-gone", f"The {gun.mounted.name} is {gun.readiness} for this game."
            )

    def _tend(self, tended: Tended) -> str:
        gun = self.weapons[tended.weapon]
        if tended.to == "ready":
            gun.empty = gun.empty and gun.readiness == "jammed"
        gun.readiness = "reloading" if tended.to == "ready" and gun.empty else tended.to
        return f"The {gun.mounted.name} is {gun.readiness}"

    def _check_draw(self) -> None:
        self._require_whole("it draws no more Damage cards")
        if not self.cards_due:
            message = (
                "Damage: a card is drawn for every "
                f"{NUMBERS.hits_a_damage_card} hits, and none is due."
            )
            raise Refused.outright("no-card-due", message)

    def _draw(self, card: str) -> str:
        again = card.casefold() in map(str.casefold, self.damage_cards)
        self.damage_cards.append(card)
        return f"Drew {card}{' again: only its cumulative effects apply' if again else ''}"

    def _check_passengers(self, aboard: Carrying) -> None:
        vehicle = self.vehicle
        if aboard.rhino and (aboard.spaces or not vehicle.carries_a_rhino):
            raise Refused.outright(
                "no-rhino", "Transport: only a Thunderhawk carries a Rhino, and then nothing else."
            )
        if aboard.spaces > vehicle.capacity:
            message = (
                f"Transport: they take {aboard.spaces} spaces, "
                f"and a {vehicle.name} has {vehicle.capacity}."
            )
            raise Refused.outright("over-capacity", message)
        if (aboard.heavy or aboard.big) and not (vehicle.open or vehicle.takes_large):
            raise Refused.outright(
                "too-large", "Transport: heavy and big models need an open transport."
            )

    def _carry(self, aboard: Carrying) -> str:
        self.passengers = aboard
        if aboard.rhino:
            return "Carries a Rhino"
        return f"Has {aboard.spaces} of {self.vehicle.capacity} spaces filled"


def fold(vehicle: Vehicle, loadout: Loadout, events: Iterable[Event]) -> InPlay:
    guns = [Gun(mounted) for mounted in loadouts.armament(vehicle, loadout)]
    state = InPlay(vehicle, guns, [*vehicle.cards, *loadout.equipment])
    for event in events:
        state.apply(event)
    return state
