from vehicles.engine import melee, moving, shooting
from vehicles.engine.questions import Resolver
from warledger.core.names import slugify

_ALL: list[type[Resolver]] = [
    moving.Move,
    shooting.Shoot,
    melee.Ram,
    melee.OverRun,
    melee.Rush,
    moving.Jump,
    moving.Fall,
    melee.Board,
    shooting.Explosion,
    moving.DropPod,
]
RESOLVERS = {slugify(resolver.title): resolver for resolver in _ALL}
