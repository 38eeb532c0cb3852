"""What a Crusade can have pictures of, and which players may add them."""

from collections.abc import Collection, Iterator
from uuid import UUID

from django.urls import reverse

from crusade.models import CrusadeCard, OrderOfBattle
from warledger.ledger.games import PictureSubject
from warledger.models import Campaign, Picture

Kind = Picture.Kind


def with_ids(campaign: Campaign, ids: Collection[UUID]) -> Iterator[PictureSubject]:
    if campaign.pk in ids:
        yield PictureSubject(Kind.MAP, campaign.pk, "The map", reverse("map", args=[campaign.pk]))

    forces = campaign.forces.filter(void=False)
    for force in forces.filter(pk__in=ids).only("name", "seat", "campaign"):
        yield _subject(Kind.FORCE, force, force.seat_id)

    cards = CrusadeCard.objects.filter(force__in=forces, pk__in=ids, void=False)
    for card in cards.select_related("force").only("name", "force__seat"):
        yield _subject(Kind.CARD, card, card.force.seat_id)

    for battle in campaign.battles.filter(pk__in=ids, void=False).listed("force__seat"):
        seats = [side.force.seat_id for side in battle.armies if side.force]
        yield PictureSubject(Kind.BATTLE, battle.pk, str(battle), battle.get_absolute_url(), seats)


def _subject(kind: str, row: OrderOfBattle | CrusadeCard, seat_id: UUID) -> PictureSubject:
    return PictureSubject(kind, row.pk, row.name, row.get_absolute_url(), [seat_id])
