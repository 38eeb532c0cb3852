"""What Crusade campaigns are waiting for their players to do, most pressing first."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from django.db.models import FilteredRelation, Q
from django.urls import reverse

from crusade.models import BattleSide, CrusadeCard, OrderOfBattle, battles_of
from warledger.campaigns.games import Summons
from warledger.campaigns.models import Seat


def waiting_on(seats: Sequence[Seat]) -> list[Summons]:
    by_id = {seat.pk: seat for seat in seats}
    officers = {seat.campaign_id: seat for seat in seats if seat.is_officer}
    unreported = Q(sides__reported=False, seat__in=by_id)
    disputed = Q(sides__agrees=False, campaign__in=officers)
    # A row for each force and battle that is due, so a quiet campaign needs no second query.
    rows = (
        OrderOfBattle.objects.filter(campaign__in=[seat.campaign_id for seat in seats], void=False)
        .alias(due=FilteredRelation("sides", condition=Q(unreported | disputed, sides__void=False)))
        .values_list("pk", "name", "seat", "campaign", "supply_used", "due__battle")
    )
    forces = list(dict.fromkeys(row[:-1] for row in rows))
    battles = {row[-1] for row in rows if row[-1]}
    commanders = {pk: by_id[seat_id] for pk, _, seat_id, *_ in forces if seat_id in by_id}
    return [
        *_battles(battles, commanders, officers),
        *_choices(commanders),
        *_forces(by_id, forces),
    ]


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


def _choices(commanders: dict[UUID, Seat]) -> Iterator[Summons]:
    if not commanders:
        return
    owed = Q(pending_honours__gt=0) | Q(pending_tests__gt=0)
    cards = CrusadeCard.objects.filter(owed, force__in=commanders, void=False)
    for card in cards.only("force", "name", "xp", "pending_honours", "pending_tests"):
        yield from for_card(commanders[card.force_id], card)


def _battles(
    ids: set[UUID], commanders: dict[UUID, Seat], officers: dict[UUID, Seat]
) -> Iterator[Summons]:
    if not ids:
        return
    sides = BattleSide.objects.filter(battle__in=ids, battle__void=False)
    for battle in reversed(battles_of(sides, "reported", "dispute", "plan")):
        for side in battle.armies:
            against, url = " and ".join(map(str, side.opponents)), battle.get_absolute_url()
            if side.agrees is False and (officer := officers.get(battle.campaign_id)):
                title = f"{side} disputes its result against {against}."
                yield Summons(officer, title, side.dispute, "See the battle", url)
            if not side.reported and side.force_id in commanders:
                yield _open_half(commanders[side.force_id], side, against, url)


def _open_half(seat: Seat, side: BattleSide, against: str, url: str) -> Summons:
    if side.battle.recorded and side.agrees is None:
        note = f"{side.get_result_display()} for {side}. Confirm it, then report your half."
        return Summons(
            seat, f"Your battle against {against} has a result.", note, "See the result", url
        )
    if side.plan is None:
        title, note = (
            f"{side} has an army to muster against {against}.",
            f"{side.battle.points_limit:,} points.",
        )
        return Summons(seat, title, note, "Muster", reverse("muster", args=[side.pk]))
    title = f"{side} has a battle to report against {against}."
    return Summons(
        seat,
        title,
        "Your XP and Requisition Point count as soon as you do.",
        "Open the battle",
        url,
    )


def _forces(
    seats: dict[UUID, Seat], rows: list[tuple[UUID, str, UUID, UUID, int]]
) -> Iterator[Summons]:
    for force_id, name, seat_id, _, supply_used in rows:
        if seat_id in seats and not supply_used:
            url = reverse("force-import", args=[force_id])
            note = "Paste an army list, or add them by hand."
            yield Summons(seats[seat_id], f"{name} has no units yet.", note, "Paste a list", url)
    commanders, under_way = {row[2] for row in rows}, {row[3] for row in rows}
    for seat in seats.values():
        # An officer need not play, so is asked only while the campaign is empty.
        if seat.pk not in commanders and not (seat.is_officer and seat.campaign_id in under_way):
            url = reverse("force-new", args=[seat.campaign_id])
            note = "Name it and choose its faction. Its units come next."
            yield Summons(seat, "You have no force yet.", note, "Found a force", url)
