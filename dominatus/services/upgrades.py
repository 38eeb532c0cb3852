"""Declaring the Upgrades for a game. Each side's are secret until both have declared."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied

from dominatus.engine import facts
from dominatus.engine.upgrades import most_allowed, require_allowed
from dominatus.models import Game, Player, numbers_of
from dominatus.services import games, plans
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.core.names import name_key

STILL_SECRET = "Their Upgrades are secret until you have declared yours."


def may_see(role: Role, game: Game, seat: UUID) -> bool:
    """A Warmaster who plays in the game waits for the opponent's Upgrades like anyone else."""
    if plans.upgrades_revealed(game) or role.holds(seat):
        return True
    return role.is_officer and not games.plays_in(role, game)


def limit(role: Role, game: Game) -> int:
    return most_allowed(numbers_of(role.campaign), game.phase.location_card)


def give_upgrades(
    *, actor: Actor, game: Game, seat: UUID, upgrades: Sequence[Mapping[str, Any]]
) -> None:
    """Each has a `card` and a `unit`, and may add `keywords` to those known of the unit."""
    with plans.changing_plans(actor, game, [seat]) as role:
        role.require_acts_for(seat)
        plan = plans.plan_of(game, seat)
        if plan.upgrades is not None and not may_see(role, game, seat):
            raise PermissionDenied(STILL_SECRET)
        if plans.upgrades_revealed(game) and not (role.is_officer or plan.withdrawn):
            message = "The Upgrades have been revealed. Ask the Warmaster to change them."
            raise Refused.outright("upgrades-revealed", message)
        player = Player.objects.get(pk=seat)
        given = tuple(_given(player, upgrade) for upgrade in upgrades)
        require_allowed(given, player.cards, limit(role, game))
        plans.change_plan(game, seat, upgrades=given, withdrawn=())


def _given(player: Player, upgrade: Mapping[str, Any]) -> facts.Given:
    added = [keyword.upper() for keyword in upgrade.get("keywords", ())]
    keywords = dict.fromkeys([*_known_keywords(player, upgrade["unit"]), *added])
    return facts.Given(card=upgrade["card"], unit=upgrade["unit"], keywords=tuple(keywords))


def _known_keywords(player: Player, name: str) -> Sequence[str]:
    """From the player's list, or else a datasheet. Any other unit is taken to be a CHARACTER."""
    for unit in player.units:
        if name_key(unit["name"]) == name_key(name):
            return list(unit["keywords"])
    datasheet = datasheets.find(name, player.faction)
    return datasheet.keywords if datasheet else ["CHARACTER"]
