"""Whose fold needs each fact: that of some forces, that of the war, or all of them.

To the ledger, the war is one more subject. A write reads it only if it bears on it.
"""

from collections.abc import Collection, Sequence
from typing import cast, get_args
from uuid import UUID

from django.db.models import Q

from crusade.engine import facts
from crusade.engine.fold import Story
from crusade.models import BattleSide
from warledger.core.facts import Fact
from warledger.ledger.game_facts import Subjects

THE_WAR = UUID(int=1)

WAR_FACTS = frozenset(get_args(facts.WarFact))
WAR_ONLY = frozenset(get_args(facts.WarOnly))
WAR_KINDS = [shape.model_fields["kind"].default for shape in get_args(facts.WarFact)]
CAMPAIGN_WIDE = [shape.model_fields["kind"].default for shape in get_args(facts.CampaignWide)]


def entries_about(subjects: Collection[UUID]) -> Q:
    kinds = CAMPAIGN_WIDE + WAR_KINDS if THE_WAR in subjects else CAMPAIGN_WIDE
    battles = BattleSide.objects.filter(force__in=subjects).values("battle")
    return Q(subject__in=subjects) | Q(fact__in=battles) | Q(kind__in=kinds)


def folded_for(fact: facts.CrusadeFact) -> set[UUID] | None:
    """None if every fold needs it."""
    if isinstance(fact, facts.BattleFought):
        return {THE_WAR, *(side.force for side in fact.sides if side.force)}
    if type(fact) in WAR_ONLY:
        return {THE_WAR}
    if fact.subject is None:
        return None
    return {THE_WAR, fact.subject} if type(fact) in WAR_FACTS else {fact.subject}


def of_the_forces(story: Story, subjects: Subjects) -> Story:
    """Without the facts that were read only for the war, such as other forces' battles."""
    if subjects is None or THE_WAR not in subjects:
        return story
    force_ids = set(subjects) - {THE_WAR}

    def is_needed(fact: facts.CrusadeFact) -> bool:
        if type(fact) is facts.BattleFought:
            return not force_ids.isdisjoint([side.force for side in fact.sides])
        needed_by = folded_for(fact)
        return needed_by is None or not force_ids.isdisjoint(needed_by)

    return [fact for fact in story if type(fact) not in WAR_FACTS or is_needed(fact)]


def of_the_war(story: Sequence[Fact]) -> Story:
    return cast(Story, [fact for fact in story if type(fact) in WAR_FACTS])
