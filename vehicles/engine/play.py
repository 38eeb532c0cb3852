"""A vehicle in a game, worked out from what has happened to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from vehicles.engine import loadouts
from vehicles.engine.charts import NUMBERS, Vehicle
from vehicles.engine.events import Carrying, Drew, Event, Fired, Hit, Tended
from vehicles.engine.loadouts import Loadout, MountedWeapon
from vehicles.engine.questions import describe_hits
from warledger.core.facts import Refused

Readiness = Literal["ready", "jammed", "reloading", "spent", "destroyed"]
# By the chart's letter. The chapter does not say which of J/X happens, so the milder is taken.
AFTER_FAILING: dict[str, Readiness] = {"J": "jammed", "J/X": "jammed", "X": "destroyed"}


@dataclass
class WeaponState:
    mounted: MountedWeapon
    readiness: Readiness = "ready"
    # A weapon can be jammed and empty at once. It is then reloaded after the jam is cleared.
    needs_reloading: bool = False

    @property
    def is_gone(self) -> bool:
        return self.readiness in ("spent", "destroyed")

    @property
    def can_absorb(self) -> bool:
        return bool(self.mounted.absorbs) and not self.is_gone

    def fire(self, failed: bool) -> None:
        profile = self.mounted.profile
        if profile is None:
            return
        self.needs_reloading = profile.reloads
        if profile.grade == "disposable":
            self.readiness = "spent"
        elif failed and profile.fail:
            self.readiness = AFTER_FAILING[profile.fail]
        elif self.needs_reloading:
            self.readiness = "reloading"

    def clear_jam_or_reload(self) -> None:
        if self.readiness == "jammed" and self.needs_reloading:
            self.readiness = "reloading"
        else:
            self.readiness = "ready"
            self.needs_reloading = False


@dataclass
class VehicleState:
    vehicle: Vehicle
    weapons: list[WeaponState]
    equipment: list[str]
    # Indexes in `equipment`.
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
                self.require_ready(event.weapon)
            case Tended():
                self._check_tending(event)
            case Drew():
                self._check_draw()
            case Carrying():
                self._check_passengers(event)

    def apply(self, event: Event) -> None:
        """This never refuses, so that a stored game still opens after a rule is changed."""
        match event:
            case Hit():
                log_line = self._take_hit(event)
            case Fired():
                log_line = self._fire(event)
            case Tended():
                log_line = self._tend(event)
            case Drew():
                log_line = self._draw(event.card)
            case Carrying():
                log_line = self._carry(event)
        self.log.append(log_line)

    def require_ready(self, index: int) -> WeaponState:
        weapon = self._require_weapon(index)
        self._require_not_wrecked("it cannot fire")
        if weapon.readiness != "ready":
            message = f"Firing: the {weapon.mounted.name} is {weapon.readiness}."
            raise Refused.outright("not-ready", message)
        return weapon

    def _require_weapon(self, index: int) -> WeaponState:
        if index >= len(self.weapons):
            raise Refused.outright("no-such-weapon", "It has no such weapon.", "weapon")
        return self.weapons[index]

    def _require_not_wrecked(self, consequence: str) -> None:
        if self.wrecked:
            raise Refused.outright("wrecked", f"It is Wrecked, so {consequence}.")

    def _absorptions(self, hit: Hit) -> list[int]:
        """For each weapon and card that is given up, the hits that it can absorb."""
        by_weapons = [self.weapons[index].mounted.absorbs for index in hit.weapons]
        by_cards = [NUMBERS.an_equipment_card_absorbs] * len(hit.equipment)
        return by_weapons + by_cards

    def _check_hit(self, hit: Hit) -> None:
        self._require_not_wrecked("it takes no more hits")
        weapons = [self._require_weapon(index) for index in hit.weapons]
        cards_held = set(range(len(self.equipment))) - self.discarded
        if not (all(weapon.can_absorb for weapon in weapons) and hit.equipment <= cards_held):
            message = "Only a weapon or card that it still has can absorb hits."
            raise Refused.outright("cannot-absorb", message)
        absorptions = self._absorptions(hit)
        # Nothing may be given up if the rest would absorb every hit without it.
        if absorptions and sum(absorptions) - min(absorptions) >= hit.hits:
            message = f"That is more than {describe_hits(hit.hits)} can use up."
            raise Refused.outright("absorbs-nothing", message)

    def _take_hit(self, hit: Hit) -> str:
        weapons = [self.weapons[index] for index in sorted(hit.weapons)]
        cards = [self.equipment[index] for index in sorted(hit.equipment)]
        absorbed = min(sum(self._absorptions(hit)), hit.hits)
        for weapon in weapons:
            weapon.readiness = "destroyed"
        self.discarded |= hit.equipment
        self.hits = min(self.vehicle.hits, self.hits + hit.hits - absorbed)

        log_line = f"Took {describe_hits(hit.hits)}"
        given_up = [weapon.mounted.name for weapon in weapons] + cards
        if given_up:
            log_line += f", {absorbed} absorbed by {', '.join(given_up)}"
        return log_line

    def _fire(self, fired: Fired) -> str:
        weapon = self.weapons[fired.weapon]
        weapon.fire(fired.failed)
        failure = ", which failed" if fired.failed else ""
        return f"Fired the {weapon.mounted.name}{failure}"

    def _check_tending(self, tended: Tended) -> None:
        weapon = self._require_weapon(tended.weapon)
        if weapon.is_gone:
            message = f"The {weapon.mounted.name} is {weapon.readiness} for this game."
            raise Refused.outright("weapon-gone", message)

    def _tend(self, tended: Tended) -> str:
        weapon = self.weapons[tended.weapon]
        if tended.to == "ready":
            weapon.clear_jam_or_reload()
        else:
            weapon.readiness = tended.to
        return f"The {weapon.mounted.name} is {weapon.readiness}"

    def _check_draw(self) -> None:
        self._require_not_wrecked("it draws no more Damage cards")
        if not self.cards_due:
            message = (
                "Damage: a card is drawn for every "
                f"{NUMBERS.hits_a_damage_card} hits, and none is due."
            )
            raise Refused.outright("no-card-due", message)

    def _draw(self, card: str) -> str:
        is_duplicate = card.casefold() in map(str.casefold, self.damage_cards)
        self.damage_cards.append(card)
        if is_duplicate:
            return f"Drew {card} again: only its cumulative effects apply"
        return f"Drew {card}"

    def _check_passengers(self, aboard: Carrying) -> None:
        vehicle = self.vehicle
        if aboard.rhino and (aboard.spaces or not vehicle.carries_a_rhino):
            message = "Transport: only a Thunderhawk carries a Rhino, and then nothing else."
            raise Refused.outright("no-rhino", message)
        if aboard.spaces > vehicle.capacity:
            message = (
                f"Transport: they take {aboard.spaces} spaces, "
                f"and a {vehicle.name} has {vehicle.capacity}."
            )
            raise Refused.outright("over-capacity", message)
        if (aboard.heavy or aboard.big) and not (vehicle.open or vehicle.takes_large):
            message = "Transport: heavy and big models need an open transport."
            raise Refused.outright("too-large", message)

    def _carry(self, aboard: Carrying) -> str:
        self.passengers = aboard
        if aboard.rhino:
            return "Carries a Rhino"
        return f"Has {aboard.spaces} of {self.vehicle.capacity} spaces filled"


def fold(vehicle: Vehicle, loadout: Loadout, events: Iterable[Event]) -> VehicleState:
    weapons = [WeaponState(mounted) for mounted in loadouts.armament(vehicle, loadout)]
    state = VehicleState(vehicle, weapons, equipment=[*vehicle.cards, *loadout.equipment])
    for event in events:
        state.apply(event)
    return state
