"""What a Crusade has waiting for its officer. The battles are in `desk_battles`."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import Count, Prefetch, Q
from django.urls import reverse

from crusade.models import CrusadeCard, OrderOfBattle, rules_of
from crusade.pages import desk_battles, packs, tasks
from crusade.pages.war import prompts as war_prompts
from crusade.services import prices
from crusade.services.forces import battles_behind
from warledger.campaigns.prompts import Button, DeskItem, Priority
from warledger.models import Campaign

# The rule that flags a unit for fighting before it has made a choice.
CHOICE_PENDING = "choice-pending"


def items(campaign: Campaign) -> list[DeskItem]:
    return [
        *_approvals(campaign),
        *_low_prices(campaign),
        *desk_battles.items(campaign),
        *_forces(campaign),
        *_choices(campaign),
        *war_prompts.desk_items(campaign),
        *packs.desk_items(campaign),
    ]


def _approvals(campaign: Campaign) -> Iterator[DeskItem]:
    asking = campaign.forces.filter(void=False).exclude(proposals=[])
    for force in asking.only("campaign", "seat", "name", "proposals"):
        for proposal in force.proposals:
            args = [force.pk, proposal["id"]]
            buttons = [
                Button("Approve", reverse("proposal-approve", args=args), post=True),
                Button("Decline", reverse("proposal-decline", args=args), post=True),
                Button("See the details", reverse("record", args=[campaign.pk, proposal["id"]])),
            ]
            title = f"{force}: {proposal['summary']}"
            note = " ".join(proposal["differences"])
            yield DeskItem(
                "Waiting for approval", title, note, buttons, Priority.ANSWER, force.seat_id
            )


def _low_prices(campaign: Campaign) -> Iterator[DeskItem]:
    for force, cards in _cards_by_force(campaign, Q(below_datasheet__gt=0)):
        note = "; ".join(
            f"{card} at {card.points:,} points, not {card.points + card.below_datasheet:,}"
            for card in cards
        )
        query = {"shown": prices.digest_of(cards)}
        buttons = [
            Button("Accept", reverse("prices-accept", args=[force.pk], query=query), post=True),
            Button("Raise them", reverse("prices-raise", args=[force.pk], query=query), post=True),
        ]
        yield DeskItem(
            "Priced below the datasheet", str(force), note, buttons, Priority.RULING, force.seat_id
        )


def _forces(campaign: Campaign) -> Iterator[DeskItem]:
    serving = Count("cards", filter=Q(cards__void=False, cards__fate=""))
    playing = campaign.forces.filter(void=False, seat__removed=False).defer("history", "flags")
    forces = list(playing.annotate(units=serving))
    catch_up_after = rules_of(campaign).force.catch_up_after
    for force in forces:
        behind = battles_behind(force, forces)
        if not force.units:
            button = Button("Paste their list", reverse("force-import", args=[force.pk]))
            yield DeskItem("Forces", f"{force} has no units.", "", [button], seat_id=force.seat_id)
        elif behind >= catch_up_after:
            button = Button("Grant a catch-up", reverse("catch-up", args=[force.pk]))
            yield DeskItem(
                "Forces",
                f"{force} is {behind} battles behind.",
                "",
                [button],
                seat_id=force.seat_id,
            )
        if force.steps_open:
            yield _open_step(force)
        if force.supply_free < 0:
            yield _over_supply(force)
    yield from _players_without_a_force(campaign, [force.seat_id for force in forces])


def _open_step(force: OrderOfBattle) -> DeskItem:
    title = f"{force} has a step to answer."
    buttons = [Button("Answer for them", reverse("force-steps", args=[force.pk]))]
    return DeskItem("Choices not made", title, "", buttons, seat_id=force.seat_id)


def _over_supply(force: OrderOfBattle) -> DeskItem:
    title = f"{force} is {-force.supply_free:,} points over its Supply Limit."
    note = "It cannot add units until it is back within the limit."
    buttons = [
        Button("Open the force", force.get_absolute_url()),
        Button("Raise its limit", reverse("force-adjust", args=[force.pk])),
    ]
    return DeskItem("Forces", title, note, buttons, seat_id=force.seat_id)


def _players_without_a_force(campaign: Campaign, commanders: list[UUID]) -> Iterator[DeskItem]:
    for seat in campaign.seats.filter(removed=False, is_officer=False).exclude(pk__in=commanders):
        url = reverse("force-new", args=[campaign.pk], query={"seat": seat.pk})
        buttons = [Button("Create their force", url)]
        yield DeskItem("Forces", f"{seat} has no force.", "", buttons, Priority.SET_UP, seat.pk)


def _choices(campaign: Campaign) -> Iterator[DeskItem]:
    for force, cards in _cards_by_force(campaign, tasks.HAS_A_CHOICE):
        fought_again = {flag["card"] for flag in force.flags if flag["rule"] == CHOICE_PENDING}
        note = str(force)
        if any(str(card.pk) in fought_again for card in cards):
            note += " · overdue: the unit has fought since"

        choices = tasks.for_cards(force.seat, cards)
        if len(choices) == 1:
            title = choices[0].title
            url = choices[0].url
        else:
            title = f"{force.seat} has {len(choices)} choices to make."
            url = force.get_absolute_url()
        buttons = [Button("Choose for them", url)]
        yield DeskItem("Choices not made", title, note, buttons, seat_id=force.seat_id)


def _cards_by_force(
    campaign: Campaign, condition: Q
) -> Iterator[tuple[OrderOfBattle, list[CrusadeCard]]]:
    """The cards that meet a condition, for each force that has some and still has a player."""
    playing = campaign.forces.filter(void=False, seat__removed=False).select_related("seat")
    matching = Prefetch("cards", CrusadeCard.objects.filter(condition, void=False))
    for force in playing.defer("history").prefetch_related(matching):
        if cards := list(force.cards.all()):
            yield force, cards
