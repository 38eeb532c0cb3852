from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid5

from django.db.models import F

from dominatus.engine import facts, missions
from dominatus.engine.cards import Disposition
from dominatus.models import Game, ScoreSheet
from dominatus.services.games import require_taking_part
from warledger.access import Actor, Role
from warledger.core.facts import Refused, Value
from warledger.ledger import dice
from warledger.ledger.locks import locked


class Plan(Value):
    disposition: Disposition | None = None
    attempts_agenda: bool = True
    primary: str = ""
    # None until they are declared, even as none at all.
    upgrades: tuple[facts.Given, ...] | None = None
    # Declared cards that have since left the hand, until their player declares again.
    withdrawn: tuple[str, ...] = ()


def plans_of(game: Game) -> list[Plan]:
    return [Plan.model_validate(game.plans.get(str(seat), {})) for seat in game.seat_ids]


def setup_of(game: Game) -> missions.Setup:
    """The battle as both sides may know it."""
    first, second = (
        missions.Contender(
            name=side["name"],
            alliance=side["alliance"],
            upgrades=side["upgrades"] or (plan.upgrades if revealed(game) else None) or (),
            **plan.model_dump(exclude={"upgrades", "withdrawn"}),
        )
        for side, plan in zip(game.named_sides, plans_of(game), strict=True)
    )
    return missions.Setup(
        sides=(first, second),
        phase=game.phase.number,
        location=game.phase.location,
        battlefield=game.battlefield,
        played=(game.sides[0]["mission"], game.sides[1]["mission"]),
    )


def revealed(game: Game) -> bool:
    """A result reveals nothing by itself, or previewing or undoing one would be a way to look."""
    return all(plan.upgrades is not None for plan in plans_of(game))


@contextmanager
def drafting(actor: Actor, game: Game, seats: Collection[UUID]) -> Iterator[Role]:
    with locked(game.phase.campaign_id) as campaign:
        role = actor.role_in(campaign)
        game.refresh_from_db()
        require_taking_part(role, game)
        if not set(seats) <= set(game.seat_ids):
            raise Refused.outright("sides", "That player is not in this game.", "seat")
        if game.result or game.void:
            raise Refused.outright("already-reported", "This game is over.")
        yield role
        game.save(update_fields=["plans", "battlefield"])
        # So that phones with the score sheet open see the change.
        ScoreSheet.objects.get_or_create(pk=game.pk, game=game)
        ScoreSheet.objects.filter(pk=game.pk).update(revision=F("revision") + 1)


def set_mission(
    *,
    actor: Actor,
    game: Game,
    plans: Mapping[UUID, Mapping[str, Any]],
    battlefield: Mapping[str, str] | None = None,
) -> None:
    """All of it is open, so either player may type in both sides. What is left out stays."""
    with drafting(actor, game, plans) as role:
        for seat, plan in plans.items():
            game.plans.setdefault(str(seat), {}).update(plan)
        if battlefield is None:
            return

        def chance(purpose: str, options: Sequence[str]) -> str:
            subject = uuid5(game.pk, f"{purpose}:{len(options)}")
            return dice.shuffled(role.campaign, subject, options)[0]

        setup = setup_of(game)
        kept = (game.battlefield or {}) | {"twist": setup.twist.id if setup.twist else ""}
        wish = missions.Battlefield.model_validate(kept | dict(battlefield))
        game.battlefield = missions.settled(wish, setup, chance).model_dump()
