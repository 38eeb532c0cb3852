"""What the war's rows hold, by column."""

from collections import Counter
from datetime import date, timedelta
from uuid import UUID

from crusade.engine.war import phases
from crusade.engine.war.alliances import BookWar
from crusade.engine.war.board import Decision
from crusade.engine.war.state import Territory, Turn, War
from crusade.models import War as WarRow
from crusade.projection.columns import Json
from warledger.ledger.game_facts import Waivers

OF_A_BOOK = (
    "book", "name", "phase", "phases", "battles", "battles_due", "due_on", "verdict", "scores",
    "alliances", "tables", "has_secrets", "secret_tables", "decisions",
)  # fmt: skip


def of_war(war: War, waivers: Waivers) -> Json:
    blank = WarRow()
    of_book = _of_book(war.book) if war.book else {name: getattr(blank, name) for name in OF_A_BOOK}
    return of_book | {
        "map_settings": war.settings.model_dump(mode="json", exclude_defaults=True),
        "flags": [
            {"fact": str(problem.fact), "rule": problem.rule, "message": problem.message}
            for problem in war.problems
            if (problem.fact, problem.rule) not in waivers
        ],
    }


def _of_book(war: BookWar) -> Json:
    has_secrets = war.rules.has_secrets and not war.phase.revealed
    scores = [score for score in war.rules.scores if not (score.minor or score.secret)]
    secret_tables = [table for table in war.tables if has_secrets and table.secret_to]
    return {
        "book": war.rules.id,
        "name": war.rules.name,
        "phase": war.phase.number,
        "phases": len(war.rules.phases),
        "battles": len(war.phase.battle_ids),
        "battles_due": war.declared.battles_a_phase,
        "due_on": _due_on(war),
        "verdict": phases.verdict(war),
        "scores": [{"slug": one.id, "name": one.name, "effect": one.effect} for one in scores],
        "alliances": [
            {
                "slug": alliance.id,
                "name": alliance.name,
                "scores": {score.id: alliance.scores[score.id] for score in scores},
            }
            for alliance in war.alliances
        ],
        "tables": [
            table.model_dump(mode="json") for table in war.tables if table not in secret_tables
        ],
        "has_secrets": has_secrets,
        "secret_tables": [table.model_dump(mode="json") for table in secret_tables],
        "decisions": [decision.model_dump(mode="json") for decision in _open_decisions(war)],
    }


def _due_on(war: BookWar) -> date | None:
    weeks = war.declared.weeks_a_phase
    return war.phase.begun_on + timedelta(weeks=weeks) if weeks else None


def _open_decisions(war: BookWar) -> list[Decision]:
    """Once a phase's secrets are out, only an officer makes those that are left."""
    if war.phase.revealed:
        return []
    return [decision for decision, answer in war.phase.decisions if answer is None]


def decisions_open(war: War) -> Counter[UUID]:
    """How many decisions each force's player could make."""
    counts: Counter[UUID] = Counter()
    if war.book:
        members = {alliance.id: alliance.members for alliance in war.book.alliances}
        for decision in _open_decisions(war.book):
            counts.update([decision.force] if decision.force else members[decision.alliance])
    return counts


def of_territory(territory: Territory, positions: dict[UUID, int]) -> Json:
    details = territory.details
    income = details.income
    neighbours = sorted(territory.neighbours, key=positions.__getitem__)
    return {
        "position": positions[territory.id],
        "name": details.name,
        "x": details.x,
        "y": details.y,
        "neighbours": [str(neighbour) for neighbour in neighbours],
        "campaign_points": details.campaign_points,
        "income": income.model_dump(mode="json", exclude_defaults=True) if income else None,
        "holder_id": territory.holder,
        "home_of_id": territory.home_of,
        "history": [_turn(turn) for turn in territory.history],
        "removed": territory.removed,
    }


def _turn(turn: Turn) -> Json:
    return {
        "step": turn.step,
        "fact": str(turn.fact),
        "day": turn.day.isoformat() if turn.day else None,
        "outcome": turn.outcome.value,
        "holder": str(turn.holder) if turn.holder else None,
    }
