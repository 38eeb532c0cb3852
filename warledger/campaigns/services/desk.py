"""Everything that waits for an officer: the foundation's matters, then the game's."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.urls import reverse

from warledger.campaigns.access import Role
from warledger.campaigns.games import Flag, Matter, Step, Summons
from warledger.campaigns.models import Campaign, Claim, CorrectionRequest, Seat


def matters(role: Role) -> list[Matter]:
    role.require_officer()
    campaign = role.campaign
    flags = [
        Matter("What no longer fits", flag.message, flag.where, rulings(campaign, flag))
        for flag in campaign.game.past.flags(campaign)
    ]
    return [*_asked(campaign), *flags, *campaign.game.desk(campaign), *_unclaimed(campaign)]


def rulings(campaign: Campaign, flag: Flag) -> list[Step]:
    record, ruled = [campaign.pk, flag.fact], [campaign.pk, flag.fact, flag.rule]
    again = [Step("Have them choose again", reverse("record-again", args=ruled))]
    return [
        Step("Keep it", reverse("record-keep", args=ruled)),
        *(again if flag.may_choose_again else []),
        Step("Edit or remove", reverse("record", args=record)),
    ]


def waiting_on(officers: Sequence[Seat]) -> list[Summons]:
    if not officers:
        return []
    run = [seat.campaign_id for seat in officers]
    claims = Claim.objects.filter(campaign__in=run).order_by().values_list("campaign")
    asked = CorrectionRequest.objects.filter(campaign__in=run, closed=False).order_by()
    counts = Counter(row[0] for row in claims.union(asked.values_list("campaign"), all=True))
    return [
        Summons(
            seat,
            "A player is waiting for your answer."
            if count == 1
            else f"{count} players are waiting for your answer.",
            "Claims to seats and requests for corrections are on your desk.",
            "Open the desk",
            reverse("desk", args=[seat.campaign_id]),
        )
        for seat in officers
        if (count := counts[seat.campaign_id])
    ]


def _asked(campaign: Campaign) -> Iterator[Matter]:
    for claim in campaign.claims.select_related("account"):
        wants = f"claims the seat of {claim}" if claim.seat_id else f"asks to join as {claim}"
        steps = [
            Step("Approve", reverse("claim-approve", args=[claim.pk]), post=True),
            Step("Decline", reverse("claim-decline", args=[claim.pk]), post=True),
        ]
        yield Matter("Claims", f"The account {claim.account} {wants}.", "", steps)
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
