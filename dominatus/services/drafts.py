"""Keeps a game's drafts, its plans and score sheet, in step with the ledger."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import F

from dominatus.engine import facts
from dominatus.engine.state import Dominatus
from dominatus.models import Game, ScoreSheet
from dominatus.services import plans, results
from dominatus.services.ledger import Writer, notify
from warledger.core.facts import Problem, Refused


def follow(writer: Writer, state: Dominatus) -> None:
    """Runs after any write, so that an undo or a restore has the same effects as the original."""
    require_blank_sheets(writer, state)
    before = writer.state
    for game_id, game in state.games.items():
        if (was := before.games.get(game_id)) is None:
            continue
        if was.paired.seats != game.paired.seats:
            _start_afresh(game_id, game.paired.seats)
        elif was.result and was.result.id in writer.staged:
            sheet = ScoreSheet.objects.filter(pk=game_id, contested=True)
            if sheet.update(contested=False) and game.result == was.result:
                headline = results.headline(was.result, state.names)
                notify(writer, game.paired.seats, f"Despite the late taps, it stands: {headline}.")
    for seat, player in before.players.items():
        held = state.players[seat].cards if seat in state.players else []
        if lost := set(player.cards) - set(held):
            _withdraw(state, seat, lost, by_the_warmaster=writer.role.is_officer)


def require_blank_sheets(writer: Writer, state: Dominatus) -> None:
    """A change of players wipes a game's score sheet, so the Warmaster has to insist."""
    swapped = [
        game_id
        for game_id, was in writer.state.games.items()
        if game_id in state.games and state.games[game_id].paired.seats != was.paired.seats
    ]
    if writer.options.override or not swapped:
        return
    sheets = ScoreSheet.objects.filter(pk__in=swapped).select_related("game__first", "game__second")
    if scored := [sheet.game for sheet in sheets if sheet.marks]:
        raise Refused(
            Problem("sheet-in-use", f"{game} has begun scoring. A swap wipes that score sheet.")
            for game in scored
        )


def _start_afresh(game_id: UUID, seats: Sequence[UUID]) -> None:
    """A newcomer inherits nothing: not the other's VP, and not their plans."""
    game = Game.objects.get(pk=game_id)
    game.plans = {seat: plan for seat, plan in game.plans.items() if UUID(seat) in seats}
    game.save(update_fields=["plans"])
    ScoreSheet.objects.filter(pk=game_id).update(marks={}, revision=F("revision") + 1)


def _withdraw(state: Dominatus, seat: UUID, cards: set[str], by_the_warmaster: bool) -> None:
    """Take cards out of the games that a player has still to play, and ask them again."""
    if state.phase is None or state.phase.ended:
        return
    to_play = [
        game.paired.id
        for game in state.games_of(state.phase)
        if seat in game.paired.seats and not game.result
    ]
    for game in Game.objects.filter(pk__in=to_play):
        plan = game.plans.get(str(seat), {})
        given = [facts.Given.model_validate(one) for one in plan.get("upgrades", ())]
        if withdrawn := [one.card for one in given if one.card in cards]:
            plan["upgrades"] = [o.model_dump(mode="json") for o in given if o.card not in cards]
            # Giving up a card must not be a way to declare again after seeing the opponent's.
            if by_the_warmaster or not plans.revealed(game):
                plan["withdrawn"] = [*plan.get("withdrawn", ()), *withdrawn]
            game.save(update_fields=["plans"])
