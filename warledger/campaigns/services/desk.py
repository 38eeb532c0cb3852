"""Everything that waits for an officer: the foundation's matters, then the game's."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from uuid import UUID

from django.urls import reverse

from warledger.campaigns.access import Role
from warledger.campaigns.games import Flag, Matter, Step, Summons
from warledger.campaigns.models import Campaign, Claim, CorrectionRequest, Notice, Seat
from warledger.campaigns.services import claims

# One correction, such as of a house rule, can flag every battle of a season.
FLAGS_SHOWN = 50


def matters(role: Role) -> list[Matter]:
    role.require_officer()
    campaign = role.campaign
    return [
        *_asked(campaign),
        *_flagged(campaign),
        *campaign.game.desk(campaign),
        *_unclaimed(campaign),
    ]


def _flagged(campaign: Campaign) -> Iterator[Matter]:
    heading = "What no longer fits"
    flags = open_flags(campaign)
    for flag in flags[:FLAGS_SHOWN]:
        yield Matter(heading, flag.message, flag.where, rulings(campaign, flag))
    if more := len(flags[FLAGS_SHOWN:]):
        yield Matter(heading, f"And {more:,} more.", "They follow as these are settled.", [])


def open_flags(campaign: Campaign) -> list[Flag]:
    """Those that each need a ruling."""
    game = campaign.game
    return [flag for flag in game.past.flags(campaign) if flag.rule not in game.flags_summed_up]


def rulings(campaign: Campaign, flag: Flag) -> list[Step]:
    record, ruled = [campaign.pk, flag.fact], [campaign.pk, flag.fact, flag.rule]
    again = [Step("Have them choose again", reverse("record-again", args=ruled))]
    return [
        *flag.steps,
        Step("Keep it", reverse("record-keep", args=ruled)),
        *(again if flag.may_choose_again else []),
        Step("Edit or remove", reverse("record", args=record)),
    ]


def waiting_on(seats: Sequence[Seat]) -> Iterator[Summons]:
    """Each player's unread notices, and each officer's desk. One query, as every page asks."""
    if not seats:
        return
    rows = sorted(_unread_and_unanswered(seats), key=lambda row: row[-1])
    for seat in seats:
        for whose, text, notice, _ in rows:
            if whose == seat.pk:
                url = reverse("notice-read", args=[seat.campaign_id, notice])
                yield Summons(seat, "There is news for you.", text, "Got it", url, post=True)
        if count := sum(whose == seat.campaign_id for whose, *_ in rows):
            players = "A player is" if count == 1 else f"{count} players are"
            yield Summons(
                seat,
                f"{players} waiting for your answer.",
                "Claims to seats and requests for corrections are on your desk.",
                "Open the desk",
                reverse("desk", args=[seat.campaign_id]),
            )


def _unread_and_unanswered(seats: Sequence[Seat]) -> Iterable[tuple[UUID, str, UUID, datetime]]:
    """Each with the id of the seat that it is news for, or of the campaign whose desk it is on."""
    notices = Notice.objects.filter(seat__in=seats).order_by()
    unread = notices.values_list("seat", "text", "pk", "created")
    run = [seat.campaign_id for seat in seats if seat.is_officer]
    if not run:
        return unread
    claimed = Claim.objects.filter(campaign__in=run, declined=False).order_by()
    asked = CorrectionRequest.objects.filter(campaign__in=run, closed=False).order_by()
    return unread.union(
        claimed.values_list("campaign", "name", "pk", "created"),
        asked.values_list("campaign", "note", "pk", "created"),
        all=True,
    )


def _asked(campaign: Campaign) -> Iterator[Matter]:
    for claim in campaign.claims.filter(declined=False).select_related("account", "seat"):
        wants = f"claims the seat of {claim}" if claim.seat_id else f"asks to join as {claim}"
        approve = Step("Approve", reverse("claim-approve", args=[claim.pk]), post=True)
        decline = Step("Decline", reverse("claim-decline", args=[claim.pk]), post=True)
        if warning := claims.who_is_shut_out(claim):
            approve = Step("Approve anyway", f"{approve.url}?override=warned", post=True)
        yield Matter("Claims", f"The account {claim.account} {wants}.", warning, [approve, decline])
    for asked in campaign.correction_requests.filter(closed=False).select_related("seat"):
        steps = [
            Step("See the record", asked.get_absolute_url()),
            Step("Close", reverse("request-close", args=[asked.pk])),
        ]
        yield Matter("Corrections asked for", asked.note, f"From {asked.seat}", steps)


def _unclaimed(campaign: Campaign) -> Iterator[Matter]:
    for seat in campaign.seats.filter(account=None, removed=False):
        steps = [Step("Link and QR code", reverse("seat", args=[seat.pk]))]
        yield Matter("Seats without an account", seat.name, "", steps)
