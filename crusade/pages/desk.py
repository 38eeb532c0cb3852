"""What a Crusade has waiting for its officer."""

from collections.abc import Iterator

from django.db.models import Count, Prefetch, Q
from django.urls import reverse

from crusade.models import CrusadeCard, OrderOfBattle, rules_of
from crusade.pages import desk_battles, tasks
from crusade.services import prices
from crusade.services.forces import battles_behind
from warledger.campaigns.prompts import Button, DeskItem
from warledger.models import Campaign

CHOICE_PENDING = "choice-pending"


def items(campaign: Campaign) -> list[DeskItem]:
    return [
        *_approvals(campaign),
        *_low_prices(campaign),
        *desk_battles.items(campaign),
        *_forces(campaign),
        *_choices(campaign),
    ]


def _approvals(campaign: Campaign) -> Iterator[DeskItem]:
    playing = campaign.forces.filter(void=False).exclude(proposals=[])
    for force in playing.only("campaign", "name", "proposals"):
        for proposal in force.proposals:
            named = [force.pk, proposal["id"]]
            buttons = [
                Button("Approve", reverse("proposal-approve", args=named), post=True),
                Button("Decline", reverse("proposal-decline", args=named), post=True),
                Button("See it all", reverse("record", args=[campaign.pk, proposal["id"]])),
            ]
            title = f"{force}: {proposal['summary']}"
            yield DeskItem(
                "Waiting for approval", title, " ".join(proposal["differences"]), buttons
            )


def _low_prices(campaign: Campaign) -> Iterator[DeskItem]:
    for force, cards in _by_force(campaign, Q(below_datasheet__gt=0)):
        note = "; ".join(
            f"{card} at {card.points:,}, not {card.points + card.below_datasheet:,}"
            for card in cards
        )
        shown = f"?shown={prices.digest_of(cards)}"
        buttons = [
            Button("Accept", reverse("prices-accept", args=[force.pk]) + shown, post=True),
            Button("Raise them", reverse("prices-raise", args=[force.pk]) + shown, post=True),
        ]
        yield DeskItem("Priced below the datasheet", str(force), note, buttons)


def _by_force(campaign: Campaign, wanted: Q) -> Iterator[tuple[OrderOfBattle, list[CrusadeCard]]]:
    """The cards that need something, as one group for each force that is still played."""
    playing = campaign.forces.filter(void=False, seat__removed=False).select_related("seat")
    cards = Prefetch("cards", CrusadeCard.objects.filter(wanted, void=False))
    for force in playing.defer("history").prefetch_related(cards):
        if found := list(force.cards.all()):
            yield force, found


def _forces(campaign: Campaign) -> Iterator[DeskItem]:
    serving = Count("cards", filter=Q(cards__void=False, cards__fate=""))
    playing = campaign.forces.filter(void=False, seat__removed=False).defer("history", "flags")
    forces, far_behind = (
        list(playing.annotate(units=serving)),
        rules_of(campaign).force.catch_up_after,
    )
    for force in forces:
        if not force.units:
            buttons = [Button("Paste their list", reverse("force-import", args=[force.pk]))]
            yield DeskItem("Forces", f"{force} has no units.", "", buttons)
        elif (behind := battles_behind(force, forces)) >= far_behind:
            buttons = [Button("Grant a catch-up", reverse("catch-up", args=[force.pk]))]
            yield DeskItem("Forces", f"{force} is {behind} battles behind.", "", buttons)
        if force.supply_free < 0:
            buttons = [
                Button("Open it", force.get_absolute_url()),
                Button("Raise its limit", reverse("force-adjust", args=[force.pk])),
            ]
            yield DeskItem(
                "Forces",
                f"{force} is {-force.supply_free:,} points over its Supply Limit.",
                "It cannot grow until it fits.",
                buttons,
            )
    commanders = [force.seat_id for force in forces]
    for seat in campaign.seats.filter(removed=False, is_officer=False).exclude(pk__in=commanders):
        url = f"{reverse('force-new', args=[campaign.pk])}?seat={seat.pk}"
        yield DeskItem("Forces", f"{seat} has no force.", "", [Button("Found one for them", url)])


def _choices(campaign: Campaign) -> Iterator[DeskItem]:
    for force, cards in _by_force(campaign, Q(pending_honours__gt=0) | Q(pending_tests__gt=0)):
        fought_on = {flag["card"] for flag in force.flags if flag["rule"] == CHOICE_PENDING}
        overdue = any(str(card.pk) in fought_on for card in cards)
        note = f"{force}{' · overdue: it has fought again' if overdue else ''}"
        first, *others = (s for card in cards for s in tasks.for_card(force.seat, card))
        if others:
            title = f"{force.seat} has {len(others) + 1} choices to make."
            button = Button("Choose for them", force.get_absolute_url())
        else:
            title = first.title
            button = Button("Choose for them", first.url)
        yield DeskItem("Choices not made", title, note, [button])
