"""What every book's war has in common: members, battles, and a phase's beginning and end."""

from datetime import date
from uuid import UUID

from crusade.engine import facts
from crusade.engine.war.alliances import Alliance, BookWar, Combatant, Phase, the
from crusade.engine.war.system import WarSystem
from warledger.core.facts import Problem, Severity


def begin(system: WarSystem, day: date) -> None:
    war = system.war
    number = len(war.phases) + 1
    war.phases.append(Phase(number, war.rules.phases[number - 1], war.occasion, day))
    for alliance in war.alliances:
        for score in war.rules.scores:
            if score.resets:
                alliance.scores[score.id] = 0
    system.begin_phase()


def change_sides(war: BookWar, fact: facts.TeamJoined) -> None:
    """Points stay with the alliance that they were scored for."""
    if left := _alliance_of(war, fact.force):
        left.members.remove(fact.force)
    if joined := war.alliance(war.rules.alliance_of(fact.team)):
        joined.members.append(fact.force)
        for spoil in joined.phase_spoils:
            war.give_to_force(fact.force, spoil)


def fight(system: WarSystem, header: facts.BattleFought) -> None:
    war = system.war
    alliances = {side.id: _alliance_of(war, side.force) for side in header.sides}
    if any(alliances.values()):
        war.phase.battle_ids.append(header.id)
    for side in header.sides:
        alliance = alliances[side.id]
        if alliance and side.force:
            against = [alliances[other.id] for other in header.opponents_of(side)]
            earned = war.points.get((side.id, side.force), 0)
            system.score_battle(Combatant(header, side, side.force, alliance, against, earned))


def _alliance_of(war: BookWar, force_id: UUID | None) -> Alliance | None:
    return next((alliance for alliance in war.alliances if force_id in alliance.members), None)


def adjust(system: WarSystem, fact: facts.ScoreAdjusted) -> None:
    war = system.war
    if alliance := war.alliance(fact.alliance):
        war.post(alliance, fact.score, fact.amount, fact.reason)
        system.score_adjusted(alliance)


def end(system: WarSystem, fact: facts.PhaseEnded) -> None:
    war = system.war
    phase = war.phase
    if fact.phase != phase.number:
        message = f"Phase {fact.phase} is not under way. This is phase {phase.number}."
        war.problems.append(Problem("wrong-phase", message, Severity.IMPOSSIBLE, fact.id))
        return

    phase.ending = fact
    phase.revealed = True
    for alliance in war.alliances:
        alliance.phase_spoils = []
    system.end_phase()
    if war.is_last_phase:
        war.winners = system.end_war()
    phase.final_scores = {alliance.id: dict(alliance.scores) for alliance in war.alliances}
    phase.final_tables = list(system.tables())
    if not war.is_last_phase:
        begin(system, fact.ended_on)


def verdict(war: BookWar) -> str:
    """Empty until the war is over."""
    if war.winners is None:
        return ""
    if len(war.winners) == 1:
        return f"The {war.winners[0]} won the war."
    return f"The war was drawn between {the(war.winners or war.alliances)}."
