"""What a card says of an honour or a scar, besides its effect."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import template

from crusade.engine import paper, played_stats
from crusade.engine.rules import Rules
from crusade.engine.tables import CardEffect
from crusade.packs.reminders import is_worked_out

register = template.Library()

NO_SLOT = "Takes no slot"


@register.filter
def honour_notes(honour: dict[str, Any], rules: Rules) -> list[str]:
    notes = [] if paper.is_in_a_slot(honour) else [NO_SLOT]
    return notes + _reminder(played_stats.entries_of(rules, honour["kind"], honour["slug"]), rules)


@register.filter
def entry_to_link(honour: dict[str, Any], rules: Rules) -> str:
    """The name of the entry that an honour in free text can be linked to, if there is one."""
    known = paper.entry_meant_by(
        rules, honour["kind"], honour["slug"], honour["name"], UUID(honour["id"])
    )
    return known.name if known else ""


@register.filter
def scar_notes(held: dict[str, Any], rules: Rules) -> list[str]:
    scar = rules.scar.get(held["slug"])
    if scar is None:
        return _reminder([], rules)
    notes = [] if scar.takes_slot else [NO_SLOT]
    if scar.permanent:
        notes.append("Cannot be repaired")
    return notes + _reminder([scar], rules)


def _reminder(entries: Sequence[CardEffect], rules: Rules) -> list[str]:
    return [] if any(is_worked_out(entry, rules) for entry in entries) else ["Reminder only"]
