"""Pairing a round, changing it, and games that players arrange for themselves."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied

from dominatus.engine import facts, pairing
from dominatus.models import Game, Phase, Round
from dominatus.projection import Board
from dominatus.services.ledger import Writer, as_warmaster, phase_in, writing
from warledger.campaigns import dice
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms
from warledger.facts import Refused


@dataclass(frozen=True)
class Paired:
    round: Round
    games: list[Game]

    @classmethod
    def on(cls, board: Board, round_id: UUID) -> "Paired":
        games = [
            game for game in board.games.values() if game.round_id == round_id and not game.void
        ]
        return cls(board.rounds[round_id], sorted(games, key=lambda game: game.position))


def _require_under_way(writer: Writer, phase_id: UUID) -> None:
    if phase_in(writer.state, phase_id).ended:
        raise Refused.outright("phase-ended", "That phase has ended.")


def pair(
    *, actor: Actor, phase: Phase, within_groups: bool = False, terms: Terms = COMMIT
) -> Outcome[Paired]:
    with as_warmaster(actor, phase.campaign_id, terms) as writer:
        _require_under_way(writer, phase.pk)
        gone = set(writer.campaign.seats.filter(removed=True).values_list("pk", flat=True))
        present = [
            one for one in pairing.entrants(writer.state, within_groups) if one.seat not in gone
        ]
        games, byes = pairing.pair(dice.in_any_order(present))
        if not games:
            raise Refused.outright(
                "nobody-to-pair", "A round needs players from two different Alliances."
            )
        paired = facts.RoundPaired(id=uuid4(), phase=phase.pk, byes=tuple(byes))
        number = sum(len(one.rounds) for one in writer.state.phases.values()) + 1
        writer.write(paired, f"Round {number} was paired")
        for table, seats in enumerate(games, 1):
            writer.write(
                facts.GamePaired(
                    id=uuid4(), phase=phase.pk, round=paired.id, table=table, seats=seats
                )
            )
        return writer.commit().of(lambda board: Paired.on(board, paired.id))


def swap(
    *, actor: Actor, round: Round, seats: tuple[UUID, UUID], terms: Terms = COMMIT
) -> Outcome[Paired]:
    """Two players change places. One who is not in the round takes the other's."""
    with as_warmaster(actor, round.phase.campaign_id, terms) as writer:
        state, other = writer.state, dict(zip(seats, seats[::-1], strict=True))
        games = [
            g
            for g in state.games.values()
            if g.paired.round == round.pk and other.keys() & g.paired.seats
        ]
        if len(other) < 2 or not games or not other.keys() <= state.players.keys():
            raise Refused.outright(
                "sides", "Name two players, at least one of them in a game of this round."
            )
        if any(game.result for game in games):
            raise Refused.outright("already-reported", "A game with a result keeps its players.")
        paired = next(one for one in writer.live(facts.RoundPaired) if one.id == round.pk)
        byes = tuple(other.get(seat, seat) for seat in paired.byes)
        writer.write(
            paired.model_copy(update={"byes": byes}),
            f"{round}: {' and '.join(map(state.name, seats))} changed places",
        )
        for game in games:
            swapped = tuple(other.get(seat, seat) for seat in game.paired.seats)
            # Written anew at the end, since a player may have enlisted after the pairing.
            writer.write(game.paired.model_copy(update={"seats": swapped}), place=writer.end)
        return writer.commit().of(lambda board: Paired.on(board, round.pk))


def arrange(
    *, actor: Actor, phase: Phase, seats: tuple[UUID, UUID], terms: Terms = COMMIT
) -> Outcome[Game]:
    """One game outside the rounds. In a phase that has ended, it is a forgotten one."""
    with writing(actor, phase.campaign_id, terms) as writer:
        state, role = writer.state, writer.role
        if not role.is_officer and not (
            state.set_up and state.set_up.players_arrange and any(map(role.holds, seats))
        ):
            raise PermissionDenied("The Warmaster arranges that game.")
        if not set(seats) <= state.players.keys():
            raise Refused.outright("two-players", "A game needs two players with Alliances.")
        if ended := phase_in(state, phase.pk).ended:
            writer.require_correction()
        fact = facts.GamePaired(id=uuid4(), phase=phase.pk, seats=seats)
        for game in state.games.values():
            # Two players who each arrange their game mean the same one.
            if (
                game.paired.phase == phase.pk
                and not game.result
                and set(game.paired.seats) == set(seats)
            ):
                return writer.commit().of(lambda board: board.games[game.paired.id])  # noqa: B023
        summary = f"{' and '.join(map(state.name, seats))} arranged a game"
        writer.write(fact, summary, writer.place_before(ended.id) if ended else None)
        return writer.commit().of(lambda board: board.games[fact.id])
