"""Choosing a campaign's book, and giving forces their codexes."""

from uuid import uuid4

from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.packs import catalogue
from crusade.services.ledger import Writer, writing
from warledger.access import Actor
from warledger.ledger.writes import COMMIT
from warledger.models import Campaign


def set_up(*, actor: Actor, campaign: Campaign, book: str = "", codexes: bool = False) -> None:
    """For a new campaign. With no `book`, it plays the club tables."""
    if not (book or codexes):
        return
    with writing(actor, campaign.pk, None, COMMIT) as writer:
        writer.role.require_officer()
        if book:
            chosen = facts.BookChosen(id=uuid4(), book=catalogue.copy_of(book))
            writer.write(chosen, f"The campaign plays {catalogue.listed()[book].name}")
        if codexes:
            writer.write(facts.CodexesSwitched(id=uuid4(), on=True), "Codexes are on")
        writer.commit()
    campaign.refresh_from_db()


def stage_faction(writer: Writer, force: OrderOfBattle, faction: str, codexes: bool) -> None:
    codex = catalogue.codex_for(faction) if codexes else None
    copy = catalogue.copy_of(codex.id) if codex else ""
    writer.write(facts.FactionSet(id=uuid4(), force=force.pk, faction=faction, codex=copy))
