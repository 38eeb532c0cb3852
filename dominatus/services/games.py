"""One game: its mission and each side's secret Upgrades, which are drafts, and its result."""

from django.core.exceptions import PermissionDenied

from dominatus.models import Game
from warledger.access import Role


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
