"""A force as a file: text for a chat, JSON, or a spreadsheet that can be uploaded again."""

import json
from typing import NamedTuple

from django.forms.models import model_to_dict
from django.http import Http404

from crusade.engine.rules import Rules
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services.secrecy import Secrecy
from crusade.services.spreadsheets import downloads
from warledger.access import Role
from warledger.core.names import clean_text
from warledger.spreadsheets import FORMATS, Cells

NOT_EXPORTED = ("version", "void", "position", "seat", "campaign", "force", "flags", "proposals")
# A force's share in the war. Its territories are counted in its `score`.
OF_THE_WAR = ("territory_points", "decisions_open")


class File(NamedTuple):
    content: bytes | str
    content_type: str


def as_file(force: OrderOfBattle, extension: str, reader: Role) -> File:
    if extension == "txt":
        return File(_as_text(force), "text/plain; charset=utf-8")
    if extension == "json":
        return File(_as_json(force, reader), "application/json")
    return _spreadsheet(downloads.force_rows(force), extension)


def template(extension: str) -> File:
    """A spreadsheet to fill in, with every column and one example."""
    return _spreadsheet(downloads.template_rows(), extension)


def _spreadsheet(rows: list[Cells], extension: str) -> File:
    if extension not in FORMATS:
        raise Http404
    file_format = FORMATS[extension]
    cleaned = ([_printable(cell) for cell in row] for row in rows)
    return File(file_format.write(cleaned), file_format.content_type)


def _printable(cell: object) -> object:
    """A name that came in an archive or a pack can have control characters."""
    return clean_text(cell) if isinstance(cell, str) else cell


def _as_text(force: OrderOfBattle) -> str:
    faction = f" ({force.faction})" if force.faction else ""
    lines = [
        f"{force.name}{faction}, commanded by {force.seat}",
        f"Supply {force.supply_used:,}/{force.supply_limit:,} · {force.requisition_points} RP · "
        f"{force.crusade_points} Crusade points · won {force.wins}, "
        f"drawn {force.draws}, lost {force.losses}",
    ]
    lines += _counter_lines(force.counters, force.rules)
    for card in force.serving:
        lines += ["", *_card_lines(card, force.rules)]
    return clean_text("\n".join(lines)) + "\n"


def _card_lines(card: CrusadeCard, rules: Rules) -> list[str]:
    rank = rules.experience.rank_at(card.xp).name
    lines = [
        f"{card.name}: {card.datasheet} × {card.model_count}, {card.points} pts",
        f"  {card.xp} XP, {rank} · kills {card.kills} · Crusade points {card.crusade_points}",
    ]
    if card.enhancement:
        lines.append(f"  Enhancement: {card.enhancement['name']}")
    if card.honours:
        lines.append(f"  Honours: {'; '.join(honour['name'] for honour in card.honours)}")
    if card.scars:
        lines.append(f"  Scars: {'; '.join(scar['name'] for scar in card.scars)}")
    return lines + [f"  {line}" for line in _counter_lines(card.counters, rules)]


def _counter_lines(counters: dict[str, int], rules: Rules) -> list[str]:
    held = [counter for counter in rules.counters if counters.get(counter.id) and not counter.minor]
    return [f"{counter.name}: {counters[counter.id]}" for counter in held]


def _as_json(force: OrderOfBattle, reader: Role) -> str:
    """The force and its cards, without any Agenda that is still secret from the reader."""
    cards = [
        model_to_dict(card, exclude=NOT_EXPORTED) | {"id": str(card.pk)}
        for card in force.cards.filter(void=False)
    ]
    document = {"format": "warledger-force", "version": 1}
    document |= model_to_dict(force, exclude=NOT_EXPORTED + OF_THE_WAR)
    document |= {
        "id": str(force.pk),
        "player": force.seat.name,
        "score": force.campaign_points,
        "history": Secrecy(reader).history(force.history),
        "cards": cards,
    }
    return json.dumps(document, indent=2, ensure_ascii=False)
