"""One game: its mission and each side's secret Upgrades, which are drafts, and its result."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404

from dominatus.engine import battles, facts, missions
from dominatus.engine.cards import Disposition, Mission
from dominatus.models import Game, Player, ScoreSheet, numbers_of
from dominatus.services.ledger import writing
from warledger.campaigns import dice
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.ledger import COMMIT, Outcome, Terms, locked
from warledger.facts import Refused, Value
from warledger.rosters import datasheets


class Plan(Value):
    disposition: Disposition | None = None
    attempts_agenda: bool = True
    primary: str = ""
    # None until they are declared, even as none at all.
    upgrades: tuple[facts.Given, ...] | None = None


@dataclass(frozen=True)
class Standing:
    """One side of a game, as far as a reader may know it."""

    seat: UUID
    name: str
    alliance: str | None
    result: str | None
    victory_points: int | None
    agenda_achieved: int
    disposition: Disposition | None
    attempts_agenda: bool
    mission: Mission | None
    declared: bool
    secret: bool
    upgrades: tuple[facts.Given, ...]


def plans_of(game: Game) -> list[Plan]:
    return [Plan.model_validate(game.plans.get(str(seat), {})) for seat in game.seat_ids]


def setup_of(game: Game) -> missions.Setup:
    """The battle as both sides may know it."""
    first, second = (
        missions.Contender(
            name=side["name"],
            alliance=side["alliance"],
            upgrades=side["upgrades"] or (plan.upgrades if revealed(game) else None) or (),
            **plan.model_dump(exclude={"upgrades"}),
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


def may_see_upgrades(role: Role, game: Game, seat: UUID) -> bool:
    """Not even a playing Warmaster sees an opponent's early."""
    return (
        revealed(game)
        or role.holds(seat)
        or (role.is_officer and not any(map(role.holds, game.seat_ids)))
    )


def standings(role: Role, game: Game) -> list[Standing]:
    found = []
    for seat, side, plan, mission in zip(
        game.seat_ids, game.named_sides, plans_of(game), setup_of(game).missions, strict=True
    ):
        secret = not (side["upgrades"] or may_see_upgrades(role, game, seat))
        given = tuple(map(facts.Given.model_validate, side["upgrades"])) or plan.upgrades or ()
        found.append(
            Standing(
                seat=seat,
                **{
                    key: side[key]
                    for key in ("name", "alliance", "result", "victory_points", "agenda_achieved")
                },
                disposition=plan.disposition,
                attempts_agenda=plan.attempts_agenda,
                mission=mission,
                declared=plan.upgrades is not None,
                secret=secret,
                upgrades=() if secret else given,
            )
        )
    return found


def require_taking_part(role: Role, game: Game) -> None:
    if not any(map(role.acts_for, game.seat_ids)):
        raise PermissionDenied("Only the game’s players or the Warmaster can do that.")


@contextmanager
def _drafting(actor: Actor, game: Game, seats: Collection[UUID]) -> Iterator[Role]:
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
    with _drafting(actor, game, plans) as role:
        for seat, plan in plans.items():
            game.plans.setdefault(str(seat), {}).update(plan)
        if battlefield is None:
            return

        def chance(purpose: str, options: Sequence[str]) -> str:
            subject = uuid5(game.pk, f"{purpose}:{len(options)}")
            return dice.shuffled(role.campaign, subject, options)[0]

        setup = setup_of(game)
        kept = (game.battlefield or {}) | {"twist": setup.twist.slug if setup.twist else ""}
        wish = missions.Battlefield.model_validate(kept | dict(battlefield))
        game.battlefield = missions.settled(wish, setup, chance).model_dump()


def give_upgrades(
    *, actor: Actor, game: Game, seat: UUID, upgrades: Sequence[Mapping[str, Any]]
) -> None:
    """Each has a `card` and a `unit`, and may add `keywords` to those known of the unit."""
    with _drafting(actor, game, [seat]) as role:
        plan = game.plans.setdefault(str(seat), {})
        role.require_acts_for(seat)
        if "upgrades" in plan and not may_see_upgrades(role, game, seat):
            raise PermissionDenied("Their Upgrades are secret until you have declared yours.")
        if revealed(game) and not role.is_officer:
            raise Refused.outright(
                "upgrades-revealed", "Both sides have seen the Upgrades. Ask the Warmaster."
            )
        player = Player.objects.get(pk=seat)
        given = [
            facts.Given(
                card=one["card"],
                unit=one["unit"],
                keywords=keywords_of(player, one["unit"], one.get("keywords", ())),
            )
            for one in upgrades
        ]
        most = battles.upgrades_allowed(numbers_of(role.campaign), game.phase.place)
        if problems := list(
            battles.upgrade_problems(given, [card.slug for card in player.upgrades], most)
        ):
            raise Refused(problems)
        plan["upgrades"] = [one.model_dump(mode="json") for one in given]


def keywords_of(player: Player, unit: str, more: Sequence[str]) -> tuple[str, ...]:
    """From the player's list, else from a datasheet. Any other unit is taken to be a CHARACTER."""
    known = next(
        (one["keywords"] for one in player.units if one["name"].casefold() == unit.casefold()), None
    )
    if known is None:
        sheet = datasheets.find(unit, player.faction)
        known = sheet.keywords if sheet else ["CHARACTER"]
    return tuple(dict.fromkeys([*known, *(keyword.upper() for keyword in more)]))


def report(
    *, actor: Actor, game: Game, sides: Sequence[Mapping[str, Any]], terms: Terms = COMMIT
) -> Outcome[Game]:
    """Enter a result, or as the Warmaster correct one. A late one goes before its phase's end."""
    with writing(actor, game.phase.campaign_id, terms) as writer:
        game.refresh_from_db()
        require_taking_part(writer.role, game)
        if (played := writer.state.games.get(game.pk)) is None:
            raise Http404
        told = {side["seat"]: side for side in sides}
        if len(sides) != len(told) or told.keys() != set(game.seat_ids):
            raise Refused.outright(
                "sides", "Give a result for each of the game’s two players.", "sides"
            )
        setup = setup_of(game)
        first, second = (
            facts.Side(
                **told[seat], mission=mission.slug if mission else "", upgrades=side.upgrades
            )
            for seat, side, mission in zip(game.seat_ids, setup.sides, setup.missions, strict=True)
        )
        earlier, ended = played.result, writer.state.phases[game.phase_id].ended
        fact = facts.ResultReported(
            id=earlier.id if earlier else uuid4(), game=game.pk, sides=(first, second)
        )
        if fact != earlier:
            if (earlier or ended) and not writer.role.is_officer:
                raise Refused.outright(
                    "already-reported",
                    "Only the Warmaster can change this game now. Ask for a correction.",
                )
            if earlier or ended:
                writer.require_correction()
            place = writer.place_before(ended.id) if ended and not earlier else None
            writer.write(
                fact,
                f"{'Corrected: ' if earlier else ''}{headline(fact, writer.state.names)}",
                place,
            )
        return writer.commit().of(lambda board: board.games[game.pk])


def headline(fact: facts.ResultReported, names: Mapping[UUID, str]) -> str:
    one, other = sorted(fact.sides, key=lambda side: side.result != "win")
    return f"{names[one.seat]} {'beat' if one.result == 'win' else 'drew with'} {names[other.seat]}"
