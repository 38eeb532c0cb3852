"""What Crusade campaigns are waiting for their players to do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import FilteredRelation, Q
from django.urls import reverse

from crusade.models import Battle, BattleSide, CrusadeCard, OrderOfBattle, battles_of
from crusade.pages.fixtures import tasks as fixture_tasks
from crusade.pages.war.prompts import decision_task
from crusade.services.battles.chronology import is_forgotten
from crusade.services.fixtures.checks import in_words
from warledger.campaigns.prompts import PlayerTask
from warledger.models import Seat

HAS_A_CHOICE = Q(pending_honours__gt=0) | Q(pending_tests__gt=0)

# The user's own seats: as a commander by the force's id, and as an officer by the campaign's.
Commanders = dict[UUID, Seat]
Officers = dict[UUID, Seat]


class _Force(NamedTuple):
    pk: UUID
    name: str
    seat_id: UUID
    campaign_id: UUID
    supply_used: int
    proposals: list[object]
    steps_open: int
    decisions_open: int
    has_fixtures: bool


def for_seats(seats: Sequence[Seat]) -> list[PlayerTask]:
    """The tasks of one user's seats, most pressing first."""
    seat_by_id = {seat.pk: seat for seat in seats}
    officers = {seat.campaign_id: seat for seat in seats if seat.is_officer}
    forces, battle_ids = _forces_and_due_battles(seats, officers)
    commanders = {
        force.pk: seat_by_id[force.seat_id] for force in forces if force.seat_id in seat_by_id
    }

    battles = _read_battles(battle_ids)
    recent = [battle for battle in battles if not is_forgotten(battle)]
    # An old battle with no result is left to the desk. One with a result still has XP to give.
    overdue = [battle for battle in battles if is_forgotten(battle) and battle.recorded]
    with_fixtures = [force.pk for force in forces if force.has_fixtures and force.pk in commanders]
    return [
        *_disputes(battles, officers),
        *_steps(forces, commanders),
        *_unreported_halves(recent, commanders),
        *_choices(commanders),
        *_decisions(forces, commanders),
        *fixture_tasks.for_seats(seats, with_fixtures),
        *_approvals(forces, officers),
        *_empty_forces(forces, commanders),
        *_missing_forces(forces, seats),
        *_unreported_halves(overdue, commanders),
    ]


def for_cards(seat: Seat, cards: Iterable[CrusadeCard]) -> list[PlayerTask]:
    return [task for card in cards for task in _for_card(seat, card)]


def _forces_and_due_battles(
    seats: Sequence[Seat], officers: Officers
) -> tuple[list[_Force], set[UUID]]:
    """The forces that the seats command or oversee, and the battles that wait for one of the seats.

    They are read together, so that a quiet campaign takes one query.
    """
    own = Q(seat__in=[seat.pk for seat in seats])
    overseen = Q(campaign__in=officers)
    unreported = own & Q(sides__reported=False)
    disputed = overseen & Q(sides__agrees=False)
    due = FilteredRelation("sides", condition=Q(unreported | disputed, sides__void=False))
    columns = ("pk", "name", "seat", "campaign", "supply_used", "proposals", "steps_open")
    rows = (
        OrderOfBattle.objects.filter(own | overseen, void=False)
        .alias(due=due)
        .values_list("due__battle", *columns, "decisions_open", fixture_tasks.has_fixtures())
    )
    forces = {}
    battle_ids = set()
    for battle_id, *values in rows:
        force = _Force._make(values)
        forces[force.pk] = force
        if battle_id:
            battle_ids.add(battle_id)
    return list(forces.values()), battle_ids


def _read_battles(battle_ids: set[UUID]) -> list[Battle]:
    """Oldest first."""
    if not battle_ids:
        return []
    sides = BattleSide.objects.filter(battle__in=battle_ids, battle__void=False)
    columns = ("reported", "dispute", "plan", "calls_off", "blessings_due", "force__seat__removed")
    return list(reversed(battles_of(sides.select_related("force__seat"), *columns)))


def _disputes(battles: list[Battle], officers: Officers) -> Iterator[PlayerTask]:
    for battle in battles:
        officer = officers.get(battle.campaign_id)
        for side in battle.armies:
            if officer and side.agrees is False:
                title = f"{side} disputes its result against {_names(side.opponents)}."
                url = battle.get_absolute_url()
                yield PlayerTask(officer, title, side.dispute, "See the battle", url)


def _unreported_halves(battles: list[Battle], commanders: Commanders) -> Iterator[PlayerTask]:
    for battle in battles:
        for side in battle.armies:
            if not side.reported and side.force_id in commanders:
                seat = commanders[side.force_id]
                yield _whether_to_play(seat, side) or _next_stage(seat, side)


def _whether_to_play(seat: Seat, side: BattleSide) -> PlayerTask | None:
    """The task for a battle that may never be played, if this is one."""
    if side.battle.recorded:
        return None
    opponents = _names(side.opponents)
    url = side.battle.get_absolute_url()
    if all(other.force and other.force.seat.removed for other in side.opponents):
        title = f"{opponents} left the campaign before your battle was reported."
        return PlayerTask(seat, title, "Report it if it was fought, or call it off.", "Decide", url)
    if side.calls_off:
        title = f"You have asked to call off the battle against {opponents}."
        return PlayerTask(seat, title, "The other players must agree.", "Open the battle", url)
    if asking := [other for other in side.battle.armies if other.calls_off]:
        title = f"{_names(asking)} asked to call off your battle."
        return PlayerTask(seat, title, "Agree to call it off, or keep the battle.", "Decide", url)
    return None


def _next_stage(seat: Seat, side: BattleSide) -> PlayerTask:
    opponents = _names(side.opponents)
    battle_url = side.battle.get_absolute_url()
    if side.blessings_due:
        title = f"{side} is the Underdog against {opponents}."
        note = "Their army was mustered after you chose your Agendas."
        return PlayerTask(seat, title, note, "Choose Blessings", reverse("orders", args=[side.pk]))
    if side.battle.recorded and side.agrees is None:
        title = f"Your battle against {opponents} has a result."
        note = f"{side.get_result_display()} for {side}. Confirm it, then report your units."
        return PlayerTask(seat, title, note, "See the result", battle_url)
    if not side.battle.recorded and side.battle.played_on > seat.campaign.today():
        title = f"{side} plays {opponents} on {in_words(side.battle.played_on)}."
        note = f"{side.battle.points_limit:,} points. You can muster ahead of the day."
        return PlayerTask(seat, title, note, "Open the battle", battle_url)
    if side.plan is None:
        title = f"{side} has an army to muster against {opponents}."
        note = f"{side.battle.points_limit:,} points."
        return PlayerTask(seat, title, note, "Muster", reverse("muster", args=[side.pk]))
    title = f"{side} has a battle to report against {opponents}."
    note = "Your XP and Requisition Point count as soon as you report."
    return PlayerTask(seat, title, note, "Open the battle", battle_url)


def _steps(forces: list[_Force], commanders: Commanders) -> Iterator[PlayerTask]:
    for force in forces:
        if force.steps_open and force.pk in commanders:
            title = f"{force.name} has a step to answer."
            note = "Its codex or the campaign’s book has a question. Later steps wait for it."
            url = reverse("force-steps", args=[force.pk])
            yield PlayerTask(commanders[force.pk], title, note, "Answer", url)


def _decisions(forces: list[_Force], commanders: Commanders) -> Iterator[PlayerTask]:
    for force in forces:
        if force.decisions_open and force.pk in commanders:
            yield decision_task(commanders[force.pk], force.name, force.decisions_open)


def _choices(commanders: Commanders) -> Iterator[PlayerTask]:
    if not commanders:
        return
    cards = CrusadeCard.objects.filter(HAS_A_CHOICE, force__in=commanders, void=False)
    for card in cards.only("force", "name", "xp", "pending_honours", "pending_tests"):
        yield from _for_card(commanders[card.force_id], card)


def _for_card(seat: Seat, card: CrusadeCard) -> Iterator[PlayerTask]:
    if card.pending_tests:
        title = f"{card} failed its Out of Action test."
        note = "It takes a Battle Scar or a Devastating Blow before it fights again."
        url = reverse("card-consequence", args=[card.pk])
        yield PlayerTask(seat, title, note, "Resolve test", url)
    if card.pending_honours:
        honours = "an honour" if card.pending_honours == 1 else f"{card.pending_honours} honours"
        title = f"{card} has {honours} to choose."
        note = f"It has {card.xp} XP. Choose before it fights again."
        url = reverse("card-honour", args=[card.pk])
        yield PlayerTask(seat, title, note, "Choose honour", url)


def _approvals(forces: list[_Force], officers: Officers) -> Iterator[PlayerTask]:
    waiting: Counter[UUID] = Counter()
    for force in forces:
        waiting[force.campaign_id] += len(force.proposals)
    for campaign_id, officer in officers.items():
        if count := waiting[campaign_id]:
            things = "One thing is" if count == 1 else f"{count} things are"
            title = f"{things} waiting for your approval."
            note = "Players’ imports and price changes count once you approve them."
            url = reverse("desk", args=[campaign_id])
            yield PlayerTask(officer, title, note, "Open the desk", url)


def _empty_forces(forces: list[_Force], commanders: Commanders) -> Iterator[PlayerTask]:
    for force in forces:
        if force.pk in commanders and not force.supply_used:
            title = f"{force.name} has no units yet."
            note = "Paste an army list, or add them by hand."
            url = reverse("force-import", args=[force.pk])
            yield PlayerTask(commanders[force.pk], title, note, "Paste a list", url)


def _missing_forces(forces: list[_Force], seats: Sequence[Seat]) -> Iterator[PlayerTask]:
    seats_with_forces = {force.seat_id for force in forces}
    campaigns_with_forces = {force.campaign_id for force in forces}
    for seat in seats:
        # An officer need not play, so is asked only while the campaign is empty.
        need_not_play = seat.is_officer and seat.campaign_id in campaigns_with_forces
        if seat.pk not in seats_with_forces and not need_not_play:
            note = "Name it and choose its faction. Its units come next."
            url = reverse("force-new", args=[seat.campaign_id])
            yield PlayerTask(seat, "You have no force yet.", note, "Create a force", url)


def _names(sides: Iterable[BattleSide]) -> str:
    return " and ".join(side.name for side in sides)
