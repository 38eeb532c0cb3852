"""What each row holds, by column. `warledger verify` holds stored rows to exactly this.

So a change to a column's shape, or to words in it, needs a data migration.
"""

from collections import defaultdict
from collections.abc import Container
from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID, uuid5

from crusade.engine import facts, histories
from crusade.engine.state import Card, Crusade, Force, GrantedPerk, Honour, Total
from crusade.engine.tables import Scar
from crusade.models import packs
from warledger.core.facts import Severity
from warledger.ledger.game_facts import Waivers

Json = dict[str, Any]


def of_campaign(state: Crusade) -> Json:
    in_force = {
        "book": state.rules.book,
        "book_digest": packs.remember(state.book),
        "codexes": state.codexes,
    }
    return {
        "house_rules": state.pack.model_dump(mode="json", exclude_defaults=True),
        "packs": {key: value for key, value in in_force.items() if value},
    }


def of_force(force: Force) -> Json:
    """Until a fact gives its faction or its team, that is only a description on its row."""
    described = {"faction": force.faction, "team": force.team}
    given = {column: value for column, value in described.items() if value is not None}
    return given | {
        "supply_limit": force.supply_limit,
        "supply_used": force.supply_used,
        "requisition_points": force.requisition_points,
        "crusade_points": force.crusade_points,
        "battle_tally": len(force.results),
        "wins": force.results.count("win"),
        "draws": force.results.count("draw"),
        "losses": force.results.count("loss"),
        "results": force.results,
        "score": force.score,
        "scores": [[day.isoformat(), points] for day, points in force.scores],
        "battles_credited": force.battles_credited,
        "counters": _counters(force),
        "codex": force.rules.codex,
        "codex_digest": packs.remember(force.codex),
        "trackers": _trackers(force),
        "perks": [_perk(force, granted) for granted in force.perks],
        "steps_open": len(force.open_steps),
        "proposals": [
            proposal.model_dump(mode="json", include={"id", "summary", "differences"})
            for proposal in force.proposals
        ],
    }


def of_history(force: Force) -> Json:
    """A force's columns that follow from its own lines."""
    lines = force.own_lines
    rp_changes = [line.amount for line in lines if line.total is Total.REQUISITION_POINTS]
    return {
        "history": histories.of(force, None),
        "rp_gained": sum(amount for amount in rp_changes if amount > 0),
    }


def of_card(card: Card) -> Json:
    profile = card.profile
    return {
        "name": card.name,
        "datasheet": profile.datasheet,
        "points": profile.points,
        "below_datasheet": card.below_datasheet,
        "model_count": profile.models,
        "max_models": profile.max_models,
        "keywords": list(profile.keywords),
        "faction_keywords": list(profile.faction_keywords),
        "weapons": list(profile.weapons),
        "weapon_counts": dict(profile.weapon_counts),
        "wargear": list(profile.wargear),
        "outside_progression": not card.progresses,
        "enhancement": card.enhancement.model_dump() if card.enhancement else None,
        "edited_stats": card.edited_stats.as_json() if card.edited_stats else None,
        "xp": card.xp,
        "xp_cap": card.xp_cap,
        "rank": card.rank.id,
        "kills": card.kills,
        "battles_fought": card.battles_fought,
        "battles_survived": card.battles_survived,
        "times_marked": card.times_marked,
        "crusade_points": card.crusade_points,
        "honours": [_honour(card, honour) for honour in card.honours + card.abilities],
        "scars": [_scar(card, scar) for scar in card.scars],
        "pending_honours": card.pending_honours,
        "pending_tests": len(card.failed_tests),
        "legendary_veterans": card.legendary_veterans,
        "counters": _counters(card),
        "trackers": _trackers(card),
        "keyword_changes": dict(card.keyword_changes),
        "fate": card.fate,
    }


def open_step_id(step: facts.StepTaken) -> UUID:
    keys = [question.key for question in step.questions]
    return uuid5(step.id, f"{len(step.answers)} {keys}")


def of_open_step(step: facts.StepTaken) -> Json:
    return {
        "force_id": step.force,
        "fact": step.id,
        "title": step.title,
        "moment": step.moment.kind,
        "battle_id": step.moment.battle,
        "questions": [question.model_dump(mode="json") for question in step.questions],
    }


def of_battle(header: facts.BattleFought) -> Json:
    return {
        "points_limit": header.points_limit,
        "mission": header.mission,
        "mission_id": header.mission_id,
        "played_on": header.played_on,
        "recorded": True,
        "settled": header.settled,
        "territory_id": header.territory,
    }


def of_side(side: facts.Side) -> Json:
    return {
        "force_id": side.force,
        "name": side.name,
        "team": side.team,
        "stated_crusade_points": side.crusade_points,
        "result": side.result,
        "victory_points": side.victory_points,
    }


def of_half(half: facts.HalfReported | None, answer: facts.ResultAnswered | None) -> Json:
    """A side's other columns. To report a half is to agree, until an answer says otherwise."""
    agrees = True if half else None
    return {
        "reported": half is not None,
        "report": half.model_dump(mode="json") if half else None,
        "agrees": answer.agrees if answer else agrees,
        "dispute": answer.note if answer else "",
    }


def battle_histories(force: Force, battles: Container[UUID]) -> dict[UUID, list[Json]]:
    """A force's lines in each of some battles."""
    lines = defaultdict(list)
    for occasion, group in groupby(force.lines, attrgetter("occasion")):
        if occasion.battle in battles:
            for line in group:
                card = str(line.card) if line.card else None
                lines[occasion.battle].append({"card": card, **histories.line_as_json(line)})
    return lines


def flags(force: Force, waivers: Waivers) -> list[Json]:
    return [
        {
            "fact": str(problem.fact),
            "battle": str(occasion.battle) if occasion.battle else None,
            "occasion": occasion.title,
            "rule": problem.rule,
            "card": str(problem.about) if problem.about else None,
            "message": problem.message,
        }
        for occasion, problem in force.problems
        if problem.severity is not Severity.WARNING and (problem.fact, problem.rule) not in waivers
    ]


def _honour(card: Card, honour: Honour) -> Json:
    as_json: Json = {
        "id": str(honour.id),
        "kind": honour.kind,
        "slug": "-and-".join(honour.slugs),
        "name": honour.name,
        "effect": honour.effect,
        "weapon": honour.weapon,
        "crusade_points": card.worth(honour),
    }
    # The kind "ability" says as much by itself.
    if honour in card.abilities and honour.kind != "ability":
        as_json["takes_slot"] = False
    return as_json


def _scar(card: Card, scar: Scar) -> Json:
    as_json: Json = {"slug": scar.id, "name": scar.name, "effect": scar.effect}
    if isinstance(scar, facts.HeldScar) or scar.crusade_points is not None:
        as_json["crusade_points"] = card.scar_worth(scar)
    return as_json


def _counters(holder: Force | Card) -> dict[str, int]:
    kept_on = "force" if isinstance(holder, Force) else "unit"
    return {
        counter.id: holder.counters.get(counter.id, 0)
        for counter in holder.rules.counters
        if counter.on == kept_on
    }


def _trackers(holder: Force | Card) -> dict[str, Json]:
    return {
        tracker_id: value.model_dump(mode="json", exclude_defaults=True)
        for tracker_id, value in holder.trackers.items()
        if tracker_id in holder.rules.tracker
    }


def _perk(force: Force, granted: GrantedPerk) -> Json:
    return {
        "source": granted.source,
        "card": str(granted.card) if granted.card else None,
        "effect": force.rules.describe_perk(granted.perk),
    }
