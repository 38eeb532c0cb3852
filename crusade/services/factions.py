"""A force's faction, which gives it its codex and opens the entries that are limited to it."""

from uuid import uuid4

from pydantic import BaseModel

from crusade.engine import facts, published
from crusade.engine.state import Force
from crusade.engine.tables import Needs
from crusade.models import OrderOfBattle
from crusade.packs import catalogue
from crusade.services.ledger import Writer
from warledger.core.facts import Refused
from warledger.core.names import slugify


def best_codex(faction: str, held_id: str = "") -> catalogue.Listed | None:
    """None also if the codex that is held came from a later release, which knew better."""
    if held_id and held_id not in catalogue.listed():
        return None
    return catalogue.codex_for(faction)


def codex_copy(writer: Writer, faction: str) -> str:
    """What a force of this faction would play in the writer's campaign. Empty for no codex."""
    codex = catalogue.codex_for(faction) if writer.state.codexes else None
    return catalogue.copy_of(codex.id) if codex else ""


def stage(
    writer: Writer, force: OrderOfBattle, codex: str, summary: str = "", carried_over: bool = False
) -> None:
    """From here on, the force has the faction on its row, and this copy of a codex."""
    fact = facts.FactionSet(
        id=uuid4(), force=force.pk, faction=force.faction, codex=codex, carried_over=carried_over
    )
    writer.write(fact, summary)


def stage_missing(writer: Writer) -> None:
    """Give each force whose faction is only on its row that faction, from its founding."""
    lacking = [force.id for force in writer.state.forces.values() if force.faction is None]
    rows = writer.campaign.forces.filter(pk__in=lacking)
    for force_id, faction in rows.values_list("pk", "faction"):
        fact = facts.FactionSet(id=uuid4(), force=force_id, faction=faction)
        writer.write(fact, place=writer.versions[force_id].place)


def stage_change(writer: Writer, row: OrderOfBattle, force: Force) -> None:
    """The row has the new faction, and the state has the old.

    Before its first battle, a force is worked out again as if it had always been of the new one.
    So nothing that the old codex gave is kept, and its dice stand if the player changes back.
    """
    codex = codex_copy(writer, row.faction)
    codex_id = published.from_copy(codex).id if codex else ""
    has_another_codex = codex_id != force.rules.codex
    if not has_another_codex:
        codex = force.codex
    summary = f"The faction of {row} is {row.faction or 'not given'}"

    earlier = writer.facts_of(facts.FactionSet)
    is_carried_over = any(fact.carried_over for fact in earlier)
    has_a_past = force.results or any(card.has_fought for card in force.cards.values())
    if earlier and not (has_a_past or is_carried_over or force.mustered):
        _stage_from_the_start(writer, earlier, row.faction, codex)
        writer.summarise(summary)
        return

    is_respelled = slugify(force.faction or "") == slugify(row.faction)
    changes_its_rules = has_another_codex or (limits_by_faction(force.rules) and not is_respelled)
    if changes_its_rules and not writer.role.is_officer:
        message = (
            f"{row} has taken the field, and another faction would give it other rules. "
            "Ask an officer to change it."
        )
        raise Refused.outright("faction-fixed", message, "faction")
    stage(writer, row, codex, summary)


def _stage_from_the_start(
    writer: Writer, earlier: list[facts.FactionSet], faction: str, codex: str
) -> None:
    for fact in earlier:
        takes_the_codex = fact.codex or fact is earlier[-1]
        changes = {"faction": faction, "codex": codex if takes_the_codex else ""}
        writer.write(fact.model_copy(update=changes))


def limits_by_faction(part: object) -> bool:
    """Whether anything in some rules, or in a part of them, is only for certain factions."""
    match part:
        case Needs():
            return bool(part.factions or part.army_with or part.army_without)
        case BaseModel():
            return any(limits_by_faction(value) for _, value in part)
        case dict():
            return any(map(limits_by_faction, part.values()))
        case tuple():
            return any(map(limits_by_faction, part))
    return False
