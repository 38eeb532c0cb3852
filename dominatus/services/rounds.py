"""Pairing a round, changing it, and games that are arranged outside the rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import PermissionDenied

from dominatus.engine import facts, pairing, state
from dominatus.models import Game, Phase, Round
from dominatus.projection import DominatusProjection
from dominatus.services import drafts
from dominatus.services.ledger import (
    Writer,
    as_warmaster,
    notify,
    phase_or_404,
    place_within,
    writing,
)
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.event_day.services import check_ins
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


@dataclass(frozen=True)
class PairedRound:
    round: Round
    games: list[Game]
    # The seats that were left out as it was paired. This is not stored.
    not_checked_in: Sequence[UUID] = ()

    @classmethod
    def among(cls, rows: DominatusProjection, round_id: UUID) -> "PairedRound":
        games = [
            game for game in rows.games.values() if game.round_id == round_id and not game.void
        ]
        return cls(rows.rounds[round_id], sorted(games, key=lambda game: game.position))


def pair(
    *,
    actor: Actor,
    phase: Phase,
    within_groups: bool = False,
    checked_in_only: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[PairedRound]:
    with as_warmaster(actor, phase.campaign_id, options) as writer:
        folded = phase_or_404(writer.state, phase.pk)
        if folded.ended:
            raise Refused.outright("phase-ended", "That phase has ended.")
        objections = list(pairing.objections_to_a_round(writer.state, folded))
        if objections and not options.override:
            raise Refused(objections)
        entrants = pairing.entrants(writer.state, within_groups)
        left_out = _not_checked_in(phase.campaign, entrants) if checked_in_only else []
        entrants = [entrant for entrant in entrants if entrant.seat not in left_out]
        games, byes = pairing.pair(_shuffled(writer, phase.pk, entrants))
        if not games:
            message = "A round needs players from two different Alliances."
            if left_out:
                message += " Too few have checked in today."
            raise Refused.outright("nobody-to-pair", message)

        paired = facts.RoundPaired(id=uuid4(), phase=phase.pk, byes=tuple(byes))
        writer.write(paired, f"Round {len(writer.state.rounds) + 1} was paired")
        for table, seats in enumerate(games, 1):
            game = facts.GamePaired(
                id=uuid4(), phase=phase.pk, round=paired.id, table=table, seats=seats
            )
            writer.write(game)
        result = _commit(writer, paired.id)
        return result.map(lambda shown: replace(shown, not_checked_in=left_out))


def _not_checked_in(campaign: Campaign, entrants: Sequence[pairing.Entrant]) -> list[UUID]:
    entered = {entrant.seat for entrant in entrants}
    return [seat.pk for seat in check_ins.attendance(campaign).missing if seat.pk in entered]


def _shuffled(
    writer: Writer, phase_id: UUID, entrants: Sequence[pairing.Entrant]
) -> list[pairing.Entrant]:
    """An order that holds until the next round is paired, so that a preview shows the real one."""
    versions = writer.versions.values()
    rounds_ever_paired = sum(isinstance(version.fact, facts.RoundPaired) for version in versions)

    def lot(entrant: pairing.Entrant) -> UUID:
        return uuid5(phase_id, f"{rounds_ever_paired} {entrant.seat}")

    return sorted(entrants, key=lot)


def _commit(writer: Writer, round_id: UUID) -> WriteResult[PairedRound]:
    result = writer.commit().map(lambda rows: PairedRound.among(rows, round_id))
    games = [str(game) for game in result.row.games]
    byes = [writer.state.name(UUID(seat)) for seat in result.row.round.byes]
    return result.showing(*games, byes)


def swap(
    *, actor: Actor, round: Round, seats: tuple[UUID, UUID], options: WriteOptions = COMMIT
) -> WriteResult[PairedRound]:
    """Two players exchange their games or byes. One of them need not be in the round."""
    with as_warmaster(actor, round.phase.campaign_id, options) as writer:
        games = _games_to_swap(writer.state, round.pk, seats)
        phase = phase_or_404(writer.state, round.phase_id)
        paired = _round_in(phase, round.pk)
        summary = f"{round}: {writer.state.names_of(seats)} changed places"
        writer.write(paired.model_copy(update={"byes": _swapped(paired.byes, seats)}), summary)

        # The games move to the end of the phase, because a substitute may have enlisted late.
        _enlist_in_time(writer, phase, seats)
        place = place_within(writer, phase)
        for game in games:
            swapped = game.paired.model_copy(update={"seats": _swapped(game.paired.seats, seats)})
            writer.write(swapped, place=place)
        # A real write checks this as it follows up, but a dry run does not get that far.
        drafts.require_blank_sheets(writer, writer.state_after())
        return _commit(writer, round.pk)


def _games_to_swap(
    folded: state.Dominatus, round_id: UUID, seats: tuple[UUID, UUID]
) -> list[state.Game]:
    players = set(seats)
    games = [
        game
        for game in folded.games.values()
        if game.paired.round == round_id and players.intersection(game.paired.seats)
    ]
    if len(players) < 2 or not games or not players <= folded.players.keys():
        message = "Name two players, at least one of them in a game of this round."
        raise Refused.outright("sides", message)
    if any(game.result for game in games):
        raise Refused.outright(
            "already-reported", "That game has a result, so its players cannot be swapped."
        )
    return games


def _swapped(seats: Sequence[UUID], swapping: tuple[UUID, UUID]) -> tuple[UUID, ...]:
    first, second = swapping
    replacements = {first: second, second: first}
    return tuple(replacements.get(seat, seat) for seat in seats)


def _round_in(phase: state.Phase, round_id: UUID) -> facts.RoundPaired:
    return next(paired for paired in phase.rounds if paired.id == round_id)


def _enlist_in_time(writer: Writer, phase: state.Phase, seats: Sequence[UUID]) -> None:
    """A player who was given an Alliance only after a phase ended can still have played in it."""
    if phase.ended is None:
        return
    at_the_end = writer.state_before_fact(phase.ended.id)
    for seat in seats:
        enlisted = writer.state.players[seat].enlisted
        at_that_time = at_the_end.players.get(seat)
        if enlisted.alliance and not (at_that_time and at_that_time.alliance):
            backdated = enlisted.model_copy(update={"id": uuid4()})
            writer.write(backdated, place=place_within(writer, phase))


def hand_over_byes(writer: Writer) -> None:
    """A player who is restored to a game gives up their bye, to whoever they displace."""
    before = writer.state
    games = writer.state_after().games.values()
    restored = [game.paired for game in games if game.paired.id in writer.staged]
    for game in restored:
        if game.round is None:
            continue
        paired = _round_in(before.phases[game.phase], game.round)
        old_seats = before.games[game.id].paired.seats if game.id in before.games else ()
        displaced = [seat for seat in old_seats if seat not in game.seats]
        other_byes = [seat for seat in paired.byes if seat not in game.seats]
        given_up = len(paired.byes) - len(other_byes)
        if given_up:
            writer.write(paired.model_copy(update={"byes": (*other_byes, *displaced[:given_up])}))


def arrange(
    *, actor: Actor, phase: Phase, seats: tuple[UUID, UUID], options: WriteOptions = COMMIT
) -> WriteResult[Game]:
    """One game outside the rounds. In a phase that has ended, it is a forgotten one."""
    with writing(actor, phase.campaign_id, options) as writer:
        is_own_game = any(writer.role.holds(seat) for seat in seats)
        if not (writer.role.is_officer or (writer.state.players_arrange and is_own_game)):
            raise PermissionDenied("Only the Warmaster can arrange that game.")
        if not set(seats) <= writer.state.players.keys():
            raise Refused.outright("two-players", "A game needs two players with Alliances.")
        folded = phase_or_404(writer.state, phase.pk)
        if folded.ended:
            writer.require_correction()
        # When both players arrange their game, they mean the same one.
        game_id = _unplayed_game(writer.state, folded, seats) or _new_game(writer, folded, seats)
        return writer.commit().map(lambda rows: rows.games[game_id])


def _unplayed_game(
    folded: state.Dominatus, phase: state.Phase, seats: tuple[UUID, UUID]
) -> UUID | None:
    for game in folded.games_of(phase):
        if not game.result and set(game.paired.seats) == set(seats):
            return game.paired.id
    return None


def _new_game(writer: Writer, phase: state.Phase, seats: tuple[UUID, UUID]) -> UUID:
    _enlist_in_time(writer, phase, seats)
    fact = facts.GamePaired(id=uuid4(), phase=phase.begun.id, seats=seats)
    summary = f"{writer.state.names_of(seats)} arranged a game"
    writer.write(fact, summary, place_within(writer, phase))
    if not writer.role.is_officer:
        # The fold's refusals, such as pairing allies, are given first.
        writer.check()
        if objections := list(pairing.objections_to_arranging(writer.state, phase, seats)):
            raise Refused(objections)
    return fact.id


def call_off(*, actor: Actor, game: Game, options: WriteOptions = COMMIT) -> WriteResult[Game]:
    """Void a game that has no result. A player whose opponent is away has a bye instead."""
    with as_warmaster(actor, game.phase.campaign_id, options) as writer:
        folded = writer.state.games.get(game.pk)
        if folded is None:
            raise Refused.outright("already-void", "This game has already been called off.")
        if folded.result:
            raise Refused.outright(
                "already-reported", "This game has a result. Void the result first."
            )
        summary = f"Called off: {game}"
        present = [seat for seat in folded.paired.seats if seat not in writer.state.away]
        paired = phase_or_404(writer.state, game.phase_id).round(folded.paired.round)
        if paired and len(present) == 1:
            writer.write(paired.model_copy(update={"byes": (*paired.byes, *present)}))
            summary += f". {writer.state.names_of(present)} has a bye"
        writer.void(game.pk, summary)
        result = writer.commit()
        notify(writer, folded.paired.seats, f"{summary}.")
        return result.map(lambda rows: rows.games[game.pk])
