"""What Crusade campaigns are waiting for their players to do, most pressing first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from uuid import UUID

from django.db.models import FilteredRelation, Q
from django.urls import reverse

from crusade.models import Battle, BattleSide, CrusadeCard, OrderOfBattle, battles_of
from crusade.services.battles import chronology
from warledger.campaigns.prompts import PlayerTask
from warledger.models import Seat


def for_seats(seats: Sequence[Seat]) -> list[PlayerTask]:
    by_id = {seat.pk: seat for seat in seats}
    officers = {seat.campaign_id: seat for seat in seats if seat.is_officer}
    unreported = Q(sides__reported=False, seat__in=by_id)
    disputed = Q(sides__agrees=False, campaign__in=officers)
    # A row for each force and battle that is due, so a quiet campaign needs no second query.
    rows = (
        OrderOfBattle.objects.filter(campaign__in=[seat.campaign_id for seat in seats], void=False)
        .alias(due=FilteredRelation("sides", condition=Q(unreported | disputed, sides__void=False)))
        .values_list(
            "pk", "name", "seat", "campaign", "supply_used", "proposals", "due__battle", named=True
        )
    )
    forces = list(dict.fromkeys(row[:5] for row in rows))
    battles = _read_battles({row.due__battle for row in rows if row.due__battle})
    recent = [battle for battle in battles if not chronology.is_forgotten(battle)]
    # An old battle with no result is left to the desk. One with a result still has XP to give.
    overdue = [battle for battle in battles if chronology.is_forgotten(battle) and battle.recorded]
    proposals = {(row.campaign, asked["id"]) for row in rows for asked in row.proposals}
    commanders = {pk: by_id[seat_id] for pk, _, seat_id, *_ in forces if seat_id in by_id}
    return [
        *_disputes(battles, officers),
        *_open_halves(recent, commanders),
        *_choices(commanders),
        *_approvals(Counter(campaign for campaign, _ in proposals), officers),
        *_forces(by_id, forces),
        *_open_halves(overdue, commanders),
    ]


def for_card(seat: Seat, card: CrusadeCard) -> Iterator[PlayerTask]:
    if card.pending_tests:
        yield PlayerTask(
            seat,
            f"{card} failed its Out of Action test.",
            "Settle what it costs before the unit fights again.",
            "Settle it",
            reverse("card-consequence", args=[card.pk]),
        )
    if count := card.pending_honours:
        yield PlayerTask(
            seat,
            f"{card} has {'an honour' if count == 1 else f'{count} honours'} to choose.",
            f"It has {card.xp} XP. Choose before it fights again.",
            "Choose honour",
            reverse("card-honour", args=[card.pk]),
        )


def _choices(commanders: dict[UUID, Seat]) -> Iterator[PlayerTask]:
    if not commanders:
        return
    owed = Q(pending_honours__gt=0) | Q(pending_tests__gt=0)
    cards = CrusadeCard.objects.filter(owed, force__in=commanders, void=False)
    for card in cards.only("force", "name", "xp", "pending_honours", "pending_tests"):
        yield from for_card(commanders[card.force_id], card)


def _approvals(counts: Counter[UUID], officers: dict[UUID, Seat]) -> Iterator[PlayerTask]:
    for campaign_id, officer in officers.items():
        if count := counts[campaign_id]:
            things = "One thing is" if count == 1 else f"{count} things are"
            yield PlayerTask(
                officer,
                f"{things} waiting for your approval.",
                "What a player has asked for counts once you approve it.",
                "Open the desk",
                reverse("desk", args=[campaign_id]),
            )


def _read_battles(ids: set[UUID]) -> list[Battle]:
    """Oldest first."""
    if not ids:
        return []
    sides = BattleSide.objects.filter(battle__in=ids, battle__void=False)
    read = ("reported", "dispute", "plan", "calls_off", "blessings_due", "force__seat__removed")
    return battles_of(sides.select_related("force__seat"), *read)[::-1]


def _disputes(battles: list[Battle], officers: dict[UUID, Seat]) -> Iterator[PlayerTask]:
    for battle in battles:
        for side in battle.armies:
            if side.agrees is False and (officer := officers.get(battle.campaign_id)):
                title = f"{side} disputes its result against {_against(side)}."
                url = battle.get_absolute_url()
                yield PlayerTask(officer, title, side.dispute, "See the battle", url)


def _open_halves(battles: list[Battle], commanders: dict[UUID, Seat]) -> Iterator[PlayerTask]:
    for battle in battles:
        for side in battle.armies:
            if not side.reported and side.force_id in commanders:
                seat = commanders[side.force_id]
                yield _in_doubt(seat, side) or _open_half(seat, side)


def _against(side: BattleSide) -> str:
    return " and ".join(other.name for other in side.opponents)


def _in_doubt(seat: Seat, side: BattleSide) -> PlayerTask | None:
    """A battle that may never be played."""
    if side.battle.recorded:
        return None
    url = side.battle.get_absolute_url()
    if all(other.force and other.force.seat.removed for other in side.opponents):
        title = f"{_against(side)} left the campaign before your battle was reported."
        return PlayerTask(seat, title, "Report it if it was fought, or call it off.", "Decide", url)
    if side.calls_off:
        title = f"You have asked to call off the battle against {_against(side)}."
        return PlayerTask(seat, title, "It is off once the others agree.", "Open the battle", url)
    if asking := " and ".join(other.name for other in side.battle.armies if other.calls_off):
        title = f"{asking} asked to call off your battle."
        return PlayerTask(seat, title, "Agree, or play on.", "Decide", url)
    return None


def _open_half(seat: Seat, side: BattleSide) -> PlayerTask:
    against = _against(side)
    url = side.battle.get_absolute_url()
    if side.blessings_due:
        title = f"{side} is the Underdog against {against}."
        note = "Their army was mustered after you chose your Agendas."
        return PlayerTask(seat, title, note, "Choose Blessings", reverse("orders", args=[side.pk]))
    if side.battle.recorded and side.agrees is None:
        note = f"{side.get_result_display()} for {side}. Confirm it, then report your half."
        return PlayerTask(
            seat, f"Your battle against {against} has a result.", note, "See the result", url
        )
    if side.plan is None:
        title, note = (
            f"{side} has an army to muster against {against}.",
            f"{side.battle.points_limit:,} points.",
        )
        return PlayerTask(seat, title, note, "Muster", reverse("muster", args=[side.pk]))
    title = f"{side} has a battle to report against {against}."
    return PlayerTask(
        seat,
        title,
        "Your XP and Requisition Point count as soon as you do.",
        "Open the battle",
        url,
    )


def _forces(
    seats: dict[UUID, Seat], rows: list[tuple[UUID, str, UUID, UUID, int]]
) -> Iterator[PlayerTask]:
    for force_id, name, seat_id, _, supply_used in rows:
        if seat_id in seats and not supply_used:
            url = reverse("force-import", args=[force_id])
            note = "Paste an army list, or add them by hand."
            yield PlayerTask(seats[seat_id], f"{name} has no units yet.", note, "Paste a list", url)
    commanders, under_way = {row[2] for row in rows}, {row[3] for row in rows}
    for seat in seats.values():
        # An officer need not play, so is asked only while the campaign is empty.
        if seat.pk not in commanders and not (seat.is_officer and seat.campaign_id in under_way):
            url = reverse("force-new", args=[seat.campaign_id])
            note = "Name it and choose its faction. Its units come next."
            yield PlayerTask(seat, "You have no force yet.", note, "Found a force", url)
