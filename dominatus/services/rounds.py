"""Pairing a round, changing it, and games that players arrange for themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import PermissionDenied

from dominatus.engine import facts, pairing
from dominatus.models import Game, Phase, Round
from dominatus.projection import DominatusProjection
from dominatus.services import drafts
from dominatus.services.ledger import Writer, as_warmaster, notify, phase_in, place_within, writing
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


@dataclass(frozen=True)
class PairedRound:
    round: Round
    games: list[Game]

    @classmethod
    def on(cls, board: DominatusProjection, round_id: UUID) -> "PairedRound":
        games = [
            game for game in board.games.values() if game.round_id == round_id and not game.void
        ]
        return cls(board.rounds[round_id], sorted(games, key=lambda game: game.position))


def pair(
    *, actor: Actor, phase: Phase, within_groups: bool = False, options: WriteOptions = COMMIT
) -> WriteResult[PairedRound]:
    with as_warmaster(actor, phase.campaign_id, options) as writer:
        state = writer.state
        now = phase_in(state, phase.pk)
        if now.ended:
            raise Refused.outright("phase-ended", "That phase has ended.")
        objections = list(pairing.objections_to_a_round(state, now))
        if objections and not options.override:
            raise Refused(objections)
        entrants = pairing.entrants(state, within_groups)
        games, byes = pairing.pair(_shuffled(writer, phase.pk, entrants))
        if not games:
            raise Refused.outright(
                "nobody-to-pair", "A round needs players from two different Alliances."
            )
        paired = facts.RoundPaired(id=uuid4(), phase=phase.pk, byes=tuple(byes))
        number = sum(len(one.rounds) for one in state.phases.values()) + 1
        writer.write(paired, f"Round {number} was paired")
        for table, seats in enumerate(games, 1):
            writer.write(
                facts.GamePaired(
                    id=uuid4(), phase=phase.pk, round=paired.id, table=table, seats=seats
                )
            )
        return _commit(writer, paired.id)


def _shuffled(
    writer: Writer, phase_id: UUID, entrants: Sequence[pairing.Entrant]
) -> list[pairing.Entrant]:
    """An order that holds until the next round is paired, so that a preview shows the real one."""
    earlier = sum(isinstance(one.fact, facts.RoundPaired) for one in writer.versions.values())
    return sorted(entrants, key=lambda one: uuid5(phase_id, f"{earlier} {one.seat}"))


def _commit(writer: Writer, round_id: UUID) -> WriteResult[PairedRound]:
    outcome = writer.commit().map(lambda board: PairedRound.on(board, round_id))
    byes = [writer.state.name(UUID(seat)) for seat in outcome.row.round.byes]
    return outcome.showing(*map(str, outcome.row.games), byes)


def swap(
    *, actor: Actor, round: Round, seats: tuple[UUID, UUID], options: WriteOptions = COMMIT
) -> WriteResult[PairedRound]:
    """Two players change places. One who is not in the round takes the other's."""
    with as_warmaster(actor, round.phase.campaign_id, options) as writer:
        state = writer.state
        other = dict(zip(seats, seats[::-1], strict=True))
        games = [
            game
            for game in state.games.values()
            if game.paired.round == round.pk and other.keys() & game.paired.seats
        ]
        if len(other) < 2 or not games or not other.keys() <= state.players.keys():
            raise Refused.outright(
                "sides", "Name two players, at least one of them in a game of this round."
            )
        if any(game.result for game in games):
            raise Refused.outright("already-reported", "A game with a result keeps its players.")

        phase = phase_in(state, round.phase_id)
        paired = next(one for one in phase.rounds if one.id == round.pk)
        byes = tuple(other.get(seat, seat) for seat in paired.byes)
        writer.write(
            paired.model_copy(update={"byes": byes}),
            f"{round}: {' and '.join(map(state.name, seats))} changed places",
        )
        _enlist_in_time(writer, round.phase, seats)
        # Written anew, since a player may have enlisted after the pairing.
        place = place_within(writer, phase)
        for game in games:
            swapped = tuple(other.get(seat, seat) for seat in game.paired.seats)
            writer.write(game.paired.model_copy(update={"seats": swapped}), place=place)
        # The write itself checks this, but a dry run stops short of that.
        drafts.require_blank_sheets(writer, writer.state_after())
        return _commit(writer, round.pk)


def _enlist_in_time(writer: Writer, phase: Phase, seats: Sequence[UUID]) -> None:
    """Someone who was seated only after a phase had ended can still have played in it."""
    now = phase_in(writer.state, phase.pk)
    if now.ended is None:
        return
    then = writer.state_before_fact(now.ended.id)
    for seat in seats:
        enlisted = writer.state.players[seat].enlisted
        if enlisted.alliance and not then.player(seat).alliance:
            in_time = enlisted.model_copy(update={"id": uuid4()})
            writer.write(in_time, place=place_within(writer, now))


def hand_over_byes(writer: Writer) -> None:
    """Someone who is restored to a game gives up their bye, to whoever they displace."""
    before = writer.state.games
    restored = [
        game.paired for pk, game in writer.state_after().games.items() if pk in writer.staged
    ]
    for game in restored:
        if game.round is None:
            continue
        paired = next(one for one in writer.state.phases[game.phase].rounds if one.id == game.round)
        were = before[game.id].paired.seats if game.id in before else ()
        displaced = [seat for seat in were if seat not in game.seats]
        others = [seat for seat in paired.byes if seat not in game.seats]
        if given_up := len(paired.byes) - len(others):
            writer.write(paired.model_copy(update={"byes": (*others, *displaced[:given_up])}))


def arrange(
    *, actor: Actor, phase: Phase, seats: tuple[UUID, UUID], options: WriteOptions = COMMIT
) -> WriteResult[Game]:
    """One game outside the rounds. In a phase that has ended, it is a forgotten one."""
    with writing(actor, phase.campaign_id, options) as writer:
        state, role = writer.state, writer.role
        if not role.is_officer and not (
            state.set_up and state.set_up.players_arrange and any(map(role.holds, seats))
        ):
            raise PermissionDenied("The Warmaster arranges that game.")
        if not set(seats) <= state.players.keys():
            raise Refused.outright("two-players", "A game needs two players with Alliances.")
        now = phase_in(state, phase.pk)
        if now.ended:
            writer.require_correction()
        # Two players who each arrange their game mean the same one.
        for game in state.games_of(now):
            if not game.result and set(game.paired.seats) == set(seats):
                return writer.commit().map(lambda board: board.games[game.paired.id])  # noqa: B023
        _enlist_in_time(writer, phase, seats)
        fact = facts.GamePaired(id=uuid4(), phase=phase.pk, seats=seats)
        summary = f"{' and '.join(map(state.name, seats))} arranged a game"
        writer.write(fact, summary, place_within(writer, now))
        if not role.is_officer:
            writer.check()
            if objections := list(pairing.objections_to_arranging(state, now, seats)):
                raise Refused(objections)
        return writer.commit().map(lambda board: board.games[fact.id])


def call_off(*, actor: Actor, game: Game, options: WriteOptions = COMMIT) -> WriteResult[Game]:
    """Void a game that has no result. Someone whose opponent is away has a bye in its place."""
    with as_warmaster(actor, game.phase.campaign_id, options) as writer:
        state = writer.state
        if (found := state.games.get(game.pk)) is None:
            raise Refused.outright("already-void", "This game has already been called off.")
        if found.result:
            raise Refused.outright("already-reported", "This game has a result. Void that first.")
        summary = f"Called off: {game}"
        present = [seat for seat in found.paired.seats if seat not in state.away]
        rounds = phase_in(state, game.phase_id).rounds
        paired = next((one for one in rounds if one.id == found.paired.round), None)
        if paired and len(present) == 1:
            writer.write(paired.model_copy(update={"byes": (*paired.byes, *present)}))
            summary += f". {state.name(present[0])} has a bye"
        writer.void(game.pk, summary)
        outcome = writer.commit()
        notify(writer, found.paired.seats, f"{summary}.")
        return outcome.map(lambda board: board.games[game.pk])
