"""Requisitions that are bought inside a step, or only at certain times."""

from crusade.engine.facts.effects import GainRP
from crusade.engine.state import Card, Force
from crusade.steps.ask import Ask, NotAllowed
from crusade.steps.handles import Choices, Post
from crusade.steps.verbs import Effects, gain_rp


def can_afford(force: Force, requisition_id: str) -> bool:
    return force.requisition_points >= force.rules.requisition[requisition_id].rp


def priced(force: Force, requisition_id: str) -> str:
    """Its name and price, for a question."""
    requisition = force.rules.requisition[requisition_id]
    return f"{requisition.name} for {requisition.rp} RP"


def is_taken(force: Force, ask: Ask, requisition_id: str, card: Card | None = None) -> bool:
    """Whether its player buys it. One who cannot pay is not asked."""
    label = f"Buy {priced(force, requisition_id)}?"
    if card:
        label = f"{card.name}: {label}"
    return can_afford(force, requisition_id) and ask.yes_no(requisition_id, label, card)


def pay(force: Force, requisition_id: str) -> GainRP:
    requisition = force.rules.requisition[requisition_id]
    return gain_rp(-requisition.rp, requisition.name)


def use_once(
    force: Force, bought: Choices, requisition_id: str, period: str, why: str = ""
) -> Effects:
    """For a requisition that is an option of `bought`. `period` follows "is bought once"."""
    name = bought.options(force)[requisition_id]
    if requisition_id in bought.of(force):
        raise NotAllowed(f"{name} is bought once {period}.")
    yield bought.add(force, requisition_id, why or name)


def name_the_leader(force: Force, post: Post, card: Card) -> Effects:
    """For the action that gives a post to another unit, until the force has fought."""
    if force.results:
        title = force.rules.tracker[post.id].name
        raise NotAllowed(f"The {title} is named before the first battle.")
    yield post.set(force, card, "Named before the first battle")
