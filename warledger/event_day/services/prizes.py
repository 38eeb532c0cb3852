"""Gives, announces and takes back awards. A frozen campaign allows all of it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Max, QuerySet
from django.shortcuts import get_object_or_404

from warledger.access import Actor, Role
from warledger.campaigns.services import descriptions
from warledger.core.facts import Refused
from warledger.ledger.locks import locked
from warledger.models import Campaign, Prize, Seat
from warledger.models.prizes import MOST_PRIZES


class SharedPrize(NamedTuple):
    """The prizes that have one title and citation, such as those of an Alliance's players."""

    title: str
    citation: str
    announced: bool
    prizes: list[Prize]

    @property
    def players(self) -> list[str]:
        return [prize.seat.name for prize in self.prizes]


def seen_by(role: Role) -> QuerySet[Prize]:
    prizes = role.campaign.prizes.select_related("seat")
    return prizes if role.is_officer else prizes.filter(announced=True)


def shared(prizes: QuerySet[Prize]) -> list[SharedPrize]:
    groups: dict[tuple[str, str, bool], list[Prize]] = {}
    for prize in prizes:
        groups.setdefault((prize.title, prize.citation, prize.announced), []).append(prize)
    return [SharedPrize(*wording, members) for wording, members in groups.items()]


def announced_in(campaign: Campaign) -> list[SharedPrize]:
    return shared(seen_by(Role(campaign, seat=None)))


def give(
    *,
    actor: Actor,
    campaign: Campaign,
    seat_ids: Collection[UUID],
    title: str,
    citation: str = "",
    announced: bool = False,
) -> list[Prize]:
    """One prize for each seat."""
    actor.role_in(campaign).require_officer()
    with locked(campaign.pk, even_frozen=True):
        seats = _seats(campaign, seat_ids)
        _require_new(campaign.prizes.all(), title, seats)
        if campaign.prizes.count() + len(seats) > MOST_PRIZES:
            message = f"A campaign has at most {MOST_PRIZES} awards."
            raise Refused.outright("too-many-prizes", message)
        return Prize.objects.bulk_create(
            Prize(
                campaign=campaign,
                seat=seat,
                title=title,
                citation=citation,
                announced=announced,
                given_on=campaign.today(),
                position=position,
            )
            for position, seat in enumerate(seats, _next_position(campaign))
        )


def edit(*, actor: Actor, prize: Prize, version: int | None = None, **changes: Any) -> Prize:
    """`changes` may hold `title`, `citation`, `announced`, and `seat` as an id."""
    campaign = prize.campaign
    actor.role_in(campaign).require_officer()
    with locked(campaign.pk, even_frozen=True):
        prize = get_object_or_404(campaign.prizes, pk=prize.pk)
        was_hidden = not prize.announced
        if "seat" in changes:
            (changes["seat"],) = _seats(campaign, [changes["seat"]])
        others = campaign.prizes.exclude(pk=prize.pk)
        _require_new(others, changes.get("title", prize.title), [changes.get("seat", prize.seat)])
        descriptions.edit(prize, version, changes)
        if was_hidden and prize.announced:
            _announce_in_order(campaign, [prize])
        return prize


def announce(*, actor: Actor, prize: Prize) -> None:
    """Announce a prize, with any others that have its title and citation."""
    campaign = prize.campaign
    actor.role_in(campaign).require_officer()
    with locked(campaign.pk, even_frozen=True):
        hidden = campaign.prizes.filter(announced=False, title=prize.title, citation=prize.citation)
        _announce_in_order(campaign, list(hidden))


def take_back(*, actor: Actor, prize: Prize) -> None:
    actor.role_in(prize.campaign).require_officer()
    with locked(prize.campaign_id, even_frozen=True):
        Prize.objects.filter(pk=prize.pk).delete()


def _announce_in_order(campaign: Campaign, prizes: Sequence[Prize]) -> None:
    """They go to the end of the list, which is where the big screen looks for what is new."""
    for position, prize in enumerate(prizes, _next_position(campaign)):
        prize.announced = True
        prize.position = position
    Prize.objects.bulk_update(prizes, ["announced", "position"])


def _next_position(campaign: Campaign) -> int:
    last: int = campaign.prizes.aggregate(last=Max("position", default=0))["last"]
    return last + 1


def _seats(campaign: Campaign, seat_ids: Collection[UUID]) -> list[Seat]:
    seats = list(campaign.seats.filter(pk__in=seat_ids))
    if len(seats) != len(set(seat_ids)):
        raise Refused.outright("unknown-seat", "That player is not in this campaign.")
    return seats


def _require_new(prizes: QuerySet[Prize], title: str, seats: Sequence[Seat]) -> None:
    if existing := prizes.filter(title=title, seat__in=seats).first():
        raise Refused.outright("prize-repeated", f"{existing.seat} already has “{title}”.")
