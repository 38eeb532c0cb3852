"""A force as a spreadsheet that `moving_in` reads back, and as text for a chat."""

import json
from collections.abc import Iterable

from django.forms.models import model_to_dict
from django.http import Http404

from crusade.engine import paper
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services.secrecy import Secrecy
from crusade.services.spreadsheets.columns import HEADINGS, joined
from warledger.access import Role
from warledger.spreadsheets import FORMATS, Cells

EXAMPLE = {
    "Player": "Sample player",
    "Force": "Sample force",
    "Faction": "Space Marines",
    "Unit": "Sample squad",
    "Datasheet": "Intercessor Squad",
    "Points": 80,
    "Models": 5,
    "XP": 17,
    "Kills": 7,
    "Honours": "Resolute Veterans; Bolt rifle: Brutal and Heirloom",
    "Scars": "Fatigued",
    "RP": 4,
    "Supply Limit": 1200,
    "Wins": 3,
    "Draws": 1,
    "Losses": 2,
}


def template() -> list[Cells]:
    return [list(HEADINGS), [EXAMPLE.get(column) for column in HEADINGS]]


def sheet(forces: Iterable[OrderOfBattle]) -> list[Cells]:
    rows = [
        force_cells(force) | unit
        for force in forces
        for unit in [*map(unit_cells, force.serving)] or [{}]
    ]
    return [list(HEADINGS), *([row.get(column) for column in HEADINGS] for row in rows)]


def _counters(counters: dict[str, int]) -> str:
    return joined([f"{slug} {value}" for slug, value in counters.items() if value])


def force_cells(force: OrderOfBattle) -> dict[str, object]:
    return {
        "Player": force.seat.name,
        "Force": force.name,
        "Faction": force.faction,
        "RP": force.requisition_points,
        "Supply Limit": force.supply_limit,
        "Wins": force.wins,
        "Draws": force.draws,
        "Losses": force.losses,
        "Force counters": _counters(force.counters),
    }


def unit_cells(card: CrusadeCard) -> dict[str, object]:
    return {
        "Unit": card.name,
        "Datasheet": card.datasheet,
        "Points": card.points,
        "Models": card.model_count,
        "XP": card.xp,
        "Kills": card.kills,
        "Battles": card.battles_fought,
        "Survived": card.battles_survived,
        "Marked": card.times_marked,
        "Honours": joined([paper.describe(honour) for honour in card.honours]),
        "Scars": joined([paper.describe(scar) for scar in card.scars]),
        "Honours to choose": card.pending_honours,
        "Enhancement": card.enhancement and card.enhancement["name"],
        "Enhancement points": card.enhancement and card.enhancement_points,
        "Legendary Veterans": "yes" if card.legendary_veterans else "",
        "Crusade points": card.crusade_points,
        "Keywords": joined(card.keywords),
        "Faction keywords": joined(card.faction_keywords),
        "Largest size": card.max_models,
        "No progression": "yes" if card.outside_progression else "",
        "Weapons": joined(card.weapons),
        "Wargear": joined(card.wargear),
        "Counters": _counters(card.counters),
        "Lore": card.lore,
    }


def text(force: OrderOfBattle) -> str:
    lines = [
        f"{force.name}{f' ({force.faction})' if force.faction else ''}, commanded by {force.seat}",
        f"Supply {force.supply_used:,}/{force.supply_limit:,} · {force.requisition_points} RP · "
        f"{force.crusade_points} Crusade points · won {force.wins}, "
        f"drawn {force.draws}, lost {force.losses}",
    ]
    for card in force.serving:
        rank = force.rules.experience.rank_at(card.xp).name
        lines += ["", f"{card.name}: {card.datasheet} × {card.model_count}, {card.points} pts"]
        lines.append(
            f"  {card.xp} XP, {rank} · kills {card.kills} · Crusade points {card.crusade_points}"
        )
        for label, held in (
            ("Enhancement", [card.enhancement] if card.enhancement else []),
            ("Honours", card.honours),
            ("Scars", card.scars),
        ):
            if held:
                lines.append(f"  {label}: {'; '.join(one['name'] for one in held)}")
    return "\n".join(lines) + "\n"


def as_file(force: OrderOfBattle, extension: str, reader: Role) -> tuple[bytes | str, str]:
    """The content and its type, as txt, json, csv or xlsx."""
    if extension == "txt":
        return text(force), "text/plain; charset=utf-8"
    if extension == "json":
        secrecy = Secrecy(reader)
        return json.dumps(
            _as_json(force, secrecy), indent=2, ensure_ascii=False
        ), "application/json"
    if extension not in FORMATS:
        raise Http404
    write, content_type = FORMATS[extension]
    return write(sheet([force])), content_type


def _as_json(force: OrderOfBattle, secrecy: Secrecy) -> dict[str, object]:
    hidden = ("version", "void", "position", "seat", "campaign", "force", "flags", "proposals")
    cards = [
        model_to_dict(card, exclude=hidden) | {"id": str(card.pk)}
        for card in force.cards.filter(void=False)
    ]
    own = model_to_dict(force, exclude=hidden) | {"id": str(force.pk), "player": force.seat.name}
    own["history"] = secrecy.history(force.history)
    return {"format": "warledger-force", "version": 1, **own, "cards": cards}
