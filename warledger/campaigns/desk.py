"""Everything that waits for an officer: what any campaign can have, and the game's own."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter
from uuid import UUID

from django.urls import reverse

from warledger.access import Role
from warledger.campaigns.game_pages import pages_of
from warledger.campaigns.prompts import Button, DeskItem, Priority
from warledger.ledger.flags import Flag
from warledger.ledger.games import game_of
from warledger.models import Campaign, Seat, Webhook
from warledger.people.services import claims

# One correction, such as of a house rule, can flag every battle of a season.
FLAGS_SHOWN = 50


@dataclass(frozen=True)
class Row:
    """All that is about one player, or one thing that is about no single player."""

    player: Seat | None
    items: list[DeskItem]


def rows(role: Role) -> list[Row]:
    """The desk as its page shows it, most pressing first."""
    all_items = items(role)
    seats = {seat.pk: seat for seat in role.campaign.seats.all()}
    shown = _with_newcomers_in_one_item(role.campaign, all_items, seats)

    desk_rows = []
    row_by_seat: dict[UUID, Row] = {}
    for item in sorted(shown, key=attrgetter("priority")):
        if item.seat_id not in seats:
            desk_rows.append(Row(None, [item]))
        elif item.seat_id in row_by_seat:
            row_by_seat[item.seat_id].items.append(item)
        else:
            row_by_seat[item.seat_id] = Row(seats[item.seat_id], [item])
            desk_rows.append(row_by_seat[item.seat_id])
    return desk_rows


def count(desk_rows: list[Row]) -> int:
    return sum(len(row.items) for row in desk_rows)


def items(role: Role) -> list[DeskItem]:
    role.require_officer()
    campaign = role.campaign
    return [
        *_claims(campaign),
        *_correction_requests(campaign),
        *_dead_webhooks(campaign),
        *_flags(campaign),
        *pages_of(campaign).desk(campaign),
        *_seats_without_an_account(campaign),
    ]


def open_flags(campaign: Campaign) -> list[Flag]:
    """Those that each need a ruling."""
    summed_up = pages_of(campaign).flags_summed_up
    flags = game_of(campaign).corrections.flags(campaign)
    return [flag for flag in flags if flag.rule not in summed_up]


def dead_webhooks(campaign: Campaign) -> list[Webhook]:
    """Those that were switched off for failing, rather than by an officer."""
    if not campaign.has_webhooks:
        return []
    return list(campaign.webhooks.filter(active=False).exclude(problem=""))


def ruling_buttons(campaign: Campaign, flag: Flag) -> list[Button]:
    buttons = [pages_of(campaign).remedy_button(remedy) for remedy in flag.remedies]
    args = [campaign.pk, flag.fact, flag.rule]
    buttons.append(Button("Keep it", reverse("record-keep", args=args)))
    if flag.may_choose_again:
        buttons.append(Button("Have them choose again", reverse("record-again", args=args)))
    return buttons


def _with_newcomers_in_one_item(
    campaign: Campaign, all_items: list[DeskItem], seats: dict[UUID, Seat]
) -> list[DeskItem]:
    """A newcomer has no account, has not opened their link, and has nothing to play with.

    Any other seat without an account plays by its link or on paper, and needs nothing.
    """
    not_set_up = {item.seat_id for item in all_items if item.priority is Priority.SET_UP}
    newcomers = {
        seat.pk: seat
        for seat in seats.values()
        if seat.pk in not_set_up and not seat.account_id and not seat.link_opened
    }
    shown = []
    for item in all_items:
        sets_up_a_newcomer = item.priority is Priority.SET_UP and item.seat_id in newcomers
        if item.priority is not Priority.INVITATION and not sets_up_a_newcomer:
            shown.append(item)
    if newcomers:
        shown.append(_invitation(campaign, list(newcomers.values())))
    return shown


def _invitation(campaign: Campaign, newcomers: list[Seat]) -> DeskItem:
    players = "1 player has" if len(newcomers) == 1 else f"{len(newcomers)} players have"
    title = f"{players} not joined yet. Send their links, or hand out slips."
    names = ", ".join(seat.name for seat in newcomers)
    buttons = [
        Button("Get their links", reverse("players", args=[campaign.pk])),
        Button("Print QR slips", reverse("seat-slips", args=[campaign.pk])),
    ]
    return DeskItem("Invitations", title, names, buttons, Priority.INVITATION)


def _claims(campaign: Campaign) -> Iterator[DeskItem]:
    for claim in campaign.claims.filter(declined=False).select_related("account", "seat"):
        wants = f"claims the seat of {claim}" if claim.seat_id else f"asks to join as {claim}"
        approve = Button("Approve", reverse("claim-approve", args=[claim.pk]), post=True)
        decline = Button("Decline", reverse("claim-decline", args=[claim.pk]), post=True)
        warning = claims.who_is_shut_out(claim)
        if warning:
            approve = Button("Approve anyway", f"{approve.url}?override=warned", post=True)
        title = f"The account {claim.account} {wants}."
        yield DeskItem("Claims", title, warning, [approve, decline], Priority.ANSWER, claim.seat_id)


def _correction_requests(campaign: Campaign) -> Iterator[DeskItem]:
    for request in campaign.correction_requests.filter(closed=False).select_related("seat"):
        buttons = [
            Button("See the record", request.get_absolute_url()),
            Button("Close", reverse("request-close", args=[request.pk])),
        ]
        note = f"From {request.seat}"
        yield DeskItem(
            "Corrections asked for", request.note, note, buttons, Priority.ANSWER, request.seat_id
        )


def _dead_webhooks(campaign: Campaign) -> Iterator[DeskItem]:
    for webhook in dead_webhooks(campaign):
        title = f"A {webhook} is switched off, so nothing is posted there."
        buttons = [Button("Fix or delete it", webhook.get_absolute_url())]
        yield DeskItem("Posts", title, webhook.problem, buttons, Priority.RULING)


def _flags(campaign: Campaign) -> Iterator[DeskItem]:
    heading = "Flagged"
    flags = open_flags(campaign)
    for flag in flags[:FLAGS_SHOWN]:
        edit = Button("Edit or remove", reverse("record", args=[campaign.pk, flag.fact]))
        buttons = [*ruling_buttons(campaign, flag), edit]
        yield DeskItem(heading, flag.message, flag.where, buttons, Priority.RULING, flag.seat_id)
    more = len(flags) - FLAGS_SHOWN
    if more > 0:
        note = "The rest appear as you rule on these."
        yield DeskItem(heading, f"And {more:,} more.", note, [], Priority.RULING)


def _seats_without_an_account(campaign: Campaign) -> Iterator[DeskItem]:
    for seat in campaign.seats.filter(account=None, removed=False):
        buttons = [Button("Link and QR code", reverse("seat", args=[seat.pk]))]
        yield DeskItem(
            "Seats without an account", seat.name, "", buttons, Priority.INVITATION, seat.pk
        )
