"""Everything that waits for an officer: what any campaign can have, and the game's own."""

from collections.abc import Iterator

from django.urls import reverse

from warledger.access import Role
from warledger.campaigns.game_pages import pages_of
from warledger.campaigns.prompts import Button, DeskItem
from warledger.ledger.flags import Flag
from warledger.ledger.games import game_of
from warledger.models import Campaign
from warledger.people.services import claims

# One correction, such as of a house rule, can flag every battle of a season.
FLAGS_SHOWN = 50


def items(role: Role) -> list[DeskItem]:
    role.require_officer()
    campaign = role.campaign
    return [
        *_claims(campaign),
        *_correction_requests(campaign),
        *_flags(campaign),
        *pages_of(campaign).desk(campaign),
        *_seats_without_an_account(campaign),
    ]


def open_flags(campaign: Campaign) -> list[Flag]:
    """Those that each need a ruling."""
    summed_up = pages_of(campaign).flags_summed_up
    flags = game_of(campaign).corrections.flags(campaign)
    return [flag for flag in flags if flag.rule not in summed_up]


def ruling_buttons(campaign: Campaign, flag: Flag) -> list[Button]:
    buttons = [pages_of(campaign).remedy_button(remedy) for remedy in flag.remedies]
    args = [campaign.pk, flag.fact, flag.rule]
    buttons.append(Button("Keep it", reverse("record-keep", args=args)))
    if flag.may_choose_again:
        buttons.append(Button("Have them choose again", reverse("record-again", args=args)))
    return buttons


def _claims(campaign: Campaign) -> Iterator[DeskItem]:
    for claim in campaign.claims.filter(declined=False).select_related("account", "seat"):
        wants = f"claims the seat of {claim}" if claim.seat_id else f"asks to join as {claim}"
        approve = Button("Approve", reverse("claim-approve", args=[claim.pk]), post=True)
        decline = Button("Decline", reverse("claim-decline", args=[claim.pk]), post=True)
        warning = claims.who_is_shut_out(claim)
        if warning:
            approve = Button("Approve anyway", f"{approve.url}?override=warned", post=True)
        title = f"The account {claim.account} {wants}."
        yield DeskItem("Claims", title, warning, [approve, decline])


def _correction_requests(campaign: Campaign) -> Iterator[DeskItem]:
    for request in campaign.correction_requests.filter(closed=False).select_related("seat"):
        buttons = [
            Button("See the record", request.get_absolute_url()),
            Button("Close", reverse("request-close", args=[request.pk])),
        ]
        yield DeskItem("Corrections asked for", request.note, f"From {request.seat}", buttons)


def _flags(campaign: Campaign) -> Iterator[DeskItem]:
    heading = "What no longer fits"
    flags = open_flags(campaign)
    for flag in flags[:FLAGS_SHOWN]:
        edit = Button("Edit or remove", reverse("record", args=[campaign.pk, flag.fact]))
        yield DeskItem(heading, flag.message, flag.where, [*ruling_buttons(campaign, flag), edit])
    more = len(flags) - FLAGS_SHOWN
    if more > 0:
        yield DeskItem(heading, f"And {more:,} more.", "They follow as these are settled.", [])


def _seats_without_an_account(campaign: Campaign) -> Iterator[DeskItem]:
    for seat in campaign.seats.filter(account=None, removed=False):
        buttons = [Button("Link and QR code", reverse("seat", args=[seat.pk]))]
        yield DeskItem("Seats without an account", seat.name, "", buttons)
