"""One game: each side's Force Disposition and secret Upgrades, which are drafts, and its result."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.http import Http404

from dominatus.engine import battles, facts
from dominatus.engine.cards import Disposition, Mission
from dominatus.models import Game, Player, numbers_of
from dominatus.services.ledger import writing
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.ledger import COMMIT, Outcome, Terms, locked
from warledger.facts import Refused, Value
from warledger.rosters import datasheets


class Plan(Value):
    disposition: Disposition | None = None
    attempts_agenda: bool = True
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


def missions_of(game: Game) -> list[Mission | None]:
    plans, missions = plans_of(game), []
    for side, own, theirs in zip(game.sides, plans, plans[::-1], strict=True):
        if side["mission"] or own.disposition is None or theirs.disposition is None:
            missions.append(battles.mission_named(side["mission"]))
        elif own.attempts_agenda and side["alliance"]:
            missions.append(
                battles.agenda_for(
                    own.disposition, theirs.disposition, side["alliance"], game.phase.number
                )
            )
        else:
            missions.append(battles.primary_for(own.disposition, theirs.disposition))
    return missions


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
        game.seat_ids, game.named_sides, plans_of(game), missions_of(game), strict=True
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
def _drafting(actor: Actor, game: Game, seat: UUID) -> Iterator[tuple[Role, dict[str, Any]]]:
    with locked(game.phase.campaign_id) as campaign:
        role = actor.role_in(campaign)
        game.refresh_from_db()
        require_taking_part(role, game)
        if seat not in game.seat_ids:
            raise Refused.outright("sides", "That player is not in this game.", "seat")
        if game.result or game.void:
            raise Refused.outright("already-reported", "This game is over.")
        yield role, game.plans.setdefault(str(seat), {})
        game.save(update_fields=["plans"])


def set_disposition(
    *, actor: Actor, game: Game, seat: UUID, disposition: Disposition, attempts_agenda: bool = True
) -> None:
    """Force Dispositions are shown openly, so either player may type in both."""
    with _drafting(actor, game, seat) as (_, plan):
        plan.update(disposition=disposition, attempts_agenda=attempts_agenda)


def give_upgrades(
    *, actor: Actor, game: Game, seat: UUID, upgrades: Sequence[Mapping[str, Any]]
) -> None:
    """Each has a `card` and a `unit`, and may add `keywords` to those known of the unit."""
    with _drafting(actor, game, seat) as (role, plan):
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
        first, second = (
            facts.Side(
                **told[seat],
                mission=mission.slug if mission else "",
                upgrades=side["upgrades"] or (plan.upgrades if revealed(game) else None) or (),
            )
            for seat, side, plan, mission in zip(
                game.seat_ids, game.sides, plans_of(game), missions_of(game), strict=True
            )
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
