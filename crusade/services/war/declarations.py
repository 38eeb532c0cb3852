"""Beginning a book's war."""

from collections.abc import Collection, Mapping
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.tables.wars import WarRules
from crusade.models import War, book_of, war_of
from crusade.packs import catalogue, wars
from crusade.services import factions, packs
from crusade.services.ledger import Writer, writing
from crusade.services.war import teams
from crusade.services.war.ledger import row_in, war_in
from crusade.services.war.phase_accounts import require_war
from crusade.services.war.phases import stage_chapter
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


def rules_on_offer(campaign: Campaign, war: War | None) -> WarRules | None:
    """Those of its book's war, while that is still to be begun."""
    book = book_of(campaign)
    if (war and war.phase) or book not in wars.books():
        return None
    return wars.rules_of(book)


def require_rules(campaign: Campaign) -> WarRules:
    """Those that its war is played by, or would be."""
    return rules_on_offer(campaign, war_of(campaign)) or require_war(campaign).rules


def declare(
    *,
    actor: Actor,
    campaign: Campaign,
    alliances: Collection[str] = (),
    members: Mapping[UUID, str] | None = None,
    weeks_a_phase: int | None = None,
    battles_a_phase: int | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[War]:
    """Begin phase 1, by default with all the alliances.

    `members` are their ids, by force. An empty one takes a force out of its team.
    """
    with writing(actor, campaign.pk, None, options) as writer:
        writer.role.require_officer()
        rules = _rules_of_its_book(writer)
        members = members or {}
        joined = set(members.values()) - {""}
        playing = _require_alliances(rules, alliances or rules.alliance, joined)
        _stage_newest_book(writer, rules)
        team_names = {"": ""} | {entry.id: entry.name for entry in rules.alliances}
        teams.stage(writer, {pk: team_names[alliance_id] for pk, alliance_id in members.items()})
        teams.stage_missing(writer)
        declared = facts.WarDeclared(
            id=uuid4(),
            rules=rules,
            alliances=playing,
            declared_on=writer.campaign.today(),
            chapter=stage_chapter(writer, "Phase 1"),
            weeks_a_phase=weeks_a_phase,
            battles_a_phase=battles_a_phase,
        )
        writer.write(declared, f"The war began: {rules.name}, phase 1")
        return writer.commit().map(row_in)


def _rules_of_its_book(writer: Writer) -> WarRules:
    if war_in(writer.state).book:
        raise Refused.outright("war-declared", "This campaign has already begun its war.")
    if writer.state.rules.book not in wars.books():
        message = "Only a campaign book has a war. Choose a book first."
        raise Refused.outright("no-book", message)
    return wars.rules_of(writer.state.rules.book)


def _stage_newest_book(writer: Writer, rules: WarRules) -> None:
    """The war's rewards need trackers that an older copy of its book may lack."""
    packs.stage_choice(writer, catalogue.copy_of(rules.id), writer.state.codexes)
    if writer.staged:
        factions.stage_missing(writer)


def _require_alliances(
    rules: WarRules, playing: Collection[str], joined: Collection[str]
) -> tuple[str, ...]:
    known = tuple(alliance_id for alliance_id in rules.alliance if alliance_id in playing)
    if len(known) < max(rules.fewest_alliances, len(set(playing))):
        message = f"Choose at least {rules.fewest_alliances} of {', '.join(rules.alliance)}."
        raise Refused.outright("unknown-alliance", message, "alliances")
    if not set(joined) <= set(known):
        message = f"Put each force in one of {', '.join(known)}."
        raise Refused.outright("unknown-alliance", message, "members")
    return known
