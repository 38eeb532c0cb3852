"""The page after a report: what each unit gained, and what it still has to choose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crusade.engine import picks
from crusade.engine.state import Card, Force, Line, Total
from crusade.engine.tables import TraitTable
from crusade.models import BattleSide
from crusade.pages import lookups, steps
from crusade.pages.war import prompts as war_prompts
from crusade.services import ledger
from crusade.services.battles import territories
from crusade.services.secrecy import require_no_secret
from warledger.web.rendering import page


class TraitOffer(NamedTuple):
    table: TraitTable
    held_faces: list[int]


@dataclass(frozen=True)
class UnitGains:
    force: Force
    card: Card
    lines: list[Line]

    @property
    def xp(self) -> int:
        return sum(line.amount for line in self._xp_lines)

    @property
    def sources(self) -> list[str]:
        return [f"{line.amount} {line.text}" for line in self._xp_lines]

    @property
    def events(self) -> list[str]:
        """Its test, and any rank, scar, honour or counter."""
        events = []
        for line in self.lines:
            if line.counter:
                events.append(f"{line.counter.name} {line.amount:+} ({line.text})")
            elif line.total in (None, Total.CRUSADE_POINTS):
                events.append(line.text)
        return events

    @property
    def has_a_choice(self) -> bool:
        return not self.card.removed and bool(self.card.pending_honours or self.card.failed_tests)

    @property
    def trait_tables(self) -> list[TraitOffer]:
        """A full card has none: it must drop an honour, which takes the honour's own page."""
        card = self.card
        if len(card.honours) >= card.most_honours:
            return []
        return [
            TraitOffer(table, sorted(picks.traits_held(card, table)))
            for table in picks.tables_for(self.force, card)
        ]

    @property
    def _xp_lines(self) -> list[Line]:
        return [line for line in self.lines if line.total is Total.XP]


def receipt(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, order_of_battle, role = lookups.require_own_side(request, pk)
    half = side.half
    if half is None or side.battle.void:
        return redirect(side.battle)
    require_no_secret(role, side)

    force = ledger.read_force(order_of_battle)
    # A step can touch a unit that stayed at home.
    touched = [line.card for line in force.lines if line.occasion.battle == side.battle_id]
    card_ids = dict.fromkeys([*(unit.card for unit in half.units), *touched])
    cards = [force.cards[card_id] for card_id in card_ids if card_id in force.cards]
    units = [UnitGains(force, card, _lines_of(card, force, side.battle_id)) for card in cards]
    return page(
        request,
        "crusade/receipt.html",
        role,
        tab="battles",
        side=side,
        rules=force.rules,
        units=units,
        owed=[unit for unit in units if unit.has_a_choice],
        force_lines=[line for line in side.history if line["card"] is None],
        step_form=steps.form_for(order_of_battle, role),
        waiting=war_prompts.tasks_for(role, [order_of_battle]),
        stake=territories.stake_of(role.campaign, side.battle),
        awaited=_yet_to_confirm(side),
    )


def _lines_of(card: Card, force: Force, battle_id: UUID) -> list[Line]:
    """A unit's lines from one battle, and from the honours that it took before its next."""
    honour_ids = {honour.id for honour in card.honours}
    lines: list[Line] = []
    for line in force.lines:
        if line.card != card.id:
            continue
        if line.occasion.battle == battle_id:
            lines.append(line)
        elif lines and line.occasion.battle:
            break
        elif lines and line.occasion.fact in honour_ids:
            lines.append(line)
    return lines


def _yet_to_confirm(side: BattleSide) -> Sequence[BattleSide]:
    if side.battle.status != side.battle.Status.REPORTED:
        return []
    return [other for other in side.battle.armies if other.force_id and other.agrees is None]
