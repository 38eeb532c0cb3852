"""A force as the rows of a spreadsheet that `uploads` reads back."""

from crusade.engine import paper
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services.spreadsheets.columns import HEADINGS
from warledger.spreadsheets import Cells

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


def template_rows() -> list[Cells]:
    return _under_the_headings([EXAMPLE])


def force_rows(force: OrderOfBattle) -> list[Cells]:
    """A row for each unit, with the force's own cells on each. An empty force has one row."""
    own_cells = force_cells(force)
    rows = [own_cells | unit_cells(card) for card in force.serving]
    return _under_the_headings(rows or [own_cells])


def _under_the_headings(rows: list[dict[str, object]]) -> list[Cells]:
    body = [[row.get(column) for column in HEADINGS] for row in rows]
    return [list(HEADINGS), *body]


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
        "Honours": _joined([paper.describe(honour) for honour in card.honours]),
        "Scars": _joined([paper.describe(scar) for scar in card.scars]),
        "Honours to choose": card.pending_honours,
        "Enhancement": card.enhancement and card.enhancement["name"],
        "Enhancement points": card.enhancement and card.enhancement_points,
        "Legendary Veterans": "yes" if card.legendary_veterans else "",
        "Crusade points": card.crusade_points,
        "Keywords": _joined(card.keywords),
        "Faction keywords": _joined(card.faction_keywords),
        "Largest size": card.max_models,
        "No progression": "yes" if card.outside_progression else "",
        "Weapons": _joined(card.weapons),
        "Wargear": _joined(card.wargear),
        "Counters": _counters(card.counters),
        "Lore": card.lore,
    }


def _counters(counters: dict[str, int]) -> str:
    return _joined([f"{counter_id} {count}" for counter_id, count in counters.items() if count])


def _joined(names: list[str]) -> str:
    """A lone name with a comma gets a semicolon after it, or it would be read back as two."""
    if len(names) == 1 and "," in names[0]:
        return f"{names[0]};"
    return "; ".join(names)
