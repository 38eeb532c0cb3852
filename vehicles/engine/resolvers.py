"""Every resolver, in the order that the pages list them."""

from vehicles.engine import melee, movement, shots
from vehicles.engine.questions import Resolver

_IN_ORDER: list[type[Resolver]] = [
    movement.Move,
    shots.Shoot,
    melee.Ram,
    melee.OverRun,
    melee.Rush,
    movement.Jump,
    movement.Fall,
    melee.Board,
    shots.Explosion,
    movement.DropPod,
]
RESOLVERS = {resolver.id: resolver for resolver in _IN_ORDER}
