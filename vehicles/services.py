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

from vehicles.engine import loadouts, play
from vehicles.engine.charts import charts
from vehicles.engine.questions import Resolver, Verdict
from vehicles.engine.shooting import Shoot
from vehicles.models import RosterVehicle, VehicleRoster
from warledger.access import Actor
from warledger.core.facts import Refused, parsed

MOST_VEHICLES = 100
MOST_EVENTS = 500
DEAREST_EQUIPMENT = 99


def resolve(question: Resolver) -> Verdict:
    return question.resolve(secrets.choice)


def rosters_of(actor: Actor) -> QuerySet[VehicleRoster]:
    return VehicleRoster.objects.filter(account=actor.require_account()).prefetch_related(
        "vehicles"
    )


def vehicles_of(actor: Actor) -> QuerySet[RosterVehicle]:
    return RosterVehicle.objects.filter(roster__account=actor.require_account()).select_related(
        "roster"
    )


def start(*, actor: Actor, **details: Any) -> VehicleRoster:
    return VehicleRoster.objects.create(account=actor.require_account(), **details)


def edit(*, actor: Actor, roster: VehicleRoster, **changes: Any) -> None:
    rosters_of(actor).filter(pk=roster.pk).update(**changes)


def digest_of(vehicles: Iterable[RosterVehicle]) -> str:
    """Sums up their game so far. A page sends it back, to wipe no more than it showed."""
    played = [(row.pk, row.state.log) for row in vehicles if row.events]
    return hashlib.sha256(repr(played).encode()).hexdigest()


def _require_as_shown(vehicles: Iterable[RosterVehicle], shown: str | None) -> None:
    if shown is not None and shown != digest_of(vehicles):
        message = "The game has moved on since that page, so nothing was changed. Look again."
        raise Refused.outright("preview-changed", message)


@transaction.atomic
def reset(*, actor: Actor, roster: VehicleRoster, shown: str | None = None) -> None:
    vehicles = vehicles_of(actor).filter(roster=roster)
    _require_as_shown(vehicles.select_for_update(), shown)
    vehicles.update(events=[])


def add(
    *, actor: Actor, roster: VehicleRoster, vehicle: str, name: str = "", loadout: object = None
) -> RosterVehicle:
    with transaction.atomic():
        roster = get_object_or_404(rosters_of(actor).select_for_update(), pk=roster.pk)
        if roster.vehicles.count() >= MOST_VEHICLES:
            raise Refused.outright("roster-full", f"A roster holds {MOST_VEHICLES} vehicles.")
        added = RosterVehicle(
            roster=roster, vehicle=vehicle, name=name or charts().vehicle[vehicle].name
        )
        _fit(added, loadout or {})
        added.save()
        return added


@contextmanager
def _changing(actor: Actor, pk: UUID) -> Iterator[RosterVehicle]:
    with transaction.atomic():
        yield (row := get_object_or_404(vehicles_of(actor).select_for_update(), pk=pk))
        row.save()


def refit(*, actor: Actor, pk: UUID, name: str = "", loadout: object = None) -> RosterVehicle:
    with _changing(actor, pk) as row:
        row.name = name or row.name
        if loadout is not None:
            _fit(row, loadout)
        return row


def _fit(row: RosterVehicle, asked: object) -> None:
    loadout, before = parsed(loadouts.Loadout, asked), row.state
    if problems := list(loadouts.problems(row.chart, loadout)):
        raise Refused(problems)
    same_weapons = loadouts.armament(row.chart, loadout) == [gun.mounted for gun in before.weapons]
    if row.events and not (same_weapons and loadout.equipment == row.fitted.equipment):
        raise Refused.outright("in-play", "It is in a game. Reset the roster before refitting it.")
    row.loadout = loadout.model_dump(mode="json")


def record(*, actor: Actor, pk: UUID, event: play.Event) -> RosterVehicle:
    with _changing(actor, pk) as row:
        _append(row, event)
        return row


def _append(row: RosterVehicle, event: play.Event) -> None:
    if len(row.events) >= MOST_EVENTS:
        raise Refused.outright("too-many-events", "Reset the roster for a new game.")
    row.state.check(event)
    row.events.append(event.model_dump(mode="json"))


def fire(*, actor: Actor, pk: UUID, weapon: int, **aim: Any) -> Verdict:
    """Resolve a shot with one of its weapons, which may leave that jammed, empty or spent."""
    with _changing(actor, pk) as row:
        mounted = row.state.ready(weapon).mounted
        if mounted.profile is None:
            raise Refused.outright(
                "no-profile", f"The charts give no profile for the {mounted.name}."
            )
        verdict = resolve(parsed(Shoot, aim | {"weapon": mounted.profile.id}))
        _append(row, play.Fired(weapon=weapon, failed=bool(verdict.figures["failed"])))
        return verdict


def undo(*, actor: Actor, pk: UUID, shown: str | None = None) -> RosterVehicle:
    with _changing(actor, pk) as row:
        _require_as_shown([row], shown)
        del row.events[-1:]
        return row
