from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied

from dominatus.engine import battles, facts
from dominatus.models import Game, Player, numbers_of
from dominatus.services.plans import drafting, revealed
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.core.names import name_key


def may_see_upgrades(role: Role, game: Game, seat: UUID) -> bool:
    """Not even a playing Warmaster sees an opponent's early."""
    return (
        revealed(game)
        or role.holds(seat)
        or (role.is_officer and not any(map(role.holds, game.seat_ids)))
    )


def give_upgrades(
    *, actor: Actor, game: Game, seat: UUID, upgrades: Sequence[Mapping[str, Any]]
) -> None:
    """Each has a `card` and a `unit`, and may add `keywords` to those known of the unit."""
    with drafting(actor, game, [seat]) as role:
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
        most = battles.upgrades_allowed(numbers_of(role.campaign), game.phase.location_card)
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
