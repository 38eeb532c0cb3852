"""A sample's war: its map, its phases and its next fixtures."""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from crusade.models import OrderOfBattle
from crusade.sample import script
from crusade.services import house_rules
from crusade.services.fixtures import pairings
from crusade.services.war import declarations, phases, territories
from warledger.access import Actor
from warledger.ledger.writes import WriteOptions
from warledger.models import Campaign

A_WEEK = timedelta(weeks=1)


def draw_map(
    actor: Actor, campaign: Campaign, season: script.Season, forces: Mapping[str, OrderOfBattle]
) -> dict[str, UUID]:
    """Gives the territories' ids, by their names."""
    ids: dict[str, UUID] = {}
    if season.territories:
        territories.change_settings(actor=actor, campaign=campaign, changes=dict(season.map))
    for listed in season.territories:
        home_of = forces[listed.home_of].pk if listed.home_of else None
        ids[listed.name] = territories.add(
            actor=actor,
            campaign=campaign,
            holder=home_of,
            home_of=home_of,
            neighbours=[ids[name] for name in listed.neighbours],
            **listed.model_dump(exclude={"neighbours", "home_of"}),
        ).row.pk
    return ids


def begin_phase(
    actor: Actor,
    campaign: Campaign,
    number: int,
    chapter: script.Chapter,
    members: Mapping[UUID, str],
) -> None:
    """The phase begins a chapter, which then gets its name and its briefing."""
    if number == 1:
        declarations.declare(actor=actor, campaign=campaign, members=members)
    else:
        phases.end(actor=actor, campaign=campaign, phase=number - 1)
    begun = campaign.chapters.latest("number")
    house_rules.begin_chapter(
        actor=actor,
        campaign=campaign,
        options=WriteOptions(corrects=begun.pk, reason="Naming the phase"),
        **chapter.model_dump(exclude={"battles"}),
    )


def pair_nights(actor: Actor, campaign: Campaign, nights: int, points_limit: int) -> None:
    season = pairings.Season(campaign.today() + A_WEEK, nights, points_limit=points_limit)
    pairings.pair(actor=actor, campaign=campaign, season=season)
