"""One battle is one piece of news. It is read from the rows, which hold every side's half."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from crusade.models import Battle, BattleSide, CrusadeCard, battles_of, rules_of
from crusade.services.news import units, war
from crusade.services.secrecy import Secrecy
from warledger.access import Role
from warledger.models import Campaign
from warledger.posts import News, Topic


def news_of(campaign: Campaign, battle_ids: Collection[UUID]) -> list[News]:
    sides = BattleSide.objects.filter(
        battle__in=battle_ids, battle__recorded=True, battle__void=False
    )
    return [_news_of(campaign, battle) for battle in battles_of(sides, "history")]


def await_a_half(battle_ids: Collection[UUID]) -> bool:
    """A guest has no half, and a player who has left is not waited for."""
    unreported = BattleSide.objects.filter(
        battle__in=battle_ids,
        battle__void=False,
        battle__settled=False,
        force__seat__removed=False,
        reported=False,
        void=False,
    )
    return unreported.exists()


def _news_of(campaign: Campaign, battle: Battle) -> News:
    fortunes = _fortunes(campaign, battle)
    turns = war.turns_in(campaign, battle)
    return News(
        topic=Topic.RESULTS,
        title=str(battle),
        lines=[f"{battle.verdict}.", _terms(battle)],
        extras={**units.lines_by_topic(fortunes), Topic.TERRITORY: war.lines_of(turns)},
        path=battle.get_absolute_url(),
        key=str(battle.pk),
        data={
            "battle": battle.pk,
            Topic.RESULTS: _result_as_data(battle),
            **units.data_by_topic(fortunes),
            Topic.TERRITORY: war.data_of(turns),
        },
    )


def _terms(battle: Battle) -> str:
    size = f"{battle.points_limit:,} points"
    day = f"{battle.played_on.day} {battle.played_on:%B %Y}"
    return f"{battle.mission}, {size}, {day}" if battle.mission else f"{size}, {day}"


def _result_as_data(battle: Battle) -> dict[str, Any]:
    return {
        "played_on": battle.played_on,
        "mission": battle.mission,
        "points_limit": battle.points_limit,
        "sides": [
            {
                "force": side.force_id,
                "name": side.name,
                "team": side.team,
                "result": side.result,
                "victory_points": side.victory_points,
            }
            for side in battle.armies
        ],
    }


def _fortunes(campaign: Campaign, battle: Battle) -> list[units.Fortune]:
    as_a_stranger = Secrecy(Role(campaign, seat=None))
    ranks = units.rank_names(rules_of(campaign))
    reported = {side.force_id: side for side in battle.armies if side.force_id and side.history}
    cards = CrusadeCard.objects.filter(force__in=reported).order_by()
    by_id = {str(card.pk): card for card in cards.values_list("pk", "name", "fate", named=True)}
    fortunes = []
    for force_id, side in reported.items():
        for line in side.history:
            card = by_id.get(line["card"])
            # Most lines tell of nothing, and learning what is secret takes several queries.
            if not (card and units.event_in(line["text"], card.fate, ranks)):
                continue
            (shown,) = as_a_stranger.lines([line])
            if event := units.event_in(shown["text"], card.fate, ranks):
                fortunes.append(units.Fortune(card.pk, card.name, force_id, side.name, event))
    return fortunes
