"""What a battle did to its units that a story would mention: a rank, a scar, a relic, a loss.

Agendas and people's reasons are never among them, so every reader sees the same.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from crusade.models import Battle, BattleSide, CrusadeCard, rules_of
from warledger.models import Campaign

# By kind of turning point: the line that the engine writes for it in a battle's history.
LINES = {
    "rank": re.compile(r"Now (?P<name>.+)"),
    "scar": re.compile(r"Battle Scar: (?P<name>.+) \(.+\)"),
    "devastating-blow": re.compile(
        r"Lost (?P<name>.+) (to a Devastating Blow|\(a Devastating Blow, .+\))"
    ),
    "lost": re.compile(r"(?P<name>Lost for good): no honour left to lose( \(.+)?"),
}
RELIC = "relic"
KINDS = (*LINES, RELIC)


class TurningPoint(NamedTuple):
    card: CrusadeCard
    kind: str
    # Of the rank, the scar or the honour.
    name: str


class _Mention(NamedTuple):
    """A turning point whose card has not been read yet."""

    battle_id: UUID
    card_id: UUID
    kind: str
    name: str


def by_battle(campaign: Campaign, battles: Sequence[Battle]) -> dict[UUID, list[TurningPoint]]:
    """In three queries for any number of battles. Read their sides with the column "history"."""
    sides = [side for battle in battles for side in battle.armies]
    mentions = list(_in_histories(campaign, sides))
    mentioned = Q(pk__in={mention.card_id for mention in mentions})
    cards = (
        CrusadeCard.objects.filter(force__campaign=campaign, void=False)
        .filter(mentioned | Q(honours__icontains=f'"{RELIC}"'))
        .select_related("force")
        .only("name", "honours", "force__colour")
        .in_bulk()
    )
    mentions += _relics(campaign, cards.values())

    turning_points: dict[UUID, list[TurningPoint]] = {battle.pk: [] for battle in battles}
    for battle_id, card_id, kind, name in mentions:
        if battle_id in turning_points and card_id in cards:
            turning_points[battle_id].append(TurningPoint(cards[card_id], kind, name))
    return turning_points


def _in_histories(campaign: Campaign, sides: Iterable[BattleSide]) -> Iterator[_Mention]:
    ranks = {rank.name for rank in rules_of(campaign).rank.values()}
    for side in sides:
        for line in side.history:
            for kind, pattern in LINES.items():
                found = pattern.fullmatch(line["text"])
                if not (found and line["card"]):
                    continue
                # A club's own Agenda, which may be secret, can also begin with "Now".
                if kind != "rank" or found["name"] in ranks:
                    yield _Mention(side.battle_id, UUID(line["card"]), kind, found["name"])


def _relics(campaign: Campaign, cards: Iterable[CrusadeCard]) -> Iterator[_Mention]:
    """A relic is taken between battles, so it goes with the last that its force had fought."""
    reported = BattleSide.objects.filter(
        battle__campaign=campaign, battle__void=False, reported=True, void=False
    )
    taken = Q(kind="honour-taken", payload__pick__kind=RELIC)
    entries = campaign.entries.filter(taken | Q(fact__in=reported.values("pk")))
    # Entries come oldest first, so each fact is left with the place of its latest version.
    places = dict(entries.values_list("fact", "place"))

    fought: defaultdict[UUID | None, dict[float, UUID]] = defaultdict(dict)
    for side_id, force_id, battle_id in reported.values_list("pk", "force", "battle"):
        if side_id in places:
            fought[force_id][places[side_id]] = battle_id

    for card in cards:
        battles = fought[card.force_id]
        for honour in card.honours:
            # Of a card's honours, only the relics that it took in this campaign have a place.
            taken_at = places.get(UUID(honour["id"]))
            if taken_at is None:
                continue
            if earlier := [place for place in battles if place < taken_at]:
                yield _Mention(battles[max(earlier)], card.pk, RELIC, honour["name"])
