"""One game: its mission and each side's secret Upgrades, which are drafts, and its result."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import PermissionDenied
from django.db.models import F

from dominatus.engine import battles, facts, missions, state
from dominatus.engine.cards import Agenda, Disposition, Mission
from dominatus.models import Game, Player, ScoreSheet, numbers_of
from dominatus.services.ledger import Writer, notify, place_within, writing
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.core.facts import Refused, Value
from warledger.core.names import name_key
from warledger.ledger import dice
from warledger.ledger.locks import locked
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


class Plan(Value):
    disposition: Disposition | None = None
    attempts_agenda: bool = True
    primary: str = ""
    # None until they are declared, even as none at all.
    upgrades: tuple[facts.Given, ...] | None = None
    # Declared cards that have since left the hand, until their player declares again.
    withdrawn: tuple[str, ...] = ()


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
    declares_again: bool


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
                attempts_agenda=isinstance(mission, Agenda) if mission else plan.attempts_agenda,
                mission=mission,
                declared=plan.upgrades is not None and not plan.withdrawn,
                declares_again=bool(plan.withdrawn) and not game.result,
                secret=secret,
                upgrades=() if secret else given,
            )
        )
    return found


def may_declare(role: Role, game: Game, side: Standing) -> bool:
    if game.result or obstacle(role, game) or not role.may_change(side.seat):
        return False
    if side.secret:
        return not (side.declared or side.declares_again)
    return role.is_officer or side.declares_again or not revealed(game)


def require_taking_part(role: Role, game: Game) -> None:
    if not any(map(role.acts_for, game.seat_ids)):
        raise PermissionDenied("Only the game’s players or the Warmaster can do that.")


def obstacle(role: Role, game: Game) -> str:
    """Why this reader cannot file the game's result, if they cannot."""
    if role.is_officer or game.result:
        return ""
    if game.phase.ending:
        return f"{game.phase} has ended, so only the Warmaster can enter this game now."
    for seat in (game.first, game.second):
        if seat.removed:
            return f"{seat} has left, so the Warmaster enters this game or calls it off."
    return ""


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
        kept = (game.battlefield or {}) | {"twist": setup.twist.id if setup.twist else ""}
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
        if revealed(game) and not (role.is_officer or plan.get("withdrawn")):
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
            battles.upgrade_problems(given, [card.id for card in player.upgrades], most)
        ):
            raise Refused(problems)
        plan["upgrades"] = [one.model_dump(mode="json") for one in given]
        plan.pop("withdrawn", None)


def keywords_of(player: Player, unit: str, more: Sequence[str]) -> tuple[str, ...]:
    """From the player's list, else from a datasheet. Any other unit is taken to be a CHARACTER."""
    listed = (one["keywords"] for one in player.units if name_key(one["name"]) == name_key(unit))
    known = next(listed, None)
    if known is None:
        sheet = datasheets.find(unit, player.faction)
        known = sheet.keywords if sheet else ["CHARACTER"]
    return tuple(dict.fromkeys([*known, *(keyword.upper() for keyword in more)]))


def report(
    *, actor: Actor, game: Game, sides: Sequence[Mapping[str, Any]], options: WriteOptions = COMMIT
) -> WriteResult[Game]:
    """Enter a result, or as the Warmaster correct one. A late one goes before its phase's end.

    A side may add `attempts_agenda`, to mend what was chosen before the battle.
    """
    with writing(actor, game.phase.campaign_id, options) as writer:
        game.refresh_from_db()
        require_taking_part(writer.role, game)
        if (played := writer.state.games.get(game.pk)) is None:
            raise Refused.outright("no-such-game", "This game has been called off.")
        earlier = played.result
        fact = facts.ResultReported(
            id=earlier.id if earlier else uuid4(), game=game.pk, sides=_sides(game, sides)
        )
        if fact != earlier:
            _require_may_file(writer, game)
            summary = headline(fact, writer.state.names)
            if earlier:
                writer.write(fact, f"Corrected: {summary}")
            else:
                writer.write(fact, summary, _place_of_result(writer, played))
        outcome = writer.commit().map(lambda board: board.games[game.pk])
        if fact != earlier and (earlier or not writer.role.is_officer):
            notify(writer, game.seat_ids, _news(writer, outcome.row, corrected=bool(earlier)))
        return outcome.showing(fact.model_dump())


def _news(writer: Writer, game: Game, corrected: bool) -> str:
    """One player's report counts at once, so the other is shown all of it."""
    cards = [f"{side['agenda_achieved']} for {side['name']}" for side in game.named_sides]
    return (
        f"{writer.role.seat} {'corrected' if corrected else 'filed'} your result: {game.verdict}. "
        f"Agenda Achieved: {', '.join(cards)}. If that is wrong, ask for a correction."
    )


def _sides(game: Game, given: Sequence[Mapping[str, Any]]) -> tuple[facts.Side, facts.Side]:
    by_seat = {side["seat"]: dict(side) for side in given}
    if len(given) != len(by_seat) or by_seat.keys() != set(game.seat_ids):
        message = "Give a result for each of the game’s two players."
        raise Refused.outright("sides", message, "sides")
    setup = setup_of(game)
    sides = []
    for number, seat in enumerate(game.seat_ids):
        told = by_seat[seat]
        mission = _mission_played(setup, number, told.pop("attempts_agenda", None))
        upgrades = setup.sides[number].upgrades
        sides.append(facts.Side(**told, mission=mission.id if mission else "", upgrades=upgrades))
    return sides[0], sides[1]


def _mission_played(setup: missions.Setup, number: int, attempts: bool | None) -> Mission | None:
    mission = setup.missions[number]
    if attempts is None or attempts == isinstance(mission, Agenda):
        return mission
    sides = list(setup.sides)
    sides[number] = sides[number].model_copy(update={"attempts_agenda": attempts})
    return missions.Setup(sides=sides, phase=setup.phase).missions[number]


def _require_may_file(writer: Writer, game: Game) -> None:
    if writer.role.is_officer:
        if game.result or game.phase.ending:
            writer.require_correction()
    elif game.result:
        message = f"The result is already in: {game.verdict}. Ask for a correction to change it."
        raise Refused.outright("already-reported", message)
    elif message := obstacle(writer.role, game):
        raise Refused.outright("already-reported" if game.phase.ending else "player-away", message)


def _place_of_result(writer: Writer, game: state.Game) -> float:
    place = place_within(writer, writer.state.phases[game.paired.phase])
    # The first release wrote a late swap after its phase's ending, where no result can follow it.
    if writer.versions[game.paired.id].place > place:
        writer.write(game.paired, place=place)
    return place


def headline(fact: facts.ResultReported, names: Mapping[UUID, str]) -> str:
    one, other = sorted(fact.sides, key=lambda side: side.result != "win")
    return f"{names[one.seat]} {'beat' if one.result == 'win' else 'drew with'} {names[other.seat]}"
