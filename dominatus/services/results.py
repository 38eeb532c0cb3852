"""Filing a game's result, and correcting it."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID, uuid4

from dominatus.engine import facts, missions, state
from dominatus.engine.cards import Agenda, Mission
from dominatus.models import Game
from dominatus.services import games, plans
from dominatus.services.ledger import Writer, notify, place_within, writing
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


def report(
    *, actor: Actor, game: Game, sides: Sequence[Mapping[str, Any]], options: WriteOptions = COMMIT
) -> WriteResult[Game]:
    """Enter a result, or as the Warmaster correct one. The same result again changes nothing.

    Each side has the fields of `facts.Side`, less those that come from the game's plans. It may
    add `attempts_agenda`, to mend what was chosen before the battle.
    """
    with writing(actor, game.phase.campaign_id, options) as writer:
        game.refresh_from_db()
        games.require_taking_part(writer.role, game)
        folded = writer.state.games.get(game.pk)
        if folded is None:
            raise Refused.outright("no-such-game", "This game has been called off.")
        earlier = folded.result
        fact = facts.ResultReported(
            id=earlier.id if earlier else uuid4(), game=game.pk, sides=_sides(game, sides)
        )
        is_news = fact != earlier
        if is_news:
            _require_may_file(writer, game)
            _write(writer, folded, fact)
        result = writer.commit().map(lambda rows: rows.games[game.pk])
        if is_news and (earlier or not writer.role.is_officer):
            _notify_players(writer, result.row, "corrected" if earlier else "filed")
        return result.showing(fact.model_dump())


def headline(fact: facts.ResultReported, names: Mapping[UUID, str]) -> str:
    first, second = fact.winner_first
    verb = "beat" if first.result == "win" else "drew with"
    return f"{names[first.seat]} {verb} {names[second.seat]}"


def _sides(game: Game, inputs: Sequence[Mapping[str, Any]]) -> list[facts.Side]:
    by_seat = {side["seat"]: dict(side) for side in inputs}
    if len(inputs) != len(by_seat) or by_seat.keys() != set(game.seat_ids):
        message = "Give a result for each of the game’s two players."
        raise Refused.outright("sides", message, "sides")
    setup = plans.setup_of(game)
    sides = []
    for index, seat in enumerate(game.seat_ids):
        fields = by_seat[seat]
        mission = _mission_played(setup, index, fields.pop("attempts_agenda", None))
        mission_id = mission.id if mission else ""
        sides.append(facts.Side(**fields, mission=mission_id, upgrades=setup.sides[index].upgrades))
    return sides


def _mission_played(
    setup: missions.Setup, index: int, attempts_agenda: bool | None
) -> Mission | None:
    planned = setup.missions[index]
    if attempts_agenda is None or attempts_agenda == isinstance(planned, Agenda):
        return planned
    sides = list(setup.sides)
    sides[index] = sides[index].model_copy(update={"attempts_agenda": attempts_agenda})
    return missions.Setup(sides=sides, phase=setup.phase).missions[index]


def _require_may_file(writer: Writer, game: Game) -> None:
    if writer.role.is_officer:
        if game.result or game.phase.ending:
            writer.require_correction()
    elif game.result:
        message = f"The result is already in: {game.verdict}. Ask for a correction to change it."
        raise Refused.outright("already-reported", message)
    elif obstacle := games.obstacle(writer.role, game):
        raise Refused.outright("already-reported" if game.phase.ending else "player-away", obstacle)


def _write(writer: Writer, game: state.Game, fact: facts.ResultReported) -> None:
    summary = headline(fact, writer.state.names)
    if game.result:
        writer.write(fact, f"Corrected: {summary}")
        return
    place = place_within(writer, writer.state.phases[game.paired.phase])
    # A stored pairing can stand after its phase's ending. It moves, so that its result follows it.
    if writer.versions[game.paired.id].place > place:
        writer.write(game.paired, place=place)
    writer.write(fact, summary, place)


def _notify_players(writer: Writer, game: Game, verb: str) -> None:
    """One player's report counts at once, so the other is shown all of it."""
    cards = [f"{side['agenda_achieved']} for {side['name']}" for side in game.named_sides]
    news = (
        f"{writer.role.seat} {verb} your result: {game.verdict}. "
        f"Agenda Achieved: {', '.join(cards)}. If that is wrong, ask for a correction."
    )
    notify(writer, game.seat_ids, news)
