"""Keeps a game's drafts, which are its plans and its score sheet, in step with the ledger."""

from uuid import UUID

from django.db.models import F

from dominatus.engine import facts
from dominatus.engine.state import Dominatus
from dominatus.models import Game, ScoreSheet
from dominatus.services import plans, results
from dominatus.services.ledger import Writer, notify
from warledger.core.facts import Problem, Refused


def keep_in_step(writer: Writer, after: Dominatus) -> None:
    """Runs after every write, so that an undo or a restore has the same effects as the original."""
    before = writer.state
    require_blank_sheets(writer, after)

    swapped = _games_with_new_players(before, after)
    for game_id in swapped:
        _clear_drafts(game_id, after.games[game_id].paired.seats)

    for game_id, game in before.games.items():
        has_same_players = game_id in after.games and game_id not in swapped
        if has_same_players and game.result and game.result.id in writer.staged:
            _settle_late_taps(writer, game.result, after)

    for seat, player in before.players.items():
        still_held = after.players[seat].cards if seat in after.players else []
        if lost := set(player.cards) - set(still_held):
            _withdraw(after, seat, lost, by_the_warmaster=writer.role.is_officer)


def require_blank_sheets(writer: Writer, after: Dominatus) -> None:
    """A change of players wipes a game's score sheet, so the Warmaster has to insist."""
    swapped = _games_with_new_players(writer.state, after)
    if writer.options.override or not swapped:
        return
    sheets = ScoreSheet.objects.filter(pk__in=swapped).select_related("game__first", "game__second")
    problems = [
        Problem("sheet-in-use", f"{sheet.game} has begun scoring. A swap wipes that score sheet.")
        for sheet in sheets
        if sheet.marks
    ]
    if problems:
        raise Refused(problems)


def _games_with_new_players(before: Dominatus, after: Dominatus) -> list[UUID]:
    return [
        game_id
        for game_id, game in before.games.items()
        if game_id in after.games and after.games[game_id].paired.seats != game.paired.seats
    ]


def _clear_drafts(game_id: UUID, seats: tuple[UUID, UUID]) -> None:
    """A substitute inherits neither the VP nor the plan of the player whom they replace."""
    game = Game.objects.get(pk=game_id)
    game.plans = {seat: plan for seat, plan in game.plans.items() if UUID(seat) in seats}
    game.save(update_fields=["plans"])
    ScoreSheet.objects.filter(pk=game_id).update(marks={}, revision=F("revision") + 1)


def _settle_late_taps(writer: Writer, earlier: facts.ResultReported, after: Dominatus) -> None:
    """Any new version of a result settles a contested sheet, even one that changes nothing."""
    game = after.games[earlier.game]
    contested = ScoreSheet.objects.filter(pk=earlier.game, contested=True)
    was_contested = contested.update(contested=False)
    if was_contested and game.result == earlier:
        headline = results.headline(earlier, after.names)
        notify(
            writer,
            game.paired.seats,
            f"The result is kept despite the late score changes: {headline}.",
        )


def _withdraw(state: Dominatus, seat: UUID, cards: set[str], by_the_warmaster: bool) -> None:
    """Take cards out of the games that a player has still to play, and have them declare again."""
    if state.phase is None or state.phase.ended:
        return
    to_play = [
        game.paired.id
        for game in state.games_of(state.phase)
        if seat in game.paired.seats and not game.result
    ]
    for game in Game.objects.filter(pk__in=to_play):
        plan = plans.plan_of(game, seat)
        declared = plan.upgrades or ()
        withdrawn = tuple(given.card for given in declared if given.card in cards)
        if not withdrawn:
            continue
        remaining = tuple(given for given in declared if given.card not in cards)
        plans.change_plan(game, seat, upgrades=remaining)
        # Giving up a card must not be a way to declare again after seeing the opponent's.
        if by_the_warmaster or not plans.upgrades_revealed(game):
            plans.change_plan(game, seat, withdrawn=plan.withdrawn + withdrawn)
        game.save(update_fields=["plans"])
