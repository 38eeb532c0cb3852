"""The battles that wait for a Crusade's officer."""

from collections.abc import Hashable, Iterable, Iterator
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.formats import date_format

from crusade.models import Battle, BattleSide, battles_of
from crusade.services.battles import duplicates, unverified_reports
from crusade.services.battles.unverified_reports import NoWitness, UnverifiedReport
from warledger.campaigns.prompts import Button, DeskItem, Priority
from warledger.models import Campaign

NO_WITNESS = {
    NoWitness.GUEST: "The opponent, {opponent}, is a guest, so nobody can confirm it.",
    NoWitness.SAME_PLAYER: "One player commands both forces, so nobody can confirm it.",
    NoWitness.LEFT_THE_CAMPAIGN: "{opponent} left the campaign without confirming it.",
}


def items(campaign: Campaign) -> list[DeskItem]:
    unfinished = _unfinished_battles(campaign)
    return [
        *_disputed(campaign),
        *_half_reported(campaign, [battle for battle in unfinished if battle.recorded]),
        *_unverified(campaign),
        *_never_reported(campaign, [battle for battle in unfinished if not battle.recorded]),
    ]


def drafts(campaign: Campaign) -> Hashable:
    """What is set up or asked for in a battle before the ledger has it."""
    return frozenset(_unreported(campaign).values_list("pk", "calls_off", "battle__played_on"))


def _unreported(campaign: Campaign) -> QuerySet[BattleSide]:
    return BattleSide.objects.filter(
        battle__campaign=campaign, force__isnull=False, reported=False, void=False
    )


def _unfinished_battles(campaign: Campaign) -> list[Battle]:
    unreported = _unreported(campaign)
    sides = BattleSide.objects.filter(battle__in=unreported.values("battle"), battle__void=False)
    columns = ("reported", "calls_off", "force__seat__removed")
    return battles_of(sides.select_related("force__seat"), *columns)


def _disputed(campaign: Campaign) -> Iterator[DeskItem]:
    disputes = BattleSide.objects.filter(battle__campaign=campaign, agrees=False, void=False)
    sides = BattleSide.objects.filter(battle__in=disputes.values("battle"), battle__void=False)
    for battle in battles_of(sides.select_related("force"), "dispute", "force__seat"):
        disputing = [side for side in battle.armies if side.agrees is False]
        note = " ".join(f"{side}: “{side.dispute}”" for side in disputing)
        buttons = [
            _ruling(campaign, "Keep the result", "battle-uphold", battle),
            _link("Edit", "battle-edit", battle),
        ]
        title = f"{battle}: {battle.verdict}"
        seat_id = _sole_player(disputing)
        yield DeskItem("Disputed results", title, note, buttons, Priority.ANSWER, seat_id)


def _half_reported(campaign: Campaign, battles: list[Battle]) -> Iterator[DeskItem]:
    pairs = list(duplicates.twins(battles))
    for first, _ in pairs:
        note = "Each side has reported it as a battle of its own."
        buttons = [_link("Merge", "battle-merge", first)]
        yield DeskItem("Reported twice", str(first), note, buttons, Priority.RULING)

    paired = {battle for pair in pairs for battle in pair}
    for battle in battles:
        late = [side for side in battle.armies if _has_a_player(side) and not side.reported]
        if late and battle not in paired:
            note = f"Waiting for {_names(late)}"
            buttons = [
                _link("Enter it for them", "battle-edit", battle),
                _ruling(campaign, "Void it", "battle-void", battle),
            ]
            yield DeskItem(
                "Missing reports", str(battle), note, buttons, seat_id=_sole_player(late)
            )


def _unverified(campaign: Campaign) -> Iterator[DeskItem]:
    for battle, reports in unverified_reports.by_battle(campaign).items():
        sentences = [sentence for report in reports for sentence in _describe_report(report)]
        without_repeats = " ".join(dict.fromkeys(sentences))
        note = f"{date_format(battle.played_on)}. {without_repeats}"
        buttons = [
            _ruling(campaign, "Keep it", "battle-uphold", battle),
            _ruling(campaign, "Void it", "battle-void", battle),
            _link("See the battle", "battle", battle),
        ]
        title = f"{battle}: {battle.verdict}"
        seat_id = _sole_player(report.side for report in reports)
        yield DeskItem("Reports to check", title, note, buttons, Priority.RULING, seat_id)


def _describe_report(report: UnverifiedReport) -> Iterator[str]:
    side = report.side
    for opponent, reason in report.no_witnesses.items():
        yield NO_WITNESS[reason].format(opponent=opponent)
    if report.bonus_xp:
        yield f"{side} gave itself {report.bonus_xp} other XP."
    if count := report.unproved_blessings:
        blessings = "a Blessing" if count == 1 else f"{count} Blessings"
        points = report.claimed_opponent_points
        yield f"{side} took {blessings} against {points} Crusade points, which no report confirms."
    if report.changed_after_an_answer:
        yield f"{side} undid its report after an opponent’s answer, and reported again."
    if report.backdated:
        yield "It is dated in a chapter that had ended."


def _never_reported(campaign: Campaign, battles: list[Battle]) -> Iterator[DeskItem]:
    for battle in battles:
        if note := _why_stalled(campaign, battle):
            buttons = [
                _ruling(campaign, "Call it off", "battle-cancel", battle),
                _link("See the battle", "battle", battle),
            ]
            seat_id = _sole_player(side for side in battle.armies if _has_a_player(side))
            yield DeskItem("Battles not reported", str(battle), note, buttons, seat_id=seat_id)


def _why_stalled(campaign: Campaign, battle: Battle) -> str:
    if gone := [side for side in battle.armies if side.force and not _has_a_player(side)]:
        return f"{_names(gone)} left the campaign."
    if asking := [side for side in battle.armies if side.calls_off]:
        return f"{_names(asking)} asked to call it off."
    if battle.played_on < campaign.today():
        return f"It was set for {date_format(battle.played_on)}."
    return ""


def _has_a_player(side: BattleSide) -> bool:
    return side.force is not None and not side.force.seat.removed


def _sole_player(sides: Iterable[BattleSide]) -> UUID | None:
    """The seat that commands these sides, unless there are several."""
    seat_ids = {side.force.seat_id for side in sides if side.force}
    return seat_ids.pop() if len(seat_ids) == 1 else None


def _names(sides: Iterable[BattleSide]) -> str:
    return " and ".join(side.name for side in sides)


def _link(label: str, url_name: str, battle: Battle) -> Button:
    return Button(label, reverse(url_name, args=[battle.pk]))


def _ruling(campaign: Campaign, label: str, url_name: str, battle: Battle) -> Button:
    """A button that acts in one press. It says how much of the ledger the officer had seen."""
    url = reverse(url_name, args=[battle.pk], query={"seen": campaign.last_sequence})
    return Button(label, url, post=True)
