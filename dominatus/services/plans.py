"""What the players choose before a game. It stays outside the ledger until the result is filed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid5

from django.db.models import F

from dominatus.engine import facts, missions
from dominatus.engine.cards import Disposition
from dominatus.models import Game, ScoreSheet
from dominatus.services import games
from warledger.access import Actor, Role
from warledger.core.facts import Refused, Value
from warledger.ledger import dice
from warledger.ledger.locks import locked
from warledger.models import Campaign


class Plan(Value):
    """One player's choices for one game."""

    disposition: Disposition | None = None
    attempts_agenda: bool = True
    primary: str = ""
    # None until the player declares. They can declare none.
    upgrades: tuple[facts.Given, ...] | None = None
    # Declared cards that have left the stash. Declaring again empties this.
    withdrawn: tuple[str, ...] = ()


def plan_of(game: Game, seat: UUID) -> Plan:
    return Plan.model_validate(game.plans.get(str(seat), {}))


def change_plan(game: Game, seat: UUID, **changes: Any) -> None:
    """Change a plan on the game's row, which the caller saves."""
    plan = plan_of(game, seat).model_copy(update=changes)
    game.plans[str(seat)] = plan.model_dump(mode="json")


def upgrades_revealed(game: Game) -> bool:
    """Only declaring reveals them. If a result did, previewing one would be a way to look."""
    return all(plan_of(game, seat).upgrades is not None for seat in game.seat_ids)


def setup_of(game: Game) -> missions.Setup:
    """The battle as both sides may know it."""
    first, second = game.named_sides
    return missions.Setup(
        sides=(_contender(game, game.first_id, first), _contender(game, game.second_id, second)),
        phase=game.phase.number,
        location=game.phase.location,
        battlefield=game.battlefield,
        played=(first["mission"], second["mission"]),
    )


def _contender(game: Game, seat: UUID, side: Mapping[str, Any]) -> missions.Contender:
    plan = plan_of(game, seat)
    upgrades = side["upgrades"]
    if not upgrades and upgrades_revealed(game):
        upgrades = plan.upgrades
    return missions.Contender(
        name=side["name"],
        alliance=side["alliance"],
        disposition=plan.disposition,
        attempts_agenda=plan.attempts_agenda,
        primary=plan.primary,
        upgrades=upgrades,
    )


@contextmanager
def changing_plans(actor: Actor, game: Game, seats: Collection[UUID]) -> Iterator[Role]:
    """Lock and reload a game that is still to be played, and save its plans afterwards."""
    with locked(game.phase.campaign_id) as campaign:
        role = actor.role_in(campaign)
        game.refresh_from_db()
        games.require_taking_part(role, game)
        if not set(seats) <= set(game.seat_ids):
            raise Refused.outright("sides", "That player is not in this game.", "seat")
        if game.result or game.void:
            raise Refused.outright("already-reported", "This game is over.")
        yield role
        game.save(update_fields=["plans", "battlefield"])
        # A new revision makes phones that have the score sheet open fetch the change.
        ScoreSheet.objects.get_or_create(pk=game.pk, game=game)
        ScoreSheet.objects.filter(pk=game.pk).update(revision=F("revision") + 1)


def set_mission(
    *,
    actor: Actor,
    game: Game,
    plans: Mapping[UUID, Mapping[str, Any]],
    battlefield: Mapping[str, str] | None = None,
) -> None:
    """None of this is secret, so either player may enter both sides. What is left out stays."""
    with changing_plans(actor, game, plans) as role:
        for seat, changes in plans.items():
            change_plan(game, seat, **changes)
        if battlefield is not None:
            game.battlefield = _roll_battlefield(role.campaign, game, battlefield).model_dump()


def _roll_battlefield(
    campaign: Campaign, game: Game, changes: Mapping[str, str]
) -> missions.Battlefield:
    def chance(purpose: str, options: Sequence[str]) -> str:
        """The roll is stored, so asking again gives the same answer."""
        subject = uuid5(game.pk, f"{purpose}:{len(options)}")
        return dice.shuffled(campaign, subject, options)[0]

    setup = setup_of(game)
    # A stored Twist that an Agenda has ruled out is dropped.
    current = (game.battlefield or {}) | {"twist": setup.twist.id if setup.twist else ""}
    asked = missions.Battlefield.model_validate(current | dict(changes))
    return missions.roll_battlefield(asked, setup, chance)
