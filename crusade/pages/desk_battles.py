"""The battles that wait for a Crusade's officer."""

from collections.abc import Iterable, Iterator

from django.urls import reverse
from django.utils.formats import date_format

from crusade.models import Battle, BattleSide, battles_of
from crusade.services.battles import duplicates, unverified_reports
from warledger.campaigns.prompts import Button, DeskItem
from warledger.models import Campaign


def items(campaign: Campaign) -> list[DeskItem]:
    open_sides = BattleSide.objects.filter(
        battle__campaign=campaign, force__isnull=False, reported=False, void=False
    )
    sides = BattleSide.objects.filter(battle__in=open_sides.values("battle"), battle__void=False)
    read = ("reported", "calls_off", "force__seat__removed")
    unfinished = battles_of(sides.select_related("force__seat"), *read)
    return [
        *_disputed(campaign),
        *_half_reported(campaign, [battle for battle in unfinished if battle.recorded]),
        *_unchecked(campaign),
        *_never_reported(campaign, [battle for battle in unfinished if not battle.recorded]),
    ]


def _disputed(campaign: Campaign) -> Iterator[DeskItem]:
    disputes = BattleSide.objects.filter(battle__campaign=campaign, agrees=False, void=False)
    sides = BattleSide.objects.filter(battle__in=disputes.values("battle"), battle__void=False)
    for battle in battles_of(sides, "dispute"):
        said = [f"{side}: “{side.dispute}”" for side in battle.armies if side.agrees is False]
        buttons = [
            _button(campaign, "The result stands", "battle-uphold", battle),
            _link("Edit", "battle-edit", battle),
        ]
        yield DeskItem("Disputed results", f"{battle}: {battle.verdict}", " ".join(said), buttons)


def _half_reported(campaign: Campaign, battles: list[Battle]) -> Iterator[DeskItem]:
    pairs = list(duplicates.twins(battles))
    for first, _ in pairs:
        note = "Each side has reported it as a battle of its own."
        yield DeskItem("Reported twice", str(first), note, [_link("Merge", "battle-merge", first)])
    paired = {battle for pair in pairs for battle in pair}
    for battle in battles:
        late = [side for side in battle.armies if _is_playing(side) and not side.reported]
        if late and battle not in paired:
            buttons = [
                _link("Enter it for them", "battle-edit", battle),
                _button(campaign, "Void it", "battle-void", battle),
            ]
            yield DeskItem(
                "Halves not reported", str(battle), f"Waiting for {_names(late)}", buttons
            )


def _unchecked(campaign: Campaign) -> Iterator[DeskItem]:
    for battle, claims in unverified_reports.battles(campaign).items():
        buttons = [
            _button(campaign, "Keep it", "battle-uphold", battle),
            _button(campaign, "Void it", "battle-void", battle),
            _link("See it", "battle", battle),
        ]
        note = f"{date_format(battle.played_on)}. {' '.join(claims)}"
        yield DeskItem("Reports on a player’s word", f"{battle}: {battle.verdict}", note, buttons)


def _never_reported(campaign: Campaign, battles: list[Battle]) -> Iterator[DeskItem]:
    for battle in battles:
        gone = [side for side in battle.armies if side.force and not _is_playing(side)]
        asking = [side for side in battle.armies if side.calls_off]
        if gone:
            note = f"{_names(gone)} left the campaign."
        elif asking:
            note = f"{_names(asking)} asked to call it off."
        elif battle.played_on < campaign.today():
            note = f"It was set for {date_format(battle.played_on)}."
        else:
            continue
        buttons = [
            _button(campaign, "Call it off", "battle-cancel", battle),
            _link("See it", "battle", battle),
        ]
        yield DeskItem("Battles not reported", str(battle), note, buttons)


def _is_playing(side: BattleSide) -> bool:
    return side.force is not None and not side.force.seat.removed


def _names(sides: Iterable[BattleSide]) -> str:
    return " and ".join(side.name for side in sides)


def _link(label: str, page: str, battle: Battle) -> Button:
    return Button(label, reverse(page, args=[battle.pk]))


def _button(campaign: Campaign, label: str, page: str, battle: Battle) -> Button:
    url = reverse(page, args=[battle.pk], query={"seen": campaign.last_sequence})
    return Button(label, url, post=True)
