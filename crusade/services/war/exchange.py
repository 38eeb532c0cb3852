"""Works out a write's steps, and whatever passes between the war and the forces because of it.

The war gives spoils, which change a force's steps, which change the points that it counts, which
change the war. So a write goes round until the spoils stand still. Each round settles a phase.
"""

from collections.abc import Iterable

from crusade import fold_cache
from crusade.engine.tables.wars import MOST_PHASES
from crusade.engine.war import exchange
from crusade.models import War
from crusade.services import steps
from crusade.services.ledger import Writer
from crusade.subjects import THE_WAR, WAR_FACTS, of_the_war
from warledger.core.facts import Fact


def work_out(writer: Writer) -> None:
    if _bears_on_the_war(writer):
        _work_out_together(writer)
        return
    alone = writer.fork()
    steps.work_out(alone)
    if _points_counted(alone):
        _work_out_together(writer)
    else:
        writer.adopt(alone)


def _bears_on_the_war(writer: Writer) -> bool:
    war = writer.state.war
    if war is not None:
        return war.has_begun or _stages_a_war_fact(writer)
    if not _stages_a_war_fact(writer):
        return False
    return War.objects.filter(campaign=writer.campaign, void=False).exists()


def _stages_a_war_fact(writer: Writer) -> bool:
    return any(type(version.fact) in WAR_FACTS for version in writer.staged.values())


def _work_out_together(writer: Writer) -> None:
    writer.include([THE_WAR])
    points: dict[exchange.Key, int] = {}
    for _ in range(MOST_PHASES):
        spoils = _spoils_due(writer, points)
        writer.include([force_id for _, force_id in spoils])
        trial = writer.fork()
        _stage(trial, exchange.spoils_updates(spoils, _stored(writer)))
        steps.work_out(trial)
        assumed = points
        points = _points_counted(trial)
        if points == assumed or _spoils_due(writer, points) == spoils:
            break
    _stage(trial, exchange.points_updates(points, _stored(writer)))
    writer.adopt(trial)


def _spoils_due(writer: Writer, points: dict[exchange.Key, int]) -> exchange.Spoils:
    """Those that the write changes, if the forces count these points."""
    trial = writer.fork()
    _stage(trial, exchange.points_updates(points, _stored(writer)))
    war_after = fold_cache.war_of(of_the_war(trial.story_after()))
    return exchange.spoils_changed(writer.state.war, war_after)


def _points_counted(writer: Writer) -> dict[exchange.Key, int]:
    """Those that the write changes."""
    if not (writer.state.war_rules or writer.subjects is None):
        return {}
    return exchange.points_changed(writer.state, writer.state_after())


def _stored(writer: Writer) -> Iterable[Fact]:
    return (version.fact for version in writer.versions.values())


def _stage(writer: Writer, updates: Iterable[exchange.Update]) -> None:
    for fact, void in updates:
        if not void:
            writer.write(fact)
        elif fact.id in writer.versions:
            writer.void(fact.id)
