"""Tells a player the outcome of something that was settled while they were away."""

from uuid import UUID

from warledger.access import Actor, Role
from warledger.models import Notice


def send(role: Role, seat_id: UUID, text: str) -> None:
    """Nothing is sent to the player who is acting, since they know already."""
    if not role.holds(seat_id):
        Notice.objects.create(seat_id=seat_id, text=text)


def dismiss(*, actor: Actor, notice_id: UUID) -> None:
    for notice in Notice.objects.filter(pk=notice_id, seat__in=actor.seats):
        notice.delete()
