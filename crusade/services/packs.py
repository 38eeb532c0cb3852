"""A campaign's book and codexes: choosing them, changing them, and taking a release's mends."""

from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple
from uuid import uuid4

from crusade.engine import facts, published
from crusade.engine.house_rules.pack import NO_HOUSE_RULES
from crusade.engine.rules import Rules, from_copy
from crusade.engine.state import Crusade
from crusade.models import Battle, OpenStep, OrderOfBattle, book_of, plays_codexes
from crusade.models.packs import copy_in
from crusade.packs import catalogue, contents
from crusade.packs.contents import CLUB_TABLES
from crusade.projection import CrusadeProjection
from crusade.services import factions
from crusade.services.forces import without_zeros
from crusade.services.ledger import Writer, writing
from crusade.services.war.ledger import war_in
from warledger.access import Actor
from warledger.core.facts import Problem, Refused, Severity
from warledger.ledger.projection import Change
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


class ForceCodex(NamedTuple):
    force: OrderOfBattle
    # Empty for a force that has none.
    codex_name: str
    # The questions of its open steps, less those of a battle, which can give an Agenda away.
    asked: list[str]


class InPlay(NamedTuple):
    book: str
    codexes: bool
    forces: list[ForceCodex]
    mends: list[str]


def book_id(campaign: Campaign) -> str:
    return book_of(campaign) or CLUB_TABLES.id


def book_in_force(campaign: Campaign) -> published.PublishedPack:
    copy = book_copy(campaign)
    return published.from_copy(copy) if copy else CLUB_TABLES


def book_copy(campaign: Campaign) -> str:
    return copy_in(campaign, campaign.packs.get("book_digest", ""))


def book_rules(campaign: Campaign) -> Rules:
    """The rules that its house rules go over."""
    core = from_copy(campaign.rules_copy)
    return published.rules_for(core, book_copy(campaign), "", NO_HOUSE_RULES)


def codex_of(force: OrderOfBattle) -> published.PublishedPack | None:
    copy = copy_in(force.campaign, force.codex_digest)
    return published.from_copy(copy) if copy else None


def codex_in_words(force: OrderOfBattle) -> str:
    """Empty if the campaign plays no codexes."""
    if codex := codex_of(force):
        return f"{force} plays the {codex.name} codex."
    if not plays_codexes(force.campaign):
        return ""
    return f"{force.faction or force} has no codex here, so the force plays the book’s rules alone."


def in_play(campaign: Campaign) -> InPlay:
    steps = OpenStep.objects.filter(force__campaign=campaign, void=False)
    return _in_play(campaign, _forces_of(campaign), list(steps))


def _forces_of(campaign: Campaign) -> list[OrderOfBattle]:
    return list(campaign.forces.filter(void=False).defer("history", "flags"))


def mends(campaign: Campaign) -> list[str]:
    """What this release has that the campaign's copies lack. It loads only the packs in play."""
    forces = _forces_of(campaign) if plays_codexes(campaign) else []
    return _mends(campaign, forces)


def _mends(campaign: Campaign, forces: list[OrderOfBattle]) -> list[str]:
    found = []
    if _is_mended(book_of(campaign), campaign.packs.get("book_digest", "")):
        found.append(f"{catalogue.listed()[book_of(campaign)].name} has been mended.")
    for force in forces:
        best = factions.best_codex(force.faction, force.codex)
        if best and best.id != force.codex:
            found.append(f"{force} can play the {best.name} codex.")
        elif best and _is_mended(best.id, force.codex_digest):
            found.append(f"The {best.name} codex has been mended.")
    return list(dict.fromkeys(found))


def _is_mended(pack_id: str, digest: str) -> bool:
    return pack_id in catalogue.listed() and published.digest(catalogue.copy_of(pack_id)) != digest


def change(
    *,
    actor: Actor,
    campaign: Campaign,
    book: str | None = None,
    codexes: bool | None = None,
    take_mends: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[InPlay]:
    """From here on. What is left out stays as it is, and whatever a unit has earned stays too."""
    with writing(actor, campaign.pk, None, options) as writer:
        writer.role.require_officer()
        before = writer.state
        book_before = before.rules.book or CLUB_TABLES.id
        book = book or book_before
        codexes = before.codexes if codexes is None else codexes
        copy = before.book
        if book != book_before or (take_mends and book in catalogue.listed()):
            copy = _copy_of_book(book)
        if book != book_before:
            _require_no_war_under_way(writer)
        if book != book_before or (before.codexes and not codexes):
            _require_no_battle_under_way(writer)

        stage_choice(writer, copy, codexes)
        if writer.staged:
            factions.stage_missing(writer)
        for force in _forces_of(writer.campaign):
            held = before.forces[force.pk].codex
            codex = _codex_from_here_on(before, force, take_mends) if codexes else ""
            # A new book's system begins at each force's own fact.
            if codex != held or book != book_before:
                factions.stage(writer, force, codex, _codex_change(force, held, codex))

        result = writer.commit().map(_as_projected)
        shown = [(force.name, codex, asked) for force, codex, asked in result.row.forces]
        changes = [change for change in result.changes if not _is_only_zeros(change)]
        return replace(result, changes=changes).showing(shown)


def _is_only_zeros(change: Change) -> bool:
    """A pack's counters come at 0 for every unit, which would bury the rest of a preview."""
    if change.field != "counters":
        return False
    return without_zeros(change.before) == without_zeros(change.after)


def stage_choice(writer: Writer, copy: str, codexes: bool) -> None:
    """Stage whichever of the two differs from what the campaign has."""
    before = writer.state
    if copy != before.book:
        pack = published.from_copy(copy) if copy else CLUB_TABLES
        mended = ", as mended" if pack.id == before.rules.book else ""
        chosen = facts.BookChosen(id=uuid4(), book=copy)
        writer.write(chosen, f"The campaign’s book is {pack.name}{mended}")
    if codexes != before.codexes:
        switched = facts.CodexesSwitched(id=uuid4(), on=codexes)
        writer.write(switched, f"Codexes are {'on' if codexes else 'off'}")


def _copy_of_book(book: str) -> str:
    known = [pack.id for pack in contents.books()]
    if book not in known:
        message = f"No campaign book is called “{book}”. Choose one of {', '.join(known)}."
        raise Refused.outright("unknown-book", message, "book")
    return "" if book == CLUB_TABLES.id else catalogue.copy_of(book)


def _codex_from_here_on(state: Crusade, row: OrderOfBattle, take_mends: bool) -> str:
    held = state.forces[row.pk].codex
    if state.codexes and not take_mends:
        return held
    best = factions.best_codex(row.faction, row.codex)
    return catalogue.copy_of(best.id) if best else held


def _codex_change(force: OrderOfBattle, before: str, after: str) -> str:
    """A line for the log, if its codex has changed."""
    if before == after:
        return ""
    if not after:
        return f"{force} plays no codex"
    codex = published.from_copy(after)
    mended = ", as mended" if codex.id == force.codex else ""
    return f"{force} plays the {codex.name} codex{mended}"


def _require_no_war_under_way(writer: Writer) -> None:
    war = war_in(writer.state).book
    if war and not war.is_over:
        message = (
            f"The war of {war.rules.name} is under way, and needs its book. "
            "End its phases first, or void its beginning in the log."
        )
        raise Refused.outright("war-under-way", message, "book")


def _require_no_battle_under_way(writer: Writer) -> None:
    """Its armies may have chosen Agendas or Blessings that are about to leave the rules."""
    unreported = Battle.objects.filter(
        campaign=writer.campaign,
        void=False,
        sides__void=False,
        sides__force__isnull=False,
        sides__reported=False,
    )
    if unreported.exists() and not writer.options.override:
        message = (
            "A battle is still to be reported, and its armies could lose their Agendas and "
            "Blessings. Have it reported or called off first."
        )
        raise Refused([Problem("battle-under-way", message, Severity.REFUSAL)])


def _as_projected(rows: CrusadeProjection) -> InPlay:
    forces = [force for force in rows.forces.values() if not force.void]
    steps = [step for step in rows.open_steps.values() if not step.void]
    return _in_play(rows.campaign, sorted(forces, key=attrgetter("created")), steps)


def _in_play(campaign: Campaign, forces: list[OrderOfBattle], open_steps: list[OpenStep]) -> InPlay:
    with_codexes = []
    for force in forces:
        codex = codex_of(force)
        steps = [step for step in open_steps if step.force_id == force.pk and not step.battle_id]
        asked = [question.label for step in steps for question in step.asked]
        with_codexes.append(ForceCodex(force, codex.name if codex else "", asked))
    codexes = plays_codexes(campaign)
    offered = _mends(campaign, forces if codexes else [])
    return InPlay(book_id(campaign), codexes, with_codexes, offered)
