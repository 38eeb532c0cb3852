"""The two sides of a game, as far as one reader may know them."""

from dataclasses import dataclass
from uuid import UUID

from dominatus.engine import facts
from dominatus.engine.cards import Agenda, Disposition, Mission
from dominatus.models import Game
from dominatus.services import games, plans, upgrades
from warledger.access import Role


@dataclass(frozen=True)
class GameSide:
    seat: UUID
    name: str
    faction: str
    alliance: str | None
    result: str | None
    victory_points: int | None
    agenda_achieved: int
    disposition: Disposition | None
    attempts_agenda: bool
    mission: Mission | None
    # Empty while they are `secret` from this reader.
    upgrades: tuple[facts.Given, ...]
    secret: bool
    declared: bool
    # A declared card has left the stash, so the player has to declare again.
    declares_again: bool

    @property
    def upgrades_awaited(self) -> bool:
        """Whether the reader has yet to learn them. A result ends the waiting."""
        return not self.result and (self.secret or not self.declared)


def seen_by(role: Role, game: Game) -> list[GameSide]:
    missions = plans.setup_of(game).missions
    sides = []
    for seat, side, mission in zip(game.seat_ids, game.named_sides, missions, strict=True):
        plan = plans.plan_of(game, seat)
        filed = tuple(facts.Given.model_validate(given) for given in side["upgrades"])
        given = filed or plan.upgrades or ()
        secret = not (filed or upgrades.may_see(role, game, seat))
        sides.append(
            GameSide(
                seat=seat,
                name=side["name"],
                faction=side["faction"],
                alliance=side["alliance"],
                result=side["result"],
                victory_points=side["victory_points"],
                agenda_achieved=side["agenda_achieved"],
                disposition=plan.disposition,
                attempts_agenda=isinstance(mission, Agenda) if mission else plan.attempts_agenda,
                mission=mission,
                upgrades=() if secret else given,
                secret=secret,
                declared=plan.upgrades is not None and not plan.withdrawn,
                declares_again=bool(plan.withdrawn) and not game.result,
            )
        )
    return sides


def may_declare(role: Role, game: Game, side: GameSide) -> bool:
    if game.result or games.obstacle(role, game) or not role.may_change(side.seat):
        return False
    if side.secret:
        return not (side.declared or side.declares_again)
    return role.is_officer or side.declares_again or not plans.upgrades_revealed(game)
