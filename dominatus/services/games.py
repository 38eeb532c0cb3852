"""Who may act in a game, and when."""

from django.core.exceptions import PermissionDenied

from dominatus.models import Game
from warledger.access import Actor, Role


def role_of(actor: Actor, game: Game) -> Role:
    """`Actor.role_in` for the game's campaign, with no query for either player's account."""
    for seat in (game.first, game.second):
        if actor.account and seat.account_id == actor.account.pk:
            return Role(game.phase.campaign, seat)
    return actor.role_in(game.phase.campaign)


def plays_in(role: Role, game: Game) -> bool:
    return any(role.holds(seat) for seat in game.seat_ids)


def may_change(role: Role, game: Game) -> bool:
    return any(role.may_change(seat) for seat in game.seat_ids)


def require_taking_part(role: Role, game: Game) -> None:
    if not any(role.acts_for(seat) for seat in game.seat_ids):
        raise PermissionDenied("Only the game’s players or the Warmaster can do that.")


def obstacle(role: Role, game: Game) -> str:
    """Why a player cannot file the result of a game that has none, or empty if they can."""
    if role.is_officer or game.result:
        return ""
    if game.phase.ending:
        return f"{game.phase} has ended, so only the Warmaster can enter this game now."
    for seat in (game.first, game.second):
        if seat.removed:
            return f"{seat} has left, so the Warmaster enters this game or calls it off."
    return ""
