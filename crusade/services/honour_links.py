"""Linking an honour that came in as text to its entry, once the force's rules have one."""

from uuid import UUID, uuid4

from crusade.engine import facts, paper
from crusade.models import CrusadeCard
from crusade.services.ledger import card_in, writing_for
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


def link(
    *, actor: Actor, card: CrusadeCard, honour_id: UUID, options: WriteOptions = COMMIT
) -> WriteResult[CrusadeCard]:
    """Only to the entry that its name means, so that a link cannot swap one honour for another."""
    with writing_for(actor, card.force, options) as (writer, force):
        unit = card_in(force, card.pk)
        held = {honour.id: honour for honour in unit.honours + unit.abilities}
        written = held.get(honour_id)
        if written is None:
            raise Refused.outright("unknown-honour", f"{card} has no such honour.")
        slug = "-and-".join(written.slugs)
        known = paper.entry_meant_by(force.rules, written.kind, slug, written.name, honour_id)
        if known is None:
            message = f"“{written.name}” is linked already, or the rules have no such entry."
            raise Refused.outright("nothing-to-link", message)
        fact = facts.HonourLinked(id=uuid4(), force=force.id, card=unit.id, honour=known)
        writer.write(fact, f"{card}: “{written.name}” was linked to the rules")
        return writer.commit().map(lambda rows: rows.cards[card.pk])
