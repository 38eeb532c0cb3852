"""Which news a write bears on. It is read before the rows are saved and again afterwards."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from crusade.engine import facts
from crusade.engine.state import Crusade
from crusade.models import Battle
from crusade.services.ledger import Writer
from crusade.services.news import battles, units, war
from warledger.core.facts import Fact
from warledger.ledger.versions import Version
from warledger.posts import News
from warledger.posts.news_changes import Cause, post_changes

WAIT_FOR_HALVES = timedelta(minutes=15)


@contextmanager
def posting(writer: Writer, state_after: Crusade) -> Iterator[None]:
    changed = _changed(writer)
    battle_ids = _battles_concerned(writer, changed)
    # A battle that is entered whole has no row until the write is saved.
    under_way = dict(Battle.objects.filter(pk__in=battle_ids).values_list("pk", "recorded"))
    recorded = [pk for pk, is_recorded in under_way.items() if is_recorded]

    def read(state: Crusade, to_read: Collection[UUID]) -> list[News]:
        if battle_ids:
            news = battles.news_of(writer.campaign, to_read) if to_read else []
        else:
            changed_facts = [version.fact for version in changed]
            news = units.news_outside_battles(writer.campaign, state, changed_facts)
            news += war.news_of_territory(writer.campaign, state, changed_facts)
        return news + war.news_of_phases(writer.campaign, state)

    before = read(writer.state, recorded)
    yield
    cause = _cause(writer, changed, awaits_a_half=battles.await_a_half(list(under_way)))
    post_changes(writer.campaign, before, read(state_after, battle_ids), cause)


def _changed(writer: Writer) -> list[Version]:
    """The staged versions, less those in which only a ruling differs."""
    changed = []
    for fact_id, version in writer.staged.items():
        stored = writer.versions.get(fact_id)
        if stored is None or (stored.fact, stored.void) != (version.fact, version.void):
            changed.append(version)
    return changed


def _battles_concerned(writer: Writer, changed: list[Version]) -> set[UUID]:
    """Those that the write is about, and not the later ones whose steps it works out again."""
    battle_ids = {_battle_of(version.fact) for version in changed}
    first = changed[0].fact if changed else None
    if isinstance(first, facts.StepTaken) and first.cause in writer.versions:
        battle_ids.add(_battle_of(writer.versions[first.cause].fact))
    return {battle_id for battle_id in battle_ids if battle_id}


def _battle_of(fact: Fact) -> UUID | None:
    if isinstance(fact, facts.BattleFought):
        return fact.id
    if isinstance(fact, facts.HalfReported | facts.ConsequenceChosen):
        return fact.battle
    return None


def _cause(writer: Writer, changed: list[Version], awaits_a_half: bool) -> Cause:
    voided = [version.fact for version in changed if version.void]
    voids_a_battle = any(isinstance(fact, facts.BattleFought) for fact in voided)
    rewrites_a_half = any(_rewrites_a_half(writer, version) for version in changed)
    undoes = writer.undoes is not None
    corrects = undoes or voids_a_battle or rewrites_a_half or bool(writer.options.reason)
    return Cause(
        completes=not corrects,
        undoes=undoes,
        merged_into=_battle_gaining_a_half(changed) if voids_a_battle else "",
        hold=WAIT_FOR_HALVES if awaits_a_half else timedelta(0),
    )


def _battle_gaining_a_half(changed: list[Version]) -> str:
    """Its key, or empty if there is none."""
    for version in changed:
        if isinstance(version.fact, facts.HalfReported) and not version.void:
            return str(version.fact.battle)
    return ""


def _rewrites_a_half(writer: Writer, version: Version) -> bool:
    stored = writer.versions.get(version.fact.id)
    return isinstance(version.fact, facts.HalfReported) and stored is not None and not stored.void
