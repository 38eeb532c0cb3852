"""What a Crusade has waiting for its officer."""

from collections.abc import Iterator

from django.db.models import Count, Q
from django.urls import reverse

from crusade.models import Battle, CrusadeCard, rules_of
from crusade.services import merging, waiting
from crusade.services.forces import battles_behind
from warledger.campaigns.games import Matter, Step
from warledger.campaigns.models import Campaign


def matters(campaign: Campaign) -> list[Matter]:
    return [*_battles(campaign), *_forces(campaign), *_choices(campaign)]


def _battles(campaign: Campaign) -> Iterator[Matter]:
    def step(label: str, name: str, battle: Battle, post: bool = False) -> Step:
        return Step(label, reverse(name, args=[battle.pk]), post)

    for battle in campaign.battles.filter(void=False, sides__agrees=False).distinct().listed():
        said = " ".join(
            f"{side}: “{side.dispute}”" for side in battle.armies if side.agrees is False
        )
        steps = [
            step("The result stands", "battle-uphold", battle, True),
            step("Edit", "battle-edit", battle),
        ]
        yield Matter("Disputed results", f"{battle}: {battle.verdict}", said, steps)

    unfinished = merging.half_reported(campaign=campaign)
    pairs = list(merging.twins(unfinished))
    for first, _ in pairs:
        note = "Each side has reported it as a battle of its own."
        yield Matter("Reported twice", str(first), note, [step("Merge", "battle-merge", first)])
    paired = {battle for pair in pairs for battle in pair}
    for battle in unfinished:
        if battle not in paired:
            late = " and ".join(
                side.name for side in battle.armies if side.force_id and not side.reported
            )
            yield Matter(
                "Halves not reported",
                str(battle),
                f"Waiting for {late}",
                [step("Enter it for them", "battle-edit", battle)],
            )


def _forces(campaign: Campaign) -> Iterator[Matter]:
    serving = Count("cards", filter=Q(cards__void=False, cards__fate=""))
    playing = campaign.forces.filter(void=False, seat__removed=False).defer("history", "flags")
    forces, far_behind = (
        list(playing.annotate(units=serving)),
        rules_of(campaign).force.catch_up_after,
    )
    for force in forces:
        if not force.units:
            steps = [Step("Paste their list", reverse("force-import", args=[force.pk]))]
            yield Matter("Forces", f"{force} has no units.", "", steps)
        elif (behind := battles_behind(force, forces)) >= far_behind:
            steps = [Step("Grant a catch-up", reverse("catch-up", args=[force.pk]))]
            yield Matter("Forces", f"{force} is {behind} battles behind.", "", steps)
        if force.supply_free < 0:
            steps = [
                Step("Open it", force.get_absolute_url()),
                Step("Raise its limit", reverse("force-adjust", args=[force.pk])),
            ]
            yield Matter(
                "Forces",
                f"{force} is {-force.supply_free:,} points over its Supply Limit.",
                "It cannot grow until it fits.",
                steps,
            )
    commanders = [force.seat_id for force in forces]
    for seat in campaign.seats.filter(removed=False, is_officer=False).exclude(pk__in=commanders):
        url = f"{reverse('force-new', args=[campaign.pk])}?seat={seat.pk}"
        yield Matter("Forces", f"{seat} has no force.", "", [Step("Found one for them", url)])


def _choices(campaign: Campaign) -> Iterator[Matter]:
    owed = Q(pending_honours__gt=0) | Q(pending_tests__gt=0)
    cards = CrusadeCard.objects.filter(
        owed, force__campaign=campaign, force__seat__removed=False, void=False
    )
    for card in cards.select_related("force__seat").defer("force__history"):
        fought_on = any(
            f["rule"] == "choice-pending" and f["card"] == str(card.pk) for f in card.force.flags
        )
        note = f"{card.force}{' · overdue: it has fought again' if fought_on else ''}"
        for summons in waiting.for_card(card.force.seat, card):
            yield Matter(
                "Choices not made", summons.title, note, [Step("Choose for them", summons.url)]
            )
