from dataclasses import dataclass
from uuid import UUID

from dominatus.engine import facts
from dominatus.engine.cards import Agenda, Disposition, Mission
from dominatus.models import Game
from dominatus.services.games import obstacle
from dominatus.services.plans import plans_of, revealed, setup_of
from dominatus.services.upgrades import may_see_upgrades
from warledger.access import Role


@dataclass(frozen=True)
class GameSide:
    """One side of a game, as far as a reader may know it."""

    seat: UUID
    name: str
    alliance: str | None
    result: str | None
    victory_points: int | None
    agenda_achieved: int
    disposition: Disposition | None
    attempts_agenda: bool
    mission: Mission | None
    declared: bool
    secret: bool
    upgrades: tuple[facts.Given, ...]
    declares_again: bool


def seen_by(role: Role, game: Game) -> list[GameSide]:
    found = []
    for seat, side, plan, mission in zip(
        game.seat_ids, game.named_sides, plans_of(game), setup_of(game).missions, strict=True
    ):
        secret = not (side["upgrades"] or may_see_upgrades(role, game, seat))
        given = tuple(map(facts.Given.model_validate, side["upgrades"])) or plan.upgrades or ()
        found.append(
            GameSide(
                seat=seat,
                **{
                    key: side[key]
                    for key in ("name", "alliance", "result", "victory_points", "agenda_achieved")
                },
                disposition=plan.disposition,
                attempts_agenda=isinstance(mission, Agenda) if mission else plan.attempts_agenda,
                mission=mission,
                declared=plan.upgrades is not None and not plan.withdrawn,
                declares_again=bool(plan.withdrawn) and not game.result,
                secret=secret,
                upgrades=() if secret else given,
            )
        )
    return found


def may_declare(role: Role, game: Game, side: GameSide) -> bool:
    if game.result or obstacle(role, game) or not role.may_change(side.seat):
        return False
    if side.secret:
        return not (side.declared or side.declares_again)
    return role.is_officer or side.declares_again or not revealed(game)
