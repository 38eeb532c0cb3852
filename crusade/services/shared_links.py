"""A force's shared link: making it, revoking it, and finding what it shows."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.shortcuts import get_object_or_404

from crusade.models import CrusadeCard, OrderOfBattle, SharedLink
from crusade.services.ledger import Writer
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.locks import locked
from warledger.models import Picture
from warledger.people import links

PURPOSE = "shared-force"


def link_of(*, actor: Actor, force: OrderOfBattle) -> str | None:
    actor.role_in(force.campaign).require_acts_for(force.seat_id)
    actor.require_full_access("a shared link")
    link = _live_links().filter(force=force).first()
    return _signed(link) if link else None


def share(*, actor: Actor, force: OrderOfBattle) -> str:
    """The force's signed link, which is made if it has none."""
    with locked(force.campaign_id, even_frozen=True) as campaign:
        if existing := link_of(actor=actor, force=force):
            return existing
        if not campaign.shared_links:
            message = f"The {campaign.officer_title} has not allowed shared links."
            raise Refused.outright("sharing-off", message)
        force = get_object_or_404(OrderOfBattle, pk=force.pk, void=False)
        if force.seat.removed:
            raise Refused.outright("seat-removed", f"{force.seat} has left the campaign.")
        SharedLink.objects.filter(force=force).delete()
        link = SharedLink.objects.create(
            force=force,
            seat_version=force.seat.link_version,
            campaign_version=campaign.shared_links_version,
        )
        return _signed(link)


def revoke(*, actor: Actor, force: OrderOfBattle) -> None:
    with locked(force.campaign_id, even_frozen=True) as campaign:
        actor.role_in(campaign).require_acts_for(force.seat_id)
        SharedLink.objects.filter(force=force).delete()


def forget_those_of_void_forces(writer: Writer) -> None:
    """Call this before a restore, so that a disbanded force comes back without its link."""
    if not writer.options.dry_run:
        SharedLink.objects.filter(force__campaign=writer.role.campaign, force__void=True).delete()


def _signed(link: SharedLink) -> str:
    return links.sign(PURPOSE, link.pk.hex)


def _live_links() -> QuerySet[SharedLink]:
    return SharedLink.objects.filter(
        force__void=False,
        force__seat__removed=False,
        force__campaign__shared_links=True,
        seat_version=F("force__seat__link_version"),
        campaign_version=F("force__campaign__shared_links_version"),
    )


@dataclass(frozen=True)
class SharedCard:
    card: CrusadeCard
    pictures: list[Picture]


@dataclass(frozen=True)
class SharedForce:
    """What a link shows. Each list of pictures has the newest first."""

    force: OrderOfBattle
    link: str
    pictures: list[Picture]
    serving: list[SharedCard]
    fallen: list[SharedCard]


def shared_force(link: str) -> SharedForce:
    force = _force_behind(link)
    pictures: dict[UUID, list[Picture]] = {}
    for picture in _pictures_of(force).order_by("-created"):
        pictures.setdefault(picture.subject, []).append(picture)
    return SharedForce(
        force=force,
        link=link,
        pictures=pictures.get(force.pk, []),
        serving=[SharedCard(card, pictures.get(card.pk, [])) for card in force.serving],
        fallen=[SharedCard(card, pictures.get(card.pk, [])) for card in force.fallen],
    )


def shared_picture(link: str, picture_id: UUID) -> Picture:
    return get_object_or_404(_pictures_of(_force_behind(link)), pk=picture_id)


def _force_behind(link: str) -> OrderOfBattle:
    live = _live_links().select_related("force__campaign").defer("force__history")
    return get_object_or_404(live, pk=links.unsign(PURPOSE, link)).force


def _pictures_of(force: OrderOfBattle) -> QuerySet[Picture]:
    """The force's own and its cards'. A battle's may show another player, so none is here."""
    cards = force.cards.filter(void=False).values("pk")
    of_the_force = Q(kind=Picture.Kind.FORCE, subject=force.pk)
    of_its_cards = Q(kind=Picture.Kind.CARD, subject__in=cards)
    return force.campaign.pictures.filter(of_the_force | of_its_cards)
