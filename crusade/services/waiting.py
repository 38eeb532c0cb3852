"""What Crusade campaigns are waiting for their players to do, most pressing first."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from crusade.models import BattleSide, CrusadeCard, OrderOfBattle
from warledger.campaigns.games import Summons
from warledger.campaigns.models import Seat


def waiting_on(seats: Sequence[Seat]) -> list[Summons]:
    by_id = {seat.pk: seat for seat in seats}
    return [*_battles(by_id), *_choices(by_id), *_forces(by_id)]


def for_card(seat: Seat, card: CrusadeCard) -> Iterator[Summons]:
    if card.pending_tests:
        yield Summons(
            seat,
            f"{card} failed its Out of Action test.",
            "Settle what it costs before the unit fights again.",
            "Settle it",
            reverse("card-consequence", args=[card.pk]),
        )
    if count := card.pending_honours:
        yield Summons(
            seat,
            f"{card} has {'an honour' if count == 1 else f'{count} honours'} to choose.",
            f"It has {card.xp} XP. Choose before it fights again.",
            "Choose honour",
            reverse("card-honour", args=[card.pk]),
        )


def _choices(seats: dict[UUID, Seat]) -> Iterator[Summons]:
    owed = Q(pending_honours__gt=0) | Q(pending_tests__gt=0)
    cards = CrusadeCard.objects.filter(owed, force__seat__in=seats, void=False)
    for card in cards.select_related("force").defer("history", "force__history"):
        yield from for_card(seats[card.force.seat_id], card)


def _battles(seats: dict[UUID, Seat]) -> Iterator[Summons]:
    officers = {seat.campaign_id: seat for seat in seats.values() if seat.is_officer}
    open_halves = Q(force__seat__in=seats, reported=False)
    disputes = Q(battle__campaign__in=officers, agrees=False)
    others = BattleSide.objects.filter(battle=OuterRef("battle"), void=False)
    sides = (
        BattleSide.objects.filter(open_halves | disputes, void=False, battle__void=False)
        .select_related("battle", "force")
        .defer("history", "draft", "force__history")
        .annotate(opponent=others.exclude(pk=OuterRef("pk")).values("name")[:1])
        .order_by("battle__created")
    )
    for side in sides:
        battle, url = side.battle, side.battle.get_absolute_url()
        if side.agrees is False and (officer := officers.get(battle.campaign_id)):
            title = f"{side} disputes its result against {side.opponent}."
            yield Summons(officer, title, side.dispute, "See the battle", url)
        if side.reported or side.seat_id is None or side.seat_id not in seats:
            continue
        if battle.recorded and side.agrees is None:
            title = f"Your battle against {side.opponent} has a result."
            note = f"{side.get_result_display()} for {side}. Confirm it, then report your half."
            yield Summons(seats[side.seat_id], title, note, "See the result", url)
        elif side.plan is None:
            title = f"{side} has an army to muster against {side.opponent}."
            note = f"{battle.points_limit:,} points."
            yield Summons(
                seats[side.seat_id], title, note, "Muster", reverse("muster", args=[side.pk])
            )
        else:
            title = f"{side} has a battle to report against {side.opponent}."
            note = "Your XP and Requisition Point count as soon as you do."
            yield Summons(seats[side.seat_id], title, note, "Open the battle", url)


def _forces(seats: dict[UUID, Seat]) -> Iterator[Summons]:
    forces = OrderOfBattle.objects.filter(
        campaign__in=[seat.campaign_id for seat in seats.values()], void=False
    ).annotate(has_units=Exists(CrusadeCard.objects.filter(force=OuterRef("pk"), void=False)))
    rows = list(forces.values_list("pk", "name", "seat", "campaign", "has_units"))
    for force_id, name, seat_id, _, has_units in rows:
        if seat_id in seats and not has_units:
            url = reverse("force-import", args=[force_id])
            note = "Paste a list from the Warhammer 40,000 app, or add them by hand."
            yield Summons(seats[seat_id], f"{name} has no units yet.", note, "Paste a list", url)
    commanders, under_way = {row[2] for row in rows}, {row[3] for row in rows}
    for seat in seats.values():
        # An officer need not play, so is asked only while the campaign is empty.
        if seat.pk not in commanders and not (seat.is_officer and seat.campaign_id in under_way):
            url = reverse("force-new", args=[seat.campaign_id])
            note = "Name it and choose its faction. Its units come next."
            yield Summons(seat, "You have no force yet.", note, "Found a force", url)
