from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID, uuid4

from dominatus.engine import facts, missions, state
from dominatus.engine.cards import Agenda, Mission
from dominatus.models import Game
from dominatus.services.games import obstacle, require_taking_part
from dominatus.services.ledger import Writer, notify, place_within, writing
from dominatus.services.plans import setup_of
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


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
