"""News of the map, and of a phase's end. A phase keeps no secret once it has ended."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from crusade.engine.state import Crusade
from crusade.engine.war.alliances import BookWar, Phase
from crusade.engine.war.state import Outcome
from crusade.models import Battle
from crusade.services.war import map_history
from crusade.services.war.map_history import Turn
from crusade.services.war.phase_accounts import verdict_of
from warledger.core.facts import Fact
from warledger.models import Campaign
from warledger.posts import News, Topic


def turns_in(campaign: Campaign, battle: Battle) -> list[Turn]:
    territory = battle.territory
    if territory is None or territory.void:
        return []
    force_names = dict(campaign.forces.values_list("pk", "name"))
    turns = map_history.turns_of(territory, force_names)
    return [turn for turn in turns if turn.fact == battle.pk]


def lines_of(turns: Sequence[Turn]) -> list[str]:
    return [turn.sentence for turn in turns]


def data_of(turns: Sequence[Turn]) -> list[dict[str, Any]]:
    return [
        {
            "territory": turn.territory,
            "outcome": turn.outcome,
            "holder": turn.holder,
            "former_holder": turn.former_holder,
        }
        for turn in turns
    ]


def news_of_territory(campaign: Campaign, state: Crusade, changed: Sequence[Fact]) -> list[News]:
    """All that these facts did to the map's holders, as one piece of news."""
    if not (state.war and state.war.territories):
        return []
    fact_ids = {fact.id for fact in changed}
    turns = []
    for step in map_history.steps_of(campaign):
        for turn in step.turns:
            if turn.fact in fact_ids and turn.outcome is not Outcome.REMOVED:
                turns.append(turn)
    if not turns:
        return []
    news = News(
        topic=Topic.TERRITORY,
        title="The front line moves",
        lines=lines_of(turns),
        path=reverse("map", args=[campaign.pk]),
        key=f"territory-{changed[0].id}",
        data={Topic.TERRITORY: data_of(turns)},
    )
    return [news]


def news_of_phases(campaign: Campaign, state: Crusade) -> list[News]:
    """Of every phase that has ended, since a correction to one battle can turn it."""
    war = state.war.book if state.war else None
    if war is None:
        return []
    return [_news_of_phase(campaign, war, phase) for phase in war.phases if phase.ending]


def _news_of_phase(campaign: Campaign, war: BookWar, phase: Phase) -> News:
    verdict = verdict_of(war, phase)
    return News(
        topic=Topic.PHASES,
        title=f"{war.rules.name}: phase {phase.number} has ended",
        lines=[*phase.count, verdict] if verdict else list(phase.count),
        path=reverse("war-phase", args=[campaign.pk, phase.number]),
        key=f"phase-{phase.opening}",
        data={"phase": phase.number, "count": list(phase.count), "verdict": verdict},
    )
