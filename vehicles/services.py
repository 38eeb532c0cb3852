"""What a player can do with their own rosters, and the app's dice for the resolvers."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from vehicles.engine import loadouts
from vehicles.engine.charts import charts
from vehicles.engine.events import Event, Fired
from vehicles.engine.questions import Resolver, Verdict
from vehicles.engine.shots import Shoot
from vehicles.models import RosterVehicle, VehicleRoster
from warledger.access import Actor
from warledger.core.facts import Refused, parsed

MOST_VEHICLES = 100
MOST_EVENTS = 500
DEAREST_EQUIPMENT = 99


def resolve(resolver: Resolver) -> Verdict:
    return resolver.resolve(roll_die=secrets.choice)


def rosters_of(actor: Actor) -> QuerySet[VehicleRoster]:
    own = VehicleRoster.objects.filter(account=actor.require_account())
    return own.prefetch_related("vehicles")


def vehicles_of(actor: Actor) -> QuerySet[RosterVehicle]:
    own = RosterVehicle.objects.filter(roster__account=actor.require_account())
    return own.select_related("roster")


def create_roster(*, actor: Actor, **details: Any) -> VehicleRoster:
    return VehicleRoster.objects.create(account=actor.require_account(), **details)


def edit_roster(*, actor: Actor, roster: VehicleRoster, **changes: Any) -> None:
    rosters_of(actor).filter(pk=roster.pk).update(**changes)


def delete_roster(*, actor: Actor, roster: VehicleRoster) -> None:
    rosters_of(actor).filter(pk=roster.pk).delete()


@transaction.atomic
def reset_roster(*, actor: Actor, roster: VehicleRoster, digest: str | None = None) -> None:
    """Wipe the game. With a `game_digest`, refuse if the game has moved on from it."""
    vehicles = vehicles_of(actor).filter(roster=roster)
    _require_unchanged(vehicles.select_for_update(), digest)
    vehicles.update(events=[])


@transaction.atomic
def add_vehicle(
    *, actor: Actor, roster: VehicleRoster, vehicle: str, name: str = "", loadout: object = None
) -> RosterVehicle:
    roster = get_object_or_404(rosters_of(actor).select_for_update(), pk=roster.pk)
    if roster.vehicles.count() >= MOST_VEHICLES:
        raise Refused.outright("roster-full", f"A roster holds {MOST_VEHICLES} vehicles.")
    name = name or charts().vehicle[vehicle].name
    row = RosterVehicle(roster=roster, vehicle=vehicle, name=name)
    _set_loadout(row, loadout or {})
    row.save()
    return row


def remove_vehicle(*, actor: Actor, pk: UUID) -> None:
    vehicles_of(actor).filter(pk=pk).delete()


def refit(*, actor: Actor, pk: UUID, name: str = "", loadout: object = None) -> RosterVehicle:
    with _lock_then_save(actor, pk) as row:
        row.name = name or row.name
        if loadout is not None:
            _set_loadout(row, loadout)
        return row


def add_event(*, actor: Actor, pk: UUID, event: Event) -> RosterVehicle:
    with _lock_then_save(actor, pk) as row:
        _append_event(row, event)
        return row


def fire(*, actor: Actor, pk: UUID, weapon: int, **aim: Any) -> Verdict:
    """Resolve a shot with the weapon at an index. That may leave it jammed, empty or spent."""
    with _lock_then_save(actor, pk) as row:
        mounted = row.state.require_ready(weapon).mounted
        if mounted.profile is None:
            message = f"The charts give no profile for the {mounted.name}."
            raise Refused.outright("no-profile", message)
        shot = parsed(Shoot, aim | {"weapon": mounted.id})
        verdict = resolve(shot)
        _append_event(row, Fired(weapon=weapon, failed=bool(verdict.figures["failed"])))
        return verdict


def undo(*, actor: Actor, pk: UUID, digest: str | None = None) -> RosterVehicle:
    """Take back the latest event. With a `game_digest`, refuse if the game has moved on from it."""
    with _lock_then_save(actor, pk) as row:
        _require_unchanged([row], digest)
        if row.events:
            row.events.pop()
        return row


def game_digest(vehicles: Iterable[RosterVehicle]) -> str:
    """A hash of what has happened to them. A page sends it back, to wipe no more than it showed."""
    logs = [(row.pk, row.state.log) for row in vehicles if row.events]
    return hashlib.sha256(repr(logs).encode()).hexdigest()


def _require_unchanged(vehicles: Iterable[RosterVehicle], digest: str | None) -> None:
    if digest is not None and digest != game_digest(vehicles):
        message = "The vehicle changed after you opened that page, so nothing was saved. Try again."
        raise Refused.outright("preview-changed", message)


@contextmanager
def _lock_then_save(actor: Actor, pk: UUID) -> Iterator[RosterVehicle]:
    with transaction.atomic():
        row = get_object_or_404(vehicles_of(actor).select_for_update(), pk=pk)
        yield row
        row.save()


def _set_loadout(row: RosterVehicle, data: object) -> None:
    loadout = parsed(loadouts.Loadout, data)
    problems = list(loadouts.problems(row.chart, loadout))
    if problems:
        raise Refused(problems)
    # Events name weapons and cards by their indexes, so neither can change during a game.
    same_weapons = loadouts.armament(row.chart, loadout) == loadouts.armament(row.chart, row.fitted)
    same_equipment = loadout.equipment == row.fitted.equipment
    if row.events and not (same_weapons and same_equipment):
        raise Refused.outright("in-play", "It is in a game. Reset the roster before refitting it.")
    row.loadout = loadout.model_dump(mode="json")


def _append_event(row: RosterVehicle, event: Event) -> None:
    if len(row.events) >= MOST_EVENTS:
        raise Refused.outright("too-many-events", "Reset the roster for a new game.")
    row.state.check(event)
    row.events.append(event.model_dump(mode="json"))
